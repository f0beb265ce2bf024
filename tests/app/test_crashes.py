"""Real processes, killed, starved of disk and racing."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.play import Table

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

# Dies just before the database's Nth statement, counting from its first write.
KILLED = """
import os, signal, sqlite3, sys
from adjudicator.cli import main
left, connect = int(sys.argv[1]), sqlite3.connect
def trace(sql):
    global left
    if not sql.lstrip().lower().startswith(("select", "pragma")):
        left -= 1
        if left < 0:
            os.kill(os.getpid(), signal.SIGKILL)
def traced(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")
    connection.set_trace_callback(trace)
    return connection
sqlite3.connect = traced
main(["sync"])
"""
STARVED = """
import os, resource
from adjudicator.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize("game.db") + 4096,) * 2)
main(["sync"])
"""


def played(chat=0):
    table = Table({"to_move": "Биржа"}).order("Биржа", "Добываю еду")
    for number in range(chat):
        table.post("Аноним", f"болтовня {number} " * 50, trip="")
    return table.order("GM", "Ход 7", (1, 5), (1, 10), [1, 2, 3, 4, 5])


def assert_whole(cli, table):
    assert cli("state", "--json").json == table.state()
    with closing(sqlite3.connect("game.db")) as db:
        logged = dict(db.execute("SELECT kind, count(*) FROM log GROUP BY kind"))
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert db.execute("SELECT count(*) FROM turns").fetchone() == (1,)
    assert logged == {"start": 1, "post": len(table.posts)}


@pytest.mark.parametrize("statement", [1, 6, 11, 14, 20, 27, 31, 34, 40, 44, 47])
def test_a_kill_loses_nothing_and_applies_nothing_twice(cli, lay_out, statement):
    lay_out(table := played(chat=12))
    done = subprocess.run([sys.executable, "-c", KILLED, str(statement)])
    assert done.returncode == -signal.SIGKILL
    assert_whole(cli, table)


def test_a_full_disk_is_one_message_and_loses_nothing(cli, lay_out):
    table = played(chat=200)
    first = Table(start=table.start)
    first.posts = table.posts[:2]
    lay_out(first)
    cli("sync")
    lay_out(table)
    done = subprocess.run([sys.executable, "-c", STARVED], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "free space" in done.stderr
    assert cli("state", "--json", "--offline").json == first.state()
    assert_whole(cli, table)


def test_writers_at_once_log_each_post_once_and_report_each_finding_once(cli, lay_out):
    lay_out(table := played(chat=200).order("Коммуна", "Добываю еду"))
    commands = [["sync"], ["draft"], ["verify", "--new"], ["verify", "--new"]]
    runs = [
        subprocess.Popen([sys.executable, "-m", "adjudicator", *command], stdout=subprocess.DEVNULL)
        for command in commands
    ]
    assert sorted(run.wait() for run in runs) == [0, 0, 0, 1]
    assert_whole(cli, table)
