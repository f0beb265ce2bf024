"""Windows lets nobody replace a file that another program holds open."""

from datetime import timedelta
from pathlib import Path

import pytest

from adjudicator.app import players_page
from adjudicator.app.watch import Watcher
from adjudicator.desk import png_process
from adjudicator.desk.polling import DeskWatcher
from adjudicator.desk.snapshots import Snapshots
from adjudicator.outputs import picture
from tests.support.play import Table

NAMES = {"draft-1.txt", "questions.txt", "map.png", "map.svg", "tables.png", "tables.svg"}
NAMES |= {f"report.{kind}" for kind in ("txt", "html", "json")}


@pytest.fixture
def held(monkeypatch):
    names, replace = set(), Path.replace

    def guarded(path, target):
        if target.name in names:
            raise PermissionError(13, "Access is denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", guarded)
    for module in (picture, png_process):
        monkeypatch.setattr(module, "png", str.encode)
    # The page is slow to make, and has tests of its own.
    monkeypatch.setattr(players_page, "keep_current", lambda *_: True)
    return names


def written():
    return {path.name for path in Path("out").iterdir() if path.is_file()}


@pytest.mark.parametrize("name", sorted(NAMES))
@pytest.mark.parametrize("desk", [False, True])
def test_the_rest_are_written_and_it_is_told_once_and_caught_up(cli, lay_out, held, name, desk):
    lay_out(Table().post("GM", "Начали"))
    config, said = Path("config.toml"), []
    watcher = (
        DeskWatcher(config, Snapshots(config), said.extend)
        if desk
        else Watcher(config, said.extend)
    )

    def wait():
        for _ in range(20 if desk else 3):
            watcher.tick(watcher.due + timedelta(seconds=1))

    held.add(name)
    wait()
    assert written() == NAMES - {name}
    assert sum(name in line for line in said) == 1
    held.clear()
    wait()
    assert written() == NAMES


def test_draft_names_every_file_that_it_could_not_write(cli, lay_out, held):
    lay_out(Table().post("GM", "Начали"))
    held |= {"draft-1.txt", "map.png"}
    assert cli("draft", "--out", "out").refused("draft-1.txt", "map.png")
    assert written() == {"map.svg", "tables.png", "tables.svg"}


@pytest.mark.parametrize("name", ["map.png", "map.svg"])
@pytest.mark.parametrize("undone", [False, True])
def test_the_two_pictures_agree_again_once_both_are_free(cli, lay_out, held, name, undone):
    lay_out(Table().post("GM", "Начали"))
    cli("draft", "--out", "out")
    assert cli("rule", "Поправка: Лубянка владелец Артель").status == 0
    held.add(name)
    assert cli("draft", "--out", "out").refused(name)
    held.clear()
    if undone:
        cli("rule", "--undo", "1")
    cli("draft", "--out", "out")
    assert Path("out/map.png").read_text("utf-8") == Path("out/map.svg").read_text("utf-8")
