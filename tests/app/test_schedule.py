from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from adjudicator.app import watch
from adjudicator.config import cron
from tests.games.nomic.support import NomicTable
from tests.support.play import Table

# A Monday.
START = datetime(2026, 3, 2, tzinfo=UTC)


def times(expression, count, after=START, zone=UTC):
    return [after := cron.following(expression, after, zone) for _ in range(count)]


@pytest.mark.parametrize(
    ("expression", "days"),
    [
        ("0 9 * * 0", [8, 15, 22]),
        ("0 9 * * 7", [8, 15, 22]),
        ("0 9 * * sun", [8, 15, 22]),
        ("@weekly", [8, 15, 22]),
        ("0 9 * * 0-2", [2, 3, 8, 9]),
        ("0 9 * * 5-7", [6, 7, 8, 13]),
        ("0 9 * * */2", [3, 5, 7, 8, 10]),
        ("0 9 * * 1-5/2", [2, 4, 6, 9]),
        ("0 9 10,12 * 0", [8, 10, 12, 15]),
        # As in cron, a field that starts with a star makes it both and not either.
        ("0 9 */2 * 0", [15, 29]),
    ],
)
def test_days_are_crons(expression, days):
    assert [time.day for time in times(expression, len(days))] == days


def test_the_hour_that_repeats_gives_one_report():
    after = datetime(2026, 10, 24, 12, tzinfo=UTC)
    found = times("30 2 * * *", 2, after, ZoneInfo("Europe/Berlin"))
    assert [time.day for time in found] == [25, 26]


@pytest.mark.parametrize("expression", ["0 9 * *", "0 0 9 * * *", "0 9 * * 8", "0 9 31 2 *", "a"])
def test_a_wrong_schedule_is_refused(cli, lay_out, expression):
    lay_out(Table(), more=f'[reports]\nschedule = "{expression}"')
    assert cli("watch").refused("reports.schedule", "0 21 * * 0")


@pytest.fixture
def tick(cli, monkeypatch):
    """Sets the clock to so long after START, and gives the watcher its turn."""
    monkeypatch.setattr(watch, "now", lambda: START)
    watcher = watch.Watcher(Path("config.toml"), list)

    def at(**since):
        monkeypatch.setattr(watch, "now", lambda: START + timedelta(**since))
        watcher.tick(watch.now())
        return sorted(path.stem for path in Path("out/reports").glob("*.html"))

    return at


def test_reports_are_written_on_time_and_once_after_a_sleep(tick, lay_out):
    table = NomicTable().post("GM", "Играем.")
    lay_out(table, more='[reports]\nschedule = "0 21 * * *"')
    assert tick() == []
    # However quiet the thread, the rest ends when a report is due: at 21:00 in Moscow.
    for minutes in (*range(0, 200, 10), 17 * 60 + 59):
        assert tick(minutes=minutes) == []
    lay_out(table.order("Гром", "Наношу 9 урона Вере"), more='[reports]\nschedule = "0 21 * * *"')
    assert tick(hours=18) == tick(hours=19) == ["2026-03-02-2100"]
    assert "[rejected]" in Path("out/reports/2026-03-02-2100.txt").read_text("utf-8")
    assert tick(days=4) == tick(days=4, hours=1) == ["2026-03-02-2100", "2026-03-06-0300"]


def test_it_keeps_the_picture_and_the_private_notes_current(tick, cli, lay_out):
    table = NomicTable().order("Alu", "Предлагаю отменить 211")
    lay_out(table)
    tick()
    before = Path("out/private/gm-sheet.txt").read_bytes(), Path("out/map.png").read_bytes()
    lay_out(table.whisper("Bor", "за").wait(21))
    tick(hours=1)
    cli("draft", "--out", "by-hand")
    wanted = [path.relative_to("by-hand") for path in Path("by-hand").rglob("*.*")]
    assert len(wanted) > 4
    assert all(("out" / path).read_bytes() == ("by-hand" / path).read_bytes() for path in wanted)
    assert before[0] != Path("out/private/gm-sheet.txt").read_bytes()
    assert before[1] != Path("out/map.png").read_bytes()
