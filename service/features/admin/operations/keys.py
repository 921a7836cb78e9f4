from datetime import datetime, timedelta
from typing import Annotated, Literal

from msgspec import Meta, Struct

from auth import keys
from auth.caller import Scope
from auth.keys import Key, NewKey, RotatedKey
from auth.users import UserId
from service.operations.arguments import TIME_FORMS, Arguments, Name, Page, Time, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.times import read_time
from service.store.paging import cut_page, word_cursor
from tenants.database.transaction import Transaction
from tenants.errors import Invalid
from tenants.registry import get_tenant
from tenants.tenant import Allowance

Scopes = Annotated[list[Scope], Meta(min_length=1, max_length=4, description="None of them implies another.")]


class CreateKey(Arguments, kw_only=True):
    name: Name
    scopes: Scopes
    user_id: Annotated[UserId | None, about("Binds the key: it reaches only this user and what is shared.")] = None
    default_scope: Annotated[Name | None, about("The project for calls that name none.")] = None
    expires_at: Annotated[Time | None, about(TIME_FORMS)] = None
    requests_per_minute: Annotated[Allowance | None, about("A limit of its own, within the tenant's.")] = None


class OnKey(Arguments, kw_only=True):
    id: Name


class RotateKey(OnKey, kw_only=True):
    overlap_seconds: Annotated[
        int, Meta(ge=0, le=90 * 86_400, description="How long the old key and its tokens go on working.")
    ] = 86_400
    expires_at: Annotated[Time | None, about(f"Of the new key; by default, the old one's. {TIME_FORMS}")] = None


class ListKeys(Page, kw_only=True):
    search: Annotated[Name | None, about("Part of a key's name, id or user.")] = None
    order: Literal["id", "newest"] = "id"


class KeyPage(Struct):
    keys: list[Key]
    next_cursor: str | None


def add_key(tx: Transaction, arguments: CreateKey, now: datetime) -> NewKey:
    return keys.create_key(
        tx,
        now,
        arguments.name,
        arguments.scopes,
        user_id=arguments.user_id,
        default_scope=arguments.default_scope,
        requests_per_minute=arguments.requests_per_minute,
        expires_at=_expiry(tx, arguments.expires_at, now),
    )


def replace_key(tx: Transaction, arguments: RotateKey, now: datetime) -> RotatedKey:
    overlap = timedelta(seconds=arguments.overlap_seconds)
    return keys.rotate_key(tx, arguments.id, now, overlap, _expiry(tx, arguments.expires_at, now))


def _expiry(tx: Transaction, given: Time | None, now: datetime) -> datetime | None:
    expires_at = read_time(given, get_tenant(tx).zone, "expires_at")
    if expires_at is not None and expires_at <= now:
        raise Invalid("`expires_at` is in the past. Give a later time, or omit it.")
    return expires_at


@operation("POST /keys", "operator_or_admin", tool=False, idempotent=False)
async def create_key(call: Call, arguments: CreateKey) -> NewKey:
    """Create an API key. This reply is the only place where the key itself is ever shown."""
    call.caller.refuse_token("create a key")
    return await call.administer(lambda tx: add_key(tx, arguments, call.now))


@operation("POST /keys/{id}/rotate", "operator_or_admin", tool=False, idempotent=False)
async def rotate_key(call: Call, arguments: RotateKey) -> RotatedKey:
    """Replace a key by a new one with the same rights. The old one works on until the overlap ends."""
    call.caller.refuse_token("rotate a key")
    return await call.administer(lambda tx: replace_key(tx, arguments, call.now))


@operation("GET /keys", "operator_or_admin", tool=False)
async def list_keys(call: Call, arguments: ListKeys) -> KeyPage:
    """List the tenant's keys, revoked ones included, without their secrets."""
    after, search, newest = word_cursor(arguments.cursor), arguments.search or "", arguments.order == "newest"
    rows = await call.read(
        lambda tx: keys.list_keys(tx, after, arguments.limit + 1, search=search, newest_first=newest)
    )
    return KeyPage(*cut_page(rows, arguments.limit, lambda key: key.id))


@operation("DELETE /keys/{id}", "operator_or_admin", tool=False)
async def revoke_key(call: Call, arguments: OnKey) -> Key:
    """Revoke a key, with its tokens and grants: at once on this process, and within 2 seconds on every other."""
    return await call.administer(lambda tx: keys.revoke_key(tx, arguments.id, call.now))


OPERATIONS = [create_key, rotate_key, list_keys, revoke_key]
