"""Making what a file holds safe to handle a section at a time."""

import re
from collections.abc import Iterator

from service.language.parsing.model import Parsed
from service.language.text.chunking import Section
from service.language.text.units import stretches

# Spaces count for nothing in the size of a chunk, so only this keeps one from holding a whole file.
_MOST_SPACES = 1000
_LONG_GAP = re.compile(rf"(?<!\s)(\s{{{_MOST_SPACES}}})\s+")


def fitted(parsed: Parsed) -> Iterator[Section]:
    """Its sections, with long ones cut in several. It may add to the warnings."""
    gaps = 0
    for section in parsed.sections:
        text, shortened = _LONG_GAP.subn(r"\1", section.text)
        gaps += shortened
        for stretch in stretches(text):
            yield Section(stretch, section.heading, section.page)
    if gaps:
        parsed.warnings.append(f"Runs of spaces and blank lines were cut to {_MOST_SPACES} characters.")
