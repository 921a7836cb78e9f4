"""Jupyter notebooks, as the Markdown that their cells and outputs make."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from service.language.parsing.decoding import clean
from service.language.parsing.model import Parsed
from service.language.parsing.prose import MARKDOWN, read_prose

_Lines = str | list[str]
_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_STANDS_FOR_A_PICTURE = re.compile(r"<[^\n]*>")


class _Output(msgspec.Struct):
    text: _Lines = ""
    data: dict[str, Any] = {}
    ename: str = ""
    evalue: str = ""


class _Cell(msgspec.Struct):
    cell_type: str
    source: _Lines
    outputs: list[_Output] = []


class _Notebook(msgspec.Struct):
    nbformat: int
    cells: list[_Cell]


def read_notebook(text: str) -> Parsed | None:
    """None if it is other JSON."""
    try:
        cells = msgspec.json.decode(text, type=_Notebook).cells
    except (ValueError, RecursionError):
        return None
    markdown = clean("".join(f"{part}\n\n" for cell in cells for part in _parts(cell)))
    return msgspec.structs.replace(read_prose(markdown, MARKDOWN), media_type="application/x-ipynb+json")


def _parts(cell: _Cell) -> Iterator[str]:
    if source := "".join(cell.source).strip("\n"):
        yield source if cell.cell_type == "markdown" else f"````\n{source}\n````"
    for output in cell.outputs:
        shown = output.text or output.data.get("text/markdown") or output.data.get("text/plain") or ""
        text = f"{output.ename}: {output.evalue}" if output.ename else "".join(map(str, shown)).strip("\n")
        if text and not _STANDS_FOR_A_PICTURE.fullmatch(text):
            yield f"````output\n{_COLOURS.sub('', text)}\n````"
