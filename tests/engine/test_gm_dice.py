"""The hidden die that a GM asks for."""

import re

import pytest

from adjudicator.engine import hidden
from tests.games.nomic.support import NomicTable
from tests.support.play import Table


@pytest.mark.parametrize("game", [Table, NomicTable])
def test_a_roll_is_secret_until_revealed_and_then_checks(game, cli, lay_out):
    table = game().post("GM", "Играем.")
    lay_out(table)
    shown, seed = (
        cli("rule", "Тайный бросок: 2d1000 погода").out,
        cli("seed", "--reveal").out.strip(),
    )
    faces = [hidden.face(seed, f"gm/1/{at}", 1000) for at in (1, 2)]
    assert f"выпало {faces[0]}, {faces[1]}, в сумме {sum(faces)}" in shown
    draft = cli("draft").out
    assert "тайный бросок № 1, 2d1000: погода" in draft and draft.count("sha256") == 1
    assert "выпало" not in draft + cli("verify").out
    lay_out(table.post("GM", draft))
    assert cli("rule", "Раскрыть бросок 1").status == 0
    revealed = cli("draft").out
    lay_out(table.post("GM", revealed))
    assert "Rolls checked: 2. Wrong: 0." in cli("check-rolls", "thread.json", "--seed", seed).out
    table.posts[-1]["text"] = re.sub(r"is [0-9]+", "is 1001", revealed, count=1)
    lay_out(table)
    assert cli("check-rolls", "thread.json", "--seed", seed).status == 1


def test_asking_again_in_other_words_gives_the_same_face():
    table = NomicTable().order("GM", "Тайный бросок: d1000").order("GM", "Отменяю >>1")
    first = NomicTable().order("GM", "Скрытый бросок 1д1000 на удачу").replay().court.hidden_rolls
    assert table.order("GM", "Тайный бросок: d1000").replay().court.hidden_rolls == first
    assert (
        table.order("GM", "Тайный бросок: d1000").replay().court.hidden_rolls[-1].event == "gm/2/1"
    )


@pytest.mark.parametrize("dice", ["погода", "1d1", "99d6", "1d6+2", "1d6 и 1d8"])
def test_dice_that_cannot_be_rolled_are_a_question(dice):
    table = Table().order("GM", f"Тайный бросок: {dice}")
    assert table.status() == "question" and not table.replay().court.hidden_rolls


def test_a_bundle_shows_no_face(cli, lay_out):
    lay_out(Table().order("GM", "Тайный бросок: d6").order("GM", "Раскрыть тайные броски"))
    assert cli("export").status == 0
    replayed = cli("replay", "bundle.json", "thread.json")
    assert replayed.status == 0 and "выпало" not in replayed.out
