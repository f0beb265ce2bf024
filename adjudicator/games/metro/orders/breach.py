"""Blasting, hacking or ramming another's gate: part of an advance, or an action alone."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import ClassVar, Self

from msgspec import Struct

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.advance import (
    ARMOURED_RAM,
    BLAST,
    HACK,
    RAM,
    WAY,
    Advance,
    advances,
    check_wide,
)
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder
from adjudicator.games.metro.orders.war import check_at_war
from adjudicator.games.metro.rules import geography, holdings
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import D2, MetroMove
from adjudicator.games.metro.state.goods import Goods
from adjudicator.games.metro.state.position import METRO2, SURFACE, TUNNEL1, Link, Position
from adjudicator.reading.frames import Chunk, Fit
from adjudicator.reading.lexicon import Sense, Term
from adjudicator.text.phrases import Dice, Phrase, say

_RULES = {BLAST: "gate.blast", HACK: "gate.hack", RAM: "ram.train", ARMOURED_RAM: "ram.armoured"}


class Breach(Struct, frozen=True):
    """What the advance does about the target's gate, checked and paid for."""

    way: Advance
    kind: str | None

    @classmethod
    def prepared(
        cls, move: MetroMove, way: Advance, links: list[Link], barring: tuple[str, ...]
    ) -> Self:
        state, name = way.target.gates.get(way.mouth, "open"), move.told(way.target)
        kind = way.breach
        if kind in (BLAST, HACK) and way.target.passable(way.mouth):
            move.announce(_RULES[kind], "breach.needless")
            kind = None
        if not kind:
            if state in barring:
                advice = say("way_out.side", mouth=move.position.told_mouth(way.mouth))
                move.refuse(Refusal("combat.gate", f"no.gate_{state}", station=name, advice=advice))
            return cls(way, None)
        if kind == HACK:
            move.require(state != "welded", "gate.hack-welded", "no.hack_welded")
        elif kind != BLAST:
            _check_ram(move, way, links)
        price = _price(move, way, kind)
        if kind == ARMOURED_RAM and not move.faction.has(ARMOURED_RAM):
            move.refuse(Refusal("ram.train", "no.own_armoured_trains").citing("order.not-yours"))
        move.afford(move.faction, price, _RULES[kind])
        move.announce(
            _RULES[kind],
            f"breach.{kind}",
            station=name,
            paid=move.pay(move.faction, price, _RULES[kind]),
        )
        return cls(way, kind)

    @property
    def dice(self) -> list[Dice]:
        return [D2] * (self.kind in (HACK, ARMOURED_RAM))

    def gets_through(self, move: MetroMove) -> bool:
        target, mouth = self.way.target, self.way.mouth
        if self.kind == HACK:
            if not (opened := move.succeeds("gate.hack")):
                move.announce("gate.hack", "breach.held")
                return opened
            until = move.position.turn + move.rules.number("turns.hacked") - 1
            holdings.set_gate(move, target, mouth, "open")
            move.set(target, hacked={**target.hacked, mouth: until})
            move.announce("gate.hack", "breach.hacked", until=until)
        elif self.kind and mouth in target.gates:
            holdings.set_gate(move, target, mouth, "broken")
        if self.kind in (RAM, ARMOURED_RAM):
            holdings.set_checkpoint(move, target, mouth, 0)
        if self.kind == ARMOURED_RAM:
            survives = move.succeeds("ram.armoured") and target.tanks < move.rules.number(
                "tank.train_kill"
            )
            move.pay(move.faction, {ARMOURED_RAM: int(not survives)}, "ram.armoured")
            move.announce("ram.armoured", "breach.train_whole" if survives else "breach.train_lost")
        return True


def _price(move: MetroMove, way: Advance, kind: str) -> Goods:
    names = {
        BLAST: ["price.gate_blast"],
        HACK: ["price.hack"],
        RAM: ["price.ram"],
        ARMOURED_RAM: [],
    }[kind]
    if kind in (RAM, ARMOURED_RAM) and way.means in (METRO2, TUNNEL1):
        names = [*names, "price.metro2_train"]
    return goods.total(map(move.rules.goods, names))


def _check_ram(move: MetroMove, way: Advance, links: list[Link]) -> None:
    position, faction = move.position, move.faction
    move.require(way.mouth != SURFACE, "ram.train", "no.ram_overland")
    move.require(all(link.kind != "transfer" for link in links), "ram.transfer", "no.ram_transfer")
    check_wide(move, links)
    move.require(not any(link.half_flooded for link in links), "map.half-flooded", "no.wading")
    joined = (
        geography.group(position, position.stations[faction.capital]) if faction.capital else []
    )
    if faction.ideology == "ancom" and way.origin not in joined:
        move.note("ideology.ancom", "army.unhindered")
        joined = position.holdings(faction.name)
    move.require(way.origin in joined, "ram.enclave", "no.ram_enclave")


class BreachAlone(MetroOrder, frozen=True):
    frame = tuple(slot for slot in WAY if slot.name != "breach")
    # The vocabulary's verb that says how.
    how: ClassVar[str]

    way: Advance

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        how = Chunk(Term((Sense("verb", cls.how),), "", 0, 0))
        told = replace(
            fit, slots={**fit.slots, "breach": [how]}, kinds={**fit.kinds, "breach": "verb"}
        )
        foreign = advances(told, given, lambda station: station.owner != given.faction.name)
        return [cls(way) for way in foreign]

    def told(self, position: Position) -> Phrase:
        return self.way.told(position, f"order.alone.{self.way.breach}")

    def judge(self, move: MetroMove) -> None:
        way, enemy = self.way, move.position.holder(self.way.target)
        way.check_target(move, enemy is not move.faction, "no.attack_target")
        links = way.set_out(move)
        if enemy:
            check_wide(move, links)
            check_at_war(move, enemy)
        if way.target.passable(way.mouth) and not (
            way.breach not in (BLAST, HACK) and way.target.checkpoints.get(way.mouth)
        ):
            raise Refusal("gate.state", "no.nothing_to_breach")
        Breach.prepared(move, way, links, ()).gets_through(move)


class BlastGate(BreachAlone, frozen=True):
    verb, how, words = "blast_gate", BLAST, ("blast",)


class Hack(BreachAlone, frozen=True):
    verb, how = "hack", HACK


class Ram(BreachAlone, frozen=True):
    verb, how = "ram", RAM
