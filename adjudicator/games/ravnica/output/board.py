"""What the thread is shown of the position: no hand, Will, part or spell, nor who has played."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.games.ravnica.rules import lawsuits
from adjudicator.games.ravnica.state.context import RavnicaContext, span
from adjudicator.games.ravnica.state.position import Case, Duel
from adjudicator.text.phrases import Phrase, say


def board(context: RavnicaContext) -> Iterator[Phrase]:
    world = context.position
    for case in world.cases.values():
        if case.state in ("filed", "decided"):
            stage = _stage(context, case)
            yield say(
                "board.case", case=case.name, by=case.claimant, on=case.defendant, stage=stage
            )
    for war in world.wars.values():
        if war.state not in ("satisfied", "over"):
            time, goal = context.when(war.due or context.now), say(f"goal.{war.scenario}")
            stage = say(f"stage.{war.state}", time=time, goal=goal)
            yield say("board.war", war=war.name, by=war.challenger, on=war.target, stage=stage)
    if inside := [one.name for one in world.players.values() if one.in_arena]:
        yield say("board.arena", players=inside)
    yield from offers(context, public=True)
    for duel in world.duels.values():
        if duel.phase != "over":
            yield _duel(context, duel)
    for one in world.players.values():
        if one.dies_at:
            yield say("board.agony", who=one.name, time=context.when(one.dies_at))
    if dead := [one.name for one in world.players.values() if one.dead]:
        yield say("board.dead", players=dead)
    if world.magic and context.numbers["spells"]:
        yield say("board.magic")


def offers(context: RavnicaContext, *, public: bool) -> Iterator[Phrase]:
    for offer in context.position.offers:
        if offer.public == public:
            key = "board.assault" if offer.assault else "board.challenge"
            yield say(key, by=offer.by, on=offer.on, time=context.when(offer.due))


def _stage(context: RavnicaContext, case: Case) -> Phrase:
    if case.state == "decided":
        if case.criminal or case.enforced or case.overdue:
            late = "criminal" if case.criminal else "enforced" if case.enforced else "overdue"
            return say(f"stage.{late}")
        due = lawsuits.enforceable_at(context, case.decided_at or context.now)
        return say("stage.decided", who=case.debtor, time=context.when(due))
    if not (case.judge and case.opened_at):
        return say("stage.summons" if case.judge else "stage.filed")
    if lawsuits.is_heard(context, case):
        return say("stage.heard", who=case.judge)
    silent = [name for name in case.parties if name not in case.pleaded]
    due = case.opened_at + span(context, "hearing_hours")
    return say("stage.hearing", who=case.judge, players=silent, time=context.when(due))


def _duel(context: RavnicaContext, duel: Duel) -> Phrase:
    one, other = duel.sides.values()
    stage = say(
        f"stage.{duel.phase}",
        round=duel.round,
        time=context.when(duel.due or context.now),
        hours=context.numbers["duel_step_hours"],
        who=duel.winner,
    )
    score = f"{one.rounds}:{other.rounds}"
    return say("board.duel", duel=duel.name, by=one.name, on=other.name, score=score, stage=stage)


def reveals(context: RavnicaContext) -> Iterator[Phrase]:
    """Posted in bold, each opens its round."""
    for duel in context.position.duels.values():
        if duel.phase == "reveal":
            yield say("board.next_round", duel=duel.name, round=duel.round + 1)
