"""Everything that a game of Nomic remembers, secrets included. It changes through the journal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from adjudicator.engine.record import Json
from adjudicator.engine.verdicts import Outcome
from adjudicator.games.nomic.output.view import Summary
from adjudicator.games.nomic.state.book import BUILT_IN, Book, Change, Shift
from adjudicator.kit.house.state import House
from adjudicator.text import resources
from adjudicator.text.phrases import Phrase

ROLES = ("mage", "thief", "warrior")
FACTIONS = ("chaos", "order")
_SORTED_AS = str.maketrans(resources.table("adjudicator.games.nomic", "nicks.ru.toml")["sorted_as"])


@dataclass(frozen=True, slots=True, eq=False)
class Player:
    name: str
    trip: str | None
    points: int = 0
    authority: int = 0
    role: str | None = None
    faction: str | None = None
    out: bool = False
    # Uses spent this cycle, by rule.
    used: Mapping[int, int] = field(default_factory=dict)
    # Players whose role he has guessed.
    solved: tuple[str, ...] = ()
    # Points when the turn opened.
    opening: int = 0
    # By the names in `Position.counters`. One that is missing is 0.
    counters: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, eq=False)
class Proposal:
    author: str
    change: Change
    outcome: Outcome
    confirmed: bool
    # How long its rule's history was when it was posted.
    revisions: int = 0
    # Yes or no by voter, earliest first.
    votes: Mapping[str, bool] = field(default_factory=dict)
    # The outcome that the GM has ruled, whatever the votes.
    ruled: bool | None = None
    # None until it is tallied.
    passed: bool | None = None

    def voters(self, answer: bool) -> list[str]:
        return [name for name, vote in self.votes.items() if vote is answer]


class Strike(NamedTuple):
    """A standing order of damage or of defence."""

    kind: str
    amounts: Mapping[str, int]
    cost: int


class Conversion(NamedTuple):
    points: int
    authority: int


@dataclass(frozen=True, slots=True, eq=False)
class Duel:
    fighters: tuple[str, ...]
    rolls: Mapping[str, int] = field(default_factory=dict)


class Bet(NamedTuple):
    """A guess of a role or a pick of a faction, paid at the close."""

    player: str
    target: str
    hit: bool
    # The role that a guess names.
    role: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Cast:
    player: str
    ability: str
    # None for a failure.
    effect: str | None
    announced: bool = False


class Application(NamedTuple):
    name: str
    trip: str
    points: int
    authority: int
    due: datetime


@dataclass(frozen=True, slots=True, eq=False)
class EndVote:
    due: datetime
    votes: Mapping[str, bool]


class Entry(NamedTuple):
    """A line of the secret ledger."""

    player: str | None
    rule: str
    phrase: Phrase


class Unsettled(NamedTuple):
    """An adopted proposal that waits for the GM."""

    outcome: Outcome
    rule: int | None
    # It needs only a confirmation, which the draft can carry.
    routine: bool


@dataclass(frozen=True, slots=True, eq=False)
class Turn:
    """A turn, or a Might ballot, whose caster then leads."""

    leader: str
    # None until the first post, in a start position that names no time.
    opened: datetime | None
    # Where the post that opened it stands in the log.
    place: int = -1
    ballot: bool = False
    voting_ends: datetime | None = None
    proposals: Mapping[int, Proposal] = field(default_factory=dict)
    income: int | None = None
    transferred: bool = False
    skipped: tuple[str, ...] = ()
    conversions: Mapping[str, Conversion] = field(default_factory=dict)
    strikes: Mapping[str, Strike] = field(default_factory=dict)
    # Reservations that escaped a Tax, as (player, field).
    final: tuple[tuple[str, str], ...] = ()
    duels: tuple[Duel, ...] = ()
    picks: tuple[Bet, ...] = ()
    guesses: tuple[Bet, ...] = ()
    # Guessers of the turn that this ballot follows.
    guessed: tuple[str, ...] = ()
    asking: tuple[str, ...] = ()
    casts: tuple[Cast, ...] = ()
    # Each Might's proposal, once it is posted, and the ballots left from earlier closes.
    mights: Mapping[Cast, Proposal] = field(default_factory=dict)
    queue: tuple[Proposal, ...] = ()
    # The GM's answers to the checklist.
    answers: Mapping[int, tuple[Shift, ...]] = field(default_factory=dict)
    news: tuple[Phrase, ...] = ()
    ledger: tuple[Entry, ...] = ()

    def effects(self, player: str, effect: str) -> list[Cast]:
        return [cast for cast in self.casts if (cast.player, cast.effect) == (player, effect)]


@dataclass(frozen=True, slots=True, eq=False)
class Position:
    players: Mapping[str, Player]
    book: Book
    turn: Turn
    # 0 while the roster is being made.
    number: int = 0
    cycle: int = 0
    # Who leads the turn itself, even during a Might ballot.
    leader: str = ""
    # This cycle's order, if a Formation has set it; who may set the next; and what they have set.
    order: tuple[str, ...] = ()
    marshals: tuple[str, ...] = ()
    formation: tuple[str, ...] = ()
    # The GM's order of turns, for each new cycle that no Formation orders.
    seating: tuple[str, ...] = ()
    # The quantities that every player has besides points and authority, as they were declared.
    counters: tuple[str, ...] = ()
    applications: tuple[Application, ...] = ()
    # Classes that the GM has given to applicants.
    promised_roles: Mapping[str, str] = field(default_factory=dict)
    end_vote: EndVote | None = None
    # When the lone player wins.
    survivor_due: datetime | None = None
    over: bool = False
    winners: tuple[str, ...] = ()
    # Each secret check of an ability, told after the game.
    checks: tuple[Phrase, ...] = ()
    unsettled: tuple[Unsettled, ...] = ()
    # Checklist lines of the last closed turn that the GM has not answered.
    unanswered: tuple[int, ...] = ()
    last: Summary | None = None
    last_turn: Turn | None = None
    # While Might ballots follow a turn: the summaries before `last`.
    earlier: tuple[Summary, ...] = ()
    last_post: str | None = None
    clock: datetime | None = None
    # `[rules]` in force, and as they will be from the next turn.
    settings: Mapping[str, Json] = field(default_factory=dict)
    next_settings: Mapping[str, Json] | None = None
    house: House = field(default_factory=House)

    @property
    def active(self) -> list[Player]:
        """In alphabetical order."""
        playing = (player for player in self.players.values() if not player.out)
        return sorted(playing, key=lambda player: alphabetical(player.name))

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.active]

    @property
    def lineup(self) -> list[str]:
        """This cycle's order of turns. Newcomers follow a Formation's list."""
        return self.seated(self.order)

    def seated(self, order: Sequence[str]) -> list[str]:
        names = self.names
        return [*(n for n in order if n in names), *(n for n in names if n not in order)]

    @property
    def now(self) -> datetime:
        assert self.clock
        return self.clock

    @property
    def checklist(self) -> list[int]:
        return [n for n, rule in sorted(self.book.items()) if rule.checklist and not rule.repealed]

    @property
    def quorum(self) -> int:
        return ceil(len(self.active) * self.share(208, "quorum_share"))

    def counters_of(self, player: Player) -> dict[str, int]:
        return {name: player.counters.get(name, 0) for name in self.counters}

    def plays(self, name: str | None) -> bool:
        return name is not None and name in self.players and not self.players[name].out

    def in_force(self, rule: int) -> bool:
        return rule in self.book and not self.book[rule].repealed

    def runs(self, rule: int) -> bool:
        """Whether the rule's built-in mechanic is on."""
        return self.in_force(rule) and self.book[rule].binding == BUILT_IN

    def param(self, rule: int, name: str) -> int:
        return int(self.book[rule].params[name])

    def share(self, rule: int, name: str) -> Fraction:
        return Fraction(self.book[rule].params[name])

    def free(self, player: Player) -> int:
        conversion = self.turn.conversions.get(player.name)
        strike = self.turn.strikes.get(player.name)
        reserved = (conversion.points if conversion else 0) + (strike.cost if strike else 0)
        return player.points - reserved


def alphabetical(name: str) -> tuple[str, str]:
    return name.casefold().translate(_SORTED_AS), name
