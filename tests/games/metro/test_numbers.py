"""Metro's tables and numbers. The values here are the rules', never taken from the data file."""

import pytest

from adjudicator.games.metro.state.effects import Effect
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.text import resources
from adjudicator.text.phrases import Catalogue
from tests.support.numbers import defaults, named
from tests.support.play import Table

# By digit: attack, defence.
TYPES = [(0, 0), (-6, 5), (-4, 4), (-2, 3), (0, 2), (1, 1), (2, 0), (3, -2), (4, -4), (5, -6)]
# By face: name, strength, trophies.
MUTANTS = {
    1: ("крысы", 1, 1),
    2: ("псы", 2, 1),
    3: ("кикиморы", 2, 1),
    4: ("пауки", 3, 1),
    5: ("носачи", 3, 1),
    6: ("стражи", 4, 1),
    7: ("креветки", 5, 1),
    8: ("демоны", 6, 1),
    9: ("библиотекари", 8, 2),
    10: ("чёрные", 10, 2),
}
MUTANT_COMBOS = {"double": 12, "triple": 15, "quad": 18, "penta": 20}
FACTION_COMBO = 15
CHECKPOINT_BONUS = [1, 2, 4]
CHECKPOINT_PRICE = ["1t", "1t 1f", "1t 1f 1w"]
LIMITS = {"housing": 1, "market": 2, "library": 3}
INCOME = {
    **{"socialism": "1f 1w", "conservatism": "2w", "liberalism": "1f 1t", "socdem": "2t"},
    **{"stalinism": "1f 1w", "fascism": "2w", "ancap": "1f 1t", "ancom": "2t"},
}
BANDS = {"low": (0, 1, 2, 3), "mid": (4, 5, 6), "high": (7, 8, 9), "double": ("double",)}
# In the order of the bands.
STALKING = {
    "none": ("-2f -2w", "-1f -1w", "any 1", "any 3"),
    "camp": ("-1f -1w", "-1w", "any 1", "any 3 | 1b"),
    "fort": ("-1f -1w", "", "any 1", "any 3 | 1b"),
    "base": ("-1w", "any 1", "same 2", "any 3 | 1b"),
    "depot": ("-3f -3w", "-1w; 1C | 1G", "1H | 2C | 2G", "2H | 4C | 3G"),
}
UPGRADES = ["power1", "power2", "ventilation", "pumps", "sealing", "housing", "market", "library"]
# The price, the order, and what must stand on the station first.
WORKS = {
    "power1": ("2t", "Строю электрофикацию 1", []),
    "power2": ("2t", "Строю электрофикацию 2", ["power1"]),
    "ventilation": ("1t", "Строю вентиляцию", []),
    "pumps": ("1t", "Строю насосы", []),
    "sealing": ("1t", "Строю герметичность", []),
    "housing": ("1C 1t", "Строю жильё", []),
    "market": ("1C 1t", "Строю торговые точки", ["housing"]),
    "library": ("1C 1t 1b", "Строю библиотеку", ["housing", "market"]),
    "camp": ("1t", "Строю перевалочный пункт", []),
    "fort": ("2t", "Строю укрепление", ["camp"]),
    "base": ("1G 3t", "Строю базу", ["fort"]),
    "landmark": ("4t 2f 1w 2b", "Строю достопримечательность", ["base"]),
    "armoured_train": ("1t 1H 3C", "Создаю бронепоезд", UPGRADES),
    "gate": ("1t", "Создаю герму в запас", UPGRADES),
    "armoured_car": ("1C 1t", "Создаю бронемашину", [*UPGRADES, "camp"]),
    "industry": ("3t", "Создаю промышленность", UPGRADES),
    "tank": ("1C 2t 2w", "Создаю танк", UPGRADES),
    "boat": ("1C 2t", "Создаю лодку", UPGRADES),
}
NUMBERS = {
    "min_factions": 5,
    "polis_annex_factor": 1,
    "roll_reading": "tail",
    "ties": "holder",
    "strict_order": True,
    "allow_top_up": False,
    "protect_last_station": True,
    "outer_start_cars": False,
    **named("start", goods="5f 5w 5t", inner_stock="1H 3C"),
    **named("income", **INCOME, extra=""),
    **named("yield", normal=1, rich=2, any_kind=1, industry=2),
    **named("exchange", trophy="3f", book=2, hansa=1, kuznetsky=1),
    **named("army", food=1, turns=3, weapon_cost=1, weapon_bonus=1),
    **named("limit", **LIMITS, industry=0, fascism_maintenance=1, fascism_power=1),
    **named("roll", faction_combo=FACTION_COMBO, d2_success=2, vote_pass=6),
    **named("roll.mutant", **MUTANT_COMBOS),
    "type.attack": [attack for attack, _ in TYPES],
    "type.defence": [defence for _, defence in TYPES],
    "mutant.strength": [strength for _, strength, _ in MUTANTS.values()],
    "mutant.trophies": [trophies for _, _, trophies in MUTANTS.values()],
    **named("strength", cult=6, biomass=15, worm=18),
    **named("trophies", cult=1, biomass=3, worm=3),
    **named("raid", factor=1, bio_shift=5),
    **named("loss", battle=1, surface=2, mental=1, cleaning=1, flood_answer=1),
    "capital.loss_share": 0.5,
    "checkpoint.bonus": CHECKPOINT_BONUS,
    **named("tank", attack=3, explore=4, defence=0, cap=2, move=1, train_kill=2),
    **named("car", platoons=2, cap=3),
    **named("car.range", camp=1, fort=2, base=3),
    "boat.platoons": 2,
    **{f"price.{work}": price for work, (price, _, _) in WORKS.items()},
    **named("price", checkpoint=CHECKPOINT_PRICE, base_upkeep="1f"),
    **named("price", annex="1w 2f", settle="2t", cleaning="6t 3f", ram="1H 3C", gate_work="1t"),
    **named("price", gate_blast="2w 1t", hack="1t", tunnel_blast="2w 2t", station_blast="2w 2t"),
    **named("price", metro2_troops="3w", metro2_train="3t"),
    "refund.share": 1,
    "landmark.steps": 4,
    **named("trade", fee="1t", fee_surface="2t", fee_anomaly="2t", per_car=1),
    **named("half_flooded", goods=2, platoons=2),
    **named("route", surface_stations=1, turns_per_station=1),
    **named("turns", pumps=2, hacked=2),
    **named("stalk.max", none=5, camp=4, fort=3, base=2, depot=5),
    **{
        f"stalk.{kind}.{band}": result
        for kind, results in STALKING.items()
        for band, result in zip(BANDS, results, strict=True)
    },
    "stalk.book_turns": 15,
    **named("zone", radiation=1, chemical=0, bio=1),
    "nuke.stations": 3,
    **named("kuznetsky", turns=20, factor=2),
    **named("d6", codes=[2033, 2034, 2035], turns=3, prize="10f 10w 10t"),
    **named("law", period=5, station_votes=1, polis_votes=3),
    **named("win", warrior=10, tsar_turns=4, abode=3, hunter=10, priest=13),
}
DEFAULTS = defaults("metro")

