"""The answers that a question is offered with."""

from __future__ import annotations

from adjudicator.app import gm_entries
from adjudicator.desk import views
from adjudicator.desk.snapshot import Snapshot
from adjudicator.desk.snapshots import NoAnswerError, answering, asked
from adjudicator.engine.verdicts import Verdict
from adjudicator.errors import CannotRunError


def settling(snapshot: Snapshot, verdict: Verdict) -> list[str]:
    """Which of «Подтверждаю» and «Разрешаю» would settle a question that suggests no reading.
    Only the game can tell, so each is tried, once for each question.
    """
    key = verdict.label, *asked(snapshot.replay, verdict.label)
    if key not in snapshot.tried:
        kinds = ("confirm", "allow")
        snapshot.tried[key] = [one for one in kinds if _settles(snapshot, one, verdict.label)]
    return snapshot.tried[key]


def _settles(snapshot: Snapshot, kind: str, label: str) -> bool:
    text, check = views.ruling(snapshot, kind, label), answering(snapshot.replay, label)
    try:
        gm_entries.rule(snapshot.session, text, check=check, dry_run=True)
    except (CannotRunError, NoAnswerError):
        return False
    return True
