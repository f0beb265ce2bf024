"""The manual's examples are run, and it names all of the language."""

import re
import shlex

import pytest

from adjudicator.kit.house import words
from tests.house.support import Metro, Nomic
from tests.support.paths import ROOT

PAGE = (ROOT / "docs" / "house-rules.md").read_text("utf-8")
EXAMPLES = re.findall(r"```rule (\w+)\n(.*?)```.*?```thread\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize(("game", "source", "thread"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_plays_as_the_page_says(game, source, thread):
    table = {"nomic": Nomic, "metro": Metro}[game]().enter(source)
    assert "→" in thread
    for line in thread.splitlines():
        if line.startswith("→"):
            assert line[2:] in table.draft()
        else:
            table.order(*line.split(": ", 1))


def test_no_example_is_left_out():
    assert len(EXAMPLES) == PAGE.count("```rule") == PAGE.count("```thread")


def test_its_commands_run(cli):
    [session] = re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)
    results = [cli(*shlex.split(line, comments=True)[1:]) for line in session.splitlines()]
    assert [one.status for one in results] == [0] * len(results)
    assert "число период = 3" in results[-2].out


@pytest.mark.parametrize("game", ["nomic", "metro"])
def test_it_names_every_word(game):
    dialect = words.dialect(f"adjudicator.games.{game}")
    names = [*dialect.facts, *dialect.events, *dialect.hooks, *dialect.orders]
    names += [*words.table("function").values(), *words.table("name").values()]
    page = PAGE.replace("ё", "е")
    assert not [name for name in names if not re.search(rf"`\.?{name}\b", page)]
