"""Every adapter against served pages, real threads and an independent reader."""

import csv
import json
from datetime import datetime
from email.message import EmailMessage
from pathlib import Path
from urllib.parse import quote

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from adjudicator.config.config_file import default_options
from parsers.board import Options
from parsers.boards import BOARDS, transcript
from parsers.post import Roll
from parsers.sources import read_posts, split_page
from tests.support.pages import HTML_POSTS, html_page
from tests.support.paths import SHARED, needs_shared

SERVED = sorted(path for path in SHARED.glob("boards/served/*.*") if len(path.suffixes) == 1)
SERVED = [path for path in SERVED if path.suffix != ".md"]


def read(data, options=None):
    return read_posts(split_page(data), options or default_options())


def essentials(post):
    return {key: post[key] for key in ("id", "name", "trip", "rolls", "imitated_roll", "files")} | {
        "time": datetime.fromisoformat(post["time"]).replace(microsecond=0),
        "bold": "".join("".join(post["bold"]).split()),
    }


@needs_shared
def test_served_pages_match_their_labels():
    assert len(SERVED) >= 10
    for page in SERVED:
        labels = json.loads(page.with_suffix(".expected.json").read_text("utf-8"))
        posts = transcript.write(read(page.read_bytes()))["posts"]
        assert list(map(essentials, posts)) == list(map(essentials, labels)), page.name


