"""The position. Its fields are the keys of the sheets and of `state --json`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from adjudicator.kit.turnless.field_types import Name, Positive, Whole
from adjudicator.kit.turnless.world import Person, World

Colour = Literal["white", "yellow", "green", "red"]
Veil = Literal["gold", "silver", "white"]
Substance = Literal["poison", "compulsion", "berserk"]
Vessel = Literal["glass", "goblet", "bowl", "tumbler", "mug"]
Cards = Mapping[Colour, Whole]

# From the weakest defence to the strongest.
COLOURS: tuple[Colour, ...] = ("white", "yellow", "green", "red")


@dataclass(frozen=True, eq=False, kw_only=True)
class Certificate:
    name: str
    text: str = ""
    ignores_certificates: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Showing:
    """A certificate used on someone."""

    title: str
    post: str | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Character(Person):
    # The sheet. None is a value that the GM has not entered.
    rank: Whole | None = None
    max_hp: Positive | None = None
    attack: Cards | None = None
    defence: Cards | None = None
    abilities: tuple[Literal["heal", "dispel"], ...] = ()
    invisibility: tuple[Veil, ...] = ()
    disguises: tuple[Veil, ...] = ()
    sees: tuple[Veil, ...] = ()
    certificates: Mapping[str, Certificate] = field(default_factory=dict)
    doses: Mapping[Substance, Whole] = field(default_factory=dict)

    hp: Whole | None = None
    attack_left: Cards | None = None
    defence_left: Cards | None = None
    wakes_at: datetime | None = None
    hp_at: datetime | None = None
    cards_at: datetime | None = None

    finishing: Name | None = None
    finish_at: datetime | None = None
    healing: Name | None = None
    # Those with whom he is willing to fight in jest.
    spars_with: tuple[Name, ...] = ()
    stunned_until: datetime | None = None
    # When he last tried to stun each character.
    stun_tries: Mapping[Name, datetime] = field(default_factory=dict)
    # How many coins have been tossed over him.
    coins: Whole = 0

    invisible: Veil | None = None
    disguise: Veil | None = None
    look: str = ""
    # The thread knows him by his veil and not by his name.
    masked: bool = False

    poisoned_until: datetime | None = None
    berserk_until: datetime | None = None
    berserk_on: Name | None = None
    compelled: bool = False
    compelled_to: Name | None = None
    under_certificate: Showing | None = None

    @property
    def down(self) -> bool:
        return self.hp == 0

    @property
    def conscious(self) -> bool:
        return not (self.dead or self.down or self.stunned_until)

    @property
    def veiled(self) -> bool:
        return bool(self.invisible or self.disguise)

    @property
    def aimless(self) -> bool:
        """His urge waits for the GM to give it a target."""
        is_raging = bool(self.berserk_until) and not self.berserk_on
        return is_raging or (self.compelled and not self.compelled_to)


@dataclass(frozen=True, eq=False, kw_only=True)
class Fighter:
    foes: tuple[Name, ...] = ()
    # He has been party to an attack that was no jest.
    earnest: bool = False
    stopped: bool = False
    surrendered: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Fight:
    fighters: Mapping[Name, Fighter]
    # The last card or hit.
    last: datetime


@dataclass(frozen=True, eq=False, kw_only=True)
class Attack:
    by: Name
    on: Name
    colour: Colour
    due: datetime
    mock: bool = False
    post: str | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Stun:
    by: Name
    on: Name
    due: datetime
    # The GM's own toss, in place of the seeded one.
    coin: Literal["heads", "tails"] | None = None
    post: str | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Drink:
    holder: Name
    vessel: Vessel = "glass"
    served_by: Name | None = None
    doses: tuple[Substance, ...] = ()
    post: str | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Position(World):
    players: Mapping[str, Character] = field(default_factory=dict)
    fights: tuple[Fight, ...] = ()
    attacks: tuple[Attack, ...] = ()
    stuns: tuple[Stun, ...] = ()
    drinks: tuple[Drink, ...] = ()

    def fight_of(self, character: Character) -> Fight | None:
        return next((fight for fight in self.fights if character.name in fight.fighters), None)

    def healer_of(self, patient: Character) -> Character | None:
        return next((one for one in self.players.values() if one.healing == patient.name), None)

    def attacks_on(self, character: Character) -> list[Attack]:
        return [attack for attack in self.attacks if attack.on == character.name]

    def stuns_on(self, character: Character) -> list[Stun]:
        return [stun for stun in self.stuns if stun.on == character.name]

    def foes_of(self, character: Character) -> list[Character]:
        """His opponents in this fight who are conscious and have not said stop."""
        fight = self.fight_of(character)
        if not fight:
            return []
        foes = (name for name in fight.fighters[character.name].foes if name in fight.fighters)
        return [
            self.players[name]
            for name in foes
            if self.players[name].conscious and not fight.fighters[name].stopped
        ]
