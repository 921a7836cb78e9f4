from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, structs

from auth.users import derive_conversation
from service.adapters.jobs import outbox
from service.features.learning.queueing import EXTRACT_JOB, subject_of
from service.features.messages.resending import Sent, already_sent
from service.language.text.chunking import Section, chunk
from service.language.text.units import plain
from service.operations.arguments import (
    TIME_FORMS,
    Metadata,
    Name,
    ProjectScope,
    Tags,
    Text,
    Time,
    WriteArguments,
    about,
)
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.limits import MESSAGE_COUNT, up_to
from service.operations.offloading import offload
from service.operations.times import read_time
from service.store.change import Change
from service.store.conversations import ConversationRow, open_conversation, place_of, save_progress
from service.store.creating import Draft, Prepared, insert_memories, prepare
from service.store.turn_marks import TurnMark, insert_marks
from service.store.values import Role
from tenants.errors import Invalid
from tenants.hashing import keyed_hash


class Message(Struct, kw_only=True, forbid_unknown_fields=True):
    role: Role
    content: Text
    name: Annotated[Name | None, about("Who said it.")] = None
    chat_time: Annotated[Time | None, about(f"When it was said; now by default. {TIME_FORMS}")] = None
    metadata: Metadata | None = None


class AddMessage(WriteArguments, kw_only=True):
    messages: Annotated[list[Message], Meta(min_length=1, description="The new turns, in order."), up_to(MESSAGE_COUNT)]
    conversation_id: Annotated[
        Name | None, about("Your id for the conversation. Without it, pass conversation_first_message.")
    ] = None
    scope: ProjectScope | None = None
    agent_id: Name | None = None
    tags: Tags | None = None


class AddedMessages(Struct):
    conversation_id: str
    memory_ids: list[str]
    skipped: int


@operation("POST /messages", "write", core=True, idempotent=False, hot_path=True)
async def add_message(call: Call, arguments: AddMessage) -> AddedMessages:
    """Save conversation turns so that they can be found later. Call it after each exchange, with the user's
    message and your reply, word for word.

    It only adds. Sending the whole history each time is safe once the conversation holds a reply: turns
    that are already there are skipped. To store one fact in your own words, use remember.
    """
    owner = call.caller.require_user().id
    if arguments.conversation_id is not None:
        conversation_id = arguments.conversation_id
    elif arguments.conversation_first_message is not None:
        conversation_id = derive_conversation(call.tenant, owner, arguments.conversation_first_message)
    else:
        raise Invalid("Say which conversation this is: pass `conversation_id` or `conversation_first_message`.")
    scope = call.access.scope_to_write(arguments.scope)
    messages = arguments.messages

    def prepare_turns() -> tuple[list[datetime | None], list[Prepared]]:
        times = [
            read_time(message.chat_time, call.tenant.zone, f"messages[{at}].chat_time")
            for at, message in enumerate(messages)
        ]
        drafts = [
            Draft(
                form="turn",
                owner=owner,
                type="episodic",
                created_at=said_at or call.now,
                scope=scope,
                role=message.role,
                name=message.name,
                conversation_id=conversation_id,
                agent_id=arguments.agent_id,
                tags=list(dict.fromkeys(arguments.tags or ())),
                metadata=message.metadata or {},
            )
            for message, said_at in zip(messages, times, strict=True)
        ]
        pairs = zip(drafts, messages, strict=True)
        return times, [prepare(call.tenant, draft, chunk([Section(message.content)])) for draft, message in pairs]

    times, turns = await offload(prepare_turns, sum(len(message.content) + 200 for message in messages))
    whole_call = msgspec.json.encode([messages, scope, arguments.agent_id, arguments.tags], order="sorted").decode()

    def store(change: Change) -> list[str]:
        conversation = open_conversation(change, owner, conversation_id)
        added = _append(change, conversation, messages, times, turns, whole_call, call.idempotency is not None)
        if added and call.services.language_model_for(change.tenant):
            outbox.enqueue(change.tx, EXTRACT_JOB, [subject_of(added[0].id, added[0].place)], change.now)
        return [memory.id for memory in added]

    ids = await call.commit(store, list[str])
    return AddedMessages(conversation_id, ids, len(messages) - len(ids))


def _append(
    change: Change,
    conversation: ConversationRow,
    messages: Sequence[Message],
    times: Sequence[datetime | None],
    turns: Sequence[Prepared],
    whole_call: str,
    keyed: bool,
) -> list[Draft]:
    tx = change.tx
    sent = [
        Sent(keyed_hash(conversation.key, message.role, message.name or "", plain(message.content)), said_at)
        for message, said_at in zip(messages, times, strict=True)
    ]
    call = keyed_hash(conversation.key, whole_call)
    # A key that has no receipt yet says that this call is a new one, however like the last it is.
    skipped = already_sent(tx, conversation, sent, None if keyed else call, change.now)
    new = [at for at in range(len(messages)) if at not in skipped]
    if not new:
        return []
    marks = []
    for turn, at in enumerate(new, conversation.turns_made):
        place = turns[at].memory.place = place_of(conversation.number, turn)
        from_assistant = messages[at].role == "assistant"
        marks.append(
            TurnMark(place, conversation.number, sent[at].digest, from_assistant, sent[at].said_at, erased=False)
        )
    insert_memories(change, [turns[at] for at in new])
    insert_marks(tx, marks)
    made = conversation.turns_made + len(new)
    save_progress(tx, structs.replace(conversation, turns_made=made, last_call=call, last_call_at=change.now))
    return [turns[at].memory for at in new]


OPERATIONS = [add_message]
