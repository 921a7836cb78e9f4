"""Holding an import's hashes, links and events to as many bytes again as the tenant's `max_bytes`."""

from service.features.transfer.progress import Progress
from service.operations.call import Call
from service.store.unmetered import unmetered_bytes
from tenants.errors import Forbidden

# Counting reads all of the tenant's rows. It is done this often on the way to the limit, to learn of other imports.
_COUNTS = 20


class Allowance:
    def __init__(self, call: Call) -> None:
        self._call = call
        self._most = call.tenant.limits.max_bytes
        # The tenant's bytes at the last count, and this import's by then.
        self._counted: tuple[int, int] | None = None

    async def refresh(self, progress: Progress) -> None:
        if self._most is None:
            return
        if self._counted is None or progress.unmetered - self._counted[1] > self._most // _COUNTS:
            self._counted = await self._call.read(unmetered_bytes), progress.unmetered

    def check(self, before: Progress, after: Progress) -> None:
        """Only growth is refused."""
        if self._most is None or self._counted is None or after.unmetered <= before.unmetered:
            return
        if self._counted[0] + after.unmetered - self._counted[1] > self._most:
            raise Forbidden(
                "quota_exceeded",
                f"This would take the tenant's hashes, links and history over its `max_bytes` of {self._most}. "
                "Ask the operator for a higher limit.",
            )
