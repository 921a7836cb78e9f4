"""What a caller is told of the other memories that a correction or an erasure bears on."""

from collections.abc import Sequence

from msgspec import Struct

from service.features.memories.succession import current_facts
from service.operations.call import Call
from service.store.loading import Memory
from service.store.memories import memories_by_id
from tenants.database.transaction import Transaction
from tenants.errors import Conflict

_MOST_NAMED = 50


class Deleted(Struct):
    deleted: int


def edit_conflict() -> Conflict:
    return Conflict("edit_conflict", "This memory has changed since it was read, so nothing was saved.")


def warn_of_kin(call: Call, ids: list[str]) -> None:
    if ids:
        call.warnings.append(
            "These memories remain and may say the same, as its sources, facts drawn from it, or its earlier or "
            f"later versions: {_named(ids)}. Delete them too if it must be gone entirely."
        )


async def warn_of_orphans(call: Call, kin: list[str]) -> None:
    rows = await call.read(lambda tx: memories_by_id(tx, kin)) if kin else []
    if orphans := sorted(row.id for row in rows if row.valid_until and row.superseded_by is None):
        call.warnings.append(
            f"These stay superseded and out of search, with no successor: {_named(orphans)}. If one is true again, "
            "make it current with `superseded` false."
        )


async def warn_after_superseding(call: Call, note: Memory, replaced: Sequence[str]) -> None:
    def read(tx: Transaction) -> tuple[list[str], list[str]]:
        titled = [row.id for row in memories_by_id(tx, replaced) if row.title and row.form == "note"]
        return titled, [fact.id for fact in current_facts(tx, replaced) if fact.id != note.id]

    titled, facts = await call.read(read)
    if titled and note.title is None:
        call.warnings.append(
            "The earlier `title` was not kept, since it holds words that the new text has dropped, or is another "
            "member's."
        )
    _warn_of_facts(call, facts)


async def warn_after_correcting(call: Call, memory: Memory, *, summary_given: bool) -> None:
    if memory.valid_until is not None:
        instead = f"Correct its successor, {memory.superseded_by}, or make" if memory.superseded_by else "Make"
        call.warnings.append(f"It is superseded, so searches do not return it. {instead} it current again.")
    if memory.summary and not summary_given:
        call.warnings.append("Its `summary` is unchanged, and may still say what was corrected.")
    _warn_of_facts(call, [fact.id for fact in await call.read(lambda tx: current_facts(tx, [memory.id]))])


def _warn_of_facts(call: Call, ids: list[str]) -> None:
    if ids:
        call.warnings.append(f"These facts were drawn from the earlier text, and are still current: {_named(ids)}.")


def _named(ids: list[str]) -> str:
    return ", ".join(ids[:_MOST_NAMED]) + (f" and {len(ids) - _MOST_NAMED} more" if len(ids) > _MOST_NAMED else "")
