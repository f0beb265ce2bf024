"""`python -m training.measuring PATH ...` measures how whole games are read.

It grades as the contract's games are graded, but in one process: a post keeps its own words while
all others are plain, and play runs on to the end of its turn.
"""

from __future__ import annotations

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from adjudicator.engine.history import History
from adjudicator.engine.messages import Message
from adjudicator.engine.record import LoggedPost, Record, Settings
from adjudicator.engine.replay import Replay
from adjudicator.outputs import state
from adjudicator.reading.gm.cues import COMMON
from training import corpus, playing

_PUNCTUATION = re.compile(r"(?![+*-]\d)[\W_]")


class _Table:
    def __init__(self, thread: corpus.Thread) -> None:
        rulebook = playing.rulebook_of(thread)
        self._thread = thread
        self._own_words: int | None = None

        def hear(game: Any, message: Message) -> None:
            # A twin means what the grammar makes of it.
            reader = game.judge.reader
            model = reader.model
            reader.model = model if message.label == str(self._own_words) else None
            rulebook.hear(game, message)
            reader.model = model

        self._rulebook: Any = type(rulebook.__name__, (rulebook,), {"hear": hear})
        self._start = rulebook.default_start() if thread.start is None else thread.start
        self._plain, self._own = thread.posts(plain=True), thread.posts(plain=False)
        self._history, self._furthest = History(), 0

    def replay(self, last: int, own_words: int | None = None, confirmed: int = 0) -> Replay:
        """Turns that closed before the post stand as they did in the plain game."""
        posts, history = [*self._plain[:last]], self._history
        self._own_words = own_words
        if own_words:
            posts[own_words - 1] = self._own[own_words - 1]
        if confirmed:
            ruling = {"by": "GM", "text": f"[b]{COMMON.form('confirm', post=confirmed)}[/b]"}
            entries = [*self._thread.entries[:last], ruling]
            posts.append(
                replace(self._thread.posts(plain=True, entries=entries)[-1], time=posts[-1].time)
            )
        if own_words or confirmed or last < self._furthest:
            history = self._history_before(own_words or confirmed or last)
        self._furthest = max(self._furthest, last)
        logged = [LoggedPost(str(post.id), 1, post) for post in posts]
        record = Record(self._start, Settings((corpus.GM_TRIP,), {}), logged)
        return Replay(self._rulebook, record, history)

    def _history_before(self, number: int) -> History:
        turns = [one for one in self._history.turns if int(one.closed_by) < number]
        history = History(turns=turns)
        history.fresh_turns = {one.key: self._history.fresh_turns[one.key] for one in turns}
        return history


def _state(replay: Replay) -> Any:
    return json.loads(json.dumps(state.as_json(replay)))


def _outline(value: Any) -> Any:
    """Case, quotes and full stops are no difference."""
    if isinstance(value, dict):
        return {_outline(key): _outline(one) for key, one in value.items()}
    if isinstance(value, list):
        return [_outline(one) for one in value]
    return _PUNCTUATION.sub("", value.casefold()) if isinstance(value, str) else value


def grade(label: str, got: Any, wanted: Any, *, miscounts: bool) -> str:
    said, meant = got["verdicts"][label]["status"], wanted["verdicts"][label]["status"]
    if said == "question" != meant:
        return "asked"
    if "wrong_totals" in got["verdicts"][label]["warnings"] and not miscounts:
        return "wrong"

    def others(one: Any) -> Any:
        statuses = {post: v["status"] for post, v in one["verdicts"].items() if post != label}
        return _outline(one | {"verdicts": statuses})

    alike = said == meant or (said, meant) == ("accepted", "ignored")
    return "right" if alike and others(got) == others(wanted) else "wrong"


def measure(thread: corpus.Thread, *, gm_only: bool) -> Iterator[tuple[int, str, bool | None]]:
    """Each post's number and grade; for a question about an order, whether its first suggestion
    is right.
    """
    table, entries = _Table(thread), thread.entries
    ends = [n for n, one in enumerate(entries, 1) if n > 1 and one.get("closes")] + [len(entries)]
    plain: dict[int, Replay] = {}
    for number, entry in enumerate(entries, 1):
        has_twin = "plain" in entry or "plain_private" in entry
        if number == 1 or not has_twin or (gm_only and entry["by"] != "GM"):
            continue
        label, last = str(number), next(end for end in ends if end >= number)
        wanted = plain[last] = plain.get(last) or table.replay(last)
        got = table.replay(last, number)
        outcome = grade(label, _state(got), _state(wanted), miscounts="miscounts" in entry)
        # A ruling that the twin needs would also answer a question about the author's words.
        if any(f">>{label}" in str(one.get("plain", one["text"])) for one in entries[number:last]):
            early = [table.replay(number, own).verdicts[label] for own in (number, None)]
            if early[0].asks and not early[1].asks:
                outcome, got = "asked", table.replay(number, number)
        suggests = outcome == "asked" and entry["by"] != "GM"
        yield number, outcome, _suggests_rightly(table, number, last, wanted) if suggests else None


def _suggests_rightly(table: _Table, number: int, last: int, wanted: Replay) -> bool | None:
    """Confirming the post ends its turn as its twin would. None if that orders nothing."""
    if not any(one.reading for one in wanted.verdicts[str(number)].outcomes):
        return None
    got, meant = (_state(table.replay(last, own, number)) for own in (number, None))
    return bool(_outline(got | {"verdicts": {}}) == _outline(meant | {"verdicts": {}}))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.measuring", description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="folders of games, or single games")
    parser.add_argument("--gm", action="store_true", help="measure only the GM's posts")
    parser.add_argument("--misses", action="store_true", help="print the posts that are not right")
    options = parser.parse_args()
    tallies: dict[str, Counter[str | bool | None]] = defaultdict(Counter)
    for path in options.paths:
        for file in sorted(path.glob("*.game.toml")) if path.is_dir() else [path]:
            thread = corpus.game(file)
            for number, outcome, suggested in measure(thread, gm_only=options.gm):
                tallies[thread.rulebook].update([outcome, suggested])
                if options.misses and outcome != "right":
                    print(outcome, file.name, number, thread.entries[number - 1])
    for name, tally in tallies.items():
        counts = ", ".join(f"{tally[kind]} {kind}" for kind in ("right", "asked", "wrong"))
        first = f"{tally[True]} of {tally[True] + tally[False]}"
        print(f"{name}: {counts}; the first suggestion is right in {first} questions about orders")


if __name__ == "__main__":
    main()
