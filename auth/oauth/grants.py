"""A grant is one person's consent to one app. It hangs from their key, which is checked at each use."""

import secrets
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Meta, Struct
from sqlalchemy import BigInteger, Column, ForeignKeyConstraint, Index, Text, case, func

from auth.caller import Credential, Scope, Unauthorized
from auth.keys import Key, api_keys, credential_of, get_key, is_revoked
from auth.oauth.clients import Client
from auth.oidc.providers import find_provider
from tenants.database.schema import Json, Moment, columns_of, one_of, tenant_table
from tenants.database.transaction import Query, Transaction
from tenants.errors import NotFound
from tenants.registry import get_tenant
from tenants.tenant import Tenant

SCOPES: tuple[Scope, ...] = ("read", "write", "delete")
CODE_LIFETIME = timedelta(minutes=5)
IDLE_LIFETIME = timedelta(days=90)
MOST_FOR_A_KEY = 50

oauth_grants = tenant_table(
    "oauth_grants",
    Column("id", Text, primary_key=True),
    Column("key_id", Text, nullable=False),
    Column("owner", Text, nullable=False),
    Column("client_id", Text, nullable=False),
    Column("client_name", Text, nullable=False),
    Column("redirect_uri", Text, nullable=False),
    Column("resource", Text, nullable=False),
    Column("code_challenge", Text, nullable=False),
    Column("scopes", Json, nullable=False),
    # Which one-time secret is due: 0 is the code, and each later one a refresh token.
    Column("step", BigInteger, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("refreshed_at", Moment),
    Column("expires_at", Moment, nullable=False),
    Column("revoked_at", Moment),
    ForeignKeyConstraint(["tenant_id", "key_id"], ["api_keys.tenant_id", "api_keys.id"], ondelete="CASCADE"),
    Index("oauth_grants_by_key", "tenant_id", "key_id"),
    Index("oauth_grants_by_owner", "tenant_id", "owner"),
)
_GRANT, _KEY = oauth_grants.c, api_keys.c


class Grant(Struct, frozen=True):
    id: str
    key_id: str
    user_id: str
    client_id: str
    client_name: Annotated[str, Meta(description="What the app calls itself. `redirect_uri` says more of who it is.")]
    redirect_uri: str
    scopes: list[Scope]
    created_at: datetime
    refreshed_at: Annotated[datetime | None, Meta(description="When the app last got an access token.")]
    expires_at: Annotated[datetime, Meta(description="Each refresh puts it off, but never past the key's expiry.")]
    revoked_at: Annotated[datetime | None, Meta(description="When it or its key was revoked.")]


class StoredGrant(Grant, frozen=True):
    resource: str
    code_challenge: str
    step: int


@dataclass(frozen=True, slots=True)
class Consent:
    """What a person agreed to."""

    client: Client
    redirect_uri: str
    resource: str
    code_challenge: str
    scopes: list[Scope]


@dataclass(frozen=True, slots=True)
class Held:
    """A grant, with all that it depends on."""

    grant: StoredGrant
    key: Key
    tenant: Tenant
    oauth_is_on: bool

    @property
    def is_honoured(self) -> bool:
        return self.oauth_is_on and self.grant.revoked_at is None

    def credential(self, scopes: list[str], until: datetime) -> Credential:
        """The key, narrowed to the grant and then to one access token."""
        key = credential_of(self.key)
        return replace(
            key,
            kind="token",
            grant_id=self.grant.id,
            scopes=key.scopes.intersection(self.grant.scopes, scopes),
            expires_at=min(until, key.expires_at or until),
        )


def is_oauth_on(tx: Transaction, tenant: Tenant) -> bool:
    return tenant.settings.oauth and find_provider(tx) is None


def create_grant(tx: Transaction, key_id: str, user_id: str, consent: Consent, now: datetime) -> StoredGrant:
    if is_revoked(tx, key_id):
        raise Unauthorized
    _make_room(tx, key_id)
    row = {
        "id": (grant_id := "grant_" + secrets.token_hex(12)),
        "key_id": key_id,
        "owner": user_id,
        "client_id": consent.client.id,
        "client_name": consent.client.name,
        "redirect_uri": consent.redirect_uri,
        "resource": consent.resource,
        "code_challenge": consent.code_challenge,
        "scopes": consent.scopes,
        "step": 0,
        "created_at": now,
        "expires_at": now + CODE_LIFETIME,
    }
    tx.insert(oauth_grants, [row])
    return tx.rows(StoredGrant, _select(tx, StoredGrant).where(_GRANT.id == grant_id))[0]


def find_held(tx: Transaction, grant_id: str) -> Held | None:
    grant = tx.row(StoredGrant, _select(tx, StoredGrant).where(_GRANT.id == grant_id))
    if grant is None:
        return None
    tenant = get_tenant(tx)
    return Held(grant, get_key(tx, grant.key_id), tenant, is_oauth_on(tx, tenant))


def take_step(tx: Transaction, grant_id: str, step: int, now: datetime) -> bool:
    """Use up a code or a refresh token. Of two that try the same one at once, only one succeeds."""
    due = _GRANT.id == grant_id, _GRANT.step == step, _GRANT.revoked_at.is_(None)
    return bool(tx.update(oauth_grants, *due, step=step + 1, refreshed_at=now, expires_at=now + IDLE_LIFETIME))


def is_withdrawn(tx: Transaction, grant_id: str) -> bool:
    """Whether it was revoked or erased."""
    return (
        tx.first(tx.select(oauth_grants, _GRANT.id).where(_GRANT.id == grant_id, _GRANT.revoked_at.is_(None))) is None
    )


def list_grants(
    tx: Transaction, user_id: str | None, key_id: str | None = None, after: str = "", limit: int | None = None
) -> list[Grant]:
    query = _select(tx, Grant).where(_GRANT.id > after)
    for column, wanted in ((_GRANT.owner, user_id), (_GRANT.key_id, key_id)):
        if wanted is not None:
            query = query.where(column == wanted)
    return tx.rows(Grant, query.order_by(_GRANT.id).limit(limit))


def revoke_grant(tx: Transaction, grant_id: str, now: datetime) -> Grant:
    tx.update(oauth_grants, _GRANT.id == grant_id, _GRANT.revoked_at.is_(None), revoked_at=now)
    grant = tx.row(Grant, _select(tx, Grant).where(_GRANT.id == grant_id))
    if grant is None:
        raise NotFound(f"This tenant has no grant with the id {grant_id!r}.")
    return grant


def _select(tx: Transaction, kind: type[Grant]) -> Query:
    """A grant's end is its own or its key's, whichever is first."""
    columns = columns_of(
        kind,
        oauth_grants,
        user_id=_GRANT.owner,
        expires_at=case((_KEY.expires_at < _GRANT.expires_at, _KEY.expires_at), else_=_GRANT.expires_at),
        revoked_at=func.coalesce(_GRANT.revoked_at, _KEY.revoked_at),
    )
    its_key = (_KEY.tenant_id == _GRANT.tenant_id) & (_KEY.id == _GRANT.key_id)
    return tx.select(oauth_grants, *columns).join(api_keys, its_key)


def _make_room(tx: Transaction, key_id: str) -> None:
    """The revoked go first, and then those that have been idle longest."""
    of_key = tx.select(oauth_grants, _GRANT.id).where(_GRANT.key_id == key_id)
    by_worth = of_key.order_by(_GRANT.revoked_at.is_not(None), _GRANT.expires_at.desc())
    if surplus := tx.column(by_worth.offset(MOST_FOR_A_KEY - 1)):
        tx.delete(oauth_grants, one_of(_GRANT.id, surplus))
