"""Time the desk in a long Metro game: `python -m benchmarks.desk POSTS`. Needs the dev extras."""

from __future__ import annotations

import json
import re
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import httpx

from benchmarks.long_game import CONFIG, long_game
from scripts.readme_pictures import desk
from tests.support.play import Table


def timed(name: str, job: Callable[[], object]) -> None:
    began = time.perf_counter()
    job()
    print(f"{name}: {time.perf_counter() - began:.2f} s")


def measure(folder: Path, table: Table, client: httpx.Client) -> None:
    def page() -> str:
        return client.get("/").raise_for_status().text

    def poll() -> None:
        client.post("/check").raise_for_status()
        client.get("/pulse").raise_for_status()

    def filed(holding: str) -> None:
        path = folder / "out" / "draft-1.txt"
        while not (path.exists() and holding in path.read_text("utf-8")):
            time.sleep(0.1)
        time.sleep(2)

    timed("first start", lambda: (poll(), page()))
    filed("")
    timed("a poll that finds nothing", poll)
    [leader] = re.findall(r"Ждём: (\w+)", page())
    (folder / "thread.json").write_bytes(table.order(leader, "Добываю").transcript())
    timed("a player's new post", lambda: (poll(), page()))
    filed(f">>{len(table.posts)} ")
    [basis] = re.findall(r'data-basis="(\w+)"', page())
    answer = {"text": f"Подтверждаю >>{len(table.posts)}", "basis": basis}
    timed("an answer", lambda: (client.post("/rule", data=answer).raise_for_status(), page()))


def main(posts: int) -> None:
    table = long_game(posts)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "config.toml").write_text(CONFIG.format("thread.json"), "utf-8")
        (folder / "start.json").write_text(json.dumps(table.start), "utf-8")
        (folder / "thread.json").write_bytes(table.transcript())
        with desk(folder) as url:
            origin = {"Origin": url.rstrip("/")}
            with httpx.Client(
                base_url=url, headers=origin, timeout=None, trust_env=False
            ) as client:
                measure(folder, table, client)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
