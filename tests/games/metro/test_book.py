"""The rules as `adjudicator rules` prints them, against the checklist and the cases."""

import re

import pytest

from adjudicator.games.metro.game import Metro
from adjudicator.games.metro.output import book
from adjudicator.games.metro.state.position import CROWNS
from adjudicator.outputs import draft
from parsers.boards import BOARDS
from tests.support import cases
from tests.support.paths import SHARED
from tests.support.play import Table

IDS = [id for ids in book.chapters().values() for id in ids]
CHECKLIST = SHARED / "rules" / "metro.md"
# These change a number or a route under another rule's name, so only a case's result shows them.
NEVER_CITED = {
    *("order.two-posts", "ideology.fascism", "ideology.ancom", "ideology.ancap"),
    *("map.control", "map.destroyed", "threat.anomaly"),
}


def printed(table):
    replay = table.replay()
    return draft.posts(replay.game.book(None), replay.catalogue, BOARDS["transcript"].markup)


@pytest.mark.skipif(not CHECKLIST.exists(), reason="the checklist is kept in ../shared")
def test_the_book_has_the_checklists_rules():
    checklist = CHECKLIST.read_text("utf-8").partition("## 2.")[2].partition("## 3.")[0]
    assert sorted(IDS) == sorted(re.findall(r"^\|`([^`]+)`\|", checklist, re.MULTILINE))


def test_every_rule_has_a_case_that_exercises_it():
    every = cases.of_rules("metro")
    assert {id for case in every for id in case["rules"]} == set(IDS)
    unseen = set(IDS) - NEVER_CITED
    for case in every:
        if wanted := unseen.intersection(case["rules"]):
            verdicts = cases.play(case).state()["verdicts"].values()
            unseen -= wanted & {id for verdict in verdicts for id in verdict["rules"]}
    assert not unseen


@pytest.mark.parametrize(
    "changes", [{}, {"turn": 5, "to_move": None}], ids=["in a turn", "at its end"]
)
def test_the_posted_rules_rule_nothing(changes):
    table = Table(changes, rules={"price.tank": "1t", "ties": "attacker"})
    before, parts = table.state(), printed(table)
    for part in parts:
        table.post("GM", part)
    after = table.state()
    assert all(f"{id}: " in "\n".join(parts) for id in IDS)
    assert [one["status"] for one in after.pop("verdicts").values()] == ["ignored"] * len(parts)
    assert after | {"verdicts": {}} == before


@pytest.mark.parametrize("crown", CROWNS)
def test_a_crown_has_one_name(crown):
    name = Metro.catalogue().templates[f"crown.{crown}"].partition(" (")[0]
    assert f"win.{crown}: {name}," in "\n".join(printed(Table()))


def test_no_price_follows_a_verb_that_would_decline_it():
    assert not re.findall(r"сто[ия]т:? 1 (?:еда|техника|книга|герма)", "\n".join(printed(Table())))
