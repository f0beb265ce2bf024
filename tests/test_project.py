"""The project's own shape."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path
from string import Formatter

import grimp
import pytest

from adjudicator.text import resources
from adjudicator.text.phrases import Catalogue
from tests.support.paths import ROOT

GAMES = sorted(path.parent.name for path in ROOT.glob("adjudicator/games/*/game.py"))
# Where the catalogue key stands among the arguments of each call that takes one.
KEY_AT = {"say": 0, "note": 1, "announce": 1, "warn": 2, "require": 2}
KEY_AT |= dict.fromkeys(("Refusal", "Question", "Wait"), 1)


def test_imports_run_in_the_stated_directions():
    lint = Path(sys.executable).with_name("lint-imports")
    done = subprocess.run([lint, "--no-cache"], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def phrases(folder):
    for path in folder.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call):
                at = KEY_AT.get(getattr(call.func, "id", getattr(call.func, "attr", None)))
                key = call.args[at] if at is not None and len(call.args) > at else None
                names = {keyword.arg for keyword in call.keywords}
                for one in [key.body, key.orelse] if isinstance(key, ast.IfExp) else [key]:
                    if isinstance(one, ast.Constant) and None not in names:
                        yield one.value, names


@pytest.mark.parametrize(
    "room", ["app", "engine", "kit", "outputs", "reading", *(f"games/{game}" for game in GAMES)]
)
def test_every_phrase_is_in_the_catalogue_with_its_values(room):
    package = [f"adjudicator.{room.replace('/', '.')}"] if "/" in room else []
    catalogue = Catalogue(*package)
    for key, given in phrases(ROOT / "adjudicator" / room):
        fields = Formatter().parse(catalogue._template(key))
        assert {name for _, name, _, _ in fields if name} <= given, key


@pytest.mark.parametrize("game", GAMES)
def test_no_game_replaces_a_phrase_of_the_core(game):
    core, own = (
        resources.flatten(resources.table(package, "say.ru.toml"))
        for package in ("adjudicator.text", f"adjudicator.games.{game}")
    )
    assert not core.keys() & own.keys()


def test_no_module_imports_itself_by_way_of_others():
    """Not even for annotations, or inside a function."""
    graph = grimp.build_graph("adjudicator", "parsers", cache_dir=None)
    # The package's own names are imported on first use, and its version is a constant.
    modules = graph.modules - {"adjudicator"}
    imports = {one: graph.find_modules_directly_imported_by(one) & modules for one in modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(modules)
