"""The token and revocation endpoints.

The MCP SDK's handler authenticates the client, and checks the client's claim to the code, PKCE and the scopes.
`_Exchange` is its provider for one request, and decides the rest.
"""

import math
import re
from typing import Any, cast
from urllib.parse import urlencode

import msgspec
from litestar import Response
from mcp.server.auth.handlers.token import TokenHandler
from mcp.server.auth.middleware.client_auth import AuthenticationError, ClientAuthenticator
from mcp.server.auth.provider import AuthorizationCode, OAuthAuthorizationServerProvider, RefreshToken
from mcp.shared.auth import OAuthClientInformationFull, OAuthToken
from starlette.requests import Request as SdkRequest

from auth.caller import Unauthorized
from auth.jwts import peek
from auth.oauth import grants
from auth.oauth.errors import OAuthError
from auth.oauth.grants import Held
from auth.oauth.tokens import Redeemable
from service.doors.oauth.authorization import OFFLINE_ACCESS
from service.doors.oauth.client_documents import is_document_url
from service.doors.oauth.handling import DOOR, LARGEST_BODY, Parameters, pace
from service.doors.oauth.issuer import Issuer
from service.doors.requests import HttpRequest, read_body, runtime_of
from service.store.audit import Act, Actor, administer
from tenants.database.lanes import BOOKS
from tenants.database.transaction import Transaction
from tenants.errors import Unavailable

_FORM = "application/x-www-form-urlencoded"
_VERIFIER = re.compile(r"[A-Za-z0-9._~-]{43,128}")


async def issue_token(request: HttpRequest) -> Response[Any]:
    exchange = await _begin(request)
    exchange.issuer.check_resources(exchange.parameters.resources)
    verifier = exchange.parameters.given.get("code_verifier")
    if verifier is not None and not _VERIFIER.fullmatch(verifier):
        raise OAuthError("invalid_grant", "`code_verifier` must be 43 to 128 letters, digits, `-`, `.`, `_` and `~`.")
    handler = TokenHandler(exchange.as_provider, ClientAuthenticator(exchange.as_provider))
    answer = await handler.handle(exchange.sdk_request())
    body = msgspec.json.decode(answer.body)
    if answer.status_code == 401:
        raise _unknown_client()
    if answer.status_code != 200:
        raise OAuthError(body["error"], " ".join(body["error_description"].split()))
    return Response(body)


async def revoke_token(request: HttpRequest) -> Response[Any]:
    """RFC 7009. Either kind of token ends its whole grant, and one that is not the client's changes nothing."""
    exchange = await _begin(request)
    try:
        client = await ClientAuthenticator(exchange.as_provider).authenticate_request(exchange.sdk_request())
    except AuthenticationError:
        raise _unknown_client() from None
    if (token := exchange.parameters.given.get("token")) is None:
        raise OAuthError("invalid_request", "Send the `token` to revoke.")
    held = await exchange.grant_of(token)
    if held is not None and held.grant.client_id == client.client_id and held.grant.revoked_at is None:
        await exchange.end(held, "revoke_grant")
    return Response({})


async def _begin(request: HttpRequest) -> "_Exchange":
    issuer = Issuer.of(request)
    if request.content_type[0].lower() != _FORM:
        raise OAuthError("invalid_request", f"Send the parameters in the body, as {_FORM}.")
    return _Exchange(request, issuer, Parameters(await read_body(request, LARGEST_BODY)))


def _unknown_client() -> OAuthError:
    detail = "The client is unknown, its secret is wrong, or its registration has expired. Register again."
    return OAuthError("invalid_client", detail, 401, {"WWW-Authenticate": 'Basic realm="Memhold"'})


