"""A thread that is judged post by post as it grows."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from adjudicator.engine.court import Court
from adjudicator.engine.drafts import Line, Section
from adjudicator.engine.glossary import Glossary
from adjudicator.engine.post_hearer import Messages, PostHearer, RestatedError
from adjudicator.engine.readings import Readings
from adjudicator.engine.record import LoggedPost, Record, Settings
from adjudicator.engine.ruling_index import RulingIndex
from adjudicator.engine.verdict_book import VerdictBook
from adjudicator.engine.verdicts import Verdict
from adjudicator.games.metro.game import Metro
from adjudicator.outputs import layout, posted, wording
from adjudicator.text.phrases import Dice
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


def thrown(rolls: Iterable[Roll]) -> str:
    return " ".join(f"##{roll.dice}##" for roll in rolls)


class Thread:
    """Hears each post as it comes, so that a game of n posts costs n and not n²."""

    def __init__(self, start: Any, rules: Mapping[str, Any]) -> None:
        self.entries: list[LoggedPost] = []
        self.record = Record(start, Settings((GM_TRIP,), rules), self.entries)
        self._places: dict[str, int] = {}
        self.verdicts, self.glossary = VerdictBook(self._places), Glossary()
        self.court = Court(verdicts=self.verdicts)
        self.game = Metro(self.court, start, rules)
        self.position, self.catalogue = self.game.state, Metro.catalogue()
        self._wording = wording.for_posts(self.catalogue)
        self._posts: list[dict[str, Any]] = []
        # The rows of the GM's posts, and where the post that opened the turn stands.
        self._told: set[str] = set()
        self._opened = 0

    @property
    def next_label(self) -> str:
        return str(len(self._posts) + 1)

    def post(self, *writings: Writing) -> Verdict:
        """The first one's verdict. A ruling that names a post must come in one call with it."""
        entries, sentences = list(map(self._logged, writings)), Readings()
        for entry in entries:
            self._places[entry.label] = len(self.entries)
            self.entries.append(entry)
            if entry.post.trip == GM_TRIP:
                self._told |= posted.rows_of(entry)
        while True:
            try:
                self._hear(entries, sentences)
                self.court.journal.commit()
                return self.verdicts[entries[0].label]
            except RestatedError:
                self.court.journal.undo(0)

    def _hear(self, entries: list[LoggedPost], sentences: Readings) -> None:
        record = replace(self.record, entries=entries)
        ruling_index = RulingIndex(record, sentences, Metro.reaches_back)
        self.court.messages = messages = Messages(record, ruling_index, self.verdicts)
        hearer = PostHearer(self.game, self.court, self.glossary, ruling_index)
        for entry in entries:
            self.verdicts.heard = self._places[entry.label] + 1
            self.court.readings, self.court.closing = Readings(), None
            hearer.hear(entry, messages.add(entry, self.game), started=True)
            if self.court.closing is not None:
                self._opened = self._places[entry.label]

    def draft(self) -> list[str]:
        """As `adjudicator draft` gives it, from this turn's verdicts alone."""
        verdicts = [self.verdicts[one.label].public() for one in self.entries[self._opened :]]
        owed = self.game.draft(verdicts)
        return self.typed(owed.sections, owed.most)

    def typed(self, sections: Sequence[Section], most: int | None = None) -> list[str]:
        owed = [replace(one, lines=list(filter(self._is_owed, one.lines))) for one in sections]
        if most:
            owed = layout.within(most, owed, self._wording, BOARD.markup)
        return layout.posts(owed, self._wording, BOARD.markup)

    def _is_owed(self, line: Line) -> bool:
        rows = map(posted.mark, layout.rows(line, self._wording, BOARD.markup))
        return not (line.once and self._told.issuperset(rows))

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
