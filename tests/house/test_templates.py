"""Which template an adopted text is offered, and bots that adopt and use them."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from adjudicator.engine.replay import Replay
from adjudicator.kit.house import templates
from adjudicator.outputs import draft, state
from parsers.boards import BOARDS
from tests.house.support import Metro, Nomic

OFFERS = {
    "Вводятся жетоны, их можно дарить. У каждого по три жетона": "валюта название=жетоны старт=3",
    "За 7 очков можно купить волшебный меч": "магазин товар=волшебный_меч цена=7 валюта=очки",
    "В лавке продаётся эликсир за 3 золотых": "магазин товар=эликсир цена=3 валюта=золото",
    "Каждый, у кого больше 20 очков, платит налог 10%": "налог процент=10 порог=20 валюта=очки",
    "Каждый ход все платят налог 1 очко": "налог процент=0 сбор=1 валюта=очки",
    "Лотерея: билет стоит 2 очка, розыгрыш раз в три хода": "лотерея цена=2 валюта=очки период=3",
    "Ставки до 5 очков, выигрыш в 3 раза больше": "ставка множитель=3 предел=5 валюта=очки",
    "Самый богатый становится императором и получает 2 очка": "титул название=император доход=2",
    "За 1 очко можно порыбачить: с шансом 70% игрок получает 3 очка": (
        "способность действие=рыбачу цена=1 шанс=70 награда=3 валюта=очки"
    ),
    "Каждые 20 очков дают один лишний голос": "голос шаг=20 прибавка=1 валюта=очки",
    "Побеждает тот, кто накопит 50 золота": "победа сколько=50 валюта=золото",
    "Все здороваются": None,
    "Голосовать можно только днём": None,
}
METRO_OFFERS = {
    "Зима: три хода сталкерство запрещено, фракция теряет по 1е за каждые две станции": (
        "сезон название=зима ходов=3 запрет=сталкерство потеря=1 ресурс=еда станций=2"
    ),
    "Проект: за 6т и два хода на станции появляется ферма. Она даёт 1е при добыче": (
        "проект название=ферма цена=6 валюта=техника ходов=2 прибавка=1 ресурс=еда"
    ),
}
PROPOSALS = [
    "Вводится валюта: золото. Сначала у каждого {} золота, каждый ход он получает {} золота",
    "За {} очков можно купить шляпу, она приносит {} очков",
    "Каждый, у кого больше {} очков, платит налог {}%",
    "Лотерея: билет стоит {} очков, розыгрыш раз в {} хода",
    "Ставки до {} очков, выигрыш в {} раз больше",
    "Самый богатый получает титул барон, {} очков и {} голосов",
    "За {} очков можно копать: с шансом 50% игрок получает {} очков",
    "Каждые {} очков дают {} лишних голосов",
    "Побеждает тот, кто накопит 4{} очков",
]
# Each with the template that makes it an order.
ORDERS = {
    "Передаю {who} {n} золота": "валюта",
    "Покупаю шляпу": "магазин",
    "Куплю {n} билетов": "лотерея",
    "Копаю": "способность",
    "Ставлю {n} на провал": "ставка",
    "Ставлю {n} на принятие": "ставка",
}


@pytest.mark.parametrize(("table", "offers"), [(Nomic, OFFERS), (Metro, METRO_OFFERS)])
def test_the_likeliest_template_is_offered_with_the_texts_numbers(table, offers):
    world = table().enter("счётчик золото").replay().game.house_rules()
    found = {text: templates.offer(world, text) for text in offers}
    assert {text: one and one.command for text, one in found.items()} == offers


@pytest.mark.parametrize("table", [Nomic, Metro])
def test_all_templates_can_be_in_force_together(table):
    game = table()
    for one in templates.of(game.replay().game.house_rules()).values():
        game.enter(templates.source(one, {}))
    (game.close if table is Nomic else game.next_turn)()
    assert not game.replay().verdicts.questions()


def from_template(name, table=Nomic, **blanks):
    game = table()
    template = templates.of(game.replay().game.house_rules())[name]
    return game.enter(templates.source(template, {k: str(v) for k, v in blanks.items()}))


def test_what_the_templates_do():
    assert from_template("валюта", старт=3, доход=2).close().counter("золото")["Гром"] == 5
    assert from_template("налог", процент=50, порог=15, сбор=1).close().points()["Bor"] == 19
    assert from_template("победа", сколько=25).close()["winners"] == ["Bor"]
    assert from_template("титул", доход=2).close().close().points()["Bor"] == 27
    assert from_template("способность", шанс=100).does("Гром", "Рискну").points()["Гром"] == 6
    game = from_template("ставка").does("Bor", "Ставлю 4 очка на провал")
    points = game.does("Вера", "Ставлю 4 на принятие").close().points()
    assert (points["Bor"], points["Вера"]) == (29, 14)
    game = from_template("лотерея", цена=2).does("Bor", "Беру 3 билета").does("Вера", "Куплю билет")
    assert game.close().points()["Bor"] in (19, 27)
    assert sum(game.points().values()) == 58
    game = from_template("голос").does("Alu", "Отменить 211")
    game.votes(Bor="против", Гром="за", Копейка="за").close()
    assert not game["book.211.repealed"]
    game = from_template("проект", Metro, ходов=1).does("Коммуна", "Строю ферму в Сокольниках")
    assert game.next_turn().held("ферма", "sokolniki") == 1


def play(seed, seen):
    """Play goes on from each position that can be saved."""
    chance, game = random.Random(seed), Nomic(seed=str(seed))
    start, posts, now = game.start, [], game.state()
    adopted_names = set()
    for _ in range(5):
        names, leader = list(now["players"]), now["leader"]
        text = chance.choice(PROPOSALS).format(chance.randint(0, 9), chance.randint(0, 9))
        game.order(leader, f"Предлагаю правило: «{text}»")
        for name in names:
            if orders := [one for one, template in ORDERS.items() if template in adopted_names]:
                order = chance.choice(orders)
                game.order(name, order.format(who=chance.choice(names), n=chance.randint(1, 5)))
            if name != leader:
                game.whisper(name, chance.choice(["за", "за", "за", "против"]))
        replay = game.close().replay()
        world, number = replay.game.house_rules(), max(replay.game.house_rules().position.book)
        if (adopted := world.adopted_text(number)) and not world.over:
            offer = templates.offer(world, adopted)
            game.write(templates.source(templates.of(world)[offer.name], offer.filled), number)
            replay = game.replay()
            seen[offer.name] += 1
            adopted_names.add(offer.name)
        assert draft.draft(replay, BOARDS["transcript"].markup).parts
        now = state.as_json(replay)
        for verdict in now["verdicts"].values():
            seen[verdict["status"]] += any(rule.isdigit() for rule in verdict["rules"])
        assert not [
            one for one in now["extra"].get("house", {}).get("waiting", ()) if one.get("failed")
        ]
        if now["over"]:
            break
        if not now["extra"]["open"]:
            posts += game.posts
            game.start, game.posts = now, []
    game.posts = [post | {"id": id} for id, post in enumerate([*posts, *game.posts], 1)]
    whole = Replay(game.rulebook, replace(game.record(), start=start))
    assert whole.game.position() == replay.game.position(), seed


def test_bots_adopt_and_use_random_templates(full_size):
    seen, games = Counter(), 50 if full_size else 20
    for seed in range(games):
        play(seed, seen)
    print(seen)
    assert len(seen.keys() & templates.of(Nomic().replay().game.house_rules())) == 9
    assert seen["accepted"] > games * 5 and seen["rejected"] > games // 5


METRO_LAWS = [
    "Зима: {} хода сталкерство запрещено, фракция теряет по {}е за каждые две станции",
    "Проект: за {}т и {} хода на станции появляется ферма. Она даёт 1е при добыче",
]


def play_metro(seed, seen):
    chance, game = random.Random(seed), Metro()
    world, adopted = game.replay().game.house_rules(), []
    for law in chance.sample(METRO_LAWS, chance.randint(1, 2)):
        offer = templates.offer(world, law.format(chance.randint(0, 4), chance.randint(0, 3)))
        game.enter(templates.source(templates.of(world)[offer.name], offer.filled))
        adopted.append(offer.name)
    seen.update(adopted)
    for _ in range(3):
        for _ in range(3):
            now = game.state()
            own = [
                one["name"] for one in now["stations"].values() if one["owner"] == now["to_move"]
            ]
            orders = [["Добываю еду"], ["Сталкерю", chance.sample(range(1, 11), 5)]]
            orders += [[f"Строю ферму на станции {one}"] for one in own if "проект" in adopted]
            game.order(now["to_move"], *chance.choice(orders))
            seen[game.status()] += any(one.startswith("house.") for one in game.rules())
        replay = game.next_turn().judged()
        assert not [one for one in replay.game.house_rules().house.waiting if one.failed], seed
        assert draft.draft(replay, BOARDS["transcript"].markup).parts


def test_bots_use_metros_templates():
    seen = Counter()
    for seed in range(4):
        play_metro(seed, seen)
    assert min(seen[one] for one in ("сезон", "проект", "accepted", "rejected")) > 0, seen


def test_a_metro_law_is_offered_a_template_until_it_has_a_rule():
    game = Metro({"extra.law": "Зима: два хода сталкерство запрещено"}).post("GM", "Играем")
    assert "house-rule add сезон название=зима ходов=2" in "".join(game.drafted().asides)
    assert "house-rule" not in "".join(game.use("20").drafted().asides)
