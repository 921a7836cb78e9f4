"""Documents on the same subject: a few passages of one are each put to the index as a question."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from service.features.documents.operations.reading import OnDocument
from service.features.documents.paths import stored_path
from service.features.documents.source import find_document, sources_meant, visibility_meant
from service.language.ranking.evidence import Arms
from service.language.ranking.passage import indexed_text
from service.language.ranking.question import read_question
from service.operations.arguments import Limit, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import ReadScope, scope_labels
from service.store.candidates import HitRow, load_for_showing
from service.store.chunks import keys_in_order, load_indexed
from service.store.documents import Source
from service.store.labels import label
from service.store.reach import chunk_id
from service.store.selection import Selection
from service.store.values import ShownVisibility, space_of, visibility_of
from tenants.database.transaction import Transaction

_PASSAGES = 4
# One long document can fill many places, so each passage's matches go well past `limit`.
_MATCHES_PER_RESULT = 20
_MOST_MATCHES = 500


class RelatedDocuments(OnDocument, kw_only=True):
    scope: ReadScope = None
    limit: Limit = 5


class RelatedDocument(Struct, kw_only=True):
    id: str
    source: str
    path: str
    visibility: ShownVisibility
    space: str | None
    title: str | None
    score: float
    chunk_id: str
    text: Annotated[str, about("Its closest passage.")]


class ClosestDocuments(Struct):
    related: list[RelatedDocument]
    degraded: bool


@operation("GET /documents/related", "read")
async def related_documents(call: Call, arguments: RelatedDocuments) -> ClosestDocuments:
    """Find the documents, in any source, that are closest in meaning to this one. Use it for further reading, or
    to find duplicates.
    """
    sources, path = sources_meant(call, arguments.source, arguments.visibility), stored_path(arguments.path)
    tenant = call.tenant
    labels = (*scope_labels(call, arguments.scope), (label(tenant, "form", "document"),))
    selection = Selection(call.access.owners_to_read(visibility_meant(call, None)), labels)
    own_keys, passages = await call.read(lambda tx: _sample(tx, sources, path))
    depth = min(max(arguments.limit, 5) * _MATCHES_PER_RESULT, _MOST_MATCHES)
    questions = [read_question(text, call.now, tenant.zone) for text in passages]
    gathered = await asyncio.gather(
        *(call.services.searcher.gather(tenant, selection, question, own_keys, depth=depth) for question in questions)
    )
    degraded = next((matches.degraded for matches in gathered if matches.degraded), None)
    if degraded:
        call.warnings.append(degraded)
    likenesses = [_likeness(matches.arms) for matches in gathered]
    rows = await call.read(lambda tx: load_for_showing(tx, selection, list(set[int]().union(*likenesses))))
    by_document: dict[str, list[HitRow]] = defaultdict(list)
    for row in rows:
        by_document[row.id].append(row)
    related = [_related(parts, likenesses) for parts in by_document.values()]
    related.sort(key=lambda document: (-document.score, document.source, document.path))
    return ClosestDocuments(related[: arguments.limit], degraded is not None)


def _sample(tx: Transaction, sources: list[Source], path: str) -> tuple[list[int], list[str]]:
    """All of the document's chunk keys, and passages spread evenly from its start."""
    row = find_document(tx, sources, path)
    keys = keys_in_order(tx, row.id)
    chosen = {keys[len(keys) * step // _PASSAGES] for step in range(_PASSAGES)}
    return keys, [
        indexed_text(passage.text, passage.name, passage.heading or passage.title)
        for passage in load_indexed(tx, chosen)
    ]


def _likeness(arms: Arms) -> dict[int, float]:
    """From 0 to 1, by chunk key: the cosine, or without the index the share of the best keyword score."""
    if arms.dense:
        return {match.key: min(1.0, max(0.0, match.score)) for match in arms.dense}
    return {match.key: match.score / arms.keyword[0].score for match in arms.keyword if match.score > 0}


def _related(parts: Sequence[HitRow], likenesses: Sequence[dict[int, float]]) -> RelatedDocument:
    best = max(parts, key=lambda part: (max(likeness.get(part.key, 0) for likeness in likenesses), -part.key))
    score = sum(max(likeness.get(part.key, 0) for part in parts) for likeness in likenesses) / len(likenesses)
    assert best.source is not None and best.path is not None, "only documents were selected"
    return RelatedDocument(
        id=best.id,
        source=best.source,
        path=best.path,
        title=best.title,
        text=best.text,
        visibility=visibility_of(best.owner),
        space=space_of(best.owner),
        score=round(score, 6),
        chunk_id=chunk_id(best.form, best.id, best.chunk_index),
    )


OPERATIONS = [related_documents]
