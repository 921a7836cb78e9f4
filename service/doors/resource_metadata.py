"""RFC 9728: how an MCP client that was given only a tenant's URL finds where to sign in.

Only a tenant that has an identity provider can be told from one that does not exist.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import quote

from litestar import HttpMethod, Response

from auth.caller import Unauthorized
from auth.oauth.grants import SCOPES
from service.doors.oauth.handling import open_route
from service.doors.oauth.issuer import Issuer, base_url_of
from service.doors.requests import HttpRequest, runtime_of
from service.features.admin.operations.oidc import mcp_url
from tenants.errors import Problem

_WELL_KNOWN = "/.well-known/oauth-protected-resource"


@asynccontextmanager
async def challenging(request: HttpRequest) -> AsyncIterator[None]:
    """Around the gateway's sign-in. A refusal then says where to sign in and what to ask for, as far as is known."""
    try:
        yield
    except Unauthorized as refusal:
        parts = ['error="invalid_token"'] if "authorization" in request.headers else []
        with suppress(Problem):
            base_url, tenant_id = quote(base_url_of(request), safe=":/[]%"), request.path_params["tenant"]
            url = mcp_url(base_url + _WELL_KNOWN, quote(tenant_id, safe=""))
            parts.append(f'resource_metadata="{url}"')
            *_, scopes = await _way_in(request)
            parts.append(f'scope="{" ".join(scopes)}"')
        refusal.headers["WWW-Authenticate"] = f"Bearer {', '.join(parts)}".strip()
        raise


async def _describe(request: HttpRequest) -> Response[Any]:
    resource, issuer, scopes = await _way_in(request)
    document = {
        "resource": resource,
        "resource_name": "Memhold",
        "authorization_servers": [issuer],
        "bearer_methods_supported": ["header"],
        "scopes_supported": scopes,
    }
    return Response(document)


async def _way_in(request: HttpRequest) -> tuple[str, str, Sequence[str]]:
    """The resource, its authorization server, and the scopes to ask that for."""
    found = await runtime_of(request).sign_in.providers.find(request.path_params["tenant"])
    if found is None:
        own = Issuer.of(request)
        return own.resource, own.url, SCOPES
    provider, tenant = found
    return mcp_url(base_url_of(request), tenant.id), provider.issuer, provider.advertised_scopes()


resource_metadata = open_route(mcp_url(_WELL_KNOWN, "{tenant:str}"), HttpMethod.GET, _describe)
