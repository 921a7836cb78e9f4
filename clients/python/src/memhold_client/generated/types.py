"""Written by `python -m clients.generator`. Do not edit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Required, TypedDict

from memhold_client.encoding import SdkObject


class Message(TypedDict, total=False):
    """A message of OpenAI, Anthropic, Gemini, the Vercel AI SDK or LangChain, as its SDK serialises it."""
    role: str | None
    """`user`, `assistant`, `system` or `tool`."""
    content: str | Sequence[Any] | None
    """Text, or a list of parts."""
    id: str | None
    """Your id for it, by which a resend is known for certain."""
    name: str | None
    """Who said it."""
    chat_time: str | float | None
    """When it was said. ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""
    metadata: Mapping[str, Any] | None
    """Your own JSON. It is returned and can be filtered by."""


class AddMessageArguments(TypedDict, total=False):
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str | None
    """Send the same value on a retry, and the write happens once."""
    messages: Required[Sequence[Message | Mapping[str, Any] | SdkObject]]
    """The turns, in order."""
    conversation_id: str | None
    """Your id for the conversation. Without it, pass conversation_first_message."""
    scope: str | None
    """A project. Defaults to the connection's scope, else `global`."""
    agent_id: str | None
    tags: list[str] | None
    space: str | None
    """Store it in this space, for its members to read."""
    expires_at: str | float | None
    """When it goes for good. ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""


class SearchMemoryArguments(TypedDict, total=False):
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    types: Sequence[Literal["episodic", "permanent", "semantic"]] | None
    """Any of these."""
    tags: list[str] | None
    """All of these."""
    metadata: Mapping[str, Any] | None
    """Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them."""
    scope: str | None
    """Only this project and `global`. By default, the connection's scope, else all."""
    agent_id: str | None
    conversation_id: str | None
    """Only this conversation. Omit it to reach earlier ones."""
    exclude_conversation_id: str | None
    """Not this conversation, such as the one under way."""
    roles: Sequence[Literal["assistant", "system", "tool", "user"]] | None
    """Only turns with any of these roles."""
    source: str | None
    """Only documents of this source."""
    kind: str | None
    forms: Sequence[Literal["document", "note", "turn"]] | None
    """Any of these."""
    visibility: Literal["tenant", "user"] | None
    """Only the user's own, or only what the tenant shares."""
    space: str | None
    """Only this space's memory."""
    after: str | float | None
    """Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""
    before: str | float | None
    """Said before this time."""
    as_of: str | float | None
    """What was current at this time, including what has been superseded since."""
    include_archived: bool
    """Default: `false`."""
    query: Required[str]
    """A question or keywords. Names and dates in it are understood."""
    min_score: float | None
    """Drop weaker hits. Unrelated text scores below about 0.2."""
    explain: bool
    """Show each signal's share of each score. Default: `false`."""
    limit: int
    """The most results to return; up to 100 unless the server allows more. Default: `10`."""


class RecallArguments(TypedDict, total=False):
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    types: Sequence[Literal["episodic", "permanent", "semantic"]] | None
    """Any of these."""
    tags: list[str] | None
    """All of these."""
    metadata: Mapping[str, Any] | None
    """Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them."""
    scope: str | None
    """Only this project and `global`. By default, the connection's scope, else all."""
    agent_id: str | None
    conversation_id: str | None
    """Only this conversation. Omit it to reach earlier ones."""
    exclude_conversation_id: str | None
    """Not this conversation, such as the one under way."""
    roles: Sequence[Literal["assistant", "system", "tool", "user"]] | None
    """Only turns with any of these roles."""
    source: str | None
    """Only documents of this source."""
    kind: str | None
    forms: Sequence[Literal["document", "note", "turn"]] | None
    """Any of these."""
    visibility: Literal["tenant", "user"] | None
    """Only the user's own, or only what the tenant shares."""
    space: str | None
    """Only this space's memory."""
    after: str | float | None
    """Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""
    before: str | float | None
    """Said before this time."""
    as_of: str | float | None
    """What was current at this time, including what has been superseded since."""
    include_archived: bool
    """Default: `false`."""
    query: Required[str]
    """A question or keywords. Names and dates in it are understood."""
    min_score: float | None
    """Drop weaker hits. Unrelated text scores below about 0.2."""
    explain: bool
    """Show each signal's share of each score. Default: `false`."""
    limit: int | None
    """The most hits. By default the budget alone decides."""
    profile: bool
    """False leaves out what is there whatever the query: pins, rules, background. Default: `true`."""
    token_budget: int
    """The most tokens that `context` may take. Default: `2000`."""


class RememberArguments(TypedDict, total=False):
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str | None
    """Send the same value on a retry, and the write happens once."""
    content: Required[str]
    """The note, worded so that it makes sense on its own."""
    title: str | None
    summary: str | None
    tags: list[str] | None
    metadata: Mapping[str, Any] | None
    """Your own JSON. It is returned and can be filtered by, but never ranked."""
    kind: str | None
    """A free label: fact, preference, solution, ..."""
    type: Literal["episodic", "permanent", "semantic"]
    """How fast its weight fades: episodic in days, semantic in months, permanent never. Default: `'semantic'`."""
    scope: str | None
    """A project. Defaults to the connection's scope, else `global`."""
    importance: float
    """Default: `0.7`."""
    agent_id: str | None
    visibility: Literal["tenant", "user"]
    """`tenant` shares it with every user, and needs an unbound key. Default: `'user'`."""
    space: str | None
    """Store it in this space, for its members to read."""
    expires_at: str | float | None
    """When it goes for good. ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""
    created_at: str | float | None
    """When it was said; by default now, or when its sources were. ISO 8601, a written-out date or Unix time; with no
    zone, the tenant's.
    """
    derived_from: list[str] | None
    """Ids of the memories it was drawn from. It is erased with them."""
    supersedes: list[str] | None
    """Ids of the memories it replaces. They leave search; it takes over their pin and links."""


class ListMemoriesArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    types: Sequence[Literal["episodic", "permanent", "semantic"]]
    """Any of these."""
    tags: list[str]
    """All of these."""
    metadata: Mapping[str, Any]
    """Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them."""
    scope: str
    """Only this project and `global`. By default, the connection's scope, else all."""
    agent_id: str
    conversation_id: str
    """Only this conversation. Omit it to reach earlier ones."""
    exclude_conversation_id: str
    """Not this conversation, such as the one under way."""
    roles: Sequence[Literal["assistant", "system", "tool", "user"]]
    """Only turns with any of these roles."""
    source: str
    """Only documents of this source."""
    kind: str
    forms: Sequence[Literal["document", "note", "turn"]]
    """Any of these."""
    visibility: Literal["tenant", "user"]
    """Only the user's own, or only what the tenant shares."""
    space: str
    """Only this space's memory."""
    after: str | float
    """Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""
    before: str | float
    """Said before this time."""
    as_of: str | float
    """What was current at this time, including what has been superseded since."""
    include_archived: bool
    include_superseded: bool
    order: Literal["newest", "oldest"]
    """Which come first, by when they were said."""
    around: str
    """A memory's id. The first page is then the one around it."""
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    cursor: str
    """The `next_cursor` of the page before."""
    all_users: bool
    """Cover every user. For an unbound credential that names none; REST only."""


class UpdateArguments(TypedDict, total=False):
    id: Required[str]
    """A memory's id."""
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str | None
    """Send the same value on a retry, and the write happens once."""
    content: str
    title: str | None
    summary: str | None
    tags: list[str]
    """Replaces all tags."""
    metadata: Mapping[str, Any]
    """Replaces all metadata."""
    kind: str | None
    """A free label: fact, preference, solution, ..."""
    type: Literal["episodic", "permanent", "semantic"]
    """How fast its weight fades: episodic in days, semantic in months, permanent never."""
    scope: str
    """Moves it to this project."""
    importance: float
    expires_at: str | float | None
    """When it goes for good, which needs the delete scope. Null lifts that."""
    archived: bool
    """False undoes forget. True needs the delete scope."""
    superseded: bool
    """False makes a superseded memory current again."""
    consolidated: bool
    """True says that nothing more is worth extracting from it."""
    if_updated_at: str | None
    """Its `updated_at` as you read it. A later edit is then a 409."""


