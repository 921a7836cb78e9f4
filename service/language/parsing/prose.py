"""Plain text, Markdown and reStructuredText, kept as written and cut at their headings."""

import re
from collections.abc import Iterator

from service.language.parsing.model import Parsed
from service.language.parsing.outline import cut, label

MARKDOWN = "text/markdown"
RST = "text/x-rst"
PLAIN = "text/plain"

_LINE = re.compile(r".*\n|.+")
_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=[\w#\"'-])(.{0,16000}?\n)(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_FRONT_TITLE = re.compile(r"^title:(.+)", re.MULTILINE)
_FENCE = re.compile(r"\s*(?:[-*+] +|\d+[.)] +)?(`{3,}(?=[^`]*$)|~{3,})")
_HASHES = re.compile(r" {0,3}(#{1,6})[ \t\xa0]+(\S.*)")
_RULE = re.compile(r"""([-=~^"'*+#`_:.%$])\1++""")
_NOT_A_TITLE = re.compile(r" {4}|\t|\s*(?:[-*+>|]\s|<|\.\. )")
_RST_SIGN = re.compile(r"^\.\. (?:[\w:-]+::|_[^\n:]+:)", re.MULTILINE)
_MARKDOWN_SIGN = re.compile(r"(?:\A|\n\n)#{1,6} \S|^```", re.MULTILINE)


def prose_type(text: str) -> str:
    """The kind of a text whose name does not say."""
    if _RST_SIGN.search(text):
        return RST
    return MARKDOWN if _MARKDOWN_SIGN.search(text) else PLAIN


def read_prose(text: str, media_type: str) -> Parsed:
    start, title = 0, None
    if front := _FRONT_MATTER.match(text):
        start = front.end()
        if named := _FRONT_TITLE.search(front[1]):
            title = label(named[1].strip().strip("\"'"))
    find = _markdown_headings if media_type == MARKDOWN else _underlined_headings
    sections = cut(text, find(text, start))
    return Parsed(media_type, title or next((s.heading for s in sections if s.heading), None), sections)


def _markdown_headings(text: str, start: int) -> Iterator[tuple[int, int, str]]:
    fence = ""
    in_comment = False
    paragraph: list[re.Match[str]] = []
    for match in _LINE.finditer(text, start):
        line = match[0].rstrip()
        if fence:
            if line.lstrip().startswith(fence) and not line.lstrip().strip(fence[0]):
                fence = ""
        elif in_comment or line.startswith("<!--"):
            in_comment = "-->" not in line
        elif opening := _FENCE.match(line):
            fence = opening[1]
        elif heading := _HASHES.match(line):
            unclosed = heading[2].rstrip("#")
            yield match.start(), len(heading[1]), unclosed if unclosed.endswith(" ") else heading[2]
        elif _RULE.fullmatch(line):
            if line[0] in "=-" and len(paragraph) == 1 and not _NOT_A_TITLE.match(paragraph[0][0]):
                yield paragraph[0].start(), 1 if line[0] == "=" else 2, paragraph[0][0]
        elif line:
            paragraph = [*paragraph[:1], match]
            continue
        paragraph = []


def _underlined_headings(text: str, start: int) -> Iterator[tuple[int, int, str]]:
    # A style's level is the order in which it first appears.
    levels: dict[tuple[str, bool], int] = {}
    above, title = ("", start), ("", start)
    for match in _LINE.finditer(text, start):
        line = match[0].rstrip()
        overlined = above[0] == line
        if (
            _RULE.fullmatch(line)
            and len(line) >= min(len(title[0]), 4)
            and (overlined or not (above[0] or _NOT_A_TITLE.match(title[0])))
            and any(character.isalnum() for character in title[0])
        ):
            level = levels.setdefault((line[0], overlined), len(levels) + 1)
            yield above[1] if overlined else title[1], level, title[0]
            line, title = "", ("", start)
        above, title = title, (line, match.start())
