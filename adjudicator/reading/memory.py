"""Readings kept for reuse: players give the same few orders turn after turn."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar, cast

Result = TypeVar("Result")
Asked = TypeVar("Asked")
# An attribute's name, the arguments if it was called, and what it gave.
_Answer = tuple[str, tuple[object, ...] | None, object]
_MOST_KEYS, _MOST_PER_KEY = 500, 4


class _Witness:
    """Stands for an object, and notes all that is asked of it."""

    def __init__(self, subject: object) -> None:
        self._subject = subject
        self.answers: list[_Answer] = []

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._subject, name)
        if not callable(found):
            setattr(self, name, found)
            self.answers.append((name, None, found))
            return found

        def call(*arguments: object) -> object:
            self.answers.append((name, arguments, result := found(*arguments)))
            return result

        return call


class Memory(Generic[Result]):
    """A result is reused only where the situation answers every question as it did then."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, list[tuple[list[_Answer], Result]]] = {}

    def recall(self, key: Hashable, situation: Asked, work: Callable[[Asked], Result]) -> Result:
        if len(self._kept) > _MOST_KEYS:
            self._kept.clear()
        kept = self._kept.setdefault(key, [])
        for answers, result in kept:
            if all(_answer(situation, name, asked) == then for name, asked, then in answers):
                return result
        witness = _Witness(situation)
        result = work(cast(Asked, witness))
        kept[:] = [(witness.answers, result), *kept[: _MOST_PER_KEY - 1]]
        return result


def _answer(subject: object, name: str, arguments: tuple[object, ...] | None) -> object:
    found = getattr(subject, name)
    return found if arguments is None else found(*arguments)
