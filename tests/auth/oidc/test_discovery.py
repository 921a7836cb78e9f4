from tests.auth.oidc.browser import sign_in_and_remember
from tests.harness.clients import Rest
from tests.harness.waiting import free_port
from tests.stand_ins.identity_provider import IdentityProvider

WELL_KNOWN = "/.well-known/oauth-protected-resource"


def metadata(server, tenant_id, **headers):
    return server.http.get(f"{server.url}{WELL_KNOWN}/v1/tenants/{tenant_id}/mcp", headers=headers)


def challenge(server, tenant_id, key=None, **headers):
    reply = Rest(server, tenant_id, key, headers).request("POST", "/mcp", json={})
    assert reply.status_code == 401
    return reply.headers["www-authenticate"]


def test_the_official_client_signs_in_given_only_the_url(set_up, start_server):
    port = free_port()
    server = start_server(port=port, public_url=f"http://127.0.0.1:{port}", **set_up())
    tenant = server.tenant()
    with IdentityProvider(server.clock) as provider:
        tenant.operator.set_oidc_provider(issuer=provider.issuer, scopes=["read", "write"], scope_prefix="memory:")
        tools = sign_in_and_remember(f"{server.url}/v1/tenants/{tenant.id}/mcp", "I signed in by myself.")
    assert "search_memory" in tools and "delete_memory" not in tools
    assert tenant.client("ana").contents() == ["I signed in by myself."]


def test_the_metadata_names_the_resource_its_provider_and_the_scopes_to_ask_for(server, tenant, provider, configure):
    assert metadata(server, tenant.id).json() == {
        "resource": f"{server.url}/v1/tenants/{tenant.id}/mcp",
        "resource_name": "Memhold",
        "authorization_servers": [provider.issuer],
        "bearer_methods_supported": ["header"],
        "scopes_supported": ["read", "write", "delete"],
    }
    configure(scopes=["read"], scope_prefix="memory.", advertised_scope_prefix="api://memhold/memory.")
    assert metadata(server, tenant.id).json()["scopes_supported"] == ["api://memhold/memory.read"]
    configure(scope_claim=None)
    assert metadata(server, tenant.id).json()["scopes_supported"] == ["openid"]


def test_the_challenge_names_the_providers_scopes_and_memhold_issues_nothing(server, tenant, provider, configure):
    configure(scopes=["read"], scope_prefix="memory:")
    where = f'resource_metadata="{server.url}{WELL_KNOWN}/v1/tenants/{tenant.id}/mcp", scope="memory:read"'
    assert challenge(server, tenant.id) == f"Bearer {where}"
    for key in ("mh_wrong", provider.token("another audience")):
        assert challenge(server, tenant.id, key) == f'Bearer error="invalid_token", {where}'
    own = server.http.get(f"{server.url}/.well-known/oauth-authorization-server/v1/tenants/{tenant.id}")
    assert own.status_code == 404


def test_text_from_the_request_is_escaped_or_left_out(server, tenant):
    odd = "a%22%2C%20b%3D%5C%C3%A9"
    assert challenge(server, odd) == f'Bearer resource_metadata="{server.url}{WELL_KNOWN}/v1/tenants/{odd}/mcp"'
    assert challenge(server, tenant.id, Host="a,b=c@d") == "Bearer"
    assert metadata(server, tenant.id, Host="a,b=c@d").status_code == 400


def test_the_public_url_outranks_the_host_header(start_server):
    server = start_server(public_url="https://memory.test/api/")
    tenant = server.tenant(id="acme")
    url = "https://memory.test/api/v1/tenants/acme/mcp"
    assert tenant.operator.set_oidc_provider(issuer="https://provider.test")["audience"] == url
    assert metadata(server, "acme", Host="other.test").json()["resource"] == url
    where = f"https://memory.test/api{WELL_KNOWN}/v1/tenants/acme/mcp"
    assert challenge(server, "acme", Host="other.test").startswith(f'Bearer resource_metadata="{where}", ')
