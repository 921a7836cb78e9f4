from alembic import op


def confine_to_tenant(*tables: str) -> None:
    """On Postgres, let a transaction reach only the rows of the tenant that it has named.

    It is forced, so it binds the tables' owner too: a migration that rewrites rows must go tenant by tenant.
    """
    if op.get_bind().dialect.name != "postgresql":
        return
    for table in tables:
        op.execute(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY")
        # The subquery and the count of one both keep the planner from hoping that naming a tenant narrows much.
        named = "(SELECT current_setting('memhold.tenant', true))"
        op.execute(f"CREATE POLICY tenant_only ON {table} USING (tenant_id = {named})")
        op.execute(f"ALTER TABLE {table} ALTER COLUMN tenant_id SET (n_distinct = 1)")
