"""Streaming an operation's file to its caller."""

import logging
from collections.abc import AsyncIterator

from litestar.response import Stream

from service.doors.requests import HttpRequest
from service.operations.declaration import Download
from tenants.errors import Problem

log = logging.getLogger(__name__)

JSON_LINES = "application/x-ndjson"


def stream_download(request: HttpRequest, download: Download) -> Stream:
    headers = {"Content-Disposition": f'attachment; filename="{download.file_name}"'}
    return Stream(_until_refused(request, download.lines), media_type=JSON_LINES, headers=headers)


async def _until_refused(request: HttpRequest, lines: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """The status has been sent, so only a broken connection can tell the client that the file is not whole."""
    try:
        async for part in lines:
            yield part
    except Problem as problem:
        state = request.scope["state"]
        log.warning("A download was cut off: %s", problem.code, extra={"fields": {"request_id": state["request_id"]}})
        state["hang_up"]()
