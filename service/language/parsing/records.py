"""JSON and JSON Lines: a line for each value with its path, and a paragraph for each record."""

import json
import re
from collections.abc import Iterator
from itertools import chain, groupby, islice
from operator import itemgetter

from service.language.parsing.model import Parsed
from service.language.parsing.outline import Outline
from service.language.text.headings import MAX_LABEL

# Numbers stay as written (1.10, long ids), and objects become tuples of pairs so that repeated keys survive.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=tuple, strict=False)
_NEXT_VALUE = re.compile(r"\S")
_BLANK_LINES = re.compile(r"\n\s*\n")


def read_json(text: str) -> Parsed | None:
    """None if the text is not JSON, or is nested too deeply to follow."""
    outline = Outline()
    try:
        documents = _documents(text)
        head = list(islice(documents, 2))
        if len(head) == 1:
            media_type, lines = "application/json", _lines("", head[0])
        else:
            media_type = "application/jsonl"
            records = enumerate(chain(head, documents))
            lines = chain.from_iterable(_lines(f"[{index}]", record) for index, record in records)
        for _, paragraph in groupby(lines, key=itemgetter(0)):
            for index, (_, line) in enumerate(paragraph):
                outline.add(line, same_paragraph=index > 0)
    except (ValueError, RecursionError):
        return None
    return Parsed(media_type, None, outline.finish())


def _documents(text: str) -> Iterator[object]:
    position = 0
    while start := _NEXT_VALUE.search(text, position):
        value, position = _DECODER.raw_decode(text, start.start())
        yield value


def _lines(path: str, value: object, record: str = "") -> Iterator[tuple[str, str]]:
    """(record, line) pairs, where a record is the nearest array item or top-level branch."""
    if len(path) > MAX_LABEL:
        path = "…" + path[-MAX_LABEL:]
    if isinstance(value, tuple) and value:
        for key, child in value:
            branch = key if not path and isinstance(child, tuple) else record
            yield from _lines(f"{path}.{key}" if path else key, child, branch or path)
    elif isinstance(value, list) and any(isinstance(item, tuple | list) for item in value):
        for index, item in enumerate(value):
            yield from _lines(f"{path}[{index}]", item, f"{path}[{index}]")
    else:
        shown = ", ".join(map(_scalar, value)) if isinstance(value, list) else _scalar(value)
        yield record, f"{path}: {shown}".rstrip() if path else shown


def _scalar(value: object) -> str:
    if value == ():
        return ""
    return _BLANK_LINES.sub("\n", value) if isinstance(value, str) else json.dumps(value)
