"""Bringing a database of format 1 up to date.

It has no readings, so its closed turns are judged once more. Where that gives what was recorded,
the turn gains its full explanation; where it does not, the record stands.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import replace

from msgspec import structs

from adjudicator.app import seals
from adjudicator.app.telling import StoredTold
from adjudicator.config import rulebooks
from adjudicator.config.config_file import Config
from adjudicator.engine import results, stored
from adjudicator.engine.messages import squeezed
from adjudicator.engine.record import LoggedPost, post_number
from adjudicator.engine.replay import Replay
from adjudicator.engine.verdicts import Outcome, Status, Step, Verdict
from adjudicator.outputs import changes, draft
from adjudicator.reading.patterns import pattern
from adjudicator.reading.tokens import spelling
from adjudicator.store import backups, format_1, log
from adjudicator.store.database import Store
from adjudicator.store.format_1 import OldTurn
from adjudicator.store.history import StoredHistory
from adjudicator.text.phrases import say

# How that release's drafts told of a post, in games with turns and without.
_ABOUT_POST = re.compile(r">>(?P<post>[0-9]+) [^:]{1,60}: (?P<text>.+)\.")
_DATED = re.compile(r"[0-9.]{5} [0-9:]{5} — (?P<text>.+)\. >>(?P<post>[0-9]+)")


def migrate(config: Config, store: Store) -> list[str]:
    """Returns what the GM should know of it."""
    backup = backups.before_migration(store.path, store.db, store.version)
    with store.writing():
        if store.version > 1:
            return []
        store.add_format_2_tables()
        store.append("migration", {"from": 1})
        notes = [f"{store.path} was brought up to format 2. The old file is kept as {backup}."]
        if not (store.threads() and (terms := log.terms(store))):
            return notes
        record = replace(
            seals.opened(log.record(store), store, None),
            bold_orders=config.bold_orders,
            language=config.language,
            zone=config.options.timezone,
        )
        history, turns = StoredHistory(store), _Recorded(format_1.turns(store, record))
        replay = Replay(rulebooks.find(terms[0].body["rulebook"]), record, history, turns.impose)
        history.save()
        _note_what_was_told(store, replay)
    return notes + turns.notes


class _Recorded:
    def __init__(self, turns: Iterable[OldTurn]) -> None:
        self._coming = deque(turns)
        self.notes: list[str] = []

    def impose(self, replay: Replay, entry: LoggedPost) -> None:
        """Close each turn where it was closed, and as it was."""
        if not self._coming:
            return
        if entry.label != self._coming[0].closed_by:
            replay.court.closing = None
            return
        turn = self._coming.popleft()
        replay.court.closing = turn.number
        today = replay.checkpoint(entry, open_only=True)
        moved = any(changes.differences(turn.position, _same_keys(turn.position, today.position)))
        for label, status in turn.statuses.items():
            verdict = replay.verdicts[label]
            # Today's sums would explain a result that the post did not have.
            miscounted = moved and status is Status.ACCEPTED and not verdict.by_gm
            if verdict.status is not status or miscounted:
                _restore(replay, verdict, status, turn.version)
        replay.court.journal.commit()
        if moved:
            awaits_gm = replay.court.awaits_gm
            replay.go_on_from(structs.replace(today, position=turn.position))
            replay.court.closing, replay.court.awaits_gm = turn.number, awaits_gm
            self._note_lost(replay, turn)

    def _note_lost(self, replay: Replay, turn: OldTurn) -> None:
        was, now = (
            one.get("extra", {}).get("open", []) for one in (turn.position, replay.game.position())
        )
        if not self._coming and (lost := [one for one in was if one not in now]):
            self.notes.append(
                f"When turn {turn.number} closed, this was still open: {'; '.join(lost)}. "
                "The old file does not say more of it, so enter it again with a ruling."
            )


def _same_keys(recorded: object, today: object) -> object:
    """Keys that this release has added to a position are no change."""
    if isinstance(recorded, dict) and isinstance(today, dict):
        return {key: _same_keys(value, today.get(key)) for key, value in recorded.items()}
    return stored.as_json(today) if today != recorded else today


def _restore(replay: Replay, verdict: Verdict, status: Status, version: str) -> None:
    journal, message = replay.court.journal, replay.messages[verdict.label]
    step = Step(None, say(results.AS_RECORDED, version=version))
    blank = Outcome(verdict.label, verdict.author, squeezed(message.words))
    outcome = next(iter(verdict.outcomes), blank)
    accepted = status is Status.ACCEPTED
    journal.set(
        outcome,
        words=blank.words,
        status=status,
        reading=None,
        suggestions=(),
        steps=(step,) if accepted else (),
        reason=None if accepted else step,
        # Nothing tells which part of the post had that status.
        secret=message.has_secret or any(one.secret for one in verdict.outcomes) or verdict.by_gm,
    )
    kept = tuple(one for one in verdict.remarks if not (one.news or one.warning or one.result))
    journal.set(verdict, outcomes=() if status is Status.IGNORED else (outcome,), remarks=kept)


def _note_what_was_told(store: Store, replay: Replay) -> None:
    """Results of the open turn that were posted, and that this release judges otherwise."""
    closed = replay.ruling_index.places[replay.turns[-1].closed_by] if replay.turns else -1
    opened = (one for one in replay.open_verdicts() if one.place > closed)
    verdicts = {post_number(one.label): one for one in opened}
    latest: dict[str, tuple[str, list[str]]] = {}
    for entry in (
        one for one in draft.gm_posts(replay) if replay.ruling_index.places[one.label] > closed
    ):
        for row in entry.post.text.splitlines():
            found = _ABOUT_POST.fullmatch(row.strip()) or _DATED.fullmatch(row.strip())
            if (
                found
                and found["post"] in verdicts
                and not pattern("format_1.passing").match(found["text"])
            ):
                if latest.get(found["post"], ("", []))[0] != entry.label:
                    latest[found["post"]] = entry.label, []
                latest[found["post"]][1].append(found["text"])
    told = StoredTold(store)
    for number, (post, texts) in latest.items():
        verdict = verdicts[number]
        facts = [fact.phrase for fact in results.of_post(verdict)]
        facts += [step.phrase for step in verdict.afterwards]
        today = spelling(replay.catalogue.text(facts))
        if untrue := [text for text in texts if spelling(text) not in today]:
            told.tell(post, verdict.label, {stored.digest(one.encode(), 6): one for one in untrue})
    told.save()
