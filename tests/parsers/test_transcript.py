import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsers import bbcode
from parsers.board import Options, UnreadableError
from parsers.boards import transcript
from parsers.post import Post, Roll, Span, tidy
from parsers.sources import read_posts, split_page

D2 = Roll(1, 2, 0, (2,), 2)


def post(spans):
    return Post(1, datetime(2026, 3, 1, tzinfo=UTC), "", None, spans)


def read(*posts, format="adjudicator-thread/1"):
    document = json.dumps({"format": format, "posts": posts}).encode()
    return read_posts(split_page(document), Options(UTC))


@pytest.mark.parametrize(
    ("text", "bold"),
    [
        ("[b]раз\nдва[/b]", ["раз два"]),
        ("[b]не закрыт", []),
        (">[b]цитата[/b]\n[b]своё[/b]", ["своё"]),
        (">>12 [b]ответ[/b]", ["ответ"]),
        ("\\>[b]не цитата[/b]", ["не цитата"]),
        ("\\[b]буквально[/b]", []),
        ("[B][i]криво[/B][/i]", ["криво"]),
    ],
)
def test_markup(text, bold):
    assert post(bbcode.read(text, [])).bold == bold


def test_a_marker_with_no_roll_left_was_not_rolled():
    read_back = post(bbcode.read("\\##1d2## ##1d2## ##1d2##", [D2]))
    assert read_back.spans == (Span("##1d2## "), Span("", 0, D2), Span(" ##1d2##"))


bits = st.lists(st.sampled_from(["[b]", "[/b]", "##1d2##", "#", ">", ">>1", "\\", "\n", "а ", "["]))
spans = st.lists(
    st.builds(Span, bits.map("".join), st.integers(0, 63), st.none())
    | st.builds(Span, st.just(""), st.integers(0, 63), st.just(D2))
)


@given(spans)
def test_any_text_reads_back_with_the_same_bold_and_rolls(spans):
    original = post(tidy(spans))
    [copy] = read(transcript.entry(original))
    assert "".join("".join(copy.bold).split()) == "".join("".join(original.bold).split())
    assert copy.rolls == original.rolls


GOOD = {"id": 1, "time": "2026-03-01T12:00:00+03:00", "text": ""}


@pytest.mark.parametrize(
    ("posts", "message"),
    [
        ([], "no whole post"),
        ([GOOD, GOOD], "post 1 stands in it 2 times"),
        ([{**GOOD, "id": "x"}], '"id"'),
        ([{**GOOD, "time": "вчера"}], "post 1"),
        ([{**GOOD, "text": 5}], '"text"'),
        ([{**GOOD, "rolls": [{"dice": "1d2", "faces": [3], "total": 3}]}], "cannot give"),
    ],
)
def test_a_broken_transcript_is_refused_by_name(posts, message):
    with pytest.raises(UnreadableError, match=message):
        read(*posts)


def test_a_newer_format_is_refused():
    with pytest.raises(UnreadableError, match="adjudicator-thread/2"):
        read(GOOD, format="adjudicator-thread/2")
