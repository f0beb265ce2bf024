"""What a turn is judged from, apart from the state before it. Only the GM can change these.

The digests are stored, so what goes into them is part of the database's format.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from adjudicator.engine import sealed, stored
from adjudicator.engine.record import LoggedPost, Record, post_number
from adjudicator.engine.ruling_index import RulingIndex
from adjudicator.reading.patterns import pattern


class TurnInputs:
    def __init__(self, record: Record, ruling_index: RulingIndex) -> None:
        self._ruling_index, entries = ruling_index, ruling_index.entries
        # For each entry, its label and whatever the GM has done to it.
        self.marks = [
            one.label
            if isinstance(one, LoggedPost)
            else stored.encode([one.gm, sorted(one.rules.items())]).decode()
            for one in entries
        ]
        opened = {
            label: sum(seal in record.letters for seal in seals)
            for label in (ruling_index.places if record.letters else ())
            if (seals := sealed.of_post(ruling_index.post(label).post))
        }
        for label in {
            *ruling_index.about,
            *ruling_index.withdrawn,
            *opened,
        } & ruling_index.places.keys():
            ruled = ruling_index.marks(label)
            edit = ruling_index.of(label).edit if ruling_index.post(label).edited else None
            changes = [ruled, edit, ruling_index.withdrawn.get(label), opened.get(label, 0)]
            if any(changes):
                self.marks[ruling_index.places[label]] += stored.encode(changes).decode()
        for label, player in sorted(ruling_index.lifted):
            self.marks[ruling_index.places[label]] += f" not {player}"
        if ruling_index.unaimed:
            # No turn that holds such a ruling can have closed yet.
            self.marks[ruling_index.places[ruling_index.unaimed]] += " unaimed"

    def digest(self, first: int, end: int, revised: Sequence[str], *, awaits_gm: bool) -> str:
        """Of the entries from `first` up to `end`."""
        marks, places = self.marks[first:end], self._ruling_index.places
        marks += [self.marks[places[label]] for label in revised if label in places]
        if awaits_gm:
            posts = (
                one for one in self._ruling_index.entries[first:end] if isinstance(one, LoggedPost)
            )
            numbers = {post_number(one.label).removeprefix("m") for one in posts}
            marks += [
                words
                for place, words in self._reaching_back
                if place >= end
                and (not (link := pattern("link").search(words)) or link[2] in numbers)
            ]
        return stored.digest("\n".join(marks).encode(), 8)

    @cached_property
    def _reaching_back(self) -> list[tuple[int, str]]:
        ruling_index = self._ruling_index
        return [
            (ruling_index.places[label], one.gist)
            for label, spoken in ruling_index.spoken.items()
            for one in spoken
            if one.reaches_back and not ruling_index.is_withdrawn(label, one)
        ]
