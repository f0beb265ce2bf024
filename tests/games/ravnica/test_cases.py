import pytest

from tests.support import cases, live
from tests.support.paths import FIXTURES

GAME = "ravnica"
CASES = list(cases.load(FIXTURES / "cases" / GAME))
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["title"])


@each_case
def test_case(case):
    live.check_case(case)


@each_case
def test_the_position_at_any_post_plays_on_identically(case):
    live.check_resumption(case)


def test_every_rule_id_has_a_case_and_a_line_in_the_book():
    assert {rule for case in CASES for rule in case["rules"]} == live.ids(GAME)
    assert live.ids_in_book(GAME) == live.ids(GAME)


def test_verdicts_cite_only_ids_that_exist():
    assert live.ids_cited(CASES) <= live.ids(GAME)


@live.needs_rules
def test_the_ids_are_those_of_the_rules():
    assert live.ids_in_rules(GAME) == live.ids(GAME)
