"""Bloodsquad's tables and numbers. The values are the rules', never taken from the data file."""

from datetime import datetime, timedelta

import pytest

from tests.support.live import LiveTable
from tests.support.numbers import defaults, named
from tests.support.play import EPOCH

DAMAGE = {"white": 10, "green": 15, "yellow": 20, "red": 50}
# From the weakest block to the strongest.
COLOURS = {"white": "белой", "yellow": "жёлтой", "green": "зелёной", "red": "красной"}
TITLES = {0: "count", 1: "count", 2: "duke", 3: "higher", 4: "higher"}
NUMBERS = {
    "time_scale": 1,
    "answer_minutes": 5,
    "finish_minutes": 5,
    "idle_minutes": 10,
    "stun_minutes": 10,
    "stun_retry_minutes": 10,
    "poison_minutes": 15,
    "berserk_minutes": 10,
    "wake_minutes": 15,
    "wake_hp": 50,
    "hp_step": 50,
    "heal_speed": 2,
    "green_max_targets": 0,
    "attack_reveals": True,
    "public_hp": False,
    **named("damage", **DAMAGE),
    **named("hp_minutes", count=10, duke=5, higher=5),
    **named("cards_minutes.win", count=15, duke=10, higher=5),
    **named("cards_minutes.loss", count=30, duke=20, higher=10),
}
DEFAULTS = defaults("bloodsquad")


@pytest.mark.parametrize("name", NUMBERS | DEFAULTS)
def test_a_number_is_that_of_the_rules(name):
    assert DEFAULTS[name] == NUMBERS[name]


def attacked(colour):
    return LiveTable("bloodsquad-five").order("Наутуд", f"Атакую Абигора {COLOURS[colour]}")


@pytest.mark.parametrize(("colour", "damage"), DAMAGE.items())
def test_a_colours_damage(colour, damage):
    table = attacked(colour).order("Абигор", "Пропускаю удар")
    assert table["players.Абигор.hp"] == table["players.Абигор.max_hp"] - damage


@pytest.mark.parametrize("defence", COLOURS)
@pytest.mark.parametrize("attack", COLOURS)
def test_what_a_defence_stops(attack, defence):
    table = attacked(attack).order("Абигор", f"Крою {COLOURS[defence]}")
    if list(COLOURS).index(defence) >= list(COLOURS).index(attack):
        assert (table.status(), table["attacks"]) == ("accepted", [])
    else:
        assert table.status() == "rejected"
        assert "cards.too-weak" in table.rules()


@pytest.mark.parametrize(("result", "words"), [("win", "Заканчиваю бой"), ("loss", "Сдаюсь")])
@pytest.mark.parametrize(("rank", "title"), TITLES.items())
def test_recovery_by_rank(rank, title, result, words):
    table = LiveTable("bloodsquad-five", {"players.Наутуд.rank": rank})
    table.order("Наутуд", "Атакую Абигора белой", minute=0)
    table.order("Абигор", "Крою белой. Атакую Наутуда жёлтой", minute=0)
    table.order("Наутуд", f"Пропускаю удар. {words}", minute=0)
    player = table.order("Абигор", "Заканчиваю бой", minute=0)["players.Наутуд"]
    cards, hp = (datetime.fromisoformat(player[key]) - EPOCH for key in ("cards_at", "hp_at"))
    assert cards == timedelta(minutes=NUMBERS[f"cards_minutes.{result}.{title}"])
    assert hp == timedelta(minutes=NUMBERS[f"hp_minutes.{title}"])
