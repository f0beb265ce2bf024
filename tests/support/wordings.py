"""Wordings of Metro orders, each checked against a plain wording of the same order."""

import tomllib

from tests.support.paths import FIXTURES
from tests.support.play import Table, shape

FOLDER = FIXTURES / "reading"
SCENES = tomllib.loads((FOLDER / "scenes.toml").read_text("utf-8"))


def load(file):
    for case in tomllib.loads(file.read_text("utf-8"))["case"]:
        yield from ({**case, "says": says} for says in case["says"])


def played(case, text):
    scene = SCENES[case.get("scene", "plain")]
    table = Table(scene.get("set"))
    for post in scene.get("posts", ()):
        table.post(**post)
    rolls = case.get("rolls", [])
    if "[b]" not in text and not text.startswith(">"):
        text = f"[b]{text}[/b]"
    if "##" not in text:
        text = " ".join([text, *map(shape, rolls)])
    return table.post(scene["by"], text, rolls)


def grade(case):
    """`right`, `asked` or `wrong`."""
    said = played(case, case["says"])
    if said.status() == "question":
        return "right" if case["means"] == "?" else "asked"
    if case["means"] == "?":
        return "wrong"
    meant = played(case | ({} if case["means"] else {"rolls": []}), case["means"] or ">")
    assert meant.status() == ("accepted" if case["means"] else "ignored"), meant.explain()
    same = all(said[key] == meant[key] for key in meant.state() if key != "verdicts")
    return "right" if same and said.status() == meant.status() else "wrong"
