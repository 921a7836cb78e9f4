"""A reply as lines of `name=value`, less what a model has no use for. Stored text is quoted, and stays on its line."""

import json
import re
from typing import Any

Json = dict[str, Any]

SHORTENED = "[…]"
_BARE = re.compile(r"[\w./:@+-]{1,300}")
_TIME = re.compile(r"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)\.\d+Z")
# `to_decay` repeats part of `to_extract`, and `tier` says what `pinned` does.
_NEVER_SHOWN = {"identity", "warnings", "to_decay", "last_used_at", "updated_at", "pinned", "consolidated"}
_NOT_IN_LISTS = {"weight", "importance", "type", "form"}
_USUAL = {"scope": "global", "visibility": "user", "tier": "warm", "indexed": True}
# The only flags that say something by being false.
_SHOWN_IF_FALSE = {"found", "indexed", "suppressed"}
_TEXTS = {"text", "content", "title", "summary", "context", "reason", "answer", "metadata", "previous"}
_MOST_IN_A_LINE = 5


class Lines:
    """With texts of at most `longest` characters, and lists of at most `most` items. It notes what that cuts."""

    def __init__(self, reply: Json, longest: int, most: int, longest_quote: int | None = None) -> None:
        self._longest, self._most, self._longest_quote = longest, most, longest_quote
        self._usual = _USUAL | {"user_id": reply.get("user_id")}
        self.shortened = False
        self.cut_lists: list[str] = []
        self.text = "\n".join(self._lines(reply))

    def _lines(self, reply: Json) -> list[str]:
        lists = {name: value for name, value in reply.items() if isinstance(value, list) and name not in _NEVER_SHOWN}
        lines = [self._fields({name: value for name, value in reply.items() if name not in lists})]
        for name, items in lists.items():
            count = f" (the first {self._most} of {len(items)})" if len(items) > self._most else ""
            if count:
                self.cut_lists.append(name)
            if items and isinstance(items[0], dict):
                lines += [f"{name}{count}:", *(f"- {self._item(item)}" for item in items[: self._most])]
            elif items:
                lines.append(f"{name}{count}: {' '.join(self._value(name, item) for item in items[: self._most])}")
        return [line for line in lines if line] or [f"{name}: none" for name in lists]

    def _item(self, item: Json) -> str:
        if "prompt" not in item:
            is_memory = "form" in item
            return self._fields(item | dict.fromkeys(_NOT_IN_LISTS if is_memory else ()))
        # It quotes the memories and has their ids.
        opening, quoted, steps = item["prompt"].split("\n\n", 2)
        if self._longest_quote is not None and len(quoted) > self._longest_quote:
            ids = " ".join(memory["id"] for memory in item.get("memories") or [item["memory"]])
            quoted = f"{quoted[: self._longest_quote]}{SHORTENED}\nFirst read the whole with get_memory: {ids}"
        prompt = f"{opening}\n{quoted}\n{steps}"
        return "prompt: " + "\n  ".join(filter(None, prompt.split("\n")))

    def _fields(self, fields: Json) -> str:
        return " ".join(
            f"{name}={self._value(name, value)}" for name, value in fields.items() if self._tells(name, value)
        )

    def _tells(self, name: str, value: Any) -> bool:
        if value is False:
            return name in _SHOWN_IF_FALSE
        return name not in _NEVER_SHOWN and value not in (None, "", [], {}, self._usual.get(name))

    def _value(self, name: str, value: Any) -> str:
        if name in _TEXTS:
            text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            if len(text) > self._longest:
                self.shortened, text = True, text[: self._longest] + SHORTENED
            return _quoted(text) if isinstance(value, str) else _on_one_line(text)
        if isinstance(value, dict):
            return f"{{{self._fields(value)}}}"
        if isinstance(value, list):
            more = [f"and {len(value) - _MOST_IN_A_LINE} more"] if len(value) > _MOST_IN_A_LINE else []
            return f"[{', '.join([*(self._value(name, item) for item in value[:_MOST_IN_A_LINE]), *more])}]"
        if isinstance(value, str):
            if (name.endswith(("_at", "_until")) or name == "timestamp") and (time := _TIME.fullmatch(value)):
                return time[1] + "Z"
            return value if _BARE.fullmatch(value) else _quoted(value)
        return json.dumps(round(value, 2) if isinstance(value, float) else value)


def _quoted(text: str) -> str:
    return _on_one_line(json.dumps(text, ensure_ascii=False))


def _on_one_line(encoded: str) -> str:
    return re.sub("[\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", encoded)
