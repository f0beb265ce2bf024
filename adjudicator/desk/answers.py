"""The answers that a question is offered with."""

from __future__ import annotations

from dataclasses import replace

from adjudicator.app import gm_entries, ruling_list
from adjudicator.desk import views
from adjudicator.desk.snapshot import Snapshot
from adjudicator.desk.snapshots import NoAnswerError, answering, asked
from adjudicator.engine.record import LoggedPost, Route
from adjudicator.engine.replay import Replay
from adjudicator.engine.verdicts import Verdict
from adjudicator.errors import CannotRunError
from adjudicator.outputs import cards
from adjudicator.outputs.cards import CardOrder
from adjudicator.store.history import StoredHistory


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


def possible(snapshot: Snapshot, verdict: Verdict) -> dict[str, list[CardOrder]]:
    """What the post's author could have ordered in its place, by group."""
    before = _before(snapshot, verdict.label)
    if not verdict.player or verdict.player not in before.game.players():
        return {}
    orders = cards.card(before, verdict.player, snapshot.markup).orders
    whole = [one for one in orders if not one.untried]
    groups: dict[str, list[CardOrder]] = {}
    for order in [one for one in whole if not one.later] or whole:
        groups.setdefault(order.group, []).append(order)
    return groups


def _before(snapshot: Snapshot, label: str) -> Replay:
    """The game as that post found it, with the later rulings on earlier posts."""
    now = snapshot.replay
    index, place = now.ruling_index, now.ruling_index.places[label]

    def reaches_back(entry: LoggedPost) -> bool:
        named = list(ruling_list.named_posts(now, entry.label))
        return (
            entry.route is Route.RULING
            and max(map(index.places.__getitem__, named), default=place) < place
        )

    later = (one for one in index.entries[place:] if isinstance(one, LoggedPost))
    entries = [*index.entries[:place], *filter(reaches_back, later)]
    if not any(isinstance(one, LoggedPost) for one in entries):
        return now
    record = replace(now.record, entries=entries, until=index.post(label).post.time)
    return Replay(now.rulebook, record, StoredHistory(snapshot.session.store))
