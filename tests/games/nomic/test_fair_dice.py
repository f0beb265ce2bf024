"""The first roll counts, whatever becomes of the words beside it."""

import pytest

from adjudicator.kit.parts import Rewording
from adjudicator.kit.rewording import Study
from adjudicator.text.phrases import say
from tests.games.nomic.support import NomicTable

UNCLEAR = "Жмых на жмыхе"
READINGS = {
    "left to the grammar": None,
    "asked": Rewording(0, "Пас", [say("text", text="Пас")]),
    "dismissed": Rewording(0, ""),
}


@pytest.fixture(params=READINGS)
def table(request, monkeypatch):
    rewording = READINGS[request.param]
    monkeypatch.setattr(
        Study, "rewording", lambda study: rewording if study.message.words == UNCLEAR else None
    )
    return NomicTable()


def test_unclear_words_are_no_free_roll_for_income(table):
    table.post("Alu", f"[b]{UNCLEAR}[/b] ##2d6##", [[1, 1]])
    assert table.post("Alu", "[b]Кидаю кубики[/b] ##2d6##", [[6, 6]]).rules() == ["202.reroll"]
    assert table.close()["players.Alu.points"] == 12 + 2


def test_nor_in_a_duel(table):
    table.order("Alu", "Назначаю сражение: Вера и Гром").order("Вера", UNCLEAR, (1, 10))
    assert table.post("Вера", "##1d10##", [[10]]).rules() == ["216.reroll"]


def test_bare_dice_after_an_order_that_lacked_them_are_its_roll():
    table = NomicTable().order("Alu", "Кидаю кубики").post("Alu", "##2d6##", [[1, 2]])
    assert table.post("Alu", "##2d6##", [[6, 6]]).close()["players.Alu.points"] == 12 + 3


def test_a_worded_roll_is_heard_once():
    table = NomicTable().post("Alu", "[b]Кидаю кубики[/b] ##2d6##", [[1, 2]])
    assert len(table.replay().verdicts["1"].outcomes) == 1
