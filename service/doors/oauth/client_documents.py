"""Clients whose id is the URL of a document that describes them."""

import logging
import re
from asyncio import Semaphore
from contextlib import AbstractAsyncContextManager, nullcontext
from datetime import timedelta
from urllib.parse import unquote, urlsplit

from auth.oauth.clients import UNNAMED, Client, read_metadata, unfit
from auth.oauth.redirects import is_fit
from service.adapters.outbound import NotReached, Outbound
from tenants.caching import BriefCache
from tenants.clock import Clock

log = logging.getLogger(__name__)

_KEPT_FOR = timedelta(minutes=1)
_NOT_TO_BE_KEPT = re.compile(r"no-store|no-cache|max-age=0\b", re.IGNORECASE)
_LONGEST_URL = 500
STRANGERS_AT_ONCE = 4


def is_document_url(client_id: str) -> bool:
    if not (client_id.startswith("https://") and len(client_id) <= _LONGEST_URL and is_fit(client_id)):
        return False
    path = unquote(urlsplit(client_id).path)
    return path not in ("", "/") and {".", ".."}.isdisjoint(path.split("/"))


class ClientDocuments:
    def __init__(self, outbound: Outbound, clock: Clock) -> None:
        self._outbound = outbound
        self._kept: BriefCache[str, Client | None] = BriefCache(clock, _KEPT_FOR)
        self._strangers = Semaphore(STRANGERS_AT_ONCE)

    async def find(self, url: str, *, for_stranger: bool) -> Client | None:
        """None only for a stranger, while others have all the places. One who has shown a key waits for nobody."""
        may_keep = True

        async def fetch() -> Client | None:
            nonlocal may_keep
            if for_stranger and self._strangers.locked():
                return None
            place: AbstractAsyncContextManager[None] = self._strangers if for_stranger else nullcontext()
            async with place:
                body, may_keep = await self._download(url)
            return _described_by(url, body)

        client = await self._kept.get(url, fetch)
        if not may_keep:
            self._kept.forget(url)
        return client

    async def _download(self, url: str) -> tuple[bytes, bool]:
        try:
            answer = await self._outbound.request("GET", url, {"Accept": "application/json"})
            if answer.status != 200 or answer.body is None:
                raise NotReached("it is too large" if answer.status == 200 else f"its status is {answer.status}")
        except NotReached as reason:
            # The reason would tell a stranger which names exist on the server's own network.
            log.info(
                "A client's document was not fetched: %s", reason, extra={"fields": {"host": urlsplit(url).netloc}}
            )
            raise unfit(
                "The document that describes the app could not be fetched. The server's log says why."
            ) from None
        return answer.body, not _NOT_TO_BE_KEPT.search(answer.headers.get("cache-control", ""))


def _described_by(url: str, body: bytes) -> Client:
    metadata = read_metadata(body)
    if metadata.client_id != url:
        raise unfit("The `client_id` in the app's document is not the document's own URL.")
    # ChatGPT prefers to sign its requests, and lists `none` for servers that do not take that.
    methods = [metadata.token_endpoint_auth_method or "none", *(metadata.token_endpoint_auth_methods_supported or ())]
    if "none" not in methods or metadata.client_secret is not None:
        raise unfit("The app's document must allow the authentication method `none`, and hold no secret.")
    return Client(url, metadata.client_name or UNNAMED, metadata.redirect_uris, urlsplit(url).netloc)
