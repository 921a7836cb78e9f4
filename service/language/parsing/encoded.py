"""Pictures and other data that a file holds as base64 or hex. They would fill chunks that nothing could find."""

import re

from msgspec import structs

from service.language.parsing.model import Parsed

# Wrapped or not, and perhaps with JSON's escapes.
_RUN = re.compile(
    r"(?<=;base64,)(?:[A-Za-z0-9+/_=%-]|\\/)++(?:\s++[A-Za-z0-9+/=]{60,}+)*+"
    r"|(?<![A-Za-z0-9+/])(?:[A-Za-z0-9+/]{60,}+(?:\n|\\n)?+)++[A-Za-z0-9+/]{0,59}+={0,2}"
)
_SHORTEST, _SHORTEST_IN_URL = 2000, 100
# More than any text without spaces has, unless it is a code.
_FEWEST_KINDS = 16


def without_encoded_data(parsed: Parsed) -> Parsed:
    count = 0

    def shortened(found: re.Match[str]) -> str:
        nonlocal count
        in_url = found.string.endswith(";base64,", 0, found.start())
        is_code = len(found[0]) >= _SHORTEST and len(set(found[0])) >= _FEWEST_KINDS
        # A column of hashes or ids is text.
        is_list = "\n" in found[0] and not set(found[0]) & set("+/")
        if len(found[0]) >= _SHORTEST_IN_URL if in_url else is_code and not is_list:
            count += 1
            return "[data]" + "\n" * found[0].endswith("\n")
        return found[0]

    sections = [structs.replace(section, text=_RUN.sub(shortened, section.text)) for section in parsed.sections]
    warnings = [f"Encoded data, such as a picture, was left out in {count} places."] if count else []
    return structs.replace(parsed, sections=sections, warnings=[*parsed.warnings, *warnings])
