"""Rulings that name a post act at that post, so they are gathered before replay starts."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from adjudicator.core import rulings
from adjudicator.core.docket import Docket, Foreseen
from adjudicator.core.messages import MOST_CHARACTERS, Consent, links, own_words
from adjudicator.core.record import LoggedPost, Record, Route, Settings
from adjudicator.core.rulings import Statement
from parsers.post import Post

NO_CONSENT = Consent()
_LINK = re.compile(r">>([0-9]{1,18})")


def is_gm(entry: LoggedPost, settings: Settings) -> bool:
    return entry.route is Route.RULING or entry.post.trip in settings.gm


@dataclass(slots=True)
class Consents:
    record: Record
    # For each post of the GM's, its statements and the posts that each names.
    statements: dict[str, list[tuple[Statement, list[str] | None]]] = field(default_factory=dict)
    _about: dict[str, list[tuple[Statement, str]]] = field(default_factory=dict)
    _by_id: dict[int, list[tuple[int, LoggedPost]]] = field(default_factory=dict)
    _inbox: set[str] = field(default_factory=set)
    _foreseen: list[Foreseen] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._about, self._by_id = defaultdict(list), defaultdict(list)
        # Latest first: a ruling may itself have been voided or reread.
        for place, entry in reversed(list(self._gm_posts())):
            post, words = self.text_of(entry, by_gm=True)
            unheard = self.of(entry.label).voided or len(words) > MOST_CHARACTERS
            spoken = [] if unheard else list(rulings.statements(words))
            heard = [(one, self._targets(one, post, entry.thread, place)) for one in spoken]
            self.statements[entry.label] = heard
            for statement, targets in reversed(heard):
                if (entry.label, statement.gist) in self.record.withdrawn:
                    continue
                for target in targets or ():
                    self._about[target].append((statement, entry.label))
                if statement.kind is None:
                    link = _LINK.search(statement.words)
                    named = self._find(int(link[1]), entry.thread, place) if link else None
                    consent = self.of(entry.label)
                    foreseen = Foreseen(place, entry.label, statement.words, consent, named)
                    self._foreseen.append(foreseen)

    def docket(self) -> Docket:
        return Docket(self._foreseen[::-1])

    def of(self, label: str) -> Consent:
        consent = NO_CONSENT
        for statement, given_in in reversed(self._about.get(label, ())):
            consent = rulings.with_ruling(consent, statement, given_in)
        return consent

    def agrees_with(self, earlier: Consents, labels: Container[str]) -> bool:
        """Whether those posts have just the rulings that they had."""
        named = (label for label in (*self._about, *earlier._about) if label in labels)
        return all(self._about.get(label) == earlier._about.get(label) for label in named)

    def text_of(self, entry: LoggedPost, *, by_gm: bool) -> tuple[Post, str]:
        """The copy of the post that counts, and its words that do."""
        consent = self.of(entry.label)
        post = entry.edited if entry.edited and consent.edit_accepted else entry.post
        # A posted draft repeats players' words in plain text, so its bold alone may count.
        bold_only = self.record.bold_orders or (by_gm and bool(post.bold))
        return post, consent.reading or own_words(post, bold_only=bold_only)

    def linked(self, entry: LoggedPost, place: int) -> tuple[str, ...]:
        if not any(">>" in span.text for span in entry.post.spans):
            return ()
        found = (self._find(number, entry.thread, place) for number in sorted(links(entry.post)))
        return tuple(one[1].label for one in found if one)

    def _gm_posts(self) -> Iterator[tuple[int, LoggedPost]]:
        settings = self.record.settings
        for place, entry in enumerate(self.record.entries):
            if isinstance(entry, Settings):
                settings = entry
                continue
            if entry.route is Route.THREAD:
                self._by_id[entry.post.id].append((place, entry))
            elif entry.route is Route.INBOX:
                self._inbox.add(entry.label)
            if is_gm(entry, settings):
                yield place, entry

    def _targets(self, said: Statement, post: Post, thread: int, place: int) -> list[str] | None:
        if said.kind not in rulings.ABOUT_A_POST or said.garbled:
            return None
        # A bold «Разрешаю» under a plain link means that post.
        implied = () if said.inbox or said.links or len(only := links(post)) != 1 else tuple(only)
        found = [self._find(number, thread, place) for number in said.links or implied]
        if not (all(found) and self._inbox.issuperset(said.inbox)):
            return None
        return [*(one[1].label for one in found if one), *said.inbox]

    def _find(self, number: int, thread: int, place: int) -> tuple[int, LoggedPost] | None:
        earlier = [(at, entry) for at, entry in self._by_id.get(number, ()) if at < place]
        found = [(at, entry) for at, entry in earlier if entry.thread == thread] or earlier
        return found[0] if len(found) == 1 else None