# By a price's letter: the faction's field, and the word in an order.
GOODS = {
    "f": ("food", "еды"),
    "w": ("weapons", "оружия"),
    "t": ("tech", "техники"),
    "b": ("books", "книгу"),
    "H": ("heavy_cars", "тяж-вагона"),
    "C": ("cargo_cars", "грузовых вагона"),
    "G": ("spare_gates", "гермы"),
}
STOCK = 20
RICH = {f"factions.Коммуна.{field}": STOCK for field, _ in GOODS.values()}
RUNS = {"double": 2, "triple": 3, "quad": 4, "penta": 5}


def amounts(text, sign=1):
    return {part[-1]: sign * int(part[:-1]) for part in text.split()}


def gained(table):
    faction = table["factions.Коммуна"]
    changes = {letter: faction[field] - STOCK for letter, (field, _) in GOODS.items()}
    return {letter: change for letter, change in changes.items() if change}


def throw(score):
    """The five faces that give a score of 0 to 9, or a combination."""
    if score in RUNS:
        return [1, 2, 3, *[7] * RUNS[score]][-5:]
    return [1, 2, 3, 5 if score == 4 else 4, score or 10]


@pytest.mark.parametrize("name", NUMBERS | DEFAULTS)
def test_a_number_is_that_of_the_rules(name):
    assert DEFAULTS[name] == NUMBERS[name]