@needs_shared
def test_real_threads_match_their_counts():
    folder = SHARED / "boards/samples"
    rows = list(csv.reader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert rows[1:]
    for name, *wanted in rows[1:]:
        posts = read((folder / name).read_bytes())
        tripped, bold = (sum(bool(getattr(one, key)) for one in posts) for key in ("trip", "bold"))
        rolls = sum(len(one.rolls) for one in posts)
        assert [len(posts), posts[0].id, posts[-1].id, tripped, bold, rolls] == list(
            map(int, wanted)
        )


@needs_shared
@pytest.mark.parametrize(
    ("engine", "suffixes", "edited"),
    [
        ("instant-0chan", (".html", ".html"), []),
        ("vichan", (".html", ".json"), [84, 104]),
        ("jschan", (".json", ".html"), []),
    ],
)
def test_a_real_deletion_and_its_rerolls_are_reported(cli, engine, suffixes, edited):
    before, after = (SHARED / f"boards/served/{engine}{when}" for when in ("", "-after-delete"))
    cli("init", before.with_suffix(suffixes[0]))
    cli("sync")
    cli("follow", after.with_suffix(suffixes[1]))
    found = cli("verify", "--json").json["findings"]
    assert sum(one["kind"] == "deleted_post" for one in found) == 1
    assert [one["post"] for one in found if one["kind"] == "edited_post"] == edited


@pytest.mark.parametrize("board", HTML_POSTS)
def test_each_layout_is_recognised(board):
    page = html_page(board, "раз", "два")
    noon = datetime.fromisoformat("2026-03-01T12:01+03:00")
    assert split_page(page).board.name == board
    assert [(one.id, one.name, one.trip, one.time, one.text) for one in read(page)] == [
        (1, "Орден", "!Orden", noon, "раз"),
        (2, "Орден", "!Orden", noon, "два"),
    ]
    assert len(read(page[: page.index("два".encode()) + 3])) == 1


# By board: its bold, struck and quoted elements, as the selectors that the oracle looks for.
MAKABA = ("strong", "span.s", "span.unkfunc")
STYLES = {
    "instant-0chan": ("b", "strike", "span.unkfunc"),
    **dict.fromkeys(("makaba-html", "wakaba-html", "arhivach"), MAKABA),
    "vichan-html": ("strong", None, "span.quote"),
    "jschan-html": ("span.bold", "span.strike", "span.greentext"),
    "yotsuba-html": ("span.mu-s", None, "span.quote"),
}


def tags(selector):
    name, _, css_class = selector.partition(".")
    return [f'<{name} class="{css_class}">' if css_class else f"<{name}>", f"</{name}>"]


def oracle(body, bold, *disowned):
    """The poster's own bold letters. html5lib repairs markup as a browser does."""
    soup = BeautifulSoup(f"<div>{body}</div>", "html5lib")
    inside = {
        selector: {id(text) for node in soup.select(selector) for text in node.strings}
        for selector in filter(None, (bold, *disowned))
    }
    own = inside.pop(bold).difference(*inside.values())
    return "".join("".join(text for text in soup.strings if id(text) in own).split())


@pytest.mark.parametrize("board", HTML_POSTS)
@given(st.data())
def test_beautifulsoup_agrees_on_nested_misnested_and_unclosed_markup(board, data):
    pieces = [tag for selector in (*filter(None, STYLES[board]), "em") for tag in tags(selector)]
    pieces += ["<br>", "еда ", "&lt;b&gt;", "ё&#44;", "7"]
    body = st.lists(st.sampled_from(pieces), min_size=4, max_size=25).map("".join)
    bodies = data.draw(st.lists(body, min_size=2, max_size=3))
    found = ["".join("".join(post.bold).split()) for post in read(html_page(board, *bodies))]
    assert found == [oracle(body, *STYLES[board]) for body in bodies]


@pytest.mark.parametrize(
    ("body", "rolls"),
    [
        ("<b>Rolled 3, 5 = 8 (2d6)<br><br></b>иду", (Roll(2, 6, 0, (3, 5), 8),)),
        ("<b>Rolled 4 (1d6)<br><br></b>иду", (Roll(1, 6, 0, (4,), 4),)),
        ("<b>Rolled 3, 5 + 2 = 10 (2d6 + 2)<br><br></b>иду", (Roll(2, 6, 2, (3, 5), 10),)),
        ("<b>Rolled 4 + 2 (1d6 + 2)<br><br></b>иду", (Roll(1, 6, 2, (4,), 6),)),
        ('<span class="mu-s">Rolled 6, 6 = 12 (2d6)</span><br><br>иду', ()),
    ],
)
def test_4chan_rolls(body, rolls):
    [post] = read(html_page("yotsuba-html", body))
    assert (post.rolls, bool(post.imitated_roll)) == (rolls, not rolls)


@pytest.mark.parametrize(
    ("mark", "line"),
    [("!", "! Добываю <s>еду</s>"), (">", '<span class="quote">&gt;Добываю еду</span>')],
)
def test_a_mark_stands_in_for_bold(mark, line):
    page = html_page("yotsuba-html", f"&gt;&gt;7<br>Ночь! Тихо.<br>{line}<br>Всё")
    assert read(page, Options(order_mark=mark))[0].bold == ["Добываю еду"]


def test_a_tinyboard_thread_has_no_class_and_keeps_its_opening_post():
    head = '<p class="intro"><time datetime="2026-03-01T09:01:00Z"></time></p>'
    page = (
        f'<div id="thread_1"><p class="fileinfo">a.png</p><div class="post op">{head}'
        f'<div class="body">раз</div></div><div class="post reply" id="reply_2">{head}'
        '<div class="body">два</div></div></div>'
    )
    found = [(one.id, one.text, one.files) for one in read(page.encode())]
    assert found == [(1, "раз", 1), (2, "два", 0)]


def test_lynxchan_keeps_the_trip_in_the_name():
    post = {"creation": "2026-03-01T09:01:00.000Z", "markdown": "а\r<br><strong>б</strong>\nв"}
    replies = [post | {"postId": 2, "name": "Орден#aB3+/z"}, post | {"postId": 3, "name": "Орден#"}]
    posts = read(json.dumps(post | {"threadId": 1, "posts": replies}).encode())
    assert [(one.name, one.trip) for one in posts[1:]] == [("Орден", "#aB3+/z"), ("Орден#", None)]
    assert (posts[0].id, posts[0].text, posts[0].bold) == (1, "а\nб\nв", ["б"])


def test_arhivach_keeps_and_marks_deleted_posts(cli):
    page = html_page("arhivach", "раз", "два")
    marked = page.replace(b'class="post" postid="2"', b'class="post post_deleted" postid="2"')
    assert [one.deleted for one in split_page(marked).fragments] == [False, True]


@pytest.mark.parametrize(
    ("board", "notice"),
    [
        ("makaba-html", '<span class="post__pomyanem"><b>Забанен</b></span>'),
        ("wakaba-html", '<br><font color="#C12267"><em>(Забанен. Помянем.)</em></font>'),
        ("instant-0chan", '<br /><font color="#FF0000"><b>(ЗАБАНЕН)</b></font>'),
        ("vichan-html", '<span class="public_ban">(USER WAS BANNED FOR THIS POST)</span>'),
        ("yotsuba-html", '<br><br><strong style="color: red;">(USER WAS BANNED)</strong>'),
        ("yotsuba-html", '<br><br><b style="color:red;">(USER WAS WARNED)</b>'),
    ],
)
def test_a_ban_notice_is_neither_the_posters_words_nor_an_edit(cli, board, notice):
    Path("page.html").write_bytes(html_page(board, "Начали", "приказ"))
    cli("init", "page.html")
    cli("sync")
    Path("page.html").write_bytes(html_page(board, "Начали", f"приказ{notice}"))
    assert cli("posts", "page.html", "--json").json["posts"][1]["text"] == "приказ"
    assert cli("verify", "--json").json["findings"] == []


@pytest.mark.parametrize(
    ("asked", "result", "faces", "total"),
    [
        ("1d6+2", "4 + 2", (4,), 6),
        ("1d6+3", "3 + 3", (3,), 6),
        ("1d6+2", "1 + 2", (1,), 3),
        ("1d6-2", "1 - 2", (1,), -1),
        ("1d6-2", "5 + -2", (5,), 3),
        ("1d6+2", "4 + 2 = 6", (4,), 6),
        ("2d6+2", "4, 1 + 2 = 7", (4, 1), 7),
    ],
)
def test_vichan_prints_one_die_with_its_modifier_and_no_total(asked, result, faces, total):
    table = f'<table class="diceroll"><tr><td>Rolled {result}</td></tr></table>'
    post = {"no": 1, "time": 1772355660, "email": f"dice {quote(asked)}", "com": table}
    [[roll]] = (one.rolls for one in read(json.dumps({"posts": [post]}).encode()))
    assert (roll.dice, roll.faces, roll.total) == (asked, faces, total)


@pytest.mark.parametrize("way", ["utf-16", "cp1251", "koi8-r", "mhtml"])
def test_a_page_reads_the_same_however_a_browser_saved_it(way):
    page = html_page("makaba-html", "<strong>Добываю еду</strong>")
    if way == "mhtml":
        archive = EmailMessage()
        archive["From"] = "saved@example.org"
        archive.add_related(page.decode(), subtype="html", cte="quoted-printable")
        saved = archive.as_bytes()
    else:
        saved = f'<meta charset="{way}">{page.decode()}'.encode(way)
    assert read(saved) == read(page)


@pytest.mark.parametrize(
    ("board", "bold", "dice"),
    [("vichan-html", "'''Ход'''", "!5d10"), ("jschan-json", "''Ход''", "##5%10")],
)
def test_each_boards_own_markup(board, bold, dice):
    markup = BOARDS[board].markup
    assert (markup.bold.format("Ход"), markup.dice.format(5, 10)) == (bold, dice)
    assert bold not in markup.plain(bold)
    assert dice not in markup.plain(dice)
