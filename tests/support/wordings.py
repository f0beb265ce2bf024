"""Wordings of Metro orders, each checked against a plain wording of the same order."""

import tomllib
from functools import cache
from typing import NamedTuple

from tests.support.paths import FIXTURES
from tests.support.play import Table, shape

FOLDER = FIXTURES / "reading" / "metro"
SCENES = tomllib.loads((FOLDER / "scenes.toml").read_text("utf-8"))


class Wording(NamedTuple):
    subject: str
    scene: str
    says: str
    means: str
    rolls: tuple[tuple[int, ...], ...]
    may_be_asked: bool


def load():
    for file in sorted(set(FOLDER.glob("*.toml")) - {FOLDER / "scenes.toml"}):
        for case in tomllib.loads(file.read_text("utf-8"))["case"]:
            scene, rolls = case.get("scene", "plain"), tuple(map(tuple, case.get("rolls", ())))
            for key in ("says", "asked"):
                for text in case.get(key, ()):
                    yield Wording(file.stem, scene, text, case["means"], rolls, key == "asked")


def played(scene_name, text, rolls):
    scene, rolls = SCENES[scene_name], [list(faces) for faces in rolls]
    table = Table(scene.get("set"))
    for post in scene.get("posts", ()):
        table.post(**post)
    if "[b]" not in text and not text.startswith(">"):
        text = f"[b]{text}[/b]"
    if "##" not in text:
        text = " ".join([text, *map(shape, rolls)])
    return table.post(scene["by"], text, rolls, trip=scene.get("trip"))


def outcome(table):
    """The position, and of the verdicts only the last post's status."""
    return table.state() | {"verdicts": table.status()}


@cache
def meant(scene_name, means, rolls):
    table = played(scene_name, means, rolls) if means else played(scene_name, ">", ())
    assert table.status() == ("accepted" if means else "ignored"), table.explain()
    return outcome(table)
