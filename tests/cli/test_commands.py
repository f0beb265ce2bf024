import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from adjudicator.app import init
from tests.support.paths import ROOT, SHARED, needs_shared
from tests.support.play import Table


def kinds(result):
    return [(finding["kind"], finding["post"]) for finding in result.json["findings"]]


def test_the_demo_drafts_a_turn_post_and_has_things_to_find(cli):
    assert cli("init", "--demo").status == 0
    drafted = cli("draft", "--out", "out")
    assert drafted.out.splitlines()[2].endswith("##1d5##, вид ##1d10##, бой ##5d10##")
    assert Path("out/draft-1.txt").read_text("utf-8") == drafted.out
    report = cli("verify", "--json")
    assert report.status == 1
    assert {"imitated_roll", "wrong_totals", "impostor"} <= {kind for kind, _ in kinds(report)}


def test_the_checkouts_config_is_the_demos():
    wanted = init.config_text("metro", "!GameMaster", "fixtures/demos/metro/thread.json")
    assert (ROOT / "config.toml").read_text("utf-8") == wanted


def test_the_readme_shows_lines_of_the_demos_draft(cli):
    cli("init", "--demo")
    shown = (ROOT / "README.md").read_text("utf-8").split("```text\n")[1].split("```")[0]
    assert set(shown.splitlines()) - {"…"} <= set(cli("draft").out.splitlines())


def test_explain_shows_the_words_the_rule_and_the_arithmetic(cli, lay_out):
    lay_out(Table().order("Коммуна", "Захватываю Рижскую"))
    shown = cli("explain", "1").out
    assert all(part in shown for part in ("«Захватываю Рижскую»", "combat.annex", "еда 8 − 2 = 6"))
    assert cli("explain", "7").refused("post 7")


def test_verify_new_reports_each_finding_once(cli, lay_out):
    table = Table().order("Орден", "Добываю оружие")
    lay_out(table)
    assert cli("verify", "--new").status == 1
    again = cli("verify", "--new")
    assert (again.status, again.out, again.err) == (0, "", "")
    lay_out(table.order("Артель", "Добываю еду"))
    assert kinds(cli("verify", "--new", "--json")) == [("rejected", 2)]
    assert cli("verify", "--new", "--json").json == {"findings": []}


def test_questions_go_to_stderr(cli, lay_out):
    lay_out(Table().order("Коммуна", "Строю насосы", [2]))
    drafted = cli("draft")
    assert "Подтверждаю >>1" in drafted.err
    assert "Подтверждаю" not in drafted.out


def test_escape_codes_never_reach_the_terminal(cli, lay_out):
    lay_out(Table().order("\x1b]0;x\x07\x9b", "Добываю еду \x1b[2J", trip=""))
    for command in (
        ["draft"],
        ["state"],
        ["verify"],
        ["explain", 1],
        ["posts", "thread.json", "--json"],
    ):
        result = cli(*command)
        assert not {"\x1b", "\x07", "\x9b"} & set(result.out + result.err)


def test_plain_orders(cli, lay_out):
    table = Table().post("Коммуна", "Ночь была тихой. Добываю еду.")
    lay_out(table, more='[board]\norders = "plain"')
    assert cli("state", "--json").json["factions"]["Коммуна"]["food"] == 10


def test_init_never_overwrites(cli):
    Path("config.toml").write_text("mine")
    assert cli("init", "--demo").refused("config.toml")
    assert Path("config.toml").read_text() == "mine"


@pytest.mark.parametrize("command", ["init", "posts"])
def test_a_bad_source_is_named(cli, command):
    Path("news.html").write_text("<html><p>news</p></html>")
    assert cli(command, "gone.html").refused("gone.html")
    assert cli(command, "news.html").refused("news.html", "not a thread")
    assert not Path("config.toml").exists()


