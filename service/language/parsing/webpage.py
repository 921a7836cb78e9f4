"""HTML, read as a stream of events so that memory follows the text and not the markup."""

import re
from collections.abc import Mapping
from itertools import count
from typing import Any, NamedTuple

from lxml import etree

from service.language.parsing.model import Parsed
from service.language.parsing.outline import Outline, label

_SKIPPED = {"script", "style", "noscript", "template", "svg", "nav", "iframe", "select", "button"}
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

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        here = self._open[-1]
        if here.skipped or _is_chrome(tag, attributes, here):
            self._open.append(_Context(skipped=True))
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
            )
            self._starts_item |= tag in ("li", "tr")
            if tag == "li":
                self._bullet = "- "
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
        self._open.append(here)

    def end(self, tag: str) -> None:
        if tag in _BLOCKS and not self._open[-1].skipped:
            self._boundary(tag)
            if tag == "li":
                self._bullet = ""
        if len(self._open) > 1:
            self._open.pop()

    def data(self, text: str) -> None:
        here = self._open[-1]
        if here.title:
            self.title = (self.title + text)[:1000]
        elif not here.skipped:
            self._text.append(text if here.pre else _SPACES.sub(" ", text))

    def close(self) -> None:
        self._flush()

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
    if tag in _SKIPPED:
        # An accordion puts a button inside each of its headings.
        return not (tag == "button" and parent.level)
    if tag == "footer" and not parent.article:
        return True
    if not attributes or tag in ("html", "body"):
        return False
    names = f"{attributes.get('class', '')} {attributes.get('id', '')}".split()
    return (
        "hidden" in attributes
        or attributes.get("role") in _CHROME_ROLES
        or bool(_INVISIBLE.search(attributes.get("style", "")))
        or (tag in ("div", "ul", "ol", "a") and not _CHROME_NAMES.isdisjoint(names))
        or (not parent.article and "footer" in names)
    )


def read_html(text: str) -> Parsed:
    collector = _Collector()
    target: Any = collector
    parser = etree.HTMLParser(target=target, encoding="utf-8", no_network=True, huge_tree=True)
    # Browsers show what follows a stray closing tag, where libxml2 may stop.
    parser.feed(_PAGE_END.sub("", text).encode())
    parser.close()

    has_main = any(block.main for block in collector.blocks)
    outline = Outline()
    for block in collector.blocks:
        if block.main or not has_main or block.level == 1:
            if block.level:
                outline.heading(block.level, block.text)
            else:
                outline.add(block.text, same_paragraph=block.same_paragraph)
    return Parsed("text/html", label(collector.title) or outline.first_heading, outline.finish())
