"""Files as Notepad and browsers save them, and the locales of cron and Windows."""

import os
import subprocess
import sys

import pytest

from tests.support.paths import FIXTURES, ROOT

DEMOS = sorted(path.name for path in (FIXTURES / "demos").iterdir())


@pytest.mark.parametrize("demo", DEMOS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1251", "koi8-r"])
def test_every_file_of_a_game_may_be_saved_another_way(cli, tmp_path, demo, encoding):
    cli("init", "--demo", demo)
    texts = {
        path.name: path.read_text("utf-8") for path in tmp_path.iterdir() if path.suffix != ".db"
    }
    texts = {
        name: text.encode(encoding, "replace").decode(encoding) for name, text in texts.items()
    }
    states = []
    for folder, saved_as, ending in (("clean", "utf-8", "\n"), ("Моя игра 1", encoding, "\r\n")):
        (tmp_path / folder).mkdir()
        for name, text in texts.items():
            (tmp_path / folder / name).write_bytes(text.replace("\n", ending).encode(saved_as))
        for database in tmp_path.glob("*.db"):
            (tmp_path / folder / database.name).write_bytes(database.read_bytes())
        states.append(cli("--config", f"{folder}/config.toml", "state", "--json").json["verdicts"])
    assert states[0] == states[1] != {}


@pytest.mark.parametrize(
    "locale",
    [
        {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0"},
        {"PYTHONIOENCODING": "cp1252"},
    ],
)
def test_russian_survives_the_locale(cli, tmp_path, locale):
    cli("init", "--demo")
    environment = os.environ | locale | {"PYTHONPATH": str(ROOT)}
    for arguments in (["draft"], ["check", "Добываю еду", "--as", "Грибники"]):
        command = [sys.executable, "-m", "adjudicator", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
        assert done.stdout.decode() == cli(*arguments).out != ""
