"""Three turns played on instant-0chan, with its dice and the product's own drafts.

The ledger is worked from the rules and the faces in the thread. Each line is a change of
(food, weapons, tech).
"""

import pytest

from tests.support.paths import FIXTURES

START, ANNEX = (5, 5, 5), (-2, -1, 0)
LEDGER = {
    "Коммуна": [
        START,
        ANNEX,  # turn 1: Красносельская
        ANNEX,  # turn 2: Комсомольская
        (-3, -3, 0),  # turn 3: 3 + 3 + 3 + 4 = 13 ties with 13, so one platoon is lost
        *[(1, 1, 0)] * 3,  # socialism
    ],
    "Орден": [
        START,
        ANNEX,  # turn 1: Красные Ворота
        (-1, 0, 0),  # turn 2: 1 + 2 = 3 against librarians 8 + 7; the station falls
        (-2, -2, -2),  # 2 + 2 + 15 = 19 against demons 6 + 12; it is settled again
        (0, -2, 0),  # turn 3: 2 + 2 + 7 + 2 = 13 holds it
        (0, 1, 0),  # gathers
        *[(0, 2, 0)] * 3,  # conservatism
    ],
    "Артель": [
        START,
        (-2, -1, 0),  # turn 1: 2 + 1 + 6 = 9 against dark ones 10 + 9; a last station stands
        (0, 0, -1),  # a camp, on a 2
        (0, 0, 1),  # turn 2: gathers
        ANNEX,  # turn 3: Электрозаводская
        *[(0, 0, 2)] * 3,  # socdem
    ],
    "Вольница": [
        START,
        (-2, -2, 0),  # turn 1: stalking scores 0
        ANNEX,  # turn 2: Нагатинская
        (1, 0, 0),  # turn 3: a typed roll builds nothing; gathers
        *[(0, 0, 2)] * 3,  # ancom
    ],
    "Биржа": [
        START,
        ANNEX,  # turn 1: Аэропорт, after an order out of turn
        (0, 0, -1),  # turn 2: a checkpoint, on a 2
        (-1, 0, 0),  # turn 3: 1 + 5 = 6 against dark ones 10 + 6; Аэропорт falls
        (-1, -1, 0),  # stalking scores 6
        *[(1, 0, 1)] * 3,  # liberalism
    ],
}
STATIONS = {
    "Коммуна": {"sokolniki", "krasnoselskaya", "komsomolskaya_1"},
    "Орден": {"chistye_prudy", "krasnye_vorota"},
    "Артель": {"baumanskaya", "elektrozavodskaya"},
    "Вольница": {"tulskaya", "nagatinskaya"},
    "Биржа": {"dinamo"},
}
# Platoons, their last turn, and trophies. Артель's platoon went home at the close of turn 3.
ARMIES = {"Коммуна": (2, 5, 0), "Орден": (2, 4, 1)}


@pytest.fixture
def state(cli):
    cli("init", FIXTURES / "games" / "instant-0chan-three-turns.json")
    return cli("state", "--json").json


def test_the_final_position_equals_the_ledger(state):
    for name, lines in LEDGER.items():
        faction = state["factions"][name]
        stock = faction["food"], faction["weapons"], faction["tech"]
        army = faction["platoons"], faction["mobilised_until"], faction["trophies"]
        held = {id for id, station in state["stations"].items() if station["owner"] == name}
        assert stock == tuple(map(sum, zip(*lines, strict=True))), name
        assert (army, held) == (ARMIES.get(name, (0, 0, 0)), STATIONS[name]), name
    assert (state["turn"], state["leader"]) == (4, "Вольница")
    assert state["relations"] == {"Коммуна:Орден": ["war"]}
    assert state["stations"]["aeroport"]["owner"] == "abandoned"
    assert state["stations"]["aeroport"]["checkpoints"] == {"sokol": 1}
    assert "camp" in state["stations"]["baumanskaya"]["buildings"]


def test_only_the_early_order_and_the_cheat_fail(state):
    failed = {
        post: verdict["status"]
        for post, verdict in state["verdicts"].items()
        if verdict["status"] not in ("accepted", "ignored")
    }
    assert failed == {"12": "rejected", "33": "rejected"}
