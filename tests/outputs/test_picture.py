import io
import re
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from string import Formatter
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageFont

from adjudicator.engine.replay import Replay
from adjudicator.games.metro.output.picture import signs
from adjudicator.games.metro.state import moscow
from adjudicator.games.nomic.game import Nomic
from adjudicator.outputs import picture
from adjudicator.text import drawing, resources
from adjudicator.text.drawing import Box
from tests.games.nomic.support import NomicTable
from tests.support.maps import late_game, without_coordinates
from tests.support.play import Table, base

NS = "{http://www.w3.org/2000/svg}"
HOSTILE = '</text><script>alert("&")</script>\x00\u202e\ud800'


def drawn(table):
    return ElementTree.fromstring(picture.svg(table.replay()))


def marked(root, name):
    return [one for one in root.iter() if one.get("class") == name]


def words(element):
    return [one.text for one in element.iter(f"{NS}text")]


def boxes(label):
    for one in label:
        x, y = float(one.get("x")), float(one.get("y"))
        if one.tag == f"{NS}text":
            size = float(one.get("font-size"))
            yield Box(x, y - size * 0.75, x + float(one.get("textLength", 0)), y + size * 0.2)
        else:
            yield Box(x, y, x + float(one.get("width")), y + float(one.get("height")))


def centre(shape):
    if shape.get("cx"):
        return complex(float(shape.get("cx")), float(shape.get("cy")))
    points = [complex(*map(float, pair.split(","))) for pair in shape.get("points").split()]
    return sum(points) / len(points)


def stations(root):
    return {
        one.get("data-id"): centre(next(shape for shape in one if shape.tag != f"{NS}rect"))
        for one in marked(root, "station")
    }


def assert_legible(root, count):
    labels = [Box.holding(boxes(label)) for label in marked(root, "label")]
    points = [Box.around(point, 13) for point in stations(root).values()]
    assert len(labels) == len(points) == count
    assert not [pair for pair in combinations([*labels, *points], 2) if pair[0].meets(pair[1])]
    left, top, width, height = map(float, root.get("viewBox").split())
    frame = Box(left, top, left + width, top + height)
    assert Box.holding([frame, *labels, *points]) == frame


@pytest.mark.parametrize(
    "start", [moscow.position, late_game, lambda: without_coordinates(late_game())]
)
def test_on_the_whole_map_no_label_covers_another_or_a_station(start):
    assert_legible(drawn(Table(start=start())), 188)


@pytest.mark.parametrize("start", [moscow.position, late_game])
def test_every_name_stands_by_its_own_station(start):
    start = start()
    root = drawn(Table(start=start))
    for (id, point), label in zip(stations(root).items(), marked(root, "label"), strict=True):
        name = start["stations"][id]["name"]
        assert "".join(words(label)).replace(" ", "").startswith(name.replace(" ", ""))
        assert abs(Box.holding(boxes(label)).nearest(point) - point) < 100, name


@settings(max_examples=40)
@given(st.data(), st.integers(1, 14))
def test_any_map_is_legible(data, count):
    place = st.one_of(st.just(0), st.integers(-3, 3), st.floats())
    ids = [f"s{number}" for number in range(count)]
    kinds = st.sampled_from(["tunnel", "transfer", "service"])
    start = {
        "stations": {
            id: {
                "name": data.draw(st.text(max_size=50)) + id,
                "owner": "independent",
                "line": data.draw(st.sampled_from([None, 1, "Синяя"])),
                **{axis: data.draw(place) for axis in "xy"},
            }
            for id in ids
        },
        "links": {
            f"{a}:{b}": {"kind": data.draw(kinds)}
            for a, b in combinations(ids, 2)
            if data.draw(st.integers(0, 4)) == 4
        },
    }
    assert_legible(drawn(Table(start=start)), count)


def test_a_station_without_coordinates_joins_its_neighbour_and_moves_no_other():
    start = moscow.position()
    before = stations(drawn(Table(start=start)))
    for id in ("new", "newer"):
        start["stations"][id] = {"name": id, "owner": "abandoned"}
        start["links"][f"{id}:sokol"] = {}
    after = stations(drawn(Table(start=start)))
    assert all(50 < abs(after.pop(id) - before["sokol"]) < 130 for id in ("new", "newer"))
    assert after == before


def test_owners_and_capitals_are_marked():
    root = drawn(Table())
    shapes = {one.get("data-id"): one[0] for one in marked(root, "station")}
    colour = base()["factions"]["Коммуна"]["colour"]
    assert {id for id, one in shapes.items() if one.get("fill") == colour} == {
        *("sokolniki", "preobrazhenskaya", "krasnoselskaya")
    }
    assert (shapes["sokolniki"].tag, shapes["krasnoselskaya"].tag) == (
        f"{NS}polygon",
        f"{NS}circle",
    )


