import re
import unicodedata

_SYMBOL_RUN = re.compile(r"[^\w\x00-\x7f]{30}")


def composed(text: str) -> str:
    """NFC, in linear time. Normalising is quadratic in a run of combining marks, and holds the GIL throughout."""
    return text if text.isascii() else unicodedata.normalize("NFC", _SYMBOL_RUN.sub(_break_marks, text))


def _break_marks(run: re.Match[str]) -> str:
    """Ends a run as Unicode's stream-safe form does. No language's text has one so long."""
    marks = sum(unicodedata.category(character)[0] == "M" for character in run[0])
    return run[0] + "\u034f" if marks == len(run[0]) and "\u034f" not in run[0] else run[0]
