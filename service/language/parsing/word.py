"""DOCX, streamed from its archive so that a long document is never one tree in memory."""

import re
import zipfile
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element

from service.language.parsing.formatting import LOWERED, RAISED, STRUCK, marked
from service.language.parsing.model import Parsed
from service.language.parsing.outline import Outline, label

_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_SIDE_PART = re.compile(r"word/(header|footer|comments|diagrams/data)\d*\.xml")
MAIN_PART = re.compile(r"word/document\d*\.xml")
_HEADING_STYLE = re.compile(r"heading ?([1-9])")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Formatting, tracked removals, reading aids over a word, and the second copy that Word keeps of each text box.
_NOT_TEXT = {"pPr", "rPr", "del", "moveFrom", "rt", "Fallback"}
_SCRIPTS = {"superscript": RAISED, "subscript": LOWERED, "sup": RAISED, "sub": LOWERED}


def read_docx(archive: zipfile.ZipFile, main: str) -> Parsed:
    levels = _style_levels(archive)
    outline = Outline()
    for part in (main, "word/footnotes.xml", "word/endnotes.xml"):
        previous: object = None
        for block in _elements(archive, part, "{*}p", "{*}tr"):
            group: object = None
            if _name(block) == "tr":
                group = next(block.iterancestors("{*}tbl"), None)
                if (row := _text(block)).strip(" |"):
                    outline.add(row, same_paragraph=group is previous)
            elif (level := _level(block, levels)) is not None:
                outline.heading(level, _text(block))
            elif text := _text(block).strip():
                group = "list" if _is_list_item(block) else None
                outline.add(f"- {text}" if group else text, same_paragraph=previous == "list" == group)
            previous = group
    aside = (
        ("Comment: " if side[1] == "comments" else "") + text
        for side in filter(None, map(_SIDE_PART.fullmatch, sorted(archive.namelist())))
        for paragraph in _elements(archive, side[0], "{*}p")
        # A page's number is no text.
        if (text := _text(paragraph).strip()) and not text.isdigit()
    )
    for text in dict.fromkeys(aside):
        outline.add(text)
    titles = [label(title.text or "") for title in _elements(archive, "docProps/core.xml", "{*}title")]
    return Parsed(_MEDIA_TYPE, "".join(titles[:1]) or outline.first_heading, outline.finish())


def _elements(archive: zipfile.ZipFile, part: str, *tags: str) -> Iterator[Element]:
    """The outermost elements with these tags, each freed once it has been used."""
    if part not in archive.namelist():
        return
    with archive.open(part) as stream:
        for _, element in etree.iterparse(stream, tag=tags, resolve_entities=False, no_network=True):
            if next(element.iterancestors(*tags), None) is None:
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]


def _name(element: Element) -> str:
    # Local names serve both the strict and the transitional namespace. An entity's tag is not a string.
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _attribute(element: Element | None, name: str = "val") -> str:
    if element is None or not _name(element):
        return ""
    return str(element.get(element.tag.removesuffix(_name(element)) + name, ""))


def _text(element: Element) -> str:
    name = _name(element)
    if name == "t":
        return element.text or ""
    if name in _CHARACTERS or name in _NOT_TEXT:
        return _CHARACTERS.get(name, "")
    if name == "tr":
        cells = (child for child in element if _name(child) in ("tc", "sdt"))
        return " | ".join(" ".join(_text(cell).split()) for cell in cells)
    text = (" " if name == "tbl" else "").join(map(_text, element))
    if name == "r" and (looks := element.find("{*}rPr")) is not None:
        return _as_it_looks(text, looks)
    # The parts of a formula.
    if name in ("num", "den"):
        return ("/" if name == "den" else "") + (text if text.isalnum() else f"({text})")
    if name == "rad":
        return f"√({text})"
    return f"\n{text}\n" if name == "p" else marked(text, _SCRIPTS.get(name, ""))


def _as_it_looks(text: str, looks: Element) -> str:
    switched_on = {_name(look): value for look in looks if (value := _attribute(look)) not in ("0", "false", "off")}
    if "vanish" in switched_on:
        return ""
    struck = "strike" in switched_on or "dstrike" in switched_on
    return marked(text, STRUCK if struck else _SCRIPTS.get(switched_on.get("vertAlign", ""), ""))


def _is_list_item(paragraph: Element) -> bool:
    style = _attribute(paragraph.find("{*}pPr/{*}pStyle"))
    numbering = _attribute(paragraph.find("{*}pPr/{*}numPr/{*}numId"))
    return style.startswith(("ListBullet", "ListNumber")) or numbering not in ("", "0")


def _level(element: Element, levels: dict[str, int]) -> int | None:
    if outline_level := _attribute(element.find("{*}pPr/{*}outlineLvl")):
        # Level 9 is Word's way of saying body text.
        return int(outline_level) + 1 if outline_level in tuple("012345678") else None
    return levels.get(_attribute(element.find("{*}pPr/{*}pStyle")))


def _style_levels(archive: zipfile.ZipFile) -> dict[str, int]:
    """Heading levels by style id. Word translates ids, but not the names of its own styles."""
    levels = {f"Heading{level}": level for level in range(1, 10)}
    inherits = {}
    for style in _elements(archive, "word/styles.xml", "{*}style"):
        style_id = _attribute(style, "styleId")
        name = _attribute(style.find("{*}name")).lower()
        if name == "title":
            levels[style_id] = 0
        elif heading := _HEADING_STYLE.fullmatch(name):
            levels[style_id] = int(heading[1])
        elif style.find("{*}pPr/{*}outlineLvl") is None:
            inherits[style_id] = _attribute(style.find("{*}basedOn"))
        elif level := _level(style, {}):
            levels[style_id] = level
    return levels | {style_id: levels[base] for style_id, base in inherits.items() if levels.get(base)}
