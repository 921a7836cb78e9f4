"""What an import has learnt so far. All but the counts is rebuilt by reading the file again."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from service.features.transfer.format import Entry, Memory
from service.store.creating import Prepared
from service.store.suppressions import Hashes
from service.store.unmetered import FREE_ROWS_A_MEMORY, ROW_BYTES
from tenants.errors import Invalid

E = TypeVar("E", bound=Entry)

_MOST_CONFLICTS_NAMED = 20
# Of ids that are kept from one batch to the next.
_MOST_KEPT = 300_000


class Redaction(NamedTuple):
    hashes: Hashes
    # What they leave of a memory.
    kept: Prepared | None


class Numbered(NamedTuple, Generic[E]):
    number: int
    line: E
    # For a memory.
    prepared: Prepared | None = None
    # For a document on a long line, which would be too slow to redact in the transaction.
    redaction: Redaction | None = None


@dataclass
class Progress:
    whole_tenant: bool
    added: Counter[str] = field(default_factory=Counter)
    existing: int = 0
    withheld: int = 0
    redacted: int = 0
    new_ids: int = 0
    conflicts: int = 0
    # What was added that the quota does not count, as `unmetered_bytes` would find it.
    unmetered: int = 0
    warnings: list[str] = field(default_factory=list)
    # Memories whose copy in the file predates a suppression here.
    outdated: set[str] = field(default_factory=set)
    # Facts that were imported ahead of all their sources, with the ids that those have in the file.
    unsourced: dict[str, list[str]] = field(default_factory=dict)
    new_spaces: set[str] = field(default_factory=set)
    # By owner and id: conversations that are here already, under another key than the file's.
    rekeyed: set[tuple[str, str]] = field(default_factory=set)

    def copy(self) -> "Progress":
        """For a transaction to change, since it may be rolled back."""
        return Progress(**{name: copy(value) for name, value in vars(self).items()})

    def check_size(self) -> None:
        if (
            len(self.outdated) + len(self.new_spaces) + len(self.rekeyed) + sum(map(len, self.unsourced.values()))
            > _MOST_KEPT
        ):
            raise Invalid(
                f"Over {_MOST_KEPT} of its ids are of sources that have not come yet, of suppressed memories, or of "
                "conversations that were begun here. Import it user by user, or in parts.",
                "limit_exceeded",
            )

    def add(self, line: Entry, unmetered_text: int = 0) -> None:
        self.added[str(line.__struct_config__.tag)] += 1
        self.unmetered += ROW_BYTES * (-FREE_ROWS_A_MEMORY if isinstance(line, Memory) else 1) + unmetered_text

    def conflict(self, number: int, reason: str) -> None:
        self.conflicts += 1
        if self.conflicts <= _MOST_CONFLICTS_NAMED:
            self.warnings.append(f"Line {number} was left out: {reason}")
        elif self.conflicts == _MOST_CONFLICTS_NAMED + 1:
            self.warnings.append("More lines were left out. `conflicts` counts them all.")
