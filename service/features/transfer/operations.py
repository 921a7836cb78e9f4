from typing import Annotated

from msgspec import Struct

from service.features.transfer.exporting import Export
from service.features.transfer.importing import Import
from service.operations.arguments import OnlySpace, UserArguments, about
from service.operations.call import Call
from service.operations.declaration import Download, operation
from tenants.errors import Invalid


class Extent(UserArguments, kw_only=True):
    all_users: Annotated[bool, about("The whole tenant, with what it shares. Needs the `admin` scope too.")] = False
    space: Annotated[OnlySpace, about("This space's memory, in place of the user's.")] = None


class ImportMemories(Extent, kw_only=True):
    keep_salt: Annotated[
        bool, about("With `all_users`: keep the tenant's own salt for derived ids, and not the file's.")
    ] = False


class Imported(Struct):
    """Counts of the file's lines."""

    added: Annotated[dict[str, int], about("What was stored, by kind of line.")]
    existing: Annotated[int, about("Already here, and left as it is here.")]
    withheld: Annotated[int, about("Left out, since it was deleted or suppressed here.")]
    conflicts: Annotated[int, about("Left out for another reason, which `warnings` gives.")]
    redacted: Annotated[int, about("Memories that were stored without what was suppressed here.")]
    new_ids: Annotated[int, about("Memories that were stored under a new id, since theirs was taken.")]


@operation("GET /export", "read", tool=False)
async def export_memories(call: Call, arguments: Extent) -> Download:
    """Stream all that is stored for a user, a space or the whole tenant, as JSON Lines. It is complete only if its last
    line is the `end` line. Suppressed and deleted text is never in it.
    """
    owner = _whose(call, arguments)
    await call.leave_trace()
    return Download(f"memhold-{call.tenant.id}-{call.now:%Y%m%d-%H%M%S}.jsonl", Export(call, owner).lines())


@operation("POST /import", "write", tool=False, body="lines")
async def import_memories(call: Call, arguments: ImportMemories) -> Imported:
    """Store an export, sent as the body. A user's file goes to this call's user. It only adds: what is here stays
    as it is, what was deleted or suppressed here stays gone, and importing a file again adds nothing.

    It stops at the first bad line, and the error says which that is and how far the file was stored.
    """
    if arguments.keep_salt and not arguments.all_users:
        raise Invalid("`keep_salt` applies only with `all_users`. Drop it.")
    assert call.body is not None
    # An import is safe to repeat as it is. A receipt knows nothing of the body, and would skip another file's lines.
    call.idempotency = None
    run = Import(call, _whose(call, arguments), arguments.keep_salt)
    await run.run(call.body)
    done = run.progress
    call.warnings += done.warnings
    return Imported(dict(+done.added), done.existing, done.withheld, done.conflicts, done.redacted, done.new_ids)


def _whose(call: Call, arguments: Extent) -> str | None:
    """None is the whole tenant."""
    owners = call.access.owners_to_read(None if arguments.all_users else "user", arguments.all_users)
    if owners is None:
        call.caller.require_scope("admin")
    return None if owners is None else owners[0]


OPERATIONS = [export_memories, import_memories]