class GetMemoryArguments(TypedDict, total=False):
    id: Required[str]
    """A memory's id."""
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""


class BatchNote(TypedDict, total=False):
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str | None
    """Send the same value on a retry, and the write happens once."""
    content: Required[str]
    """The note, worded so that it makes sense on its own."""
    title: str | None
    summary: str | None
    tags: list[str] | None
    metadata: Mapping[str, Any] | None
    """Your own JSON. It is returned and can be filtered by, but never ranked."""
    kind: str | None
    """A free label: fact, preference, solution, ..."""
    type: Literal["episodic", "permanent", "semantic"]
    """How fast its weight fades: episodic in days, semantic in months, permanent never. Default: `'semantic'`."""
    scope: str | None
    """A project. Defaults to the connection's scope, else `global`."""
    importance: float
    """Default: `0.7`."""
    agent_id: str | None
    visibility: Literal["tenant", "user"]
    """`tenant` shares it with every user, and needs an unbound key. Default: `'user'`."""
    space: str | None
    """Store it in this space, for its members to read."""
    expires_at: str | float | None
    """When it goes for good. ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""
    created_at: str | float | None
    """When it was said; by default now, or when its sources were. ISO 8601, a written-out date or Unix time; with no
    zone, the tenant's.
    """
    derived_from: list[str] | None
    """Ids of the memories it was drawn from. It is erased with them."""
    supersedes: list[str] | None
    """Ids of the memories it replaces. They leave search; it takes over their pin and links."""
    external_id: str | None
    """Its id in another system. A note with that id is stored once, even if it is then deleted."""


class RememberBatchArguments(TypedDict, total=False):
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str | None
    """Send the same value on a retry, and the write happens once."""
    memories: Required[Sequence[BatchNote]]
    space: str | None
    """Store it in this space, for its members to read."""


class ForgetArguments(TypedDict, total=False):
    id: Required[str]
    """A memory's id."""
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str | None
    """Send the same value on a retry, and the write happens once."""


class DeleteMemoryArguments(TypedDict, total=False):
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str | None
    """Send the same value on a retry, and the write happens once."""
    memory_ids: Required[list[str]]


class PinMemoryArguments(TypedDict, total=False):
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str | None
    """Send the same value on a retry, and the write happens once."""
    chunk_id: Required[str]
    """From a search hit, or a memory's `chunk_ids`."""


class UnpinMemoryArguments(TypedDict, total=False):
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str | None
    """Send the same value on a retry, and the write happens once."""
    chunk_id: Required[str]
    """From a search hit, or a memory's `chunk_ids`."""


class ForgetMemoryArguments(TypedDict, total=False):
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str | None
    """Send the same value on a retry, and the write happens once."""
    chunk_id: Required[str]
    """From a search hit, or a memory's `chunk_ids`."""
    mode: Literal["cold", "suppress"]
    """`suppress` is for good; `cold` only lowers its rank. Default: `'suppress'`."""


class PageMemoriesArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    types: Sequence[Literal["episodic", "permanent", "semantic"]]
    """Any of these."""
    tags: list[str]
    """All of these."""
    metadata: Mapping[str, Any]
    """Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them."""
    scope: str
    """Only this project and `global`. By default, the connection's scope, else all."""
    agent_id: str
    conversation_id: str
    """Only this conversation. Omit it to reach earlier ones."""
    exclude_conversation_id: str
    """Not this conversation, such as the one under way."""
    roles: Sequence[Literal["assistant", "system", "tool", "user"]]
    """Only turns with any of these roles."""
    source: str
    """Only documents of this source."""
    kind: str
    forms: Sequence[Literal["document", "note", "turn"]]
    """Any of these."""
    visibility: Literal["tenant", "user"]
    """Only the user's own, or only what the tenant shares."""
    space: str
    """Only this space's memory."""
    after: str | float
    """Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""
    before: str | float
    """Said before this time."""
    as_of: str | float
    """What was current at this time, including what has been superseded since."""
    include_archived: bool
    page: int
    """Counts from 1."""
    limit: int
    """The most results to return; up to 100 unless the server allows more."""


class DeleteMatchingArguments(TypedDict, total=False):
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    types: Sequence[Literal["episodic", "permanent", "semantic"]] | None
    """Any of these."""
    tags: list[str] | None
    """All of these."""
    metadata: Mapping[str, Any] | None
    """Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them."""
    scope: str | None
    """Not accepted: every project is covered."""
    agent_id: str | None
    conversation_id: str | None
    """Only this conversation. Omit it to reach earlier ones."""
    exclude_conversation_id: str | None
    """Not this conversation, such as the one under way."""
    roles: Sequence[Literal["assistant", "system", "tool", "user"]] | None
    """Only turns with any of these roles."""
    source: str | None
    """Only documents of this source."""
    kind: str | None
    forms: Sequence[Literal["document", "note", "turn"]] | None
    """Any of these."""
    visibility: Literal["tenant", "user"] | None
    """Only the user's own, or only what the tenant shares."""
    space: str | None
    """Only this space's memory."""
    after: str | float | None
    """Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""
    before: str | float | None
    """Said before this time."""
    as_of: str | float | None
    """What was current at this time, including what has been superseded since."""
    include_archived: bool
    """Default: `false`."""
    dry_run: bool
    """Only count what matches. Default: `false`."""
    all_users: bool
    """Cover every user. For an unbound credential that names none; REST only. Default: `false`."""
    idempotency_key: str | None


class AddFeedbackArguments(TypedDict, total=False):
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str | None
    """Send the same value on a retry, and the write happens once."""
    feedback_content: Required[str]
    """What is true, worded so that it makes sense on its own."""
    memory_id: str | None
    """The memory that is wrong, if you know it."""
    intent: Literal["correct", "forget"] | None
    """Say which it is, if you can. By default its wording decides."""
    scope: str | None
    """A project. Defaults to the connection's scope, else `global`."""
    agent_id: str | None
    tags: list[str] | None
    space: str | None
    """Store it in this space, for its members to read."""


class GetUserProfileArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    scope: str
    """Only this project and `global`. By default, the connection's scope, else all."""
    space: str
    """This space's notes and pins, in place of the user's profile."""
    limit: int
    """The most results to return; up to 100 unless the server allows more."""


class QueryTimelineArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    since_days: float
    """How far back to look."""
    event_type: Literal["archived", "confidence_changed", "consolidated", "cooled", "created", "extracted", "linked", "pinned", "reinforced", "restored", "superseded", "suppressed", "unlinked", "unpinned", "updated"]
    memory_id: str
    """Only this memory's history."""
    scope: str
    """Only this project and `global`. By default, the connection's scope, else all."""
    visibility: Literal["tenant", "user"]
    """Only the user's own, or only what the tenant shares."""
    space: str
    """Only this space's memory."""
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    cursor: str
    """The `next_cursor` of the page before."""
    all_users: bool
    """Cover every user. For an unbound credential that names none; REST only."""


class ConsolidationCandidatesArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    scope: str
    """Only this project and `global`. By default, the connection's scope, else all."""
    visibility: Literal["tenant", "user"]
    """Only the user's own, or only what the tenant shares."""
    space: str
    """Only this space's memory."""
    offset: int
    """How many to skip."""
    all_users: bool
    """Cover every user. For an unbound credential that names none; REST only."""


class CreateMementoRelationshipArguments(TypedDict, total=False):
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str | None
    """Send the same value on a retry, and the write happens once."""
    from_memory_id: Required[str]
    """A memory's id."""
    to_memory_id: Required[str]
    """A memory's id."""
    relationship_type: Required[str]
    """In any letter case, one of: CAUSES, TRIGGERS, LEADS_TO, PREVENTS, BREAKS, SOLVES, ADDRESSES, ALTERNATIVE_TO,
    IMPROVES, REPLACES, OCCURS_IN, APPLIES_TO, WORKS_WITH, REQUIRES, USED_IN, BUILDS_ON, CONTRADICTS, CONFIRMS,
    GENERALIZES, SPECIALIZES, SIMILAR_TO, VARIANT_OF, RELATED_TO, ANALOGY_TO, OPPOSITE_OF, FOLLOWS, DEPENDS_ON,
    ENABLES, BLOCKS, PARALLEL_TO, EFFECTIVE_FOR, INEFFECTIVE_FOR, PREFERRED_OVER, DEPRECATED_BY, VALIDATED_BY.
    """
    strength: float
    """How closely they are tied. Default: `0.5`."""
    confidence: float
    """How sure the link is. It fades by 5% a month while unused. Default: `0.8`."""
    context: str | None
    """When or why the link holds."""
    created_at: str | float | None
    """When the link was first known; now by default. ISO 8601, a written-out date or Unix time; with no zone, the
    tenant's.
    """


class ListRelationshipsArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    scope: str
    """Only this project and `global`. By default, the connection's scope, else all."""
    visibility: Literal["tenant", "user"]
    """Only the user's own, or only what the tenant shares."""
    space: str
    """Only this space's memory."""
    limit: int
    """The most results to return; up to 100 unless the server allows more."""


class DeleteMementoRelationshipArguments(TypedDict, total=False):
    relationship_id: Required[str]
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str
    """Send the same value on a retry, and the write happens once."""


class AdjustMementoConfidenceArguments(TypedDict, total=False):
    relationship_id: Required[str]
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str | None
    """Send the same value on a retry, and the write happens once."""
    new_confidence: Required[float]
    reason: str | None
    """Why; kept in the history."""


class BoostMementoConfidenceArguments(TypedDict, total=False):
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str | None
    """Send the same value on a retry, and the write happens once."""
    memory_id: str | None
    """Boost every link of this memory."""
    relationship_id: str | None
    """Boost this link alone."""
    boost_amount: float
    """Default: `0.1`."""
    reason: str | None
    """Why; kept in the history."""


class GetRelatedMementosArguments(TypedDict, total=False):
    memory_id: Required[str]
    """A memory's id."""
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    relationship_types: list[str]
    """Follow only links of these types."""
    max_depth: int
    """How many links to follow in a row."""
    limit: int
    """The most results to return; up to 100 unless the server allows more."""


class GetLowConfidenceMementosArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    threshold: float
    """Report links whose confidence is below this."""
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    offset: int
    """How many to skip."""
    scope: str
    """Only this project and `global`. By default, the connection's scope, else all."""
    visibility: Literal["tenant", "user"]
    """Only the user's own, or only what the tenant shares."""
    space: str
    """Only this space's memory."""
    all_users: bool
    """Cover every user. For an unbound credential that names none; REST only."""


class File(TypedDict, total=False):
    path: Required[str]
    """Its name within the source, such as hr/leave.md."""
    text: str | None
    """The content of a text file."""
    data: str | None
    """In place of `text`: the file's bytes as base64."""
    metadata: Mapping[str, Any] | None
    """Your own JSON. It is returned and can be filtered by, but never ranked."""


class IndexNowArguments(TypedDict, total=False):
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str | None
    """Send the same value on a retry, and the write happens once."""
    source: Required[str]
    """A name for this set of files, such as handbook. It is made on first use."""
    documents: Required[Sequence[File]]
    visibility: Literal["tenant", "user"]
    """`tenant` shares them with every user, and needs an unbound key. Default: `'user'`."""
    space: str | None
    """Store it in this space, for its members to read."""
    expires_at: str | float | None
    """When it goes for good. ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""
    scope: str | None
    """A project. Defaults to the connection's scope, else `global`."""
    tags: list[str] | None


class ManifestEntry(TypedDict, total=False):
    path: Required[str]
    """Its name within the source, such as hr/leave.md."""
    sha256: Required[str]
    """Of the file's bytes, or of `text` as UTF-8; in hex."""


class SyncSourceArguments(TypedDict, total=False):
    source: Required[str]
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str | None
    """Send the same value on a retry, and the write happens once."""
    manifest: Required[Sequence[ManifestEntry]]
    """Every file that the source should hold."""
    remove: bool
    """Erase the `missing` documents for good. Needs the delete scope. Default: `false`."""
    keep: list[str]
    """Paths that are not in the manifest, but are not missing either. Default: `[]`."""
    visibility: Literal["tenant", "user"] | None
    """The user's own source, or the tenant's shared one. With no user, the shared one."""
    space: str | None
    """Only this space's memory."""


class ForgetSourceArguments(TypedDict, total=False):
    source: Required[str]
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str
    """Send the same value on a retry, and the write happens once."""
    dry_run: bool
    """Only count what would be removed."""
    visibility: Literal["tenant", "user"]
    """The user's own source, or the tenant's shared one. With no user, the shared one."""
    space: str
    """Only this space's memory."""


class SummarizeSourceArguments(TypedDict, total=False):
    source: Required[str]
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    visibility: Literal["tenant", "user"]
    """The user's own source, or the tenant's shared one. With no user, the shared one."""
    space: str
    """Only this space's memory."""
    scope: str
    """Only this project and `global`. By default, the connection's scope, else all."""


class ListSourcesArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    visibility: Literal["tenant", "user"]
    """Only the user's own, or only what the tenant shares."""
    space: str
    """Only this space's memory."""
    scope: str
    """Only this project and `global`. By default, the connection's scope, else all."""
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    cursor: str
    """The `next_cursor` of the page before."""
    all_users: bool
    """Cover every user. For an unbound credential that names none; REST only."""


class GetDocumentArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    source: Required[str]
    path: Required[str]
    """Its name within the source, such as hr/leave.md."""
    visibility: Literal["tenant", "user"]
    """The user's own source, or the tenant's shared one. With no user, the shared one."""
    space: str
    """Only this space's memory."""
    offset: int
    """Start at this character: the `next_offset` of the part before."""
    max_chars: int
    """The most characters to return."""


class SearchByDateArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    types: Sequence[Literal["episodic", "permanent", "semantic"]]
    """Any of these."""
    tags: list[str]
    """All of these."""
    metadata: Mapping[str, Any]
    """Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them."""
    scope: str
    """Only this project and `global`. By default, the connection's scope, else all."""
    agent_id: str
    conversation_id: str
    """Only this conversation. Omit it to reach earlier ones."""
    exclude_conversation_id: str
    """Not this conversation, such as the one under way."""
    roles: Sequence[Literal["assistant", "system", "tool", "user"]]
    """Only turns with any of these roles."""
    source: str
    """Only documents of this source."""
    kind: str
    forms: Sequence[Literal["document", "note", "turn"]]
    """Any of these."""
    visibility: Literal["tenant", "user"]
    """Only the user's own, or only what the tenant shares."""
    space: str
    """Only this space's memory."""
    after: str | float
    """Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""
    before: str | float
    """Said before this time."""
    as_of: str | float
    """What was current at this time, including what has been superseded since."""
    include_archived: bool
    order: Literal["newest", "oldest"]
    """Which come first."""
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    cursor: str
    """The `next_cursor` of the page before."""


class RelatedDocumentsArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    source: Required[str]
    path: Required[str]
    """Its name within the source, such as hr/leave.md."""
    visibility: Literal["tenant", "user"]
    """The user's own source, or the tenant's shared one. With no user, the shared one."""
    space: str
    """Only this space's memory."""
    scope: str
    """Only this project and `global`. By default, the connection's scope, else all."""
    limit: int
    """The most results to return; up to 100 unless the server allows more."""


