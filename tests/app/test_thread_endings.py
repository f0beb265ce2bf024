"""Posts that come back, and threads that close, die or are left behind."""

import json
from datetime import timedelta
from pathlib import Path

import pytest

from adjudicator.app import sync
from adjudicator.app.session import Session
from parsers.sources import split_page
from tests.support.pages import html_page, makaba_json, makaba_post
from tests.support.play import GM_TRIP, Table

PAGE, DATA, ARCHIVE = "/bg/res/1.html", "/bg/res/1.json", "/bg/arch/res/1.json"
CHECK = b"<html><title>Just a moment...</title></html>"
GATHER = makaba_post(2, "<strong>Добываю еду</strong>", trip="!Kommuna")
TALK = makaba_post(3, "бамп")
GAP = "last posts may be missing"
pytestmark = pytest.mark.usefixtures("slept")


def thread(*posts, **flags):
    return makaba_json(makaba_post(1, "Начали", trip=GM_TRIP, **flags), *posts)


def answer(status, body=b"", **headers):
    return lambda ask: ask.reply(status, body, **headers)


def kinds(cli):
    report = cli("verify", "--json", "--at", "2026-03-01T18:00")
    return [one["kind"] for one in report.json["findings"]]


@pytest.fixture
def game(cli, lay_out, board):
    board.pages[DATA] = thread(GATHER, TALK)
    lay_out(Table(), threads=[board.url + PAGE])
    assert cli("draft").status == 0
    return board


def follow(cli, game):
    game.pages["/bg/res/9.json"] = makaba_json(makaba_post(9, "Перекат", trip=GM_TRIP))
    assert cli("follow", game.url + "/bg/res/9.html").status == 0


def test_a_post_that_is_back_is_not_deleted_until_it_goes_again(cli, game):
    before = cli("draft").out
    game.pages[DATA] = thread(TALK)
    assert kinds(cli) == ["deleted_post"]
    game.pages[DATA] = thread(GATHER, TALK)
    assert "post 2 is on the page again" in cli("sync").err
    assert (kinds(cli), cli("draft").out) == ([], before)
    game.pages[DATA] = thread(TALK)
    assert kinds(cli) == ["deleted_post"]


def test_it_stays_back_when_the_posts_are_read_again(cli, lay_out, game):
    marked = makaba_post(2, "! Добываю еду", trip="!Kommuna")
    for posts in ((TALK,), (marked, TALK)):
        game.pages[DATA] = thread(*posts)
        cli("sync")
    lay_out(Table(), threads=[game.url + PAGE], more='[board]\norder_mark = "!"')
    assert cli("sync", "--rejudge").status == 0
    assert kinds(cli) == ["edited_post"]


def test_a_faulty_reply_under_the_whole_threads_tag_is_mended(cli, game):
    bodies = iter([thread(TALK), thread(GATHER, TALK)])

    def page(ask):
        known = ask.headers["If-None-Match"] == "same"
        ask.reply(*((304, b"") if known else (200, next(bodies))), ETag="same")

    game.pages[DATA] = page
    assert [kinds(cli) for _ in range(3)] == [["deleted_post"], [], []]


def test_a_deletion_that_the_thread_was_told_of_is_taken_back_once(cli, game):
    def posted(number):
        return makaba_post(number, cli("draft").out.replace("\n", "<br>"), trip=GM_TRIP)

    game.pages[DATA] = thread(TALK)
    told = posted(4)
    assert "удалён" in told["comment"]
    game.pages[DATA] = thread(GATHER, TALK, told)
    taken_back = posted(5)
    assert ">>2 Коммуна: пост снова на доске" in taken_back["comment"]
    game.pages[DATA] = thread(GATHER, TALK, told, taken_back)
    assert "удалён" not in cli("draft").out


@pytest.mark.parametrize("copy", ["older", "another site's"])
def test_a_copy_that_kept_a_deleted_post_brings_nothing_back(cli, lay_out, game, copy):
    game.pages[DATA] = thread(GATHER, TALK, makaba_post(4, "ещё"))
    transcript = cli("posts", game.url + PAGE, "--json").out.encode()
    game.pages[DATA] = thread(TALK, makaba_post(4, "ещё"))
    cli("sync")
    Path("copy").write_bytes(thread(GATHER, TALK) if copy == "older" else transcript)
    lay_out(Table(), threads=["copy"])
    assert kinds(cli) == ["deleted_post"]


