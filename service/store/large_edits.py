"""A new version of a document that is too large to hold in memory. `editing` does the same for all others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct, structs

from service.adapters.spool import Spool
from service.language.text.chunking import Chunk
from service.language.text.units import LONGEST_STRETCH
from service.store.change import Change
from service.store.creating import prepare_large
from service.store.editing import Edit, Stored, apply_edit, draft_with, earlier_values
from service.store.history import add_history_sizes
from service.store.packed_chunks import Rewritten, delete_chunks, move_chunks, rewrite_chunks
from tenants.tenant import Tenant

# Of the new and the earlier text together. Over this, neither is held in memory.
LARGE_BYTES = 1024 * 1024


class Overtaken(Exception):
    """The document or its suppressions changed after a plan was made for it."""


class LargeEdit(Struct):
    # Of the fields, and the new chunks.
    edit: Edit
    gone: list[int]
    moves: dict[int, list[int]]
    rewritten: Spool[Rewritten]
    # The text of the chunks that go, less the part that `edit` has. Each part is an event, so that any can be read.
    more_history: Spool[str]


def plan_large_edit(
    tenant: Tenant, before: Stored, earlier: Spool[Chunk], values: Mapping[str, Any], parts: Spool[Chunk]
) -> LargeEdit:
    """`parts` were cut with the `earlier` chunks in mind."""
    row = before.row
    left = {old.key: (ordinal, _looks(old)) for ordinal, old in enumerate(earlier) if old.key is not None}
    moves: dict[int, list[int]] = defaultdict(list)
    rewritten = Spool(Rewritten)
    for ordinal, part in enumerate(parts):
        if part.key is not None:
            was_at, looks = left.pop(part.key)
            if was_at != ordinal:
                moves[ordinal - was_at].append(part.key)
            if looks != _looks(part):
                rewritten.append(Rewritten(part.key, part.text, part.heading, part.page))
    changed = earlier_values(row, values)
    history = _joined(old.text for old in earlier if old.key in left)
    if (first := next(history, None)) is not None:
        changed["content"] = first
    after = prepare_large(tenant, draft_with(row, values), parts)
    edit = Edit(structs.replace(before, chunks=[]), after, changed, bool(left or moves or rewritten or after.packed))
    return LargeEdit(edit, list(left), moves, rewritten, Spool(str, history))


def apply_large_edit(change: Change, large: LargeEdit, *, keep_history: bool = True) -> None:
    row, size = large.edit.before.row, 0
    apply_edit(change, large.edit, keep_history=keep_history)
    delete_chunks(change, large.gone)
    move_chunks(change.tx, large.moves)
    rewrite_chunks(change, large.rewritten)
    for text in large.more_history if keep_history else ():
        change.record("updated", row.owner, row.id, detail={"previous": {"content": text}}, author=row.author)
        change.write_events()
        size += len(msgspec.json.encode({"content": text}))
    add_history_sizes(change, {row.id: size} if size else {})


def _looks(part: Chunk) -> int:
    return hash((part.text, part.heading, part.page))


def _joined(texts: Iterable[str]) -> Iterator[str]:
    gathered = ""
    for text in texts:
        if gathered and len(gathered) + len(text) > LONGEST_STRETCH:
            yield gathered
            gathered = ""
        gathered += text
    if gathered:
        yield gathered
