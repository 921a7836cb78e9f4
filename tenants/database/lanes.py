"""Which of a tenant's writes may run side by side.

A write runs in one lane, or in none. Those of one lane run one at a time, across all processes. One in no lane has
the whole tenant to itself. So whatever is checked within one owner's memory, such as a duplicate, is checked exactly.
"""

from collections.abc import Iterable
from zlib import crc32

from tenants.errors import Unavailable

# Numbers are dealt out by lane, so two versions that run side by side must agree on all of this.
LANES = 256
# Usage, refusals, chores, and the state of jobs that are no one user's.
BOOKS = 0
USES = 1
# For what is worked out from the memories that a tenant shares. A change to them needs the whole tenant.
_SHARED = 2
_FIRST_USERS = 3


class Contended(Unavailable):
    """The write was rolled back, and would succeed if it had the whole tenant."""

    def __init__(self) -> None:
        super().__init__("Another write was in the way, and nothing was changed. Try again.")


def lane_of(owner: str) -> int:
    return _FIRST_USERS + crc32(owner.encode()) % (LANES - _FIRST_USERS) if owner else _SHARED


def lane_of_all(owners: Iterable[str]) -> int | None:
    lanes = set(map(lane_of, owners)) or {BOOKS}
    return lanes.pop() if len(lanes) == 1 else None
