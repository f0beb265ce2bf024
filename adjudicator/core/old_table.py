"""Reading a table key by key, as only `intake/bundle.py` still does."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import Any

from adjudicator.core.errors import CannotRunError
from adjudicator.core.shapes import Count


class OldTable(ABC):
    values: Any

    @abstractmethod
    def read(self, key: str, kind: Any) -> Any: ...

    @abstractmethod
    def among(self, word: Any, known: Collection[str], *keys: str) -> Any: ...

    @abstractmethod
    def error(self, problem: str, *keys: str) -> CannotRunError: ...

    def get(self, key: str, kinds: tuple[type[list[Any]]]) -> Any:
        if not isinstance(value := self.values.get(key), list | None):
            raise self.error(f"it must be a list, not {value!r:.60}", key)
        return value

    def count(self, key: str) -> int:
        return int(self.read(key, Count))

    def flag(self, key: str) -> bool:
        return bool(self.read(key, bool))

    def word(self, key: str, among: Collection[str] | None = None) -> str | None:
        word: str | None = self.read(key, str) or None
        if among is not None:
            self.among(word, among, key)
        return word

    def needed(self, key: str, among: Collection[str] | None = None) -> str:
        if word := self.word(key, among):
            return word
        raise self.error("it is missing", key)

    def words(self, key: str) -> tuple[str, ...]:
        return tuple(self.read(key, tuple[str, ...]))

    def names(self) -> list[str]:
        return list(self.values)
