"""One provider's public keys, kept through its rotations and outages."""

import asyncio
import logging
from datetime import datetime, timedelta

import jwt

from auth.oidc.fetching import FetchFailed, fetch_keys
from tenants.clock import Clock
from tenants.errors import Unavailable

log = logging.getLogger(__name__)

# How long a key is still trusted after the provider has withdrawn it.
_FRESH_FOR = timedelta(minutes=5)
# Anyone can send a token that no known key fits, so that must not decide how often the provider is asked.
_COOLDOWN = timedelta(seconds=10)


class KeySet:
    def __init__(self, issuer: str, jwks_url: str | None, clock: Clock) -> None:
        self._issuer = issuer
        self._jwks_url = jwks_url
        self._clock = clock
        self._keys: list[jwt.PyJWK] = []
        self._asked_at: datetime | None = None
        self._failing = False
        self._refreshing: asyncio.Task[None] | None = None

    async def known(self) -> list[jwt.PyJWK]:
        if self._failing:
            # During an outage, nobody whom the last good keys can serve waits for the provider.
            self._start_refresh()
        elif not self._asked_within(_FRESH_FOR):
            await self._wait_for_refresh()
        return self._keys

    async def latest(self) -> list[jwt.PyJWK]:
        """For a token that no known key fits, as after a rotation."""
        await self._wait_for_refresh()
        if self._failing:
            raise Unavailable("The identity provider's keys cannot be fetched. Try again shortly.")
        return self._keys

    def _asked_within(self, span: timedelta) -> bool:
        return self._asked_at is not None and timedelta() <= self._clock() - self._asked_at < span

    def _start_refresh(self) -> None:
        if self._refreshing is None and not self._asked_within(_COOLDOWN):
            self._refreshing = asyncio.create_task(self._refresh())

    async def _wait_for_refresh(self) -> None:
        self._start_refresh()
        if self._refreshing is not None:
            # Others wait for it too, so one request's end must not cancel it.
            await asyncio.shield(self._refreshing)

    async def _refresh(self) -> None:
        failed = True
        try:
            self._keys = await fetch_keys(self._issuer, self._jwks_url)
            failed = False
        except FetchFailed as error:
            log.warning("The keys of the OIDC provider %s were not fetched: %s", self._issuer, error)
        finally:
            self._failing, self._asked_at, self._refreshing = failed, self._clock(), None
