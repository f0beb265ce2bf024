"""A Metro position. Everything here is frozen: only the journal changes it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, NamedTuple

from adjudicator.engine.drafts import Section
from adjudicator.engine.messages import Message
from adjudicator.engine.verdicts import Outcome
from adjudicator.games.metro.state.decrees import Ban
from adjudicator.games.metro.state.effects import Effect
from adjudicator.games.metro.state.goods import KINDS, Goods
from adjudicator.games.metro.state.loot import Loot
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.kit.house.state import House
from adjudicator.kit.shapes import Among, Count, OneOf, between
from adjudicator.reading.grammar import Said
from adjudicator.text.phrases import Dice, Phrase, say
from parsers.post import Roll

# Each centrist ideology and the radical one of its quadrant.
QUADRANTS = {
    "socialism": "stalinism",
    "conservatism": "fascism",
    "liberalism": "ancap",
    "socdem": "ancom",
}
IDEOLOGIES = (*QUADRANTS, *QUADRANTS.values())
TREATIES = ("trade_pact", "non_aggression", "alliance", "passage")
RELATIONS = ("war", *TREATIES)
ANARCHIC = frozenset({"liberalism", "socdem", "ancap", "ancom"})
# In the order in which a lost raid offers them.
BRANCHES = {
    "amenities": ("housing", "market", "library"),
    "power": ("power1", "power2"),
    "maintenance": ("ventilation", "pumps", "sealing"),
}
UPGRADES = (*BRANCHES["power"], *BRANCHES["maintenance"], *BRANCHES["amenities"])
OUTPOSTS = ("camp", "fort", "base")
BUILDINGS = (*UPGRADES, "industry", *OUTPOSTS, "landmark")
SUPERWEAPONS = ("sabotage", "chemical", "shield", "bio", "nuke", "submarine")
INDEPENDENT, ABANDONED, HANSA, CULT = NEUTRALS = ("independent", "abandoned", "hansa", "cult")
SURFACE, DEPOT, METRO2, TUNNEL1 = DEAD_ENDS = ("surface", "depot", "metro2", "tunnel1")
ACTED, SKIPPED = "acted", "skipped"
GATES = ("open", "closed", "welded", "broken")
CROWNS = ("warrior", "tsar", "abode", "founder", "hunter", "priest")
_STATION_KINDS = ("underground", "surface")
_STATION_CONDITIONS = ("intact", "flooded", "destroyed")
_SPECIALS = ("polis", "kuznetsky", "d6")
# A file may leave a state blank; it is loaded as open.
_GATE_OR_BLANK = (*GATES, "")
STATION_THREATS = ("radiation", "chemical", "bio")
_LINK_KINDS = ("tunnel", "transfer", "service", "bridge", "surface")
_LINK_CONDITIONS = ("intact", "unstable", "flooded", "destroyed")
LINK_THREATS = ("ghost_train", "anomaly", "mental")
StationId = Annotated[str, Among("stations")]


@dataclass(frozen=True, slots=True, eq=False)
class Faction:
    name: str
    number: Count
    trip: str | None
    ideology: OneOf[str, IDEOLOGIES]
    colour: str | None
    capital: str | None
    stock: Goods = field(default_factory=dict)
    platoons: Count = 0
    mobilised_until: Count = 0
    superweapons: tuple[OneOf[str, SUPERWEAPONS], ...] = ()
    crowns: tuple[OneOf[str, CROWNS], ...] = ()
    cult_ally: bool = False
    out: bool = False
    # Platoons whose weapons are paid for this turn.
    armed: Count = 0
    # What it has done this turn of the things allowed once a turn.
    used: tuple[str, ...] = ()
    # The last turn in which it may name a capital in place of a lost one.
    naming_until: Count = 0
    # Closes in a row at which it has held all of Polis.
    polis_closes: Count = 0
    # A march: where it set out, where it ends, and the last turn that it takes up.
    march_from: StationId | None = None
    march_to: StationId | None = None
    march_until: Count = 0

    def has(self, kind: str) -> int:
        return self.stock.get(kind, 0)


@dataclass(frozen=True, slots=True, eq=False)
class Station:
    id: str
    name: str
    aliases: tuple[str, ...] = ()
    line: str | int | None = None
    x: float | int = 0
    y: float | int = 0
    kind: OneOf[str, _STATION_KINDS] = "underground"
    condition: OneOf[str, _STATION_CONDITIONS] = "intact"
    inside_ring: bool = False
    special: OneOf[str, _SPECIALS] | None = None
    owner: str | None = None
    yields: Mapping[OneOf[str, KINDS], Count] = field(default_factory=dict)
    buildings: tuple[OneOf[str, BUILDINGS], ...] = ()
    unrefundable: tuple[OneOf[str, BUILDINGS], ...] = ()
    gates: Mapping[str, OneOf[str, _GATE_OR_BLANK]] = field(default_factory=dict)
    checkpoints: Mapping[str, Annotated[int, between(0, 3)]] = field(default_factory=dict)
    tanks: Count = 0
    armoured_cars: Count = 0
    threats: tuple[OneOf[str, STATION_THREATS], ...] = ()
    # Grows with every change of owner anywhere, so the lowest is the oldest holding.
    taken: Count = 0
    # Its base went without upkeep, and works as a fort this turn.
    unfed: bool = False
    # By mouth, the last turn in which a hacked gate cannot close, and in which pumps hold.
    hacked: Mapping[str, Count] = field(default_factory=dict)
    leaks: Mapping[str, Count] = field(default_factory=dict)
    landmark_steps: Count = 0
    # For D6: closes in a row under this owner, and whether its prize has gone.
    closes: Count = 0
    looted: bool = False

    def passable(self, mouth: str) -> bool:
        return self.gates.get(mouth, "open") in ("open", "broken")

    @property
    def outpost(self) -> str | None:
        """The surface building, as it works now."""
        built = next((name for name in OUTPOSTS[::-1] if name in self.buildings), None)
        return "fort" if built == "base" and self.unfed else built


@dataclass(frozen=True, slots=True, eq=False)
class Link:
    a: str
    b: str
    kind: OneOf[str, _LINK_KINDS] = "tunnel"
    river: bool = False
    condition: OneOf[str, _LINK_CONDITIONS] = "intact"
    threats: tuple[OneOf[str, LINK_THREATS], ...] = ()

    @property
    def usable(self) -> bool:
        return self.condition in ("intact", "unstable")

    @property
    def half_flooded(self) -> bool:
        return self.river and self.condition == "unstable"

    @property
    def open_air(self) -> bool:
        return self.kind in ("bridge", "surface")


@dataclass(frozen=True, slots=True, eq=False)
class Offer:
    """A treaty that waits for its acceptance until the close of a turn."""

    treaty: str
    by: Faction
    to: Faction
    until: int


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
    def skip(self, context: Any) -> None:
        """Settle it without the answer, in a `MetroContext`."""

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
    # Of the orders after the first, if they were refused with it.
    later: tuple[Outcome, ...] = ()
    # House rules' actions, in place of `orders`.
    calls: Sequence[Any] = ()


class Doubted(NamedTuple):
    """A faction's post that is a question."""

    label: str
    # Dice have been thrown for it.
    rolled: bool
    # They are a battle's, thrown under attack.
    is_defence: bool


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
    # The last turn of the law's force, if the GM has given it a term.
    until: int = 0


