"""What a turn can be waiting for."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

from adjudicator.engine.drafts import Section
from adjudicator.engine.messages import Message
from adjudicator.engine.verdicts import Outcome
from adjudicator.games.metro.state.effects import Effect
from adjudicator.games.metro.state.loot import Loot
from adjudicator.games.metro.state.position import Faction, Position
from adjudicator.reading.reader import Said
from adjudicator.text.phrases import Dice
from parsers.post import Roll

if TYPE_CHECKING:
    from adjudicator.games.metro.state.context import Scene


class Dialogue(ABC):
    """An exchange that holds the queue until `who` has answered."""

    what: ClassVar[str]

    @property
    @abstractmethod
    def who(self) -> str: ...

    @property
    def actor(self) -> Faction | None:
        """The faction whose slot it prolongs."""
        return None

    @property
    def defender(self) -> Faction | None:
        """The faction under attack, which may mobilise but not demolish."""
        return None

    def involves(self, faction: Faction) -> bool:
        return faction in (self.actor, self.defender) or faction.name == self.who

    @abstractmethod
    def skip(self, scene: Scene) -> None:
        """Settle it without the answer."""

    @abstractmethod
    def call(self, position: Position) -> Section:
        """What the draft says to ask for the answer."""


@dataclass(frozen=True, slots=True, eq=False)
class Choice:
    """Loot or a superweapon that its owner has yet to pick. It does not hold the queue."""

    faction: Faction
    rule: str
    loot: Loot | None = None
    # The book was among the options, but the turn for books has passed.
    book_barred: bool = False
    # The first is given if the owner is skipped.
    superweapons: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Postponed:
    """The rest of a post, to be heard when what it waits for has come."""

    message: Message
    faction: Faction
    orders: Sequence[Said]
    rolls: tuple[Roll, ...]
    outcome: Outcome
    missing: tuple[Dice, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Lapse:
    """An opening that came while these factions were still awaited."""

    outcome: Outcome
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Ballot:
    """This turn's proposal of a law. It does not hold the queue."""

    proposer: Faction
    # None if the proposer was skipped.
    text: str | None
    # None until the GM has put it in numbers.
    effects: tuple[Effect, ...] | None = None
    # For, against, or None for a faction that was skipped.
    votes: Mapping[Faction, bool | None] = field(default_factory=dict)
    passed: bool | None = None