@pytest.mark.parametrize("command", ["sync", "draft", "state", "verify"])
def test_a_missing_file_is_named(cli, lay_out, command):
    assert cli(command).refused("config.toml", "init")
    lay_out(Table(), threads=["gone.json"])
    assert cli(command).refused("gone.json")


@pytest.mark.parametrize(
    ("more", "names"),
    [
        ('databse = "x"', ["databse", "database"]),
        ("[bord]", ["bord"]),
        ('[board]\ntimezone = "Mars"', ["board.timezone", "Mars"]),
        ('[board]\norders = "loud"', ["board.orders", "loud"]),
        ('[board]\ntrust_rolls = "yes"', ["board.trust_rolls"]),
        ("[rules]\narmy.fod = 2", ["army.fod", "army.food"]),
        ('[rules]\nprice.camp = "дорого"', ["price.camp"]),
        ("[rules]\narmy.turns = -1", ["army.turns"]),
        ("what is this", ["config.toml", "line 6"]),
        ("start_after = 9", ["start_after", "9"]),
    ],
)
def test_a_wrong_config_is_named(cli, lay_out, more, names):
    lay_out(Table().post("GM", "Начали"), more=more)
    assert cli("draft").refused(*names)


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("factions.Орден.food", -1, "factions.Орден.food"),
        ("factions.Орден.fod", 1, "fod"),
        ("factions.Орден.capital", "nowhere", "nowhere"),
        ("stations.lubyanka.owner", "Никто", "stations.lubyanka.owner"),
        ("stations.lubyanka.gates.sokol", "open", "stations.lubyanka.gates"),
        ("links.lubyanka:nowhere", {}, "lubyanka:nowhere"),
        ("format", "adjudicator-position/2", "format"),
        ("extra.open", ["defence from Орден"], "defence from Орден"),
    ],
)
def test_a_wrong_start_position_is_named(cli, lay_out, path, value, named):
    lay_out(Table({path: value}).post("GM", "Начали"))
    assert cli("draft").refused(named)


def test_a_saved_position_with_start_after_plays_on(cli, lay_out):
    table = Table().order("Коммуна", "Добываю еду")
    resumed = Table(start=table.state())
    resumed.posts = table.order("Орден", "Добываю оружие").posts
    lay_out(resumed, more="start_after = 1")
    assert cli("state", "--json").json["factions"] == table["factions"]


@needs_shared
def test_loose_play_on_a_served_page(cli):
    assert cli("init", SHARED / "boards/served/instant-0chan.html").status == 0
    assert "Фракций в игре: 0" in cli("draft").out
    found = kinds(cli("verify", "--json"))
    assert [post for kind, post in found if kind == "imitated_roll"] == [31, 33, 59]
    assert any(kind == "question" for kind, _ in found)


def test_the_wheel_runs_every_demo_in_a_c_locale(tmp_path):
    def python(*arguments, **more):
        done = subprocess.run([sys.executable, *arguments], check=True, capture_output=True, **more)
        return done.stdout.decode()

    python("-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    [wheel], site, game = tmp_path.glob("*.whl"), tmp_path / "site", tmp_path / "моя игра"
    python("-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel)
    assert not {"tests", "fixtures"} & {path.name for path in site.iterdir()}
    game.mkdir()
    inside = {"cwd": game, "env": os.environ | {"PYTHONPATH": str(site), "LC_ALL": "C"}}
    assert str(site) in python("-c", "import adjudicator; print(adjudicator.__file__)", **inside)
    python("-m", "adjudicator", "init", "--demo", **inside)
    assert "[b]Ход 3[/b]" in python("-m", "adjudicator", "draft", **inside)
    assert json.loads(python("-m", "adjudicator", "state", "--json", **inside))["turn"] == 2
    for demo in ("nomic", "bloodsquad", "ravnica"):
        (folder := tmp_path / demo).mkdir()
        python("-m", "adjudicator", "init", "--demo", demo, **inside | {"cwd": folder})
        assert ">>" in python("-m", "adjudicator", "draft", **inside | {"cwd": folder})
