import pytest

from tests.support import cases

CASES = cases.of_rules("metro") + cases.of_reading("metro")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["title"])
def test_case(case):
    table = cases.play(case)
    assert cases.misses(case, table.state()) == {}
    assert all(table.explain(post["id"]) for post in table.posts)
