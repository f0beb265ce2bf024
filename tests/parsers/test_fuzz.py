"""Any damage to a page gives posts or a refusal, and never a traceback."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adjudicator.config.config_file import default_options
from parsers import html
from parsers.board import UnreadableError
from parsers.boards import BOARDS, transcript
from parsers.boards.instant import Instant0chan
from parsers.sources import read_posts, split_page
from tests.support import pages
from tests.support.paths import SHARED, needs_shared

BODY = f"<b>Добываю еду</b> {pages.instant_roll(3, 4)}<br>&gt;&gt;1"
DIALECT = Instant0chan.dialect
WHEN = "2026-03-01T12:00:00+03:00"
ROLL = {"dice": "1d2", "faces": [2], "total": 2}
DOCUMENTS = {
    "transcript": {
        "format": transcript.FORMAT,
        "posts": [{"id": 1, "time": WHEN, "name": "Я", "text": "[b]##1d2##[/b]", "rolls": [ROLL]}],
    },
    "makaba": json.loads(pages.makaba_json(pages.makaba_post(1, BODY), max_comment=15000)),
    "vichan": {"posts": [{"no": 1, "time": 1772355660, "com": BODY, "resto": 0, "email": "1d2"}]},
    "yotsuba": {"posts": [{"no": 1, "time": 1772355660, "now": "03/01/26", "com": BODY}]},
    "lynxchan": {"threadId": 1, "creation": WHEN, "name": "Я", "markdown": BODY, "posts": []},
    "jschan": {
        "postId": 1,
        "date": WHEN,
        "name": "Я",
        "message": BODY,
        "board": "b",
        "replies": [],
    },
}
SCRAPS = ["<", ">", '"', "</div>", "<blockquote", "&#x110000;", "\0", "9" * 30, "##9d0##", "<!--"]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(SCRAPS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


def assert_read_or_refused(data):
    try:
        posts = read_posts(split_page(data), default_options())
    except UnreadableError as error:
        assert str(error)
    else:
        written = transcript.write(posts)
        assert len(json.loads(json.dumps(written))["posts"]) == len(posts) > 0


def damaged(data, page):
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(page)))
        end = start + data.draw(st.integers(0, 30))
        patch = data.draw(st.binary(max_size=6) | st.sampled_from(SCRAPS).map(str.encode))
        page = page[:start] + patch + page[end:]
    return page


def replaced(data, tree):
    """The tree with one of its values, at any depth, replaced by any other."""
    if not isinstance(tree, dict | list) or not tree or not data.draw(st.integers(0, 9)):
        return data.draw(VALUES)
    copy = tree.copy()
    key = data.draw(st.sampled_from(list(tree) if isinstance(tree, dict) else range(len(tree))))
    copy[key] = replaced(data, tree[key])
    return copy


@pytest.mark.parametrize("board", pages.HTML_POSTS)
@given(st.data())
def test_a_damaged_page(board, data):
    assert_read_or_refused(damaged(data, pages.html_page(board, BODY, BODY)))


@pytest.mark.parametrize("kind", DOCUMENTS)
@given(st.data())
def test_json_with_any_value_in_any_place(kind, data):
    assert_read_or_refused(json.dumps(replaced(data, DOCUMENTS[kind])).encode())


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_the_documents_are_sound_before_the_damage(kind):
    assert read_posts(split_page(json.dumps(DOCUMENTS[kind]).encode()), default_options())


@given(st.binary())
def test_any_bytes(data):
    assert_read_or_refused(data)


@needs_shared
def test_the_quick_way_through_an_instant_post_reads_as_the_parser_does(monkeypatch):
    board, options = BOARDS["instant-0chan"], default_options()
    page = split_page((SHARED / "boards/served/instant-0chan.html").read_bytes())
    quick = [board.read(fragment.raw, options) for fragment in page.fragments]
    monkeypatch.setattr(Instant0chan, "read_plain", lambda *_: None)
    assert quick == [board.read(fragment.raw, options) for fragment in page.fragments]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(["<b>", "</b>", "<i>", "</i>", "<br />", "да ", " ", "\r\n", ">"])))
def test_simple_markup_reads_as_the_parser_reads_it(pieces):
    markup = "".join(pieces)
    parsed = html.read_spans(html.parse(f"<blockquote>{markup}</blockquote>").child, DIALECT)
    assert html.simple_spans(markup) in (None, parsed)
