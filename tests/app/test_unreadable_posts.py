"""One post that cannot be read neither refuses its page nor vanishes."""

import re
from pathlib import Path

import pytest

from tests.support.pages import makaba_json, makaba_post
from tests.support.play import GM_TRIP, Table

OPENING, LAST = makaba_post(1, "Начали", trip=GM_TRIP), makaba_post(3, "привет")
ORDER = makaba_post(2, "<strong>Добываю еду</strong>", trip="!Kommuna")
FORUM = '[forum]\npost = "p"\nauthor = "a"\ntime = "i"\ntext = "u"\n'


def save(*posts):
    Path("2ch.json").write_bytes(makaba_json(*posts))


def findings(cli):
    return [(one["kind"], one["post"]) for one in cli("verify", "--json").json["findings"]]


def test_it_is_told_by_its_number_until_it_can_be_read(cli, lay_out):
    save(OPENING, ORDER | {"timestamp": "скоро"}, LAST)
    shown = cli("posts", "2ch.json", "--json")
    assert [one["id"] for one in shown.json["posts"]] == [1, 3]
    assert ([one["id"] for one in shown.json["unreadable"]], "post 2" in shown.err) == ([2], True)
    lay_out(Table(), threads=["2ch.json"])
    assert "post 2 cannot be read" in cli("sync").err
    assert "post 2 cannot be read" in cli("draft").err
    assert findings(cli) == [("unreadable_post", 2)]
    assert "post 2" in cli("verify").out
    save(OPENING, ORDER, LAST)
    assert findings(cli) == []
    assert cli("state", "--json").json["verdicts"]["2"]["status"] == "accepted"


@pytest.mark.parametrize(("damage", "post"), [({"timestamp": None}, 2), ({"num": None}, None)])
def test_a_stored_post_that_turns_unreadable_is_not_deleted(cli, lay_out, damage, post):
    save(OPENING, ORDER, LAST)
    lay_out(Table(), threads=["2ch.json"])
    cli("sync")
    save(OPENING, ORDER | damage, LAST)
    assert findings(cli) == [("unreadable_post", post)]


def test_a_reply_does_not_become_the_opening_post(cli):
    save(OPENING | {"timestamp": None}, ORDER)
    assert cli("init", "2ch.json").refused("--gm")
    assert "post 1 cannot be read" in cli("init", "2ch.json", "--gm", GM_TRIP).err
    cli("sync")
    save(OPENING, ORDER)
    assert list(cli("state", "--json").json["verdicts"]) == ["1", "2"]


def test_a_forums_block_is_told_by_its_place_and_read_once_the_config_is_mended(cli, lay_out):
    blocks = (("<a>master</a>", 0), ("<s>vera</s>", 1), ("<a>lis</a>", 2))
    page = "".join(f"<p>{who}<i>01.03.2026 12:0{at}</i><u>да</u></p>" for who, at in blocks)
    Path("page.html").write_text(f"{page}</html>", "utf-8")
    lay_out(Table(), threads=["page.html"], more=FORUM, gm=["master"])
    for command in (("posts", "page.html"), ("sync",)):
        assert re.search("after post 260301120001 .*forum.author.*number 2", cli(*command).err)
    lay_out(Table(), threads=["page.html"], more=FORUM.replace('"a"', '"a, s"'), gm=["master"])
    assert (findings(cli), len(cli("state", "--json").json["verdicts"])) == ([], 3)
