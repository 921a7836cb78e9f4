"""Rows of cells. Under a header each row names its columns, so that it reads on its own."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice, zip_longest

from service.language.parsing.outline import Outline, label

SAMPLE_ROWS = 100
_NUMBER = re.compile(r"[-+(]?[$€£¥]?\d[\d.,:/ -]*[%)€]?|\d{4}-\d\d-\d\dT.*")
_YEAR = re.compile(r"(?:19|20)\d\d")
_ADDRESS = re.compile(r"\S+@\S+|https?://\S+")
_WORD = re.compile(r"[A-Z]?[a-z]+|[^\W\d_]+")
_COLUMN_WORDS = frozenset(
    """name id title description type category status city country address email phone date note comment question
    answer key value term definition role team department company owner author subject location product item code label
    text source language region state word meaning nom prénom ville pays nombre ciudad país nome cidade città vorname
    stadt ort naam имя город название 名前 氏名 住所 会社名 姓名 名称 地址 城市 이름 주소""".split()  # noqa: SIM905
)


def add_table(outline: Outline, rows: Iterable[list[str]]) -> str | None:
    """None of the rows is empty. Returns the table's title, if it has one."""
    rest = iter(rows)
    head = list(islice(rest, SAMPLE_ROWS))
    titles = [" ".join(filter(None, row)) for row in head[: _title_rows(head)]]
    for title in titles:
        outline.add(title)
    head = head[len(titles) :]
    names = list(map(label, head.pop(0))) if len(head) > 1 and _is_header(head[0], head[1:]) else []
    for row in chain(head, rest):
        cells = [f"{name}: {cell}" if name else cell for name, cell in zip_longest(names, row) if cell]
        outline.add(("\n" if names else " | ").join(cells))
    return label(titles[0]) if titles else None


def fit(rows: list[list[str]]) -> tuple[int, int]:
    """How many rows share the commonest width above one, and that width."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _is_header(first: list[str], body: Sequence[list[str]]) -> bool:
    """Only if something sets it apart. Rows taken as they are lose nothing, and a false header says what is untrue."""
    columns = [(name, [row[at] for row in body if at < len(row) and row[at]]) for at, name in enumerate(first) if name]
    if _has_numbers(first) or any(_ADDRESS.fullmatch(name) or name in cells for name, cells in columns):
        return False
    usual = sum(
        any({word.lower(), word.lower().removesuffix("s")} & _COLUMN_WORDS for word in _WORD.findall(name))
        for name, cells in columns
        # Such as "Team A" above "Team B".
        if len(name.split()) <= 3 and not any(cell.split()[0] == name.split()[0] for cell in cells)
    )
    return 2 * usual >= len(columns) or any(_stands_apart(name, cells) for name, cells in columns if cells)


def _stands_apart(name: str, cells: Sequence[str]) -> bool:
    def mostly(test: Callable[[str], object]) -> bool:
        return not test(name) and sum(bool(test(cell)) for cell in cells) >= 0.7 * len(cells)

    kinds: list[Callable[[str], object]] = [
        _is_number,
        _YEAR.fullmatch,
        _ADDRESS.fullmatch,
        re.compile(r"\d").search,
        lambda cell: cell.lower() in ("true", "false", "yes", "no"),
        lambda cell: not cell.islower(),
        lambda cell: len(cell) > 4 * len(name),
    ]
    return any(map(mostly, kinds)) or (len(cells) >= 10 and len(set(cells)) <= len(cells) // 5)


def _title_rows(rows: list[list[str]]) -> int:
    """The number of rows above the header, which fill far fewer cells than the table does."""
    filled = [sum(map(bool, row)) for row in rows]
    usual = Counter(count for count in filled if count > 1).most_common(1)
    needed = max(2, usual[0][0] // 2 + 1) if usual else 1
    width = fit(rows)[1]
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
    return any(map(_is_number, row))


def _is_number(cell: str) -> bool:
    # Years often name columns.
    return bool(_NUMBER.fullmatch(cell) and not _YEAR.fullmatch(cell))
