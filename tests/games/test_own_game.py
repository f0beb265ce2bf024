"""The guide's game, built and installed as a package of its own."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

import adjudicator
from tests.support.paths import FIXTURES, ROOT
from tests.support.play import Table

GUIDE = (ROOT / "docs" / "own-game.md").read_text("utf-8")


def block(language):
    return re.search(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL)[1]


def examples(meaning):
    [row] = [line for line in GUIDE.splitlines() if f"` | {meaning}" in line]
    return re.findall("`(.*?)`", row.split("|")[1])


def python(*arguments, site="", cwd=ROOT):
    path = os.pathsep.join(map(str, filter(None, [site, ROOT])))
    variables = os.environ | {"PYTHONPATH": path, "PYTHONUTF8": "1"}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=variables, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module", params=["guide", "released"])
def site(tmp_path_factory, request):
    """The guide's example, and the one of release 0.1.0, which must run unedited."""
    released = (FIXTURES / "releases" / "auction.py.txt").read_text("utf-8")
    code = block("python") if request.param == "guide" else released
    source, target = tmp_path_factory.mktemp("auction"), tmp_path_factory.mktemp("site")
    (source / "pyproject.toml").write_text(block("toml"), "utf-8")
    (source / "auction.py").write_text(code, "utf-8")
    offline = ["--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    done = python("-m", "pip", "install", *offline, "--target", target, source)
    assert done.returncode == 0, done.stderr
    return target


def test_the_guides_game_is_played_through_the_commands(site, tmp_path):
    def run(*arguments):
        return python("-m", "adjudicator", *arguments, site=site, cwd=tmp_path)

    table = Table(start={}).post("GM", "Аукцион открыт.")
    table.order("Ая", "Играю", trip="!a").order("Бор", "Играю!", trip="!b").order("GM", "Лот: меч")
    table.post("Ая", "Мастеру.", private="Ставлю 7").post("Бор", "Мастеру.", private="Ставлю 99")
    (tmp_path / "thread.json").write_bytes(table.transcript())
    assert run("init", "thread.json", "--rulebook", "auction").returncode == 0

    early, late = run("draft").stdout, run("draft", "--at", "2026-03-01T13:04").stdout
    assert ">>2 Ая: в игре, в кошельке 10 монет." in early and "Ая: 10 монет, лотов — 0" in early
    assert "Ая: 3 монеты, лотов — 1" in late
    assert "99" not in late and run("verify").returncode == 0
    assert "[purse] столько монет у вас нет" in run("explain", "6").stdout

    assert run("rule", "Отменяю >>5").returncode == 0
    assert json.loads(run("state", "--json").stdout)["players"]["Ая"]["lots"] == 0
    assert "такого решения нет" in run("rule", "Поправка: Ая +1").stderr


def test_the_guides_game_goes_on_from_the_gms_last_post(site, tmp_path):
    edited = tmp_path / "site"
    shutil.copytree(site, edited, ignore=shutil.ignore_patterns("__pycache__"))

    def run(*arguments):
        return python("-B", "-m", "adjudicator", *arguments, site=edited, cwd=tmp_path)

    table = Table(start={}).post("GM", "Аукцион открыт.").order("Ая", "Играю", trip="!a")
    table.order("GM", "Лот: меч").order("Бор", "Играю", trip="!b")
    (tmp_path / "thread.json").write_bytes(table.transcript())
    run("init", "thread.json", "--rulebook", "auction")
    run("sync")
    source = (site / "auction.py").read_text("utf-8").replace("PURSE = 10", "PURSE = 50")
    (edited / "auction.py").write_text(source, "utf-8")
    state = json.loads(run("state", "--json").stdout)
    assert [one["coins"] for one in state["players"].values()] == [10, 50] and state["closes"]
    assert "players.Ая.coins: было 10, станет 50" in run("sync", "--rejudge").stderr


@pytest.mark.parametrize(
    ("words", "status", "readings"),
    [
        *((one, "accepted", ["ставлю 5"]) for one in examples("A bid of 5")),
        *((one, "rejected", ["дарю Старый Ворон 2", "дарю Ая 1"]) for one in examples("Two gifts")),
        *((one, "ignored", []) for one in examples("No order")),
        *((one, "question", []) for one in examples("A question that")),
    ],
)
def test_the_guides_wordings_read_as_it_says(words, status, readings):
    exec(block("python"), module := {})
    table = Table(start={}, rulebook=module["Auction"]).post("GM", "Аукцион открыт.")
    for at, name in enumerate(["Ая", "Старый Ворон", "Бор", "Гек"]):
        table.order(name, "Играю", trip=f"!{at}")
    replay = table.order("GM", "Лот: меч").post("Гек", "Мастеру.", private=words).replay()
    outcomes = replay.verdicts["7"].outcomes
    assert replay.verdicts["7"].status.value == status
    assert [replay.catalogue.text(one.reading) for one in outcomes if one.reading] == readings
    assert status != "question" or outcomes[0].suggestions


def test_the_guides_game_passes_the_suite_for_every_game(site):
    suite = ["tests/games/test_every_game.py", "-k", "auction", "-p", "no:cacheprovider"]
    done = python("-m", "pytest", *suite, site=site)
    assert done.returncode == 0 and " passed" in done.stdout, done.stdout


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import nowhere", "No module named 'nowhere'"),
        ("Toy = 1", "no subclass of adjudicator.Game"),
        ("from adjudicator import Game\nclass Toy(Game): pass", "lacks the methods __init__, hear"),
    ],
)
def test_a_broken_plug_in_gets_one_message(cli, tmp_path, monkeypatch, code, cause):
    info = tmp_path / "toy-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: toy\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[adjudicator.games]\ntoy = toy:Toy\n")
    (tmp_path / "toy.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    try:
        assert cli("init", "thread.json", "--rulebook", "toy").refused(cause, "toy:Toy")
    finally:
        sys.modules.pop("toy", None)


def test_the_guide_lists_exactly_the_public_names():
    table = GUIDE.split("| Name | Is |")[1].split("\n\n")[0]
    first_cells = " ".join(row.split("|")[1] for row in table.strip().splitlines())
    assert sorted(re.findall(r"`(\w+)`", first_cells)) == sorted(adjudicator.__all__)
    assert all(getattr(adjudicator, name).__name__ == name for name in adjudicator.__all__)


def test_importing_the_package_loads_none_of_them():
    code = (
        "import sys, adjudicator; print([m for m in sys.modules if m.startswith('adjudicator.')])"
    )
    assert python("-c", code).stdout == "[]\n"
