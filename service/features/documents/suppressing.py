"""Keeping suppressed text out of a file that is indexed again, under its own path or another in its source."""

from collections.abc import Sequence
from typing import NamedTuple

from service.language.parsing.model import Parsed
from service.language.text.chunking import Chunk, Section
from service.language.text.headings import hide_headings, title_without
from service.language.text.units import pieces, plain, without
from service.store.suppressions import Hashes
from tenants.hashing import keyed_hash

# Shorter pieces ("## Notes") are too common to say that a file holds another's text.
_TELLING_LENGTH = 30


class Redacted(NamedTuple):
    sections: list[Section]
    title: str | None
    # The suppressions that took text out, including those from other paths, which now hold for this one too.
    applied: Hashes


def redact_file(parsed: Parsed, own: Hashes, others: Hashes, stored: Sequence[Chunk]) -> Redacted:
    """Another path's suppressions apply when its text arrives here, as by a rename, a copy or a move."""
    if not own and not others:
        return Redacted(parsed.sections, parsed.title, {})
    texts = {piece for section in parsed.sections for piece in pieces(section.text)}
    held = plain(" ".join(part.text for part in stored)) if others else ""
    unwanted: set[str] = set()
    applied: Hashes = {}
    for key in own.keys() | others.keys():
        mine, theirs = own.get(key, set()), others.get(key, set())
        found = {digest: text for text in texts if (digest := keyed_hash(key, text)) in mine or digest in theirs}
        arrived = [text for digest, text in found.items() if digest not in mine and text not in held]
        if not (arrived and (theirs <= found.keys() or max(map(len, arrived)) >= _TELLING_LENGTH)):
            found = {digest: text for digest, text in found.items() if digest in mine}
        if found:
            applied[key] = set(found)
            unwanted.update(found.values())
    return Redacted(*_take_out(parsed, unwanted), applied)


def _take_out(parsed: Parsed, unwanted: set[str]) -> tuple[list[Section], str | None]:
    if not unwanted:
        return parsed.sections, parsed.title
    removed: list[str] = []
    sections = [
        Section(without(section.text, unwanted.__contains__, taken=removed), section.heading, section.page)
        for section in parsed.sections
    ]
    gone = "\n".join(removed)
    return hide_headings(sections, gone), title_without(parsed.title, gone, sections)
