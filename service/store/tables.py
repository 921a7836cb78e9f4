from typing import Literal

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    Text,
    UniqueConstraint,
)

from tenants.database.schema import Json, Moment, tenant_table

# The owner of what a tenant shares. No user id is empty.
SHARED = ""
GLOBAL_SCOPE = "global"
MOST_TAGS = 50
# Metadata that the server combines stays within the default limit, so that its export can be imported.
LARGEST_COMBINED_METADATA = 16 * 1024

Form = Literal["turn", "note", "document"]
MemoryType = Literal["episodic", "semantic", "permanent"]
Role = Literal["user", "assistant", "system", "tool"]
Visibility = Literal["user", "tenant"]


def goes_with_memory(column: str) -> ForeignKeyConstraint:
    """Erasing the memory erases the row. The column needs an index that starts with the tenant and it."""
    return ForeignKeyConstraint(["tenant_id", column], ["memories.tenant_id", "memories.id"], ondelete="CASCADE")


memories = tenant_table(
    "memories",
    Column("id", Text, primary_key=True),
    # Orders memories that share a `created_at`.
    Column("number", BigInteger, nullable=False),
    Column("form", Text, nullable=False),
    Column("owner", Text, nullable=False),
    Column("type", Text, nullable=False),
    Column("scope", Text, nullable=False),
    Column("importance", Double, nullable=False),
    Column("pinned", Boolean, nullable=False),
    Column("archived", Boolean, nullable=False),
    Column("consolidated", Boolean, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("updated_at", Moment, nullable=False),
    Column("last_used_at", Moment),
    # Set exactly when the memory is superseded; `superseded_by` is cleared if its successor is erased.
    Column("valid_until", Moment),
    Column("superseded_by", Text),
    # A turn's conversation number and position in one integer, so that its neighbours are place ± 1.
    Column("place", BigInteger),
    Column("role", Text),
    Column("name", Text),
    Column("conversation_id", Text),
    Column("agent_id", Text),
    Column("source", Text),
    Column("path", Text),
    Column("kind", Text),
    # Rises with every change of its fields, text or tiers.
    Column("revision", Integer, nullable=False),
    # The next chunk index: none is ever used twice.
    Column("chunks_made", Integer, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("history_size", BigInteger, nullable=False),
    Column("digest", Text, nullable=False),
    Column("labels", Text, nullable=False),
    Column("title", Text),
    Column("summary", Text),
    Column("tags", Json, nullable=False),
    Column("metadata", Json, nullable=False),
    Index("memories_by_time", "tenant_id", "owner", "created_at", "number"),
    Index("memories_by_place", "tenant_id", "place"),
    Index("memories_by_digest", "tenant_id", "digest"),
    Index("memories_by_successor", "tenant_id", "superseded_by"),
)

# The only place that holds a memory's current text.
chunks = tenant_table(
    "chunks",
    # Also the id of the chunk's point in the vector index.
    Column("key", BigInteger, primary_key=True, autoincrement=False),
    Column("memory_id", Text, nullable=False),
    Column("chunk_index", Integer, nullable=False),
    Column("ordinal", Integer, nullable=False),
    Column("tier", Text, nullable=False),
    Column("cold_since", Moment),
    Column("cold_returns", Integer, nullable=False),
    Column("flags", Integer, nullable=False),
    Column("words", Integer, nullable=False),
    Column("first_day", Integer),
    Column("last_day", Integer),
    Column("page", Integer),
    Column("heading", Text),
    Column("text", Text, nullable=False),
    goes_with_memory("memory_id"),
    Index("chunks_in_order", "tenant_id", "memory_id", "ordinal"),
)

derivations = tenant_table(
    "derivations",
    Column("memory_id", Text, primary_key=True),
    Column("source_id", Text, primary_key=True),
    goes_with_memory("memory_id"),
    goes_with_memory("source_id"),
    Index("derivations_by_source", "tenant_id", "source_id"),
)

events = tenant_table(
    "events",
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("owner", Text, nullable=False),
    Column("memory_id", Text, nullable=False),
    Column("related_id", Text),
    Column("event_type", Text, nullable=False),
    Column("at", Moment, nullable=False),
    # Earlier text and reasons.
    Column("detail", Json),
    goes_with_memory("memory_id"),
    goes_with_memory("related_id"),
    Index("events_by_time", "tenant_id", "owner", "at", "number"),
    Index("events_by_memory", "tenant_id", "memory_id"),
    Index("events_by_related", "tenant_id", "related_id"),
)

conversations = tenant_table(
    "conversations",
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("owner", Text, nullable=False),
    Column("id", Text, nullable=False),
    # Keys this conversation's hashes, so that they can move in an export without the tenant's secret.
    Column("key", LargeBinary, nullable=False),
    Column("turns_made", Integer, nullable=False),
    Column("last_call", Text),
    Column("last_call_at", Moment),
    UniqueConstraint("tenant_id", "owner", "id"),
)

# Each turn as it was first sent, as a hash. It outlives the turn, so that resending cannot revive it.
turn_marks = tenant_table(
    "turn_marks",
    Column("place", BigInteger, primary_key=True, autoincrement=False),
    Column("conversation", BigInteger, nullable=False),
    Column("digest", Text, nullable=False),
    Column("from_assistant", Boolean, nullable=False),
    # The `chat_time` that the caller gave, if any.
    Column("said_at", Moment),
    Column("erased", Boolean, nullable=False, default=False),
    ForeignKeyConstraint(
        ["tenant_id", "conversation"], ["conversations.tenant_id", "conversations.number"], ondelete="CASCADE"
    ),
    Index("turn_marks_in_order", "tenant_id", "conversation", "erased", "place"),
)

# Hashes of suppressed paragraphs. A lineage is a memory, or a document's path through every re-indexing.
suppressions = tenant_table(
    "suppressions",
    Column("owner", Text, primary_key=True),
    Column("lineage", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("key", LargeBinary, nullable=False),
)

# Ids of erased memories, so that importing an older export cannot revive them.
tombstones = tenant_table(
    "tombstones",
    Column("memory_id", Text, primary_key=True),
    Column("owner_digest", Text, nullable=False),
)
