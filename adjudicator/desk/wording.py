"""The desk's words beside the game's, and both as HTML."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime, tzinfo
from functools import cache

from markupsafe import Markup

from adjudicator.desk import messages, typesetting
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

    def message(self, message: object) -> str:
        """An error, a warning or a hint, as the desk says it."""
        return printable(messages.for_desk(str(message), self.language))

    def label(self, label: Mapping[str, str]) -> str:
        return label.get(self.language) or next(iter(label.values()))

    def named(self, group: str, name: str) -> str:
        """A game of the GM's own may bring names that the desk has no words for."""
        return self.catalogue.templates.get(f"desk.{group}.{name}", name)

    def for_field(self, time: datetime) -> str:
        return f"{time.astimezone(self._zone):%Y-%m-%dT%H:%M}"

    def status(self, status: str) -> str:
        return self.text(say(f"status.{status}"))

    def kind(self, kind: str) -> str:
        return self.named("kind", kind)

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