@pytest.mark.parametrize(
    ("change", "colour"),
    [
        ({"stations.rizhskaya.gates.sokolniki": "welded"}, signs.GATES["welded"]),
        ({"stations.rizhskaya.gates.surface": "broken"}, signs.GATES["broken"]),
        ({"stations.sokolniki.checkpoints.rizhskaya": 3}, signs.GUARD),
        ({"stations.sokolniki.checkpoints.surface": 1}, signs.GUARD),
        ({"stations.rizhskaya.threats": ["bio"]}, signs.ZONES["bio"]),
        ({"links.rizhskaya:sokolniki.threats": ["anomaly"]}, signs.HAZARD),
        ({"links.rizhskaya:sokolniki.condition": "flooded"}, signs.WATER),
        ({"stations.rizhskaya.condition": "flooded"}, signs.WATER),
    ],
)
def test_each_state_has_its_sign(change, colour):
    before, after = (picture.svg(Table(one).replay()) for one in (None, change))
    assert after.count(colour) > before.count(colour)


def battles(table):
    root = drawn(table)
    return {
        (kind, id)
        for kind in signs.BATTLES
        for id, point in stations(root).items()
        if any(abs(centre(one) - point) < 1 for one in marked(root, kind))
    }


def test_a_battle_shows_until_the_next_turn_opens():
    table = Table({"relations.Коммуна:Орден": ["war"]})
    attack = "Атакую Красные Ворота с Красносельской: 3 взвода, 2 оружия"
    assert not battles(table)
    assert battles(table.order("Коммуна", attack, [4, 6, 2, 8, 9], [7, 8, 9])) == {
        ("war", "krasnye_vorota")
    }
    for name in ("Орден", "Орден", "Артель", "Вольница", "Биржа"):
        table.order("GM", f"Пропускаю ход: {name}")
    assert battles(table) == {("war", "krasnye_vorota")}
    assert not battles(table.post_draft([1], [1], [1, 2, 3, 4, 5]))
    assert [kind for kind, _ in battles(table.post_draft())] == ["mutants"]


def test_the_legend_has_the_stocks_that_the_draft_tells(cli):
    cli("init", "--demo")
    told = cli("draft", "--out", "out").out
    root = ElementTree.parse("out/map.svg").getroot()
    listed = re.findall(r"^(\d)\. (\w+): (\d+)е (\d+)о (\d+)т", told, re.M)
    shown = [words(one) for one in marked(root, "faction")]
    assert [(n, name, *re.findall(r"\d+", stock)[:3]) for n, name, _, stock, *_ in shown] == listed
    assert len(listed) == 5
    assert f"[b]{words(root)[0]}[/b]" in told
    assert Image.open("out/map.png").size == (int(root.get("width")), int(root.get("height")))


def test_drawing_leaves_the_position_alone():
    replay = Table({"to_move": None}).replay()
    before = replay.game.position()
    assert "Ход 7" in picture.svg(replay)
    assert replay.game.position() == before


def test_players_text_stays_text():
    start = base(changes={"stations.sokol.name": HOSTILE, "stations.sokol.line": HOSTILE})
    start["factions"][HOSTILE] = {"ideology": "ancap", "colour": '"/><script/>'}
    root = drawn(Table(start=start))
    assert not list(root.iter(f"{NS}script"))
    assert sum("<script>" in one for one in words(root)) == 3


def ink(letters):
    parts = [drawing.text(20j, letters, 30)]
    return Image.open(io.BytesIO(picture.png(drawing.document(Box(0, 0, 40, 40), "", parts))))


def test_cyrillic_renders_without_the_systems_fonts():
    assert len({ink(letter).tobytes() for letter in ("", "Ж", "Ф", "Ы", "字")}) == 5


@pytest.mark.parametrize("weight", ["Regular", "Bold"])
def test_the_table_of_widths_is_the_fonts(weight):
    import fontpkg_pt_sans

    font = ImageFont.truetype(next(fontpkg_pt_sans.ROOT.rglob(f"*-{weight}.ttf")), 1000)
    for width, letters in resources.table("adjudicator.text", "widths.toml")[
        weight.lower()
    ].items():
        assert all(abs(font.getlength(letter) / 10 - int(width)) < 0.7 for letter in letters)


def test_a_huge_picture_is_scaled_down():
    huge = drawing.document(Box(0, 0, 100_000, 2000), "", [])
    assert Image.open(io.BytesIO(picture.png(huge))).size == (5000, 100)