class GetEntityArguments(TypedDict, total=False):
    name: Required[str]
    """A person, project or thing. Case, accents and titles make no difference."""
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    types: Sequence[Literal["episodic", "permanent", "semantic"]]
    """Any of these."""
    tags: list[str]
    """All of these."""
    metadata: Mapping[str, Any]
    """Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them."""
    scope: str
    """Only this project and `global`. By default, the connection's scope, else all."""
    agent_id: str
    conversation_id: str
    """Only this conversation. Omit it to reach earlier ones."""
    exclude_conversation_id: str
    """Not this conversation, such as the one under way."""
    roles: Sequence[Literal["assistant", "system", "tool", "user"]]
    """Only turns with any of these roles."""
    source: str
    """Only documents of this source."""
    kind: str
    forms: Sequence[Literal["document", "note", "turn"]]
    """Any of these."""
    visibility: Literal["tenant", "user"]
    """Only the user's own, or only what the tenant shares."""
    space: str
    """Only this space's memory."""
    after: str | float
    """Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""
    before: str | float
    """Said before this time."""
    as_of: str | float
    """What was current at this time, including what has been superseded since."""
    include_archived: bool
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    cursor: str
    """The `next_cursor` of the page before."""


class GraphMemoryArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    types: Sequence[Literal["episodic", "permanent", "semantic"]]
    """Any of these."""
    tags: list[str]
    """All of these."""
    metadata: Mapping[str, Any]
    """Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them."""
    scope: str
    """Only this project and `global`. By default, the connection's scope, else all."""
    agent_id: str
    conversation_id: str
    """Only this conversation. Omit it to reach earlier ones."""
    exclude_conversation_id: str
    """Not this conversation, such as the one under way."""
    roles: Sequence[Literal["assistant", "system", "tool", "user"]]
    """Only turns with any of these roles."""
    source: str
    """Only documents of this source."""
    kind: str
    forms: Sequence[Literal["document", "note", "turn"]]
    """Any of these."""
    visibility: Literal["tenant", "user"]
    """Only the user's own, or only what the tenant shares."""
    space: str
    """Only this space's memory."""
    after: str | float
    """Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""
    before: str | float
    """Said before this time."""
    as_of: str | float
    """What was current at this time, including what has been superseded since."""
    include_archived: bool
    min_mentions: int
    """Leave out entities named less often."""
    entity_type: Literal["person", "project", "thing"]
    limit: int
    """The most results to return; up to 100 unless the server allows more."""


class AskMemoryArguments(TypedDict, total=False):
    user_id: str | None
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str | None
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    types: Sequence[Literal["episodic", "permanent", "semantic"]] | None
    """Any of these."""
    tags: list[str] | None
    """All of these."""
    metadata: Mapping[str, Any] | None
    """Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them."""
    scope: str | None
    """Only this project and `global`. By default, the connection's scope, else all."""
    agent_id: str | None
    conversation_id: str | None
    """Only this conversation. Omit it to reach earlier ones."""
    exclude_conversation_id: str | None
    """Not this conversation, such as the one under way."""
    roles: Sequence[Literal["assistant", "system", "tool", "user"]] | None
    """Only turns with any of these roles."""
    source: str | None
    """Only documents of this source."""
    kind: str | None
    forms: Sequence[Literal["document", "note", "turn"]] | None
    """Any of these."""
    visibility: Literal["tenant", "user"] | None
    """Only the user's own, or only what the tenant shares."""
    space: str | None
    """Only this space's memory."""
    after: str | float | None
    """Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""
    before: str | float | None
    """Said before this time."""
    as_of: str | float | None
    """What was current at this time, including what has been superseded since."""
    include_archived: bool
    """Default: `false`."""
    question: Required[str]
    limit: int
    """The most results to return; up to 100 unless the server allows more. Default: `5`."""


class ListConversationsArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    types: Sequence[Literal["episodic", "permanent", "semantic"]]
    """Any of these."""
    tags: list[str]
    """All of these."""
    metadata: Mapping[str, Any]
    """Top-level keys that must equal these strings, numbers, booleans or nulls. A list means any of them."""
    scope: str
    """Only this project and `global`. By default, the connection's scope, else all."""
    agent_id: str
    conversation_id: str
    """Only this conversation. Omit it to reach earlier ones."""
    exclude_conversation_id: str
    """Not this conversation, such as the one under way."""
    roles: Sequence[Literal["assistant", "system", "tool", "user"]]
    """Only turns with any of these roles."""
    source: str
    """Only documents of this source."""
    kind: str
    forms: Sequence[Literal["document", "note", "turn"]]
    """Any of these."""
    visibility: Literal["tenant", "user"]
    """Only the user's own, or only what the tenant shares."""
    space: str
    """Only this space's memory."""
    after: str | float
    """Said at or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""
    before: str | float
    """Said before this time."""
    as_of: str | float
    """What was current at this time, including what has been superseded since."""
    include_archived: bool
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    cursor: str
    """The `next_cursor` of the page before."""


class ListChunksArguments(TypedDict, total=False):
    id: Required[str]
    """A memory's id."""
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    offset: int
    """How many to skip."""


class ListMembershipsArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""


class CreateSpaceArguments(TypedDict, total=False):
    id: Required[str]
    """What calls name it by, such as support."""
    name: str | None


class ListSpacesArguments(TypedDict, total=False):
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    cursor: str
    """The `next_cursor` of the page before."""


class DeleteSpaceArguments(TypedDict, total=False):
    space: Required[str]


class ListMembersArguments(TypedDict, total=False):
    space: Required[str]
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    cursor: str
    """The `next_cursor` of the page before."""


class SetMemberArguments(TypedDict, total=False):
    space: Required[str]
    user_id: Required[str]
    scopes: Required[Sequence[Literal["delete", "read", "write"]]]


class RemoveMemberArguments(TypedDict, total=False):
    space: Required[str]
    user_id: Required[str]


class ListChangesArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    space: str
    """Only this space's memory."""
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    cursor: str
    """The `next_cursor` of the page before."""


class CreateWebhookArguments(TypedDict, total=False):
    url: Required[str]
    """Where changes are posted: https, at a public address."""
    types: Sequence[Literal["memory.archived", "memory.created", "memory.deleted", "memory.expired", "memory.superseded", "memory.updated", "user.erased"]] | None
    """Only these. By default, all."""


class ListWebhooksArguments(TypedDict, total=False):
    pass


class DeleteWebhookArguments(TypedDict, total=False):
    id: Required[str]
    """A webhook's id."""


class ListDeliveriesArguments(TypedDict, total=False):
    id: Required[str]
    """A webhook's id."""
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    cursor: str
    """The `next_cursor` of the page before."""
    state: Literal["delivered", "failed", "pending"]


class ResendDeliveryArguments(TypedDict, total=False):
    id: Required[str]
    """A webhook's id."""
    change_id: Required[str]


class ListUsersArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    search: str
    """Part of a user's id."""
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    cursor: str
    """The `next_cursor` of the page before."""
    all_users: bool
    """Cover every user. For an unbound credential that names none; REST only."""


class DeleteUserArguments(TypedDict, total=False):
    user_id: Required[str]
    """The user to erase."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    idempotency_key: str
    """Send the same value on a retry, and the write happens once."""


class ExportMemoriesArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    all_users: bool
    """The whole tenant, with what it shares. Needs the `admin` scope too."""
    space: str
    """This space's memory, in place of the user's."""


class ImportMemoriesArguments(TypedDict, total=False):
    user_id: str
    """Whose memory. Omit it when the key is bound to a user."""
    conversation_first_message: str
    """The conversation's first user message, verbatim. With no other user, it derives one."""
    all_users: bool
    """The whole tenant, with what it shares. Needs the `admin` scope too."""
    space: str
    """This space's memory, in place of the user's."""
    keep_salt: bool
    """With `all_users`: keep the tenant's own salt for derived ids, and not the file's."""


class LimitChanges(TypedDict, total=False):
    """Omitted limits stay as they are. Null lifts a quota, or restores the server's default rate."""
    requests_per_minute: int | None
    max_memories: int | None
    max_bytes: int | None
    max_memories_per_user: int | None


class RetentionChanges(TypedDict, total=False):
    """Older memories of that form are erased, unless they are pinned. Null keeps them for ever."""
    turn: int | None
    note: int | None
    document: int | None


class SettingChanges(TypedDict, total=False):
    """Omitted settings stay as they are."""
    derive_users: bool
    """Whether a first message may stand in for a user."""
    timezone: str
    """An IANA zone, for times that name none and for 'yesterday'."""
    language_model: bool
    """Whether memories may go to the server's language model."""
    audit_retention_days: int
    oauth: bool
    """Whether apps may connect by OAuth, if no OIDC provider is set."""
    retention_days: RetentionChanges | None
    redact: Sequence[Literal["cards", "emails", "phones", "secrets"]] | None
    """What never to store."""


class CreateTenantArguments(TypedDict, total=False):
    id: Required[str]
    """A slug of up to 63 lower-case letters, digits, `-` and `_`."""
    cluster: str | None
    """The Qdrant cluster. By default, the one with the most room."""
    name: str | None
    limits: LimitChanges | None
    settings: SettingChanges | None


