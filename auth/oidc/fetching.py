"""Reading a provider's public keys. Only where the operator pointed is ever asked: never a URL from a token."""

import asyncio
import ssl
from contextlib import suppress
from typing import Any, TypeVar, get_args

import httpx
import jwt
import msgspec

from auth.oidc.providers import Algorithm, is_fit_to_fetch

T = TypeVar("T")

_SECONDS = 5
_MOST_BYTES = 256 * 1024
_ALGORITHMS: tuple[str, ...] = get_args(Algorithm)


class FetchFailed(Exception):
    """The message is for the operator's log, and quotes nothing that the provider sent."""


class _Discovery(msgspec.Struct):
    issuer: str
    jwks_uri: str


class _KeySet(msgspec.Struct):
    keys: list[dict[str, Any]]


async def fetch_keys(issuer: str, jwks_url: str | None) -> list[jwt.PyJWK]:
    # Loading the certificates takes long enough to hold up other requests.
    certificates = await asyncio.to_thread(httpx.create_ssl_context)
    try:
        async with asyncio.timeout(_SECONDS):
            published = await _fetch(jwks_url or await _discover(issuer, certificates), _KeySet, certificates)
    except TimeoutError:
        raise FetchFailed(f"it did not answer within {_SECONDS} s") from None
    except httpx.HTTPError as error:
        raise FetchFailed(f"it cannot be reached ({type(error).__name__})") from None
    return await asyncio.to_thread(_signing_keys, published)


async def _discover(issuer: str, certificates: ssl.SSLContext) -> str:
    found = await _fetch(issuer.rstrip("/") + "/.well-known/openid-configuration", _Discovery, certificates)
    if found.issuer != issuer:
        raise FetchFailed("its discovery document names another issuer; `issuer` must match to the last slash")
    if not is_fit_to_fetch(found.jwks_uri) or _origin(found.jwks_uri) != _origin(issuer):
        raise FetchFailed("its discovery document puts the keys on another host; set `jwks_url` to allow that")
    return found.jwks_uri


def _origin(text: str) -> tuple[str, str, int | None]:
    url = httpx.URL(text)
    return url.scheme, url.host, url.port


async def _fetch(url: str, kind: type[T], certificates: ssl.SSLContext) -> T:
    body = bytearray()
    # Plain http is for loopback, and must not leave the machine by way of a proxy.
    may_use_proxy = httpx.URL(url).scheme == "https"
    async with (
        httpx.AsyncClient(verify=certificates, follow_redirects=False, trust_env=may_use_proxy) as client,
        # Uncompressed, so that the cap bounds memory too.
        client.stream("GET", url, headers={"Accept": "application/json", "Accept-Encoding": "identity"}) as response,
    ):
        if response.status_code != 200:
            raise FetchFailed(f"it answered with HTTP {response.status_code}")
        async for part in response.aiter_raw():
            body += part
            if len(body) > _MOST_BYTES:
                raise FetchFailed(f"its answer is over {_MOST_BYTES} bytes")
    try:
        return msgspec.json.decode(body, type=kind)
    except (ValueError, RecursionError):
        raise FetchFailed("its answer is not the JSON that OpenID Connect defines") from None


def _signing_keys(published: _KeySet) -> list[jwt.PyJWK]:
    """Each key, once for every algorithm that it can serve. One that cannot be read spoils no other."""
    keys = []
    for key in published.keys:
        # A key whose private part, `d`, is published proves nothing.
        if key.get("use", "sig") != "sig" or "d" in key:
            continue
        for algorithm in _ALGORITHMS:
            if key.get("alg", algorithm) == algorithm:
                with suppress(jwt.PyJWTError, KeyError, AttributeError):
                    keys.append(jwt.PyJWK(key, algorithm))
    return keys
