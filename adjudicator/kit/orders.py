"""The one shape of a verb, and how a game's verbs are found."""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, ClassVar, Self, TypeVar

from msgspec import Struct

from adjudicator.text.phrases import Phrase


class Order(Struct, frozen=True):
    """A subclass is a verb, and an instance is one typed order. Each game narrows the `Any`s."""

    verb: ClassVar[str]
    # It belongs in the secret part of a post.
    private: ClassVar[bool] = False

    @classmethod
    def readings(cls, said: Any, move: Any) -> Iterable[Self]:
        """Every order that the reader's result may mean in this position, legal or not."""
        raise NotImplementedError

    def told(self, position: Any) -> Phrase:
        """The order in words that read back as itself."""
        raise NotImplementedError

    def judge(self, move: Any) -> None:
        """Check it against the rules and carry it out, or raise `Refusal`, `Question` or `Wait`."""
        raise NotImplementedError

    @property
    def gist(self) -> object:
        """Readings with the same gist differ in nothing worth a question."""
        return self


AnyOrder = TypeVar("AnyOrder", bound=Order)


def verbs_in(package: str, base: type[AnyOrder]) -> dict[str, type[AnyOrder]]:
    """Each subclass of `base` that names a verb, in any module of that package."""
    names = (one.name for one in iter_modules(import_module(package).__path__))
    members = (one for name in names for one in vars(import_module(f"{package}.{name}")).values())
    classes = (one for one in members if isinstance(one, type) and issubclass(one, base))
    return {one.verb: one for one in classes if "verb" in vars(one)}
