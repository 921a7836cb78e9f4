"""Each tenant's provider, as the operator set it.

Sign-in reads these before it knows the tenant, and they hold no content, so they are outside row-level security.
"""

from collections.abc import Iterable
from types import SimpleNamespace
from typing import Literal

import httpx
import msgspec
from msgspec import Struct
from sqlalchemy import Column, ForeignKeyConstraint, Text, UniqueConstraint, select
from sqlalchemy.exc import IntegrityError

from tenants.database.schema import Json, one_of, tenant_table
from tenants.database.transaction import Transaction
from tenants.errors import Conflict, Invalid, NotFound

# Public-key algorithms only: with a symmetric one, whoever can check a token can forge one.
Algorithm = Literal["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"]
UserScope = Literal["read", "write", "delete"]

_LOOPBACK = ("localhost", "127.0.0.1", "::1")

oidc_providers = tenant_table(
    "oidc_providers",
    Column("issuer", Text, nullable=False),
    Column("audience", Text, nullable=False),
    Column("jwks_url", Text),
    Column("algorithms", Json, nullable=False),
    Column("user_claim", Text, nullable=False),
    Column("scopes", Json, nullable=False),
    Column("scope_claim", Text),
    Column("scope_prefix", Text, nullable=False),
    Column("advertised_scope_prefix", Text),
    # Two tenants that shared both would accept each other's users.
    UniqueConstraint("issuer", "audience"),
)

# A client stands in for the audience of a token that has none, so it too may serve only one tenant.
oidc_clients = tenant_table(
    "oidc_clients",
    Column("client_id", Text, primary_key=True),
    Column("issuer", Text, nullable=False),
    ForeignKeyConstraint(["tenant_id"], ["oidc_providers.tenant_id"], "oidc_clients_provider_fk", ondelete="CASCADE"),
    UniqueConstraint("issuer", "client_id"),
)


class OidcProvider(Struct, frozen=True, kw_only=True):
    issuer: str
    audience: str
    client_ids: list[str]
    jwks_url: str | None
    algorithms: list[Algorithm]
    user_claim: str
    scopes: list[UserScope]
    scope_claim: str | None
    scope_prefix: str
    advertised_scope_prefix: str | None

    def scope_names(self) -> dict[str, UserScope]:
        """The scopes that a token can hold, by the provider's name for each."""
        return {self.scope_prefix + scope: scope for scope in self.scopes}

    def advertised_scopes(self) -> list[str]:
        """What a client should ask the provider for."""
        # A provider that grants none of our scopes would refuse a request for them.
        if self.scope_claim is None:
            return ["openid"]
        prefix = self.scope_prefix if self.advertised_scope_prefix is None else self.advertised_scope_prefix
        return [prefix + scope for scope in dict.fromkeys(self.scopes)]


def is_fit_to_fetch(text: str) -> bool:
    try:
        url = httpx.URL(text)
        host = url.host
    except (httpx.InvalidURL, ValueError):
        return False
    plain = text.isascii() and text.isprintable() and " " not in text and "#" not in text and not url.userinfo
    protected = url.scheme == "https" or (url.scheme == "http" and host in _LOOPBACK)
    return plain and protected and bool(host) and 0 <= (url.port or 0) < 2**16


def set_provider(tx: Transaction, provider: OidcProvider) -> OidcProvider:
    for name, url in (("issuer", provider.issuer), ("jwks_url", provider.jwks_url)):
        if url is not None and not is_fit_to_fetch(url):
            raise Invalid(f"`{name}` must be an https URL (or http on loopback), with no password and no fragment.")
    if "?" in provider.issuer:
        raise Invalid("`issuer` must have no query. Give it exactly as it stands in the `iss` claim of a token.")
    row = msgspec.structs.asdict(provider)
    clients = [{"issuer": provider.issuer, "client_id": client_id} for client_id in set(row.pop("client_ids"))]
    tx.delete(oidc_providers)
    try:
        tx.insert(oidc_providers, [row])
        tx.flush()
    except IntegrityError:
        raise Conflict(
            "audience_in_use",
            "Another tenant has this `issuer` and `audience`, so each would accept the other's tokens. "
            "Give this tenant an `audience` of its own.",
        ) from None
    try:
        tx.insert(oidc_clients, clients)
        tx.flush()
    except IntegrityError:
        raise Conflict(
            "client_in_use",
            "Another tenant has this `issuer` and one of these `client_ids`, so each would accept the other's tokens. "
            "Give this tenant clients of its own.",
        ) from None
    return get_provider(tx)


def find_provider(tx: Transaction) -> OidcProvider | None:
    row = tx.first(tx.select(oidc_providers))
    if row is None:
        return None
    client_ids = sorted(tx.column(tx.select(oidc_clients, oidc_clients.c.client_id)))
    return msgspec.convert(SimpleNamespace(**row._asdict(), client_ids=client_ids), OidcProvider, from_attributes=True)


def get_provider(tx: Transaction) -> OidcProvider:
    provider = find_provider(tx)
    if provider is None:
        raise NotFound(f"The tenant {tx.tenant_id!r} has no OIDC provider. The operator can set one.")
    return provider


def delete_provider(tx: Transaction) -> OidcProvider:
    provider = get_provider(tx)
    tx.delete(oidc_providers)
    return provider


def tenants_trusting(tx: Transaction, issuer: str, audiences: Iterable[str]) -> list[str]:
    columns = oidc_providers.c
    return tx.column(select(columns.tenant_id).where(columns.issuer == issuer, one_of(columns.audience, audiences)))


def tenants_of_client(tx: Transaction, issuer: str, client_id: str) -> list[str]:
    columns = oidc_clients.c
    return tx.column(select(columns.tenant_id).where(columns.issuer == issuer, columns.client_id == client_id))
