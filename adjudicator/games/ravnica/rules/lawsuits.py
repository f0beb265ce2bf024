"""A case's course between orders: the summons, and a verdict that goes unfulfilled."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from adjudicator.games.ravnica.state.position import Case, Scene, span
from adjudicator.kit.timers import Timer
from adjudicator.text.phrases import say

# Liability needs more than its cycles, and a timer rings at its very moment.
_MOMENT = timedelta(seconds=1)


def appear(scene: Scene, name: str | None) -> None:
    for case in scene.world.cases.values():
        if case.defendant == name and case.state == "filed" and not case.summoned:
            scene.set(case, summoned=True)
            scene.tell("court.summons", say("news.appears", case=case.name, who=name))
            open_hearing(scene, case)


def open_hearing(scene: Scene, case: Case) -> None:
    if case.judge and case.summoned and not case.opened_at:
        scene.set(case, opened_at=scene.now)
        until = scene.when(scene.now + span(scene, "hearing_hours"))
        scene.tell("court.hearing", say("news.hearing", case=case.name, until=until))


def is_heard(scene: Scene, case: Case) -> bool:
    if not case.opened_at:
        return False
    lapsed = scene.now >= case.opened_at + span(scene, "hearing_hours")
    return lapsed or set(case.parties) <= set(case.pleaded)


def enforceable_at(scene: Scene, decided: datetime) -> datetime:
    return decided + span(scene, "cycle_hours") * scene.numbers["enforce_cycles"]


def fulfil(scene: Scene, case: Case) -> None:
    scene.set(case, state="fulfilled")
    scene.tell("court.verdict", say("news.fulfilled", case=case.name))


def running(scene: Scene) -> Iterator[Timer]:
    for case in scene.world.cases.values():
        if case.state == "decided" and case.decided_at:
            if not case.overdue:
                yield Timer(enforceable_at(scene, case.decided_at), partial(_lapse, scene, case))
            if not case.criminal:
                limit = span(scene, "cycle_hours") * scene.numbers["criminal_cycles"]
                yield Timer(case.decided_at + limit + _MOMENT, partial(_indict, scene, case))


def _lapse(scene: Scene, case: Case) -> None:
    scene.set(case, overdue=True)
    scene.tell("court.enforce", say("news.overdue", case=case.name, who=case.beneficiary))


def _indict(scene: Scene, case: Case) -> None:
    scene.set(case, criminal=True)
    scene.tell("court.criminal", say("news.criminal", case=case.name, who=case.debtor))
