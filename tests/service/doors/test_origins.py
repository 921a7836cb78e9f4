LIST = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
ALLOWED = {
    "http://localhost:6274": True,
    "https://memory.example.com": True,
    "https://app.example.com": True,
    "https://dev.example.com:3000": True,
    "chrome-extension://abc": True,
    "https://other.example.com": False,
    "https://appxexample.com": False,
    "https://app.example.com.example.org": False,
    "http://localhost.example.com": False,
    "http://localhost:80.example.com": False,
    "null": False,
}


def test_an_origin_must_be_local_public_or_listed(start_server):
    listed = "https://app.example.com/, https://DEV.example.com:*, chrome-extension://*, https://*, *"
    ana = start_server(public_url="https://memory.example.com/api", allowed_origins=listed).tenant().client("ana")
    for origin, allowed in ALLOWED.items():
        by_mcp = ana.request("POST", "/mcp", {"Origin": origin}, json=LIST)
        assert by_mcp.status_code == (200 if allowed else 403), origin
        preflight = ana.request("OPTIONS", "/search", {"Origin": origin, "Access-Control-Request-Method": "POST"})
        for response in (by_mcp, preflight, ana.request("GET", "/memories", {"Origin": origin})):
            assert response.headers.get("access-control-allow-origin") == (origin if allowed else None)
            assert "access-control-allow-credentials" not in response.headers


def test_a_preflight_needs_no_credential_and_a_page_can_read_an_error(server, ana):
    origin = {"Origin": "http://localhost:3000"}
    for method, url, headers in [
        ("PATCH", f"{ana.base}/memories/some-id", "authorization, content-type, idempotency-key"),
        ("POST", f"{ana.base}/mcp", "authorization, mcp-protocol-version, mcp-method, x-memhold-scope"),
        ("POST", f"{server.url}/mem0/v3/memories/add/", "authorization"),
    ]:
        asking = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": headers}
        granted = server.http.options(url, headers=origin | asking)
        assert granted.status_code == 204
        assert method in granted.headers["access-control-allow-methods"]
        assert set(headers.split(", ")) <= set(granted.headers["access-control-allow-headers"].split(", "))
    refusal = server.http.post(f"{ana.base}/mcp", headers=origin, json=LIST)
    assert (refusal.status_code, refusal.headers["access-control-allow-origin"]) == (401, origin["Origin"])
    assert {"WWW-Authenticate", "Retry-After"} <= set(refusal.headers["access-control-expose-headers"].split(", "))
