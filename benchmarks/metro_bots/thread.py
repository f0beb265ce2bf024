"""A thread that is judged post by post as it grows."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from typing import Any, NamedTuple

from adjudicator.core.consents import Consents
from adjudicator.core.drafts import Section
from adjudicator.core.phrases import Dice
from adjudicator.core.reading.tokens import spelling
from adjudicator.core.record import LoggedPost, Record, Settings
from adjudicator.core.replay import Replay
from adjudicator.core.verdicts import Verdict
from adjudicator.games.metro.game import Metro
from adjudicator.games.metro.position import Position
from adjudicator.outputs import draft
from parsers.board import Options
from parsers.boards import BOARDS
from parsers.boards.transcript import FORMAT
from parsers.post import Roll

GM_NAME, GM_TRIP = "ГМ", "!GameMaster"
BOARD = BOARDS["transcript"]
_EPOCH = datetime.fromisoformat("2026-03-01T12:00:00+03:00")
_DICE = re.compile(r"##([0-9]+)d([0-9]+)##")


class Writing(NamedTuple):
    name: str
    trip: str | None
    text: str
    rolls: Sequence[Roll] = ()
    files: int = 0


def dice_in(text: str) -> list[Dice]:
    return [Dice(int(number), int(sides)) for number, sides in _DICE.findall(text)]


class Thread(Replay):
    """A replay that takes further posts, so that a game of n posts costs n and not n²."""

    def __init__(self, start: Any, rules: Mapping[str, Any]) -> None:
        self.entries: list[LoggedPost] = []
        super().__init__(Metro, Record(start, Settings((GM_TRIP,), rules), self.entries))
        assert isinstance(self.game, Metro)
        self.position: Position = self.game._position
        self._master = self.game._master
        self._posts: list[dict[str, Any]] = []
        self._told: set[str] = set()

    @property
    def next_label(self) -> str:
        return str(len(self._posts) + 1)

    def post(self, *writings: Writing) -> Verdict:
        """The first one's verdict. A ruling that names a post must come in one call with it."""
        first = len(self.entries)
        self.entries += map(self._logged, writings)
        self._consents = Consents(replace(self.record, entries=self.entries[first:]))
        for place, entry in enumerate(self.entries[first:], first):
            self._hear(entry, place, True)
            self.court.journal.commit()
            self.court.closing.clear()
            if entry.post.trip == GM_TRIP:
                self._told.update(map(spelling, entry.post.text.splitlines()))
        return self.verdicts[self.entries[first].label]

    def draft(self) -> list[str]:
        """As `adjudicator draft` gives it, from this turn's verdicts alone."""
        opening = self._master.opened_by
        later = takewhile(lambda one: one.label != opening, reversed(self.verdicts.values()))
        verdicts = [*later, *([self.verdicts[opening]] if opening else [])][::-1]
        return self.typed(self.game.draft([verdict.public() for verdict in verdicts]).sections)

    def typed(self, sections: Sequence[Section]) -> list[str]:
        return draft.posts(sections, self.catalogue, BOARD.markup, self._told)

    def transcript(self) -> dict[str, Any]:
        return {"format": FORMAT, "posts": self._posts}

    def _logged(self, writing: Writing) -> LoggedPost:
        number = len(self._posts) + 1
        post = {
            "id": number,
            "time": (_EPOCH + timedelta(minutes=number)).isoformat(),
            "name": writing.name,
            "trip": writing.trip,
            "text": writing.text,
            "rolls": [
                {"dice": roll.dice, "faces": list(roll.faces or ()), "total": roll.total}
                for roll in writing.rolls
            ],
            "files": writing.files,
        }
        self._posts.append(post)
        return LoggedPost(str(number), 1, BOARD.read(json.dumps(post), Options(UTC)))
