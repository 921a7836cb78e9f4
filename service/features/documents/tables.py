from sqlalchemy import Column, Index, Text

from service.store.tables import memories
from tenants.database.schema import Moment, tenant_table

_IS_DOCUMENT = memories.c.source.is_not(None)
Index(
    "memories_by_path",
    *(memories.c[name] for name in ("tenant_id", "owner", "source", "path")),
    unique=True,
    sqlite_where=_IS_DOCUMENT,
    postgresql_where=_IS_DOCUMENT,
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
