"""The GM's bans, numbers in words and adjustments, each played through posts."""

import re

import pytest

from adjudicator.games.metro.game import Metro
from adjudicator.games.metro.gm import number_words
from adjudicator.games.metro.state.decrees import BANNABLE, Ban, Term
from adjudicator.games.metro.state.effects import Effect
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.games.metro.verbs import ORDERS
from adjudicator.text import resources
from tests.support.play import Table

USUAL = MetroNumbers({})
NAMES = resources.table("adjudicator.games.metro", "number.ru.toml")["number"]["name"]
CHANGES = ["=7", "+2", "-1", "*0.5", "*1/3", "=3f 1w", "+1t 1C", "-1t", "=false", "=true"]
CHANGES += ["=attacker", "=sum", "=anywhere", "=-1f; any 2 | 1b", "=1H | 2C"]
BALLOT = {"extra.ballot": {"proposer": "Орден", "text": "Закон", "result": "passed"}}


def ruled(*rulings, changes=None):
    table = Table(changes)
    for words in rulings:
        table.order("GM", words)
    return table


def numbers(table):
    return table.replay().game.state.rules


def next_turn(table, more=""):
    """Everyone is skipped, and the new turn's raid is called off."""
    table.order("GM", f"Ход {table['turn'] + 1}. {more}", (1, 5), (1, 10), [1, 2, 3, 4, 5])
    return table.order("GM", f"Подтверждаю >>{len(table.posts)}. Набега нет")


def recap(table):
    replay = table.replay()
    lines = (line.phrase for section in replay.game.recap() for line in section.lines)
    return "\n".join(map(replay.catalogue.text, lines))


@pytest.mark.parametrize("name", [*NAMES, "price.tank.tech", "checkpoint.bonus.2", "type.attack.0"])
def test_a_change_reads_back_as_it_is_told(name):
    tried = 0
    for change in CHANGES:
        effect = Effect(name, change[0], change[1:])
        try:
            wanted = USUAL.but(effects=[effect])
        except ValueError:
            continue
        # The group holds the extra income too, and words do not count it twice.
        if name != "income" or change[0] in "*-":
            told = Metro.catalogue().text(effect.told())
            read = number_words.read(told, 6).effects
            assert read and USUAL.but(effects=read).values == wanted.values, told
            tried += 1
    # No one change fits both the limits of stalking and its tables.
    assert tried or name == "stalk"


@pytest.mark.parametrize(
    ("words", "name", "value"),
    [
        ("захват стоит 3 еды и 1 оружие", "price.annex", {"food": 3, "weapons": 1}),
        ("танк дешевле на 1т, захват дороже на 1 еду", "price.annex", {"food": 3, "weapons": 1}),
        ("цена лодки растёт с 2т до 3т", "price.boat", {"cargo_cars": 1, "tech": 3}),
        ("вторая ступень электрификации стоит три техники", "price.power2", {"tech": 3}),
        ("вентиляция и насосы стоят 2т", "price.ventilation", {"tech": 2}),
        ("постройки дешевле на 1т", "price.settle", {"tech": 2}),
        ("набеги в полтора раза сильнее", "raid.factor", 1.5),
        ("каждая фракция получает по 1 еде в конце хода", "income.extra", {"food": 1}),
        ("насосы бесплатны", "price.pumps", {}),
        ("все цены +50%", "price.fort", {"tech": 3}),
        ("набеги вдвое слабее", "raid.factor", 0.5),
        ("мобилизация длится 5 ходов на 2 хода", "army.turns", 5),
        ("мобилизация дольше на 1 ход", "army.turns", 4),
        ("взвод стоит 2е", "army.food", 2),
        ("для короны Хантера нужно 5 трофеев", "win.hunter", 5),
        ("прибавка за блокпост 2, 3, 5", "checkpoint.bonus", (2, 3, 5)),
        ("все доходы +1е", "income.extra", {"food": 1}),
        ("строгая очередь отменена", "strict_order", False),
        ("price.ram = 2H", "price.ram", {"heavy_cars": 2}),
    ],
)
def test_a_number_is_changed_in_words_and_saved(words, name, value):
    table = ruled(f"Правило: {words}")
    assert numbers(table)[name] == numbers(Table(start=table.state()))[name] == value
    assert not re.search(r"[a-z]\.[a-z]|[0-9][fwtH]", table.draft() + recap(table))


