"""Rules 214, 216 and 219 in the language, against the built-in ones on their own cases."""

import pytest

from tests.house.support import Nomic, text_of
from tests.support import cases

RULES = {"damage": 214, "duel": 216, "guesses": 219}
CASES = [one for one in cases.of_rules("nomic") if one["title"].partition(":")[0] in RULES]
# It needs «вместо этого», and dice that come with no words.
BEYOND = "duel: a duel is replaced before its first die and not after"


def result(case, *, house):
    """The points once the turn has closed, and each post's status."""
    game, rule = Nomic(case.get("set"), start=case["base"]), RULES[case["title"].partition(":")[0]]
    game.write(text_of(str(rule)), rule) if house else game.post("GM", "Играем")
    # The cases name their posts from 1.
    first = game.posts.pop() | {"id": 0, "time": game.start["turn_opened"]}
    game._minute = 0
    for post in case["posts"]:
        game.post(**post)
    if game["turn"] == game.start["turn"]:
        game.close()
    game.posts.insert(0, first)
    assert bool(game["extra.house"]) == house
    return game.points(), [one["status"] for label, one in game["verdicts"].items() if label != "0"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["title"])
def test_the_language_gives_the_built_in_result(case):
    is_same = result(case, house=True) == result(case, house=False)
    assert is_same == (case["title"] != BEYOND)
