from typing import Annotated

from msgspec import Meta, Struct

from auth import spaces
from auth.spaces import Member, MemberScope, Space, SpaceId
from auth.users import UserId
from service.features.memories.consequences import Deleted
from service.operations.arguments import Arguments, Name, Page, UserArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.store.offboarding import erase_space
from service.store.paging import cut_page, word_cursor
from tenants.database.transaction import Transaction


class CreateSpace(Arguments, kw_only=True):
    id: Annotated[SpaceId, about("What calls name it by, such as support.")]
    name: Name | None = None


class OnSpace(Arguments, kw_only=True):
    space: SpaceId


class ListMembers(Page, kw_only=True):
    space: SpaceId


class OnMember(OnSpace, kw_only=True):
    user_id: UserId


class SetMember(OnMember, kw_only=True):
    scopes: Annotated[list[MemberScope], Meta(min_length=1, max_length=10)]


class SpacePage(Struct):
    spaces: list[Space]
    next_cursor: str | None


class MemberPage(Struct):
    members: list[Member]
    next_cursor: str | None


class Membership(Struct):
    space: str
    name: str
    scopes: list[MemberScope]


class Memberships(Struct):
    memberships: list[Membership]


@operation("GET /memberships", "read")
async def list_memberships(call: Call, arguments: UserArguments) -> Memberships:
    """List the spaces whose memory the user shares with others, and what they may do in each. Searches cover them
    already. Use it to learn which `space` to pass when the user wants something kept for their team.
    """
    user_id = call.caller.require_user().id

    def read(tx: Transaction) -> Memberships:
        scopes = spaces.memberships_of(tx, user_id)
        return Memberships([Membership(one.id, one.name, scopes[one.id]) for one in spaces.spaces_of(tx, user_id)])

    return await call.read(read)


@operation("POST /spaces", "admin", tool=False, idempotent=False)
async def create_space(call: Call, arguments: CreateSpace) -> Space:
    """Create a space. It has no members until they are added."""
    return await call.administer(lambda tx: spaces.add_space(tx, arguments.id, arguments.name, call.now))


@operation("GET /spaces", "admin", tool=False)
async def list_spaces(call: Call, arguments: Page) -> SpacePage:
    """List the tenant's spaces by id."""
    after = word_cursor(arguments.cursor)
    found = await call.read(lambda tx: spaces.spaces_after(tx, after, arguments.limit + 1))
    return SpacePage(*cut_page(found, arguments.limit, lambda space: space.id))


@operation("DELETE /spaces/{space}", "admin", tool=False, destructive=True)
async def delete_space(call: Call, arguments: OnSpace) -> Deleted:
    """Erase a space with its members and all of its memories, in one step and for good."""
    deleted = await call.commit(lambda change: erase_space(change, arguments.space), int)
    await call.services.log_cleaner.clean()
    return Deleted(deleted)


@operation("GET /spaces/{space}/members", "admin", tool=False)
async def list_members(call: Call, arguments: ListMembers) -> MemberPage:
    """List a space's members by id."""
    after = word_cursor(arguments.cursor)

    def read(tx: Transaction) -> list[Member]:
        return spaces.members_after(tx, spaces.get_space(tx, arguments.space).id, after, arguments.limit + 1)

    return MemberPage(*cut_page(await call.read(read), arguments.limit, lambda member: member.user_id))


@operation("PUT /spaces/{space}/members/{user_id}", "admin", tool=False)
async def set_member(call: Call, arguments: SetMember) -> Member:
    """Add a user to a space, or replace what they may do there."""
    return await call.administer(lambda tx: spaces.set_member(tx, arguments.space, arguments.user_id, arguments.scopes))


@operation("DELETE /spaces/{space}/members/{user_id}", "admin", tool=False, destructive=True)
async def remove_member(call: Call, arguments: OnMember) -> Member:
    """End a membership at once. What the user wrote stays in the space."""
    return await call.administer(lambda tx: spaces.remove_member(tx, arguments.space, arguments.user_id))


OPERATIONS = [list_memberships, create_space, list_spaces, delete_space, list_members, set_member, remove_member]
