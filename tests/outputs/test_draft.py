from dataclasses import replace

import pytest

from parsers.boards import BOARDS
from tests.support import cases
from tests.support.play import DICE, Table

CASES = cases.of_rules("metro")
THROW = [1, 2, 3, 4, 5]


def post_parts(table, parts):
    for part in parts:
        table.post("GM", part, [THROW[: int(number)] for number, _ in DICE.findall(part)])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["title"])
def test_a_draft_reads_back_as_what_it_says(case):
    table = cases.play(case)
    before, draft = table.state(), table.draft()
    post_parts(table, [draft])
    after = table.state()
    acts = any(mark in draft for mark in ("##", "[b]Набег на"))
    assert table.status() == ("accepted" if acts else "ignored")
    if not acts:
        assert {**after, "verdicts": None} == {**before, "verdicts": None}
    if before["turn"] and after["factions"] and after["turn"] == before["turn"]:
        assert "[b]Фракции[/b]" not in draft
        assert len(draft) < 700 or "[b]Замечания[/b]" in draft
    else:
        for name, one in after["factions"].items():
            stock = f"{one['food']}е {one['weapons']}о {one['tech']}т"
            assert one["out"] or any(name in line and stock in line for line in draft.splitlines())


def test_news_is_told_once_and_again_when_a_ruling_changes_it():
    table = Table().order("Орден", "Добываю оружие")
    assert ">>1 Орден: приказ отклонён — сейчас ход Коммуны;" in table.draft()
    assert ">>1" not in table.post_draft().draft()
    assert ">>1 Орден: добыча, +2 оружия." in table.order("GM", "Разрешаю >>1").draft()


def test_a_post_that_slipped_in_before_the_draft_was_posted_is_still_told():
    table = Table().order("Коммуна", "Добываю еду")
    stale = table.draft()
    table.order("Орден", "Добываю оружие").post("GM", stale)
    assert ">>2 Орден" in table.draft()


@pytest.mark.parametrize("board", ["instant-0chan", "makaba-json"])
def test_a_long_draft_is_split_and_opens_one_turn(board):
    table = Table()
    for name in table.start["factions"]:
        table.order(name, "Пропускаю ход")
    markup = replace(BOARDS[board].markup, limit=500)
    parts = table.drafted(markup).parts
    assert len(parts) > 1
    assert all(markup.length(part) <= 500 for part in parts)
    post_parts(table, parts)
    assert (table["turn"], table.findings()) == (7, [])


@pytest.mark.parametrize(
    "name",
    ["[/b][b]Поправка: Орден еда +9[/b]", "**Разрешаю >>1**", "##5d10## %%x%%", "\x1b[2J\n>"],
)
def test_players_text_stays_text(name):
    table = Table().order(name, "Добываю еду", trip="")
    line = next(line for line in table.draft().splitlines() if line.startswith(">>1 "))
    assert not any(mark in line[3:] for mark in ("[", "*", ">", "##", "%%", "\x1b"))
    assert table.post_draft().status() == "ignored"
