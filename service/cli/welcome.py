"""The first start of an embedded server: a tenant, its keys, and how to use them."""

import json

from auth.keys import NewKey, create_key
from service.runtime import Runtime
from service.store.audit import COMMAND_LINE, Act, log_act
from tenants import registry
from tenants.chores import ask_for_chores
from tenants.database.transaction import Transaction
from tenants.tenant import TenantLimits, TenantSettings

_TENANT, _USER = "default", "me"


async def welcome(runtime: Runtime, url: str) -> str | None:
    """The text to show, or None on any later start."""
    marker = runtime.settings.data_dir / "welcomed"
    if runtime.settings.database_url is not None or marker.exists():
        return None

    def set_up(tx: Transaction) -> tuple[NewKey, NewKey] | None:
        if registry.list_tenants(tx, limit=1):
            return None
        now = runtime.clock()
        registry.create_tenant(tx, None, TenantLimits(), TenantSettings(), now)
        ask_for_chores(tx, now)
        user = create_key(tx, now, "first user", ["read", "write", "delete"], user_id=_USER)
        admin = create_key(tx, now, "first admin", ["read", "write", "delete", "admin"])
        log_act(tx, Act(COMMAND_LINE, "create_tenant", now), [_TENANT])
        log_act(tx, Act(COMMAND_LINE, "create_key", now), [user.id, admin.id])
        return user, admin

    keys = await runtime.database.write(_TENANT, set_up)
    marker.touch()
    return keys and _greeting(runtime, f"{url}/v1/tenants/{_TENANT}", *(made.key for made in keys))


def _greeting(runtime: Runtime, base: str, user_key: str, admin_key: str) -> str:
    server = {"type": "http", "url": f"{base}/mcp?results=brief", "headers": {"Authorization": f"Bearer {user_key}"}}
    kept = runtime.settings.data_dir / "operator_key"
    curl = f"curl -H 'Authorization: Bearer {user_key}' -H 'Content-Type: application/json' {base}"
    return f"""
Created the tenant "{_TENANT}". Its keys are shown this once; `memhold key create {_TENANT}` makes more.

  User key   {user_key}   the memory of the user "{_USER}"
  Admin key  {admin_key}   every user of this tenant, and its keys

The operator key, which manages tenants, is {f"in {kept}" if kept.exists() else "MEMHOLD_OPERATOR_KEY"}.

Store something, and find it:

  {curl}/memories -d '{{"content": "I am allergic to peanuts."}}'

  {curl}/search -d '{{"query": "What should I avoid eating?"}}'

Give an agent this memory, in its MCP configuration:

{json.dumps({"mcpServers": {"memhold": server}}, indent=2)}
"""
