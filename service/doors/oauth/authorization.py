"""What an app asks for when it sends a person to the consent page, and the way back to it."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from auth.caller import Scope
from auth.oauth import redirects
from auth.oauth.clients import Client
from auth.oauth.errors import OAuthError
from auth.oauth.grants import SCOPES
from service.doors.oauth.handling import Parameters
from service.doors.oauth.issuer import Issuer

# Refresh tokens are always issued, so asking for them changes nothing.
OFFLINE_ACCESS = "offline_access"
_CHALLENGE = re.compile(r"[A-Za-z0-9_-]{43}")


@dataclass(frozen=True, slots=True)
class WayBack:
    client: Client
    uri: str
    state: str | None
    issuer: Issuer

    @classmethod
    def of(cls, issuer: Issuer, client: Client, parameters: Parameters) -> "WayBack":
        only = client.redirect_uris[0] if len(client.redirect_uris) == 1 else ""
        uri = parameters.given.get("redirect_uri", only)
        if not redirects.is_among(uri, client.redirect_uris):
            raise OAuthError(
                "invalid_request", "The `redirect_uri` is missing, or is not one that this app has listed."
            )
        return cls(client, uri, parameters.given.get("state"), issuer)

    @property
    def host(self) -> str:
        return urlsplit(self.uri).netloc

    @property
    def is_local(self) -> bool:
        return redirects.is_local(self.uri)

    def carrying(self, **result: str) -> str:
        """`iss` tells a client of several servers which one this is (RFC 9207)."""
        return redirects.with_parameters(self.uri, **result, state=self.state, iss=self.issuer.url)


@dataclass(frozen=True, slots=True)
class Asked:
    scopes: list[Scope]
    code_challenge: str

    @classmethod
    def of(cls, issuer: Issuer, parameters: Parameters) -> "Asked":
        given = parameters.given
        if given.get("response_type") != "code":
            code = "unsupported_response_type" if "response_type" in given else "invalid_request"
            raise OAuthError(code, "`response_type` must be `code`.")
        if given.get("code_challenge_method") != "S256" or not _CHALLENGE.fullmatch(given.get("code_challenge", "")):
            raise OAuthError("invalid_request", "PKCE is required: send a `code_challenge`, with the method `S256`.")
        issuer.check_resources(parameters.resources)
        # Apps add scopes of their own habit. The reply with the token says which they got.
        named = set(given.get("scope", "").split()) - {OFFLINE_ACCESS}
        if not (scopes := [scope for scope in SCOPES if scope in named or not named]):
            raise OAuthError("invalid_scope", "`scope` must name `read`, `write` or `delete`.")
        return cls(scopes, given["code_challenge"])
