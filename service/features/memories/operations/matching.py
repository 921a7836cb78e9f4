"""Paging through, and erasing, whatever matches a set of filters."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct

from service.operations.arguments import AllUsers, Limit, Name, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import Filters, scope_labels, select
from service.store.change import Change
from service.store.erasing import erase_matching
from service.store.loading import Memory, load_memories
from service.store.memories import count_memories, newest_memories
from tenants.database.transaction import Transaction
from tenants.errors import Invalid


class PageMemories(Filters, kw_only=True):
    page: Annotated[int, Meta(ge=1, le=1_000_000, description="Counts from 1.")] = 1
    limit: Limit = 50


class DeleteMatching(Filters, kw_only=True):
    scope: Annotated[Name | None, about("Not accepted: every project is covered.")] = None
    dry_run: Annotated[bool, about("Only count what matches.")] = False
    all_users: AllUsers = False
    idempotency_key: Name | None = None


class NumberedPage(Struct):
    memories: list[Memory]
    total: int


class Matched(Struct):
    matched: int
    deleted: Annotated[int, about("Also counts the facts that were derived from the matches alone.")]


@operation("GET /memories/page", "read", tool=False)
async def page_memories(call: Call, arguments: PageMemories) -> NumberedPage:
    """List memories by page number, newest first, with how many match. Writes shift the pages, so to read
    everything use list_memories.
    """
    selection, skipped = select(call, arguments), (arguments.page - 1) * arguments.limit

    def read(tx: Transaction) -> NumberedPage:
        rows = newest_memories(tx, selection, skipped, arguments.limit)
        return NumberedPage(load_memories(tx, rows, call.now), count_memories(tx, selection))

    return await call.read(read)


@operation("POST /memories/delete-matching", "delete", tool=False)
async def delete_matching(call: Call, arguments: DeleteMatching) -> Matched:
    """Erase, in one step and for good, a user's memories that match every filter: in every project, archived and
    superseded ones included. It needs at least one filter, never touches what the tenant shares, and a space
    only if it names one.
    """
    if arguments.scope is not None or arguments.as_of is not None or arguments.visibility == "tenant":
        raise Invalid("`scope`, `as_of` and `visibility` tenant cannot choose what to erase. Use delete_memory.")
    if not arguments.all_users and arguments.space is None:
        call.caller.require_user()
    selection = select(call, arguments, all_users=arguments.all_users, include_superseded=True)
    # A connection's scope is only a default for reading and writing. It must not spare anything here.
    labels = tuple(group for group in selection.labels if group not in scope_labels(call, None))
    if not labels and selection.after is None and selection.before is None:
        raise Invalid("Name at least one filter. To erase all of a user's memories, use delete_user.")
    doomed = replace(selection, labels=labels, include_archived=True, include_shared=arguments.space is not None)

    def count(tx: Transaction) -> int:
        return count_memories(tx, doomed)

    def erase(change: Change) -> Matched:
        return Matched(count(change.tx), erase_matching(change, doomed))

    return Matched(await call.read(count), 0) if arguments.dry_run else await call.commit(erase, Matched)


OPERATIONS = [page_memories, delete_matching]
