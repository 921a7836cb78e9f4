from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Struct

from service.features.memories.notes import store_note
from service.features.memories.showing import read_memory
from service.features.search.deciding import Found
from service.features.search.finding import find_for_caller
from service.features.search.hits import Hit, hit_of
from service.language.statements.corrections import corrects
from service.language.statements.forgetting import asks_to_forget
from service.language.statements.likelihoods import wording_of
from service.language.text.chunking import Section, chunk
from service.language.text.units import plain
from service.operations.arguments import IntoSpace, Name, ProjectScope, Tags, Text, WriteArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import scope_labels
from service.operations.offloading import offload
from service.store.change import Change
from service.store.creating import Draft, prepare
from service.store.loading import Memory
from service.store.memories import memories_by_id
from service.store.reach import find_memories, find_memory
from service.store.rows import MemoryRow
from service.store.selection import Selection
from service.store.states import supersede
from tenants.pacing import in_thread

_MOST_CANDIDATES = 5
_MOST_JUDGED = 20
_LEAST_SCORE = 0.2
# Longer feedback is an account of something, not a plain correction.
_LONGEST_JUDGED = 1000


class AddFeedback(WriteArguments, kw_only=True):
    feedback_content: Annotated[Text, about("What is true, worded so that it makes sense on its own.")]
    memory_id: Annotated[Name | None, about("The memory that is wrong, if you know it.")] = None
    intent: Annotated[
        Literal["correct", "forget"] | None, about("Say which it is, if you can. By default its wording decides.")
    ] = None
    scope: ProjectScope | None = None
    agent_id: Name | None = None
    tags: Tags | None = None
    space: IntoSpace = None


class Feedback(Struct):
    """`memory` is the stored correction, or null if the feedback asked to forget something."""

    memory: Memory | None
    superseded: list[str]
    candidates: list[Hit]


class _Outcome(Struct):
    memory_id: str | None
    superseded: list[str]


@operation("POST /feedback", "write", core=True)
async def add_feedback(call: Call, arguments: AddFeedback) -> Feedback:
    """Record the user's correction of something remembered. It is stored, and supersedes the memory in `memory_id`
    or else one that it clearly corrects. When that is unclear nothing is superseded: pick from `candidates` and
    call again with its id.

    A request to forget something is never stored. To erase it, call forget_memory or delete_memory.
    """
    text = arguments.feedback_content
    forgetting = arguments.intent == "forget"
    if arguments.intent is None:
        forgetting = await offload(lambda: asks_to_forget(text), len(text))
    candidates = [] if arguments.memory_id is not None else await _find_candidates(call, arguments)
    matched = [] if forgetting else await in_thread(lambda: _clearly_corrected(text, candidates))

    def store(change: Change) -> _Outcome:
        if arguments.memory_id is not None:
            wrong = [find_memory(change.tx, call.access.reach, arguments.memory_id, to_change=True)]
        else:
            # A match may have gone or been superseded since it was found.
            current = [row.id for row in memories_by_id(change.tx, matched) if row.valid_until is None]
            wrong = find_memories(change.tx, call.access.reach, current)
        if not forgetting:
            return _Outcome(_store_correction(call, change, arguments, wrong), [row.id for row in wrong])
        for row in wrong:
            if row.valid_until is None:
                supersede(change, row, None, change.now)
        return _Outcome(None, [row.id for row in wrong])

    outcome = await call.commit(store, _Outcome)
    if forgetting:
        call.warnings.append(
            "This reads as a request to forget, so it was not stored. To erase the memory, call forget_memory or "
            "delete_memory with its id. If it is a correction, send it again with `intent` correct."
        )
    unsure = (
        [] if outcome.superseded else [found for found in candidates if found.score >= _LEAST_SCORE][:_MOST_CANDIDATES]
    )
    memory = None if outcome.memory_id is None else await read_memory(call, outcome.memory_id)
    return Feedback(memory, outcome.superseded, [hit_of(found) for found in unsure])


async def _find_candidates(call: Call, arguments: AddFeedback) -> list[Found]:
    owner = call.access.home
    if "read" not in call.caller.scopes:
        call.warnings.append(
            "Nothing was superseded: matching feedback to a memory needs `memory_id` or the `read` scope."
        )
        return []
    selection = Selection((owner,), tuple(scope_labels(call, arguments.scope)))
    findings = await find_for_caller(call, selection, arguments.feedback_content, _MOST_JUDGED)
    return [found for found in findings.found if plain(found.row.text) != plain(arguments.feedback_content)]


def _clearly_corrected(feedback: str, candidates: Sequence[Found]) -> list[str]:
    """Several only if they all say the same, as a turn and the note drawn from it do."""
    if len(feedback) > _LONGEST_JUDGED:
        return []
    rows = [found.row for found in candidates]
    stated = [row for row in rows if row.form != "document" and row.role in (None, "user") and row.whole]
    wrong = [row for row in stated if corrects(feedback, row.text)]
    return [row.id for row in wrong] if len({(row.scope, wording_of(row.text)) for row in wrong}) == 1 else []


def _store_correction(call: Call, change: Change, arguments: AddFeedback, wrong: Sequence[MemoryRow]) -> str:
    parts = change.tx.compute(lambda: chunk([Section(arguments.feedback_content)]))
    owner = wrong[0].owner if wrong else call.access.owner_to_write("user")
    draft = Draft(
        form="note",
        owner=owner,
        type="semantic",
        created_at=change.now,
        scope=call.access.scope_to_write(arguments.scope),
        kind="correction",
    )
    if wrong:
        # It takes the place of what it corrects, so whatever found or protected that does the same for it.
        old = max(wrong, key=lambda row: (row.pinned, row.form == "note"))
        draft.scope, draft.agent_id, draft.tags = arguments.scope or old.scope, old.agent_id, old.tags
        draft.kind, draft.importance, draft.metadata = old.kind or draft.kind, old.importance, old.metadata
        draft.expires_at = old.expires_at
        draft.type = "permanent" if old.type == "permanent" else "semantic"
        for part in parts:
            part.tier = "hot" if old.pinned else "warm"
    draft.agent_id = draft.agent_id or arguments.agent_id
    draft.tags = list(dict.fromkeys([*draft.tags, *(arguments.tags or ())]))
    return store_note(change, change.tx.compute(lambda: prepare(change.tenant, draft, parts)), replaced=wrong)


OPERATIONS = [add_feedback]
