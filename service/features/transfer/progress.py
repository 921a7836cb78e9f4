"""What an import has learnt so far. All but the counts is rebuilt by reading the file again."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from service.features.transfer.format import Entry
from service.store.creating import Prepared

E = TypeVar("E", bound=Entry)

_MOST_CONFLICTS_NAMED = 20


class Numbered(NamedTuple, Generic[E]):
    number: int
    line: E
    # For a memory.
    prepared: Prepared | None = None


@dataclass
class Progress:
    whole_tenant: bool
    added: Counter[str] = field(default_factory=Counter)
    existing: int = 0
    withheld: int = 0
    redacted: int = 0
    new_ids: int = 0
    conflicts: int = 0
    warnings: list[str] = field(default_factory=list)
    # Memories whose copy in the file predates a suppression here.
    outdated: set[str] = field(default_factory=set)
    # Facts that were imported ahead of all their sources, with the ids that those have in the file.
    unsourced: dict[str, list[str]] = field(default_factory=dict)
    # By owner and id: conversations that are here already, under another key than the file's.
    rekeyed: set[tuple[str, str]] = field(default_factory=set)

    def add(self, line: Entry) -> None:
        self.added[str(line.__struct_config__.tag)] += 1

    def conflict(self, number: int, reason: str) -> None:
        self.conflicts += 1
        if self.conflicts <= _MOST_CONFLICTS_NAMED:
            self.warnings.append(f"Line {number} was left out: {reason}")
        elif self.conflicts == _MOST_CONFLICTS_NAMED + 1:
            self.warnings.append("More lines were left out. `conflicts` counts them all.")
