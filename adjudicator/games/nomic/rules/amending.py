"""Changing the book."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from adjudicator.engine.court import Hearing, Question
from adjudicator.engine.verdicts import Status
from adjudicator.games.nomic.rules import roster
from adjudicator.games.nomic.state import book
from adjudicator.games.nomic.state.book import BUILT_IN, HOUSE, MANUAL, Change, Rule
from adjudicator.games.nomic.state.context import NomicContext, told
from adjudicator.games.nomic.state.position import Proposal, Unsettled
from adjudicator.kit.house import parsing, words
from adjudicator.kit.house.telling import Teller
from adjudicator.text.phrases import say


def thaw(context: NomicContext) -> None:
    for number, rule in sorted(context.position.book.items()):
        if rule.immutable and not rule.repealed and context.position.runs(211):
            context.revise(replace(rule, immutable=False), "mutable")
            context.tell(say("news.thawed", rule=number))
            context.record(None, "211.thaw", say("news.thawed", rule=number))


def adopt(context: NomicContext, proposals: Sequence[Proposal], assumed: Collection[str]) -> None:
    """`assumed` are the posts that the draft being written will confirm."""
    touched: set[int | None] = set()
    for proposal in proposals:
        change = proposal.change
        confirmed = proposal.confirmed or proposal.outcome.label in assumed
        rule = context.position.book[change.rule] if change.rule else None
        if rule and (clash := _clash(rule, proposal, rule.number in touched)) and not confirmed:
            leave_open(context, proposal, clash)
        elif rule is None and change.kind == "enact":
            enact(context, change.text)
        elif rule is None:
            _once(context, proposal, confirmed)
        elif change.kind == "amend":
            touched.add(rule.number)
            _amend(context, rule, proposal, confirmed)
        elif change.kind == "repeal":
            repeal(context, rule)
            if rule.number in book.VITAL and not confirmed:
                deadlock = Question("107.intervene", "ask_gm.deadlock", rule=rule.number)
                leave_open(context, proposal, deadlock)
        else:
            kind = "immutable" if change.immutable else "mutable"
            context.revise(replace(rule, immutable=change.immutable), kind)
            context.tell(say(f"news.{kind}", rule=rule.number))


def leave_open(
    context: NomicContext, proposal: Proposal, question: Question, *, routine: bool = False
) -> None:
    Hearing(context.journal, proposal.outcome).halt(question)
    unsettled = Unsettled(proposal.outcome, proposal.change.rule, routine)
    context.append(context.position, "unsettled", unsettled)


def settle(context: NomicContext, number: int) -> None:
    """The GM has ruled on the rule itself, which answers what was asked about it."""
    position = context.position
    for one in position.unsettled:
        if one.rule == number:
            context.set(one.outcome, status=Status.ACCEPTED, reason=None)
    context.set(position, unsettled=tuple(one for one in position.unsettled if one.rule != number))


def repeal(context: NomicContext, rule: Rule) -> None:
    context.revise(replace(rule, repealed=True), "repeal")
    context.tell(say("news.repealed", rule=rule.number))
    lapse(context)


def lapse(context: NomicContext) -> None:
    """Stop the timers, standing orders and unused effects of each mechanic that is off."""
    position, turn = context.position, context.turn
    if not position.runs(106):
        context.set(position, end_vote=None)
        context.set(turn, conversions={})
    if not position.runs(213):
        context.set(
            turn, mights={}, queue=(), casts=tuple(c for c in turn.casts if c.ability != "magic")
        )
    if not position.runs(215):
        context.set(position, marshals=(), formation=())
        context.set(turn, casts=tuple(cast for cast in turn.casts if cast.ability != "knight"))
    if not position.runs(217):
        context.set(position, applications=())
    for number, field in ((216, "duels"), (219, "guesses"), (220, "picks")):
        if not position.runs(number):
            context.set(turn, **{field: ()})
    if not position.runs(214):
        context.set(turn, strikes={})
    roster.watch_survivor(context)


def _clash(rule: Rule, proposal: Proposal, touched: bool) -> Question | None:
    """Whether the rule is no longer the one that the proposal was written for."""
    since = {revision.kind for revision in rule.history[proposal.revisions :]}
    if "immutable" in since and rule.immutable and proposal.change.kind != "transmute":
        return Question("105.precedence", "ask_gm.now_immutable", rule=rule.number)
    if touched or since & {"repeal", "amend"}:
        return Question("107.intervene", "ask_gm.rewritten", rule=rule.number)
    return None


def next_number(rules: book.Book) -> int:
    return max(book.FIRST_NEW_RULE - 1, *rules) + 1


def enact(context: NomicContext, text: str, number: int | None = None) -> int:
    number = number or next_number(context.position.book)
    context.revise(Rule(number, text, binding=MANUAL, checklist=True), "enact")
    context.tell(say("news.enacted", rule=number, text=text))
    return number


def _once(context: NomicContext, proposal: Proposal, confirmed: bool) -> None:
    shifts = proposal.change.shifts
    if not confirmed:
        key = "ask_gm.confirm" if shifts else "ask_gm.once"
        question = Question("102.kinds", key, change=proposal.change.told)
        leave_open(context, proposal, question, routine=bool(shifts))
    elif shifts:
        roster.shift(context, shifts, "102.kinds")
        context.tell(say("news.once", shifts=told(shifts)))


def _amend(context: NomicContext, rule: Rule, proposal: Proposal, confirmed: bool) -> None:
    change = proposal.change
    if change.params and all(book.allows(name, new) for name, new in change.params.items()):
        changed = rule.with_params(change.params)
        if confirmed:
            set_params(context, rule, change)
        elif book.splits_add_up(changed):
            question = Question("102.kinds", "ask_gm.confirm", change=change.told)
            leave_open(context, proposal, question, routine=True)
        else:
            leave_open(context, proposal, Question("216.stake", "ask_gm.splits"))
        return
    if change.rewrites:
        rule = replace(rule, text=change.text, addenda=())
    else:
        addendum = book.Addendum(context.position.number, change.text)
        rule = replace(rule, addenda=(*rule.addenda, addendum))
    context.revise(replace(rule, checklist=True), "amend", change.text)
    context.tell(say("news.amended", rule=rule.number, text=rule.told(final_stop=False)))
    if not confirmed and rule.binding != MANUAL:
        params = rule.listed_params or say("none")
        key = "ask_gm.mechanic" if rule.binding == BUILT_IN else "ask_gm.plugged"
        key = "house.reworded" if rule.binding == HOUSE else key
        leave_open(context, proposal, Question("102.kinds", key, rule=rule.number, params=params))


def set_params(context: NomicContext, rule: Rule, change: Change) -> None:
    moves = ", ".join(f"{name}: {rule.params[name]} → {new}" for name, new in change.params.items())
    changed = rule.with_params(change.params)
    if change.rewrites and rule.text is not None:
        changed = replace(changed, text=change.text)
    if rule.binding == HOUSE and rule.text == _retold(context, rule):
        changed = replace(changed, text=_retold(context, changed))
    context.revise(changed, "amend", moves)
    context.tell(say("news.amended", rule=rule.number, text=changed.told(final_stop=False)))


def _retold(context: NomicContext, rule: Rule) -> str:
    """The text of a house rule that the GM entered with none of its own."""
    program = parsing.parse(context.position.house.rules[rule.number].source)
    numbers = {name: int(rule.params[name]) for name in program.numbers}
    return Teller(words.dialect("adjudicator.games.nomic"), program, numbers).plain()
