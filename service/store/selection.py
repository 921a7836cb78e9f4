"""Which memories a read is about. SQL applies it exactly; the index uses it to narrow its search."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, or_

from service.store.ends import unexpired
from service.store.tables import memories
from service.store.values import SHARED, SPACE_PREFIX, Role, user_of

IS_A_USERS = (memories.c.owner != SHARED) & ~memories.c.owner.startswith(SPACE_PREFIX)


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
    include_shared: bool = True
    except_labels: tuple[str, ...] = ()
    except_roles: tuple[Role, ...] = ()
    # Chunks that only repeat a block of `recall`'s. The index alone knows them, so this saves room and guards nothing.
    include_echoes: bool = True

    @property
    def user(self) -> str | None:
        """Whose own memories it covers, where that is one user's."""
        return next(filter(user_of, self.owners or ()), None)

    def conditions(self) -> list[ColumnElement[bool]]:
        found = [unexpired()]
        if self.owners is not None:
            found.append(memories.c.owner.in_(self.owners))
        if not self.include_shared:
            found.append(IS_A_USERS)
        found += carries(memories.c.labels, self.labels)
        found += [~held for held in carries(memories.c.labels, zip(self.except_labels))]
        if self.except_roles:
            found.append(memories.c.role.is_(None) | memories.c.role.not_in(self.except_roles))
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


# Every user's current memories, and nothing that the tenant or a space shares.
ALL_USERS = Selection(None, include_shared=False)


def carries(labels: ColumnElement[str], groups: Iterable[Iterable[str]]) -> list[ColumnElement[bool]]:
    # Labels are hex digits, so they need no escaping in a LIKE pattern.
    return [or_(*(labels.like(f"%{label}%") for label in group)) for group in groups]