@pytest.mark.parametrize(
    ("page", "flag"),
    [
        (lambda flags: thread(**flags), "closed"),
        (lambda flags: {"posts": [{"no": 1, "now": ""} | flags]}, "closed"),
        (lambda flags: {"posts": [{"no": 1, "now": ""} | flags]}, "archived"),
        (lambda flags: {"posts": [{"no": 1, "time": 0} | flags]}, "locked"),
        (lambda flags: {"postId": 1, "replies": []} | flags, "locked"),
        (lambda flags: {"threadId": 1, "creation": "", "posts": []} | flags, "locked"),
        (lambda flags: {"threadId": 1, "creation": "", "posts": []} | flags, "archived"),
    ],
)
def test_each_engines_flag_is_read(page, flag):
    pages = [page({flag: value}) for value in (1, "1", True, 0, "0", False, None)]
    served = (one if isinstance(one, bytes) else json.dumps(one).encode() for one in pages)
    assert [split_page(one).closed for one in served] == [True] * 3 + [False] * 4


@pytest.mark.parametrize(
    ("engine", "icon"),
    [
        ("vichan-html", '<i class="fa fa-lock" title="Locked"></i>'),
        ("vichan-html", '<img class="icon" title="Locked">'),
        ("yotsuba-html", '<img class="closedIcon retina">'),
        ("yotsuba-html", '<img class="archivedIcon retina">'),
        ("instant-0chan", '<svg class="icon i-icon i-lock"><use xlink:href="#i-lock"></use></svg>'),
    ],
)
def test_a_pages_icon_counts_only_outside_the_message(engine, icon):
    page = html_page(engine, icon, "два")
    assert not split_page(page).closed
    assert split_page(page.replace(b"</span>", b"</span>" + icon.encode(), 1)).closed


@pytest.mark.parametrize(
    "pages",
    [{DATA: thread(GATHER, TALK, closed=1)}, {ARCHIVE: thread(GATHER, TALK)}],
    ids=["closed", "archived"],
)
def test_a_closed_thread_is_said_and_the_next_is_asked_for(cli, game, pages):
    game.pages = dict(pages)
    for _ in range(2):
        synced = cli("sync")
        assert synced.status == 0 and "closed" in synced.err and "follow" in synced.err
    drafted = cli("draft")
    assert "Тред закрыт" in drafted.err and "Игра продолжается" in drafted.out
    assert kinds(cli) == []
    game.pages = {}
    assert GAP not in cli("sync").err
    follow(cli, game)
    assert cli("sync").err == "" and "Игра продолжается" not in cli("draft").out


def test_timers_stand_still_until_a_locked_thread_is_opened(cli, game, monkeypatch):
    def clock_after(days):
        monkeypatch.setattr(sync, "now", lambda: start + timedelta(days=days))
        with Session.open(Path("config.toml")) as session:
            session.sync()
            return (session.clock - start).days

    start = sync.now()
    game.pages[DATA] = thread(GATHER, TALK, closed=1)
    assert (clock_after(1), clock_after(5)) == (1, 1)
    game.pages[DATA] = thread(GATHER, TALK)
    assert (clock_after(6), cli("sync").err) == (6, "")


@pytest.mark.parametrize("pages", [{}, {PAGE: answer(403, CHECK)}], ids=["404", "404 and 403"])
def test_a_thread_that_dies_between_polls_may_have_lost_posts(cli, game, pages):
    game.pages = dict(pages)
    assert cli("sync").refused(GAP, "up to post 3", "follow")
    assert GAP in cli("draft").err and GAP in cli("verify").out
    follow(cli, game)
    first, second = cli("sync"), cli("sync")
    assert (first.status, GAP in first.err, second.status, second.err) == (0, True, 0, "")
    game.requests.clear()
    assert kinds(cli) == []
    assert [path for path, _ in game.requests] == ["/bg/res/9.json"]


def test_an_address_that_never_gave_a_thread_has_lost_none(cli, lay_out, board):
    lay_out(Table(), threads=[board.url + PAGE])
    synced = cli("sync")
    assert synced.refused("404") and GAP not in synced.err


@pytest.mark.parametrize("paths", [(DATA,), (PAGE,), (DATA, PAGE, ARCHIVE)])
@pytest.mark.parametrize(
    "check", [answer(404, CHECK), answer(410, CHECK), answer(404, cf_mitigated="challenge")]
)
def test_a_browser_check_under_404_is_no_death(cli, game, paths, check):
    game.pages = dict.fromkeys(paths, check)
    synced = cli("sync")
    assert synced.refused("browser check", "user_agent")
    assert "died" not in synced.err and GAP not in synced.err


@pytest.mark.parametrize(
    "fault", [answer(403), answer(404, CHECK), answer(503), answer(302, Location=DATA)]
)
def test_a_superseded_threads_fault_stops_nothing_and_may_pass(cli, game, slept, fault):
    follow(cli, game)
    cli("sync")
    game.pages |= {DATA: fault, PAGE: fault}
    synced = cli("sync")
    assert (synced.status, synced.err, kinds(cli), slept) == (0, "", [], [])
    game.pages[DATA] = thread(GATHER, TALK, makaba_post(4, "опоздал"))
    assert "4" in cli("state", "--json").json["verdicts"]
