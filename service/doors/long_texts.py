"""Taking files' texts out of a large JSON upload before it is decoded.

One emoji has Python keep a whole text at four bytes a character, and every step would copy it. As UTF-8 it stays small.
"""

import hashlib
import io
import re

from service.doors.intake import too_large
from service.language.parsing.raw_json import STRING, decode_piece
from service.operations.validation import mend
from service.settings import Settings
from tenants.errors import Invalid

_STRING = re.compile(rb'("text"\s*+:\s*+)?"(' + STRING + rb')(?:"|\Z)', re.DOTALL)
_MAY_BE_WIDE = re.compile(rb"[\x80-\xff]|\\u(?!00)")


def lift_texts(body: bytes, settings: Settings) -> tuple[bytes, dict[str, bytes]]:
    """The body with a name in place of each long `text`, and the texts by name. Equal bodies give equal names."""
    view, rest, start, wide = memoryview(body), list[bytes | memoryview](), 0, 0
    texts: dict[str, bytes] = {}
    for found in _STRING.finditer(body):
        # No other `text` than a file's may be longer than metadata.
        if found.end(2) - found.start(2) <= settings.max_metadata_bytes:
            continue
        if found[1] is None:
            wide += found.end() - found.start() if _MAY_BE_WIDE.search(body, *found.span(2)) else 0
            if wide > settings.max_body_bytes:
                raise too_large(settings.max_body_bytes)
        elif len(text := _as_utf8(body, *found.span(2))) > settings.max_metadata_bytes:
            name = f"{len(texts)}:{hashlib.sha256(text).hexdigest()}"
            texts[name] = text
            rest += view[start : found.start(2)], name.encode()
            start = found.end(2)
    return b"".join([*rest, view[start:]]) if texts else body, texts


def _as_utf8(body: bytes, start: int, end: int) -> bytes:
    text = io.BytesIO()
    try:
        while start < end:
            piece, start = decode_piece(body, start)
            text.write(mend(piece).encode())
    except ValueError:
        raise Invalid("The body is not valid JSON in UTF-8: a `text` holds a bad escape or byte.") from None
    return text.getvalue()
