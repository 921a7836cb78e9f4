from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Annotated

from msgspec import Struct, structs

from auth.users import derive_conversation
from service.adapters.jobs import outbox
from service.features.learning.queueing import EXTRACT_JOB, subject_of
from service.features.memories.showing import PAST_RETENTION
from service.features.messages.reading import Messages, read_messages
from service.features.messages.resending import Sent, already_sent, sent_as, whole_call
from service.features.messages.timing import fill_times
from service.language.text.chunking import Section, chunk
from service.operations.arguments import ExpiresAt, IntoSpace, Name, ProjectScope, Tags, WriteArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.offloading import offload, rough_size
from service.operations.times import read_time
from service.store.change import Change
from service.store.conversations import ConversationRow, open_conversation, place_of, save_progress
from service.store.creating import Draft, Prepared, insert_memories, prepare
from service.store.turn_marks import TurnMark, insert_marks
from tenants.errors import Invalid
from tenants.hashing import keyed_hash


class AddMessage(WriteArguments, kw_only=True):
    messages: Messages
    conversation_id: Annotated[
        Name | None, about("Your id for the conversation. Without it, pass conversation_first_message.")
    ] = None
    scope: ProjectScope | None = None
    agent_id: Name | None = None
    tags: Tags | None = None
    space: IntoSpace = None
    expires_at: ExpiresAt = None


class AddedMessages(Struct):
    conversation_id: str
    memory_ids: list[str]
    skipped: int


class _Stored(Struct):
    memory_ids: list[str]
    # How many of the messages they come from.
    messages: int


@operation("POST /messages", "write", core=True, idempotent=False, hot_path=True)
async def add_message(call: Call, arguments: AddMessage) -> AddedMessages:
    """Save conversation turns so that they can be found later. Call it after each exchange, with the user's
    message and your reply, word for word.

    It only adds. Resending the history is safe: turns that are already there are skipped. To store one fact in
    your own words, use remember.
    """
    user_id, owner = call.caller.require_user().id, call.access.home
    expires_at = call.read_expiry(arguments.expires_at)
    if arguments.conversation_id is not None:
        conversation_id = arguments.conversation_id
    elif arguments.conversation_first_message is not None:
        conversation_id = derive_conversation(call.tenant, user_id, arguments.conversation_first_message)
    else:
        raise Invalid("Say which conversation this is: pass `conversation_id` or `conversation_first_message`.")
    scope = call.access.scope_to_write(arguments.scope)
    size = rough_size(arguments.messages) * (20 if call.redactor else 1)
    turns, warnings = await offload(
        lambda: read_messages(arguments.messages, call.services.settings, call.redactor), size
    )
    call.warnings += warnings

    def prepare_turns() -> tuple[list[datetime | None], list[Prepared]]:
        given = [read_time(turn.chat_time, call.tenant.zone, f"messages[{turn.message}].chat_time") for turn in turns]
        drafts = [
            Draft(
                form="turn",
                owner=owner,
                type="episodic",
                created_at=said_at,
                scope=scope,
                role=turn.role,
                name=turn.name,
                conversation_id=conversation_id,
                agent_id=arguments.agent_id,
                tags=list(dict.fromkeys(arguments.tags or ())),
                metadata=turn.metadata,
                expires_at=expires_at,
            )
            for turn, said_at in zip(turns, fill_times([turn.role for turn in turns], given, call.now), strict=True)
        ]
        pairs = zip(drafts, turns, strict=True)
        return given, [prepare(call.tenant, draft, chunk([Section(turn.content)])) for draft, turn in pairs]

    times, prepared = await offload(prepare_turns, sum(len(turn.content) + 200 for turn in turns))
    # In a space, two members may well say the same one after the other.
    whole = whole_call(turns, scope, arguments.agent_id, arguments.tags, *([user_id] if arguments.space else []))
    days = call.tenant.settings.retention_days.turn
    if days and any(turn.memory.created_at + timedelta(days) <= call.now for turn in prepared):
        call.warnings.append(PAST_RETENTION)

    def store(change: Change) -> _Stored:
        conversation = open_conversation(change, owner, conversation_id)
        sent = [sent_as(conversation, turn, said_at) for turn, said_at in zip(turns, times, strict=True)]
        new = _append(change, conversation, sent, prepared, whole, call.idempotency is not None)
        added = [prepared[at].memory for at in new]
        if added and arguments.space is None and call.services.language_model_for(change.tenant):
            outbox.enqueue(change.tx, EXTRACT_JOB, [subject_of(added[0].id, added[0].place)], change.now)
        return _Stored([memory.id for memory in added], len({turns[at].message for at in new}))

    stored = await call.commit(store, _Stored) if turns else _Stored([], 0)
    return AddedMessages(conversation_id, stored.memory_ids, len(arguments.messages) - stored.messages)


def _append(
    change: Change,
    conversation: ConversationRow,
    sent: Sequence[Sent],
    turns: Sequence[Prepared],
    whole: str,
    keyed: bool,
) -> list[int]:
    """Returns the positions of the turns that were new."""
    tx = change.tx
    call = keyed_hash(conversation.key, whole)
    # A key that has no receipt yet says that this call is a new one, however like the last it is.
    skipped = already_sent(tx, conversation, sent, None if keyed else call, change.now)
    new = [at for at in range(len(sent)) if at not in skipped]
    if not new:
        return []
    marks = []
    for turn, at in enumerate(new, conversation.turns_made):
        place = turns[at].memory.place = place_of(conversation.number, turn)
        from_assistant = sent[at].role == "assistant"
        marks.append(
            TurnMark(place, conversation.number, sent[at].digest, from_assistant, sent[at].said_at, erased=False)
        )
    insert_memories(change, [turns[at] for at in new])
    insert_marks(tx, marks)
    made = conversation.turns_made + len(new)
    save_progress(tx, structs.replace(conversation, turns_made=made, last_call=call, last_call_at=change.now))
    return new


OPERATIONS = [add_message]
