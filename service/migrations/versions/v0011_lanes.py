"""Writes of different users side by side: a counter of conversations, and the lane of each job."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for name in ("last_conversation", "numbers_in_lanes"):
        op.add_column("tenants", sa.Column(name, sa.BigInteger(), nullable=False, server_default="0"))
    op.execute("UPDATE tenants SET last_conversation = last_number, numbers_in_lanes = last_number")
    op.add_column("outbox", sa.Column("lane", sa.Integer(), nullable=False, server_default="0"))
