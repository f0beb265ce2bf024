"""The words of the GM's posts, where they differ from those of reports and explanations."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Protocol, runtime_checkable

from adjudicator.engine.game import Game
from adjudicator.engine.results import ADVICE
from adjudicator.reading.declension import decline_ahead, declined
from adjudicator.text.phrases import Catalogue, Phrase, Piece, as_phrase, say, templates_in

# Only a rule that has a number in the players' own book is cited to them.
_NUMBERED = re.compile(r"(?:house\.)?([0-9]+)(?:\..*)?")
_REMARK = re.compile(r"(.*?)( \([^()]*\))?", re.DOTALL)


@runtime_checkable
class NamesPlaces(Protocol):
    def place_names(self) -> list[str]: ...


class PostWording(Catalogue):
    """A catalogue under its packages' `posts.LANGUAGE.toml`. There, `{who:datv фракции}` is the
    name in that case, or the name as it is after that word if it cannot be declined.
    """

    def __init__(self, plain: Catalogue) -> None:
        self.packages, self.language, self._plain = plain.packages, plain.language, plain
        self.templates = dict(plain.templates)
        for package in ("adjudicator.text", *self.packages):
            self.templates |= templates_in(package, f"posts.{self.language}.toml")

    @property
    def literal(self) -> Catalogue:
        return self._plain

    def pieces(self, value: object) -> Iterator[Piece]:
        phrase = as_phrase(value)
        if phrase and phrase.key == "cited":
            text, number = phrase.values["text"], _NUMBERED.fullmatch(str(phrase.values["rule"]))
            value = say("cited", text=text, rule=number[1]) if number else say("text", text=text)
        elif phrase and phrase.values.get(ADVICE):
            values = dict(phrase.values)
            value = say("draft.advised", advice=values.pop(ADVICE), text=Phrase(phrase.key, values))
        return super().pieces(value)

    def formatted(self, value: object, form: str) -> str:
        if "|" in form:
            return super().formatted(value, form)
        case, _, noun = form.partition(" ")
        written = self.text(value)
        parts = _REMARK.fullmatch(written)
        name = parts and declined(parts[1], case)
        return f"{name}{parts[2] or ''}" if parts and name else f"{noun} {written}"


def decline_names(game: Game) -> None:
    """All that a later draft of this game may speak of."""
    decline_ahead(game.players(), game.place_names() if isinstance(game, NamesPlaces) else ())


@lru_cache(maxsize=16)
def for_posts(catalogue: Catalogue) -> Catalogue:
    return PostWording(catalogue)
