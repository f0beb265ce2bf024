"""Ravnica's tables and numbers. The values here are the rules', never taken from the data file."""

import pytest

from tests.support.live import LiveTable
from tests.support.numbers import defaults

NUMBERS = {
    **dict.fromkeys(("devices", "court", "wars", "duels", "spells"), True),
    "cycle_hours": 24,
    "explode_die": 6,
    "explode_at_most": 3,
    "hearing_hours": 24,
    "enforce_cycles": 1,
    "criminal_cycles": 4,
    "sue_full_members": False,
    "ultimatum_hours": 24,
    "notice_hours": 12,
    "side_outside_arena": 4,
    "duel_step_hours": 12,
    "hand_size": 5,
    "rounds_to_win": 2,
    "max_rounds": 5,
    "agony_hours": 24,
    "will_loss_quarters": 2,
}
DEFAULTS = defaults("ravnica")
CARDS = {"attack": "атака", "trick": "уловка", "defence": "защита"}
BEATS = {"attack": "trick", "trick": "defence", "defence": "attack"}


@pytest.mark.parametrize("name", NUMBERS | DEFAULTS)
def test_a_number_is_that_of_the_rules(name):
    assert DEFAULTS[name] == NUMBERS[name]


@pytest.mark.parametrize("strong", CARDS)
@pytest.mark.parametrize("weak", CARDS)
def test_a_weak_card_takes_a_round_only_by_its_type(weak, strong):
    cards = {"Ира": (weak, 1), "Борис": (strong, 5)}
    decks = {f"players.{name}.deck": [f"{kind} {n}"] * 2 for name, (kind, n) in cards.items()}
    table = LiveTable("ravnica-seven", decks)
    table.order("Ира", "Вызываю Бориса на дуэль").order("Борис", "Принимаю вызов")
    for words in ("Рука: {0}, {0}", "Играю: {0}"):
        for name, (kind, power) in cards.items():
            table.whisper(name, words.format(f"{CARDS[kind]} {power}"))
    rounds = [table[f"duels.1.sides.{name}.rounds"] for name in cards]
    assert rounds == ([1, 0] if BEATS[weak] == strong else [0, 1])


@pytest.mark.parametrize(
    ("casters", "level", "victims", "left"),
    [
        (3.0, 2, 3.75, 3.75),
        (3.0, 2, 3.5, 3.0),
        (3.5, 1, 3.0, 3.0),
        (3.5, 1, 2.75, 2.25),
        (3.0, 1, 0.25, 0),
    ],
)
def test_the_will_that_a_spell_leaves(casters, level, victims, left):
    changes = {"players.Ира.will": casters, "players.Борис.will": victims}
    changes |= {"spells.Сон.level": level, "players.Ира.spells": ["Сон"], "magic": True}
    table = LiveTable("ravnica-seven", changes).whisper("Ира", "Колдую «Сон» на Бориса")
    assert (table.status(), table["players.Борис.will"]) == ("accepted", left)
