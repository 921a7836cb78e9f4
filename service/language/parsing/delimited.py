"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from service.language.parsing.model import MAX_FILE_BYTES, Parsed
from service.language.parsing.outline import Outline
from service.language.parsing.tables import SAMPLE_ROWS, add_table, fit

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_COLUMN_NAME = re.compile(r"[^\W\d][\w ()/%.-]{0,39}(?<!\.)")

csv.field_size_limit(MAX_FILE_BYTES)


def read_table(text: str, *, named_as_table: bool) -> Parsed | None:
    """None if the text is not a table. Without a name that says so, it has to look very much like one."""
    if declared := _SEPARATOR_LINE.match(text):
        text = text[declared.end() :]
    sample = text[: 256 * 1024]
    samples = {
        delimiter: list(islice(_rows(sample, delimiter), SAMPLE_ROWS))
        for delimiter in (declared[1] if declared else "\t;,|")
    }
    delimiter = max(samples, key=lambda candidate: fit(samples[candidate]))
    head = samples[delimiter]
    if fit(head)[0] * 3 <= len(head) or not (
        declared or named_as_table or _is_plainly_a_table(head, sample, delimiter)
    ):
        return None

    outline = Outline()
    title = add_table(outline, _rows(text, delimiter))
    warnings = []
    if _has_open_quote(text, delimiter):
        warnings.append("A quotation mark is never closed, so later rows were read as one cell. Close it.")
    media_type = "text/tab-separated-values" if delimiter == "\t" else "text/csv"
    return Parsed(media_type, title, outline.finish(), warnings)


def _reader(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    # StringIO would hold four bytes for every character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    for row in _reader(text, delimiter):
        cells = [" ".join(cell.split()) for cell in row]
        if any(cells):
            yield cells


def _has_open_quote(text: str, delimiter: str) -> bool:
    try:
        for _ in _reader(text, delimiter, strict=True) if '"' in text else ():
            pass
    except csv.Error as error:
        return "end of data" in str(error)
    return False


def _is_plainly_a_table(rows: list[list[str]], sample: str, delimiter: str) -> bool:
    count, _ = fit(rows)
    # Prose puts a space after its commas.
    spaced = f"{delimiter} " in sample.lstrip().partition("\n")[0]
    return count == len(rows) >= 3 and not spaced and all(map(_COLUMN_NAME.fullmatch, rows[0]))
