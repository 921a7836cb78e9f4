"""`?results=brief`: each result as one text that a model's context can afford, and that says how to get more."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from service.doors.schemas import Schema
from service.doors.tools.lines import SHORTENED, Json, Lines
from service.features.search.context import estimate_tokens
from service.features.search.operations import Recall
from service.operations.declaration import Operation
from tenants.errors import Invalid

_MOST_TOKENS = 4000
_PAGE = 20
# In characters. Texts are shortened step by step before any item is left out.
_TEXT_LENGTHS = (12_000, 2000, 1000, 500, 250)
_LONGEST_BESIDE_CONTENT = 500
_BUDGET = Recall(query="").token_budget
_DEGRADED = "Search is degraded: only recent memories were searched, by keyword."
# get_memory has no such argument by REST, where a reply may be of any size.
OFFSET: Schema = {"type": "integer", "description": "Start at this character: the part before says where."}


@dataclass
class Brief:
    """For one call: `narrow` its arguments, run it, and `word` its reply."""

    operation: Operation
    max_limit: int
    _offset: int = 0
    _budget: int = _MOST_TOKENS

    def narrow(self, arguments: Json, warnings: Sequence[str]) -> Json:
        """Ask for no more than can be shown, so that the next page starts where the text ends."""
        name, arguments = self.operation.name, dict(arguments)
        if "cursor" in self.operation.input.__struct_fields__:
            _lower(arguments, "limit", min(_PAGE, self.max_limit))
        elif name == "get_document":
            _lower(arguments, "max_chars", 4 * _MOST_TOKENS)
            self._offset = arguments.get("offset", 0)
        elif name == "get_memory":
            self._offset = 0 if (offset := arguments.pop("offset", None)) is None else _as_offset(offset)
        elif name == "recall" and type(budget := arguments.get("token_budget", _BUDGET)) is int:
            self._budget, needed = budget, estimate_tokens("\n".join(_notes(warnings)))
            arguments["token_budget"] = budget - needed - 1 if 0 < needed < budget // 2 else budget
        return arguments

    def word(self, reply: Json) -> str:
        notes = _notes([_DEGRADED, *reply["warnings"]] if reply.get("degraded") else reply["warnings"])
        reply = {name: value for name, value in reply.items() if name != "degraded"}
        if self.operation.name == "recall":
            return _recalled(reply["context"], notes, self._budget)
        if self.operation.name in ("get_memory", "get_document"):
            return self._in_parts(reply, notes)
        if not self.operation.read_only:
            reply.pop("content", None)
        text = ""
        for text in self._ever_shorter(reply, notes):
            if _fits(text):
                return text
        ending = f"{SHORTENED}\nThis is too long to show. Narrow the call, or connect without `results=brief`."
        return _longest_start(text, lambda start: _fits(start + ending)) + ending

    def _ever_shorter(self, reply: Json, notes: list[str]) -> Iterator[str]:
        most = max((len(value) for value in reply.values() if isinstance(value, list)), default=1)
        for longest in _TEXT_LENGTHS:
            yield self._listing(reply, notes, longest, most)
        while most > 1:
            most = min(most * 4 // 5, _MOST_TOKENS // 4)
            yield self._listing(reply, notes, _TEXT_LENGTHS[-1], most)
        for longest in _TEXT_LENGTHS:
            yield self._listing(reply, notes, _TEXT_LENGTHS[-1], 1, longest)

    def _listing(self, reply: Json, notes: list[str], longest: int, most: int, quote: int | None = None) -> str:
        cursor = reply.get("next_cursor")
        lines, more = Lines(reply | {"next_cursor": None}, longest, most, quote), []
        if lines.shortened:
            more.append(f"A text that ends in {SHORTENED} is shortened. get_memory reads a memory whole.")
        paged = next(
            (name for name, value in reply.items() if isinstance(value, list) and "next_cursor" in reply), None
        )
        if paged in lines.cut_lists:
            # The cursor would pass over what was cut.
            more.append(f"To page through all, call again with limit={most}.")
        elif cursor is not None:
            more.append(f'For more, call again with cursor="{cursor}".')
        elif lines.cut_lists and self.operation.read_only:
            more.append("For the rest, narrow the call, or deal with these and call again.")
        elif lines.cut_lists:
            more.append("The call did all of its work. A smaller call has its lists shown whole.")
        return "\n".join([lines.text or "Done.", *more, *notes])

    def _in_parts(self, reply: Json, notes: list[str]) -> str:
        """The content comes last and as it is, so that a model can quote or edit it."""
        whole = self.operation.name == "get_memory"
        content = reply["content"][self._offset :] if whole else reply["content"]
        heading = Lines(reply | {"content": None, "next_offset": None}, _LONGEST_BESIDE_CONTENT, _PAGE).text
        heading = _longest_start(heading, lambda start: _fits(start, _MOST_TOKENS // 2))

        def text(part: str) -> str:
            goes_on = len(part) < len(content) or reply.get("next_offset") is not None
            more = [f"For more, call again with offset={self._offset + len(part)}."] if goes_on else []
            return "\n".join([heading, *more, *notes, "content:", part])

        return text(_longest_start(content, lambda part: _fits(text(part))))


def _recalled(context: str, notes: list[str], budget: int) -> str:
    """Memories come before the notes in a budget too small for both."""
    ending = "\n".join(["", *notes])
    ending = ending if _fits(ending, budget // 2) else ""
    lines = (context or "Nothing relevant is remembered.").split("\n")
    while ending and lines and not _fits("\n".join(lines) + ending, budget):
        lines.pop()
    text = "\n".join(lines) + ending
    return text if context or _fits(text, budget) else "-"


def _notes(warnings: Sequence[str]) -> list[str]:
    return [f"Warning: {' '.join(warning[:600].split())}" for warning in warnings[:3]]


def _fits(text: str, tokens: int = _MOST_TOKENS) -> bool:
    return len(text) <= 4 * tokens and estimate_tokens(text) <= tokens


def _longest_start(text: str, fits: Callable[[str], bool]) -> str:
    text = text[: 4 * _MOST_TOKENS]
    while text and not fits(text):
        text = text[: len(text) * 9 // 10]
    return text


def _lower(arguments: Json, name: str, most: int) -> None:
    if type(asked := arguments.get(name, most)) is int:
        arguments[name] = min(asked, most)


def _as_offset(value: Any) -> int:
    digits = str(value).removesuffix(".0")
    if not (digits.isdecimal() and len(digits) < 12):
        raise Invalid("`offset` must be a whole number, from 0.")
    return int(digits)
