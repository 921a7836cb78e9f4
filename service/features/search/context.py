"""Hits as a block of text for a prompt: dated, attributed, and within a budget."""

import math
from collections.abc import Sequence
from zoneinfo import ZoneInfo

from service.language.ranking.evidence import POSITION_BITS
from service.language.ranking.passage import ASKS
from service.language.text.units import count_tokens
from service.store.candidates import HitRow

# A turn of fewer words, such as "Yes, on Friday", needs the one before it.
_STANDS_ALONE_WORDS = 8
_CUT = " […]"


def estimate_tokens(text: str) -> int:
    """On the high side for English: the larger of a count by words and marks, and one by length."""
    return max(count_tokens(text), math.ceil(len(text) / 4))


def quote(text: str) -> str:
    """Later lines are indented, so that stored text cannot pass for a heading or another speaker's line."""
    return "\n  ".join(line.rstrip() for line in text.strip().splitlines() if line.strip())


def speaker(row: HitRow) -> str:
    return str(row.role) if row.name is None else f"{row.name} ({row.role})" if row.role != "user" else str(row.name)


class Context:
    """Takes rows while they fit, and prints them in the order in which they were said."""

    def __init__(self, budget: int, zone: ZoneInfo) -> None:
        self._left = budget
        self._zone = zone
        self._blocks: dict[tuple[str, int], dict[int, tuple[HitRow, str]]] = {}

    def add(self, row: HitRow, *, cut_to_fit: bool = False) -> bool:
        heading = self._heading(row)
        name = heading, (row.place or 0) >> POSITION_BITS
        block, spot = self._blocks.get(name, {}), row.place or row.key
        if spot in block:
            return True
        line = f"{speaker(row)}: {quote(row.text)}" if row.form == "turn" else f"- {quote(row.text)}"
        room = self._left - (0 if block else estimate_tokens(heading) + 1)
        if cut_to_fit:
            line = _shorten(line, room - 1)
        cost = estimate_tokens(line) + 1
        if not line or cost > room:
            return False
        self._left = room - cost
        self._blocks.setdefault(name, block)[spot] = row, line
        return True

    def text(self) -> str:
        blocks = sorted(self._blocks.items(), key=lambda item: min(row.created_at for row, _ in item[1].values()))
        return "\n\n".join(
            "\n".join([heading, *(block[spot][1] for spot in sorted(block))]) for (heading, _), block in blocks
        )

    def _heading(self, row: HitRow) -> str:
        what: str = "conversation" if row.form == "turn" else row.form
        if row.form == "document":
            what += f" {row.source}/{row.path}" + (f", page {row.page}" if row.page else "")
        if title := row.heading or row.title:
            what += f": {' '.join(title.split())}"
        if row.valid_until is not None:
            what += f" (superseded on {row.valid_until.astimezone(self._zone):%Y-%m-%d})"
        return f"[{row.created_at.astimezone(self._zone):%Y-%m-%d %a}] {what}"


def build_context(
    hits: Sequence[HitRow], around: Sequence[HitRow], budget: int, zone: ZoneInfo
) -> tuple[str, set[int]]:
    """The text, and the keys of the hits in it. Best hits go in first, each with the turns it depends on."""
    context, included, at = Context(budget, zone), set[int](), {row.place: row for row in (*around, *hits)}
    optional = []
    for hit in hits:
        if not context.add(hit, cut_to_fit=not included):
            continue
        included.add(hit.key)
        if hit.place is not None:
            before, after = at.get(hit.place - 1), at.get(hit.place + 1)
            needs_before = before is not None and (before.flags & ASKS or hit.words < _STANDS_ALONE_WORDS)
            for neighbour, needed in ((before, needs_before), (after, hit.flags & ASKS)):
                # A long reply is left for last, so that it does not push better hits out.
                if neighbour is not None and needed and neighbour.whole:
                    context.add(neighbour)
                elif neighbour is not None:
                    optional.append(neighbour)
    for neighbour in optional:
        context.add(neighbour)
    return context.text(), included


def _shorten(line: str, room: int) -> str:
    if estimate_tokens(line) <= room:
        return line
    while line and estimate_tokens(line + _CUT) > room:
        line = line[: len(line) * 9 // 10]
    return line and line + _CUT
