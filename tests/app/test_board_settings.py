"""What the config can say of a board that the adapters do not know."""

from pathlib import Path

import pytest

from tests.support.pages import makaba_json, makaba_post
from tests.support.play import GM_TRIP, Table

BUILD = "<strong>Строю насосы на Красносельской</strong> "
FORUM = """[forum]
post = "tr.turn"
author = ".login"
name = ".hero"
time = ".when"
text = ".text"
private = ".to-master"
[board]
roll_selector = ".throw"
"""


def tech(cli):
    return cli("state", "--json").json["factions"]["Коммуна"]["tech"]


@pytest.mark.parametrize(
    ("served", "setting"),
    [
        ('<font color="red">1d2 = 2</font>', 'roll_selector = "font[color]"'),
        ("1d2: (2) = 2", "trust_rolls = true"),
        (
            '<i class="r">бросок №7, 1d2 → 2</i>',
            "roll_selector = '.r'\nroll_pattern = '(?P<dice>\\dd\\d+) → (?P<total>\\d+)'",
        ),
    ],
)
def test_an_unknown_roll_is_told_at_once_and_a_setting_reads_it(cli, lay_out, served, setting):
    posts = makaba_post(1, "", trip=GM_TRIP), makaba_post(2, BUILD + served, trip="!Kommuna")
    Path("2ch.json").write_bytes(makaba_json(*posts))
    lay_out(Table(), threads=["2ch.json"])
    assert "post 2" in cli("sync").err
    lay_out(Table(), threads=["2ch.json"], more=f"[board]\n{setting}")
    assert tech(cli) == 9
    cli("sync", "--rejudge")
    assert (tech(cli), cli("verify").status) == (8, 0)


@pytest.mark.parametrize(
    ("more", "named"),
    [
        ('[board]\nroll_selector = "a[["', "roll_selector"),
        ('[board]\nroll_pattern = "("', "roll_pattern"),
        ('[board]\nroll_pattern = "x"', "dice"),
        ('[forum]\npost = "div"', "forum.author"),
        ("[network]\ntimeout = 5", "timeout_seconds"),
    ],
)
def test_a_wrong_setting_is_named(cli, lay_out, more, named):
    lay_out(Table(), more=more)
    assert cli("sync").refused(named)


def turn(login, minute, text, more=""):
    return (
        f'<tr class="turn"><td><b class="hero">Герой</b> <a class="login">{login}</a>'
        f'<i class="when">01.03.2026 12:{minute:02}</i></td>'
        f'<td><div class="text">{text}</div>{more}</td></tr>'
    )


def forum(lay_out, *pages):
    for number, turns in enumerate(pages):
        Path(f"{number}.html").write_text(f"<table>{''.join(turns)}</table></html>", "utf-8")
    accounts = {"factions.Коммуна.trip": "ivan", "factions.Орден.trip": "olga"}
    threads = [f"{number}.html" for number in range(len(pages))]
    lay_out(Table(accounts), threads=threads, more=FORUM, gm=["master"])


OPENING, CHAT = turn("master", 0, "Начали"), turn("guest", 1, "привет")
BUILT = turn("ivan", 1, BUILD, '<p class="throw">Результат броска 1D2: 2 - "насосы, 1 шт."</p>')
GATHERED = turn("olga", 1, '<b>Добываю оружие</b><div class="to-master"><b>тайна</b></div>')


def test_a_forums_accounts_rolls_and_private_field(cli, lay_out):
    forum(lay_out, [OPENING, BUILT, GATHERED])
    state = cli("state", "--json").json
    assert (state["factions"]["Коммуна"]["tech"], state["to_move"]) == (8, "Артель")
    assert "тайна" not in cli("draft").out + cli("verify").out


def test_posts_that_shift_between_a_forums_pages_count_once(cli, lay_out):
    forum(lay_out, [OPENING, CHAT], [BUILT, GATHERED])
    before = cli("state", "--json").json
    forum(lay_out, [OPENING, BUILT], [GATHERED])
    assert [one["kind"] for one in cli("verify", "--json").json["findings"]] == ["deleted_post"]
    assert cli("state", "--json").json["factions"] == before["factions"]
    assert list(cli("state", "--json").json["verdicts"]) == list(before["verdicts"])
