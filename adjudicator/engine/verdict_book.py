"""Every post's verdict. Those of closed turns are loaded only when asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import takewhile

from adjudicator.engine.verdicts import Verdict


class VerdictBook(Mapping[str, Verdict]):
    """`places` has every post of the record, in order; the book holds those before `heard`."""

    def __init__(
        self,
        places: Mapping[str, int] | None = None,
        load: Callable[[str], object] = lambda _: None,
    ) -> None:
        self.places, self.heard, self._load = {} if places is None else places, 0, load
        self.at_hand: dict[str, Verdict] = {}
        # Posts that have had an open question, and may still have.
        self.questioned: set[str] = set()

    def __getitem__(self, label: str) -> Verdict:
        if label not in self.at_hand and label in self:
            self._load(label)
        return self.at_hand[label]

    def __contains__(self, label: object) -> bool:
        return isinstance(label, str) and self.places.get(label, self.heard) < self.heard

    def __iter__(self) -> Iterator[str]:
        return takewhile(lambda label: self.places[label] < self.heard, self.places)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def questions(self) -> list[Verdict]:
        """Those with an open question, in order."""
        labels = sorted({*self.questioned, *self.at_hand}, key=self.places.__getitem__)
        return [verdict for label in labels if (verdict := self[label]).asks]
