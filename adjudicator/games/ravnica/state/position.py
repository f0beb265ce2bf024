"""The position. Its fields are the keys of the sheets and of `state --json`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal

from adjudicator.kit.shapes import Among, like
from adjudicator.kit.turnless.field_types import Amount, Name, Signed, Whole
from adjudicator.kit.turnless.world import Person, World

Guild = Annotated[str, Among("guilds")]
PartName = Annotated[str, Among("parts")]
SpellName = Annotated[str, Among("spells")]
Card = Annotated[
    str, like(r"(attack|trick|defence) (0|[1-9][0-9]{0,2})", '"attack 3", "trick 1" or "defence 2"')
]
Scenario = Literal["destroy", "flag", "fort", "neutral"]


@dataclass(frozen=True, kw_only=True)
class Fitting:
    part: PartName
    role: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Device:
    parts: tuple[Fitting, ...] = ()
    upgrades: Whole = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Design:
    target: Signed | None = None
    # The target of the first upgrade, the second and so on.
    upgrades: Mapping[str, Signed] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, kw_only=True)
class Spell:
    level: Amount | None = None
    minutes: Whole | None = None
    price: Whole | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Character(Person):
    # None is a value that the GM has not entered.
    citizen: bool | None = None
    guild: Guild | None = None
    standing: Literal["servant", "member"] | None = None
    engineer: bool | None = None
    will: Amount | None = None
    deck: tuple[Card, ...] | None = None
    spells: tuple[SpellName, ...] = ()
    parts: Mapping[PartName, Whole] = field(default_factory=dict)
    devices: Mapping[str, Device] = field(default_factory=dict)

    overloads: Whole = 0
    in_arena: bool = False
    dies_at: datetime | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Case:
    name: str
    claimant: Name
    defendant: Name
    demand: str = ""
    arguments: str = ""
    value: str = ""
    whereabouts: str = ""
    # The defendant's whereabouts are given, or he has posted since.
    summoned: bool = False
    state: Literal["filed", "decided", "dismissed", "fulfilled"] = "filed"
    judge: Name | None = None
    opened_at: datetime | None = None
    pleaded: tuple[Name, ...] = ()
    sanctions: tuple[str, ...] = ()
    verdict: str = ""
    decided_at: datetime | None = None
    beneficiary: Name | None = None
    overdue: bool = False
    enforced: bool = False
    criminal: bool = False

    @property
    def parties(self) -> tuple[str, str]:
        return self.claimant, self.defendant

    @property
    def debtor(self) -> str:
        return self.claimant if self.beneficiary == self.defendant else self.defendant


@dataclass(frozen=True, eq=False, kw_only=True)
class War:
    name: str
    challenger: Guild
    target: Guild
    demands: str = ""
    cycle: Whole = 0
    state: Literal[
        "ultimatum", "accepted", "satisfied", "refused", "scheduled", "battle", "over"
    ] = "ultimatum"
    # The end of the ultimatum, and later the time of the battle.
    due: datetime | None = None
    scenario: Scenario = "destroy"
    winner: Guild | None = None
    losers: tuple[Guild, ...] = ()

    @property
    def sides(self) -> tuple[str, str]:
        return self.challenger, self.target


@dataclass(frozen=True, eq=False, kw_only=True)
class Offer:
    """A challenge that waits for consent, or an assault that waits for its cards."""

    by: Name
    on: Name
    due: datetime
    assault: bool = False
    public: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Duellist:
    name: str
    # None until picked.
    hand: tuple[Card, ...] | None = None
    played: tuple[Card, ...] = ()
    # This round's card, once he has answered; None for a pass.
    card: Card | None = None
    answered: bool = False
    rounds: Whole = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Duel:
    name: str
    sides: Mapping[Name, Duellist]
    phase: Literal["hands", "round", "reveal", "won", "over"] = "hands"
    round: Whole = 0
    due: datetime | None = None
    winner: Name | None = None
    # The winner has swapped a card, or has said that he will not.
    settled: bool = False

    @property
    def binds(self) -> bool:
        """The hands are still out of the decks."""
        return self.phase != "over" and not self.settled

    def against(self, name: str) -> Duellist:
        return next(side for side in self.sides.values() if side.name != name)


@dataclass(frozen=True, eq=False, kw_only=True)
class Enchantment:
    spell: SpellName
    caster: Name
    victim: Name
    until: datetime


@dataclass(frozen=True, eq=False, kw_only=True)
class Position(World):
    players: Mapping[str, Character] = field(default_factory=dict)
    guilds: tuple[str, ...] = ()
    # The guild whose servants judge.
    senate: Guild | None = None
    # Each part's value in each role.
    parts: Mapping[str, Mapping[str, Signed]] = field(default_factory=dict)
    devices: Mapping[str, Design] = field(default_factory=dict)
    spells: Mapping[str, Spell] = field(default_factory=dict)

    began: datetime | None = None
    magic: bool = False
    cases: Mapping[str, Case] = field(default_factory=dict)
    wars: Mapping[str, War] = field(default_factory=dict)
    offers: tuple[Offer, ...] = ()
    duels: Mapping[str, Duel] = field(default_factory=dict)
    enchantments: tuple[Enchantment, ...] = ()

    def duels_of(self, name: str) -> list[Duel]:
        return [one for one in self.duels.values() if one.phase != "over" and name in one.sides]

    def army(self, guild: str) -> list[Character]:
        return [one for one in self.players.values() if one.guild == guild and one.in_arena]
