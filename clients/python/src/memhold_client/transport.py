"""Sends calls, with and without asyncio."""

import asyncio
import copy
import dataclasses
import time
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator, Mapping
from typing import Any, Generic, Self, TypeVar

import httpx

from memhold_client.calls import Call, Route, next_arguments, options_from, result_of
from memhold_client.errors import unreachable

T = TypeVar("T")
Http = TypeVar("Http", httpx.Client, httpx.AsyncClient)

Lines = bytes | str | Iterable[bytes]
AsyncLines = bytes | str | AsyncIterable[bytes]


class _Configured(Generic[Http]):
    _http_type: type[Http]

    def __init__(
        self,
        *,
        url: str | None = None,
        tenant: str | None = None,
        api_key: str | None = None,
        timeout: float = 60,
        max_retries: int = 2,
        http_client: Http | None = None,
    ) -> None:
        """The first three default to MEMHOLD_URL, MEMHOLD_TENANT and MEMHOLD_API_KEY. `timeout` is in seconds."""
        self._options = options_from(url, tenant, api_key, timeout, max_retries)
        self._http: Http = http_client or self._http_type()
        self._owns_http = http_client is None

    def with_options(
        self,
        *,
        tenant: str | None = None,
        api_key: str | None = None,
        timeout: float | None = None,
        max_retries: int | None = None,
    ) -> Self:
        """A copy that shares this client's connections, and needs no closing."""
        given: dict[str, Any] = {"tenant": tenant, "api_key": api_key, "timeout": timeout, "max_retries": max_retries}
        other = copy.copy(self)
        other._options = dataclasses.replace(self._options, **{k: v for k, v in given.items() if v is not None})
        other._owns_http = False
        return other


class Transport(_Configured[httpx.Client]):
    _http_type = httpx.Client

    def close(self) -> None:
        if self._owns_http:
            self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _send(self, call: Call, *, stream: bool = False) -> httpx.Response:
        while True:
            try:
                request = self._http.build_request(**call.request)
                response = self._http.send(request, stream=stream, follow_redirects=False)
                if response.is_success:
                    return response
                response.read()
            except httpx.RequestError as error:
                time.sleep(call.pause_after(error))
            else:
                time.sleep(call.pause_after(response))

    def _call(self, route: Route, arguments: Mapping[str, Any], kind: type[T], lines: Lines | None = None) -> T:
        return result_of(self._send(Call(self._options, route, arguments, lines)), kind)

    def _download(self, route: Route, arguments: Mapping[str, Any]) -> Iterator[bytes]:
        response = self._send(Call(self._options, route, arguments), stream=True)
        try:
            yield from response.iter_bytes()
        except httpx.RequestError as error:
            raise unreachable(self._options.url, error) from error
        finally:
            response.close()

    def _items(self, route: Route, first: Mapping[str, Any], kind: type, items: str, position: str) -> Iterator[Any]:
        arguments: Mapping[str, Any] | None = first
        while arguments is not None:
            page: object = self._call(route, arguments, kind)
            yield from getattr(page, items)
            arguments = next_arguments(arguments, page, position)


class AsyncTransport(_Configured[httpx.AsyncClient]):
    _http_type = httpx.AsyncClient

    async def close(self) -> None:
        if self._owns_http:
            await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _send(self, call: Call, *, stream: bool = False) -> httpx.Response:
        while True:
            try:
                request = self._http.build_request(**call.request)
                response = await self._http.send(request, stream=stream, follow_redirects=False)
                if response.is_success:
                    return response
                await response.aread()
            except httpx.RequestError as error:
                await asyncio.sleep(call.pause_after(error))
            else:
                await asyncio.sleep(call.pause_after(response))

    async def _call(
        self, route: Route, arguments: Mapping[str, Any], kind: type[T], lines: AsyncLines | None = None
    ) -> T:
        return result_of(await self._send(Call(self._options, route, arguments, lines)), kind)

    async def _download(self, route: Route, arguments: Mapping[str, Any]) -> AsyncIterator[bytes]:
        response = await self._send(Call(self._options, route, arguments), stream=True)
        try:
            async for part in response.aiter_bytes():
                yield part
        except httpx.RequestError as error:
            raise unreachable(self._options.url, error) from error
        finally:
            await response.aclose()

    async def _items(
        self, route: Route, first: Mapping[str, Any], kind: type, items: str, position: str
    ) -> AsyncIterator[Any]:
        arguments: Mapping[str, Any] | None = first
        while arguments is not None:
            page: object = await self._call(route, arguments, kind)
            for item in getattr(page, items):
                yield item
            arguments = next_arguments(arguments, page, position)
