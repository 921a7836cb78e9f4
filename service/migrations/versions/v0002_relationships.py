"""Links between memories, and measured likeness."""

import sqlalchemy as sa
from alembic import op

from service.migrations.row_security import confine_to_tenant

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "relationships",
        sa.Column("tenant_id", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("from_memory_id", sa.Text(), nullable=False),
        sa.Column("to_memory_id", sa.Text(), nullable=False),
        sa.Column("relationship_type", sa.Text(), nullable=False),
        sa.Column("strength", sa.Double(), nullable=False),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("confidence_at", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("last_accessed", sa.BigInteger(), nullable=True),
        sa.Column("context", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["tenant_id", "from_memory_id"],
            ["memories.tenant_id", "memories.id"],
            name="relationships_tenant_id_from_memory_id_fk",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["tenant_id", "to_memory_id"],
            ["memories.tenant_id", "memories.id"],
            name="relationships_tenant_id_to_memory_id_fk",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(["tenant_id"], ["tenants.id"], name="relationships_tenant_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("tenant_id", "id", name="relationships_pk"),
        sa.UniqueConstraint(
            "tenant_id", "from_memory_id", "to_memory_id", "relationship_type", name="relationships_once"
        ),
    )
    op.create_index("relationships_by_owner", "relationships", ["tenant_id", "owner"])
    op.create_index("relationships_by_target", "relationships", ["tenant_id", "to_memory_id"])
    op.create_table(
        "likenesses",
        sa.Column("tenant_id", sa.Text(), nullable=False),
        sa.Column("lower_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("higher_key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("cosine", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["tenant_id", "higher_key"],
            ["chunks.tenant_id", "chunks.key"],
            name="likenesses_tenant_id_higher_key_fk",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["tenant_id", "lower_key"],
            ["chunks.tenant_id", "chunks.key"],
            name="likenesses_tenant_id_lower_key_fk",
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(["tenant_id"], ["tenants.id"], name="likenesses_tenant_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("tenant_id", "lower_key", "higher_key", name="likenesses_pk"),
    )
    op.create_index("likenesses_by_higher", "likenesses", ["tenant_id", "higher_key"])
    confine_to_tenant("relationships", "likenesses")
