"""Ultimatums, answers to them, and setting the battle."""

from __future__ import annotations

from collections.abc import Iterable
from typing import cast

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.ravnica.orders import appointments
from adjudicator.games.ravnica.orders.order import RavnicaOrder
from adjudicator.games.ravnica.reading import speeches
from adjudicator.games.ravnica.rules import wars
from adjudicator.games.ravnica.state import sheets
from adjudicator.games.ravnica.state.context import RavnicaMove, span
from adjudicator.games.ravnica.state.position import Scenario, War
from adjudicator.kit.turnless.orders import described
from adjudicator.kit.turnless.world import next_number
from adjudicator.reading.deeds.verbatim import unquoted
from adjudicator.reading.deeds.words import Wording
from adjudicator.text.phrases import say


def _sides(move: RavnicaMove) -> tuple[str, str | None]:
    """The guild that the author speaks for, and the other one that he names."""
    move.refuse_strangers()
    actor, words = move.actor, move.deed.each("guild")
    own = {name for word in words if "behalf" in word.roles for name in word.term.values("guild")}
    others = [word.term.values("guild")[0] for word in words if "behalf" not in word.roles]
    if not actor.guild or own - {actor.guild}:
        raise Refusal("war.member", "no.member")
    move.require(sheets.standing(actor) == "member", "war.member", "no.member")
    rivals = [name for name in dict.fromkeys(others) if name != actor.guild] or others[:1]
    if rivals[1:]:
        raise Question(None, "ask_gm.which_guild")
    return actor.guild, rivals[0] if rivals else None


class Ultimatum(RavnicaOrder, frozen=True):
    verb, chapter = "ultimatum", "wars"
    wording = described("guild", "ultimatum", implied=True, speaks=True)

    def judge(self, move: RavnicaMove) -> None:
        if not (move.deed.has("guild") or move.deed.has("stranger")):
            raise Question(None, "ask_gm.which_guild")
        (guild, target), cycle = _sides(move), wars.cycle(move)
        if not target:
            raise Question(None, "ask_gm.which_guild")
        if target == guild:
            raise Refusal("war.own-guild", "no.own_guild")
        move.require(move.deed.speech, "war.demands", "no.demands")
        earlier = [
            w for w in move.position.wars.values() if (*w.sides, w.cycle) == (guild, target, cycle)
        ]
        move.require(not earlier, "war.once", "no.once")
        war = War(
            name=next_number(move.position.wars),
            challenger=guild,
            target=target,
            demands=unquoted(move.deed.speech),
            cycle=cycle,
            due=move.now + span(move, "ultimatum_hours"),
        )
        move.put(move.position, "wars", war.name, war)
        demands = speeches.brief(war.demands)
        news = say("news.ultimatum", war=war.name, by=guild, on=target, demands=demands)
        move.tell("war.demands", news)


def _only(move: RavnicaMove, found: Iterable[War]) -> War:
    none, several = (
        Refusal("war.no-ultimatum", "no.ultimatum"),
        Question(None, "ask_gm.which_guild"),
    )
    return move.only(list(found), none, several)


class Comply(RavnicaOrder, frozen=True):
    verb, chapter, wording = "comply", "wars", Wording("guild ultimatum", "demands")

    def judge(self, move: RavnicaMove) -> None:
        guild, rival = _sides(move)
        received = (
            w for w in move.position.wars.values() if (w.state, w.target) == ("ultimatum", guild)
        )
        war = _only(move, (one for one in received if rival in (None, guild, one.challenger)))
        if move.deed.verb == "defy":
            wars.refuse(move, war)
        else:
            move.set(war, state="accepted", due=None)
            move.tell("war.satisfied", say("news.accepted", war=war.name, guild=guild))


class Defy(Comply, frozen=True):
    verb = "defy"


def _own_war(move: RavnicaMove, *likely: str) -> War:
    """The guild's latest quarrel with the rival named, or its only one in a `likely` state."""
    guild, rival = _sides(move)
    if rival == guild:
        raise Refusal("war.own-guild", "no.own_guild")
    latest = {one.target: one for one in move.position.wars.values() if one.challenger == guild}
    found = [one for one in latest.values() if one.state != "over" and rival in (None, one.target)]
    return _only(move, [one for one in found if one.state in likely] or found)


class Satisfy(RavnicaOrder, frozen=True):
    verb, chapter, wording = "satisfy", "wars", Wording("guild ultimatum", "demands")

    def judge(self, move: RavnicaMove) -> None:
        war = _own_war(move, "accepted")
        if war.state in ("satisfied", "battle"):
            raise Refusal("war.no-ultimatum", "no.ultimatum")
        wars.satisfy(move, war)


class Schedule(RavnicaOrder, frozen=True):
    verb, chapter = "schedule", "wars"
    wording = Wording(
        "guild clock day month fraction number hours scenario arena", "battle", implied=True
    )

    def judge(self, move: RavnicaMove) -> None:
        war = _own_war(move, "refused", "scheduled")
        if war.state == "battle":
            raise Refusal("war.no-ultimatum", "no.ultimatum")
        move.require(war.state != "satisfied", "war.satisfied", "no.satisfied")
        move.require(war.state not in ("ultimatum", "accepted"), "war.pending", "no.pending")
        time, earliest = appointments.named(move), move.now + span(move, "notice_hours")
        move.require(time >= earliest, "war.notice", "no.notice", time=move.when(earliest))
        scenario = cast(Scenario, move.one("scenario") or "destroy")
        terms = {"war": war.name, "time": move.when(time), "goal": say(f"goal.{scenario}")}
        move.doubt(Question("war.arbiter", "ask_gm.arbiter", **terms))
        move.note("war.arbiter", "step.arbiter")
        move.set(war, state="scheduled", due=time, scenario=scenario)
        move.tell("war.schedule", say("news.scheduled", **terms))
