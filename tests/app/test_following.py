from pathlib import Path

import pytest

from tests.support.pages import html_page, makaba_json, makaba_post
from tests.support.play import GM_TRIP, Table


def thread(opener, *more):
    return makaba_json(makaba_post(opener, "Метро", trip=GM_TRIP), *more)


@pytest.mark.parametrize("link", ["Продолжаем тут: {url}/bg/res/9.html", "ПЕРЕКАТ &gt;&gt;9"])
def test_follow_takes_the_thread_that_the_gm_linked(cli, lay_out, board, link):
    moved = makaba_post(2, link.format(url=board.url), trip=GM_TRIP)
    board.pages = {"/bg/res/1.json": thread(1, moved), "/bg/res/9.json": thread(9)}
    lay_out(Table(), threads=[board.url + "/bg/res/1.html"], more="# моя заметка")
    assert cli("follow").status == 0
    assert list(cli("state", "--json").json["verdicts"]) == ["1", "2", "9"]
    assert "# моя заметка" in Path("config.toml").read_text("utf-8")


def test_a_players_link_is_not_followed(cli, lay_out, board):
    board.pages["/bg/res/1.json"] = thread(1, makaba_post(2, f"ПЕРЕКАТ {board.url}/bg/res/9.html"))
    lay_out(Table(), threads=[board.url + "/bg/res/1.html"])
    assert cli("follow").refused("no new thread")


def test_an_unreadable_thread_is_not_added(cli, lay_out):
    lay_out(Table().post("GM", "Начали"))
    before = Path("config.toml").read_text("utf-8")
    assert cli("follow", "gone.html").refused("gone.html")
    assert Path("config.toml").read_text("utf-8") == before


def test_threads_on_two_boards_may_share_numbers_and_the_last_sets_the_markup(cli, lay_out):
    Path("old.json").write_bytes(thread(1, makaba_post(2, "<b>Добываю еду</b>", trip="!Kommuna")))
    page = html_page("vichan-html", "перекат", "<strong>Добываю оружие</strong>")
    Path("new.html").write_bytes(page.replace(b"T09:", b"T10:"))
    lay_out(Table(), threads=["old.json", "new.html"])
    state = cli("state", "--json").json
    assert (list(state["verdicts"]), state["to_move"]) == (["1", "2", "2/1", "2/2"], "Артель")
    assert "'''Сводка'''" in cli("draft").out


def test_draft_offers_the_linked_thread(cli, lay_out, board):
    moved = makaba_post(2, f"Перекат: {board.url}/bg/res/9.html", trip=GM_TRIP)
    board.pages["/bg/res/1.json"] = thread(1, moved)
    lay_out(Table(), threads=[board.url + "/bg/res/1.html"])
    assert "bg/res/9.html. Чтобы читать и его: adjudicator follow" in cli("draft").err


def test_near_the_bump_limit_the_next_threads_opening_is_drafted_and_rules_nothing(cli, lay_out):
    table = Table().order("Коммуна", "Добываю еду")
    for _ in range(25):
        table.post("Орден", "бамп")
    lay_out(table, more="[board]\nbump_limit = 30")
    assert "Игра продолжается" not in cli("draft").out
    lay_out(table.post("Орден", "бамп"), more="[board]\nbump_limit = 30")
    assert "бамплимит — 30" in cli("draft", "--out", "out").err
    opening, before = Path("out/next-thread-1.txt").read_text("utf-8"), table.state()
    assert all(name in opening for name in before["factions"])
    after = table.post("GM", opening).state()
    assert table.status() == "ignored"
    assert after | {"verdicts": None} == before | {"verdicts": None}


def test_headings_take_the_order_mark_in_place_of_bold(cli, lay_out):
    lay_out(Table().order("Коммуна", "Добываю еду"), more='[board]\norder_mark = "!"')
    drafted = cli("draft").out
    assert "! Сводка" in drafted
    assert "[b]" not in drafted
