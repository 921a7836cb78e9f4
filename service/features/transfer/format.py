"""The lines of an export. Every later release must read what an earlier one wrote: see docs/export.md."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field, structs

from auth.spaces import MemberScope, SpaceId
from auth.users import UserId, is_user_id
from service.features.documents.paths import check_source_name, stored_path
from service.features.relationships.kinds import RELATIONSHIP_TYPES
from service.language.text.chunking import Chunk, Tier
from service.language.text.units import CHUNK_TOKENS, count_tokens
from service.operations.arguments import (
    Arguments,
    DocumentText,
    Fraction,
    LinkContext,
    Metadata,
    Name,
    Reason,
    SourceName,
    Summary,
    Tags,
    Text,
    Title,
)
from service.operations.limits import ANY_LENGTH, AS_SENT
from service.settings import Settings
from service.store.conversations import MOST_TURNS
from service.store.documents import FileRow
from service.store.values import SHARED, SPACE_PREFIX, EventType, Form, MemoryType, Role
from tenants.errors import Invalid

FORMAT = "memhold-export"
VERSION = 1

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
# The years that the API takes, and what a change of zone can add to them.
_YEARS = range(999, 9001)

Id = Annotated[str, Meta(pattern=rf"^{_UUID}$(?!\n)")]
Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}$(?!\n)")]
LongHash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$(?!\n)")]
Lineage = Annotated[str, Meta(pattern=rf"^(?:{_UUID}|[0-9a-f]{{64}})$(?!\n)")]
Moment = Annotated[datetime, Meta(tz=True)]
Count = Annotated[int, Meta(ge=0, lt=500_000_000)]
Position = Annotated[int, Meta(ge=0, lt=MOST_TURNS)]


class Part(Arguments, kw_only=True, omit_defaults=True):
    def check(self, settings: Settings) -> None:
        """What the types cannot say, and holds for all that the API stores."""
        for name, value in structs.asdict(self).items():
            if isinstance(value, Part):
                value.check(settings)
            if isinstance(value, datetime) and value.year not in _YEARS:
                raise Invalid(f"`{name}` must lie between the years 1000 and 9000.")


class Line(Part, kw_only=True, tag_field="line"):
    pass


class Header(Line, kw_only=True, tag="header"):
    format: str
    version: int
    extent: Literal["user", "space", "tenant"]
    exported_at: Moment
    user_id: UserId | None = None
    space: SpaceId | None = None
    identity_salt: LongHash | None = None


class End(Line, kw_only=True, tag="end"):
    # Of the lines between the header and this one.
    count: int


class Entry(Line, kw_only=True):
    # Only in a tenant's export: a user's id, "" for what is shared, or "space/" and a space's id.
    owner: str | None = None

    def check(self, settings: Settings) -> None:
        super().check(settings)
        if self.owner not in (None, SHARED) and not is_user_id((self.owner or "").removeprefix(SPACE_PREFIX)):
            raise Invalid("`owner` must be up to 256 characters, with no `/` or control characters.")


class Space(Entry, kw_only=True, tag="space"):
    id: SpaceId
    name: Name
    created_at: Moment


class Member(Entry, kw_only=True, tag="member"):
    space: SpaceId
    user_id: UserId
    scopes: Annotated[list[MemberScope], Meta(min_length=1, max_length=3)]


class Deletion(Entry, kw_only=True, tag="deletion"):
    memory_id: Id


class Suppression(Entry, kw_only=True, tag="suppression"):
    lineage: Lineage
    key: Hash
    digest: Hash


class Conversation(Entry, kw_only=True, tag="conversation"):
    id: Name
    key: Hash
    turns_made: Annotated[int, Meta(ge=0, le=MOST_TURNS)]
    last_call: Hash | None = None
    last_call_at: Moment | None = None

    def check(self, settings: Settings) -> None:
        super().check(settings)
        if (self.last_call is None) != (self.last_call_at is None):
            raise Invalid("`last_call` and `last_call_at` go together.")


class Turn(Part, kw_only=True):
    position: Position
    digest: Hash
    from_assistant: bool = False
    said_at: Moment | None = None
    erased: bool = False


class ErasedTurn(Entry, kw_only=True, tag="erased_turn"):
    conversation_id: Name
    turn: Turn


class File(Part, kw_only=True):
    digest: Hash | None = None
    media_type: Name
    indexed_at: Moment

    def row(self, owner: str, lineage: str, source_digest: str, memory_id: str | None) -> FileRow:
        return FileRow(owner, lineage, source_digest, self.digest, memory_id, self.media_type, self.indexed_at)


class AbsentFile(Entry, kw_only=True, tag="absent_file"):
    lineage: LongHash
    source_digest: LongHash
    memory_id: Id | None = None
    file: File


class Passage(Part, kw_only=True):
    chunk_index: Count
    text: Annotated[Text, ANY_LENGTH]
    heading: Annotated[str, Meta(max_length=20_000)] | None = None
    page: Count | None = None
    tier: Tier = "warm"
    cold_since: Moment | None = None
    cold_returns: Count = 0

    def check(self, settings: Settings) -> None:
        super().check(settings)
        if (self.tier == "cold") != (self.cold_since is not None):
            raise Invalid("A chunk has `cold_since` exactly when its `tier` is cold.")
        if len(self.text) > 2 * CHUNK_TOKENS and count_tokens(self.text) > 2 * CHUNK_TOKENS:
            raise Invalid(f"A chunk is over the limit of {2 * CHUNK_TOKENS} tokens.")


class Memory(Entry, kw_only=True, tag="memory"):
    id: Id
    form: Form
    type: MemoryType
    scope: Name
    importance: Fraction
    created_at: Moment
    updated_at: Moment
    last_used_at: Moment | None = None
    archived: bool = False
    consolidated: bool = False
    role: Role | None = None
    name: Name | None = None
    conversation_id: Name | None = None
    agent_id: Name | None = None
    source: SourceName | None = None
    path: str | None = None
    kind: Name | None = None
    title: Title | None = None
    summary: Summary | None = None
    tags: Tags = field(default_factory=list)
    metadata: Metadata = field(default_factory=dict)
    author: UserId | None = None
    expires_at: Moment | None = None
    renewed_at: Moment | None = None
    # Each tie is named at both of its ends, so that it is stored with whichever comes later.
    valid_until: Moment | None = None
    superseded_by: Id | None = None
    supersedes: list[Id] = field(default_factory=list)
    derived_from: list[Id] = field(default_factory=list)
    source_of: list[Id] = field(default_factory=list)
    turn: Turn | None = None
    file: File | None = None
    # How many suppressions it had. A target that has more knows of one that this copy predates.
    suppressions: Count = 0
    chunks_made: Count
    chunks: Annotated[list[Passage], Meta(min_length=1), AS_SENT]

    def check(self, settings: Settings) -> None:
        super().check(settings)
        for part in self.chunks:
            part.check(settings)
        for form, names in (("turn", ("turn", "role", "conversation_id")), ("document", ("file", "source", "path"))):
            for name in names:
                if self.form == form and getattr(self, name) is None:
                    raise Invalid(f"A {form} needs `{name}`.")
        for name, form in {"turn": "turn", "file": "document", "source": "document", "path": "document"}.items():
            if self.form != form and getattr(self, name) is not None:
                raise Invalid(f"Only a {form} has `{name}`.")
        if self.source is not None and self.path is not None:
            check_source_name(self.source)
            self.path = stored_path(self.path)
        self.check_chunks(self.chunks, settings)
        if self.superseded_by is not None and self.valid_until is None:
            raise Invalid("`superseded_by` needs `valid_until`.")
        if self.id in (self.superseded_by, *self.supersedes, *self.derived_from, *self.source_of):
            raise Invalid("A memory cannot supersede itself, or be derived from itself.")

    def check_chunks(self, chunks: Iterable[Passage] | Iterable[Chunk], settings: Settings) -> None:
        if self.form != "document" and sum(len(part.text) for part in chunks) > settings.max_message_chars:
            raise Invalid(f"Its text is over the limit of {settings.max_message_chars} characters.")
        indexes = [part.chunk_index or 0 for part in chunks]
        if len(set(indexes)) < len(indexes) or max(indexes) >= self.chunks_made:
            raise Invalid("Each `chunk_index` must be used once, and be below `chunks_made`.")


class Relationship(Entry, kw_only=True, tag="relationship"):
    id: Id
    from_memory_id: Id
    to_memory_id: Id
    relationship_type: Name
    strength: Fraction
    confidence: Fraction
    confidence_at: Moment
    created_at: Moment
    last_accessed: Moment | None = None
    context: LinkContext | None = None
    author: UserId | None = None

    def check(self, settings: Settings) -> None:
        super().check(settings)
        if self.relationship_type not in RELATIONSHIP_TYPES:
            raise Invalid("`relationship_type` is unknown.")
        if self.from_memory_id == self.to_memory_id:
            raise Invalid("A memory cannot be linked to itself.")


class Previous(Part, kw_only=True):
    # The timeline's `content`. A document's may be longer than any `content` that the API takes.
    text: DocumentText | UnsetType = UNSET
    title: Title | UnsetType | None = UNSET
    summary: Summary | UnsetType | None = UNSET
    tags: Tags | UnsetType = UNSET
    metadata: Metadata | UnsetType = UNSET
    kind: Name | UnsetType | None = UNSET
    type: MemoryType | UnsetType = UNSET
    scope: Name | UnsetType = UNSET
    importance: Fraction | UnsetType = UNSET
    expires_at: Moment | UnsetType | None = UNSET
    confidence: Fraction | UnsetType = UNSET


class Detail(Part, kw_only=True):
    relationship_id: Id | UnsetType = UNSET
    relationship_type: Name | UnsetType = UNSET
    confidence: Fraction | UnsetType = UNSET
    previous: Previous | UnsetType = UNSET
    reason: Reason | UnsetType | None = UNSET


class Event(Entry, kw_only=True, tag="event"):
    event_type: EventType
    at: Moment
    memory_id: Id
    related_id: Id | None = None
    # How many earlier events have these four fields too. Events have no id, and this tells them apart.
    repeat: Count = 0
    author: UserId | None = None
    detail: Detail | None = None


LINES: dict[object, type[Line]] = {
    kind.__struct_config__.tag: kind
    for kind in (
        Header,
        Space,
        Member,
        Deletion,
        Suppression,
        Conversation,
        ErasedTurn,
        AbsentFile,
        Memory,
        Relationship,
        Event,
        End,
    )
}
