"""The table of the GM's own wordings in `fixtures/reading/gm`."""

import json
import tomllib
from functools import cache

from tests.support.live import LiveTable
from tests.support.paths import FIXTURES
from tests.support.play import base

FOLDER = FIXTURES / "reading" / "gm"
GAMES = ("metro", "nomic", "bloodsquad", "ravnica")
UNCLEAR = "?"


@cache
def document(name):
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))


def wordings(kind):
    """Each `says` or `asked` wording, after its scene and its meaning."""
    cases = (case for game in GAMES for case in document(game)["case"])
    return [(one["scene"], one["means"], words) for one in cases for words in one.get(kind, ())]


def table(scene, words=None):
    spec = document("scenes")[scene]
    start = json.dumps(base(spec["base"], spec.get("set")), ensure_ascii=False)
    for old, new in spec.get("rename", {}).items():
        start = start.replace(f'"{old}"', f'"{new}"')
    played = LiveTable(json.loads(start))
    for post in spec.get("posts", ()):
        played.post(**post)
    if words is not None:
        played.post("GM", words if "[b]" in words or not words else f"[b]{words}[/b]")
    return played


def result(played):
    """The position and every post's status."""
    state = played.state()
    return state | {"verdicts": {post: one["status"] for post, one in state["verdicts"].items()}}


@cache
def meant(scene, means):
    return result(table(scene, means))