def falls(scores, digits=(0, 0), changes=None):
    """Whether a station is taken, with one platoon on each side."""
    table = Table({"relations.Коммуна:Орден": ["war"], **(changes or {})})
    orders = [("Коммуна", "Атакую Красные Ворота: 1 взвод"), ("Орден", "Защищаюсь: 1 взвод")]
    for (by, words), score, digit in zip(orders, scores, digits, strict=True):
        assert table.order(by, words, throw(score), [digit or 10] * 3).status() == "accepted"
    return table["stations.krasnye_vorota.owner"] == "Коммуна"


def assert_attackers_edge(edge, **battle):
    """The holder wins a tie, so a tie and one point less for him fix the edge exactly."""
    score = 1 + max(0, -edge)
    assert not falls((score, score + edge), **battle)
    assert falls((score, score + edge - 1), **battle)


@pytest.mark.parametrize("digit", range(10))
def test_a_battle_type_in_attack(digit):
    assert_attackers_edge(TYPES[digit][0], digits=(digit, 0))


@pytest.mark.parametrize("digit", range(10))
def test_a_battle_type_in_defence(digit):
    assert_attackers_edge(-TYPES[digit][1], digits=(0, digit))


@pytest.mark.parametrize(("level", "bonus"), list(enumerate(CHECKPOINT_BONUS, 1)))
def test_a_checkpoints_bonus(level, bonus):
    changes = {"stations.krasnye_vorota.checkpoints.krasnoselskaya": level}
    assert_attackers_edge(-bonus, changes=changes)


def explored(total, face, score):
    """An exploration with that total, against the mutant of that face with that score."""
    roll = "double" if total > FACTION_COMBO else max(0, total - 5)
    rest = total - (FACTION_COMBO if roll == "double" else roll)
    words = f"Исследую Черкизовскую: {min(rest, 5)} взв"
    table = Table(RICH).order("Коммуна", words + f", {rest - 5} оружия" * (rest > 5), throw(roll))
    table.post("GM", "##1d10## ##5d10##", [[face], throw(score)])
    assert (table.status(1), table.status(2)) == ("accepted", "accepted")
    return table


@pytest.mark.parametrize("face", MUTANTS)
def test_a_mutants_name_strength_and_trophies(face):
    name, strength, trophies = MUTANTS[face]
    tied, won = explored(strength, face, 0), explored(strength + 1, face, 0)
    assert (tied["factions.Коммуна.trophies"], won["factions.Коммуна.trophies"]) == (0, trophies)
    assert name in won.explain()


@pytest.mark.parametrize(("combo", "score"), MUTANT_COMBOS.items())
def test_a_mutants_combination(combo, score):
    total = MUTANTS[1][1] + score
    assert explored(total, 1, combo)["factions.Коммуна.trophies"] == 0
    assert explored(total + 1, 1, combo)["factions.Коммуна.trophies"] == 1


def stalked(kind, score):
    built = [] if kind in ("none", "depot") else [kind]
    table = Table(RICH | {"stations.preobrazhenskaya.buildings": built})
    where = "в депо" if kind == "depot" else "на поверхности"
    table.order("Коммуна", f"Сталкерю {where} с Преображенской площади", throw(score))
    assert table.status() == "accepted"
    return table


def cost_and_choices(kind, band):
    result = NUMBERS[f"stalk.{kind}.{band}"]
    cost, _, choice = result.partition(";") if result.startswith("-") else ("", "", result)
    choices = []
    for option in filter(None, map(str.strip, choice.split("|"))):
        word, _, number = option.partition(" ")
        choices += [f"{number}{letter}" for letter in "fwt"] if number else [option]
        if word == "any" and number == "3":
            choices.append("1f 1w 1t")
    return amounts(cost), choices


def take(table, lot):
    words = ", ".join(f"{number} {GOODS[letter][1]}" for letter, number in lot.items())
    return table.order("Коммуна", f"Выбор: {words}")


