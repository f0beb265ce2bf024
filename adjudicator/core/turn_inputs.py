"""What a turn is judged from, apart from the state before it. Only the GM can change these.

The digests are stored, so what goes into them is part of the database's format.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from adjudicator.core import sealed, stored
from adjudicator.core.consents import Consents
from adjudicator.core.record import LoggedPost, Record

_LINK = re.compile(r">>[mм]?([0-9]{1,18})")


class TurnInputs:
    def __init__(self, record: Record, consents: Consents) -> None:
        self._consents, entries = consents, consents.entries
        # For each entry, its label and whatever the GM has done to it.
        self.marks = [
            one.label
            if isinstance(one, LoggedPost)
            else stored.encode([one.gm, sorted(one.rules.items())]).decode()
            for one in entries
        ]
        opened = {
            label: sum(seal in record.letters for seal in seals)
            for label in (consents.places if record.letters else ())
            if (seals := sealed.of_post(consents.post(label).post))
        }
        for label in {*consents.about, *consents.withdrawn, *opened} & consents.places.keys():
            ruled = [(post.label, said.gist) for said, post in consents.about.get(label, ())]
            edit = consents.of(label).edit if consents.post(label).edited else None
            changes = [ruled, edit, consents.withdrawn.get(label), opened.get(label, 0)]
            if any(changes):
                self.marks[consents.places[label]] += stored.encode(changes).decode()

    def digest(self, first: int, end: int, revised: Sequence[str], *, awaits_gm: bool) -> str:
        """Of the entries from `first` up to `end`."""
        marks, places = self.marks[first:end], self._consents.places
        marks += [self.marks[places[label]] for label in revised if label in places]
        if awaits_gm:
            posts = (
                one for one in self._consents.entries[first:end] if isinstance(one, LoggedPost)
            )
            numbers = {one.label.rpartition("/")[2].removeprefix("m") for one in posts}
            marks += [
                words
                for place, words in self._reaching_back
                if place >= end and (not (link := _LINK.search(words)) or link[1] in numbers)
            ]
        return stored.digest("\n".join(marks).encode(), 8)

    @cached_property
    def _reaching_back(self) -> list[tuple[int, str]]:
        consents = self._consents
        return [
            (consents.places[label], one.gist)
            for label, spoken in consents.spoken.items()
            for one in spoken
            if one.reaches_back and not consents.is_withdrawn(label, one)
        ]
