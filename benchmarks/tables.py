"""Results are printed as Markdown, so that they can go into the docs as they are."""

from collections.abc import Iterable, Sequence


def row(cells: Iterable[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def table(header: Sequence[str], rows: Iterable[Iterable[object]] = ()) -> str:
    return "\n".join([row(header), "|" + "---|" * len(header), *map(row, rows)])
