"""«Игра окончена» in the GM's own words."""

from __future__ import annotations

from adjudicator.engine.free_words.speech import Paraphrase, Speech
from adjudicator.reading.gm.cues import COMMON


def read(speech: Speech) -> list[Paraphrase]:
    cues = speech.hits(COMMON, "end")
    # It discloses the seed, and «на сегодня игра закончена» is only a pause.
    sure = not (speech.players or speech.hits(COMMON, "pause"))
    return [Paraphrase(COMMON.form("end"), cues, sure)] if cues else []