class Entry(NamedTuple):
    """One change of a faction's stock."""

    turn: int
    # Its own order made it.
    own: bool
    change: Goods


@dataclass(frozen=True, slots=True, eq=False)
class Position:
    rules: MetroNumbers
    stations: Mapping[str, Station]
    # Each link under both of its ends: links[a][b].
    links: Mapping[str, Mapping[str, Link]]
    # In founding order.
    factions: Mapping[str, Faction]
    relations: Mapping[frozenset[str], tuple[str, ...]]
    turn: int = 0
    leader: str | None = None
    queue: tuple[str, ...] = ()
    # Factions whose slot has ended, and how.
    done: Mapping[str, str] = field(default_factory=dict)
    # Its free orders are in time until the next faction acts.
    last_actor: str | None = None
    # Factions that the GM lets act ahead of the queue this turn.
    early: tuple[str, ...] = ()
    # The GM's new settings, which wait for the next turn.
    next_rules: MetroNumbers | None = None
    # The law in force; its effects are in `rules`.
    law: str | None = None
    # Its last turn, if it has a term.
    law_until: int = 0
    last_proposer: int = 0
    # The GM's changes of numbers are in `rules`.
    bans: tuple[Ban, ...] = ()
    offers: tuple[Offer, ...] = ()
    # By faction, for this turn and the last. Only the players' own counts are checked by it.
    ledger: Mapping[str, tuple[Entry, ...]] = field(default_factory=dict)

    house: House = field(default_factory=House)

    # What is open. Of these, only a raid and a ballot can be saved and played on.
    dialogue: Dialogue | None = None
    choices: tuple[Choice, ...] = ()
    # An order that has some of its dice and waits for the rest.
    bound: Postponed | None = None
    # By faction, its last order, if that was refused for having no dice.
    unrolled: Mapping[str, Postponed] = field(default_factory=dict)
    # By faction, its first question with dice this turn, else its last order if that is one.
    doubted: Mapping[str, Doubted] = field(default_factory=dict)
    # Orders posted ahead of a dialogue's end, or of the answer to a question with dice.
    held: tuple[Postponed, ...] = ()
    # Questions that hold their authors' slots.
    unread: Mapping[str, Outcome] = field(default_factory=dict)
    lapse: Lapse | None = None
    ballot: Ballot | None = None

    @property
    def living(self) -> list[Faction]:
        return [faction for faction in self.factions.values() if not faction.out]

    @property
    def open_slots(self) -> list[str]:
        return [n for n in self.queue if n not in self.done and not self.factions[n].out]

    @property
    def to_move(self) -> str | None:
        if self.dialogue and self.dialogue.actor:
            return self.dialogue.actor.name
        slots = self.open_slots
        return next((name for name in slots if not self._overtaken(name)), next(iter(slots), None))

    def _overtaken(self, name: str) -> bool:
        """A question holds its slot, but the queue may go on past it."""
        later = self.queue[self.queue.index(name) + 1 :]
        return name in self.unread and self.last_actor in later

    def holdings(self, owner: str) -> list[Station]:
        return [station for station in self.stations.values() if station.owner == owner]

    def capital_first(self, faction: Faction) -> list[Station]:
        return sorted(self.holdings(faction.name), key=lambda one: one.id != faction.capital)

    def each_link(self) -> list[Link]:
        return [link for id, near in self.links.items() for link in near.values() if link.a == id]

    def holder(self, station: Station) -> Faction | None:
        return self.factions.get(station.owner or "")

    def special(self, what: str) -> list[Station]:
        return [station for station in self.stations.values() if station.special == what]

    def relation(self, one: str, other: str) -> tuple[str, ...]:
        return self.relations.get(frozenset((one, other)), ())

    def told(self, station: Station) -> Phrase:
        """A station's name, with its line where another has the same."""
        if sum(other.name == station.name for other in self.stations.values()) > 1:
            return say("station.shared", name=station.name, line=str(station.line))
        return say("text", text=station.name)

    def told_mouth(self, mouth: str) -> Phrase:
        """«Со стороны станции …», «с поверхности»."""
        if mouth in self.stations:
            return say("mouth.station", name=self.told(self.stations[mouth]))
        return say(f"mouth.{mouth}")
