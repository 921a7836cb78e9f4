"""Tenants' OIDC providers, and which key replaced a rotated one."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "oidc_providers",
        sa.Column("tenant_id", sa.Text(), nullable=False),
        sa.Column("issuer", sa.Text(), nullable=False),
        sa.Column("audience", sa.Text(), nullable=False),
        sa.Column("jwks_url", sa.Text(), nullable=True),
        sa.Column("algorithms", sa.Text(), nullable=False),
        sa.Column("user_claim", sa.Text(), nullable=False),
        sa.Column("scopes", sa.Text(), nullable=False),
        sa.Column("scope_claim", sa.Text(), nullable=True),
        sa.Column("scope_prefix", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["tenant_id"], ["tenants.id"], name="oidc_providers_tenant_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("tenant_id", name="oidc_providers_pk"),
        sa.UniqueConstraint("issuer", "audience", name="oidc_providers_issuer_audience_uq"),
    )
    op.add_column("api_keys", sa.Column("replaced_by", sa.Text(), nullable=True))
