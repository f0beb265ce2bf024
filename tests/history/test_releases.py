"""What an earlier release stored opens whole, whatever this one would make of it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from adjudicator.app import build_id
from adjudicator.app.session import Session
from adjudicator.engine import statements
from adjudicator.games.metro.orders import gather
from adjudicator.store import format_1, log
from adjudicator.store.database import Store
from tests.support.paths import FIXTURES
from tests.support.releases import GAMES, raise_prices, read_otherwise, unpack

FORMATS = sorted(int(path.name) for path in (FIXTURES / "releases").iterdir() if path.is_dir())
each_game = pytest.mark.parametrize("game", GAMES)
each_format = pytest.mark.parametrize("version", FORMATS)


def closed_turns():
    """Each one's statuses and position."""
    with Session.open(Path("config.toml")) as session:
        replay = session.replay()
        return [
            (
                {one.label: one.status for one in replay.history.judged(turn).verdicts},
                replay.history.checkpoint(turn).position | {"extra": None},
            )
            for turn in replay.turns
        ]


def recorded_in_format_1():
    with Store.open(Path("game.db")) as store:
        turns = format_1.turns(store, log.record(store))
    return [(one.statuses, one.position | {"extra": None}) for one in turns]


def news(draft):
    """In any order, all but Metro's list of factions and its queue, which tell no news."""
    sections = draft.strip().split("\n\n")
    told = (one for one in sections if not one.startswith(("[b]Фракции", "[b]Очередь")))
    return sorted(row for one in told for row in one.splitlines())


def add_post(name, trip, text):
    thread = json.loads(Path("thread.json").read_text("utf-8"))
    last = thread["posts"][-1]
    post = {"id": last["id"] + 1, "time": last["time"], "name": name, "trip": trip, "text": text}
    thread["posts"].append(post)
    Path("thread.json").write_text(json.dumps(thread), "utf-8")
    return str(post["id"])


@each_game
@each_format
def test_it_opens_as_it_was_and_repeats_nothing(cli, version, game):
    then = unpack(version, game)
    for _ in range(2):
        assert cli("state", "--json").json == then
        assert news(cli("draft").out) == news(Path("draft.txt").read_text("utf-8"))
        assert cli("rule", "--list").out == Path("rulings.txt").read_text("utf-8")
    assert "history_changed" not in cli("verify", "--private").out
    assert all(cli("explain", post).status == 0 for post in then["verdicts"])


def test_the_old_file_is_kept_and_named(cli):
    unpack(1, "metro")
    assert "game.db.format-1" in cli("state").err
    assert "format" not in cli("state").err
    with closing(sqlite3.connect("game.db.format-1")) as old:
        assert old.execute("PRAGMA user_version").fetchone() == (1,)
        assert old.execute("SELECT count(*) FROM log WHERE kind = 'post'").fetchone() == (19,)


def test_a_migration_that_fails_changes_nothing(cli, monkeypatch):
    then = unpack(1, "metro")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(gather, "output", lambda *_: 1 / 0)
        cli("state")
    assert cli("state", "--json").json == then


@each_game
@pytest.mark.parametrize("release", [read_otherwise, raise_prices])
def test_format_1_turns_stand_under_another_reader_or_price(cli, monkeypatch, game, release):
    unpack(1, game)
    recorded = recorded_in_format_1()
    assert len(recorded) == 2
    release(monkeypatch)
    assert closed_turns() == recorded
    assert cli("draft").status == 0 and "history_changed" not in cli("verify").out
    assert all(cli("explain", post).status == 0 for turn, _ in recorded for post in turn)


def test_what_was_open_and_cannot_be_read_again_is_named(cli, monkeypatch):
    unpack(1, "nomic")
    read_otherwise(monkeypatch)
    assert "When turn 7 closed, this was still open: applications" in cli("sync").err


def test_the_record_in_force_is_found_after_a_withdrawal(cli):
    unpack(1, "metro")
    [(first, position), _] = recorded_in_format_1()
    assert (first["2"], position["factions"]["Биржа"]["food"]) == ("accepted", 12)


@each_game
def test_nothing_moves_in_the_new_format_under_another_reader(cli, monkeypatch, game):
    then = unpack(1, game)
    before = closed_turns()
    Path("game.db.cache").unlink(missing_ok=True)
    read_otherwise(monkeypatch)
    assert (closed_turns(), cli("state", "--json").json) == (before, then)
    assert "Исправления" not in cli("draft").out


def test_a_withdrawal_outlives_a_reader_that_ends_sentences_elsewhere(cli, monkeypatch):
    then, cut = unpack(1, "metro"), statements.statements
    monkeypatch.setattr(statements, "statements", lambda text: cut(text.replace("+5.", "+5,")))
    assert cli("sync", "--rejudge").status == 0
    assert cli("state", "--json").json["factions"] == then["factions"]


def test_a_result_told_under_format_1_is_corrected(cli, monkeypatch):
    unpack(1, "metro")
    monkeypatch.setattr(gather, "output", lambda *_: 3)
    assert ">>18 Артель: было — добыча, +1 еда; стало — добыча, +9 еды." in cli("draft").out


def test_a_migrated_game_plays_on_from_the_recorded_position(cli, monkeypatch):
    then = unpack(1, "metro")
    raise_prices(monkeypatch)
    post = add_post("Вольница", then["factions"]["Вольница"]["trip"], "[b]Пропускаю ход[/b]")
    now = cli("state", "--json").json
    assert (now["factions"], now["verdicts"][post]["status"]) == (then["factions"], "accepted")
    assert "расчёт не сохранился" in cli("explain", "2").out
    assert cli("export").status == 0
    replayed = cli("replay", "bundle.json", "thread.json")
    assert (replayed.status, "Расхождений нет." in replayed.out) == (0, True)


@each_format
def test_an_old_bundle_accuses_nobody(cli, monkeypatch, version):
    unpack(version, "metro")
    assert "Расхождений нет." in cli("replay", "bundle.json", "thread.json").out
    raise_prices(monkeypatch)
    monkeypatch.setattr(build_id, "digest", lambda *_: "a later build")
    replayed = cli("replay", "bundle.json", "thread.json")
    assert (replayed.status, "Коммуна.tech: у ГМа 8" in replayed.out) == (0, True)
    assert "не улика" in replayed.out
