"""Spaces, expiry, the change feed, webhooks, and usage by user and by key."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from service.migrations.row_security import confine_to_tenant

revision = "0013"
down_revision = "0012"

_COUNTS = ("requests", "searches", "writes", "refused", "memories_added", "bytes_added")


def upgrade() -> None:
    op.add_column("tenants", sa.Column("has_spaces", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("tenants", sa.Column("last_change", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("tenants", sa.Column("webhook_ids", sa.Text(), nullable=False, server_default="[]"))
    for name in ("expires_at", "renewed_at", "kept_until"):
        op.add_column("memories", sa.Column(name, sa.BigInteger()))
    _index_where_set("memories_by_end", "memories", "kept_until")
    for table in ("memories", "events", "relationships"):
        op.add_column(table, sa.Column("author", sa.Text()))
        _index_where_set(f"{table}_by_author", table, "author")

    _create("spaces", ["id"], *_texts("id", "name"), *_numbers("created_at"))
    _create(
        "space_members",
        ["space_id", "user_id"],
        *_texts("space_id", "user_id", "scopes"),
        _goes_with("space_members", "space_id", "spaces", "id"),
    )
    op.create_index("space_members_by_user", "space_members", ["tenant_id", "user_id"])

    _create(
        "changes", ["number"], *_numbers("number", "at"), *_texts("type", "holder"), sa.Column("memory_id", sa.Text())
    )
    op.create_index("changes_by_holder", "changes", ["tenant_id", "holder", "number"])
    op.create_index("changes_by_time", "changes", ["tenant_id", "at"])
    _create(
        "webhooks", ["id"], *_texts("id", "url"), sa.Column("types", sa.Text()), *_numbers("created_at", "queued_to")
    )
    _create(
        "deliveries",
        ["webhook_id", "number"],
        *_texts("webhook_id", "state"),
        *_numbers("number"),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("last_attempt_at", sa.BigInteger()),
        sa.Column("next_attempt_at", sa.BigInteger()),
        sa.Column("status", sa.Integer()),
        sa.Column("error", sa.Text()),
        _goes_with("deliveries", "webhook_id", "webhooks", "id"),
        _goes_with("deliveries", "number", "changes", "number"),
    )
    op.create_index("deliveries_by_change", "deliveries", ["tenant_id", "number"])
    op.create_index("deliveries_due", "deliveries", ["tenant_id", "webhook_id", "next_attempt_at", "number"])

    payer = ["day", "key_id", "user_id"]
    _create("usage_shares", payer, *_texts(*payer), *_numbers(*_COUNTS, "embedding_tokens", "language_model_tokens"))
    op.create_index("usage_shares_by_user", "usage_shares", ["tenant_id", "user_id"])


def _create(table: str, key: list[str], *items: Any) -> None:
    op.create_table(
        table,
        *_texts("tenant_id"),
        *items,
        sa.ForeignKeyConstraint(["tenant_id"], ["tenants.id"], name=f"{table}_tenant_id_fk", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("tenant_id", *key, name=f"{table}_pk"),
    )
    confine_to_tenant(table)


def _texts(*names: str) -> list[sa.Column[str]]:
    return [sa.Column(name, sa.Text(), nullable=False) for name in names]


def _numbers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger(), nullable=False, autoincrement=False) for name in names]


def _goes_with(table: str, column: str, parent: str, key: str) -> sa.ForeignKeyConstraint:
    there = [f"{parent}.tenant_id", f"{parent}.{key}"]
    return sa.ForeignKeyConstraint(
        ["tenant_id", column], there, name=f"{table}_tenant_id_{column}_fk", ondelete="CASCADE"
    )


def _index_where_set(name: str, table: str, column: str) -> None:
    is_set = sa.text(f"{column} IS NOT NULL")
    op.create_index(name, table, ["tenant_id", column], sqlite_where=is_set, postgresql_where=is_set)
