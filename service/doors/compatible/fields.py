"""Reading another protocol's arguments, so that none of them goes unheeded."""

from collections.abc import Mapping
from typing import Any

import msgspec

from tenants.errors import Invalid


def unsupported(what: str, instead: str) -> Invalid:
    return Invalid(f"Memhold does not support {what}. {instead}", "unsupported")


def typed(value: Any, kind: Any, name: str) -> Any:
    try:
        return msgspec.convert(value, kind)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise Invalid(f"`{name}` is not valid. {str(error)[:200]}.") from None


class Fields:
    """A null counts as left out. Take or excuse each field, then call `finish` before acting."""

    def __init__(self, values: Mapping[str, Any], where: str = "") -> None:
        self._left = {name: value for name, value in values.items() if value is not None}
        self._nulls = values.keys() - self._left.keys()
        self._prefix = f"{where}." if where else ""

    def take(self, name: str, kind: Any = str, default: Any = None) -> Any:
        return typed(self._left.pop(name), kind, self._prefix + name) if name in self._left else default

    def is_null(self, name: str) -> bool:
        return name in self._nulls

    def require(self, name: str, kind: Any = str) -> Any:
        if name not in self._left:
            raise Invalid(f"`{self._prefix}{name}` is required.")
        return self.take(name, kind)

    def excuse(self, *names: str) -> None:
        """For fields whose every value is already honoured, or that only say which client is calling."""
        for name in names:
            self._left.pop(name, None)

    def refuse(self, *names: str, instead: str, unless: tuple[Any, ...] = (False, "", [], {})) -> None:
        """For features that Memhold lacks. The values in `unless` do not ask for them."""
        for name in names:
            if name in self._left and self._left.pop(name) not in unless:
                raise unsupported(f"this value of `{self._prefix}{name}`", instead)

    def rest(self) -> dict[str, Any]:
        """In place of `finish`, for fields that an operation will check."""
        return self._left

    def finish(self) -> None:
        if self._left:
            raise unsupported(f"`{self._prefix}{next(iter(self._left))[:100]}` here", "Remove it.")
