"""The cards that Ravnica's reader finds in a post, however they are shortened."""

import pytest

from adjudicator.games.ravnica.reading import cards
from adjudicator.games.ravnica.state.position import Character, Position
from adjudicator.kit.turnless.background import hinted
from adjudicator.reading.model.passage import Passage, Style


@pytest.mark.parametrize(
    ("text", "hand"),
    [
        ("а5 З-4 у3", ["атака 5, защита 4, уловка 3"]),
        ("ул.4, з/2 и A1", ["уловка 4, защита 2, атака 1"]),
        ("атака V, уловка IV", ["атака 5, уловка 4"]),
        ("Опись: 1) защита 5; 2) уловка 4", ["защита 5, уловка 4"]),
        ("а у 3 из них нет карт", []),
    ],
)
def test_a_hand(text, hand):
    passage = Passage.of([(text, Style.BOLD)], hinted("adjudicator.games.ravnica"))
    found = cards.spotted(passage, Position(), Character(name="Ярад"))
    assert [one.value for one in found if one.kind == "cards"] == hand
