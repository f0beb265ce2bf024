"""Two games that differ only in secrets give the same page and the same cards."""

import json

import pytest

from adjudicator.app import players_page, verifying
from adjudicator.app.session import Session
from adjudicator.outputs import cards
from tests.house import support as house
from tests.support.cards import MARKUP
from tests.support.live import LiveTable
from tests.support.play import base

HIDDEN_PURSE = """название: Тайник
тайный счётчик клад
тайное действие прячу клад:
    игрок.клад += 1
действие откапываю клад:
    требуется игрок.клад > 0
    игрок.очки += игрок.клад
"""


def nomic(other):
    players = base("nomic-five")["players"]
    roles = {f"players.{name}.class": "thief" if other else "mage" for name in players}
    sides = {
        f"players.{name}.faction": ("chaos", "order")[other and at % 2]
        for at, name in enumerate(players)
    }
    table = house.Nomic(roles | sides).enter(HIDDEN_PURSE)
    leader = table["leader"]
    voters = [name for name in players if name != leader]
    table.order(leader, "Предлагаю: ввести правило «Все ходят в шляпах»")
    table.whisper(voters[0], "Прячу клад" if other else "за")
    table.whisper(voters[1], f"Угадываю роль: {leader} — вор" if other else "против")
    return table.whisper(voters[2], "за" if other else "против")


def bloodsquad(other):
    one, two, three = list(base("bloodsquad-five")["players"])[:3]
    sheet = {f"players.{two}.defence": {"red": 0 if other else 2}}
    sheet |= {f"players.{three}.invisibility": ["gold"], f"players.{one}.max_hp": 20 + other}
    table = LiveTable("bloodsquad-five", sheet).order(one, f"Атакую «{two}» белой")
    return table.whisper(three, "Ухожу в невидимость" if other else "Спасибо за игру")


def ravnica(other):
    one, two = list(base("ravnica-seven")["players"])[:2]
    deck = ["attack 1", "trick 2", "defence 3"] if other else ["attack 3"] * 3
    table = LiveTable("ravnica-seven", {f"players.{one}.deck": deck})
    table.order(one, f"Вызываю «{two}» на дуэль").order(two, "Принимаю вызов")
    return table.whisper(one, "Рука: атака 1, уловка 2, защита 3" if other else "Думаю")


@pytest.mark.parametrize("game", [nomic, bloodsquad, ravnica])
def test_secrets_change_neither_page_nor_cards(game, lay_out, tmp_path):
    shown, positions = [], []
    for other in (False, True):
        # Each database has a seed of its own, too.
        lay_out(game(other), more=f'database = "{other}.db"')
        with Session.open(tmp_path / "config.toml") as session:
            session.sync()
            replay, markup = session.replay(), session.markup
            page = players_page.make(session, replay, verifying.verify(session, replay=replay))
            found = [cards.card(replay, name, markup) for name in replay.game.players()]
            shown.append((found, page.text))
            positions.append(json.dumps(replay.game.position(), default=str))
            assert session.store.seed not in page.text
    assert positions[0] != positions[1]
    assert shown[0] == shown[1]
    assert any(one.orders for one in shown[0][0])


def test_an_action_that_looks_at_a_secret_is_only_a_pattern():
    from_card = cards.card(nomic(True).replay(), "Вера", MARKUP).orders
    digging = next(one for one in from_card if one.words == "Откапываю клад")
    assert digging.untried and not digging.price
