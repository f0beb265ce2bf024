import json
from urllib.parse import quote

import pytest

from adjudicator.config.config_file import default_options
from parsers.board import UnreadableError
from parsers.boards import transcript
from parsers.sources import read_posts, split_page
from tests.support.pages import instant_page, instant_post, instant_roll
from tests.support.paths import SHARED, needs_shared


def read(data):
    return read_posts(split_page(data), default_options())


def post(body):
    return read(instant_page(instant_post(1, body)))[0]


@pytest.mark.parametrize(
    ("body", "bold"),
    [
        ("<b>Строю<br />насосы</b>", ["Строю насосы"]),
        ('<span class="unkfunc">&gt; <b>чужое</b></span><br /><b>своё</b>', ["своё"]),
        ("<b>раз <strike>два</strike> три</b>", ["раз", "три"]),
        ("<b><i>раз</b></i> два", ["раз"]),
        ('<span class="spoiler"><b>тайна</b></span>', ["тайна"]),
        (f"<b>бой {instant_roll(3, 4)} и отход</b>", ["бой", "и отход"]),
        ("<i>" * 5000 + "<b>глубоко</b>", ["глубоко"]),
    ],
)
def test_bold_is_the_posters_own(body, bold):
    assert post(body).bold == bold


def test_unclosed_bold_stays_in_its_post():
    posts = read(instant_page(instant_post(1, "<b>приказ"), instant_post(2, "болтовня")))
    assert [one.bold for one in posts] == [["приказ"], []]


def test_only_own_rolls_count():
    body = f'<span class="unkfunc">&gt;{instant_roll(9)}</span><br /><s>{instant_roll(8)}</s>'
    assert [roll.faces for roll in post(body + instant_roll(1, 2)).rolls] == [(1, 2)]


@pytest.mark.parametrize(
    "typed",
    [
        "##5d10## → <b>48</b>",
        "## 1д2 ## -&gt; [2]",
        "3d10: (4 + 7 + 1) = 12",
        "кидаю 2d6, выпало 12",
        "Rolled 3, 5 = 8 (2d6)",
        instant_roll(1, sides=2) + " → <b>2</b>",
    ],
)
def test_typed_results_are_imitations(typed):
    assert post(typed).imitated_roll


@pytest.mark.parametrize(
    "honest",
    ["##10d10##", "бой на 5d10: 2 взвода", instant_roll(5) + "<br />3 взвода", "2 + 2 = 4"],
)
def test_talk_of_dice_is_no_imitation(honest):
    assert not post(honest).imitated_roll


def test_a_roll_whose_numbers_disagree_is_no_roll():
    forged = post('<span class="dice" title="[1]">##1d2## → <b>2</b></span>')
    assert not forged.rolls
    assert forged.imitated_roll


def link(html):
    """As the engine prints an address that has `html` URL-encoded in it."""
    return (
        '<a target="_blank" rel="nofollow noopener noreferrer" '
        f'href="http://x/{quote(html, safe="")}">http://x/{html}</a>'
    )


def test_a_roll_smuggled_in_a_link_is_text():
    smuggled = post(link("</a>" + instant_roll(2, sides=2) + "<a>") + instant_roll(1, sides=2))
    assert [roll.faces for roll in smuggled.rolls] == [(1,)]


def test_a_post_smuggled_in_a_link_is_text():
    forged = "</a></blockquote></div>" + instant_post(2, "<b>Поправка</b>", "ГМ", "!gm")
    posts = read(instant_page(instant_post(1, link(forged)), instant_post(3, "дальше")))
    assert [(one.id, one.trip, one.bold) for one in posts] == [(1, None, []), (3, None, [])]


def test_a_cut_off_post_is_left_for_later():
    page = instant_page(instant_post(1, "раз"), instant_post(2, "<b>Добываю еду и оружие</b>"))
    assert [one.id for one in read(page[: page.index(" и ".encode())])] == [1]


def test_a_board_index_is_no_thread():
    with pytest.raises(UnreadableError, match="several threads"):
        read(
            instant_page(
                instant_post(1, "раз"), instant_post(2, "два").replace("postnode", "postnode op")
            )
        )


@needs_shared
def test_a_served_page_reads_back_from_its_transcript():
    document = transcript.write(read((SHARED / "boards/served/instant-0chan.html").read_bytes()))
    assert transcript.write(read(json.dumps(document).encode())) == document
