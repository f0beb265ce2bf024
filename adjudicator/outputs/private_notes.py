"""Private notes and the GM's sheet, as files."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from adjudicator.engine.replay import Replay
from parsers.markup import printable


def as_files(replay: Replay, asides: Sequence[str]) -> dict[str, str]:
    """Texts by file name; none for a game that keeps no secrets."""
    verdicts = [] if replay.rulebook.played_in_the_open else list(replay.verdicts.values())
    papers, words = replay.game.papers(verdicts), replay.catalogue.text
    texts = {}
    if papers.sheet:
        texts["gm-sheet.txt"] = _text([*map(words, papers.sheet), "", *asides])
    for player, note in papers.notes.items():
        name = "note-" + re.sub(r"[^\w-]", "_", player)[:60]
        # Some file systems ignore case, and one player must never get another's note.
        while f"{name}.txt".casefold() in map(str.casefold, texts):
            name += "_"
        texts[f"{name}.txt"] = _text(map(words, note))
    return texts


def _text(lines: Iterable[str]) -> str:
    return printable("\n".join(lines).strip()) + "\n"
