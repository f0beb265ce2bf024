"""What a card offers is accepted as it is pasted, and a card knows no secret."""

import re
from dataclasses import replace
from random import Random

import pytest

from adjudicator.engine.history import History
from adjudicator.engine.replay import Replay
from adjudicator.games.metro.game import Metro
from adjudicator.kit.rewording import Study
from adjudicator.outputs import cards
from benchmarks.metro_bots.match import Match
from benchmarks.metro_bots.style import LAVISH
from parsers.boards import BOARDS
from tests.games.nomic.support import NomicTable
from tests.house import support as house
from tests.support.cards import MARKUP, card_of, check_offers, words_of
from tests.support.live import LiveTable
from tests.support.play import Table


def forbid_the_model(monkeypatch):
    def fail(study):
        raise AssertionError(f"the model was asked about {study.message.words}")

    monkeypatch.setattr(Study, "rewording", fail)


def offers(table, name, monkeypatch):
    replay = table.replay()
    with monkeypatch.context() as patch:
        forbid_the_model(patch)
        return {one.words: one for one in check_offers(replay, [name], Random(1))}


def test_over_the_bots_positions_each_offer_is_accepted(monkeypatch):
    record, history = Match(2, 6, LAVISH).play(4).thread.record, History()
    Replay(Metro, record, history)
    groups, chance = set(), Random(1)
    for cut in range(14, len(record.entries), 7):
        replay = Replay(Metro, replace(record, entries=record.entries[:cut]), history)
        awaited = {replay.game.waiting().who} & set(replay.game.players())
        with monkeypatch.context() as patch:
            forbid_the_model(patch)
            groups |= {one.group for one in check_offers(replay, awaited, chance, most=15)}
    assert len(groups) >= 8


def test_a_raid_and_a_treaty_can_be_answered_from_the_card(monkeypatch):
    table = house.Metro().order("Орден", "Предлагаю фракции Коммуна: торговый договор")
    assert "Принимаю от фракции Орден: торговый договор" in offers(table, "Коммуна", monkeypatch)
    while who := table["to_move"]:
        table.order("GM", f"Пропускаю ход: {who}")
    table.order("GM", f"Ход {table['turn'] + 1}", (1, 5), (1, 10), [1, 2, 3, 4, 5]).post_draft()
    found = offers(table, table["waiting.who"], monkeypatch)
    assert found["Оборона: 1 взвод, 1 оружие"].dice == ["5d10"]


def test_an_order_has_its_price_its_dice_and_its_station(monkeypatch):
    table = Table().post("GM", "Тред игры")
    found = offers(table, "Коммуна", monkeypatch)
    build = next(one for words, one in found.items() if "перевалочный пункт" in words)
    assert (build.price, build.dice) == ("−1 техника при удаче", ["1d2"])
    assert build.post == f"[b]{build.words}[/b] ##1d2##"
    assert table[f"stations.{build.places[0]}.owner"] == "Коммуна"
    assert found["Добываю еду"].price == "+2 еды"


def test_what_cannot_be_paid_for_is_not_offered_and_prices_follow_the_rules():
    def builds(table):
        table.post("GM", "Тред игры")
        return {one.price for one in card_of(table, "Коммуна").orders if "пункт" in one.words}

    assert not builds(Table({"factions.Коммуна.tech": 0}))
    assert builds(Table(rules={"price.camp": "3t"})) == {"−3 техники при удаче"}


def test_one_who_must_wait_is_shown_his_next_slot():
    table = Table().post("GM", "Тред игры")
    later = [one.words for one in card_of(table, "Орден").orders if one.later]
    assert "Пропускаю ход" in later and "Пропускаю ход" not in words_of(table, "Орден")
    table.order("Коммуна", "Пропускаю ход")
    assert set(later) <= {one.words for one in card_of(table, "Орден").orders if not one.later}
    assert any(one.later for one in card_of(table, "Коммуна").orders)


def test_the_wording_is_in_the_boards_markup():
    vichan = next(one.markup for name, one in BOARDS.items() if name.startswith("vichan"))
    card = cards.card(Table().post("GM", "Тред игры").replay(), "Коммуна", vichan)
    assert re.fullmatch("'''[^']+''' !5d10", next(o.post for o in card.orders if "5d10" in o.dice))


def test_metro_offers_a_house_rules_action(monkeypatch):
    found = offers(house.Metro().use("21"), "Коммуна", monkeypatch)
    farms = [one for words, one in found.items() if words.startswith("Строю ферму")]
    assert farms and all(one.places and one.price for one in farms)


@pytest.mark.parametrize("rules", [(), ("11", "17", "16")], ids=["printed", "house"])
def test_nomics_offers_are_accepted(monkeypatch, rules):
    table = house.Nomic().post("GM", "Тред игры").use(*rules)
    leader = table["leader"]
    voter = next(name for name in table["players"] if name != leader)
    found = offers(table, leader, monkeypatch)
    assert found["Бросок на очки"].dice and ("Рыбачу" in found) == bool(rules)
    table.order(leader, "Предлагаю: ввести правило «Все ходят в шляпах»")
    found = offers(table, voter, monkeypatch)
    assert found["Голосую: 1 за"].secret and "Бросок на очки" not in found


def test_an_english_card_offers_english_orders_that_are_accepted():
    table = NomicTable().post("GM", "Тред игры")
    replay = Replay(table.rulebook, replace(table.record(), language="en"))
    english = check_offers(replay, [table["leader"]], Random(1))
    assert {"Roll for points", "Knight", "Please close the turn"} <= {one.words for one in english}


def test_bloodsquad_offers_the_answer_that_is_owed(monkeypatch):
    table = LiveTable("bloodsquad-five").wait(0)
    one, other = list(table["players"])[:2]
    assert not words_of(table, other)
    table.order(one, f"Атакую «{other}» белой")
    assert list(offers(table, other, monkeypatch)) == ["Пропускаю удар"]


def test_ravnica_offers_the_answers_to_a_challenge(monkeypatch):
    table = LiveTable("ravnica-seven").wait(0)
    one, other = list(table["players"])[:2]
    table.order(one, offers(table, one, monkeypatch)[f"Вызываю «{other}» на дуэль"].words)
    assert f"Принимаю вызов от «{one}»" in offers(table, other, monkeypatch)


@pytest.mark.parametrize(
    "table",
    [Table, NomicTable, lambda: LiveTable("bloodsquad-five"), lambda: LiveTable("ravnica-seven")],
    ids=["metro", "nomic", "bloodsquad", "ravnica"],
)
def test_a_card_that_the_gm_posts_rules_nothing_and_throws_no_dice(table):
    table = table().post("GM", "Тред игры")
    replay = table.replay()
    card = cards.card(replay, next(iter(replay.game.players())), MARKUP)
    for part in cards.posts(card, replay.catalogue, MARKUP):
        assert table.post("GM", part).status() == "ignored", table.explain()
    assert table.replay().game.players() == replay.game.players()


def test_the_command_prints_a_card_and_names_the_players_to_a_stranger(cli):
    cli("init", "--demo")
    card = cli("card", "грибники").out
    assert card.startswith("[b]Карточка: Грибники[/b]") and "Добываю оружие · +1 оружие" in card
    assert "ВДНХ. Добыча: 1 техника. Постройки: " in card and "Герма открыта" in card
    assert cli("card", "Никто").refused("Никто", "Грибники")
