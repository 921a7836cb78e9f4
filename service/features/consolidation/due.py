"""The rules for what is due. Pinned, permanent, archived and superseded memories never are, nor are documents."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from service.store.ageing import weight
from service.store.consolidation import MergeableRow, archivable, mergeable
from service.store.likenesses import Likeness, likenesses_from
from service.store.selection import Selection
from tenants.database.transaction import Transaction

_EXTRACT_AFTER = timedelta(days=3)
_DECAY_AFTER = timedelta(days=7)
_MERGE_AFTER = timedelta(days=7)
_ARCHIVE_AFTER = timedelta(days=30)
_ARCHIVE_BELOW = 0.1
_LARGEST_CLUSTER = 12


class Cluster(NamedTuple):
    # The first is the one that the others were measured against.
    ids: list[str]
    similarity: float


def due_for_extraction(selection: Selection, now: datetime) -> Selection:
    return _at_least_as_old(selection, now - _EXTRACT_AFTER)


def overdue_for_extraction(selection: Selection, now: datetime) -> Selection:
    return replace(selection, before=now - _DECAY_AFTER)


def faded(tx: Transaction, selection: Selection, now: datetime) -> list[str]:
    """The ids to archive, the faintest first."""
    rows = archivable(tx, _at_least_as_old(selection, now - _ARCHIVE_AFTER))
    weighed = tx.compute(lambda: sorted((weight(row, now), row.id) for row in rows))
    return [memory_id for value, memory_id in weighed if value < _ARCHIVE_BELOW]


def clusters(tx: Transaction, selection: Selection, now: datetime) -> list[Cluster]:
    """The most alike first. Every member is like the first, so a chain of small steps is no cluster."""
    rows = {row.key: row for row in mergeable(tx, _at_least_as_old(selection, now - _MERGE_AFTER))}
    pairs = likenesses_from(tx, rows)
    return tx.compute(lambda: _group(rows, pairs))


def _group(rows: Mapping[int, MergeableRow], pairs: Sequence[Likeness]) -> list[Cluster]:
    homes = {key: (row.owner, row.scope, row.agent_id) for key, row in rows.items()}
    alike: dict[int, dict[int, float]] = defaultdict(dict)
    for pair in pairs:
        if homes[pair.lower_key] == homes.get(pair.higher_key):
            alike[pair.lower_key][pair.higher_key] = alike[pair.higher_key][pair.lower_key] = pair.cosine
    found, free = [], set(alike)
    for centre in sorted(alike, key=lambda key: (-len(alike[key]), key)):
        if centre not in free:
            continue
        near = alike[centre]
        members = sorted(free & near.keys(), key=lambda key: -near[key])[: _LARGEST_CLUSTER - 1]
        if members:
            free -= {centre, *members}
            similarity = sum(near[key] for key in members) / len(members)
            found.append(Cluster([rows[key].id for key in (centre, *members)], similarity))
    return sorted(found, key=lambda cluster: -cluster.similarity)


def _at_least_as_old(selection: Selection, said_by: datetime) -> Selection:
    # `before` leaves its own moment out, and times are stored to the microsecond.
    return replace(selection, before=said_by + timedelta(microseconds=1))
