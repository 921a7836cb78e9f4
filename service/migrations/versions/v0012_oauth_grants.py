"""The grants that users give to apps by OAuth."""

import sqlalchemy as sa
from alembic import op

from service.migrations.row_security import confine_to_tenant

revision = "0012"
down_revision = "0011"

_TEXTS = ("id", "key_id", "owner", "client_id", "client_name", "redirect_uri", "resource", "code_challenge", "scopes")


def upgrade() -> None:
    op.create_table(
        "oauth_grants",
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("tenant_id", *_TEXTS)),
        sa.Column("step", sa.BigInteger(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("refreshed_at", sa.BigInteger(), nullable=True),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.Column("revoked_at", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["tenant_id"], ["tenants.id"], name="oauth_grants_tenant_id_fk", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["tenant_id", "key_id"],
            ["api_keys.tenant_id", "api_keys.id"],
            name="oauth_grants_tenant_id_key_id_fk",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("tenant_id", "id", name="oauth_grants_pk"),
    )
    op.create_index("oauth_grants_by_key", "oauth_grants", ["tenant_id", "key_id"])
    op.create_index("oauth_grants_by_owner", "oauth_grants", ["tenant_id", "owner"])
    confine_to_tenant("oauth_grants")
