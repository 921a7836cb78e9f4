"""Which web pages may call the API. The gateway's check of `Origin` and CORS go by the same list."""

import re
from urllib.parse import urlsplit

from litestar.config.cors import CORSConfig
from litestar.types import Scope

from service.settings import Settings

_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_FOR_ANY_PAGE = re.compile(r"/\.well-known/.*|/v1/tenants/[^/]+/oauth/(?:register|token|revoke)")
_READABLE_HEADERS = [
    *("Retry-After", "RateLimit-Limit", "RateLimit-Remaining", "RateLimit-Reset"),
    *("WWW-Authenticate", "X-Request-Id", "Content-Disposition"),
]


def allowed_origins(settings: Settings) -> list[str]:
    origins = [f"{scheme}://{host}{port}" for scheme in ("http", "https") for host in _LOOPBACK for port in ("", ":*")]
    if settings.public_url is not None:
        origins.append("{0.scheme}://{0.netloc}".format(urlsplit(settings.public_url)))
    return origins + [origin.strip().rstrip("/") for origin in settings.allowed_origins.split(",") if origin.strip()]


def cors(settings: Settings) -> CORSConfig:
    """Credentials are not allowed, so no page can read what the console's cookie opens. A token goes in a header."""
    return CORSConfig(
        allow_origins=[],
        allow_origin_regex="(?i)" + "|".join(map(_pattern, allowed_origins(settings))),
        expose_headers=_READABLE_HEADERS,
    )


def exempt_open_routes(scope: Scope) -> None:
    """OAuth's endpoints answer every origin themselves, and Litestar's CORS cannot be told to pass them over."""
    if _FOR_ANY_PAGE.fullmatch(scope["path"]):
        scope["headers"] = [header for header in scope["headers"] if header[0] != b"origin"]


def _pattern(origin: str) -> str:
    """With the MCP library's two wildcards: any port, and any host of a scheme that is not the web's."""
    if origin.endswith(":*"):
        return re.escape(origin.removesuffix("*")) + "[0-9]+"
    if origin.endswith("://*") and origin.lower() not in ("http://*", "https://*"):
        return re.escape(origin.removesuffix("*")) + ".+"
    return re.escape(origin)
