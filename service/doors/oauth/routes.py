"""The endpoints, and the document that lists them (RFC 8414)."""

from collections.abc import Awaitable, Callable
from typing import Any

from litestar import HttpMethod, Response
from litestar.handlers import HTTPRouteHandler

from auth.oauth.clients import read_metadata, unfit
from auth.oauth.grants import SCOPES
from service.doors.oauth.client_documents import ClientDocuments
from service.doors.oauth.consent import consent_page
from service.doors.oauth.exchange import issue_token, revoke_token
from service.doors.oauth.handling import LARGEST_BODY, error_response, open_route, watched
from service.doors.oauth.issuer import Issuer, endpoint_path
from service.doors.requests import HttpRequest, read_body, runtime_of
from service.operations.declaration import TENANT_ROUTES
from service.runtime import Runtime
from tenants.errors import NotFound, Problem

_METADATA_PATH = "/.well-known/oauth-authorization-server" + TENANT_ROUTES.format(tenant="{tenant:str}")
_METHODS = ["none", "client_secret_basic", "client_secret_post"]
_GRANT_TYPES = ["authorization_code", "refresh_token"]


def oauth_routes(runtime: Runtime) -> list[HTTPRouteHandler]:
    documents = ClientDocuments(runtime.services.outbound, runtime.clock)

    async def authorize(request: HttpRequest) -> Response[str]:
        return await consent_page(request, documents)

    return [
        open_route(_METADATA_PATH, HttpMethod.GET, server_metadata),
        HTTPRouteHandler(endpoint_path("authorize"), http_method=["GET", "POST"], status_code=200)(authorize),
        _endpoint("register", register_client),
        _endpoint("token", issue_token),
        _endpoint("revoke", revoke_token),
    ]


async def server_metadata(request: HttpRequest) -> Response[Any]:
    issuer = Issuer.of(request)
    if await runtime_of(request).sign_in.providers.find(issuer.tenant_id) is not None:
        raise NotFound("This tenant's users sign in with its identity provider, which its resource metadata names.")
    document = {
        "issuer": issuer.url,
        "authorization_endpoint": issuer.endpoint("authorize"),
        "token_endpoint": issuer.endpoint("token"),
        "registration_endpoint": issuer.endpoint("register"),
        "revocation_endpoint": issuer.endpoint("revoke"),
        "scopes_supported": SCOPES,
        "response_types_supported": ["code"],
        "response_modes_supported": ["query"],
        "grant_types_supported": _GRANT_TYPES,
        "token_endpoint_auth_methods_supported": _METHODS,
        "revocation_endpoint_auth_methods_supported": _METHODS,
        "code_challenge_methods_supported": ["S256"],
        "client_id_metadata_document_supported": True,
        "authorization_response_iss_parameter_supported": True,
    }
    return Response(document)


async def register_client(request: HttpRequest) -> Response[Any]:
    """RFC 7591. The reply says what was registered, which may be less than was asked for."""
    issuer, now = Issuer.of(request), runtime_of(request).clock()
    metadata = read_metadata(await read_body(request, LARGEST_BODY))
    method = metadata.token_endpoint_auth_method or "client_secret_basic"
    if method not in _METHODS:
        raise unfit(f"`token_endpoint_auth_method` must be one of {', '.join(_METHODS)}.")
    client_id = issuer.registrar.register(metadata, method != "none", now)
    registered = {
        "client_id": client_id,
        "client_id_issued_at": int(now.timestamp()),
        "redirect_uris": metadata.redirect_uris,
        "grant_types": _GRANT_TYPES,
        "response_types": ["code"],
        "token_endpoint_auth_method": method,
    }
    if metadata.client_name is not None:
        registered["client_name"] = metadata.client_name
    if method != "none":
        # It lasts as long as any grant of the client does.
        registered |= {"client_secret": issuer.registrar.secret_of(client_id), "client_secret_expires_at": 0}
    return Response(registered, status_code=201)


def _endpoint(name: str, handler: Callable[[HttpRequest], Awaitable[Response[Any]]]) -> HTTPRouteHandler:
    async def handle(request: HttpRequest) -> Response[Any]:
        try:
            with watched(request, handler.__name__):
                return await handler(request)
        except Problem as problem:
            return error_response(problem)

    return open_route(endpoint_path(name), HttpMethod.POST, handle)
