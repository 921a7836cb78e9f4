"""HTML, read as a stream of events so that memory follows the text and not the markup."""

import re
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any, NamedTuple

from lxml import etree

from service.language.parsing.formatting import LOWERED, RAISED, STRUCK, marked
from service.language.parsing.model import Parsed
from service.language.parsing.outline import Outline, label

_SKIPPED = {"script", "style", "noscript", "template", "svg", "nav", "iframe", "datalist"}
# Tracked removals, reading aids over a word, and a formula's second copy.
_SKIPPED |= {"del", "rt", "rp", "annotation", "annotation-xml"}
_MARKS = {"sup": RAISED, "sub": LOWERED, "s": STRUCK, "strike": STRUCK}
# They stand apart from their neighbours without being blocks.
_BOXES = {"button", "label", "legend", "textarea", "mn", "mo"}
_NOT_FILLED_IN = {"hidden", "password", "submit", "reset", "image", "file"}
_OPENS_ON_A_CLICK = re.compile(r"accordion|collaps|panel|answer|faq|tab-?(?:pane|content)|spoiler", re.IGNORECASE)
_MOST_HIDDEN_UNSAID = 200
_CHROME_ROLES = {"navigation", "banner", "contentinfo", "search", "menu", "menubar"}
_CHROME_NAMES = {"nav", "navbar", "breadcrumb", "breadcrumbs", "headerlink", "skip-link"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_GROUPS = {"ul", "ol", "table"}
_BLOCKS = {
    *_HEADINGS,
    *("li", "tr", "dl", "dt", "dd"),
    *_GROUPS,
    *("p", "div", "pre", "blockquote", "section", "article", "main", "header", "footer", "aside", "hr"),
    *("figure", "figcaption", "caption", "details", "summary", "address", "form", "fieldset", "center"),
}
_INVISIBLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_SPACES = re.compile(r"\s+")
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


class _Context(NamedTuple):
    skipped: bool = False
    main: bool = False
    article: bool = False
    pre: bool = False
    cell: bool = False
    title: bool = False
    level: int = 0
    group: int = 0
    mark: str = ""
    hidden: bool = False
    numbers: Iterator[int] | None = None


class _Block(NamedTuple):
    text: str
    level: int
    main: bool
    same_paragraph: bool


class _Collector:
    """An lxml parser target."""

    def __init__(self) -> None:
        self.title = ""
        self.blocks: list[_Block] = []
        self._open = [_Context()]
        self._text: list[str] = []
        self._bullet = ""
        self._cells = 0
        # The items of one list, or the rows of one table, are the lines of one paragraph.
        self._groups = count(1)
        self._last_group = 0
        self._starts_item = False
        # What buttons and tabs have said that they open, and whether one has just ended.
        self._controlled: set[str] = set()
        self._after_button = False
        self.hidden_characters = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        here = self._open[-1]
        if here.skipped or _is_chrome(tag, attributes, here):
            self._open.append(_Context(skipped=True, hidden=here.hidden and tag not in _SKIPPED))
            return
        if self._stays_hidden(tag, attributes):
            self._open.append(_Context(skipped=True, hidden=True))
            return
        if tag in _BLOCKS:
            self._boundary(tag)
            main = here.main or tag == "main" or attributes.get("role") == "main"
            here = _Context(
                main=main,
                article=main or here.article or tag in ("article", "section", "blockquote"),
                pre=here.pre or tag == "pre",
                cell=here.cell and tag != "table",
                level=_HEADINGS.get(tag, here.level),
                group=here.group or (next(self._groups) if tag in _GROUPS else 0),
                mark=here.mark,
                numbers=_numbers(attributes) if tag == "ol" else None if tag == "ul" else here.numbers,
            )
            self._starts_item |= tag in ("li", "tr")
            if tag == "li":
                self._bullet = f"{next(here.numbers)}. " if here.numbers else "- "
            elif tag == "tr":
                self._cells = 0
        elif tag in ("td", "th"):
            self._text.append(" | " if self._cells else "")
            self._cells += 1
            here = here._replace(cell=True)
        elif tag == "title":
            here = here._replace(title=True)
        elif tag == "br":
            self._text.append(" " if here.cell else "\n")
        elif tag == "img" and attributes.get("alt") and not here.level:
            self.data(f" {attributes['alt']} ")
        elif tag == "input":
            self.data(f" {_filled_in(attributes)} ")
        elif tag in _BOXES or tag == "option":
            self._text.append(" ")
        elif mark := _MARKS.get(tag) or (attributes and _mark_of_style(attributes.get("style", ""))):
            here = here._replace(mark=mark)
        self._open.append(here)

    def end(self, tag: str) -> None:
        if tag in _BLOCKS and not self._open[-1].skipped:
            self._boundary(tag)
            if tag == "li":
                self._bullet = ""
        elif tag in _BOXES or tag == "option":
            self._text.append(" ")
        # A question's button is often inside a heading.
        self._after_button = tag == "button" or (self._after_button and tag in _HEADINGS)
        if len(self._open) > 1:
            self._open.pop()

    def data(self, text: str) -> None:
        here = self._open[-1]
        if here.title:
            self.title = (self.title + text)[:1000]
        elif not here.skipped:
            self._text.append(marked(text if here.pre else _SPACES.sub(" ", text), here.mark))
        elif here.hidden:
            self.hidden_characters += len(text.strip())

    def close(self) -> None:
        self._flush()

    def _stays_hidden(self, tag: str, attributes: Mapping[str, str]) -> bool:
        """What a click opens, such as an accordion's answer, is part of the page."""
        after_button, self._after_button = self._after_button, False
        if not attributes or tag in ("html", "body"):
            return False
        for name in ("aria-controls", "data-bs-target", "data-target"):
            self._controlled.update(attributes.get(name, "").replace("#", "").split())
        if "hidden" not in attributes and not _INVISIBLE.search(attributes.get("style", "")):
            return False
        named = " ".join(attributes.get(name, "") for name in ("class", "id", "role"))
        opens = after_button or attributes.get("id") in self._controlled or _OPENS_ON_A_CLICK.search(named)
        return not (opens or attributes.get("hidden") == "until-found" or attributes.get("role") == "region")

    def _boundary(self, tag: str) -> None:
        # A row stays on one line, unless the table is only there to lay out a page.
        if self._open[-1].cell and tag not in _HEADINGS and tag not in ("table", "pre"):
            self._text.append(" ")
        else:
            self._flush()

    def _flush(self) -> None:
        here = self._open[-1]
        text = "".join(self._text)
        self._text.clear()
        if not text.strip(" |\n\t"):
            return
        if here.pre:
            text = text.lstrip("\n").rstrip()
        else:
            text = self._bullet + "\n".join(" ".join(line.split()) for line in text.strip().split("\n"))
        continues = self._starts_item and here.group == self._last_group
        self.blocks.append(_Block(text, here.level, here.main, continues))
        self._bullet, self._starts_item, self._last_group = "", False, here.group


def _is_chrome(tag: str, attributes: Mapping[str, str], parent: _Context) -> bool:
    if tag in _SKIPPED or (tag == "option" and "selected" not in attributes):
        return True
    if tag == "footer" and not parent.article:
        return True
    if not attributes or tag in ("html", "body"):
        return False
    names = f"{attributes.get('class', '')} {attributes.get('id', '')}".split()
    return (
        attributes.get("role") in _CHROME_ROLES
        or (tag in ("div", "ul", "ol", "a") and not _CHROME_NAMES.isdisjoint(names))
        or (not parent.article and "footer" in names)
    )


def _numbers(attributes: Mapping[str, str]) -> Iterator[int]:
    start = attributes.get("start", "")[:9]
    return count(int(start) if start.isdecimal() else 1)


def _filled_in(attributes: Mapping[str, str]) -> str:
    kind = attributes.get("type", "").lower()
    if kind in ("checkbox", "radio"):
        return "[x]" if "checked" in attributes else "[ ]"
    return "" if kind in _NOT_FILLED_IN else attributes.get("value", "")


def _mark_of_style(style: str) -> str:
    """As word processors write it when they save a page."""
    if "line-through" in style:
        return STRUCK
    raised = re.search(r"vertical-align\s*:\s*(super|sub)", style)
    return "" if raised is None else RAISED if raised[1] == "super" else LOWERED


def read_html(text: str) -> Parsed:
    outline = Outline()
    title, warnings = add_html(outline, text)
    return Parsed("text/html", title or outline.first_heading, outline.finish(), warnings)


def add_html(outline: Outline, text: str) -> tuple[str, list[str]]:
    """Returns its title, and any warning."""
    collector = _Collector()
    target: Any = collector
    parser = etree.HTMLParser(target=target, encoding="utf-8", no_network=True, huge_tree=True)
    # Browsers show what follows a stray closing tag, where libxml2 may stop.
    parser.feed(_PAGE_END.sub("", text).encode())
    parser.close()

    # A page whose `main` is the smaller part has its content elsewhere too.
    inside, outside = (sum(len(one.text) for one in collector.blocks if one.main is main) for main in (True, False))
    has_main = inside > 0 and outside < max(inside, _MOST_HIDDEN_UNSAID)
    for block in collector.blocks:
        if block.main or not has_main or block.level == 1:
            if block.level:
                outline.heading(block.level, block.text)
            else:
                outline.add(block.text, same_paragraph=block.same_paragraph)
    hidden = collector.hidden_characters
    warnings = [f"{hidden} characters that the page hides were left out."] if hidden > _MOST_HIDDEN_UNSAID else []
    return label(collector.title), warnings
