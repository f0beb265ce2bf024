"""Serving, dosing and drinking. Whether a drink is dosed never shows in the thread."""

from __future__ import annotations

from typing import ClassVar, cast

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.bloodsquad.orders.order import BloodsquadOrder
from adjudicator.games.bloodsquad.rules import sight
from adjudicator.games.bloodsquad.state.context import BloodsquadMove, span
from adjudicator.games.bloodsquad.state.position import Character, Drink, Substance, Vessel
from adjudicator.kit.turnless.orders import described
from adjudicator.text.phrases import say

_DRINK = "player look self vessel wine colour veil"


class Serve(BloodsquadOrder, frozen=True):
    verb, wording = "serve", described(_DRINK, "vessel")
    about: ClassVar[tuple[str, ...]] = ("vessel", "wine")

    def judge(self, move: BloodsquadMove) -> None:
        """Hands on a drink that the author holds, with all that is in it, or pours a new one."""
        actor, pours = move.actor, move.deed.verb == "pour"
        named = sight.named(move)
        for target in named or [sight.Target(actor) if pours else sight.implied(move, ())]:
            sight.require_seen(move, target)
            guest = target.character
            held = [] if pours or guest is actor else _fitting(move, _held_by(move, actor))
            drink = held[-1] if held else Drink(holder=actor.name, vessel=_vessel(move) or "glass")
            if not held:
                move.append(move.position, "drinks", drink)
            move.set(drink, holder=guest.name, served_by=actor.name, post=move.label)
            news = say(
                "news.pours" if guest is actor else "news.serves",
                who=sight.shown(actor),
                vessel=say(f"vessel.accusative.{drink.vessel}"),
                guest=sight.shown(guest),
            )
            sight.relay(move, "substance.dose", news, actor, guest)


class Pour(Serve, frozen=True):
    verb, wording, about = "pour", described(_DRINK), ()


class Dose(BloodsquadOrder, frozen=True):
    verb, wording = "dose", described(_DRINK, "substance", implied=True)
    private = True

    def judge(self, move: BloodsquadMove) -> None:
        named, actor = sight.named(move), move.actor
        if not (kind := move.one("substance")):
            raise Question("substance.none", "ask_gm.substance")
        substance = cast(Substance, kind)
        left = actor.doses.get(substance, 0)
        move.require(left, "substance.none", "no.dose")
        drink = _meant(move, named)
        move.put(actor, "doses", substance, max(0, left - 1))
        move.append(drink, "doses", substance)
        holder = move.position.players[drink.holder]
        told = say(
            "secret.dosed",
            substance=say(f"substance.{substance}"),
            vessel=say(f"vessel.nominative.{drink.vessel}"),
            holder=holder.look if sight.fooled(actor, holder) else holder.name,
        )
        move.whisper([actor.name], "substance.dose", told)


class Quaff(BloodsquadOrder, frozen=True):
    verb, wording = "drink", described(_DRINK)
    about, alone = ("vessel", "wine"), True

    def judge(self, move: BloodsquadMove) -> None:
        actor, drunk = move.actor, _meant(move, sight.named(move))
        move.remove(move.position, "drinks", drunk)
        vessel = say(f"vessel.accusative.{drunk.vessel}")
        news = say("news.drinks", who=sight.shown(actor), vessel=vessel)
        sight.relay(move, "substance.dose", news, actor)
        for substance in dict.fromkeys(drunk.doses):
            _affect(move, actor, substance)


def _affect(move: BloodsquadMove, drinker: Character, substance: Substance) -> None:
    if substance == "compulsion":
        move.set(drinker, compelled=True)
        told = say("secret.compelled")
    else:
        until = move.now + span(move, f"{substance}_minutes")
        move.set(drinker, **{"poisoned_until" if substance == "poison" else "berserk_until": until})
        told = say(f"secret.{substance}", until=move.when(until))
    move.whisper([drinker.name], f"substance.{substance}", told)


def _meant(move: BloodsquadMove, named: list[sight.Target]) -> Drink:
    """«Бокал Абигора» is the one that he holds, or else the one that he has served the author."""
    if named[1:]:
        raise Question("substance.no-drink", "ask_gm.one_target")
    own = _held_by(move, move.actor)
    if named:
        owner = named[0].character
        served = [one for one in own if one.served_by == owner.name]
        found = served if "from" in named[0].roles and served else _held_by(move, owner) or served
    else:
        linked = [one for one in move.position.drinks if one.post in move.linked]
        found = own or linked
    fitting = _fitting(move, found)
    if len(found) == 1 and not fitting:
        move.doubt(Question("substance.no-drink", "ask_gm.vessel"))
    elif not fitting:
        raise Refusal("substance.no-drink", "no.drink")
    found = [one for one in fitting if one.post in move.linked] or fitting or found
    if found[1:]:
        move.doubt(Question("substance.no-drink", "ask_gm.which_drink"))
    if named and found[-1].holder != move.actor.name:
        sight.require_seen(move, named[0])
    return found[-1]


def _held_by(move: BloodsquadMove, holder: Character) -> list[Drink]:
    return [one for one in move.position.drinks if one.holder == holder.name]


def _fitting(move: BloodsquadMove, drinks: list[Drink]) -> list[Drink]:
    return [one for one in drinks if _vessel(move) in (None, one.vessel)]


def _vessel(move: BloodsquadMove) -> Vessel | None:
    return cast(Vessel | None, move.one("vessel"))
