import uuid
from collections.abc import Callable
from datetime import datetime
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType, structs

from service.features.memories.consequences import edit_conflict, warn_after_correcting, warn_after_superseding
from service.features.memories.notes import store_note
from service.features.memories.showing import read_memory, read_written
from service.features.memories.succession import retire_facts
from service.language.text.chunking import Section, chunk
from service.operations.arguments import (
    TIME_FORMS,
    ExpiresAt,
    Fraction,
    IntoSpace,
    MemoryId,
    Metadata,
    Name,
    OwnJson,
    ProjectScope,
    Summary,
    Tags,
    Text,
    Time,
    Title,
    WriteArguments,
    about,
)
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.offloading import offload
from service.operations.times import read_time
from service.store.audit import FieldChange
from service.store.change import Change
from service.store.creating import DEFAULT_IMPORTANCE, Draft, Prepared, prepare
from service.store.editing import apply_edit, edit_fields, load_stored, plan_edit
from service.store.loading import Memory
from service.store.reach import find_memories, find_memory
from service.store.states import make_current, set_archived, set_consolidated
from service.store.values import MemoryType, Visibility
from tenants.errors import Invalid

_Kind = Annotated[Name, about("A free label: fact, preference, solution, ...")]
_Type = Annotated[
    MemoryType, about("How fast its weight fades: episodic in days, semantic in months, permanent never.")
]
_Ids = Annotated[list[Name], Meta(max_length=200)]
_EDITABLE = ("title", "summary", "tags", "metadata", "kind", "type", "scope", "importance")
_STATES = ("content", "archived", "superseded", "consolidated")


class Remember(WriteArguments, kw_only=True):
    content: Annotated[Text, about("The note, worded so that it makes sense on its own.")]
    title: Title | None = None
    summary: Summary | None = None
    tags: Tags | None = None
    metadata: Metadata | None = None
    kind: _Kind | None = None
    type: _Type = "semantic"
    scope: ProjectScope | None = None
    importance: Fraction = DEFAULT_IMPORTANCE
    agent_id: Name | None = None
    visibility: Annotated[Visibility, about("`tenant` shares it with every user, and needs an unbound key.")] = "user"
    space: IntoSpace = None
    expires_at: ExpiresAt = None
    created_at: Annotated[
        Time | None, about(f"When it was said; by default now, or when its sources were. {TIME_FORMS}")
    ] = None
    derived_from: Annotated[_Ids | None, about("Ids of the memories it was drawn from. It is erased with them.")] = None
    supersedes: Annotated[
        _Ids | None,
        about("Ids of the memories it replaces. They leave search; it takes over their pin and links."),
    ] = None


class Update(WriteArguments, kw_only=True):
    id: MemoryId
    content: Text | UnsetType = UNSET
    title: Title | UnsetType | None = UNSET
    summary: Summary | UnsetType | None = UNSET
    tags: Annotated[Tags, about("Replaces all tags.")] | UnsetType = UNSET
    metadata: Annotated[OwnJson, about("Replaces all metadata.")] | UnsetType = UNSET
    kind: _Kind | UnsetType | None = UNSET
    type: _Type | UnsetType = UNSET
    scope: Annotated[Name, about("Moves it to this project.")] | UnsetType = UNSET
    importance: Fraction | UnsetType = UNSET
    expires_at: (
        Annotated[Time, about("When it goes for good, which needs the delete scope. Null lifts that.")]
        | UnsetType
        | None
    ) = UNSET
    archived: Annotated[bool, about("False undoes forget. True needs the delete scope.")] | UnsetType = UNSET
    superseded: Annotated[bool, about("False makes a superseded memory current again.")] | UnsetType = UNSET
    consolidated: Annotated[bool, about("True says that nothing more is worth extracting from it.")] | UnsetType = UNSET
    if_updated_at: Annotated[datetime | None, about("Its `updated_at` as you read it. A later edit is then a 409.")] = (
        None
    )


@operation("POST /memories", "write", core=True)
async def remember(call: Call, arguments: Remember) -> Memory:
    """Store one fact, preference, decision or solution as a note. Use it when the user asks you to remember
    something, or when you learn something that will matter later.

    If it makes an earlier memory untrue, name that one in `supersedes`. An exact repeat of a note
    reinforces it and returns the existing note. For conversation turns, use add_message.
    """
    store = await offload(lambda: plan_note(call, arguments), len(arguments.content))
    note = await read_written(call, await call.commit(store, str))
    if arguments.supersedes:
        await warn_after_superseding(call, note, arguments.supersedes)
    return note


