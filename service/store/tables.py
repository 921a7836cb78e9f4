"""Every table of a tenant's memory. Only this package sees them: the layers above get typed rows."""

from typing import Any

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
    literal_column,
)

from tenants.database.schema import Json, Moment, tenant_table


def _goes_with_memory(column: str) -> ForeignKeyConstraint:
    """Erasing the memory erases the row. The column needs an index that starts with the tenant and it."""
    return ForeignKeyConstraint(["tenant_id", column], ["memories.tenant_id", "memories.id"], ondelete="CASCADE")


def _index_where_set(name: str, column: Column[Any]) -> None:
    is_set = column.is_not(None)
    Index(name, column.table.c.tenant_id, column, sqlite_where=is_set, postgresql_where=is_set)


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
    # In a space, the user who last wrote its text.
    Column("author", Text),
    Column("expires_at", Moment),
    # When its text was last changed or said again. Retention counts from then.
    Column("renewed_at", Moment),
    # The first of its expiry, the end of its retention and the end of its last source. `ends` keeps it right.
    Column("kept_until", Moment),
    Index("memories_by_time", "tenant_id", "owner", "created_at", "number"),
    Index("memories_by_place", "tenant_id", "place"),
    Index("memories_by_digest", "tenant_id", "digest"),
    Index("memories_by_successor", "tenant_id", "superseded_by"),
)

_IS_DOCUMENT = memories.c.source.is_not(None)
Index(
    "memories_by_path",
    *(memories.c[name] for name in ("tenant_id", "owner", "source", "path")),
    unique=True,
    sqlite_where=_IS_DOCUMENT,
    postgresql_where=_IS_DOCUMENT,
)

# Notes and pins, in the order in which a profile shows them.
IS_KEPT = memories.c.pinned | (memories.c.form == literal_column("'note'"))
Index(
    "memories_kept",
    *(memories.c[name] for name in ("tenant_id", "owner", "pinned", "importance", "created_at")),
    sqlite_where=IS_KEPT,
    postgresql_where=IS_KEPT,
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
    # The version of the reading that found its statements. It is 0 until then, and for what an older release stores.
    Column("read_by", Integer, nullable=False, server_default="0"),
    _goes_with_memory("memory_id"),
    Index("chunks_in_order", "tenant_id", "memory_id", "ordinal"),
    Index("chunks_by_reading", "tenant_id", "read_by", "key"),
)

# Where in a chunk a user tells something. It holds none of the words, and goes with the chunk.
statements = tenant_table(
    "statements",
    Column("chunk_key", BigInteger, primary_key=True, autoincrement=False),
    Column("start", Integer, primary_key=True, autoincrement=False),
    Column("stop", Integer, nullable=False),
    Column("topic", Text, nullable=False),
    Column("sense", LargeBinary, nullable=False),
    # The memory's owner and time again, so that a user's statements are read in order from one index.
    Column("owner", Text, nullable=False),
    Column("said_at", Moment, nullable=False),
    # 0 for the owner's newest on its topic, -1 for the one before, and so on down to a floor.
    Column("freshness", Integer, nullable=False),
    ForeignKeyConstraint(["tenant_id", "chunk_key"], ["chunks.tenant_id", "chunks.key"], ondelete="CASCADE"),
    Index("statements_by_freshness", "tenant_id", "owner", "freshness", "said_at"),
    Index("statements_by_topic", "tenant_id", "owner", "topic", "freshness", "said_at"),
)

