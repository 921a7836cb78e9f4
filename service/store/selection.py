"""Which memories a read is about. SQL applies it exactly; the index uses it to narrow its search."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, or_

from service.store.tables import memories


@dataclass(frozen=True, slots=True)
class Selection:
    # None is every owner in the tenant.
    owners: tuple[str, ...] | None
    # A memory must carry a label out of each group.
    labels: tuple[tuple[str, ...], ...] = ()
    after: datetime | None = None
    before: datetime | None = None
    as_of: datetime | None = None
    include_archived: bool = False
    include_superseded: bool = False

    def conditions(self) -> list[ColumnElement[bool]]:
        found: list[ColumnElement[bool]] = []
        if self.owners is not None:
            found.append(memories.c.owner.in_(self.owners))
        # Labels are hex digits, so they need no escaping in a LIKE pattern.
        found += [or_(*(memories.c.labels.like(f"%{one}%") for one in group)) for group in self.labels]
        if self.after is not None:
            found.append(memories.c.created_at >= self.after)
        if self.before is not None:
            found.append(memories.c.created_at < self.before)
        if self.as_of is not None:
            found.append(memories.c.created_at <= self.as_of)
            found.append(memories.c.valid_until.is_(None) | (memories.c.valid_until > self.as_of))
        elif not self.include_superseded:
            found.append(memories.c.valid_until.is_(None))
        if not self.include_archived:
            found.append(~memories.c.archived)
        return found
