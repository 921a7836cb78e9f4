"""What an update changed, in the audit log."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("audit_log", sa.Column("changed", sa.Text()))
