import json
from pathlib import Path

import pytest

from tests.games.nomic.support import NomicTable
from tests.support.paths import FIXTURES, SHARED, needs_shared
from tests.support.play import Table

SECRET = "тайное слово"


@pytest.fixture
def played(cli, lay_out):
    """A game with rulings off the thread, new settings, an edit, a deletion and secrets."""
    table = Table().post("GM", "Играем.").post("Биржа", "Уйду.").post("Биржа", "Исправлю.")
    table.order("Коммуна", "Добываю еду", private=SECRET).order("Артель", "Добываю еду")
    table.order("GM", "Поправка: Биржа еда +50")
    lay_out(table)
    steps = [
        ("rule", "--undo", 1),
        ("rule", "Поправка: Орден еда +2", "--why", "за карту"),
        ("rule", "Поправка: Орден техника +30", "--why", SECRET),
        ("rule", "--undo", 3),
        ("rule", "Читать >>4 так: добываю технику", "--why", SECRET),
        ("inbox", "Орден", SECRET, "--at", "2026-03-01T12:03"),
    ]
    for step in steps:
        assert cli(*step).status == 0, step
    table.order("Орден", "Добываю оружие")
    table.posts[2] |= {"text": "Исправил.", "private": SECRET}
    del table.posts[1]
    lay_out(table, more="[rules]\nmin_factions = 2", gm=("!GameMaster", "!Second"))
    assert cli("export").status == 0
    return table


def tampered(change):
    bundle = json.loads(Path("bundle.json").read_text("utf-8"))
    change(bundle)
    Path("bundle.json").write_text(json.dumps(bundle), "utf-8")


def entry(bundle, label):
    return next(one for one in bundle["entries"] if one.get("label") == label)


def test_a_player_gets_the_gms_position_from_the_bundle_alone(cli, played):
    state, seed = cli("state", "--json").json, cli("seed", "--reveal").out.strip()
    for name in ("game.db", "config.toml", "start.json"):
        Path(name).unlink()
    replayed = cli("replay", "bundle.json", "thread.json", "--json")
    assert (replayed.status, replayed.json["mismatches"]) == (0, [])
    assert all(replayed.json[key] == state[key] for key in state.keys() - {"verdicts"})
    assert state["verdicts"].keys() - replayed.json["verdicts"].keys() == {"m1", "r2"}
    assert replayed.json["verdicts"].items() <= state["verdicts"].items()
    told = cli("replay", "bundle.json").out
    wanted = (
        "еда +2",
        "за карту",
        "min_factions = 2",
        "!Second",
        ">>2 удалён",
        ">>3 изменён",
        "+50",
    )
    assert all(part in told for part in wanted)
    assert "добываю технику" in cli("replay", "bundle.json", "--explain", 4).out
    text = Path("bundle.json").read_text("utf-8")
    assert not any(secret in text for secret in (SECRET, seed, "+30", str(Path.cwd())))
    assert not Path("game.db").exists()


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda b: b["position"]["factions"]["Орден"].update(food=70), "Орден.food: у ГМа 70"),
        (lambda b: b["verdicts"].update({"5": "accepted"}), "вердикт по >>5"),
        (lambda b: entry(b, "1")["post"].update(text="Иначе"), "у поста >>1"),
        (lambda b: b["entries"].remove(entry(b, "3")), "пост >>3 есть в треде"),
        (lambda b: entry(b, "2").update(deleted=False), "пост >>2 есть в файле"),
        (lambda b: b["entries"].insert(0, b["entries"].pop(1)), "не в порядке"),
    ],
)
def test_a_doctored_bundle_is_caught(cli, played, change, told):
    tampered(change)
    result = cli("replay", "bundle.json", "thread.json")
    assert result.status == 1
    assert told in result.out


def test_a_thread_that_has_moved_on_is_no_mismatch(cli, played):
    played.posts.append(played.posts[0] | {"id": 90})
    Path("newer.json").write_bytes(played.transcript())
    result = cli("replay", "bundle.json", "newer.json")
    assert (result.status, "после >>7 в треде" in result.out) == (0, True)
    other = FIXTURES / "demos" / "nomic" / "thread.json"
    assert cli("replay", "bundle.json", other).refused("no post in common")


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda b: b.update(format="adjudicator-bundle/3"), "Upgrade"),
        (lambda b: b.pop("format"), "not a bundle"),
        (lambda b: b.update(entries=[7]), "entries[0]"),
        (lambda b: b["entries"].append(entry(b, "1")), "one label"),
        (lambda b: entry(b, "1")["post"].update(time="вчера"), "entries[0]"),
        (lambda b: entry(b, "r1").update(time="вчера"), "no time"),
        (lambda b: b["board"].update(timezone="../x"), "timezone"),
        (lambda b: b.update(rulebook="chess"), "chess"),
        (lambda b: b.update(start={}), "no stations"),
    ],
)
def test_a_broken_bundle_gets_one_message(cli, played, change, told):
    tampered(change)
    assert cli("replay", "bundle.json").refused(told)


def test_the_demo_replays_against_its_thread(cli):
    cli("init", "--demo")
    cli("export")
    result = cli("replay", "bundle.json", FIXTURES / "demos" / "metro" / "thread.json")
    assert (result.status, "не стандартная" in result.out) == (0, False)


def test_export_overwrites_only_a_bundle(cli, played):
    assert cli("export").status == 0
    assert cli("export", "--out", "game.db").refused("not a bundle")
    assert cli("state").status == 0


def test_a_game_with_secrets_is_not_exported(cli, lay_out):
    lay_out(NomicTable().post("GM", "Играем."))
    assert cli("export").refused("secrets", "check-rolls")
    assert not Path("bundle.json").exists()


def test_a_position_that_rests_on_the_inbox_is_not_exported(cli, lay_out):
    lay_out(Table().post("GM", "Играем."))
    cli("inbox", "Коммуна", SECRET, "--at", "2026-03-01T12:03")
    assert cli("rule", "Читать >>m1 так: добываю еду").status == 0
    assert cli("export").refused("private message", "--undo")


@needs_shared
@pytest.mark.parametrize(
    "page", ["instant-0chan.html", "jschan.html", "jschan.json", "vichan.html", "vichan.json"]
)
def test_a_served_page_matches_its_bundle(cli, page):
    source = SHARED / "boards" / "served" / page
    assert cli("init", source, "--gm", "!GameMaster").status == cli("export").status == 0
    result = cli("replay", "bundle.json", source)
    assert result.status == 0, result.out