derivations = tenant_table(
    "derivations",
    Column("memory_id", Text, primary_key=True),
    Column("source_id", Text, primary_key=True),
    _goes_with_memory("memory_id"),
    _goes_with_memory("source_id"),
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
    # In a space, the user whose words `detail` holds.
    Column("author", Text),
    _goes_with_memory("memory_id"),
    _goes_with_memory("related_id"),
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

# The last file that was taken at each path. It holds no text, and outlives the document, so that a sync
# does not bring back what was deleted, and a source's suppressions can be found after their path has gone.
files = tenant_table(
    "files",
    Column("owner", Text, primary_key=True),
    Column("lineage", Text, primary_key=True),
    Column("source_digest", Text, nullable=False),
    # A keyed hash of the file's SHA-256. Null once the file has left its source.
    Column("digest", Text),
    # No foreign key: it may name a memory that has been erased.
    Column("memory_id", Text),
    Column("media_type", Text, nullable=False),
    Column("indexed_at", Moment, nullable=False),
    Index("files_by_source", "tenant_id", "owner", "source_digest", "digest"),
    Index("files_by_memory", "tenant_id", "memory_id"),
)

relationships = tenant_table(
    "relationships",
    Column("id", Text, primary_key=True),
    # The user at either end. A link between two shared memories is shared.
    Column("owner", Text, nullable=False),
    Column("from_memory_id", Text, nullable=False),
    Column("to_memory_id", Text, nullable=False),
    Column("relationship_type", Text, nullable=False),
    Column("strength", Double, nullable=False),
    # The confidence as it stood at `confidence_at`: its creation, last access or last change.
    Column("confidence", Double, nullable=False),
    Column("confidence_at", Moment, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("last_accessed", Moment),
    Column("context", Text),
    Column("author", Text),
    _goes_with_memory("from_memory_id"),
    _goes_with_memory("to_memory_id"),
    UniqueConstraint("tenant_id", "from_memory_id", "to_memory_id", "relationship_type", name="relationships_once"),
    Index("relationships_by_target", "tenant_id", "to_memory_id"),
    Index("relationships_by_owner", "tenant_id", "owner"),
)

# Which chunk names which entity. A mention is stored with its chunk, and goes with it.
mentions = tenant_table(
    "mentions",
    Column("chunk_key", BigInteger, primary_key=True, autoincrement=False),
    # The entity's key, which its spellings share.
    Column("entity", Text, primary_key=True),
    # The memory's owner again, so that one user's entities are found without walking everyone's.
    Column("owner", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("type", Text, nullable=False),
    ForeignKeyConstraint(["tenant_id", "chunk_key"], ["chunks.tenant_id", "chunks.key"], ondelete="CASCADE"),
    Index("mentions_by_entity", "tenant_id", "owner", "entity", "chunk_key"),
)

# Pairs of similar semantic memories, by their first chunks.
likenesses = tenant_table(
    "likenesses",
    Column("lower_key", BigInteger, primary_key=True, autoincrement=False),
    Column("higher_key", BigInteger, primary_key=True, autoincrement=False),
    Column("cosine", Double, nullable=False),
    *(
        ForeignKeyConstraint(["tenant_id", end], ["chunks.tenant_id", "chunks.key"], ondelete="CASCADE")
        for end in ("lower_key", "higher_key")
    ),
    Index("likenesses_by_higher", "tenant_id", "higher_key"),
)

collections = tenant_table(
    "collections",
    Column("stage", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("model", Text, nullable=False),
    Column("fingerprint", Json, nullable=False),
    # The row comes first and the collection after, so that no collection is ever unaccounted for.
    Column("created", Boolean, nullable=False),
)

# Which writes were done, for retries. A receipt holds ids and counts only.
receipts = tenant_table(
    "receipts",
    # A hash of the credential, the user and the caller's key.
    Column("slot", Text, primary_key=True),
    Column("request_digest", Text, nullable=False),
    Column("result", Json),
    Column("stale_keys", Json, nullable=False),
    Column("created_at", Moment, nullable=False),
    Index("receipts_by_time", "tenant_id", "created_at"),
)

audit_log = tenant_table(
    "audit_log",
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("at", Moment, nullable=False),
    Column("action", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("credential_id", Text),
    Column("user_id", Text),
    Column("door", Text, nullable=False),
    Column("request_id", Text),
    Column("count", BigInteger, nullable=False),
    Column("ids", Json, nullable=False),
    Column("changed", Json),
    # Set for refusals only: those that share a slot share a row.
    Column("slot", Text),
    Index("audit_log_by_time", "tenant_id", "at", "number"),
    Index("audit_log_by_slot", "tenant_id", "slot"),
)

_index_where_set("memories_by_end", memories.c.kept_until)
for _table in (memories, events, relationships):
    _index_where_set(f"{_table.name}_by_author", _table.c.author)
