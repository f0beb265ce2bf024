"""Each way that a board can fail."""

import gzip
import json
import sqlite3
import tracemalloc
from contextlib import closing
from pathlib import Path

import httpx
import pytest
import respx

from benchmarks import storage
from tests.support.pages import instant_page, instant_post, makaba_json, makaba_post
from tests.support.play import GM_TRIP, Table

PAGE, DATA = "/bg/res/1.html", "/bg/res/1.json"
CHECK = "<html><title>Проверка...</title></html>".encode()
pytestmark = pytest.mark.usefixtures("slept")


def thread(*numbers, **more):
    opener = makaba_post(1, "Начали", trip=GM_TRIP, **more)
    return makaba_json(opener, *(makaba_post(n, f"пост {n}") for n in numbers))


def posts(cli):
    return list(cli("state", "--json", "--offline").json["verdicts"])


def findings(cli):
    """As of the posts' own day: by today's clock the game is long overdue."""
    report = cli("verify", "--json", "--at", "2026-03-01T18:00")
    return [(one["kind"], one["post"]) for one in report.json["findings"]]


@pytest.fixture
def game(cli, lay_out, board):
    """A game of four posts, synced once."""
    board.pages[DATA] = thread(2, 3, 4)
    lay_out(Table(), threads=[board.url + PAGE])
    assert cli("sync").status == 0
    board.requests.clear()
    return board


@pytest.mark.parametrize(
    ("path", "page"), [(DATA, thread(2)), (PAGE, instant_page(instant_post(1, "раз")))]
)
def test_an_unchanged_thread_costs_one_conditional_request(cli, lay_out, board, path, page):
    board.pages[path] = page
    lay_out(Table(), threads=[board.url + PAGE])
    cli("sync")
    size, board.requests = Path("game.db").stat().st_size, []
    assert cli("sync").status == 0
    [(asked, headers)] = board.requests
    assert (asked, Path("game.db").stat().st_size) == (path, size)
    assert headers["If-None-Match"]
    assert headers["User-Agent"].startswith("adjudicator/")


def test_last_modified_is_sent_back(cli, game):
    stamp = "Sun, 01 Mar 2026 09:00:00 GMT"
    game.pages[DATA] = lambda ask: ask.reply(200, thread(2, 3, 4, 5), Last_Modified=stamp)
    cli("sync")
    cli("sync")
    assert game.requests[-1][1]["If-Modified-Since"] == stamp


def test_a_passing_fault_is_retried_with_backoff(cli, game, slept):
    replies = iter([(503,), (502,), (200, thread(2, 3, 4, 5))])
    game.pages[DATA] = lambda ask: ask.reply(*next(replies))
    assert (cli("sync").status, slept, posts(cli)[-1]) == (0, [1, 2], "5")


def test_retries_are_bounded(cli, game):
    game.pages[DATA] = lambda ask: ask.reply(503)
    assert cli("sync").refused("503")
    assert len(game.requests) == 4


def test_a_short_retry_after_is_waited_out(cli, game, slept):
    replies = iter([lambda ask: ask.reply(429, Retry_After="7"), lambda ask: ask.reply(304)])
    game.pages[DATA] = lambda ask: next(replies)(ask)
    assert (cli("sync").status, slept) == (0, [7])


@pytest.mark.parametrize("wait", ["3600", "Fri, 01 Jan 2100 00:00:00 GMT"])
def test_a_long_retry_after_binds_later_runs(cli, game, wait):
    game.pages[DATA] = lambda ask: ask.reply(429, Retry_After=wait)
    assert cli("sync").refused("429")
    assert cli("sync").refused("wait until")
    assert len(game.requests) == 1


@pytest.mark.parametrize("fault", [httpx.ConnectError("no route"), httpx.ReadTimeout("timed out")])
def test_a_network_fault_is_one_message_or_a_finding(cli, lay_out, fault):
    lay_out(Table(), threads=["https://board.example" + PAGE])
    with respx.mock:
        respx.get(host="board.example").mock(side_effect=fault)
        assert cli("draft").refused("board.example", str(fault))
        assert findings(cli) == [("fetch_failed", None)]


