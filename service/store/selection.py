"""Which memories a read is about. SQL applies it exactly; the index uses it to narrow its search."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import chain, count, islice
from typing import Any

from sqlalchemy import ColumnElement, bindparam, or_

from service.store.ends import unexpired
from service.store.tables import memories
from service.store.values import SHARED, SPACE_PREFIX, Role, user_of

IS_A_USERS = (memories.c.owner != SHARED) & ~memories.c.owner.startswith(SPACE_PREFIX)
_SOME_TIME = datetime.min.replace(tzinfo=UTC)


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

    @property
    def shape(self) -> "Selection":
        """The same for all that differ only in their owners and `parameters`, so that they can share a statement."""
        return replace(
            self,
            owners=None,
            labels=tuple(("",) * len(group) for group in self.labels),
            except_labels=("",) * len(self.except_labels),
            after=self.after and _SOME_TIME,
            before=self.before and _SOME_TIME,
            as_of=self.as_of and _SOME_TIME,
        )

    @property
    def parameters(self) -> dict[str, Any]:
        times = {name: time for name in ("after", "before", "as_of") if (time := getattr(self, name)) is not None}
        labels = chain(*self.labels, self.except_labels)
        return times | {f"label_{at}": _pattern(label) for at, label in enumerate(labels)}

    def conditions(self, *, by_name: bool = False) -> list[ColumnElement[bool]]:
        """`by_name` leaves the `parameters` to be given when the statement is run."""
        given: dict[str, Any] = {name: bindparam(name) if by_name else value for name, value in self.parameters.items()}
        carried = (memories.c.labels.like(given[f"label_{at}"]) for at in count())
        found = [unexpired()]
        if self.owners is not None:
            found.append(memories.c.owner.in_(self.owners))
        if not self.include_shared:
            found.append(IS_A_USERS)
        found += [or_(*islice(carried, len(group))) for group in self.labels]
        found += [~held for held in islice(carried, len(self.except_labels))]
        if self.except_roles:
            found.append(memories.c.role.is_(None) | memories.c.role.not_in(self.except_roles))
        if self.after is not None:
            found.append(memories.c.created_at >= given["after"])
        if self.before is not None:
            found.append(memories.c.created_at < given["before"])
        if self.as_of is not None:
            found.append(memories.c.created_at <= given["as_of"])
            found.append(memories.c.valid_until.is_(None) | (memories.c.valid_until > given["as_of"]))
        elif not self.include_superseded:
            found.append(memories.c.valid_until.is_(None))
        if not self.include_archived:
            found.append(~memories.c.archived)
        return found


# Every user's current memories, and nothing that the tenant or a space shares.
ALL_USERS = Selection(None, include_shared=False)


def carries(labels: ColumnElement[str], groups: Iterable[Iterable[str]]) -> list[ColumnElement[bool]]:
    return [or_(*(labels.like(_pattern(label)) for label in group)) for group in groups]


def _pattern(label: str) -> str:
    # Labels are hex digits, so they need no escaping.
    return f"%{label}%"
