"""The Moscow map, and a GM's own."""

import json

import pytest

from adjudicator.engine.court import Court
from adjudicator.errors import CannotRunError
from adjudicator.games.metro.rules import founding, geography, holdings, threats, water
from adjudicator.games.metro.state import moscow, saved
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.goods import BASIC
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.games.metro.state.position import DEAD_ENDS, GATES, HANSA, INDEPENDENT, NEUTRALS
from tests.support.play import Table

MOSCOW = saved.load(moscow.position(), MetroNumbers({}))
STATIONS = list(MOSCOW.stations.values())
LINKS = [link for near in MOSCOW.links.values() for link in near.values()]
SITES = founding.sites(MOSCOW)


def on_foot(here, link, there):
    """Where troops can go with no leave from Hansa, crossing one surface station at a time."""
    sound = link.usable and there.condition == "intact" and there.owner != HANSA
    return sound and "underground" in (here.kind, there.kind)


def annexable(here, link, there):
    return link.usable and there.owner == INDEPENDENT and there.special != "kuznetsky"


def test_the_map_is_connected():
    assert len(geography.spread(MOSCOW, STATIONS[:1])) == len(STATIONS) == 188


def test_every_station_that_can_be_held_can_be_reached_from_every_site():
    reached = geography.spread(MOSCOW, SITES[:1], on_foot)
    assert [
        one.id for one in STATIONS if one.owner not in (None, HANSA) and one not in reached
    ] == []


def test_every_rule_has_a_place_to_happen():
    def found(things, key):
        return {getattr(one, key) for one in things}

    assert found(STATIONS, "owner") == {None, *NEUTRALS}
    assert found(STATIONS, "condition") == {"intact", "flooded", "destroyed"}
    assert found(STATIONS, "special") == {None, "polis", "kuznetsky"}
    assert found(LINKS, "kind") == {"tunnel", "transfer", "service", "bridge", "surface"}
    assert found(LINKS, "condition") == {"intact", "unstable", "flooded"}
    assert set().union(*found(STATIONS, "threats")) == {"radiation", "chemical", "bio"}
    assert set().union(*found(LINKS, "threats")) == {"ghost_train", "anomaly", "mental"}
    assert {state for one in STATIONS for state in one.gates.values()} == set(GATES)
    assert {n for one in STATIONS for n in one.yields.values()} == {1, 2}
    assert any(link.half_flooded for link in LINKS)
    assert any(link.river and link.condition == "intact" for link in LINKS)
    assert all(len(geography.exits(MOSCOW, mouth)) > 2 for mouth in DEAD_ENDS)
    assert len(MOSCOW.special("polis")) == 4
    # The cult needs a second station for the Worm to wait behind, and a way into Metro-2.
    assert len(MOSCOW.holdings("cult")) > 1
    assert any("metro2" in one.gates for one in MOSCOW.holdings("cult"))
    # A surface station with a station to hold on either side.
    assert any(
        sum(bool(near.owner) for near, _ in geography.neighbours(MOSCOW, one)) > 1
        for one in STATIONS
        if one.kind == "surface"
    )


def test_the_start_kit_buys_a_way_to_each_resource_from_every_site():
    kit, price = MOSCOW.rules.goods("start.goods"), MOSCOW.rules.goods("price.annex")
    annexations = min(kit[kind] // number for kind, number in price.items())
    for site in SITES:
        near = geography.spread(MOSCOW, [site], annexable, annexations)
        mined = {kind for one in near for kind in (BASIC if one.special else one.yields)}
        assert mined == set(BASIC) and len(near) > 1, site.id


@pytest.mark.parametrize(
    "key", sorted({(link.a, link.b) for link in LINKS if link.river or link.condition == "flooded"})
)
def test_no_flood_takes_more_than_a_dozen_stations(key):
    position = saved.load(moscow.position(), MetroNumbers({}))
    context = MetroContext.of(Court(), position)
    dry = [one for one in position.stations.values() if one.condition == "intact"]
    for end, other in (key, key[::-1]):
        holdings.set_gate(context, position.stations[end], other, "open")
    water.flood_link(context, position.links[key[0]][key[1]])
    assert sum(one.condition == "flooded" for one in dry) <= 12


def test_a_closed_gate_has_the_sealing_that_keeps_it_closed():
    shut = [one for one in STATIONS if "closed" in one.gates.values()]
    assert shut and all("sealing" in one.buildings for one in shut)


def test_no_independent_station_is_doomed_from_the_start():
    assert [one.id for one in MOSCOW.holdings(INDEPENDENT) if threats.lacking(MOSCOW, one)] == []


def test_there_are_sites_on_both_sides_of_the_ring_for_a_full_table():
    inner = sum(site.inside_ring for site in SITES)
    assert min(inner, len(SITES) - inner) >= 12


def own_map():
    stations = {
        id: {
            "name": name,
            "owner": "independent",
            "yields": {"food": 1},
            "gates": {"surface": "open"},
        }
        for id, name in (("port", "Гавань"), ("mill", "Мельница"), ("mine", "Рудник"))
    }
    return {"rulebook": "metro", "stations": stations, "links": {"mill:port": {}, "mill:mine": {}}}


def test_a_game_starts_on_a_map_of_ones_own():
    table = Table(start=own_map(), rules={"min_factions": 1})
    assert "Свободные станции: Гавань, Мельница, Рудник." in table.draft()
    form = "Название: Орден, идеология: фашизм, станция: Гавань, цвет: синий"
    table.order("Орден", form, trip="!Orden").post_draft([1], [1], [1, 2, 3, 4, 5])
    table.order("GM", "Набега нет").order("Орден", "Присоединяю Мельницу")
    assert table["stations.mill.owner"] == "Орден"


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("links/mill:mien", {}, ["links.mill:mien", "stations that exist"]),
        ("links/mill:mill", {}, ["links.mill:mill", "two different"]),
        ("links/port:mill", {}, ["links.port:mill", "twice"]),
        ("links/mill:port/kind", "tunel", ["links.mill:port.kind", "tunnel"]),
        ("links/mill:port/threats", ["bio"], ["links.mill:port.threats", "bio"]),
        ("stations/port/gates/mine", "open", ["stations.port.gates", "mine"]),
        ("stations/port/gates/mill", "ajar", ["stations.port.gates.mill", "ajar"]),
        ("stations/port/yields/food", -1, ["stations.port.yields.food", "-1"]),
        ("stations/port/yield", {"food": 1}, ["stations.port", "yields"]),
        ("stations/port/x", "12", ["stations.port.x"]),
        ("stations/port/owner", "Орден", ["stations.port.owner", "Орден"]),
        ("stations/port/owner", None, ["stations.port", "needs an owner"]),
        ("stations/port/condition", "flooded", ["stations.port.owner", "flooded"]),
        ("stations/mine/name", "Гавань", ["stations.mine", "port"]),
    ],
)
def test_a_broken_map_is_refused_by_the_name_of_its_station_or_link(path, value, named):
    node = broken = own_map()
    *parents, last = path.split("/")
    for key in parents:
        node = node[key]
    node[last] = value
    with pytest.raises(CannotRunError) as error:
        saved.load(json.loads(json.dumps(broken)), MetroNumbers({}))
    assert all(words in str(error.value) for words in named), error.value
