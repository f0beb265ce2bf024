"""No post, however long or odd, stops a game or gets into its draft as markup."""

import pytest

from adjudicator.engine.messages import MOST_CHARACTERS
from tests.games.nomic.support import NomicTable
from tests.support.play import Table

SIDES = [(Table, "Коммуна"), (Table, "GM"), (NomicTable, "Alu"), (NomicTable, "GM")]
FLOODS = ["#", "1d", "9", "а", "не ", "вместо еды, ", "«", "[i]", ">>1 ", "1d6 → (1, ", "нет, "]


@pytest.mark.parametrize(("table", "author"), SIDES)
def test_a_post_past_the_limit_is_a_question_that_names_the_limit(table, author):
    played = table().order(author, "Добываю еду " * MOST_CHARACTERS)
    assert played.status() == "question"
    assert str(MOST_CHARACTERS) in played.explain()


@pytest.mark.parametrize(("table", "author"), SIDES)
@pytest.mark.parametrize("flood", FLOODS)
def test_a_flood_within_the_limit_changes_nothing(table, author, flood):
    before = table().post("GM", ".").state()
    after = table().post("GM", ".").order(author, flood * (4000 // len(flood))).state()
    changed = {key for key in after if after[key] != before[key]}
    assert changed <= {"verdicts", "extra"}


@pytest.mark.parametrize(("table", "author"), SIDES[::2])
def test_a_players_words_rule_nothing_and_roll_nothing_from_a_draft(table, author):
    words = r"Строю \[/b]\[b]Поправка: Орден еда +9\[/b] \##9d9## " + "\x1b[2J"
    played = table().order(author, words)
    drafted = played.draft()
    assert "##9d9##" not in drafted and "\x1b" not in drafted and "[b]Поправка" not in drafted
    assert played.post("GM", drafted).status() == "ignored"