@pytest.mark.parametrize(
    "words",
    [
        "Правило: сила танка +1",
        "Правило: всем -1е",
        "Правило: станция стоит 3е",
        "Правило: туннель стоит 2т",
        "Правило: все получают 1е",
        "Правило: дирижабль стоит 3т",
        "Правило: добыча еды +1",
        "Правило: танк не стоит 3т",
        "Правило: танк стоит 3т, если идёт война",
        "Правило: набеги дороже на 2",
        "Правило: танк дешевле в 0 раз",
        "Правило: танк стоит 1т до конца хода 2",
        "Запрет: атаковать Ганзу",
        "Запрет: всё, кроме добычи",
        "Запрет: сталкерство до 8 хода",
        "Запрет: сталкерство на 0 ходов",
        "Запрет: оборона",
        "Поправка: Лубянка танки 2",
        "Поправка: Лубянка танки +1, дирижабли +1",
    ],
)
def test_unclear_words_are_a_question_and_change_nothing(words):
    table = ruled(words)
    assert table.status() == "question"
    assert table.replay().game.position() == Table().replay().game.position()


@pytest.mark.parametrize(
    "words",
    [
        "Правило: захват стоит 2е 1о",
        "Правило снято: цена танка",
        "Запрет снят: торговля",
        "Поправка: Лубянка радиация -1",
        "Поправка: туннель Лубянка — Рижская разрушен",
    ],
)
def test_a_ruling_that_would_do_nothing_is_refused(words):
    assert ruled(words).status() == "rejected"


def test_a_rule_runs_its_term_and_the_thread_is_told():
    table = ruled("Правило на 2 хода: каждый ход все теряют 1е")
    food = [next_turn(table)["factions.Орден.food"]]
    assert "до конца хода 7: доход каждой фракции за ход −1 еда" in recap(table)
    food.append(next_turn(table)["factions.Орден.food"])
    assert "больше не действует правило ГМа" in table.explain(len(table.posts) - 1)
    assert [*food, next_turn(table)["factions.Орден.food"]] == [5, 4, 4]


def test_a_term_may_begin_later_and_counts_the_turn_that_its_post_opens():
    table = ruled("Правило: насосы стоят 4т со следующего хода")
    assert numbers(table)["price.pumps"] == {"tech": 1}
    assert numbers(Table(start=table.state())).decrees == numbers(table).decrees
    next_turn(table, "Запрет: торговля на 1 ход")
    assert numbers(table)["price.pumps"] == {"tech": 4}
    assert table["extra.bans.1.until"] == 7


def test_a_rule_is_lifted_or_voided():
    for words in ("Правило снято: цена захвата", "Захват снова стоит как прежде", "Отменяю >>1"):
        assert numbers(ruled("Правило: захват стоит 3е", words)).values == USUAL.values


def test_the_later_of_a_rule_and_a_law_is_applied_last_and_a_law_may_have_a_term():
    rulings = "Правило: насосы стоят 4т", "Закон: насосы дешевле на 1т на 2 хода"
    table = next_turn(ruled(*rulings, changes=BALLOT))
    assert numbers(table)["price.pumps"] == {"tech": 3}
    table = next_turn(Table(start=table.state()).order("GM", "Правило: насосы вдвое дороже"))
    assert numbers(table)["price.pumps"] == {"tech": 6}
    assert numbers(next_turn(table))["price.pumps"] == {"tech": 8} and not table["extra.law"]


@pytest.mark.parametrize("kind", BANNABLE)
def test_a_ban_reads_back_as_it_is_told(kind):
    ban = Ban(kind, "", "Орден", Term(7, 9))
    told = Metro.catalogue().text([ban.told(), ban.term.told(6)])
    assert ruled(f"Запрет: {told}").replay().game.state.bans == (ban,)
    assert set(BANNABLE[kind]) <= set(ORDERS)


@pytest.mark.parametrize(
    ("ban", "status"),
    [
        ("добыча", "rejected"),
        ("сталкерство и добыча еды", "rejected"),
        ("добыча для Коммуны", "rejected"),
        ("добыча оружия", "accepted"),
        ("добыча для Ордена", "accepted"),
        ("добыча со следующего хода", "accepted"),
    ],
)
def test_a_ban_refuses_just_what_it_names_in_a_saved_position_too(ban, status):
    saved = Table(start=ruled(f"Запрет: {ban}").state())
    assert saved.order("Коммуна", "Добываю еду").status() == status
    assert "Под запретом" in recap(saved)


