"""`draft` against BeautifulSoup merely parsing the same page: `python -m benchmarks.speed`.

Each is a process of its own, timed from its start. Needs the dev extras, and Linux or macOS.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import time
from datetime import UTC
from html import escape
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks import metro_games
from benchmarks.long_game import CONFIG, long_game
from parsers.board import Options
from parsers.post import BOLD, Post, Span
from parsers.sources import read_posts, split_page
from tests.support.play import GM_TRIP

ROOT = Path(__file__).parent.parent
BASELINE = ["-c", "import bs4; bs4.BeautifulSoup(open('thread.html', 'rb').read(), 'html.parser')"]
DRAFT = ["-m", "adjudicator", "draft"]
MOSCOW = f'[game]\nrulebook = "metro"\ngm = ["{GM_TRIP}"]\nthreads = ["thread.html"]\n'
ROUNDS = 3
# The buttons, boxes and links round a served post, which make it about 30 elements long.
_BUTTON = '<span class="tool"><a href="#" title="…"><svg class="icon"><use href="#i"></use></svg></a></span>'
_FURNITURE = f'<div class="tools">{_BUTTON * 5}<input type="checkbox" name="post" /></div>'


def span_html(span: Span) -> str:
    if roll := span.roll:
        faces = list(roll.faces or ())
        return f'<span class="dice" title="{faces}">##{roll.dice}## → <b>{roll.total}</b></span>'
    text = escape(span.text).replace("\n", "<br />")
    return f"<b>{text}</b>" if span.style & BOLD else text


def post_html(post: Post) -> str:
    trip = f'<span class="postertrip">{post.trip}</span>' if post.trip else ""
    return (
        f'<div class="postnode" data-id="{post.id}">{_FURNITURE}'
        f'<span class="postername">{escape(post.name)}</span>{trip}'
        f'<span class="posttime">{post.time:%Y-%m-%d %H:%M:%S}</span>{"<figure></figure>" * post.files}'
        f'<blockquote class="postmessage">{"".join(map(span_html, post.spans))}</blockquote></div>\n'
    )


def run(arguments: list[str], folder: Path) -> tuple[float, float]:
    """Seconds, and peak memory in MB."""
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    # An installed package has its bytecode.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, *arguments], cwd=folder, env=environment, **quiet
    ) as job:
        _, status, usage = os.wait4(job.pid, 0)
    if status:
        sys.exit(f"{' '.join(arguments)} failed")
    return time.perf_counter() - began, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def lay_out(folder: Path, posts: int | None) -> None:
    """A game of that many posts, or the bots' game."""
    start: Any = None
    if posts:
        table = long_game(posts)
        transcript, start = table.transcript(), table.start
    else:
        transcript = json.dumps(metro_games.transcript()).encode()
    page = "".join(map(post_html, read_posts(split_page(transcript), Options(UTC))))
    (folder / "thread.html").write_text(f"<html><body>{page}</body></html>", "utf-8")
    (folder / "start.json").write_text(json.dumps(start), "utf-8")
    (folder / "config.toml").write_text(CONFIG.format("thread.html") if posts else MOSCOW, "utf-8")


def measure(name: str, posts: int | None) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder, rounds = Path(temporary), []
        # Made apart: a child's peak memory would otherwise start from this process's.
        maker = f"from benchmarks.speed import *; lay_out(Path('.'), {posts})"
        run(["-c", maker], folder)
        for _ in range(ROUNDS):
            for stored in folder.glob("game.db*"):
                stored.unlink()
            rounds.append([run(BASELINE, folder), run(DRAFT, folder), run(DRAFT, folder)])
        parse, cold, again = (median(one[job][0] for one in rounds) for job in range(3))
        count = (folder / "thread.html").read_text("utf-8").count('class="postnode"')
    print(
        f"{name}, {count} posts: parse {parse:.2f} s; draft {cold:.2f} s ({cold / parse:.2f}), "
        f"unchanged {again:.2f} s ({again / parse:.2f}); peak {rounds[-1][1][1]:.0f} MB",
        flush=True,
    )


if __name__ == "__main__":
    measure("Small map", 1_000)
    measure("Small map", 10_000)
    measure("Bots, 60 turns on the Moscow map", None)
