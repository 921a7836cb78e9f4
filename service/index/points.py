"""How a chunk, and a selection of memories, are put to the vector index."""

from collections.abc import Mapping
from datetime import datetime
from hashlib import blake2b

from service.adapters.vectors.index import Dense, Fields, Point, Sparse, Where
from service.language.ranking.keywords import document_weights
from service.language.ranking.passage import embedded_text, indexed_text
from service.store.candidates import ScannedRow
from service.store.chunks import IndexedRow
from service.store.labels import label
from service.store.selection import Selection
from tenants.clock import to_micros
from tenants.tenant import Tenant


def text_of(row: IndexedRow | ScannedRow) -> str:
    return indexed_text(row.text.strip(), row.name, row.heading or row.title)


def embedded_text_of(row: IndexedRow) -> str:
    return embedded_text(row.text.strip(), row.name, row.heading or row.title)


def fields_of(tenant: Tenant, row: IndexedRow) -> Fields:
    day = row.created_at.astimezone(tenant.zone).toordinal()
    return Fields(
        shelf=_shelf(tenant, row.owner, row.archived, row.valid_until is not None),
        labels=row.labels.split(),
        said=_seconds(row.created_at),
        days=sorted({day, row.first_day or day, row.last_day or day}),
        imprint=label(tenant, "imprint", text_of(row)),
    )


def point_of(tenant: Tenant, row: IndexedRow, dense: Dense, fields: Fields) -> Point:
    return Point(row.key, dense, sparse_of(tenant, document_weights(text_of(row))), fields)


def sparse_of(tenant: Tenant, weights: Mapping[str, float]) -> Sparse:
    """Terms are hashed with the tenant's secret, so the index alone does not tell which words were used."""
    keyed = blake2b(key=tenant.secret, digest_size=4, person=b"term")
    sparse = {}
    for term, weight in weights.items():
        digest = keyed.copy()
        digest.update(term.encode())
        sparse[int.from_bytes(digest.digest())] = weight
    return sparse


def where_of(tenant: Tenant, selection: Selection) -> Where:
    """Never narrower than the selection. SQL drops what the index cannot tell apart."""
    assert selection.owners is not None, "the index is searched for named owners only"
    shelves = [
        _shelf(tenant, owner, archived, superseded)
        for owner in selection.owners
        for archived in {False, selection.include_archived}
        for superseded in {False, selection.include_superseded or selection.as_of is not None}
    ]
    latest = min((_seconds(end) for end in (selection.before, selection.as_of) if end), default=None)
    return Where(shelves, selection.labels, (_seconds(selection.after) if selection.after else None, latest))


def _shelf(tenant: Tenant, owner: str, archived: bool, superseded: bool) -> str:
    state = ("a" if archived else "") + ("s" if superseded else "")
    return label(tenant, "shelf", owner) + state


def _seconds(moment: datetime) -> int:
    return to_micros(moment) // 1_000_000