def test_a_reply_that_breaks_off_is_not_stored(cli, game):
    game.pages[DATA] = lambda ask: ask.reply(200, thread(2, 5)[:90], Content_Length="9999")
    assert cli("sync").status == 2
    assert posts(cli) == ["1", "2", "3", "4"]


def test_a_new_domain_is_the_same_thread_and_gets_no_cookie(cli, lay_out, slept, monkeypatch):
    monkeypatch.setenv("ADJUDICATOR_COOKIES", "pass=1")
    lay_out(Table(), threads=["https://old.example" + PAGE])
    with respx.mock:
        old = respx.get("https://old.example" + DATA).respond(content=thread(2))
        new = respx.get("https://new.example" + DATA).respond(content=thread(2, 3))
        cli("sync")
        old.respond(301, headers={"Location": "https://new.example" + DATA})
        cli("sync")
        assert old.calls.last.request.headers["Cookie"] == "pass=1"
        assert "Cookie" not in new.calls.last.request.headers
        cookies = '[network]\ncookies = { "new.example" = "a=b" }'
        lay_out(Table(), threads=["https://new.example" + PAGE], more=cookies)
        assert (findings(cli), posts(cli)) == ([], ["1", "2", "3"])
        assert new.calls.last.request.headers["Cookie"] == "pass=1"
        monkeypatch.delenv("ADJUDICATOR_COOKIES")
        cli("sync")
        assert new.calls.last.request.headers["Cookie"] == "a=b"
    assert max(slept) > 0.1, "requests to one host keep a pace"


def test_a_redirect_loop_ends(cli, game):
    game.pages[DATA] = lambda ask: ask.reply(302, Location=DATA)
    assert cli("sync").refused("redirects")


@pytest.mark.parametrize("through", ["config", "environment"])
def test_a_proxy(cli, lay_out, board, monkeypatch, through):
    board.pages["http://board.example" + DATA] = thread(2)
    monkeypatch.setenv("http_proxy", board.url if through == "environment" else "")
    more = f'[network]\nproxy = "{board.url}"' * (through == "config")
    lay_out(Table(), threads=["http://board.example" + PAGE], more=more)
    assert (cli("sync").status, posts(cli)) == (0, ["1", "2"])


@pytest.mark.parametrize(
    ("url", "data"),
    [
        ("https://boards.4chan.org/qst/thread/1/slug#p2", "https://a.4cdn.org/qst/thread/1.json"),
        ("https://any.example/bg/thread/1.html", "https://any.example/bg/thread/1.json"),
        ("https://any.example/b/res/1+50.html#5", "https://any.example/b/res/1.json"),
    ],
)
def test_the_data_is_found_from_the_pages_address(cli, url, data):
    with respx.mock:
        respx.get(data).respond(content=thread(2))
        assert len(cli("posts", url, "--json").json["posts"]) == 2


def test_a_dead_thread_is_read_from_the_archive(cli, game):
    dated = "/bg/arch/2026-03-02/res/1.json"
    game.pages = {
        "/bg/arch/res/1.json": lambda ask: ask.reply(302, Location=dated),
        dated: thread(2, 3, 4, 5),
    }
    assert (findings(cli), posts(cli)[-1]) == ([], "5")


def test_a_dead_thread_keeps_its_history_and_is_let_go_once_followed(cli, game):
    game.pages = {"/bg/res/9.json": makaba_json(makaba_post(9, "Перекат", trip=GM_TRIP))}
    assert cli("sync").refused("404", "follow")
    assert cli("follow", game.url + "/bg/res/9.html").status == 0
    cli("sync")
    assert (cli("sync").status, posts(cli)) == (0, ["1", "2", "3", "4", "9"])
    game.requests.clear()
    cli("sync")
    assert [path for path, _ in game.requests] == ["/bg/res/9.json"]


@pytest.mark.parametrize(
    "page",
    [
        CHECK,
        b"<html><div>a new design</div></html>",
        b"",
        thread(),
        makaba_json(makaba_post(77, "Тред не найден")),
        json.dumps({"result": 0, "error": {"code": -3}}).encode(),
        lambda ask: ask.reply(403, CHECK),
    ],
    ids=["check", "layout", "empty", "stub", "other stub", "api error", "forbidden"],
)
def test_what_is_no_thread_deletes_nothing_and_names_the_way_on(cli, game, page):
    game.pages = {DATA: page, PAGE: page}
    assert cli("sync").refused("save the page")
    assert (findings(cli), posts(cli)) == ([("fetch_failed", None)], ["1", "2", "3", "4"])


