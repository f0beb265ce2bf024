"""A verb as a game declares it, and an order as that game gets it."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from msgspec import Struct

from adjudicator.errors import CannotRunError
from adjudicator.reading.lexicon import grammar_words

# Before a game's own kind of thing, so that it cannot be one of the grammar's kinds.
THING = "thing."
_COMMON = ("player", "number", "text")
_DETAIL = re.compile(r"\{(\w+)(\??)\}")


class Order(Struct, frozen=True, omit_defaults=True):
    """A detail is None if the verb has none such, or if it is optional and was left out."""

    verb: str
    player: str | None = None
    number: int | None = None
    thing: str | None = None
    text: str | None = None
    secret: bool = False


class Verb:
    def __init__(self, name: str, wordings: Sequence[str], things: Collection[str]) -> None:
        """The first wording is the plain one, and holds the details in braces."""
        self.plain, *others = [wordings] if isinstance(wordings, str) else wordings or [""]
        self.words = [_without_preposition(self.plain.partition("{")[0]), *others]
        details = _DETAIL.findall(self.plain)
        # The kind of term that fills each field of an `Order`.
        self.kinds = {_field(one): one if one in _COMMON else THING + one for one, _ in details}
        self.needs = {_field(one) for one, optional in details if not optional}
        # The roles of the preposition before each detail.
        parts = _DETAIL.split(self.plain)
        self.roles = {
            _field(one): _roles(lead) for lead, one in zip(parts[:-1:3], parts[1::3], strict=True)
        }
        is_known = all(one in _COMMON or one in things for one, _ in details)
        if not (all(self.words) and is_known and len(self.kinds) == "".join(wordings).count("{")):
            raise CannotRunError(
                f"The verb {name!r} is declared wrongly. Its first wording must begin with a word, "
                "and only that one may have details: {player}, {number}, {text} and one kind "
                "from `things`, each at most once."
            )

    def admits(self, field: str, roles: Collection[str]) -> bool:
        """Whether a detail may follow such a preposition: "from the port" is not "to the port"."""
        own, said = self.roles[field], set(roles) - {"and"}
        if not said:
            # A price is told from a count by its preposition alone.
            return not (own and field == "number" and "thing" in self.kinds)
        return bool(said & own if own or field == "number" else said & {"at", "to"})

    def told(self, order: Order) -> str:
        """The order in words that read back as itself."""
        told, *rest = _DETAIL.split(self.plain)
        for name, following in zip(rest[::3], rest[2::3], strict=True):
            if (value := getattr(order, _field(name))) is None:
                told = _without_preposition(told) + following
            else:
                told += (f"«{value}»" if name == "text" else str(value)) + following
        return told


def _field(detail: str) -> str:
    return detail if detail in _COMMON else "thing"


def _roles(words: str) -> set[str]:
    return {role for term in grammar_words().read(words)[-1:] for role in term.values("marker")}


def _without_preposition(words: str) -> str:
    return words.strip().rpartition(" ")[0] if _roles(words) else words.strip()