class ListTenantsArguments(TypedDict, total=False):
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    cursor: str
    """The `next_cursor` of the page before."""


class GetTenantArguments(TypedDict, total=False):
    pass


class UpdateTenantArguments(TypedDict, total=False):
    name: str | None
    limits: LimitChanges | None
    settings: SettingChanges | None
    state: Literal["active", "suspended"] | None
    """A suspended tenant's keys are refused."""


class DeleteTenantArguments(TypedDict, total=False):
    pass


class CreateKeyArguments(TypedDict, total=False):
    name: Required[str]
    scopes: Required[Sequence[Literal["admin", "delete", "read", "write"]]]
    """None of them implies another."""
    user_id: str | None
    """Binds the key: it reaches only this user and what is shared."""
    default_scope: str | None
    """The project for calls that name none."""
    expires_at: str | float | None
    """ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""
    requests_per_minute: int | None
    """A limit of its own, within the tenant's."""


class ListKeysArguments(TypedDict, total=False):
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    cursor: str
    """The `next_cursor` of the page before."""
    search: str
    """Part of a key's name, id or user."""
    order: Literal["id", "newest"]


class RotateKeyArguments(TypedDict, total=False):
    id: Required[str]
    overlap_seconds: int
    """How long the old key and its tokens go on working. Default: `86400`."""
    expires_at: str | float | None
    """Of the new key; by default, the old one's. ISO 8601, a written-out date or Unix time; with no zone, the
    tenant's.
    """


class RevokeKeyArguments(TypedDict, total=False):
    id: Required[str]


class CreateTokenArguments(TypedDict, total=False):
    scopes: Required[Sequence[Literal["admin", "delete", "read", "write"]]]
    """None of them implies another."""
    user_id: str | None
    """Binds the token. That of a bound key is always bound to its user."""
    ttl_seconds: int
    """Cut short if the key expires sooner. Default: `900`."""


class ListGrantsArguments(TypedDict, total=False):
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    cursor: str
    """The `next_cursor` of the page before."""
    user_id: str
    """Only those that this user gave."""
    key_id: str
    """Only those that were given with this key."""


class RevokeGrantArguments(TypedDict, total=False):
    id: Required[str]


class SetOidcProviderArguments(TypedDict, total=False):
    issuer: Required[str]
    """An https URL, exactly as it stands in a token's `iss`."""
    audience: str | None
    """What `aud` must hold. Defaults to the tenant's MCP URL."""
    client_ids: list[str]
    """For Cognito: the app clients whose access tokens need no `aud`. Default: `[]`."""
    jwks_url: str | None
    """Where the keys are. Defaults to discovery on the issuer's host."""
    algorithms: Sequence[Literal["ES256", "ES384", "ES512", "EdDSA", "PS256", "PS384", "PS512", "RS256", "RS384", "RS512"]]
    """Default: RS256, ES256."""
    user_claim: str
    """The claim that holds the user's id. Default: `'sub'`."""
    scopes: Sequence[Literal["delete", "read", "write"]]
    """The most that a token gets. Default: all three."""
    scope_claim: str | None
    """The claim that lists a token's scopes. Null grants `scopes`. Default: `'scope'`."""
    scope_prefix: str
    """As in `memory:read`, at the provider. Default: `''`."""
    advertised_scope_prefix: str | None
    """For Entra ID: the prefix that clients ask with. Defaults to `scope_prefix`."""


class GetOidcProviderArguments(TypedDict, total=False):
    pass


class DeleteOidcProviderArguments(TypedDict, total=False):
    pass


class GetStatusArguments(TypedDict, total=False):
    pass


class RetryJobsArguments(TypedDict, total=False):
    pass


class CheckIndexArguments(TypedDict, total=False):
    repair: bool
    """Queue jobs that mend missing and stray points. Default: `false`."""


class GetUsageArguments(TypedDict, total=False):
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    cursor: str
    """The `next_cursor` of the page before."""
    first_day: str
    """YYYY-MM-DD in UTC. By default, 30 days before `last_day`."""
    last_day: str
    """Included. By default, today."""
    month: str
    """YYYY-MM in UTC, in place of the two days."""
    by: Literal["key", "user"]
    """Also add up those days for each, a page at a time."""


class GetAuditLogArguments(TypedDict, total=False):
    limit: int
    """The most results to return; up to 100 unless the server allows more."""
    cursor: str
    """The `next_cursor` of the page before."""
    action: str
    """An operation's name."""
    outcome: str
    """`ok`, or the code of a refusal."""
    credential_id: str
    user_id: str
    involving: str
    """The id of a key or a memory: what was done to it, or with it."""
    after: str | float
    """At or after this time. ISO 8601, a written-out date or Unix time; with no zone, the tenant's."""
    before: str | float


@dataclass(kw_only=True)
class AddMessageResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool
    conversation_id: str
    memory_ids: list[str]
    skipped: int


@dataclass(kw_only=True)
class Hit:
    id: str
    chunk_id: str
    text: str
    score: float
    form: Literal["document", "note", "turn"]
    type: Literal["episodic", "permanent", "semantic"]
    tier: Literal["cold", "hot", "warm"]
    role: Literal["assistant", "system", "tool", "user"] | None
    name: str | None
    conversation_id: str | None
    created_at: str
    scope: str
    visibility: Literal["space", "tenant", "user"]
    tags: list[str]
    metadata: dict[str, Any]
    outdated_by: str | None
    """The id of a later memory that seems to change this one."""
    space: str | None = None
    user_id: str | None = None
    """In a space, who wrote it."""
    expires_at: str | None = None
    agent_id: str | None = None
    title: str | None = None
    kind: str | None = None
    source: str | None = None
    path: str | None = None
    heading: str | None = None
    page: int | None = None
    archived: bool | None = None
    valid_until: str | None = None
    explain: dict[str, float] | None = None


@dataclass(kw_only=True)
class SearchMemoryResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    hits: list[Hit]
    degraded: bool


@dataclass(kw_only=True)
class RecallResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    context: str
    hits: list[Hit]
    degraded: bool


@dataclass(kw_only=True)
class PartialMemory:
    """A chat turn, a note or a document. Without the `read` scope: its ids, and what the caller sent."""
    id: str
    chunk_ids: list[str]
    form: Literal["document", "note", "turn"] | None = None
    content: str | None = None
    truncated: bool | None = None
    title: str | None = None
    summary: str | None = None
    tags: list[str] | None = None
    metadata: dict[str, Any] | None = None
    kind: str | None = None
    type: Literal["episodic", "permanent", "semantic"] | None = None
    scope: str | None = None
    visibility: Literal["space", "tenant", "user"] | None = None
    space: str | None = None
    user_id: str | None = None
    """Whose it is; in a space, who wrote it."""
    agent_id: str | None = None
    conversation_id: str | None = None
    role: Literal["assistant", "system", "tool", "user"] | None = None
    name: str | None = None
    source: str | None = None
    path: str | None = None
    importance: float | None = None
    weight: float | None = None
    tier: Literal["cold", "hot", "warm"] | None = None
    pinned: bool | None = None
    archived: bool | None = None
    consolidated: bool | None = None
    derived_from: list[str] | None = None
    superseded_by: str | None = None
    valid_until: str | None = None
    created_at: str | None = None
    updated_at: str | None = None
    last_used_at: str | None = None
    expires_at: str | None = None
    kept_until: str | None = None
    """When it goes: by expiry, retention or with its sources."""


@dataclass(kw_only=True)
class RememberResponse(PartialMemory):
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool


@dataclass(kw_only=True)
class Memory:
    """A chat turn, a note or a document. Without the `read` scope: its ids, and what the caller sent."""
    id: str
    chunk_ids: list[str]
    form: Literal["document", "note", "turn"]
    content: str
    truncated: bool
    title: str | None
    summary: str | None
    tags: list[str]
    metadata: dict[str, Any]
    kind: str | None
    type: Literal["episodic", "permanent", "semantic"]
    scope: str
    visibility: Literal["space", "tenant", "user"]
    space: str | None
    user_id: str | None
    """Whose it is; in a space, who wrote it."""
    agent_id: str | None
    conversation_id: str | None
    role: Literal["assistant", "system", "tool", "user"] | None
    name: str | None
    source: str | None
    path: str | None
    importance: float
    weight: float
    tier: Literal["cold", "hot", "warm"]
    pinned: bool
    archived: bool
    consolidated: bool
    derived_from: list[str]
    superseded_by: str | None
    valid_until: str | None
    created_at: str
    updated_at: str
    last_used_at: str | None
    expires_at: str | None
    kept_until: str | None
    """When it goes: by expiry, retention or with its sources."""


