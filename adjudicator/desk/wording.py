"""The desk's words beside the game's, and both as HTML."""

from __future__ import annotations

from datetime import datetime, tzinfo
from functools import cache

from markupsafe import Markup

from adjudicator.desk import typesetting
from adjudicator.store.database import now
from adjudicator.text.phrases import Catalogue, PostLink, say
from parsers.markup import printable

_MINUTES_IN = (("days", 24 * 60), ("hours", 60), ("minutes", 1))


def catalogue(game: Catalogue | None, language: str) -> Catalogue:
    return _catalogue(game.packages if game else (), language)


@cache
def _catalogue(packages: tuple[str, ...], language: str) -> Catalogue:
    return Catalogue(*packages, "adjudicator.desk", language=language)


class Wording:
    """What templates call. Only `html` returns markup, with all but its links escaped."""

    def __init__(self, game: Catalogue | None, language: str, zone: tzinfo | None = None) -> None:
        self.catalogue, self.language, self._zone = catalogue(game, language), language, zone

    def __call__(self, key: str, /, **values: object) -> str:
        return self.text(say(f"desk.{key}", **values))

    def text(self, value: object) -> str:
        return printable(self.catalogue.text(value))

    def html(self, value: object) -> Markup:
        return Markup().join(
            typesetting.link(piece.label) if isinstance(piece, PostLink) else printable(str(piece))
            for piece in self.catalogue.pieces(value)
        )

    def status(self, status: str) -> str:
        return self.text(say(f"status.{status}"))

    def kind(self, kind: str) -> str:
        """A game may report kinds of its own, which then go by their names."""
        return self.catalogue.templates.get(f"desk.kind.{kind}", kind)

    def time(self, time: datetime) -> str:
        return f"{time.astimezone(self._zone):%d.%m %H:%M}"

    def clock(self, time: datetime) -> str:
        return f"{time.astimezone(self._zone):%H:%M:%S}"

    def lasting(self, since: datetime) -> str:
        minutes = int((now() - since).total_seconds()) // 60
        spans = (
            self(f"span.{unit}", n=minutes // size) for unit, size in _MINUTES_IN if minutes >= size
        )
        return next(spans, self("span.moment"))