@pytest.mark.parametrize(
    ("package", "name"),
    [("games.metro", "picture"), ("games.nomic", "picture"), ("text", "audit")],
)
def test_both_languages_have_the_same_phrases(package, name):
    russian, english = (
        {
            key: {field for _, field, _, _ in Formatter().parse(text) if field}
            for key, text in resources.flatten(
                resources.table(f"adjudicator.{package}", f"{name}.{language}.toml")
            ).items()
        }
        for language in ("ru", "en")
    )
    assert russian == english


def test_the_picture_speaks_the_games_language():
    table = Table()
    replay = Replay(table.rulebook, replace(table.record(), language="en"))
    assert {"Turn 6", "gate welded"} <= set(words(ElementTree.fromstring(picture.svg(replay))))


def test_the_chart_has_each_players_points():
    table = NomicTable({"players.Лис.points": -7})
    shown = words(drawn(table))
    names = [one for one in shown if one in table.points()]
    numbers = [int(one.replace("−", "-")) for one in shown if re.fullmatch(r"−?\d+", one)]
    assert dict(zip(names, numbers, strict=False)) == table.points()
    assert numbers[: len(names)] == sorted(table.points().values(), reverse=True)


def test_the_chart_shows_no_secret():
    def chart(changes, *whispers):
        table = NomicTable(changes).order("Alu", "Предлагаю отменить 211")
        for by, text in whispers:
            assert table.whisper(by, text).status() != "ignored"
        return picture.svg(table.replay())

    secrets = [("Bor", "за"), ("Вера", "против"), ("Гром", "Лис — вор")]
    assert chart({"players.Лис.class": "thief"}, *secrets) == chart({"players.Лис.class": "mage"})


def test_the_chart_of_a_closing_draft_is_that_of_the_closed_turn():
    table = NomicTable().order("Alu", "Предлагаю отменить 211").whisper("Bor", "против")
    before = picture.svg(table.replay())
    closing = picture.svg(table.wait(21).replay())
    assert before != closing == picture.svg(table.post_draft().replay())


def test_a_game_with_nothing_to_draw_leaves_no_old_picture(cli, lay_out):
    Path("out").mkdir()
    Path("out/map.png").write_bytes(b"old")
    lay_out(NomicTable(start=Nomic.default_start()).post("GM", "Набор."))
    assert cli("draft", "--out", "out").status == 0
    assert not list(Path("out").glob("map.*"))


def test_the_image_is_rendered_again_only_when_it_changes(cli, lay_out, monkeypatch):
    rendered = []
    monkeypatch.setattr(picture, "png", lambda svg: rendered.append(svg) or svg.encode())
    table = Table().post("GM", "Играем.")
    for step in range(3):
        lay_out(table.order("Коммуна", "Добываю еду") if step == 2 else table)
        cli("draft", "--out", "out")
    # The map twice, and the tables once.
    assert len(rendered) == 3
    assert Path("out/map.png").read_bytes() == rendered[-1].encode()


def test_a_held_station_shows_its_upgrades():
    built = ["power1", "power2", "pumps", "sealing", "housing", "camp", "fort"]
    root = drawn(Table({"stations.lubyanka.buildings": built, "stations.lubyanka.tanks": 2}))
    [label] = [one for one in marked(root, "label") if words(one)[0] == "Лубянка"]
    assert words(label)[-5:] == ["Ж", "Э2", "НГ", "укреп", "2 тк"]


def test_the_inset_enlarges_the_held_stations_and_a_small_map_has_none():
    start = moscow.position() | {"factions": {"Орден": {"ideology": "fascism", "capital": "sokol"}}}
    start["stations"]["sokol"]["owner"] = "Орден"
    root = drawn(Table(start=start))
    [[copy, *_]] = marked(root, "inset")
    left, top, width, height = map(float, copy.get("viewBox").split())
    assert abs(complex(left + width / 2, top + height / 2) - stations(root)["sokol"]) < 1
    assert float(copy.get("width")) > 2 * width
    assert not marked(drawn(Table()), "inset")


def test_the_tables_have_the_numbers_in_force():
    table = Table(rules={"price.annex": "7f"}).order("GM", "Правило: танк стоит 9т")
    root = ElementTree.fromstring(picture.tables(table.replay()))
    prices = " ".join(words(*marked(root, "prices")))
    assert "присоединить станцию 7 еды" in prices and "танк 9 техники" in prices
    assert "9 библиотекари 8 2" in " ".join(words(*marked(root, "mutants")))
    assert "1 −6 +5" in " ".join(words(*marked(root, "types")))
    assert "в депо 5 −3 еды, −3 оружия" in " ".join(words(*marked(root, "stalking")))
