"""Blanks are filled, and what is wrong is named by its whole path."""

import json

import pytest

from adjudicator.errors import CannotRunError
from adjudicator.games.metro.state import saved
from adjudicator.games.metro.state.numbers import MetroNumbers
from tests.support.paths import FIXTURES


def loaded(path, value):
    node = document = json.loads((FIXTURES / "cases/bases/metro-five.json").read_text("utf-8"))
    *parents, last = path.split(".")
    for key in parents:
        node = node.setdefault(key, {})
    node[last] = value
    return saved.dump(saved.load(document, MetroNumbers({})), {})


@pytest.mark.parametrize(
    ("path", "blank", "meant"),
    [
        ("factions.Орден.food", None, 0),
        ("factions.Орден.out", None, False),
        ("factions.Орден.crowns", None, []),
        ("factions.Орден.trip", False, None),
        ("factions.Орден.capital", "", None),
        ("stations.sokolniki.kind", "", "underground"),
        ("stations.sokolniki.gates.surface", None, "open"),
        ("stations.sokolniki.yields", {"food": None}, {}),
        ("extra", None, {}),
    ],
)
def test_a_blank_is_the_default(path, blank, meant):
    assert loaded(path, blank) == loaded(path, meant)


@pytest.mark.parametrize(
    ("path", "value", "told"),
    [
        ("factions.Орден.food", -1, "factions.Орден.food: it must be a whole number from 0"),
        ("factions.Орден.food", True, "factions.Орден.food: it must be a whole number"),
        ("factions.Орден.fod", 1, "factions.Орден: unknown key fod; the nearest is food"),
        ("factions.Орден.crowns", ["tzar"], "crowns.1: 'tzar' is not allowed here; the nearest"),
        ("factions.Орден.capital", "sokolnik", "the nearest is sokolniki"),
        ("extra.stations.sokolniki.taken", "1", "extra.stations.sokolniki.taken"),
        ("extra.offers.1.treaty", "alliance", "extra.offers.1.by: it is missing"),
        ("links", [], "links: it must be a table"),
    ],
)
def test_a_wrong_value_is_named_with_the_way_out(path, value, told):
    with pytest.raises(CannotRunError, match=told):
        loaded(path, value)