@pytest.mark.parametrize("band", BANDS)
@pytest.mark.parametrize("kind", STALKING)
def test_a_stalking_result(kind, band):
    cost, choices = cost_and_choices(kind, band)
    lots = [amounts(choice) for choice in choices]
    for score in BANDS[band]:
        table = stalked(kind, score)
        assert gained(table) == cost, score
        assert gained(take(table, lots[0] if lots else {"f": 1})) == cost | (lots or [{}])[0], score
    for lot in lots[1:]:
        assert gained(take(stalked(kind, score), lot)) == cost | lot


@pytest.mark.xfail(strict=True, reason="read as an order to make a gate, and refused")
def test_one_gate_is_taken_from_a_depot_in_plain_words():
    assert gained(stalked("depot", 4).order("Коммуна", "Беру 1 герму")) == {"w": -1, "G": 1}


def test_two_of_a_kind_is_no_mix():
    assert take(stalked("base", 7), {"f": 1, "w": 1}).status() == "rejected"


@pytest.mark.parametrize("work", WORKS)
def test_the_price_of_a_building_or_technology(work):
    price, words, needs = WORKS[work]
    table = Table(RICH | {"stations.krasnoselskaya.buildings": needs})
    where = "" if work in ("armoured_train", "gate", "boat") else " на Красносельской"
    assert table.order("Коммуна", words + where, [2]).status() == "accepted"
    assert gained(table) == amounts(price, -1) | ({"G": 1} if work == "gate" else {})


@pytest.mark.parametrize(("level", "price"), list(enumerate(CHECKPOINT_PRICE, 1)))
def test_the_price_of_a_checkpoint(level, price):
    standing = {"krasnye_vorota": level - 1} if level > 1 else {}
    table = Table(RICH | {"stations.krasnoselskaya.checkpoints": standing})
    table.order("Коммуна", "Строю блокпост на Красносельской в сторону Красных Ворот", [2])
    assert table["stations.krasnoselskaya.checkpoints.krasnye_vorota"] == level
    assert gained(table) == amounts(price, -1)


@pytest.mark.parametrize(("ideology", "income"), INCOME.items())
def test_an_ideologys_income(ideology, income):
    table = Table(RICH | {"factions.Коммуна.ideology": ideology, "to_move": None})
    table.post("GM", "[b]Ход 7[/b] ##1d5## ##1d10## ##5d10##", [[2], [1], throw(1)])
    assert gained(table) == amounts(income)


@pytest.mark.parametrize(("amenity", "limit"), LIMITS.items())
def test_the_platoons_that_a_station_houses(amenity, limit):
    changes = {f"stations.{id}.buildings": [] for id in ("sokolniki", "preobrazhenskaya")}
    changes["stations.sokolniki.gates.surface"] = "open"
    changes["stations.krasnoselskaya.buildings"] = UPGRADES[5 : UPGRADES.index(amenity) + 1]
    fits, too_many = (
        Table(changes).order("Коммуна", f"Мобилизую {number} взвода")
        for number in (limit, limit + 1)
    )
    assert fits["factions.Коммуна.platoons"] == limit
    assert too_many.status() == "rejected"


@pytest.mark.parametrize(
    ("effect", "told"),
    [
        ("income.extra +1е", "доход каждой фракции за ход +1 еда"),
        ("price.tank -1т -2о", "цена танка −1 техника, −2 оружия"),
        ("price.annex = 1w 3f", "цена присоединения станции теперь 1 оружие, 3 еды"),
        ("price.tank.tech = 1", "цена танка (техника) теперь 1"),
        ("price.checkpoint.2 +1т", "цена блокпоста (№ 2) +1 техника"),
        ("raid.factor *0.5", "сила набега ×0.5"),
        ("price *2", "все цены ×2"),
        ("stalk.max.none = 3", "предел вылазок без строений теперь 3"),
        ("stalk.base.low = -2w", "вылазка с базой при 0–3 теперь −2 оружия"),
    ],
)
def test_a_law_is_told_to_players_in_words(effect, told):
    assert Catalogue("adjudicator.games.metro").text(Effect.parse(effect).told()) == told


def test_every_number_and_group_of_numbers_has_words():
    names = [name.split(".") for name in MetroNumbers.usual()]
    groups = {".".join(name[:length]) for name in names for length in range(1, len(name) + 1)}
    words = resources.table("adjudicator.games.metro", "number.ru.toml")["number"]["name"]
    assert set(words) == groups
