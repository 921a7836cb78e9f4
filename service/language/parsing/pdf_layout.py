"""A PDF page's paragraphs. It has only characters, so words and lines are worked out from where those stand."""

import ctypes
import re
import unicodedata
from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from service.language.parsing.formatting import RAISED, marked

# PDFium marks a hyphen at the end of a line, and leaves the line break out.
_HYPHENS = ("\x02", "\ufffe")
_LINE = re.compile(r"\S[^\r\n\x02\ufffe]*[\x02\ufffe]?")
# A word that may end in an exponent, or a word of a script that runs from the right.
_DOUBTFUL = re.compile(r"(?<![\w−-])([\w−-]{1,40}\d)(?!\w)|[\u05d0-\u05f2\u0620-\u065f\u066e-\u06d3]{2,}")
_LIGATURES = re.compile("[\ufb00-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc]+")
_NOT_A_WORD = re.compile(r"[\d@/\\_=-]|\w[.:]\w")
_KEEPING_A_HYPHEN = re.compile(r"\W*(?:self|well|half|non|\w)", re.IGNORECASE)
_ALEFS, _LAM = "اأإآ", "ل"


class _Place(NamedTuple):
    x: float
    y: float
    height: float


class _Characters:
    def __init__(self, layer: pdfium.PdfTextPage) -> None:
        self._layer = layer
        self.content: str = layer.get_text_range(errors="surrogatepass")
        self._wide = [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", self.content)]
        self._x, self._y, self._box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()

    def place(self, at: int) -> _Place:
        index = self._index(at)
        raw.FPDFText_GetCharOrigin(self._layer, index, self._x, self._y)
        raw.FPDFText_GetLooseCharBox(self._layer, index, self._box)
        return _Place(self._box.left, self._y.value, self._box.top - self._box.bottom)

    def is_upright(self, at: int) -> bool:
        return bool(raw.FPDFText_GetCharAngle(self._layer, self._index(at)) < 1)

    def _index(self, at: int) -> int:
        # PDFium counts in UTF-16 units.
        return int(raw.FPDFText_GetCharIndexFromTextIndex(self._layer, at + bisect_left(self._wide, at)))


def page_text(layer: pdfium.PdfTextPage) -> str:
    """A paragraph ends where the gap to the next line is unusually wide."""
    characters = _Characters(layer)
    lines = [
        (_line(characters, found), characters.place(found.start())) for found in _LINE.finditer(characters.content)
    ]
    if not lines:
        return ""
    gaps = [above.y - below.y for (_, above), (_, below) in pairwise(lines)]
    steps = sorted(gap for gap, (_, place) in zip(gaps, lines, strict=False) if gap > place.height / 2)
    usual = steps[len(steps) // 4] if steps else 0
    parts = [lines[0][0]]
    for gap, (text, place) in zip(gaps, lines[1:], strict=True):
        if parts[-1].endswith(_HYPHENS):
            joint = _joint(parts[-1][:-1].rpartition(" ")[2], text.partition(" ")[0], characters.content)
            parts[-1] = parts[-1][:-1] + joint
        elif not re.search(r"(?:\w|://\S*)-$", parts[-1][-200:]):
            parts.append("\n\n" if abs(gap) > min(1.3 * usual, 2.5 * place.height) else "\n")
        parts.append(text)
    text = "".join(parts).replace(_HYPHENS[0], "-").replace(_HYPHENS[1], "-")
    return _LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


def _joint(before: str, after: str, page: str) -> str:
    """What a hyphen at the end of a line stands for. Only a plain word is ever broken to fit."""
    if after in ("and", "or", "und", "oder"):
        return "- "
    if not after[0].islower() or _NOT_A_WORD.search(before + after) or _KEEPING_A_HYPHEN.fullmatch(before):
        return "-"
    return "-" if f"{before}-{after.rstrip('.,;:')}" in page else ""


def _line(characters: _Characters, line: re.Match[str]) -> str:
    def mended(word: re.Match[str]) -> str:
        return (_with_exponent if word[1] else _from_the_right)(characters, word[0], line.start() + word.start())

    return _DOUBTFUL.sub(mended, line[0].rstrip())


def _with_exponent(characters: _Characters, word: str, start: int) -> str:
    base = characters.place(start)

    def is_raised(at: int) -> bool:
        place = characters.place(start + at)
        return place.height < 0.9 * base.height and base.height / 6 < place.y - base.y < base.height

    end = len(word)
    while end > 1 and is_raised(end - 1):
        end -= 1
    return word[:end] + marked(word[end:], RAISED)


def _from_the_right(characters: _Characters, word: str, start: int) -> str:
    """PDFium leaves some words as they are drawn, and turns round the two letters of one glyph with the rest."""
    letters = [(letter, characters.place(start + at).x) for at, letter in enumerate(word)]
    if letters[0][1] < letters[-1][1] - 1 and characters.is_upright(start):
        letters.reverse()
    for at, ((one, x), (other, next_x)) in enumerate(pairwise(letters.copy())):
        if one in _ALEFS and other == _LAM and x == next_x:
            letters[at : at + 2] = letters[at + 1], letters[at]
    return "".join(letter for letter, _ in letters)
