"""What a stranger's post of made-up words adds to a draft: `python -m benchmarks.strangers`.

The bots' game on the Moscow map is judged with and without the post, in one process, with new
words each time. `--grammar` leaves the learned reader out. Last comes the cost of a founding to
the first typo after it, against building the typo index anew.
"""

from __future__ import annotations

import gc
import json
import random
import sys
import time
from collections.abc import Callable
from datetime import UTC
from functools import partial
from typing import Any

from adjudicator.engine.record import LoggedPost, Record, Settings
from adjudicator.engine.replay import Replay
from adjudicator.engine.rulings import player_names
from adjudicator.games.metro.game import Metro
from adjudicator.games.metro.reading import vocabulary
from adjudicator.games.metro.reading.reader import MetroReader
from adjudicator.outputs.draft import draft
from adjudicator.reading.lexicon import Lexicon
from benchmarks import metro_games
from parsers.board import Options
from parsers.boards import BOARDS
from parsers.sources import read_posts, split_page
from tests.support.play import GM_TRIP

WORDS, ROUNDS = 200, 9


def made_up(seed: int) -> str:
    choice = random.Random(seed).choice
    syllables = [[choice("бвгдклмнпрст") + choice("аеиоу") for _ in range(4)] for _ in range(WORDS)]
    return " ".join(map("".join, syllables))


def seconds(job: Callable[[], object]) -> float:
    gc.collect()
    began = time.process_time()
    job()
    return time.process_time() - began


def drafting(thread: dict[str, Any], words: str = "", trip: str | None = None) -> float:
    last = thread["posts"][-1]
    post = {"id": last["id"] + 1, "time": last["time"], "trip": trip, "text": f"[b]{words}[/b]"}
    page = json.dumps(thread | {"posts": [*thread["posts"], *[post] * bool(words)]}).encode()
    posts = read_posts(split_page(page), Options(UTC))
    entries = [LoggedPost(str(one.id), 1, one) for one in posts]
    record = Record(Metro.default_start(), Settings((GM_TRIP,), {}), entries)
    return seconds(lambda: draft(Replay(Metro, record), BOARDS["transcript"].markup))


def first_typo(lexicon: Lexicon) -> float:
    return seconds(partial(lexicon.read, "дабываю", guess=True))


def main() -> None:
    if "--grammar" in sys.argv:
        MetroReader.model = None  # type: ignore[assignment]
    anew = vocabulary.common.__wrapped__
    thread = metro_games.transcript(turns=20)
    rounds = [
        (drafting(thread), drafting(thread, made_up(n)), drafting(thread, made_up(-n), "!Stranger"))
        for n in range(1, ROUNDS + 1)
    ]
    alone, untripped, tripped = map(min, zip(*rounds, strict=True))
    print(f"{len(thread['posts'])} posts: {alone:.2f} s")
    print(f"with a stranger's post: {untripped / alone:.2f}; with a trip: {tripped / alone:.2f}")
    first_typo(known := anew())
    founded = min(first_typo(player_names({f"Заря {n}": None}, known)) for n in range(ROUNDS))
    print(f"a typo after a founding: {founded / first_typo(anew()):.2f} of one with a new index")


if __name__ == "__main__":
    main()