@pytest.mark.parametrize(
    "words",
    ["Запрет снят: добыча", "Отменяю запрет на добычу", "Снимаю все запреты", "Отменяю >>1"],
)
def test_a_ban_is_lifted(words):
    assert ruled("Запрет: добыча", words).order("Коммуна", "Добываю еду").status() == "accepted"


def test_the_gm_may_forgive_a_banned_order():
    table = ruled("Запрет: добыча").order("Коммуна", "Добываю еду").order("GM", "Разрешаю >>2")
    assert table["factions.Коммуна.food"] == 10


@pytest.mark.parametrize(
    ("words", "path", "value"),
    [
        ("Сокольники добыча еды = 3", "stations.sokolniki.yields.food", 3),
        ("Лубянка +2 бронемашины, радиация +1", "stations.lubyanka.armoured_cars", 2),
        ("Орден еда +2, ЯО +1", "factions.Орден.superweapons", ["nuke"]),
        ("всем саботаж +1", "factions.Биржа.superweapons", ["sabotage"]),
        ("Рижская затоплена", "stations.rizhskaya.condition", "flooded"),
        ("Рижская разрушена. Поправка: Рижская цела", "stations.rizhskaya.owner", "abandoned"),
        (
            "туннель Рижская — Сокольники аномалия +1",
            "links.rizhskaya:sokolniki.threats",
            ["anomaly"],
        ),
        ("туннель Лубянка — Рижская проложен", "links.lubyanka:rizhskaya.condition", "intact"),
        ("Орден идеология анкап", "factions.Орден.ideology", "ancap"),
        ("Орден цвет розовый", "factions.Орден.colour", "#f06292"),
        ("Коммуна столица Красносельская", "factions.Коммуна.capital", "krasnoselskaya"),
        ("Орден корона Воина +1", "factions.Орден.crowns", ["warrior"]),
        ("Орден взводы +1, армия до конца хода 12", "factions.Орден.mobilised_until", 12),
        ("Орден союзник Червепоклонников", "factions.Орден.cult_ally", True),
        ("Орден выбывает", "stations.lubyanka.owner", "independent"),
        ("Орден и Биржа союз. Поправка: Орден война с Биржей", "relations.Орден:Биржа", ["war"]),
    ],
)
def test_a_part_of_the_position_is_adjusted_and_told(words, path, value):
    table = ruled(f"Поправка: {words}")
    assert (table.status(), table[path], Table(start=table.state())[path]) == (
        "accepted",
        value,
        value,
    )
    assert "поправка ГМа" in table.draft()


def test_the_next_thread_is_told_of_ruins_and_threats():
    table = ruled(
        "Поправка: туннель Сокольники — Рижская разрушен", "На Полянке появилась радиация"
    )
    assert "Туннель Рижская — Сокольники: разрушен." in recap(table)
    assert "Станция Полянка: радиация." in recap(table)


def test_a_posted_draft_rules_nothing_again():
    table = ruled("Запрет: торговля на 2 хода", "Правило: танк дороже на 1т")
    before = table.replay().game.position()
    assert table.post_draft().replay().game.position() == before
    assert table.status() == "ignored"


def test_rule_tells_its_effect_in_words_and_a_bundle_carries_it(cli, lay_out):
    lay_out(Table().post("GM", "Играем."))
    told = "цена присоединения станции теперь 3 еды, 1 оружие"
    assert told in cli("rule", "Правило: захват стоит 3f 1w").out
    assert "ГМ запрещает до конца хода 7" in cli("rule", "Запрет: торговля на 2 хода").out
    assert cli("rule", "Запрет: торговля на 2 хода").refused("уже действует")
    draft = cli("draft").out
    assert told in draft and "3f" not in draft
    assert cli("export").status == cli("replay", "bundle.json", "thread.json").status == 0
    assert "отозвано: ГМ запрещает" in cli("rule", "--undo", 2).out
    assert "bans" not in cli("state", "--json").json["extra"]
