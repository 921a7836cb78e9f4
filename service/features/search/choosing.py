"""Decides what goes into `recall`'s context, by how likely each thing is to help for the room that it takes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from service.features.search.context import WHOLE, Context, Known
from service.features.search.deciding import Found
from service.language.ranking.passage import ASKS, STARTS_IN_ECHO
from service.language.statements.echoes import without_echoes
from service.language.statements.knowledge import Knowledge, Statement
from service.language.statements.reading import Request
from service.language.statements.topics import PASSING
from service.language.text.units import plain
from service.store.candidates import HitRow
from tenants.pacing import give_way

# A turn of fewer words, such as "Yes, on Friday", needs the one before it.
_STANDS_ALONE_WORDS = 8
# A turn this short is given whole in its statements' place, so that nothing is said twice.
_SHORT_TURN_WORDS = 25
# Pins and rules leave this much of the budget to the query.
_QUERY_SHARE = 0.3
# Rules are guessed, so beyond room for a few they leave more.
_SHARE_AFTER_RULES, _ROOM_FOR_RULES = 0.75, 60
_LIKELY_RULE = 0.65
# A statement's worth is the chance that it is needed. These put the rest on that scale.
_PASSAGE_WORTH, _PASSAGE_CONTRAST = 0.3, 2.5
_OF_ITS_HIT = 0.1
_OF_ITS_TOPIC = 0.3
_OUTDATED_SHARE = 0.5
_PASSING_SHARE = 0.3
_LEAST_BEARING = 0.05


class Material(NamedTuple):
    user: str | None
    hits: Sequence[Found]
    around: Sequence[HitRow]
    pins: Sequence[HitRow]
    knowledge: Knowledge


class Options(NamedTuple):
    profile: bool
    min_score: float
    with_echoes: bool


class Chooser:
    def __init__(self, context: Context, material: Material, options: Options) -> None:
        self._context, self._material, self._options = context, material, options
        self._knowledge = material.knowledge
        self._at = {row.place: row for row in (*material.around, *(hit.row for hit in material.hits)) if row.place}
        # Chunks that have gone in whole, and the texts that have gone in, so that none comes twice.
        self._shown: set[int] = set()
        self._texts: set[tuple[str | None, str]] = set()
        self._begun: set[int] = set()

    def has(self, row: HitRow) -> bool:
        """Whether its text has gone in, whole or from its start."""
        return row.key in self._shown or row.key in self._begun

    def add_standing(self) -> bool:
        """Pins, then rules from the newest. False if some did not fit."""
        keeping, known = int(_QUERY_SHARE * self._context.left), self._knowledge
        rules = [said for said in reversed(self._own()) if known.rule_chance(said) >= _LIKELY_RULE]
        fitted = [self._add_pin(row, keeping) for row in self._material.pins]
        keeping = max(keeping, min(int(_SHARE_AFTER_RULES * self._context.left), self._context.left - _ROOM_FOR_RULES))
        return all(fitted + [self._add_statement(said, keeping) for said in rules if not known.changed_by(said)])

    def add_for(self, request: Request) -> None:
        ranked: list[tuple[float, Statement | HitRow]] = [
            (_worth(hit, request), hit.row) for hit in self._material.hits
        ]
        ranked += self._statements_for(request)
        ranked.sort(key=lambda item: item[0], reverse=True)
        optional: list[HitRow] = []
        for position, (_, item) in enumerate(ranked):
            if isinstance(item, Statement):
                self._add_statement(item)
            elif self._add_chunk(item, cut_to_fit=not position):
                for neighbour, needed in self._neighbours(item):
                    # A long reply is left for last, so that it does not push better hits out.
                    if needed and neighbour.whole:
                        self._add_chunk(neighbour)
                    else:
                        optional.append(neighbour)
        for neighbour in optional:
            self._add_chunk(neighbour)
        if not self._texts and self._material.hits:
            self._add_chunk(self._material.hits[0].row, cut_to_fit=True)

    def _statements_for(self, request: Request) -> Iterator[tuple[float, Statement]]:
        bearings = self._knowledge.bearings(request)
        scores = {hit.row.key: hit.score for hit in self._material.hits}
        least = max(self._options.min_score, 0 if self._options.profile else _LEAST_BEARING)
        for said in reversed(self._own()):
            if bearings[said] < least:
                continue
            worth = bearings[said] + _OF_ITS_HIT * scores.get(said.key, 0) ** 2
            worth += _OF_ITS_TOPIC * self._knowledge.topic_overlap(said, request)
            if said.topic in PASSING or self._knowledge.is_about_outsider(said):
                worth *= _PASSING_SHARE
            if (later := self._knowledge.changed_by(said)) is not None and not request.about_past:
                yield worth, later
                worth *= _OUTDATED_SHARE * self._knowledge.still_holds(said)
            yield worth, said

    def _own(self) -> list[Statement]:
        return [said for said in self._knowledge.statements if self._is_own(said)]

    def _is_own(self, said: Statement) -> bool:
        return said.owner == self._material.user and self._knowledge.is_in_voice_of(said.owner, said.name)

    def _neighbours(self, row: HitRow) -> Iterator[tuple[HitRow, bool]]:
        if row.place is not None:
            if before := self._at.get(row.place - 1):
                yield before, bool(before.flags & ASKS) or row.words < _STANDS_ALONE_WORDS
            if after := self._at.get(row.place + 1):
                yield after, bool(row.flags & ASKS)

    def _add_pin(self, row: HitRow, keeping: int) -> bool:
        if self._changes_in(row):
            return self._add_chunk(row, keeping=keeping)
        return self._add_whole(row, self._text_of(row), keeping)

    def _add_statement(self, said: Statement, keeping: int = 0) -> bool:
        give_way()
        text = said.name, plain(said.text)
        later = self._knowledge.changed_by(said)
        if said.key in self._shown or text in self._texts:
            return True
        lines = [_line(later), _line(said)._replace(changed_by=later)] if later else [_line(said)]
        if not self._context.add_known(lines, keeping=keeping):
            return False
        for line in lines:
            self._texts.add((line.said.name, plain(line.text)))
            if isinstance(line.said, Statement) and not line.said.start:
                whole = line.text == line.said.chunk_text.strip()
                (self._shown if whole else self._begun).add(line.said.key)
        return True

    def _add_chunk(self, row: HitRow, *, cut_to_fit: bool = False, keeping: int = 0) -> bool:
        give_way()
        if row.key in self._shown:
            return True
        text, stated = self._text_of(row), self._knowledge.of_chunk(row.key)
        if not cut_to_fit and not self._context.may_fit(row.key, text):
            return False
        if not text or ((row.words >= _STANDS_ALONE_WORDS or stated) and (row.name, plain(text)) in self._texts):
            return False
        changes = self._changes_in(row)
        if stated and self._is_own(stated[0]):
            if stated[0].text == text and self._add_statement(stated[0], keeping):
                return True
            if not changes and row.words <= _SHORT_TURN_WORDS and self._add_whole(row, text, keeping):
                return True
        if not self._context.add_passage(row, text, changes, cut_to_fit=cut_to_fit, keeping=keeping):
            return False
        self._note(row, text)
        return True

    def _add_whole(self, row: HitRow, text: str, keeping: int) -> bool:
        if added := not text or self._context.add_known([Known((row.key, WHOLE), text, row)], keeping=keeping):
            self._note(row, text)
        return added

    def _note(self, row: HitRow, text: str) -> None:
        self._shown.add(row.key)
        self._texts.update(
            (row.name, plain(part)) for part in (text, *(s.text for s in self._knowledge.of_chunk(row.key)))
        )

    def _changes_in(self, row: HitRow) -> list[Known]:
        """An assistant's reply tends to repeat what it was told, so it is outdated along with that."""
        told = self._at.get(row.place - 1) if row.place and row.role == "assistant" else None
        stated = self._knowledge.of_chunk((told or row).key)
        later = [self._knowledge.changed_by(said) for said in stated] or [self._knowledge.successors.get(row.id)]
        return [_line(said) for said in dict.fromkeys(later) if said is not None]

    def _text_of(self, row: HitRow) -> str:
        if row.form != "turn" or self._options.with_echoes:
            return row.text.strip()
        return without_echoes(row.text, starts_inside=bool(row.flags & STARTS_IN_ECHO)).strip()


def _worth(hit: Found, request: Request) -> float:
    share = _OUTDATED_SHARE if hit.outdated_by and not request.about_past else 1.0
    return float(share * _PASSAGE_WORTH * hit.score**_PASSAGE_CONTRAST)


def _line(said: Statement) -> Known:
    return Known((said.key, said.start), said.text, said)