class _Exchange:
    def __init__(self, request: HttpRequest, issuer: Issuer, parameters: Parameters) -> None:
        self.issuer, self.parameters = issuer, parameters
        # It lacks the methods that only the SDK's other handlers call.
        self.as_provider = cast(OAuthAuthorizationServerProvider[Any, Any, Any], self)
        self._request, self._runtime = request, runtime_of(request)
        self._tokens, self._now = self._runtime.sign_in.grants, self._runtime.clock()
        self._authorization = request.headers.get("authorization", "")
        self._found: Redeemable

    def sdk_request(self) -> SdkRequest:
        """With the parameters as they were read here, so that the SDK cannot read them otherwise."""
        # It would normalise this one before comparing it.
        form = {name: text for name, text in self.parameters.given.items() if name != "redirect_uri"}

        async def receive() -> dict[str, Any]:
            return {"type": "http.request", "body": urlencode(form).encode()}

        headers = [(b"content-type", _FORM.encode()), (b"authorization", self._authorization.encode("latin-1"))]
        return SdkRequest({"type": "http", "headers": headers}, receive)

    async def get_client(self, client_id: str) -> OAuthClientInformationFull | None:
        """Nothing is fetched: a document was checked at consent, and its grant names it."""
        registration = self.issuer.registrar.find(client_id)
        if registration is None and not is_document_url(client_id):
            return None
        if registration is None or not registration.has_secret:
            return OAuthClientInformationFull(client_id=client_id, token_endpoint_auth_method="none")
        method = "client_secret_basic" if self._authorization.startswith("Basic ") else "client_secret_post"
        secret = self.issuer.registrar.secret_of(client_id)
        return OAuthClientInformationFull(client_id=client_id, client_secret=secret, token_endpoint_auth_method=method)

    async def load_authorization_code(self, client: OAuthClientInformationFull, code: str) -> AuthorizationCode:
        grant = await self._load(client, code, is_code=True)
        # OAuth 2.1 lets a client leave it out here.
        if self.parameters.given.get("redirect_uri", grant.redirect_uri) != grant.redirect_uri:
            raise OAuthError("invalid_grant", "`redirect_uri` is not the one that the code was sent to.")
        return AuthorizationCode.model_construct(
            code=code,
            scopes=list(grant.scopes),
            # The SDK would compare it with the system's clock.
            expires_at=math.inf,
            client_id=grant.client_id,
            code_challenge=grant.code_challenge,
            redirect_uri_provided_explicitly=False,
        )

    async def load_refresh_token(self, client: OAuthClientInformationFull, token: str) -> RefreshToken:
        grant = await self._load(client, token, is_code=False)
        return RefreshToken(token=token, client_id=grant.client_id, scopes=[*grant.scopes, OFFLINE_ACCESS])

    async def exchange_authorization_code(self, _: object, code: AuthorizationCode) -> OAuthToken:
        return await self._redeem(code.scopes)

    async def exchange_refresh_token(self, _: object, __: object, scopes: list[str]) -> OAuthToken:
        return await self._redeem(scopes)

    async def grant_of(self, token: str) -> Held | None:
        if (found := await self._tokens.find_redeemable(self.issuer.tenant_id, token)) is not None:
            # A code passes through the browser, and is worth nothing without its verifier.
            return found.held if found.step else None
        try:
            _, held = await self._tokens.verify(peek(token))
        except Unauthorized:
            return None
        return held if held.tenant.id == self.issuer.tenant_id else None

    async def end(self, held: Held, action: str) -> None:
        grant = held.grant
        act = Act(
            Actor(DOOR, grant.key_id, grant.user_id, self._request.scope["state"]["request_id"]), action, self._now
        )

        def revoke(tx: Transaction) -> None:
            if not grants.is_withdrawn(tx, grant.id):
                administer(tx, act, lambda tx: grants.revoke_grant(tx, grant.id, self._now))

        await self._runtime.database.write(held.tenant.id, revoke, lane=BOOKS)
        self._runtime.sign_in.refresh()

    async def _load(self, client: OAuthClientInformationFull, secret: str, *, is_code: bool) -> grants.StoredGrant:
        found = await self._tokens.find_redeemable(self.issuer.tenant_id, secret)
        if found is None or (found.step == 0) != is_code:
            raise self._no_grant(client.client_id)
        grant = found.held.grant
        is_theirs = (grant.client_id, grant.resource) == (client.client_id, self.issuer.resource)
        if not (is_theirs and found.held.is_honoured and self._now < grant.expires_at):
            raise self._no_grant(client.client_id)
        self._found = found
        return grant

    async def _redeem(self, wanted: list[str]) -> OAuthToken:
        """The request is valid in every other way by now. So if its secret was used before, two parties hold it."""
        held, step = self._found
        grant, database = held.grant, self._runtime.database
        # A reuse comes before any reason to wait, or whoever was first could keep it from being seen.
        if is_due := step == grant.step:
            if held.tenant.state != "active":
                raise Unavailable("This tenant is suspended. Try again once the operator has resumed it.")
            await pace(self._request, grant.id)
            is_due = await database.write(
                held.tenant.id, lambda tx: grants.take_step(tx, grant.id, step, self._now), lane=BOOKS
            )
        if not is_due:
            await self.end(held, "revoke_reused_grant")
            raise self._no_grant(grant.client_id)
        scopes: list[str] = [scope for scope in grant.scopes if scope in wanted or wanted == [OFFLINE_ACCESS]]
        access_token, seconds = self._tokens.mint(held, scopes, self._now)
        refresh_token = self._tokens.one_time_secret(held.tenant, grant.id, step + 1)
        return OAuthToken(
            access_token=access_token, expires_in=seconds, scope=" ".join(scopes), refresh_token=refresh_token
        )

    def _no_grant(self, client_id: str) -> OAuthError:
        registration = self.issuer.registrar.find(client_id)
        # This is the last chance to tell it: the consent page can tell only the person.
        if registration is not None and registration.has_expired(self._now):
            return _unknown_client()
        return OAuthError("invalid_grant", "The code or token is wrong, used, expired or revoked. Sign in again.")
