"""A tenant's spaces, and who may do what in each."""

from collections.abc import Collection
from datetime import datetime
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from sqlalchemy import Column, ForeignKeyConstraint, Index, Text, bindparam, func, select

from auth.users import PATH_SEGMENT_PATTERN
from tenants.database.schema import Json, Moment, columns_of, tenant_table
from tenants.database.transaction import Query, Transaction, replacing
from tenants.errors import Conflict, Invalid, NotFound
from tenants.registry import update_tenant

# Every search of a user covers all of theirs.
MOST_SPACES_A_USER = 100
SpaceId = Annotated[str, Meta(pattern=PATH_SEGMENT_PATTERN, max_length=128)]
MemberScope = Literal["read", "write", "delete"]

spaces = tenant_table(
    "spaces",
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
)

members = tenant_table(
    "space_members",
    Column("space_id", Text, primary_key=True),
    Column("user_id", Text, primary_key=True),
    Column("scopes", Json, nullable=False),
    ForeignKeyConstraint(["tenant_id", "space_id"], ["spaces.tenant_id", "spaces.id"], ondelete="CASCADE"),
    Index("space_members_by_user", "tenant_id", "user_id"),
)
_WITH_SCOPES = replacing("scopes")
# Most calls run it, and building it takes longer than that.
_OF_USER = select(members.c.space_id, members.c.scopes).where(
    members.c.tenant_id == bindparam("tenant"), members.c.user_id == bindparam("user")
)


class Space(Struct):
    id: str
    name: str
    created_at: datetime
    members: int


class Member(Struct):
    space: str
    user_id: str
    scopes: list[MemberScope]


def no_such_space(space_id: str) -> NotFound:
    """A space that the caller is not in is refused just like one that does not exist."""
    return NotFound(f"There is no space {space_id!r}, or this user is not a member of it.")


def add_space(tx: Transaction, space_id: str, name: str | None, now: datetime) -> Space:
    # HTTP clients would resolve dots to another route.
    if space_id != space_id.strip() or space_id in (".", ".."):
        raise Invalid("A space's `id` cannot be `.` or `..`, or begin or end with a blank.")
    if has_space(tx, space_id):
        raise Conflict("space_exists", f"A space with the `id` {space_id!r} exists already.")
    tx.insert(spaces, [{"id": space_id, "name": name or space_id, "created_at": now}])
    update_tenant(tx, has_spaces=True)
    return Space(space_id, name or space_id, now, 0)


def has_space(tx: Transaction, space_id: str) -> bool:
    return tx.first(tx.select(spaces, spaces.c.id).where(spaces.c.id == space_id)) is not None


def get_space(tx: Transaction, space_id: str) -> Space:
    if (space := tx.row(Space, _counted(tx).where(spaces.c.id == space_id))) is None:
        raise NotFound(f"There is no space {space_id!r}.")
    return space


def spaces_after(tx: Transaction, after: str = "", most: int | None = None) -> list[Space]:
    return tx.rows(Space, _counted(tx).where(spaces.c.id > after).order_by(spaces.c.id).limit(most))


def remove_space(tx: Transaction, space_id: str) -> None:
    tx.delete(spaces, spaces.c.id == space_id)


def set_member(tx: Transaction, space_id: str, user_id: str, scopes: Collection[MemberScope]) -> Member:
    get_space(tx, space_id)
    if len(memberships_of(tx, user_id).keys() | {space_id}) > MOST_SPACES_A_USER:
        raise Invalid(f"A user is a member of at most {MOST_SPACES_A_USER} spaces.", "limit_exceeded")
    member = Member(space_id, user_id, [scope for scope in get_args(MemberScope) if scope in scopes])
    tx.insert(members, [{"space_id": space_id, "user_id": user_id, "scopes": member.scopes}], _WITH_SCOPES)
    return member


def remove_member(tx: Transaction, space_id: str, user_id: str) -> Member:
    """Safe to repeat."""
    get_space(tx, space_id)
    tx.delete(members, members.c.space_id == space_id, members.c.user_id == user_id)
    return Member(space_id, user_id, [])


def end_memberships(tx: Transaction, user_id: str) -> None:
    tx.delete(members, members.c.user_id == user_id)


def members_after(tx: Transaction, space_id: str, after: str = "", most: int | None = None) -> list[Member]:
    listed = tx.select(members, *columns_of(Member, members, space=members.c.space_id))
    later = listed.where(members.c.space_id == space_id, members.c.user_id > after)
    return tx.rows(Member, later.order_by(members.c.user_id).limit(most))


def memberships_of(tx: Transaction, user_id: str) -> dict[str, list[MemberScope]]:
    """By space. It is never cached, so a membership ends at once in every process."""
    return {row.space_id: row.scopes for row in tx.all(_OF_USER, {"tenant": tx.tenant_id, "user": user_id})}


def spaces_of(tx: Transaction, user_id: str) -> list[Space]:
    theirs = tx.select(members, members.c.space_id).where(members.c.user_id == user_id).correlate(None)
    return tx.rows(Space, _counted(tx).where(spaces.c.id.in_(theirs)).order_by(spaces.c.id))


def _counted(tx: Transaction) -> Query:
    count = tx.select(members, func.count()).where(members.c.space_id == spaces.c.id).scalar_subquery()
    return tx.select(spaces, *columns_of(Space, spaces, members=count))
