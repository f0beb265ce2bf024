import pytest

from tests.support import cases
from tests.support.paths import FIXTURES

CASES = [case for folder in sorted(FIXTURES.glob("cases/metro-*")) for case in cases.load(folder)]

READING = [case for case in cases.load(FIXTURES / "cases/reading") if "metro" in case["base"]]


@pytest.mark.parametrize("case", CASES + READING, ids=lambda case: case["title"])
def test_case(case):
    table = cases.play(case)
    assert cases.misses(case, table.state()) == {}
    assert all(table.explain(post["id"]) for post in table.posts)
