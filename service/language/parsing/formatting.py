"""Formatting that changes what text means. Readers mark it, and it is written out once its neighbours are known."""

import re

# Unicode sets these aside for a program's own use.
RAISED, LOWERED, STRUCK, END = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
_MARKED = re.compile(f"([{RAISED}-{STRUCK}])[^{RAISED}-{END}]*+{END}(?:\\1[^{RAISED}-{END}]*+{END})*")
# With the soft hyphen and the word joiner, which would split a word for search.
_UNSEEN = re.compile(f"[{RAISED}-{END}\xad\u2060]")
_PART_OF_WORD = re.compile(r"st|nd|rd|th|e|er|re|ème|[oa]|[^\w+−–-].*", re.DOTALL)
_ONE_TERM = re.compile(r"[+−–-]?\w*")


def marked(text: str, mark: str) -> str:
    """`mark` may be empty."""
    return f"{mark}{text}{END}" if mark and text else text


def written_out(text: str) -> str:
    """As 10^6, 101_2 and ~~struck~~. What reads rightly without a sign, as 1st and H2O do, gets none."""
    return text if text.isascii() else _UNSEEN.sub("", _MARKED.sub(_write, text))


def _write(found: re.Match[str]) -> str:
    whole = _UNSEEN.sub("", found[0])
    inner, before, after = (
        whole.strip(),
        found.string[found.start() - 1 : found.start()],
        found.string[found.end() : found.end() + 1],
    )
    if not inner or (found[1] == RAISED and _PART_OF_WORD.fullmatch(inner)):
        return whole
    if found[1] == STRUCK:
        return whole.replace(inner, f"~~{inner}~~", 1)
    if found[1] == LOWERED and not before.isdigit():
        return whole
    term = inner if _ONE_TERM.fullmatch(inner) and not after.isdigit() else f"({inner})"
    return whole.replace(inner, ("^" if found[1] == RAISED else "_") + term, 1)
