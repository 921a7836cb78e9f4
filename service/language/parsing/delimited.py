"""CSV and TSV: each row becomes a paragraph that names its columns, so it reads on its own."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from service.language.parsing.model import MAX_FILE_BYTES, Parsed
from service.language.parsing.outline import Outline, label

_SAMPLE_ROWS = 100
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_NUMBER = re.compile(r"[-+$€£]?\d[\d.,:/ -]*%?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_COLUMN_NAME = re.compile(r"[^\W\d][\w ()/%.-]{0,39}(?<!\.)")

csv.field_size_limit(MAX_FILE_BYTES)


def read_table(text: str, *, named_as_table: bool) -> Parsed | None:
    """None if the text is not a table. Without a name that says so, it has to look very much like one."""
    if declared := _SEPARATOR_LINE.match(text):
        text = text[declared.end() :]
    sample = text[: 256 * 1024]
    samples = {
        delimiter: list(islice(_rows(sample, delimiter), _SAMPLE_ROWS))
        for delimiter in (declared[1] if declared else "\t;,|")
    }
    delimiter = max(samples, key=lambda candidate: _fit(samples[candidate]))
    head = samples[delimiter]
    if _fit(head)[0] * 3 <= len(head) or not (
        declared or named_as_table or _is_plainly_a_table(head, sample, delimiter)
    ):
        return None

    outline = Outline()
    rows = _rows(text, delimiter)
    titles = [" ".join(filter(None, row)) for row in islice(rows, _title_rows(head))]
    for title in titles:
        outline.add(title)
    first = next(rows)
    names: list[str] = []
    if len(head) > len(titles) + 1 and not _has_numbers(first):
        names = [label(cell) for cell in first]
    for row in rows if names else chain([first], rows):
        cells = [f"{name}: {cell}" if name else cell for name, cell in zip_longest(names, row) if cell]
        outline.add(("\n" if names else " | ").join(cells))

    warnings = []
    if _has_open_quote(text, delimiter):
        warnings.append("A quotation mark is never closed, so later rows were read as one cell. Close it.")
    media_type = "text/tab-separated-values" if delimiter == "\t" else "text/csv"
    return Parsed(media_type, label(titles[0]) if titles else None, outline.finish(), warnings)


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


def _fit(rows: list[list[str]]) -> tuple[int, int]:
    """How many rows share the commonest width above one, and that width."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _title_rows(rows: list[list[str]]) -> int:
    """The number of rows above the header, which fill far fewer cells than the table does."""
    filled = [sum(map(bool, row)) for row in rows]
    usual = Counter(count for count in filled if count > 1).most_common(1)
    needed = max(2, usual[0][0] // 2 + 1) if usual else 1
    width = _fit(rows)[1]
    for index, row in enumerate(rows[:10]):
        # Data-frame exports leave the first column unnamed.
        if len(row) == width and all(row[1:]):
            return index
        # A fuller row of words with numbers beneath it is the real header.
        below = rows[index + 1 : index + 3]
        outdone = list(map(_has_numbers, below)) == [False, True] and filled[index + 1] > filled[index]
        if filled[index] >= needed and not outdone:
            return index
    return 0


def _has_numbers(row: list[str]) -> bool:
    # Years often name columns.
    return any(_NUMBER.fullmatch(cell) and not _YEAR.fullmatch(cell) for cell in row)


def _is_plainly_a_table(rows: list[list[str]], sample: str, delimiter: str) -> bool:
    count, _ = _fit(rows)
    # Prose puts a space after its commas.
    spaced = f"{delimiter} " in sample.lstrip().partition("\n")[0]
    return count == len(rows) >= 3 and not spaced and all(map(_COLUMN_NAME.fullmatch, rows[0]))