def plan_note(call: Call, arguments: Remember, own_id: str | None = None) -> Callable[[Change], str]:
    """Does the slow work, and returns the step that stores it. A note with an id of its own is never a repeat."""
    draft = Draft(
        id=own_id or str(uuid.uuid4()),
        form="note",
        owner=call.access.owner_to_write(arguments.visibility),
        type=arguments.type,
        created_at=read_time(arguments.created_at, call.tenant.zone, "created_at") or call.now,
        scope=call.access.scope_to_write(arguments.scope),
        importance=arguments.importance,
        agent_id=arguments.agent_id,
        kind=arguments.kind,
        title=arguments.title,
        summary=arguments.summary,
        tags=list(dict.fromkeys(arguments.tags or ())),
        metadata=arguments.metadata or {},
        expires_at=call.read_expiry(arguments.expires_at),
    )

    def prepared(of: Draft) -> Prepared:
        return prepare(call.tenant, of, chunk([Section(arguments.content)]))

    note = prepared(draft)

    def store(change: Change) -> str:
        sources, replaced = (
            find_memories(change.tx, call.access.reach, ids, to_change=True) if ids else []
            for ids in (arguments.derived_from, arguments.supersedes)
        )
        ready = note
        if sources and arguments.created_at is None:
            # A fact was said when its source was. Its weight starts now, or it could be due for archiving at once.
            dated = structs.replace(draft, created_at=max(row.created_at for row in sources), last_used_at=change.now)
            ready = change.tx.compute(lambda: prepared(dated))
        return store_note(change, ready, sources, replaced, may_repeat=own_id is None)

    return store


@operation("PATCH /memories/{id}", "write", core=True, destructive=True)
async def update(call: Call, arguments: Update) -> Memory:
    """Change a memory's text or fields; those that you omit stay as they are, and the earlier version is kept
    in its history. Use it to fix a mistake, or to restore an archived or superseded memory.

    When the facts have changed, prefer remember with `supersedes`, which keeps when each was true.
    """
    values = {name: getattr(arguments, name) for name in _EDITABLE if getattr(arguments, name) is not UNSET}
    if "tags" in values:
        values["tags"] = list(dict.fromkeys(values["tags"]))
    if arguments.expires_at is not UNSET:
        values["expires_at"] = call.read_expiry(arguments.expires_at)
    states = [name for name in _STATES if getattr(arguments, name) is not UNSET]
    if not values and not states:
        raise Invalid("Nothing to change. Pass at least one field besides `id`, such as `content`.")
    if removes := arguments.archived is True or values.get("expires_at") is not None:
        call.caller.require_scope("delete")
    if arguments.superseded is True:
        raise Invalid("`superseded` can only be false. To supersede a memory, call remember with `supersedes`.")
    sections = None if arguments.content is UNSET else [Section(arguments.content)]

    def edit(change: Change) -> str:
        tx = change.tx
        row = find_memory(tx, call.access.reach, arguments.id, to_change=True)
        if arguments.if_updated_at not in (None, row.updated_at):
            raise edit_conflict()
        if removes:
            call.access.require("delete", row.owner)
        if sections is not None and row.form == "document":
            raise Invalid("A document's `content` comes from its file. Change it with index_now.")
        if sections:
            before = load_stored(tx, row)
            planned = tx.compute(lambda: plan_edit(change.tenant, before, values, sections))
            apply_edit(change, planned)
            if "content" in planned.earlier:
                retire_facts(change, row, planned.earlier["content"], sections[0].text)
            if "".join(part.text for part in planned.after.chunks).split() != sections[0].text.split():
                call.warnings.append("Paragraphs that were suppressed from this memory were left out.")
        elif values:
            edit_fields(change, row, values)
        if arguments.archived is not UNSET:
            set_archived(change, row, arguments.archived)
        if arguments.superseded is False:
            make_current(change, row)
            if row.superseded_by:
                call.warnings.append(f"Its successor, {row.superseded_by}, is unchanged, so both may now be returned.")
        if arguments.consolidated is not UNSET:
            set_consolidated(change, [row], arguments.consolidated)
        change.changed_fields = [FieldChange(name) for name in (*values, *states)]
        return arguments.id

    memory = await read_memory(call, await call.commit(edit, str))
    if sections:
        await warn_after_correcting(call, memory, summary_given="summary" in values)
    return memory


OPERATIONS = [remember, update]