@dataclass(kw_only=True)
class ListMemoriesResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    memories: list[Memory]
    next_cursor: str | None


@dataclass(kw_only=True)
class UpdateResponse(PartialMemory):
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool


@dataclass(kw_only=True)
class GetMemoryResponse(Memory):
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]


@dataclass(kw_only=True)
class RememberBatchResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool
    memory_ids: list[str]
    """One for each note, in order."""
    skipped: int
    """Notes whose `external_id` had been stored before."""


@dataclass(kw_only=True)
class ForgetResponse(PartialMemory):
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool


@dataclass(kw_only=True)
class DeleteMemoryResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool
    deleted: int


@dataclass(kw_only=True)
class PinMemoryResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool
    chunk_id: str
    tier: Literal["cold", "hot", "warm"]
    pinned: bool


@dataclass(kw_only=True)
class UnpinMemoryResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool
    chunk_id: str
    tier: Literal["cold", "hot", "warm"]
    pinned: bool


@dataclass(kw_only=True)
class ForgetMemoryResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool
    chunk_id: str
    mode: Literal["cold", "suppress"]
    suppressed: bool | None = None
    tier: Literal["cold", "hot", "warm"] | None = None
    pinned: bool | None = None


@dataclass(kw_only=True)
class PageMemoriesResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    memories: list[Memory]
    total: int


@dataclass(kw_only=True)
class DeleteMatchingResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool
    matched: int
    deleted: int
    """Also counts the facts that were derived from the matches alone."""


@dataclass(kw_only=True)
class AddFeedbackResponse:
    """`memory` is the stored correction, or null if the feedback asked to forget something."""
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool
    memory: PartialMemory | None
    superseded: list[str]
    candidates: list[Hit]


@dataclass(kw_only=True)
class Entry:
    """`sources` are the ids of the memories that say so."""
    text: str
    sources: list[str]
    origin: Literal["note", "pin", "statement"]
    said_at: str
    importance: float
    outdated_by: str | None = None
    """In `outdated`, the id of the memory that changed it."""


@dataclass(kw_only=True)
class GetUserProfileResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    facts: list[Entry]
    preferences: list[Entry]
    outdated: list[Entry]
    truncated: bool


@dataclass(kw_only=True)
class Event:
    """`summary` is of the memory as it is now. `related_id` is its successor, or the other end of a link."""
    event_type: Literal["archived", "confidence_changed", "consolidated", "cooled", "created", "extracted", "linked", "pinned", "reinforced", "restored", "superseded", "suppressed", "unlinked", "unpinned", "updated"]
    timestamp: str
    memory_id: str
    related_id: str | None
    summary: str
    previous: dict[str, Any] | None = None
    """The earlier values of what changed."""
    reason: str | None = None
    relationship_id: str | None = None
    relationship_type: str | None = None
    confidence: float | None = None


@dataclass(kw_only=True)
class QueryTimelineResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    events: list[Event]
    next_cursor: str | None


@dataclass(kw_only=True)
class Extraction:
    memory: Memory
    prompt: str


@dataclass(kw_only=True)
class Merge:
    """`similarity` is the mean measured cosine between the first memory and each of the others."""
    memories: list[Memory]
    prompt: str
    similarity: float
    count: int


@dataclass(kw_only=True)
class CandidateCounts:
    """These count everything that is due, however much the lists show."""
    total_candidates: int
    to_extract: int
    to_merge: int
    to_archive: int
    to_decay: int
    scope: str | None
    timestamp: str


@dataclass(kw_only=True)
class ConsolidationCandidatesResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    to_extract: list[Extraction]
    to_merge: list[Merge]
    to_archive: list[Memory]
    to_decay: list[Memory]
    meta: CandidateCounts


@dataclass(kw_only=True)
class PartialRelationship:
    """A link between two memories. Without the `read` scope: its ids, and what the caller sent."""
    id: str
    from_memory_id: str
    to_memory_id: str
    relationship_type: str | None = None
    strength: float | None = None
    confidence: float | None = None
    context: str | None = None
    created_at: str | None = None
    last_accessed: str | None = None


@dataclass(kw_only=True)
class CreateMementoRelationshipResponse(PartialRelationship):
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool


@dataclass(kw_only=True)
class Brief:
    """`summary` is the memory's own, or else the start of its text."""
    id: str
    title: str | None
    summary: str
    type: Literal["episodic", "permanent", "semantic"]
    kind: str | None
    importance: float
    user_id: str | None
    space: str | None
    archived: bool
    superseded: bool


@dataclass(kw_only=True)
class Link:
    id: str
    from_memory_id: str
    to_memory_id: str
    relationship_type: str
    strength: float
    confidence: float
    context: str | None
    created_at: str
    last_accessed: str | None
    from_memory: Brief
    to_memory: Brief


@dataclass(kw_only=True)
class ListRelationshipsResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    relationships: list[Link]
    truncated: bool


@dataclass(kw_only=True)
class DeleteMementoRelationshipResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool
    relationship_id: str


@dataclass(kw_only=True)
class AdjustMementoConfidenceResponse(PartialRelationship):
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool


@dataclass(kw_only=True)
class BoostMementoConfidenceResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool
    relationships: list[PartialRelationship]


@dataclass(kw_only=True)
class Relationship:
    """A link between two memories. Without the `read` scope: its ids, and what the caller sent."""
    id: str
    from_memory_id: str
    to_memory_id: str
    relationship_type: str
    strength: float
    confidence: float
    context: str | None
    created_at: str
    last_accessed: str | None


@dataclass(kw_only=True)
class Related:
    """A memory, and the link by which it was reached."""
    id: str
    title: str | None
    summary: str
    type: Literal["episodic", "permanent", "semantic"]
    kind: str | None
    importance: float
    user_id: str | None
    space: str | None
    archived: bool
    superseded: bool
    depth: int
    direction: Literal["incoming", "outgoing"]
    relationship: Relationship


@dataclass(kw_only=True)
class GetRelatedMementosResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    related: list[Related]
    truncated: bool


@dataclass(kw_only=True)
class DoubtfulLink:
    """`last_accessed` is null if no search has ever returned either end."""
    id: str
    relationship_type: str
    confidence: float
    last_accessed: str | None
    from_memory: Brief
    to_memory: Brief


@dataclass(kw_only=True)
class GetLowConfidenceMementosResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    relationships: list[DoubtfulLink]
    total: int
    threshold: float
    suggestions: list[str]


@dataclass(kw_only=True)
class Outcome:
    """What became of one file. Without the `read` scope, `status` is only `stored` or `failed`."""
    path: str
    status: Literal["created", "failed", "stored", "suppressed", "unchanged", "updated"]
    id: str | None
    code: str | None
    """Why it failed, for programs."""
    error: str | None
    """Why it failed, and the fix."""
    warnings: list[str]
    """Default: `[]`."""


@dataclass(kw_only=True)
class IndexNowResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool
    source: str
    documents: list[Outcome]
    failed: int


@dataclass(kw_only=True)
class SyncSourceResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool
    to_upload: list[str]
    """New or changed files: send them to index_now."""
    missing: list[str]
    """Documents that the manifest does not list."""
    forgotten: list[str]
    """Unchanged files whose documents were deleted or wholly suppressed."""
    unchanged: int
    removed: int


@dataclass(kw_only=True)
class ForgetSourceResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool
    source: str
    removed: int
    dry_run: bool


@dataclass(kw_only=True)
class SummarizeSourceResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    source: str
    visibility: Literal["space", "tenant", "user"]
    space: str | None
    documents: int
    """Default: `0`."""
    chunks: int
    """Default: `0`."""
    bytes: int
    """Of the stored text, not of the files. Default: `0`."""
    types: dict[str, int]
    """Documents by media type. Default: `{}`."""
    archived: int
    """Archived or superseded documents, which the other counts leave out. Default: `0`."""
    last_indexed: str | None
    paths: list[str]
    """The first 100. list_memories with `source` pages through all."""


