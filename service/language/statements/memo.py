"""Keeps what was lately worked out, by a hash of what it was worked out from."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    """In two generations, so that it needs no lock between threads, and what is still in use outlasts the rest."""

    def __init__(self, generation: int) -> None:
        self._generation = generation
        self._young: dict[int, T] = {}
        self._old: dict[int, T] = {}

    def get(self, key: int) -> T | None:
        if (value := self._young.get(key)) is None and (value := self._old.get(key)) is not None:
            self.put(key, value)
        return value

    def put(self, key: int, value: T) -> T:
        if len(self._young) >= self._generation:
            self._old, self._young = self._young, {}
        self._young[key] = value
        return value
