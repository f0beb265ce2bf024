"""A draft after one plain post loads no more than it needs."""

import json
import subprocess
import sys

from tests.support.paths import ROOT
from tests.support.play import Table

# Each with all that is under it.
UNNEEDED = (
    *("numpy", "pymorphy3", "rapidfuzz", "simpleeval", "charset_normalizer", "dateutil"),
    *("httpx", "flask", "jinja2", "apscheduler", "tomlkit", "nacl", "PIL", "resvg_py"),
    "adjudicator.desk",
    *(f"adjudicator.app.{one}" for one in ("migration", "bundle", "watch", "players_page")),
    *(f"adjudicator.games.{one}" for one in ("nomic", "bloodsquad", "ravnica")),
    *(f"adjudicator.games.metro.gm.{one}" for one in ("adjustments", "free_words")),
    *(f"adjudicator.games.metro.output.{one}" for one in ("picture", "card")),
    "adjudicator.kit.rewording",
    "adjudicator.outputs.page",
)
DRAFT = """
import json, sys
from contextlib import suppress

sys.path.insert(0, sys.argv[1])
from adjudicator.cli import main
from parsers.imitations import typed_roll

with suppress(SystemExit):
    main(["draft"])
print(json.dumps([list(sys.modules), typed_roll.cache_info().currsize]))
"""


def draft_in_a_new_process(folder):
    command = [sys.executable, "-c", DRAFT, ROOT]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    draft, _, loaded = done.stdout.decode().rstrip().rpartition("\n")
    return draft, *json.loads(loaded)


def test_a_plain_new_post_loads_nothing_heavy(lay_out, tmp_path):
    table = Table().order("Коммуна", "Добываю еду")
    lay_out(table)
    before, *_ = draft_in_a_new_process(tmp_path)
    lay_out(table.post("Орден", "[i]Нас осталось 40.[/i]\n[b]Добываю оружие[/b]"))
    draft, modules, roll_patterns = draft_in_a_new_process(tmp_path)
    assert ">>2 Орден" in draft and ">>2 Орден" not in before
    assert [one for one in modules for name in UNNEEDED if f"{one}.".startswith(f"{name}.")] == []
    assert not roll_patterns


def test_an_unchanged_draft_loads_no_game(lay_out, tmp_path):
    lay_out(Table().order("Коммуна", "Добываю еду"))
    first, *_ = draft_in_a_new_process(tmp_path)
    again, modules, _ = draft_in_a_new_process(tmp_path)
    assert again == first
    assert not [one for one in modules if one.startswith("adjudicator.games.metro.")]
