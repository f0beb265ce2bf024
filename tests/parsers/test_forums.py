"""Forum engines, known by their content."""

import json
from dataclasses import replace
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adjudicator.config.config_file import default_options
from parsers.board import UnreadableError
from parsers.forumguess import guess
from parsers.options import ForumLayout
from parsers.post import Roll
from parsers.sources import read_posts, read_what_can_be, split_page
from tests.support.forums import ENGINES, page, post
from tests.support.paths import SHARED, needs_shared


def read(data, **options):
    options = replace(default_options(), **options)
    return read_posts(split_page(data, options), options)


@needs_shared
@pytest.mark.parametrize(
    ("name", "posts", "first", "edited", "following"),
    [
        (
            *("xenforo1-quest-dice", 25, (2146286, "TheBleachDoctor", "2014-10-30T22:48:00+03:00")),
            *(1, "page-55"),
        ),
        ("xenforo2", 8, (114210, "dieketzer", "2010-11-21T13:51:58+03:00"), 0, None),
        ("phpbb", 25, (2729870, "Jakob", "2019-05-26T16:34:00+01:00"), 2, "start=50"),
        ("vbulletin4", 10, (365266, "Rainmaker", "2016-06-15T15:03:00+00:00"), 0, "page2"),
    ],
)
def test_real_pages_read_with_no_config(name, posts, first, edited, following):
    data = (SHARED / f"boards/forums/{name}.html").read_bytes()
    found, split = read(data), split_page(data)
    assert (len(found), (found[0].id, found[0].trip, found[0].time.isoformat())) == (posts, first)
    assert [one.time for one in found] == sorted(one.time for one in found)
    assert sum(one.edited for one in split.fragments) == edited
    assert split.next_page.endswith(following) if following else not split.next_page
    assert [words for one in found for words in one.bold] == ["OPTION"] * (name == "xenforo2")
    thrown = [(roll.dice, roll.faces) for one in found for roll in one.rolls]
    dice = [("2d60", (49, 11)), ("2d100", (87, 69)), ("2d100", (21, 27))]
    assert thrown == dice * ("dice" in name)
    assert not any("Click to expand" in one.text or "Last edited" in one.text for one in found)


@pytest.mark.parametrize("engine", ENGINES)
def test_only_the_posters_own_bold_words_count(engine):
    quoted = ENGINES[engine].quote.format("<b>чужое</b>")
    struck = '<span style="text-decoration: line-through"><b>старое</b></span>'
    served = page(
        engine, [post(engine, 5, "Old Crow", f"{quoted}{struck}<b>своё</b>", edited=True)]
    )
    [found] = read(served)
    assert split_page(served).board.name == engine
    assert (found.id, found.name, found.trip, found.bold) == (5, "Old Crow", "Old Crow", ["своё"])
    assert found.time == datetime.fromisoformat("2026-03-01T13:05+03:00")
    assert split_page(served).fragments[0].edited


@pytest.mark.parametrize("engine", ENGINES)
def test_unclosed_markup_and_a_cut_off_page_spoil_no_other_post(engine):
    served = page(engine, [post(engine, 1, "a", "<b>раз"), post(engine, 2, "b", "два")])
    assert [one.bold for one in read(served)] == [["раз"], []]
    assert len(read(served[: served.index("два".encode())])) == 1


@pytest.mark.parametrize("engine", ENGINES)
@given(st.data())
def test_a_damaged_page_is_read_or_refused(engine, data):
    served = page(engine, [post(engine, n, "a", "<b>раз</b>") for n in (1, 2)], last=False)
    start = data.draw(st.integers(0, len(served)))
    patch = data.draw(st.sampled_from([b"", b"<", b'"', b"</div>", b"9" * 30, b"["]))
    served = served[:start] + patch + served[start + data.draw(st.integers(0, 30)) :]
    try:
        split, posts = read_what_can_be(split_page(served), default_options())
    except UnreadableError as error:
        assert str(error)
    else:
        assert len(posts) + len(split.unread) == len(split.fragments)


def test_the_zone_comes_from_the_pages_foot_and_today_from_when_it_was_served():
    posts = [post("vbulletin4", 1, "a", "All times are GMT +9").replace("03-01-2026", "Yesterday")]
    served = page("vbulletin4", posts, foot="<div>All times are GMT -5. The time now is</div>")
    options = replace(default_options(), served=datetime.fromisoformat("2026-03-02T02:00Z"))
    # Reading a stored copy again must give the same time, whatever the day.
    [found] = read_posts(split_page(served, options), default_options())
    assert found.time.isoformat() == "2026-02-28T13:01:00-05:00"


