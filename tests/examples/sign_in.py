from tests.auth.oauth.app import App


def _provider(owner):
    # No token of this issuer is ever presented, so nothing is fetched from it.
    return {"issuer": "https://provider.test", "audience": owner.tenant_id}


def _with_a_provider(owner):
    owner.site.operator(owner.tenant_id).set_oidc_provider(**_provider(owner))
    return {}


def _a_grant(owner):
    App(owner.site, owner.tenant_id).connect(owner.key)
    (grant,) = owner.site.operator(owner.tenant_id).list_grants()["grants"]
    return {"id": grant["id"]}


EXAMPLES = {
    "create_token": lambda _: {"scopes": ["read"]},
    "rotate_key": lambda owner: {"id": owner.key_id},
    "list_grants": lambda _: {},
    "revoke_grant": _a_grant,
    "set_oidc_provider": _provider,
    "get_oidc_provider": _with_a_provider,
    "delete_oidc_provider": _with_a_provider,
}
