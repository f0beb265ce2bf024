"""Each closed turn as it was judged then, so that a later release cannot change it unseen."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from adjudicator import __version__
from adjudicator.core.record import Json
from adjudicator.core.replay import Replay
from adjudicator.intake import ingest, log
from adjudicator.intake.store import Store


class Divergence(NamedTuple):
    turn: int
    # The post that closed it, and the release that judged it then.
    post: str
    version: str
    posts: list[str]
    position: bool


@dataclass(slots=True)
class History:
    """Pass `closed` to the replay as `on_close`, then call `save`."""

    store: Store
    audit: bool
    divergences: list[Divergence] = field(default_factory=list)
    _fresh: list[tuple[dict[str, Any], str]] = field(default_factory=list)
    _kept: dict[str, Any] = field(default_factory=dict)
    _basis: str = ""
    _heard: int = 0
    # The last turn's position: as judged now, and as stored.
    _last: Json = None
    _then: Json = None

    def __post_init__(self) -> None:
        self._kept = {row.body["basis"]: row for row in self.store.rows("turn")}
        self._basis = str(log.terms(self.store)[0].seq)

    def closed(self, replay: Replay, turn: int) -> None:
        labels = list(islice(reversed(replay.verdicts), len(replay.verdicts) - self._heard))[::-1]
        self._heard += len(labels)
        # All that the turn was judged from. When the GM changes any of it, so does the turn.
        inputs = [(label, replay.messages[label].consent.given_in) for label in labels]
        withdrawn = sorted(one for one in replay.record.withdrawn if one[0] in labels)
        opened = [label for label in labels if any(replay.messages[label].letters)]
        basis = [self._basis, inputs, *withdrawn, *opened, *replay.court.relied_on]
        self._basis = ingest.digest(json.dumps(basis).encode())
        kept = self._kept.get(self._basis)
        if kept and not self.audit:
            return
        position = replay.game.position()
        verdicts = {label: replay.verdicts[label].status.value for label in labels}
        if not kept:
            # Only what has changed since the turn before, if this run judged that one too.
            stored = _changes(self._last, position) if self._last else {"whole": position}
            body = {"turn": turn, "basis": self._basis, "version": __version__}
            self._fresh.append((body, json.dumps({"verdicts": verdicts, "position": stored})))
            self._last = position
            return
        then = json.loads(self.store.raw(kept))
        self._then = _applied(self._then, then["position"])
        posts = [label for label in labels if then["verdicts"].get(label) != verdicts[label]]
        moved = not _holds({**self._then, "extra": {}}, json.loads(json.dumps(position)))
        # One changed turn changes every position after it; only the first is news.
        if posts or (moved and not self.divergences):
            self.divergences.append(
                Divergence(turn, labels[-1], kept.body["version"], posts, moved)
            )

    def save(self) -> None:
        if not self._fresh:
            return
        with self.store.writing():
            kept = {row.body["basis"] for row in self.store.rows("turn")}
            fresh = (one for one in self._fresh if one[0]["basis"] not in kept)
            self.store.append_all(("turn", body, None, None, judged) for body, judged in fresh)


def _changes(old: Json, new: Json) -> Json:
    """`whole` gives a value; `in` gives the changes under each key that differs."""
    if not (isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys()):
        return {"whole": new}
    changed = [key for key, one in new.items() if one is not old[key] and one != old[key]]
    return {"in": {key: _changes(old[key], new[key]) for key in changed}}


def _applied(old: Json, changes: Json) -> Json:
    if "whole" in changes:
        return changes["whole"]
    return old | {key: _applied(old.get(key, {}), one) for key, one in changes["in"].items()}


def _holds(then: Any, today: Any) -> bool:
    """Keys that a later release has added are no change."""
    if isinstance(then, dict) and isinstance(today, dict):
        return all(_holds(value, today.get(key)) for key, value in then.items())
    if isinstance(then, list) and isinstance(today, list):
        return sorted(map(str, then)) == sorted(map(str, today))
    return bool(then == today)