def test_a_smiley_is_its_text_and_a_picture_is_a_file():
    bodies = 'да <img class="smilie" alt=":)">', '<img class="bbImage" src="flag.png">'
    found = read(page("xenforo2", [post("xenforo2", n, "a", one) for n, one in enumerate(bodies)]))
    assert [(one.text, one.files) for one in found] == [("да :)", 0), ("", 1)]


def test_a_guest_has_no_account():
    guest = post("vbulletin4", 1, "ivan", "раз").replace('"username"', '"username guest"')
    assert [(one.name, one.trip) for one in read(page("vbulletin4", [guest]))] == [("ivan", None)]


def test_xenforos_dice_are_read_from_their_pictures_and_not_from_the_reason():
    dice = (
        '<fieldset class="dice_container"><legend><b>a</b> threw <b>6</b>-faced die for: '
        '<b>he threw 9-faced 1d20 = 20</b> Total: <b><span id="diceLegendTotal-1-0">7</span></b>'
        "</legend><svg><title>3</title></svg><svg><title>4</title></svg></fieldset>"
    )
    bodies = dice, "<b>a</b> threw <b>6</b>-faced die Total: 6", dice.replace(">7<", ">12<")
    served = page("xenforo1", [post("xenforo1", n, "a", one) for n, one in enumerate(bodies, 1)])
    split, (real, typed) = read_what_can_be(split_page(served), default_options())
    assert (real.rolls, real.bold, typed.rolls) == ((Roll(2, 6, 0, (3, 4), 7),), [], ())
    assert [one.id for one in split.unread] == [3]


def test_a_forums_login_page_is_told_as_one():
    with pytest.raises(UnreadableError, match="cookies"):
        split_page(b'<html id="XF"><body>Log in</body></html>')


def test_dm_gives_text_commentary_the_message_to_the_master_and_dice():
    entry = {
        "id": "a1",
        "author": {"login": "vera", "rating": 5},
        "character": {"name": "Вера"},
        "created": "2026-03-01T09:01:07.1234567+00:00",
        "text": 'Иду.<div class="private-message">шёпот</div>'
        '<div class="private-message-header">Получатели: Лис</div>',
        "commentary": "<strong>Голосую за</strong>",
        "masterMessage": "<strong>Краду у Лиса</strong>",
        "diceRolls": [
            {"rolls": 2, "edges": 6, "bonus": 1, "results": [{"value": 3}, {"value": 5}]},
            {"rolls": 1, "edges": 6, "bonus": 0, "results": []},
        ],
    }
    paging = {"pages": 2, "current": 1, "size": 2}
    served = json.dumps({"resources": [entry, entry | {"id": "b2"}], "paging": paging}).encode()
    first, second = read(served)
    assert (first.id, second.id, first.name, first.trip) == (
        *(260301120101, 260301120102, "Вера", "vera"),
    )
    assert (first.text, first.bold) == ("Иду.\nГолосую за\n##2d6+1##", ["Голосую за"])
    assert (first.private, first.rolls) == ("Краду у Лиса", (Roll(2, 6, 1, (3, 5), 9),))
    assert split_page(served).next_page == "?number=3&size=2"


def test_a_selector_that_matches_twice_reads_both_and_a_nested_match_once():
    served = (
        '<div class="p"><i>vera</i><u>01.03.2026 12:00</u><div class="t">Иду <div class="t">тихо'
        '</div></div><div class="t"><b>Голосую за</b></div></div></html>'
    )
    [found] = read(served.encode(), forum=ForumLayout(".p", "i", ".t", "u"))
    assert (found.text, found.bold) == ("Иду\nтихо\nГолосую за", ["Голосую за"])


def test_the_gms_selectors_go_before_a_known_engine():
    layout = ForumLayout("div.post", "strong", ".content", ".author")
    options = replace(default_options(), forum=layout)
    assert split_page(page("phpbb", [post("phpbb", 1, "a", "б")]), options).board.name == "forum"


@needs_shared
@pytest.mark.parametrize("name", ["xenforo2", "phpbb", "vbulletin4"])
def test_guessed_selectors_read_a_real_page_as_its_adapter_does(name):
    data = (SHARED / f"boards/forums/{name}.html").read_bytes()
    guessed = read(data, forum=guess(data.decode(), default_options()))
    assert [(one.id, one.trip, one.text[-20:]) for one in guessed] == [
        (one.id, one.trip, one.text[-20:]) for one in read(data)
    ]
