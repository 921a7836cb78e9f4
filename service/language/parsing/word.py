"""DOCX, streamed from its archive so that a long document is never one tree in memory."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from lxml import etree
from lxml.etree import _Element as Element

from service.language.parsing.model import MIB, Parsed, UnreadableFile
from service.language.parsing.outline import Outline, label

MAX_UNPACKED_BYTES = 256 * MIB
# Word's XML packs to between a fifth and a fiftieth. Far past that, a tiny file would keep a parser busy for a minute.
_TIGHTEST_PACKING = 100
_ALWAYS_UNPACKED = 8 * MIB
_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_MAIN_PART = re.compile(r"word/document\d*\.xml")
_HEADING_STYLE = re.compile(r"heading ?([1-9])")
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Formatting, tracked removals, and the second copy that Word keeps of each text box.
_NOT_TEXT = {"pPr", "rPr", "del", "moveFrom", "Fallback"}
_DAMAGED = "The DOCX or ZIP file is damaged or incomplete. Save or download it again."


def read_docx(data: bytes) -> Parsed:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _read(archive, _main_part(archive, len(data)))
    except etree.XMLSyntaxError as error:
        if "memory" in str(error).lower():
            raise MemoryError from None
        raise UnreadableFile("corrupt_file", _DAMAGED) from None
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        raise UnreadableFile("corrupt_file", _DAMAGED) from None


def _main_part(archive: zipfile.ZipFile, size: int) -> str:
    members = archive.infolist()
    if any(member.flag_bits & 1 for member in members):
        raise UnreadableFile("encrypted_file", "The archive is encrypted. Send its files without a password.")
    # zipfile never returns more than a member's stated size, so the stated sizes can be trusted.
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise UnreadableFile(
            "unpacks_too_large",
            f"The file unpacks to more than {MAX_UNPACKED_BYTES // MIB} MiB. Split it into smaller files.",
        )
    xml = [member for member in members if member.filename.endswith(".xml")]
    packed = min(sum(member.compress_size for member in xml), size)
    if sum(member.file_size for member in xml) > max(_ALWAYS_UNPACKED, _TIGHTEST_PACKING * packed):
        raise UnreadableFile(
            "unpacks_too_large",
            f"The file unpacks to more than {_TIGHTEST_PACKING} times its size. Save it as plain text or PDF.",
        )
    main = next(filter(_MAIN_PART.fullmatch, archive.namelist()), None)
    if main is None:
        raise UnreadableFile(
            "unsupported_format",
            "The file is a spreadsheet, slide deck or other archive, not a Word document. "
            "Export it as CSV, PDF or DOCX, or unpack it and send its files.",
        )
    return main


def _read(archive: zipfile.ZipFile, main: str) -> Parsed:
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
    if element is None:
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
    return f"\n{text}\n" if name == "p" else text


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
