"""The one way to a URL that a caller has named: https, public addresses, no redirect, bounded time and size."""

import asyncio
import socket
import ssl
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import httpx

Resolver = Callable[[str, int], Awaitable[list[str]]]

_SECONDS = 10
_MOST_BYTES = 64 * 1024
_NAT64 = ip_network("64:ff9b::/96")


class NotReached(Exception):
    """The message says why, and quotes nothing that the other side sent."""


class Answer(NamedTuple):
    status: int
    headers: Mapping[str, str]
    # None if it was over the limit.
    body: bytes | None


async def resolve(host: str, port: int) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


class Outbound:
    def __init__(self, exempt_hosts: str, resolver: Resolver = resolve) -> None:
        """`exempt_hosts` may be private, and plain http. They are separated by commas."""
        self._exempt = {host.strip().strip("[]").lower() for host in exempt_hosts.split(",")} - {""}
        self.resolver = resolver
        self._certificates: ssl.SSLContext | None = None

    def check(self, text: str) -> httpx.URL:
        """What can be told without asking anyone. Where a name leads is checked each time that it is used."""
        try:
            url = httpx.URL(text)
            fit = url.host and url.scheme in ("http", "https") and 0 < _port_of(url) < 2**16
        except (httpx.InvalidURL, ValueError):
            fit = False
        if not fit:
            raise NotReached("it is not a URL such as https://example.com/path")
        if url.userinfo:
            raise NotReached("it holds a user name or a password")
        if url.host not in self._exempt:
            if url.scheme != "https":
                raise NotReached("it is not https")
            if _address_in(url.host) is not None:
                _require_public(url.host)
        return url

    async def vet(self, url: str) -> None:
        """For a URL that is to be used later. A name that leads nowhere yet passes."""
        named = self.check(url)
        if named.host not in self._exempt:
            with suppress(OSError, UnicodeError):
                for address in await asyncio.wait_for(
                    self.resolver(named.raw_host.decode(), _port_of(named)), _SECONDS
                ):
                    _require_public(address)

    async def request(
        self, method: str, url: str, headers: Mapping[str, str] | None = None, content: bytes | None = None
    ) -> Answer:
        """Raises only `NotReached`. A redirect is returned as it is."""
        named = self.check(url)
        if self._certificates is None:
            # Loading them takes long enough to hold up other requests.
            self._certificates = await asyncio.to_thread(httpx.create_ssl_context)
        try:
            async with asyncio.timeout(_SECONDS):
                *others, last = await self._addresses_of(named)
                for address in others:
                    try:
                        return await self._send(method, named, address, headers or {}, content)
                    except (httpx.ConnectError, httpx.ConnectTimeout):
                        continue
                return await self._send(method, named, last, headers or {}, content)
        except (TimeoutError, httpx.TimeoutException):
            raise NotReached(f"it did not answer within {_SECONDS} seconds") from None
        except httpx.HTTPError as error:
            untrusted = "CERTIFICATE_VERIFY_FAILED" in str(error)
            raise NotReached("its certificate is not trusted" if untrusted else "the connection failed") from None

    async def _addresses_of(self, url: httpx.URL) -> list[str]:
        try:
            addresses = await self.resolver(url.raw_host.decode(), _port_of(url))
        except (OSError, UnicodeError):
            addresses = []
        if not addresses:
            raise NotReached("its host has no address")
        for address in () if url.host in self._exempt else addresses:
            _require_public(address)
        return addresses

    async def _send(
        self, method: str, url: httpx.URL, address: str, headers: Mapping[str, str], content: bytes | None
    ) -> Answer:
        assert self._certificates is not None
        # Uncompressed, so that the limit bounds memory too.
        sent = {**headers, "Host": url.netloc.decode(), "Accept-Encoding": "identity", "User-Agent": "Memhold"}
        # The address that was checked is the one connected to, so no proxy and no second look-up come between.
        async with (
            httpx.AsyncClient(
                verify=self._certificates, trust_env=False, timeout=httpx.Timeout(None, connect=_SECONDS / 2)
            ) as client,
            client.stream(
                method,
                url.copy_with(host=address),
                headers=sent,
                content=content,
                extensions={"sni_hostname": url.raw_host.decode()},
            ) as response,
        ):
            body = bytearray()
            async for part in response.aiter_raw():
                body += part
                if len(body) > _MOST_BYTES:
                    return Answer(response.status_code, response.headers, None)
            return Answer(response.status_code, response.headers, bytes(body))


def _port_of(url: httpx.URL) -> int:
    return url.port if url.port is not None else 443 if url.scheme == "https" else 80


def _address_in(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def _require_public(host: str) -> None:
    address = _address_in(host)
    if isinstance(address, IPv6Address):
        # These only carry an IPv4 address.
        translated = IPv4Address(int(address) & 0xFFFFFFFF) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    site_local = isinstance(address, IPv6Address) and address.is_site_local
    if address is None or not address.is_global or address.is_multicast or address.is_reserved or site_local:
        raise NotReached("its host is not a public address")
