"""Changing the book."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from adjudicator.engine.court import Hearing, Question
from adjudicator.engine.verdicts import Status
from adjudicator.games.nomic.rules import roster
from adjudicator.games.nomic.state import book
from adjudicator.games.nomic.state.book import BUILT_IN, MANUAL, Change, Rule
from adjudicator.games.nomic.state.context import Scene, told
from adjudicator.games.nomic.state.position import Proposal, Unsettled
from adjudicator.text.phrases import say


def thaw(scene: Scene) -> None:
    for number, rule in sorted(scene.position.book.items()):
        if rule.immutable and not rule.repealed and scene.position.runs(211):
            scene.revise(replace(rule, immutable=False), "mutable")
            scene.tell(say("news.thawed", rule=number))
            scene.record(None, "211.thaw", say("news.thawed", rule=number))


def adopt(scene: Scene, proposals: Sequence[Proposal], assumed: Collection[str]) -> None:
    """`assumed` are the posts that the draft being written will confirm."""
    touched: set[int | None] = set()
    for proposal in proposals:
        change = proposal.change
        confirmed = proposal.confirmed or proposal.outcome.label in assumed
        rule = scene.position.book[change.rule] if change.rule else None
        if rule and (clash := _clash(rule, proposal, rule.number in touched)) and not confirmed:
            leave_open(scene, proposal, clash)
        elif rule is None:
            _enact(scene, change) if change.kind == "enact" else _once(scene, proposal, confirmed)
        elif change.kind == "amend":
            touched.add(rule.number)
            _amend(scene, rule, proposal, confirmed)
        elif change.kind == "repeal":
            repeal(scene, rule)
            if rule.number in book.VITAL and not confirmed:
                leave_open(
                    scene, proposal, Question("107.intervene", "ask_gm.deadlock", rule=rule.number)
                )
        else:
            kind = "immutable" if change.immutable else "mutable"
            scene.revise(replace(rule, immutable=change.immutable), kind)
            scene.tell(say(f"news.{kind}", rule=rule.number))


def leave_open(
    scene: Scene, proposal: Proposal, question: Question, *, routine: bool = False
) -> None:
    Hearing(scene.court.journal, proposal.outcome).halt(question)
    scene.append(
        scene.position, "unsettled", Unsettled(proposal.outcome, proposal.change.rule, routine)
    )


def settle(scene: Scene, number: int) -> None:
    """The GM has ruled on the rule itself, which answers what was asked about it."""
    position = scene.position
    for one in position.unsettled:
        if one.rule == number:
            scene.set(one.outcome, status=Status.ACCEPTED, reason=None)
    scene.set(position, unsettled=tuple(one for one in position.unsettled if one.rule != number))


def repeal(scene: Scene, rule: Rule) -> None:
    scene.revise(replace(rule, repealed=True), "repeal")
    scene.tell(say("news.repealed", rule=rule.number))
    lapse(scene)


def lapse(scene: Scene) -> None:
    """Stop the timers, standing orders and unused effects of each mechanic that is off."""
    position, turn = scene.position, scene.turn
    if not position.runs(106):
        scene.set(position, end_vote=None)
        scene.set(turn, conversions={})
    if not position.runs(213):
        scene.set(
            turn, mights={}, queue=(), casts=tuple(c for c in turn.casts if c.ability != "magic")
        )
    if not position.runs(215):
        scene.set(position, marshals=(), formation=())
        scene.set(turn, casts=tuple(cast for cast in turn.casts if cast.ability != "knight"))
    if not position.runs(217):
        scene.set(position, applications=())
    for number, field in ((216, "duels"), (219, "guesses"), (220, "picks")):
        if not position.runs(number):
            scene.set(turn, **{field: ()})
    if not position.runs(214):
        scene.set(turn, strikes={})
    roster.watch_survivor(scene)


def _clash(rule: Rule, proposal: Proposal, touched: bool) -> Question | None:
    """Whether the rule is no longer the one that the proposal was written for."""
    since = {revision.kind for revision in rule.history[proposal.revisions :]}
    if "immutable" in since and rule.immutable and proposal.change.kind != "transmute":
        return Question("105.precedence", "ask_gm.now_immutable", rule=rule.number)
    if touched or since & {"repeal", "amend"}:
        return Question("107.intervene", "ask_gm.rewritten", rule=rule.number)
    return None


def _enact(scene: Scene, change: Change) -> None:
    number = max(book.FIRST_NEW_RULE - 1, *scene.position.book) + 1
    scene.revise(Rule(number, change.text, binding=MANUAL, checklist=True), "enact")
    scene.tell(say("news.enacted", rule=number, text=change.text))


def _once(scene: Scene, proposal: Proposal, confirmed: bool) -> None:
    shifts = proposal.change.shifts
    if not confirmed:
        key = "ask_gm.confirm" if shifts else "ask_gm.once"
        question = Question("102.kinds", key, change=proposal.change.told)
        leave_open(scene, proposal, question, routine=bool(shifts))
    elif shifts:
        roster.shift(scene, shifts, "102.kinds")
        scene.tell(say("news.once", shifts=told(shifts)))


def _amend(scene: Scene, rule: Rule, proposal: Proposal, confirmed: bool) -> None:
    change = proposal.change
    if change.params and all(book.allows(name, new) for name, new in change.params.items()):
        changed = rule.with_params(change.params)
        if confirmed:
            set_params(scene, rule, change, "amend")
        elif book.splits_add_up(changed):
            question = Question("102.kinds", "ask_gm.confirm", change=change.told)
            leave_open(scene, proposal, question, routine=True)
        else:
            leave_open(scene, proposal, Question("216.stake", "ask_gm.splits"))
        return
    if change.rewrites:
        rule = replace(rule, text=change.text, addenda=())
    else:
        addendum = book.Addendum(scene.position.number, change.text)
        rule = replace(rule, addenda=(*rule.addenda, addendum))
    scene.revise(replace(rule, checklist=True), "amend", change.text)
    scene.tell(say("news.amended", rule=rule.number, text=rule.told(final_stop=False)))
    if not confirmed and rule.binding != MANUAL:
        params = [f"{name} = {value}" for name, value in rule.params.items()] or say("none")
        key = "ask_gm.mechanic" if rule.binding == BUILT_IN else "ask_gm.plugged"
        leave_open(scene, proposal, Question("102.kinds", key, rule=rule.number, params=params))


def set_params(scene: Scene, rule: Rule, change: Change, kind: str) -> None:
    moves = ", ".join(f"{name}: {rule.params[name]} → {new}" for name, new in change.params.items())
    changed = rule.with_params(change.params)
    if change.rewrites and rule.text is not None:
        changed = replace(changed, text=change.text)
    scene.revise(changed, kind, moves)
    scene.tell(say("news.amended", rule=rule.number, text=changed.told(final_stop=False)))
