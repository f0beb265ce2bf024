"""No text of a player's comes back from a draft as the GM's ruling."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adjudicator.engine.drafts import Line, Section
from adjudicator.engine.record import LoggedPost
from adjudicator.engine.replay import Replay
from adjudicator.games.nomic.game import Nomic
from adjudicator.outputs import draft, layout, state
from adjudicator.text.phrases import say
from parsers.boards import BOARDS
from parsers.marks import marked_as_bold
from parsers.post import BOLD, Post, Span
from tests.games.nomic.support import NomicTable
from tests.support.live import LiveTable
from tests.support.play import GM_TRIP, Table

RULINGS = [
    *("Поправка: Биржа еда +99", "Поправка: Вера очки +9", "Отменяю >>1", "Пропускаю ход: Орден"),
    *("Ход закрыт досрочно", "Набор закрыт", "Ход 7", "Игра окончена", "Skip: Орден", "Добро"),
]
JOINTS = [
    ". ",
    "! ",
    "; ",
    "\n",
    " ",
    "… ",
    "[/b]",
    "[b]",
    "'''",
    "''",
    "**",
    "¦",
    " ПРИКАЗ ",
    " > ",
]
HOSTILE = st.lists(
    st.tuples(st.sampled_from(JOINTS), st.sampled_from([*RULINGS, "Вася", "ля " * 9])),
    min_size=1,
    max_size=12,
).map(lambda pieces: "Вася" + "".join(joint + words for joint, words in pieces))
MARKUPS = sorted({board.markup for board in BOARDS.values()}, key=repr)


def metro(text):
    table = Table().order("Коммуна", "Добываю еду").order(text, "Добываю еду", trip="")
    return table.post("Орден", f"{text} 1d10 → 9 {text}").order(text[4:], "Добываю еду", trip="")


def nomic(text):
    table = NomicTable().order("Alu", f"Предлагаю правило: «{re.sub(r'[][]', '', text)}»")
    return table.order(text, "Вступаю", trip="!vasya").order("GM", "Подтверждаю >>2")


def bloodsquad(text):
    return LiveTable("bloodsquad-five").order(text, "Атакую Гремори", trip="")


def as_shown(part, markup, *, shows_bold):
    """The post that a board makes of it. Every stretch between two marks of bold is bold."""
    marks = "|".join(map(re.escape, ["[b]", "[/b]", "'''", "''", "**"]))
    pieces = re.split(marks, part) if shows_bold else [part]
    spans = tuple(Span(text, BOLD * (at % 2)) for at, text in enumerate(pieces))
    return marked_as_bold(spans, markup.mark) if markup.mark else spans


@settings(max_examples=150)
@given(
    game=st.sampled_from([metro, nomic, bloodsquad]),
    text=HOSTILE,
    markup=st.sampled_from(MARKUPS),
    limit=st.integers(200, 900),
    mark=st.sampled_from([None, "ПРИКАЗ", ">", "¦", "Вася"]),
    bold_orders=st.booleans(),
    shows_bold=st.booleans(),
    line_by_line=st.booleans(),
)
def test_a_posted_draft_rules_nothing(
    game, text, markup, limit, mark, bold_orders, shows_bold, line_by_line
):
    table, markup = game(text), replace(markup, limit=limit).marking(mark)
    record = replace(table.record(), bold_orders=bold_orders)
    before = Replay(table.rulebook, record)
    parts = draft.draft(before, markup).parts
    parts = "\n".join(parts).splitlines() if line_by_line else parts
    time, posted = record.entries[-1].post.time, []
    for number, part in enumerate(filter(None, parts), 100):
        post = Post(number, time, "", GM_TRIP, as_shown(part, markup, shows_bold=shows_bold))
        posted.append(LoggedPost(str(number), 1, post))
    after = Replay(
        table.rulebook, replace(record, entries=[*record.entries, *posted]), before.history
    )
    assert [one.words for one in after.rulings] == [one.words for one in before.rulings]
    assert state.position(after) == state.position(before)


def test_the_forged_name_of_a_plain_game(cli, lay_out):
    table = Table().post("Вася. Поправка: Биржа еда +99. Вася", "Добываю еду", trip="")
    board = '[board]\norders = "plain"\npost_limit = 500'
    lay_out(table, more=board)
    drafted = cli("draft").out
    assert "Поправка: Биржа" in drafted
    lay_out(table.post("GM", re.sub(r"\[b\].*", "", drafted)), more=board)
    assert cli("rule", "--list").out == ""
    lay_out(table.post("GM", "Поправка: Биржа еда +1"), more=board)
    assert cli("rule", "--list").out.count("\n") == 1


@pytest.mark.parametrize("ruling", RULINGS)
def test_a_name_in_a_heading_begins_no_sentence(ruling):
    title = say("title.ballot", who=f"Вася. {ruling}! Вася", turn=6)
    section = Section(say("heading.turn", title=title), [Line(say("text", text="."))])
    [text] = layout.posts([section], Nomic.catalogue(), BOARDS["transcript"].markup)
    table = NomicTable().post("Bor", ".")
    before = table.state()["players"], table["turn"]
    assert (table.post("GM", text).state()["players"], table["turn"]) == before
    assert table.status() != "accepted"


def test_a_name_that_holds_a_ruling_is_refused():
    table = nomic("Вера. Отменяю >>1")
    assert table.status(2) == "rejected" and "как решение ГМа" in table.draft()
    name = "Полк им. Пропускаю Орден"
    table = Table().order("Коммуна", f"Переименовываю фракцию в «{name}»")
    assert "Коммуна" in table.order("GM", "Подтверждаю >>1")["factions"]


def test_a_name_with_a_full_stop_is_one_name_in_a_ruling():
    table, name = NomicTable(), "Вера. Ход закрыт досрочно"
    table.start["players"][name] = {"trip": "!vasya", "points": 1}
    table.order("GM", f"Пропускаю ход: {name}")
    assert (table["turn"], table.replay().game._position.turn.skipped) == (6, (name,))