@dataclass(kw_only=True)
class SourceCounts:
    source: str
    visibility: Literal["space", "tenant", "user"]
    space: str | None
    user_id: str | None
    documents: int
    """Default: `0`."""
    chunks: int
    """Default: `0`."""
    bytes: int
    """Of the stored text, not of the files. Default: `0`."""
    types: dict[str, int]
    """Documents by media type. Default: `{}`."""
    archived: int
    """Archived or superseded documents, which the other counts leave out. Default: `0`."""
    last_indexed: str | None


@dataclass(kw_only=True)
class ListSourcesResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    sources: list[SourceCounts]
    next_cursor: str | None


@dataclass(kw_only=True)
class GetDocumentResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    id: str
    source: str
    path: str
    visibility: Literal["space", "tenant", "user"]
    space: str | None
    title: str | None
    media_type: str | None
    content: str
    chunk_ids: list[str]
    """Of the chunks that `content` reaches into."""
    total_chars: int
    next_offset: int | None
    """Set when there is more to read."""
    tags: list[str]
    metadata: dict[str, Any]
    archived: bool
    superseded: bool
    created_at: str
    updated_at: str
    expires_at: str | None


@dataclass(kw_only=True)
class SearchByDateResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    memories: list[Memory]
    next_cursor: str | None


@dataclass(kw_only=True)
class RelatedDocument:
    id: str
    source: str
    path: str
    visibility: Literal["space", "tenant", "user"]
    space: str | None
    title: str | None
    score: float
    chunk_id: str
    text: str
    """Its closest passage."""


@dataclass(kw_only=True)
class RelatedDocumentsResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    related: list[RelatedDocument]
    degraded: bool


@dataclass(kw_only=True)
class Mention:
    """A chunk that names the entity. `id` is its memory's, and `name` its speaker's."""
    id: str
    chunk_id: str
    text: str
    form: Literal["document", "note", "turn"]
    role: Literal["assistant", "system", "tool", "user"] | None
    name: str | None
    conversation_id: str | None
    source: str | None
    path: str | None
    heading: str | None
    page: int | None
    created_at: str


@dataclass(kw_only=True)
class Node:
    """An entity. `mentions` counts the chunks that name it."""
    id: str
    name: str
    type: Literal["person", "project", "thing"]
    mentions: int


@dataclass(kw_only=True)
class GetEntityResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    found: bool
    name: str
    type: Literal["person", "project", "thing"] | None
    mention_count: int
    mentions: list[Mention]
    next_cursor: str | None
    related: list[Node]
    """Named in the same chunks; their `mentions` count only those."""
    similar: list[Node]
    """Longer names that hold this one, such as a full name."""


@dataclass(kw_only=True)
class Edge:
    """Two nodes' ids. `weight` counts the chunks that name both."""
    source: str
    target: str
    weight: int


@dataclass(kw_only=True)
class GraphMemoryResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    nodes: list[Node]
    edges: list[Edge]
    truncated: bool
    """True when rarer nodes or lighter edges were left out."""


@dataclass(kw_only=True)
class AskMemoryResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    answer: str | None
    citations: list[str]
    """The `chunk_id` of each source that the answer rests on. Default: `[]`."""
    hint: str | None
    """Why there is no answer, and what to do."""
    sources: list[Hit]
    degraded: bool


@dataclass(kw_only=True)
class Conversation:
    conversation_id: str
    turns: int
    opening: str
    """The start of its first turn."""
    last_turn_at: str


@dataclass(kw_only=True)
class ListConversationsResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    conversations: list[Conversation]
    next_cursor: str | None


@dataclass(kw_only=True)
class Chunk:
    chunk_id: str
    text: str
    tier: Literal["cold", "hot", "warm"]
    heading: str | None
    page: int | None


@dataclass(kw_only=True)
class ListChunksResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    chunks: list[Chunk]
    next_offset: int | None


@dataclass(kw_only=True)
class Membership:
    space: str
    name: str
    scopes: list[Literal["delete", "read", "write"]]


@dataclass(kw_only=True)
class ListMembershipsResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    memberships: list[Membership]


@dataclass(kw_only=True)
class Space:
    id: str
    name: str
    created_at: str
    members: int


@dataclass(kw_only=True)
class CreateSpaceResponse(Space):
    pass


@dataclass(kw_only=True)
class ListSpacesResponse:
    spaces: list[Space]
    next_cursor: str | None


@dataclass(kw_only=True)
class DeleteSpaceResponse:
    deleted: int


@dataclass(kw_only=True)
class Member:
    space: str
    user_id: str
    scopes: list[Literal["delete", "read", "write"]]


@dataclass(kw_only=True)
class ListMembersResponse:
    members: list[Member]
    next_cursor: str | None


@dataclass(kw_only=True)
class SetMemberResponse(Member):
    pass


@dataclass(kw_only=True)
class RemoveMemberResponse(Member):
    pass


@dataclass(kw_only=True)
class MemoryChange:
    id: str
    """It also serves as a `cursor`, for the changes after it."""
    type: Literal["memory.archived", "memory.created", "memory.deleted", "memory.expired", "memory.superseded", "memory.updated", "user.erased"]
    memory_id: str | None
    """Null for `user.erased`, which stands for all of that user's memories."""
    user_id: str | None
    """Null for what a space or the tenant shares."""
    space: str | None
    at: str


@dataclass(kw_only=True)
class ListChangesResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    changes: list[MemoryChange]
    next_cursor: str
    """Always given. Keep it, and ask again later."""
    has_more: bool


@dataclass(kw_only=True)
class CreateWebhookResponse:
    id: str
    url: str
    types: list[Literal["memory.archived", "memory.created", "memory.deleted", "memory.expired", "memory.superseded", "memory.updated", "user.erased"]] | None
    created_at: str
    secret: str
    """Verifies the signatures. It is shown this once."""


@dataclass(kw_only=True)
class Webhook:
    id: str
    url: str
    types: list[Literal["memory.archived", "memory.created", "memory.deleted", "memory.expired", "memory.superseded", "memory.updated", "user.erased"]] | None
    created_at: str


@dataclass(kw_only=True)
class ListWebhooksResponse:
    webhooks: list[Webhook]


@dataclass(kw_only=True)
class DeleteWebhookResponse(Webhook):
    pass


@dataclass(kw_only=True)
class Delivery:
    id: str
    """The change's id, which is sent as `webhook-id`."""
    change: MemoryChange
    state: Literal["delivered", "failed", "pending"]
    attempts: int
    last_attempt_at: str | None
    next_attempt_at: str | None
    status: int | None
    """The HTTP status of the last answer."""
    error: str | None


@dataclass(kw_only=True)
class ListDeliveriesResponse:
    deliveries: list[Delivery]
    next_cursor: str | None


@dataclass(kw_only=True)
class ResendDeliveryResponse(Delivery):
    pass


@dataclass(kw_only=True)
class UserSummary:
    user_id: str
    memories: int
    bytes: int
    last_written_at: str
    turns: int
    notes: int
    documents: int


@dataclass(kw_only=True)
class ListUsersResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    users: list[UserSummary]
    next_cursor: str | None


@dataclass(kw_only=True)
class DeleteUserResponse:
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool
    deleted: int


@dataclass(kw_only=True)
class ImportMemoriesResponse:
    """Counts of the file's lines."""
    user_id: str | None
    identity: Literal["credential", "derived", "explicit"] | None
    warnings: list[str]
    indexed: bool
    added: dict[str, int]
    """What was stored, by kind of line."""
    existing: int
    """Already here, and left as it is here."""
    withheld: int
    """Left out, since it was deleted or suppressed here."""
    conflicts: int
    """Left out for another reason, which `warnings` gives."""
    redacted: int
    """Memories that were stored without what was suppressed here."""
    new_ids: int
    """Memories that were stored under a new id, since theirs was taken."""


