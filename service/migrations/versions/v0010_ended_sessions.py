"""Console sessions that were signed out of. They belong to no tenant, and hold no content."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "ended_sessions",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("keep_until", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="ended_sessions_pk"),
    )
    op.create_index("ended_sessions_by_time", "ended_sessions", ["keep_until"])
