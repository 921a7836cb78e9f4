"""Keeping suppressed text out of a file that is indexed again, under its own path or another in its source."""

from collections.abc import Iterable
from typing import NamedTuple

from service.adapters.spool import Spool
from service.language.parsing.model import Parsed
from service.language.text.chunking import Chunk, Section
from service.language.text.headings import title_without, with_headings_hidden
from service.language.text.units import absent_from, pieces, without
from service.store.suppressions import Hashes
from tenants.hashing import keyed_hash

# Shorter pieces ("## Notes") are too common to say that a file holds another's text.
_TELLING_LENGTH = 30


class Redacted(NamedTuple):
    sections: Iterable[Section]
    title: str | None
    # The suppressions that took text out, including those from other paths, which now hold for this one too.
    applied: Hashes


def redact_file(parsed: Parsed, own: Hashes, others: Hashes, stored: Iterable[Chunk]) -> Redacted:
    """Another path's suppressions apply when its text arrives here, as by a rename, a copy or a move."""
    if not own and not others:
        return Redacted(parsed.sections, parsed.title, {})
    unwanted: set[str] = set()
    applied: Hashes = {}
    for key, found in _find(parsed.sections, own, others).items():
        mine, theirs = own.get(key, set()), others.get(key, set())
        foreign = {text for digest, text in found.items() if digest not in mine}
        arrived = absent_from((part.text for part in stored), foreign)
        if not (arrived and (theirs <= found.keys() or max(map(len, arrived)) >= _TELLING_LENGTH)):
            found = {digest: text for digest, text in found.items() if digest in mine}
        if found:
            applied[key] = set(found)
            unwanted.update(found.values())
    return Redacted(*_take_out(parsed, unwanted), applied)


def _find(sections: Iterable[Section], own: Hashes, others: Hashes) -> dict[bytes, dict[str, str]]:
    """The suppressed pieces that are there, by key and digest."""
    wanted = {key: own.get(key, set()) | others.get(key, set()) for key in own.keys() | others.keys()}
    found: dict[bytes, dict[str, str]] = {key: {} for key in wanted}
    for section in sections:
        texts = set(pieces(section.text))
        for key, digests in wanted.items():
            found[key] |= {digest: text for text in texts if (digest := keyed_hash(key, text)) in digests}
    return found


def _take_out(parsed: Parsed, unwanted: set[str]) -> tuple[Iterable[Section], str | None]:
    if not unwanted:
        return parsed.sections, parsed.title
    removed: dict[str, None] = {}
    sections = Spool(Section)
    for section in parsed.sections:
        taken: list[str] = []
        sections.append(
            Section(without(section.text, unwanted.__contains__, taken=taken), section.heading, section.page)
        )
        removed |= dict.fromkeys(taken)
    gone = "\n".join(removed)
    return Spool(Section, with_headings_hidden(sections, gone)), title_without(parsed.title, gone, sections)
