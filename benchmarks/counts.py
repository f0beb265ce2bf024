"""How often Metro calls a count wrong: `python -m benchmarks.counts GAME.game.toml ...`.

Each post's orders are its plain twin's, and its counts are its own. A post that is marked
`miscounts` should be warned of, and no other.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from adjudicator.engine.messages import Message
from adjudicator.engine.record import LoggedPost, Record, Settings
from adjudicator.engine.replay import Replay
from adjudicator.games.metro.game import Metro
from training import corpus


def warnings(thread: corpus.Thread) -> Iterator[tuple[corpus.Entry, list[str], bool]]:
    """Each post that has a twin, what it was told, and whether any count of it was checked."""
    worded = thread.posts(plain=False)

    class Twinned(Metro):
        def hear(self, message: Message) -> None:
            ruled = replace(message.ruled, reading=message.words)
            post = replace(worded[int(message.label) - 1], private=None)
            super().hear(replace(message, post=post, ruled=ruled))

    entries = [LoggedPost(str(post.id), 1, post) for post in thread.posts(plain=True)]
    start = Metro.default_start() if thread.start is None else thread.start
    replay = Replay(Twinned, Record(start, Settings((corpus.GM_TRIP,), {}), entries))
    for number, entry in enumerate(thread.entries, 1):
        steps = [one for one in replay.verdicts[str(number)].steps if one.rule == "post.totals"]
        told = [replay.catalogue.pieces(one.phrase) for one in steps if one.warning]
        if "plain" in entry and entry["by"] != "GM":
            yield entry, ["".join(map(str, pieces)) for pieces in told], bool(steps)


def main() -> None:
    tally = Counter[str]()
    for file in map(Path, sys.argv[1:]):
        for entry, told, checked in warnings(corpus.game(file)):
            slipped = bool(entry.get("miscounts"))
            tally[f"{'miscounts' if slipped else 'others'}, {'warned' if told else 'not'}"] += 1
            tally["checked"] += checked
            if slipped != bool(told):
                print(file.name, repr(entry["text"]), told or "not warned", sep="\n  ")
    print("; ".join(f"{name}: {n}" for name, n in sorted(tally.items())))


if __name__ == "__main__":
    main()
