"""uvicorn's HTTP connection, with the limits that it lacks: it would wait for ever, and take headers of any size."""

import asyncio
from http import HTTPStatus
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from service.doors.problems import PROBLEM_JSON, problem_body
from tenants.errors import Problem

_LARGEST_HEAD = 128 * 1024
_MOST_PIPELINED = 32
# How often in each time-out a connection is looked at. One timer then serves all of its requests.
_LOOKS = 4


def connection_class(seconds: float) -> type[asyncio.Protocol]:
    """For uvicorn's `http` option. `seconds` is how long a client may keep the server waiting."""
    return type("Connection", (_Connection,), {"seconds": seconds})


class _Connection(HttpToolsProtocol):
    seconds: float

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # Bytes read since the parser last passed anything on. It keeps headers and trailers until they end.
        self._unparsed = 0
        self._unsent = 0
        self._looks_without_request = 0
        self._looks_without_reading = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._timer = self.loop.call_later(self.seconds / _LOOKS, self._look)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unparsed += len(data)
        super().data_received(data)
        if len(self.pipeline) > _MOST_PIPELINED:
            self.transport.abort()
        elif self._unparsed > _LARGEST_HEAD:
            self._refuse(Problem(431, "headers_too_large", f"The headers are over {_LARGEST_HEAD} bytes."))

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.scope["state"]["hang_up"] = self._hang_up

    def on_headers_complete(self) -> None:
        self._unparsed = self._looks_without_request = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)

    def resume_writing(self) -> None:
        self._looks_without_reading = 0
        super().resume_writing()

    def _look(self) -> None:
        self._timer = self.loop.call_later(self.seconds / _LOOKS, self._look)
        unsent = self.transport.get_write_buffer_size()
        self._looks_without_reading = self._looks_without_reading + 1 if 0 < self._unsent <= unsent else 0
        self._unsent = unsent
        # The app times a body that it reads, and uvicorn an idle connection. That leaves headers, and the rest of
        # a body that was refused.
        if not self._is_serving() and self.timeout_keep_alive_task is None and not unsent:
            self._looks_without_request += 1
        if self._looks_without_reading >= _LOOKS:
            # Closing would wait for the client to read.
            self.transport.abort()
        elif self._looks_without_request > _LOOKS:
            self.transport.close()

    def _hang_up(self) -> None:
        """For a reply that cannot go on. ASGI has only an exception for that, which would be logged as a fault."""
        self.cycle.disconnected = True
        self.transport.abort()

    def _is_serving(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _refuse(self, problem: Problem) -> None:
        if not self._is_serving() and not self.transport.is_closing():
            body = problem_body(problem)
            head = (
                f"HTTP/1.1 {problem.status} {HTTPStatus(problem.status).phrase}\r\ncontent-type: {PROBLEM_JSON}\r\n"
                f"content-length: {len(body)}\r\nconnection: close\r\n\r\n"
            )
            self.transport.write(head.encode() + body)
        self.transport.close()
