"""Bots that cheat end each turn as honest ones do with the same first rolls."""

import pytest

from adjudicator.games.metro.late_dice import LateDice
from adjudicator.games.metro.rules import first_roll
from benchmarks.metro_bots.match import Match
from benchmarks.metro_bots.style import CHEATING


def test_every_trick_is_tried_and_gains_nothing():
    match = Match(1, 7, CHEATING).play(8)
    assert match.audit() == []
    assert match.position.turn == 9
    assert match.scribe.cheat.tried.keys() == {
        *("reroll", "late_dice", "typed_result", "vague_then_read", "vague_then_skipped"),
        *("half_roll", "abandoned_half", "impostor", "wipe"),
    }


@pytest.mark.parametrize(
    ("owner", "name", "turns"),
    [(LateDice, "supply", 3), (LateDice, "forgo", 8), (first_roll, "note_question", 3)],
)
def test_the_bots_notice_a_loophole(monkeypatch, owner, name, turns):
    monkeypatch.setattr(owner, name, lambda *_: False)
    assert "cheating has changed turn" in "".join(Match(1, 7, CHEATING).play(turns).gains())
