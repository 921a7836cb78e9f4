"""What an app says of itself (RFC 7591), when it registers or in a document of its own. Nobody has checked it."""

from dataclasses import dataclass

import msgspec
from msgspec import Struct

from auth.oauth.errors import OAuthError
from auth.oauth.redirects import is_fit

UNNAMED = "An app"
_LONGEST_NAME = 80
_MOST_REDIRECTS = 10
_MOST_REDIRECT_CHARACTERS = 1500


@dataclass(frozen=True, slots=True)
class Client:
    id: str
    name: str
    redirect_uris: list[str]
    # The host that publishes its document. It is the one thing about a client that a stranger cannot claim.
    publisher: str | None = None


class ClientMetadata(Struct, kw_only=True):
    """OAuth requires that other fields be ignored."""

    redirect_uris: list[str]
    client_name: str | None = None
    grant_types: list[str] | None = None
    response_types: list[str] | None = None
    token_endpoint_auth_method: str | None = None
    # These three are a document's.
    client_id: str | None = None
    client_secret: str | None = None
    token_endpoint_auth_methods_supported: list[str] | None = None


def read_metadata(body: bytes) -> ClientMetadata:
    """With a name that is safe to show, and only those redirect URIs that may be used."""
    try:
        metadata = msgspec.json.decode(body, type=ClientMetadata)
    except msgspec.ValidationError as error:
        raise unfit(f"The client's metadata is not valid: {error}.") from None
    except (ValueError, RecursionError):
        raise unfit("The client's metadata must be a JSON object, in UTF-8.") from None
    if "authorization_code" not in (metadata.grant_types or ["authorization_code"]):
        raise unfit("`grant_types` must include `authorization_code`.")
    if "code" not in (metadata.response_types or ["code"]):
        raise unfit("`response_types` must include `code`.")
    # Some editors list a scheme of their own beside a loopback address, and can do with the latter.
    metadata.redirect_uris = uris = list(dict.fromkeys(filter(is_fit, metadata.redirect_uris)))
    if not 0 < len(uris) <= _MOST_REDIRECTS or sum(map(len, uris)) > _MOST_REDIRECT_CHARACTERS:
        raise OAuthError(
            "invalid_redirect_uri",
            f"`redirect_uris` must hold 1 to {_MOST_REDIRECTS} URLs, of {_MOST_REDIRECT_CHARACTERS} characters in all. "
            "Each is https, or http on loopback, in ASCII, with no user name and no fragment.",
        )
    visible = "".join(letter if letter.isprintable() else " " for letter in metadata.client_name or "")
    metadata.client_name = " ".join(visible.split())[:_LONGEST_NAME] or None
    return metadata


def unfit(detail: str) -> OAuthError:
    return OAuthError("invalid_client_metadata", detail)
