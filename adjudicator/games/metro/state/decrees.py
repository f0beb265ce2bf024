"""What the GM has decreed in mid-game: bans, and changes of the numbers."""

from __future__ import annotations

from msgspec import Struct

from adjudicator.games.metro.state.effects import Effect
from adjudicator.text import resources
from adjudicator.text.phrases import Phrase, say

# The verbs of each kind of order that can be banned.
BANNABLE: dict[str, list[str]] = resources.table("adjudicator.games.metro", "verbs.toml")["ban"]


def _catalogued(thing: str) -> str:
    """The table of the catalogue that names it."""
    tables = resources.table("adjudicator.games.metro", "say.ru.toml")
    return next(name for name in ("kind", "building", "branch", "ban") if thing in tables[name])


class Term(Struct, frozen=True):
    """The first and the last turn. 0 is no limit."""

    since: int = 0
    until: int = 0

    def covers(self, turn: int) -> bool:
        return self.since <= turn and not self.ended(turn)

    def ended(self, turn: int) -> bool:
        return 0 < self.until < turn

    def told(self, turn: int) -> Phrase:
        start = "later" if self.since > turn else "now"
        key = f"decree.{start}_{'until' if self.until else 'for_good'}"
        key = "decree.one_turn" if start == "later" and self.since == self.until else key
        return say(key, since=self.since, until=self.until)


class Ban(Struct, frozen=True):
    kind: str
    # The one resource, building or technology that it concerns, if it is so narrow.
    what: str = ""
    # The one faction.
    who: str = ""
    term: Term = Term()

    def includes(self, other: Ban) -> bool:
        """Whatever the terms."""
        is_alike = self.kind == other.kind and self.what in ("", other.what)
        return is_alike and self.who in ("", other.who)

    def told(self) -> Phrase:
        told = say(f"ban.{self.kind}")
        if self.what:
            told = say("number.part", what=told, part=say(f"{_catalogued(self.what)}.{self.what}"))
        return say("ban.for_one", what=told, who=self.who) if self.who else told


class Decree(Struct, frozen=True):
    effect: Effect
    term: Term = Term()
    # The later of a decree and a law has the last word.
    before_law: bool = False
