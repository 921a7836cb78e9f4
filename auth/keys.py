"""API keys: random, shown once, stored as a hash. Sign-in reads them before it knows the tenant."""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

import msgspec
from msgspec import Struct
from sqlalchemy import BigInteger, Column, Text, or_

from auth.caller import Credential, Scope
from tenants.database.schema import Json, Moment, one_of, tenant_table
from tenants.database.transaction import Record, Transaction
from tenants.errors import Conflict, NotFound

KEY_PREFIX = "mh_"

api_keys = tenant_table(
    "api_keys",
    Column("id", Text, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("scopes", Json, nullable=False),
    Column("user_id", Text),
    Column("default_scope", Text),
    Column("requests_per_minute", BigInteger),
    Column("created_at", Moment, nullable=False),
    Column("expires_at", Moment),
    Column("revoked_at", Moment),
    Column("last_used_at", Moment),
    Column("replaced_by", Text),
)


class Key(Struct, kw_only=True):
    id: str
    name: str
    scopes: list[Scope]
    user_id: str | None
    default_scope: str | None
    requests_per_minute: int | None
    created_at: datetime
    expires_at: datetime | None
    revoked_at: datetime | None = None
    last_used_at: datetime | None = None
    # The id of the key that this one was rotated to.
    replaced_by: str | None = None


class NewKey(Key, kw_only=True):
    """The only reply that holds the key itself."""

    key: str
    warnings: list[str] = []


class RotatedKey(NewKey, kw_only=True):
    """The new key, and in `previous` the old one with the time at which it stops working."""

    previous: Key


def new_secret() -> str:
    return KEY_PREFIX + secrets.token_urlsafe(32)


def key_digest(secret: str) -> str:
    # A key holds 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


def create_key(
    tx: Transaction,
    now: datetime,
    name: str,
    scopes: Sequence[Scope],
    *,
    user_id: str | None = None,
    default_scope: str | None = None,
    requests_per_minute: int | None = None,
    expires_at: datetime | None = None,
) -> NewKey:
    key = NewKey(
        id="key_" + secrets.token_hex(8),
        key=new_secret(),
        name=name,
        scopes=list(dict.fromkeys(scopes)),
        user_id=user_id,
        default_scope=default_scope,
        requests_per_minute=requests_per_minute,
        created_at=now,
        expires_at=expires_at,
    )
    row = msgspec.structs.asdict(key)
    del row["warnings"]
    key.warnings = _oddities(key)
    row["digest"] = key_digest(row.pop("key"))
    tx.insert(api_keys, [row])
    return key


def get_key(tx: Transaction, key_id: str) -> Key:
    row = tx.first(tx.select(api_keys).where(api_keys.c.id == key_id))
    if row is None:
        raise NotFound(f"This tenant has no key with the id {key_id!r}.")
    return _key_from(row)


def list_keys(
    tx: Transaction, after: str = "", limit: int | None = None, *, search: str = "", newest_first: bool = False
) -> list[Key]:
    """`after` is the id of the last key of the page before."""
    key, page = api_keys.c, tx.select(api_keys).limit(limit)
    if search:
        page = page.where(or_(*(part.icontains(search, autoescape=True) for part in (key.id, key.name, key.user_id))))
    if not newest_first:
        return [_key_from(row) for row in tx.all(page.where(key.id > after).order_by(key.id))]
    if after:
        made = get_key(tx, after).created_at
        page = page.where((key.created_at < made) | ((key.created_at == made) & (key.id > after)))
    return [_key_from(row) for row in tx.all(page.order_by(key.created_at.desc(), key.id))]


def names_of_keys(tx: Transaction, ids: Iterable[str]) -> dict[str, str]:
    return {row.id: row.name for row in tx.all(tx.select(api_keys).where(one_of(api_keys.c.id, ids)))}


def revoke_key(tx: Transaction, key_id: str, now: datetime) -> Key:
    tx.update(api_keys, api_keys.c.id == key_id, api_keys.c.revoked_at.is_(None), revoked_at=now)
    return get_key(tx, key_id)


def is_revoked(tx: Transaction, key_id: str) -> bool:
    live = tx.select(api_keys, api_keys.c.id).where(api_keys.c.id == key_id, api_keys.c.revoked_at.is_(None))
    return tx.first(live) is None


def delete_keys(tx: Transaction) -> None:
    tx.delete(api_keys)


def rotate_key(
    tx: Transaction, key_id: str, now: datetime, overlap: timedelta, expires_at: datetime | None
) -> RotatedKey:
    old = get_key(tx, key_id)
    if old.replaced_by is not None:
        raise Conflict("key_rotated", f"This key was rotated already. Rotate its successor, {old.replaced_by}.")
    if old.revoked_at is not None or (old.expires_at is not None and old.expires_at <= now):
        raise Conflict("key_inactive", "This key is revoked or has expired. Create a new one.")
    new = create_key(
        tx,
        now,
        old.name,
        old.scopes,
        user_id=old.user_id,
        default_scope=old.default_scope,
        requests_per_minute=old.requests_per_minute,
        expires_at=expires_at or old.expires_at,
    )
    end = now + overlap
    # With no overlap it is revoked too, which holds even on a process whose clock is behind.
    ending = {"expires_at": min(end, old.expires_at or end), "revoked_at": None if overlap else now}
    tx.update(api_keys, api_keys.c.id == key_id, replaced_by=new.id, **ending)
    return RotatedKey(**msgspec.structs.asdict(new), previous=get_key(tx, key_id))


def credential_of(key: Key) -> Credential:
    scopes = frozenset(key.scopes)
    return Credential(key.id, "key", scopes, key.user_id, key.default_scope, key.expires_at, key.requests_per_minute)


def _key_from(row: Record) -> Key:
    return msgspec.convert(row, Key, from_attributes=True)


def _oddities(key: Key) -> list[str]:
    """What is allowed, but is unlikely to be meant."""
    found = []
    if key.user_id is not None and "admin" in key.scopes:
        found.append("The `admin` scope does nothing on a key that is bound to a user. Make an unbound key for that.")
    if key.user_id is not None and key.user_id != key.user_id.strip():
        found.append(f"`user_id` begins or ends with a space, so this key does not reach {key.user_id.strip()!r}.")
    return found
