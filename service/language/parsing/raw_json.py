"""JSON as it was sent. Decoded, it may take fifty times the room, so it is measured first, or decoded in pieces."""

import json
import re

# The bytes between the quotes of a string.
STRING = rb'[^"\\]*+(?:\\.[^"\\]*+)*+'
_WINDOW = 64 * 1024
_MARKS = b"[{,:"
_NOT_MARKS = bytes(set(range(256)).difference(_MARKS))
# Up to 256 kB of a string, which end in the middle of no escape, surrogate pair or character.
_PIECE = re.compile(
    rb'(?:[^"\\]{1,256}+[\x80-\xbf]{0,3}+|\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.){0,1000}+', re.DOTALL
)


def has_more_values(data: bytes | bytearray, most: int) -> bool:
    """Whether UTF-8 JSON has over `most` keys and values. Each is counted by the mark that comes before it."""
    count, in_string, escape = 0, False, b""
    for start in range(0, len(data) if len(data) > most else 0, _WINDOW):
        window = (escape + data[start : start + _WINDOW]).replace(b"\\\\", b"").replace(b'\\"', b"")
        escape = b"\\" if window.endswith(b"\\") else b""
        parts = window.split(b'"')
        count += len(b"".join(parts[in_string::2]).translate(None, _NOT_MARKS))
        if count > most:
            return True
        in_string ^= len(parts) % 2 == 0
    return False


def decode_piece(data: bytes | bytearray, start: int) -> tuple[str, int]:
    """The next characters of a string, and where they end: at `start` if it has no more. Raises `ValueError`."""
    piece = _PIECE.match(data, start)
    assert piece is not None
    return json.loads(f'"{piece[0].decode()}"'), piece.end()