@dataclass(kw_only=True)
class TenantLimits:
    """Set by the operator. Null means the server's default rate, and no quota."""
    requests_per_minute: int | None
    max_memories: int | None
    max_bytes: int | None
    max_memories_per_user: int | None


@dataclass(kw_only=True)
class Retention:
    """For how many days each form of memory is kept. Null is for ever."""
    turn: int | None
    note: int | None
    document: int | None


@dataclass(kw_only=True)
class TenantSettings:
    """Set by the tenant's admin."""
    derive_users: bool
    """Default: `true`."""
    timezone: str
    """Default: `'UTC'`."""
    language_model: bool
    """Default: `false`."""
    audit_retention_days: int
    """Default: `90`."""
    oauth: bool
    """Default: `true`."""
    retention_days: Retention
    """Default: `{'turn': null, 'note': null, 'document': null}`."""
    redact: list[Literal["cards", "emails", "phones", "secrets"]]
    """Default: `[]`."""


@dataclass(kw_only=True)
class Stored:
    memories: int
    bytes: int


@dataclass(kw_only=True)
class TenantView:
    id: str
    name: str
    state: Literal["active", "deleting", "suspended"]
    limits: TenantLimits
    settings: TenantSettings
    stored: Stored
    created_at: str
    cluster: str


@dataclass(kw_only=True)
class CreateTenantResponse(TenantView):
    pass


@dataclass(kw_only=True)
class ListTenantsResponse:
    tenants: list[TenantView]
    next_cursor: str | None


@dataclass(kw_only=True)
class GetTenantResponse(TenantView):
    pass


@dataclass(kw_only=True)
class UpdateTenantResponse(TenantView):
    pass


@dataclass(kw_only=True)
class DeleteTenantResponse:
    id: str
    state: Literal["deleted", "deleting"]


@dataclass(kw_only=True)
class CreateKeyResponse:
    """The only reply that holds the key itself."""
    id: str
    name: str
    scopes: list[Literal["admin", "delete", "read", "write"]]
    user_id: str | None
    default_scope: str | None
    requests_per_minute: int | None
    created_at: str
    expires_at: str | None
    revoked_at: str | None
    last_used_at: str | None
    replaced_by: str | None
    key: str
    warnings: list[str]
    """Default: `[]`."""


@dataclass(kw_only=True)
class Key:
    id: str
    name: str
    scopes: list[Literal["admin", "delete", "read", "write"]]
    user_id: str | None
    default_scope: str | None
    requests_per_minute: int | None
    created_at: str
    expires_at: str | None
    revoked_at: str | None
    last_used_at: str | None
    replaced_by: str | None


@dataclass(kw_only=True)
class ListKeysResponse:
    keys: list[Key]
    next_cursor: str | None


@dataclass(kw_only=True)
class RotateKeyResponse:
    """The new key, and in `previous` the old one with the time at which it stops working."""
    id: str
    name: str
    scopes: list[Literal["admin", "delete", "read", "write"]]
    user_id: str | None
    default_scope: str | None
    requests_per_minute: int | None
    created_at: str
    expires_at: str | None
    revoked_at: str | None
    last_used_at: str | None
    replaced_by: str | None
    key: str
    warnings: list[str]
    """Default: `[]`."""
    previous: Key


@dataclass(kw_only=True)
class RevokeKeyResponse(Key):
    pass


@dataclass(kw_only=True)
class CreateTokenResponse:
    access_token: str
    token_type: Literal["Bearer"]
    expires_in: int
    expires_at: str
    scopes: list[Literal["admin", "delete", "read", "write"]]
    user_id: str | None


@dataclass(kw_only=True)
class Grant:
    id: str
    key_id: str
    user_id: str
    client_id: str
    client_name: str
    """What the app calls itself. `redirect_uri` says more of who it is."""
    redirect_uri: str
    scopes: list[Literal["admin", "delete", "read", "write"]]
    created_at: str
    refreshed_at: str | None
    """When the app last got an access token."""
    expires_at: str
    """Each refresh puts it off, but never past the key's expiry."""
    revoked_at: str | None
    """When it or its key was revoked."""


@dataclass(kw_only=True)
class ListGrantsResponse:
    grants: list[Grant]
    next_cursor: str | None


@dataclass(kw_only=True)
class RevokeGrantResponse(Grant):
    pass


@dataclass(kw_only=True)
class SetOidcProviderResponse:
    issuer: str
    audience: str
    client_ids: list[str]
    jwks_url: str | None
    algorithms: list[Literal["ES256", "ES384", "ES512", "EdDSA", "PS256", "PS384", "PS512", "RS256", "RS384", "RS512"]]
    user_claim: str
    scopes: list[Literal["delete", "read", "write"]]
    scope_claim: str | None
    scope_prefix: str
    advertised_scope_prefix: str | None


@dataclass(kw_only=True)
class GetOidcProviderResponse:
    issuer: str
    audience: str
    client_ids: list[str]
    jwks_url: str | None
    algorithms: list[Literal["ES256", "ES384", "ES512", "EdDSA", "PS256", "PS384", "PS512", "RS256", "RS384", "RS512"]]
    user_claim: str
    scopes: list[Literal["delete", "read", "write"]]
    scope_claim: str | None
    scope_prefix: str
    advertised_scope_prefix: str | None


@dataclass(kw_only=True)
class DeleteOidcProviderResponse:
    issuer: str
    audience: str
    client_ids: list[str]
    jwks_url: str | None
    algorithms: list[Literal["ES256", "ES384", "ES512", "EdDSA", "PS256", "PS384", "PS512", "RS256", "RS384", "RS512"]]
    user_claim: str
    scopes: list[Literal["delete", "read", "write"]]
    scope_claim: str | None
    scope_prefix: str
    advertised_scope_prefix: str | None


@dataclass(kw_only=True)
class Setback:
    """Jobs of one kind that have met the same error."""
    kind: str
    error: str
    count: int
    next_attempt_at: str | None


@dataclass(kw_only=True)
class GetStatusResponse:
    pending: int
    failed: int
    errors: list[Setback]


@dataclass(kw_only=True)
class RetryJobsResponse:
    retried: int


@dataclass(kw_only=True)
class CheckIndexResponse:
    """`missing` chunks have no point, and `stray` points have no chunk, with no job under way to explain it."""
    chunks: int
    points: int
    missing: int
    stray: int
    pending: int
    failed: int
    problem: str | None


@dataclass(kw_only=True)
class DayOfUsage:
    """`requests` are those that succeeded; `searches` and `writes` are parts of them."""
    day: str
    requests: int
    searches: int
    writes: int
    refused: int
    memories_added: int
    bytes_added: int
    peak_memories: int
    peak_bytes: int
    embedding_tokens: int
    """Default: `0`."""
    language_model_tokens: int
    """Default: `0`."""


@dataclass(kw_only=True)
class UserUsage:
    requests: int
    searches: int
    writes: int
    refused: int
    memories_added: int
    bytes_added: int
    embedding_tokens: int
    language_model_tokens: int
    user_id: str | None
    """Null for calls that had no user."""


@dataclass(kw_only=True)
class KeyUsage:
    requests: int
    searches: int
    writes: int
    refused: int
    memories_added: int
    bytes_added: int
    embedding_tokens: int
    language_model_tokens: int
    key_id: str | None
    """Null for background work."""


@dataclass(kw_only=True)
class GetUsageResponse:
    days: list[DayOfUsage]
    stored: Stored
    users: list[UserUsage] | None = None
    keys: list[KeyUsage] | None = None
    next_cursor: str | None = None


@dataclass(kw_only=True)
class FieldChange:
    """The values are given for a tenant's fields, and never for a memory's."""
    field: str
    before: Any | None = None
    after: Any | None = None


@dataclass(kw_only=True)
class AuditEvent:
    """`count` is how many ids a change touched (`ids` holds up to 1,000), or how many like refusals that minute saw."""
    at: str
    action: str
    outcome: str
    credential_id: str | None
    user_id: str | None
    door: str
    request_id: str | None
    ids: list[str]
    count: int
    changed: list[FieldChange] | None
    """For an update of a memory or of the tenant."""


@dataclass(kw_only=True)
class GetAuditLogResponse:
    events: list[AuditEvent]
    next_cursor: str | None
    key_names: dict[str, str]
    """By id, for the keys that these events name."""
