import uuid

EXAMPLES = {
    "create_tenant": lambda _: {"id": f"t{uuid.uuid4().hex}"},
    "list_tenants": lambda _: {},
    "get_tenant": lambda _: {},
    "update_tenant": lambda _: {"settings": {"timezone": "Europe/Paris"}},
    "create_key": lambda _: {"name": "another", "scopes": ["read"]},
    "list_keys": lambda _: {},
    "revoke_key": lambda owner: {"id": owner.key_id},
    "get_status": lambda _: {},
    "delete_tenant": lambda _: {},
    "list_users": lambda _: {},
    "delete_user": lambda _: {"user_id": "ana"},
    "get_usage": lambda _: {},
    "get_audit_log": lambda _: {},
    "check_index": lambda _: {},
    "retry_jobs": lambda _: {},
}
