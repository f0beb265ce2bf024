"""The rule cases of the games with no turns."""

import pytest

from tests.support import cases, live

CASES = {game: cases.of_rules(game) for game in ("bloodsquad", "ravnica")}
ALL = [case for found in CASES.values() for case in found]
each_case = pytest.mark.parametrize("case", ALL, ids=lambda case: case["title"])
each_game = pytest.mark.parametrize("game", CASES)


@each_case
def test_case(case):
    live.check_case(case)


@each_case
def test_the_position_at_any_post_plays_on_identically(case):
    live.check_resumption(case)


@each_game
def test_every_rule_id_has_a_case_and_a_line_in_the_book(game):
    assert {rule for case in CASES[game] for rule in case["rules"]} == live.ids(game)
    assert live.ids_in_book(game) == live.ids(game)


@each_game
def test_verdicts_cite_only_ids_that_exist(game):
    assert live.ids_cited(CASES[game]) <= live.ids(game)


@live.needs_rules
@each_game
def test_the_ids_are_those_of_the_rules(game):
    assert live.ids_in_rules(game) == live.ids(game)
