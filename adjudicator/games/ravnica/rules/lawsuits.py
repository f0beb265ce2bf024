"""A case's course between orders: the summons, and a verdict that goes unfulfilled."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from adjudicator.games.ravnica.state.context import RavnicaContext, span
from adjudicator.games.ravnica.state.position import Case
from adjudicator.kit.timers import Timer
from adjudicator.text.phrases import say

# Liability needs more than its cycles, and a timer rings at its very moment.
_MOMENT = timedelta(seconds=1)


def appear(context: RavnicaContext, name: str | None) -> None:
    for case in context.position.cases.values():
        if case.defendant == name and case.state == "filed" and not case.summoned:
            context.set(case, summoned=True)
            context.tell("court.summons", say("news.appears", case=case.name, who=name))
            open_hearing(context, case)


def open_hearing(context: RavnicaContext, case: Case) -> None:
    if case.judge and case.summoned and not case.opened_at:
        context.set(case, opened_at=context.now)
        until = context.when(context.now + span(context, "hearing_hours"))
        context.tell("court.hearing", say("news.hearing", case=case.name, until=until))


def is_heard(context: RavnicaContext, case: Case) -> bool:
    if not case.opened_at:
        return False
    lapsed = context.now >= case.opened_at + span(context, "hearing_hours")
    return lapsed or set(case.parties) <= set(case.pleaded)


def enforceable_at(context: RavnicaContext, decided: datetime) -> datetime:
    return decided + span(context, "cycle_hours") * int(context.numbers["enforce_cycles"])


def fulfil(context: RavnicaContext, case: Case) -> None:
    context.set(case, state="fulfilled")
    context.tell("court.verdict", say("news.fulfilled", case=case.name))


def running(context: RavnicaContext) -> Iterator[Timer]:
    for case in context.position.cases.values():
        if case.state == "decided" and case.decided_at:
            if not case.overdue:
                yield Timer(
                    enforceable_at(context, case.decided_at), partial(_lapse, context, case)
                )
            if not case.criminal:
                limit = span(context, "cycle_hours") * context.numbers["criminal_cycles"]
                yield Timer(case.decided_at + limit + _MOMENT, partial(_indict, context, case))


def _lapse(context: RavnicaContext, case: Case) -> None:
    context.set(case, overdue=True)
    context.tell("court.enforce", say("news.overdue", case=case.name, who=case.beneficiary))


def _indict(context: RavnicaContext, case: Case) -> None:
    context.set(case, criminal=True)
    context.tell("court.criminal", say("news.criminal", case=case.name, who=case.debtor))
