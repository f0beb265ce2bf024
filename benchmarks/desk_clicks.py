"""A click at the desk in a long Metro game, against one after its first five turns.

`python -m benchmarks.desk_clicks FILE`, where FILE has a whole game's `posts` as JSON, gzipped or
not. `--keep FOLDER` keeps both games' databases for the next run. The figure is the desk's CPU time
for all that the page asks of it: the poll, the ruling, the pulse and the new page. Each game has a
process of its own, and they take turns, so that a busy machine slows both alike.
"""

from __future__ import annotations

import argparse
import gc
import gzip
import json
import re
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from adjudicator.desk import app, server
from adjudicator.desk.polling import DeskWatcher
from adjudicator.desk.snapshots import Snapshots

ROUNDS = 15
CONFIG = '[game]\nrulebook = "metro"\ngm = {}\nthreads = ["thread.json"]\n'


def clicks(folder: Path, posts: list[dict]) -> Iterator[float]:
    """The seconds of each."""
    gc.set_threshold(*server.GC_THRESHOLDS)
    folder.mkdir(parents=True, exist_ok=True)
    thread, config = {"format": "adjudicator-thread/1", "posts": posts}, folder / "config.toml"
    (folder / "thread.json").write_text(json.dumps(thread))
    config.write_text(CONFIG.format(json.dumps([posts[0]["trip"]])))
    snapshots = Snapshots(config)
    watcher = DeskWatcher(config, snapshots, list)
    watcher.poll()
    client = app.create(config, snapshots, watcher).test_client()
    page = client.get("/").text
    with snapshots.current() as (_, snapshot):
        player = next(iter(snapshot.replay.game.players()))
    while True:
        [basis] = re.findall(r'data-basis="(\w+)"', page)
        form, began = {"text": f"Поправка: {player} еда +1", "basis": basis}, time.process_time()
        reply = client.post("/rule", data=form, headers={"Origin": "http://localhost"})
        assert reply.status_code == 200, reply.text
        client.get("/pulse")
        page = client.get("/").text
        yield time.process_time() - began


_clicks: Iterator[float]


def open_desk(folder: Path, posts: list[dict]) -> None:
    global _clicks
    _clicks = clicks(folder, posts)


def click() -> float:
    return next(_clicks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--keep", type=Path)
    arguments = parser.parse_args()
    data = arguments.file.read_bytes()
    posts = json.loads(gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data)["posts"]
    sixth = next(at for at, post in enumerate(posts, 1) if "[b]Ход 6[/b]" in post["text"])
    with tempfile.TemporaryDirectory() as scratch:
        root = arguments.keep or Path(scratch)
        games = (root / "short", posts[:sixth]), (root / "long", posts)
        desks = [ProcessPoolExecutor(1, initializer=open_desk, initargs=game) for game in games]
        with desks[0], desks[1]:
            rounds = [[desk.submit(click).result() for desk in desks] for _ in range(ROUNDS)]
    short, long = map(median, zip(*rounds, strict=True))
    print(f"{sixth} posts: {short:.3f} s; {len(posts)}: {long:.3f} s; ratio {long / short:.2f}")


if __name__ == "__main__":
    main()
