"""Each closed turn as it was judged then, so that a later release cannot change it unseen."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from adjudicator import __version__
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
    _fresh: list[tuple[dict[str, Any], dict[str, Any]]] = field(default_factory=list)
    _kept: dict[str, Any] = field(default_factory=dict)
    _basis: str = ""
    _heard: int = 0

    def __post_init__(self) -> None:
        self._kept = {row.body["basis"]: row for row in self.store.rows("turn")}
        self._basis = str(log.terms(self.store)[0].seq)

    def closed(self, replay: Replay, turn: int) -> None:
        labels = list(islice(replay.verdicts, self._heard, None))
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
        judged = {
            "verdicts": {label: replay.verdicts[label].status.value for label in labels},
            "position": position,
        }
        if not kept:
            self._fresh.append(
                ({"turn": turn, "basis": self._basis, "version": __version__}, judged)
            )
            return
        then = json.loads(self.store.raw(kept))
        posts = [
            label for label in labels if then["verdicts"].get(label) != judged["verdicts"][label]
        ]
        moved = not _holds({**then["position"], "extra": {}}, json.loads(json.dumps(position)))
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
            for body, judged in self._fresh:
                if body["basis"] not in kept:
                    self.store.append("turn", body, raw=json.dumps(judged, ensure_ascii=False))


def _holds(then: Any, today: Any) -> bool:
    """Keys that a later release has added are no change."""
    if isinstance(then, dict) and isinstance(today, dict):
        return all(_holds(value, today.get(key)) for key, value in then.items())
    if isinstance(then, list) and isinstance(today, list):
        return sorted(map(str, then)) == sorted(map(str, today))
    return bool(then == today)
