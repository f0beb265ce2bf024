"""Ultimatums, answers to them, and setting the battle."""

from __future__ import annotations

from collections.abc import Iterable
from typing import cast

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.ravnica.orders import appointments
from adjudicator.games.ravnica.reading import speeches
from adjudicator.games.ravnica.rules import wars
from adjudicator.games.ravnica.state import sheets
from adjudicator.games.ravnica.state.position import Move, Scenario, War, span
from adjudicator.kit.turnless.world import next_number
from adjudicator.text.phrases import say


def _sides(move: Move) -> tuple[str, str | None]:
    """The guild that the author speaks for, and the other one that he names."""
    move.refuse_strangers()
    actor, words = move.actor, move.order.each("guild")
    own = {name for word in words if "behalf" in word.roles for name in word.term.values("guild")}
    others = [word.term.values("guild")[0] for word in words if "behalf" not in word.roles]
    if not actor.guild or own - {actor.guild}:
        raise Refusal("war.member", "no.member")
    move.hearing.require(sheets.standing(actor) == "member", "war.member", "no.member")
    rivals = [name for name in dict.fromkeys(others) if name != actor.guild] or others[:1]
    if rivals[1:]:
        raise Question(None, "ask_gm.which_guild")
    return actor.guild, rivals[0] if rivals else None


def ultimatum(move: Move) -> None:
    if not (move.order.has("guild") or move.order.has("stranger")):
        raise Question(None, "ask_gm.which_guild")
    (guild, target), hearing, cycle = _sides(move), move.hearing, wars.cycle(move)
    if not target:
        raise Question(None, "ask_gm.which_guild")
    if target == guild:
        raise Refusal("war.own-guild", "no.own_guild")
    hearing.require(move.order.speech, "war.demands", "no.demands")
    earlier = [w for w in move.world.wars.values() if (*w.sides, w.cycle) == (guild, target, cycle)]
    hearing.require(not earlier, "war.once", "no.once")
    war = War(
        name=next_number(move.world.wars),
        challenger=guild,
        target=target,
        demands=move.order.speech,
        cycle=cycle,
        due=move.now + span(move, "ultimatum_hours"),
    )
    move.put(move.world, "wars", war.name, war)
    demands = speeches.brief(war.demands)
    news = say("news.ultimatum", war=war.name, by=guild, on=target, demands=demands)
    move.tell("war.demands", news)


def _only(move: Move, found: Iterable[War]) -> War:
    none, several = (
        Refusal("war.no-ultimatum", "no.ultimatum"),
        Question(None, "ask_gm.which_guild"),
    )
    return move.only(list(found), none, several)


def answer(move: Move) -> None:
    guild, rival = _sides(move)
    received = (w for w in move.world.wars.values() if (w.state, w.target) == ("ultimatum", guild))
    war = _only(move, (one for one in received if rival in (None, guild, one.challenger)))
    if move.order.verb == "defy":
        wars.refuse(move, war)
    else:
        move.set(war, state="accepted", due=None)
        move.tell("war.satisfied", say("news.accepted", war=war.name, guild=guild))


def _own_war(move: Move, *likely: str) -> War:
    """The guild's latest quarrel with the rival named, or its only one in a `likely` state."""
    guild, rival = _sides(move)
    if rival == guild:
        raise Refusal("war.own-guild", "no.own_guild")
    latest = {one.target: one for one in move.world.wars.values() if one.challenger == guild}
    found = [one for one in latest.values() if one.state != "over" and rival in (None, one.target)]
    return _only(move, [one for one in found if one.state in likely] or found)


def satisfy(move: Move) -> None:
    war = _own_war(move, "accepted")
    if war.state in ("satisfied", "battle"):
        raise Refusal("war.no-ultimatum", "no.ultimatum")
    wars.satisfy(move, war)


def schedule(move: Move) -> None:
    war, hearing = _own_war(move, "refused", "scheduled"), move.hearing
    if war.state == "battle":
        raise Refusal("war.no-ultimatum", "no.ultimatum")
    hearing.require(war.state != "satisfied", "war.satisfied", "no.satisfied")
    hearing.require(war.state not in ("ultimatum", "accepted"), "war.pending", "no.pending")
    time, earliest = appointments.named(move), move.now + span(move, "notice_hours")
    hearing.require(time >= earliest, "war.notice", "no.notice", time=move.when(earliest))
    scenario = cast(Scenario, move.one("scenario") or "destroy")
    terms = {"war": war.name, "time": move.when(time), "goal": say(f"goal.{scenario}")}
    hearing.doubt(Question("war.arbiter", "ask_gm.arbiter", **terms))
    hearing.note("war.arbiter", "step.arbiter")
    move.set(war, state="scheduled", due=time, scenario=scenario)
    move.tell("war.schedule", say("news.scheduled", **terms))
