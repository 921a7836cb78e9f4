"""Files of sources, and the entities that chunks mention."""

import sqlalchemy as sa
from alembic import op

from service.migrations.row_security import confine_to_tenant

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "files",
        sa.Column("tenant_id", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("lineage", sa.Text(), nullable=False),
        sa.Column("source_digest", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=True),
        sa.Column("memory_id", sa.Text(), nullable=True),
        sa.Column("media_type", sa.Text(), nullable=False),
        sa.Column("indexed_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["tenant_id"], ["tenants.id"], name="files_tenant_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("tenant_id", "owner", "lineage", name="files_pk"),
    )
    op.create_index("files_by_memory", "files", ["tenant_id", "memory_id"])
    op.create_index("files_by_source", "files", ["tenant_id", "owner", "source_digest", "digest"])
    op.create_table(
        "mentions",
        sa.Column("tenant_id", sa.Text(), nullable=False),
        sa.Column("chunk_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("entity", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["tenant_id", "chunk_key"],
            ["chunks.tenant_id", "chunks.key"],
            name="mentions_tenant_id_chunk_key_fk",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(["tenant_id"], ["tenants.id"], name="mentions_tenant_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("tenant_id", "chunk_key", "entity", name="mentions_pk"),
    )
    op.create_index("mentions_by_entity", "mentions", ["tenant_id", "owner", "entity", "chunk_key"])
    is_document = sa.text("source IS NOT NULL")
    op.create_index(
        "memories_by_path",
        "memories",
        ["tenant_id", "owner", "source", "path"],
        unique=True,
        sqlite_where=is_document,
        postgresql_where=is_document,
    )
    confine_to_tenant("files", "mentions")
