"""Spreadsheets, slides, OpenDocument, RTF and the old Office formats, through anydoc."""

from collections.abc import Iterator, Sequence

import anydoc

from service.language.parsing.formatting import STRUCK, marked
from service.language.parsing.model import Parsed, UnreadableFile, unsupported
from service.language.parsing.outline import Outline
from service.language.parsing.tables import add_table

_OOXML, _ODF = "application/vnd.openxmlformats-officedocument.", "application/vnd.oasis.opendocument."
_MEDIA_TYPES = {
    "xlsx": _OOXML + "spreadsheetml.sheet",
    "pptx": _OOXML + "presentationml.presentation",
    "odt": _ODF + "text",
    "ods": _ODF + "spreadsheet",
    "odp": _ODF + "presentation",
    "rtf": "application/rtf",
    "doc": "application/msword",
    "ppt": "application/vnd.ms-powerpoint",
}


def read_office(data: bytes, warnings: Sequence[str] = ()) -> Parsed:
    kind = anydoc.format_from_bytes(data)
    if kind not in _MEDIA_TYPES:
        raise unsupported("an office file that is no text document, spreadsheet or presentation")
    try:
        # Unlike the library's other calls, this one has no way of sending the file anywhere.
        document = anydoc.to_document(data, kind)
    except anydoc.EncryptedError:
        raise encrypted() from None
    except anydoc.ResourceLimitError as error:
        detail = f"The file is over its reader's limit `{error.limit}`. Split it, or save it as CSV or PDF."
        raise UnreadableFile("unpacks_too_large", detail) from None
    except anydoc.ConvertError:
        detail = "The document is damaged, or of too old a version. Save or download it again."
        raise UnreadableFile("corrupt_file", detail) from None
    outline = Outline()
    for blocks in (document.blocks, *(note.blocks for note in document.notes)):
        _add(outline, blocks, is_spreadsheet=kind in ("xlsx", "ods"))
    is_xls = kind == "xlsx" and not data.startswith(b"PK")
    media_type = "application/vnd.ms-excel" if is_xls else _MEDIA_TYPES[kind]
    return Parsed(media_type, outline.first_heading, outline.finish(), list(warnings))


def encrypted() -> UnreadableFile:
    return UnreadableFile("encrypted_file", "The file is encrypted. Save a copy without the password and send that.")


def _add(outline: Outline, blocks: Sequence[anydoc.Block], *, is_spreadsheet: bool) -> None:
    for block in blocks:
        if block.kind == "heading":
            outline.heading(block.level or 1, _inline(block.content))
        elif is_spreadsheet and block.table is not None:
            add_table(outline, filter(any, _rows(block.table)))
        else:
            outline.add("\n".join(_lines([block])))


def _lines(blocks: Sequence[anydoc.Block]) -> Iterator[str]:
    for block in blocks:
        if (listed := block.list) is not None:
            for number, item in enumerate(listed.items, listed.start):
                marker = item.marker_label or ("-" if listed.marker == "bullet" else f"{number}.")
                if text := "\n".join(_lines(item.blocks)):
                    yield f"{marker} {text}"
        elif block.table is not None:
            yield from map(" | ".join, filter(any, _rows(block.table)))
        elif block.blocks:
            yield from _lines(block.blocks)
        elif text := (block.text or _inline(block.content)).strip():
            yield text


def _rows(table: anydoc.Table) -> Iterator[list[str]]:
    for row in table.grid:
        yield [" ".join(" ".join(_lines(cell.blocks)).split()) if (cell := slot.cell) else "" for slot in row]


def _inline(parts: Sequence[anydoc.Inline] | None) -> str:
    return "".join(map(_text, parts or ()))


def _text(part: anydoc.Inline) -> str:
    if part.kind == "line_break":
        return "\n"
    if part.kind == "checkbox":
        return "[x] " if part.checked else "[ ] "
    if part.alt:
        return f" {part.alt} "
    return marked(part.text or _inline(part.content), STRUCK if part.style and part.style.strike else "")
