"""A game on a forum, from its address alone."""

import re
from pathlib import Path

import pytest

from tests.support import forums
from tests.support.forums import ENGINES
from tests.support.play import Table
from tests.support.server import serving

XF = "xenforo2"


@pytest.fixture
def server():
    with serving() as board:
        yield board


def chat(engine, first, last):
    return [
        forums.post(engine, n, "master" if n == 1 else "guest", "а") for n in range(first, last)
    ]


def findings(cli):
    return [(one["kind"], one["post"]) for one in cli("verify", "--json").json["findings"]]


def metro(lay_out, *threads):
    table = Table({"factions.Коммуна.trip": "ivan", "factions.Орден.trip": "olga"})
    lay_out(table, threads=threads, gm=["master"], more="[reports]\noverdue_hours = 0")


@pytest.mark.parametrize("engine", ENGINES)
def test_nomic_starts_from_the_address_and_its_draft_reads_back(cli, server, engine):
    posts = chat(engine, 1, 2)
    assert cli("init", forums.publish(server, engine, posts), "--rulebook", "nomic").status == 0
    invitation = cli("draft").out
    assert "Хочу вступить" in invitation
    assert "трип" not in invitation
    posts += [forums.post(engine, n, f"Old Crow {n}", "<b>Хочу вступить</b>") for n in range(2, 6)]
    url = forums.publish(server, engine, posts)
    assert [one["id"] for one in cli("posts", url, "--json").json["posts"]] == [1, 2, 3, 4, 5]
    assert list(cli("state", "--json").json["verdicts"]) == list("12345")
    assert "Old Crow 5" in cli("draft").out


@pytest.mark.parametrize("engine", ENGINES)
def test_a_draft_links_posts_and_is_known_once_posted(cli, lay_out, server, engine):
    posts = [*chat(engine, 1, 3), forums.post(engine, 3, "ivan", "<b>Добываю еду</b>")]
    metro(lay_out, forums.publish(server, engine, posts))
    draft = cli("draft").out
    assert f"[url={server.url}{ENGINES[engine].link.format(3)}]>>3[/url] Коммуна" in draft
    shown = re.sub(r"\[url=.*?\](.*?)\[/url\]", r"<a>\1</a>", draft.replace(">", "&gt;"))
    shown = re.sub(r"\[(/?b)\]", r"<\1>", shown).replace("\n", "<br>\n")
    forums.publish(server, engine, [*posts, forums.post(engine, 4, "master", shown)])
    assert ">>3" not in cli("draft").out
    assert findings(cli) == []


def test_a_poll_reads_few_pages_yet_finds_each_old_edit_and_deletion(cli, lay_out, server):
    posts = chat(XF, 1, 25)
    metro(lay_out, forums.publish(server, XF, posts))
    assert len(cli("state", "--json").json["verdicts"]) == 24
    server.requests.clear()
    cli("sync")
    assert len(server.requests) <= 7
    posts[6] = forums.post(XF, 7, "guest", "иное", edited=True)
    del posts[9]
    forums.publish(server, XF, posts)
    for _ in range(5):
        cli("sync")
    assert findings(cli) == [("edited_post", 7), ("deleted_post", 10)]


def test_a_pinned_opening_post_deletes_nothing(cli, lay_out, server):
    posts = chat(XF, 1, 18)
    for number in range(1, 5):
        shown = [posts[0], *posts[4 * number - 3 : 4 * number + 1]]
        server.pages[forums.address(XF, number)] = forums.page(XF, shown, number, last=number == 4)
    metro(lay_out, server.url + forums.address(XF))
    assert findings(cli) == findings(cli) == []
    assert len(cli("state", "--json").json["verdicts"]) == 17


def test_a_page_that_fails_is_told_and_what_came_before_it_is_kept(cli, lay_out, server):
    url = forums.publish(server, XF, chat(XF, 1, 7))
    metro(lay_out, url)
    third = server.pages.pop(forums.address(XF, 3))
    failed = cli("sync")
    assert (failed.status, "page-3" in failed.err, "died" in failed.err) == (2, True, False)
    assert len(cli("state", "--json").json["verdicts"]) == 4
    assert "page-3" in cli("posts", url).err
    server.pages[forums.address(XF, 3)] = third
    assert len(cli("state", "--json").json["verdicts"]) == 6


def test_two_threads_of_one_forum_are_kept_apart(cli, lay_out, server):
    posts = chat(XF, 1, 7)
    old, new = (forums.publish(server, XF, posts[at::2], thread=at + 7) for at in (0, 1))
    metro(lay_out, old, new)
    assert findings(cli) == []
    assert list(cli("state", "--json").json["verdicts"]) == list("123456")


def test_an_order_that_was_edited_before_it_was_seen_is_reported(cli, lay_out, server):
    said = (("master", "Начали"), ("guest", "привет"), ("ivan", "<b>Добываю еду</b>"))
    posts = [forums.post(XF, n, *one, edited=True) for n, one in enumerate(said, 1)]
    metro(lay_out, forums.publish(server, XF, posts))
    assert findings(cli) == [("edited_post", 3)]


def test_a_player_moves_to_an_account_with_a_space_in_its_name(cli, lay_out, server):
    metro(lay_out, forums.publish(server, XF, chat(XF, 1, 2)))
    cli("rule", "Новый аккаунт: Орден Old Crow")
    assert cli("state", "--json").json["factions"]["Орден"]["trip"] == "Old Crow"


def test_the_gm_adds_a_player_whose_account_has_a_space(cli, server):
    cli("init", forums.publish(server, XF, chat(XF, 1, 2)), "--rulebook", "nomic")
    cli("rule", "Игрок: Хитрый Лис «Old Crow»")
    assert cli("state", "--json").json["players"]["Хитрый Лис"]["trip"] == "Old Crow"


def test_init_warns_of_a_page_from_the_middle_of_a_thread(cli):
    Path("2.html").write_bytes(forums.page(XF, chat(XF, 3, 5), 2, last=False))
    said = cli("init", "2.html").err
    assert "guest, is taken for the GM" in said
    assert "further pages" in said


def test_init_fills_the_forum_section_for_an_unknown_engine(cli):
    said = (("master", "Начали игру", ""), ("vera", "Вхожу в зал", "<b>Хочу вступить</b>"))
    turns = "".join(
        f'<div class="turn odd{n}"><a class="login">{who}</a><i class="when">01.03.2026 12:0{n}</i>'
        f'<div class="text">{text}</div><div class="commentary">{order}</div>'
        f'<div class="to-master">тайна {n}</div></div>'
        for n, (who, text, order) in enumerate(said)
    )
    Path("room.html").write_text(f"<html><body>{turns}</body></html>", "utf-8")
    assert "guess" in cli("init", "room.html", "--rulebook", "nomic").err
    last = cli("posts", "room.html", "--json").json["posts"][-1]
    assert (last["trip"], last["bold"], last["private"]) == ("vera", ["Хочу вступить"], "тайна 1")
    assert "vera" in cli("draft").out


def test_init_refuses_a_page_with_no_posts_to_guess_from(cli):
    Path("page.html").write_text("<html><body><p>01.03.2026 12:00</p></body></html>")
    assert cli("init", "page.html").refused("[forum]")
