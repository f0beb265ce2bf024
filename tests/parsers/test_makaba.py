from datetime import UTC

import pytest

from parsers.board import Options
from parsers.post import Roll
from parsers.sources import read_posts, split_page
from tests.support.pages import makaba_json, makaba_post


def post(comment, trust=False, **more):
    page = split_page(makaba_json(makaba_post(1, comment, **more)))
    return read_posts(page, Options(UTC, trust_rolls=trust))[0]


def test_quotes_and_struck_text_are_not_bold():
    comment = (
        '<span class="unkfunc">&gt;<strong>чужое</strong></span><br>'
        '<strong><span class="s">было</span> стало</strong>'
    )
    assert post(comment).bold == ["стало"]


def test_the_trip_never_comes_from_the_name():
    named = post("", name='Орден !Orden&nbsp;ID:&nbsp;<span id="id_tag_1">Тихий Ёж</span>')
    assert (named.name, named.trip) == ("Орден !Orden", None)


@pytest.mark.parametrize(
    ("inside", "roll"),
    [
        ("3d10: (4 + 7 + 1) = 12", Roll(3, 10, 0, (4, 7, 1), 12)),
        ("3d10+2: (4 + 7 + 1) + 2 = 14", Roll(3, 10, 2, (4, 7, 1), 14)),
        ("##2d6## = 9 [4, 5]", Roll(2, 6, 0, (4, 5), 9)),
        ("2d6: 4, 5", Roll(2, 6, 0, (4, 5), 9)),
        ("5d10 = 31", Roll(5, 10, 0, None, 31)),
        ("1d2: (2) = 2", Roll(1, 2, 0, (2,), 2)),
    ],
)
def test_the_text_inside_the_wrapper_is_read_liberally(inside, roll):
    assert post(f'<span class="dice">{inside}</span>').rolls == (roll,)


def test_bare_roll_text_counts_only_when_trusted():
    text = "бросок 3d10: (4 + 7 + 1) = 12, вот"
    assert (post(text).rolls, bool(post(text).imitated_roll)) == ((), True)
    trusted = post(text, trust=True)
    assert ([roll.total for roll in trusted.rolls], trusted.imitated_roll) == ([12], None)


def test_the_boards_switches_and_limit_are_noticed():
    page = split_page(makaba_json(makaba_post(1, ""), enable_dices=False, max_comment=9000))
    assert (page.warnings, page.limit) == (("this board has dice switched off",), 9000)
