"""A typed result is noticed in disguise, and a player's own sums are left alone."""

import random
import time
from datetime import UTC, datetime

import pytest

from parsers.imitations import ROLL_MARK, may_hold_typed_roll, typed_roll
from parsers.post import Post, Span
from tests.support.play import Table


def post(text):
    return Post(1, datetime.now(UTC), "", None, (Span(text),))


LOOK_ALIKES = [
    *("##1ԁ2## → 2", "1к2 = 2", "ld2 → 2", "5d1О: 48", "Зd10: (4 + 7 + 1) = 12", "１ｄ２ ➔ ２"),
    *(
        "＃＃1d2＃＃ ⟶ 2",
        "1d2 —> 2",
        "1d2 ＝ 2",
        "1d2： （2） = 2",
        "2d6, выпaлo 12",
        "Rоllеd 2 (1d2)",
    ),
]
SPACED = [
    *("# # 1 d 2 # # → 2", "1  d  2 - > 2", "1d2\t:\u2009(2) = 2", "1\u200bd\u200b2 →\u2060 2"),
    *("5 d 1 0 : ( 1 + 2 + 3 + 4 + 4 ) = 14", "2d6 в ы п а л о 12", "Rolled  3 ,5=8 (2d6)"),
]
PARTIAL = [
    *("##1d2## 2", "1d2 (2)", "1d2 [2]", "1d2 — 2", "d2 → 2", "## → 2", "3d10 (4 + 7 + 1) = 12"),
    *("3d10: 4 + 7 + 1 = 12", "3d10 4 7 1", "(2) = 2", "(1 + 2 + 3 + 9 + 9) = 24", "Rolled 2"),
    *("Rolled 3, 5", "3, 5 = 8 (2d6)", "2 (1d2)"),
]
HONEST = [
    *("##1d2##", "5d10 3d10", "5d10, 3d10", "5d10 и 3d10", "1d20 + 3", "1d2 — 2 техники"),
    *("5d10 (2 взвода)", "Ход 2: 3", "еда 8 → 10", "еда → 10", "(8 + 2) = 10", "Д6: 3", "D6 → 2"),
    *("1к 3 = 4", "строю блокпост 2 (1d2)", "Сила (2 + 2 + 7) = 11", "I rolled 2 carts in"),
    *("5d10\n2", "##5d10## 2 взвода", "1d100", "5d10 >>12", "5d10 >>1234"),
]


@pytest.mark.parametrize("typed", LOOK_ALIKES + SPACED + PARTIAL)
def test_a_typed_result_is_noticed(typed):
    assert post(f"Строю насосы.\n{typed}").imitated_roll
    assert post(f"Строю насосы.\n{typed}").without_imitations().text.startswith("Строю насосы.")


@pytest.mark.parametrize("honest", HONEST)
def test_other_numbers_are_not(honest):
    assert post(honest).imitated_roll is None


def test_the_quick_look_passes_over_no_typed_result():
    chance, noticed = random.Random(1), 0
    signs = [*"dк#%()[]=:→->+,.!10lO2 \n\u200b\u3164", ROLL_MARK, "выпало", "rolled", "(1%2)", ""]
    for _ in range(20_000):
        text = list(chance.choice(LOOK_ALIKES + SPACED + PARTIAL + HONEST))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text) + 1)
            text[at : at + chance.choice((0, 1, 1, 5))] = chance.choice(signs)
        if typed_roll().search("".join(text)):
            noticed += 1
            assert may_hold_typed_roll("".join(text)), text
    assert noticed > 1000


def test_it_is_reported_builds_nothing_and_leaves_the_real_roll_to_come():
    table = Table().order("Коммуна", "Строю насосы на Красносельской 1 ԁ 2 (2)")
    assert table.findings() == [("rejected", "1"), ("imitated_roll", "1")]
    assert table.post("Коммуна", "##1d2##", [[1]])["to_move"] == "Орден"
    assert "pumps" not in table["stations.krasnoselskaya.buildings"]


@pytest.mark.parametrize("piece", ["1", "1 ", "1d1 ", "# ", "(1 ", "1d2 (", "\u200b1", "1d2 1,"])
def test_no_post_makes_the_search_slow(piece):
    text, start = (piece * 30_000)[:30_000] + "x", time.process_time()
    post(text).without_imitations()
    assert time.process_time() - start < 1
