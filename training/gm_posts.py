"""`python -m training.gm_posts PATH ...` measures how the GM's own words are read.

It grades as the contract's games are graded, but in one process: a post keeps its own words while
all others are plain, and play runs on to the end of its turn.
"""

from __future__ import annotations

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from adjudicator.engine.history import History
from adjudicator.engine.messages import Message
from adjudicator.engine.record import LoggedPost, Record, Settings
from adjudicator.engine.replay import Replay
from adjudicator.outputs import state
from training import corpus

_PUNCTUATION = re.compile(r"(?![+*-]\d)[\W_]")


@cache
def _by_grammar_alone(name: str) -> Any:
    """The players' posts are plain, so the figures do not depend on their model."""
    rulebook = entry_points(group="adjudicator.games")[name].load()

    def hear(game: Any, message: Message) -> None:
        game.judge.reader.model = None
        rulebook.hear(game, message)

    return type(rulebook.__name__, (rulebook,), {"hear": hear})


class _Table:
    def __init__(self, thread: corpus.Thread) -> None:
        self._rulebook = _by_grammar_alone(thread.rulebook)
        self._start = self._rulebook.default_start() if thread.start is None else thread.start
        self._plain, self._own = thread.posts(plain=True), thread.posts(plain=False)
        self._history = History()

    def replay(self, last: int, own_words: int | None = None) -> Replay:
        """Turns that closed before the post stand as they did in the plain game."""
        posts, history = [*self._plain[:last]], self._history
        if own_words:
            posts[own_words - 1] = self._own[own_words - 1]
            history = self._history_before(own_words)
        entries = [LoggedPost(str(post.id), 1, post) for post in posts]
        record = Record(self._start, Settings((corpus.GM_TRIP,), {}), entries)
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


def grade(label: str, got: Any, wanted: Any) -> str:
    said, meant = got["verdicts"][label]["status"], wanted["verdicts"][label]["status"]
    if said == "question" != meant:
        return "asked"

    def others(one: Any) -> Any:
        statuses = {post: v["status"] for post, v in one["verdicts"].items() if post != label}
        return _outline(one | {"verdicts": statuses})

    alike = said == meant or (said, meant) == ("accepted", "ignored")
    return "right" if alike and others(got) == others(wanted) else "wrong"


def measure(thread: corpus.Thread) -> Iterator[tuple[int, str, Replay]]:
    table, entries = _Table(thread), thread.entries
    ends = [n for n, one in enumerate(entries, 1) if n > 1 and one.get("closes")] + [len(entries)]
    wanted: dict[int, Any] = {}
    for number, entry in enumerate(entries, 1):
        if number > 1 and entry["by"] == "GM" and "plain" in entry:
            last = next(end for end in ends if end >= number)
            wanted[last] = wanted.get(last) or _state(table.replay(last))
            got = table.replay(last, number)
            yield number, grade(str(number), _state(got), wanted[last]), got


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.gm_posts", description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="folders of games, or single games")
    parser.add_argument("--misses", action="store_true", help="print the posts that are not right")
    options = parser.parse_args()
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for path in options.paths:
        for file in sorted(path.glob("*.game.toml")) if path.is_dir() else [path]:
            thread = corpus.game(file)
            for number, outcome, got in measure(thread):
                tallies[thread.rulebook][outcome] += 1
                if options.misses and outcome != "right":
                    entry = thread.entries[number - 1]
                    print(f"{outcome} {file.name} {number}: {entry['text']!r} {entry['plain']!r}")
                    for said in got.ruling_index.spoken[str(number)]:
                        print("   ", said.kind, said.words, [one.words for one in said.suggested])
    for name, tally in {**tallies, "all": sum(tallies.values(), Counter[str]())}.items():
        counts = ", ".join(f"{tally[kind]} {kind}" for kind in ("right", "asked", "wrong"))
        print(f"{name}: {tally.total()} posts: {counts}")


if __name__ == "__main__":
    main()
