"""A database that is lost or damaged is noticed, and the way back is named."""

import re
import shutil
import sqlite3
from contextlib import closing
from copy import deepcopy
from pathlib import Path

import pytest

from tests.games.nomic.support import NomicTable
from tests.support.play import Table
from tests.support.releases import unpack


def lose_all():
    for path in Path().glob("game.db*"):
        path.unlink()


@pytest.mark.parametrize("lose", [lose_all, lambda: Path("game.db").write_bytes(b"")])
@pytest.mark.parametrize(
    "table", [Table().order("Коммуна", "Добываю еду"), NomicTable().post("Bor", "Привет")]
)
def test_a_new_database_for_a_game_in_play_says_so(cli, lay_out, table, lose):
    table = deepcopy(table)
    lay_out(table)
    first = cli("draft")
    lay_out(table.post("GM", first.out))
    assert "earlier game" not in first.err and "Warning" not in cli("draft").err
    lose()
    assert "the thread shows an earlier game" in cli("draft").err


def test_a_second_seed_is_never_drafted_in_silence(cli, lay_out):
    lay_out(table := NomicTable().post("Bor", "Привет"))
    lay_out(table.post("GM", cli("draft").out))
    seed = cli("seed").out
    Path("game.db").unlink()
    backup = re.search(r"game\.db\.backup-\w+", cli("sync").err)[0]
    assert "хеш другого зерна" in cli("draft").err
    shutil.copy(backup, "game.db")
    assert (cli("seed").out, "зерна" in cli("draft").err) == (seed, False)


def test_a_demo_is_no_lost_game(cli):
    cli("init", "--demo")
    assert "Warning" not in cli("draft").err


def damage(statement):
    with closing(sqlite3.connect("game.db")) as db, db:
        for (name,) in db.execute(
            "SELECT name FROM sqlite_master WHERE type = 'trigger'"
        ).fetchall():
            db.execute(f"DROP TRIGGER {name}")
        assert db.execute(statement).rowcount


KINDS = ["post", "start", "settings", "ruling", "withdrawal"]


@pytest.mark.parametrize(
    "statement",
    [
        *(
            f"UPDATE log SET body = {body} "
            f"WHERE seq = (SELECT max(seq) FROM log WHERE kind = '{kind}')"
            for kind in KINDS
            for body in ("'{\"ti'", "'{}'", "x'ff00'")
        ),
        "UPDATE log SET body = replace(body, '2030-', 'xx') WHERE kind = 'post' AND post = 3",
        "DELETE FROM log WHERE kind = 'start'",
        "DELETE FROM meta WHERE key = 'seed'",
        "UPDATE turns SET head = '{' WHERE seq = 1",
        "UPDATE turns SET judged = x'00' WHERE seq = 1",
        "UPDATE turns SET state = 'text' WHERE seq = 1",
        "UPDATE readings SET body = substr(body, 1, 20)",
    ],
)
def test_a_damaged_row_gives_the_cause_and_the_backup(cli, statement):
    then = unpack(1, "metro")
    cli("sync")
    damage(statement)
    result = cli("state", "--json")
    assert result.refused("game.db", "backup"), result.err
    shutil.copy(re.search(r"backup (\S+) over", result.err)[1], "game.db")
    assert cli("state", "--json").json == then
