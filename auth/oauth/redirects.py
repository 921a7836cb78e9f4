"""Where a browser may be sent with a code."""

import re
from urllib.parse import urlencode, urlsplit

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")

_PORT = r"(?::[0-9]{1,5})?"
_LOOPBACK = r"http://(?:localhost|127\.0\.0\.1|\[::1\])"
# Far narrower than a URL, so that a browser cannot read another host from it than the one that the person was shown.
_FIT = re.compile(rf"(?:{_LOOPBACK}|https://[A-Za-z0-9._-]{{1,253}}){_PORT}(?:[/?][\w.~!$&'()*+,;=:@%/?-]*)?", re.ASCII)
_LOOPBACK_PORT = re.compile(rf"^({_LOOPBACK}){_PORT}")


def is_fit(uri: str) -> bool:
    try:
        return _FIT.fullmatch(uri) is not None and urlsplit(uri).port != 0
    except ValueError:
        return False


def is_among(uri: str, registered: list[str]) -> bool:
    """Letter for letter, but for a loopback port: a program on a laptop takes whichever is free."""
    return is_fit(uri) and _LOOPBACK_PORT.sub(r"\1", uri) in [_LOOPBACK_PORT.sub(r"\1", one) for one in registered]


def is_local(uri: str) -> bool:
    return urlsplit(uri).hostname in LOOPBACK_HOSTS


def with_parameters(uri: str, **parameters: str | None) -> str:
    given = {name: value for name, value in parameters.items() if value is not None}
    return uri + ("&" if "?" in uri else "?") + urlencode(given)