def test_a_saved_page_carries_on_for_a_blocked_address(cli, lay_out, game):
    Path("saved.txt").write_bytes(thread(2, 3, 4, 5))
    lay_out(Table(), threads=["saved.txt"])
    assert (findings(cli), posts(cli)) == ([], ["1", "2", "3", "4", "5"])


def test_an_endless_threads_trimming_is_no_deletion(cli, game):
    game.pages[DATA] = thread(3, 5, endless=1)
    assert findings(cli) == [("deleted_post", 4)]


def test_a_page_of_the_latest_posts_alone_is_none_either(cli, game):
    game.pages[DATA] = thread(5, 6)
    assert findings(cli) == []


def test_a_page_that_lacks_most_posts_is_no_mass_deletion(cli, game):
    game.pages[DATA] = thread(*range(2, 40))
    cli("sync")
    game.pages[DATA] = thread(2, 40)
    assert "lacks 37" in cli("sync").err
    assert findings(cli) == []


@pytest.mark.parametrize("packed", [False, True])
def test_an_endless_reply_is_refused_in_bounded_memory(cli, lay_out, board, packed):
    chunk, bomb = bytes(2**16), gzip.compress(bytes(2**27), 1) if packed else b""

    def endless(ask):
        ask.reply(200, bomb, **({"Content_Encoding": "gzip"} if packed else {}))
        for _ in range(0 if packed else 2**12):
            ask.wfile.write(chunk)

    board.pages[DATA] = endless
    lay_out(Table(), threads=[board.url + PAGE], more="[network]\nmax_reply_mb = 2")
    cli("sync")
    tracemalloc.start()
    try:
        assert cli("sync").refused("over 2 MB")
        assert tracemalloc.get_traced_memory()[1] < 16 * 2**20
    finally:
        tracemalloc.stop()


def test_a_gzipped_reply_is_read(cli, game):
    packed = gzip.compress(thread(2, 3, 4, 5))
    game.pages[DATA] = lambda ask: ask.reply(200, packed, Content_Encoding="gzip")
    cli("sync")
    assert posts(cli)[-1] == "5"


def test_storage_grows_with_the_posts_and_not_with_the_polls(cli, board):

    gradual, at_once = storage.sizes(Path(), board, posts=60)
    assert gradual < at_once * 1.5
    with closing(sqlite3.connect("gradual.db")) as db:
        assert db.execute("SELECT count(*) FROM sources").fetchone() == (1,)


def test_the_gm_may_give_his_browsers_name(cli, lay_out, game):
    lay_out(Table(), threads=[game.url + PAGE], more='[network]\nuser_agent = "Mozilla/5.0 (X11) "')
    cli("sync")
    cli("posts", game.url + PAGE)
    assert [headers["User-Agent"] for _, headers in game.requests] == ["Mozilla/5.0 (X11)"] * 2


@pytest.mark.parametrize("name", ['"Mozilla/5.0 (Win…"', '"a\\nb: c"', "5"])
def test_a_name_that_is_no_header_is_refused(cli, lay_out, game, name):
    lay_out(Table(), threads=[game.url + PAGE], more=f"[network]\nuser_agent = {name}")
    assert cli("sync").refused("network.user_agent")


@pytest.mark.parametrize("command", ["sync", "draft", "state", "verify"])
@pytest.mark.parametrize(
    ("gm", "warning"),
    [
        ([GM_TRIP[1:]], f'the board shows "{GM_TRIP}"'),
        ([f"!{GM_TRIP}"], f'the board shows "{GM_TRIP}"'),
        ([GM_TRIP, "!Deputy"], "No post has the GM's trip !Deputy"),
    ],
)
def test_a_gm_who_has_not_posted_is_warned_of(cli, lay_out, command, gm, warning):
    lay_out(Table().post("GM", "Начали"), gm=gm)
    for _ in range(2):
        result = cli(command)
        assert (result.status, result.err.count("Warning"), warning in result.err) == (0, 1, True)
    lay_out(Table().post("GM", "Начали"))
    assert "Warning" not in cli(command).err
