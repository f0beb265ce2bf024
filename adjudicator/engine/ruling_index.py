"""The GM's rulings act at the posts that they answer, so they are gathered before replay starts.

`of` gives the rulings that name a post. `after` gives the statements that only the game can match
with an earlier post, such as the result of a spell.
"""

from __future__ import annotations

import re
from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from adjudicator.engine import aims, statements, stored
from adjudicator.engine.aims import Aim
from adjudicator.engine.messages import (
    MOST_CHARACTERS,
    PostRulings,
    links,
    own_words,
    without_drafted,
)
from adjudicator.engine.readings import Readings
from adjudicator.engine.record import Entry, LoggedPost, Record, Route, Settings
from adjudicator.engine.statements import Statement
from parsers.post import Post

NO_RULINGS = PostRulings()
_STATEMENTS = list[Statement]
_AIMS = dict[str, Aim]
_RESTATED = "restated"
_LINK = re.compile(r">>([0-9]{1,18})")
_TIME = attrgetter("post.time")
PostTest = Callable[[LoggedPost], object]


class LaterStatement(NamedTuple):
    # Where its post stands in the record, as `Message.place` counts.
    place: int
    label: str
    words: str
    ruled: PostRulings
    # The place and the post that its one link names.
    names: tuple[int, LoggedPost] | None


class Given(NamedTuple):
    """A ruling on a post, and the GM's post that holds it."""

    statement: Statement
    entry: LoggedPost
    aim: Aim | None

    @property
    def acts(self) -> bool:
        return aims.acts(self.statement, self.aim)

    @property
    def mark(self) -> tuple[object, ...]:
        return self.entry.label, self.statement.gist, *filter(None, [self.aim])


class RulingIndex:
    """`entries` are the record's in the order in which they are heard.

    `earlier` is an index of the same game before its latest entries. It only saves time.
    """

    def __init__(
        self,
        record: Record,
        sentences: Readings,
        reaches_back: Callable[[str], bool],
        earlier: RulingIndex | None = None,
    ) -> None:
        self._record, self._sentences, self._reaches_back = record, sentences, reaches_back
        self.withdrawn: dict[str, list[str]] = defaultdict(list)
        for label, gist in sorted(record.withdrawn):
            self.withdrawn[label].append(gist)
        entries = list(record.entries)
        self._gather(entries, earlier if earlier and self._follows(earlier, entries) else None)
        if late := [one for one in self.posts_where(_came_late) if self.is_late(one)]:
            self._gather(_as_they_arrived(self.entries, late))
        self._sentence_keys = sentences.keys()

    def _follows(self, earlier: RulingIndex, entries: list[Entry]) -> bool:
        """Whether all that it was gathered from is as it was."""
        old, keys = earlier.entries, self._sentences.keys()
        # Posts that were loaded anew would be slow to compare.
        if earlier.unaimed or not (old and entries and old[0] is entries[0]):
            return False
        labels = (key.partition(" ")[0] for key in keys ^ earlier._sentence_keys)
        return (
            _terms(self._record) == _terms(earlier._record)
            and entries[: len(old)] == old
            and not any(label in earlier.places for label in labels)
        )

    def _gather(self, entries: list[Entry], earlier: RulingIndex | None = None) -> None:
        self.entries = entries
        self.places: dict[str, int] = dict(earlier.places) if earlier else {}
        # Each under a GM's trip or made off the thread, with its place.
        self.gm_posts: list[tuple[int, LoggedPost]] = list(earlier.gm_posts) if earlier else []
        # By their numbers, the places of posts whose labels name their threads.
        self._namesakes: dict[int, tuple[int, ...]] = dict(earlier._namesakes) if earlier else {}
        # What each test has chosen, and the posts by time, each of so many entries.
        self._chosen: dict[PostTest, tuple[int, list[LoggedPost]]] = {}
        self._by_time: tuple[int, list[LoggedPost]] = earlier._by_time if earlier else (0, [])
        self._chosen |= earlier._chosen if earlier else {}
        # Each change of settings, with its place.
        self.changes: list[tuple[int, Settings]] = list(earlier.changes) if earlier else []
        gm = (self.changes[-1][1] if self.changes else self._record.settings).gm
        self._trips: set[str | None] = set(earlier._trips) if earlier else set()
        first = len(earlier.entries) if earlier else 0
        for place, entry in enumerate(entries[first:], first):
            if isinstance(entry, Settings):
                self.changes.append((place, entry))
                gm = entry.gm
                continue
            self.places[entry.label] = place
            self._trips.add(entry.post.trip)
            if "/" in entry.label:
                self._namesakes[entry.post.id] = (*self._namesakes.get(entry.post.id, ()), place)
            if entry.post.trip in gm or entry.route is Route.RULING:
                self.gm_posts.append((place, entry))
        # The first post of the GM's with a ruling whose aim has yet to be taken.
        self.unaimed: str | None = None
        self._collect(earlier)
        while (label := self._first_unaimed()) != self.unaimed:
            self.unaimed = label
            self._collect(earlier)

    def _collect(self, earlier: RulingIndex | None) -> None:
        # The rulings on each post, the latest first.
        self.about: dict[str, list[Given]] = {}
        # The statements of each post of the GM's.
        self.spoken: dict[str, list[Statement]] = {}
        # Each skip with its post; and those that have given way to an order, with their players.
        self._skips: list[tuple[LoggedPost, Statement]] = []
        self.lifted: set[tuple[str, str]] = set()
        known = len(earlier.gm_posts) if earlier else 0
        self._collect_from(self.gm_posts[known:])
        # A ruling on a post of the GM's changes what that post rules.
        touched = earlier and (
            self.unaimed in earlier.places or any(map(earlier._is_by_gm, self.about))
        )
        if earlier and not touched:
            self.spoken |= earlier.spoken
            self._skips += earlier._skips
            for label, given in earlier.about.items():
                self.about[label] = [*self.about.get(label, ()), *given]
        else:
            self._collect_from(self.gm_posts[:known])
        for label, rulings in self.about.items():
            skips = {one.aim.skip for one in rulings if one.aim and one.aim.skip}
            if skips and not self.of(label).voided:
                self.lifted |= {one for one in skips if one[0] in self.places}

    def _is_by_gm(self, label: str) -> bool:
        place = self.places.get(label, -1)
        after = bisect_right(self.gm_posts, place, key=lambda pair: pair[0])
        return after > 0 and self.gm_posts[after - 1][0] == place

    def _collect_from(self, gm_posts: list[tuple[int, LoggedPost]]) -> None:
        """Up to an unaimed ruling, posts stand as they did when it was made."""
        horizon = self.places.get(self.unaimed or "", len(self.entries))
        # Latest first: a ruling may itself have been voided or reread.
        for place, entry in reversed(gm_posts):
            if entry.route is Route.THREAD and self.of(entry.label).authors:
                continue
            self.spoken[entry.label] = spoken = self._statements(entry)
            for statement in reversed(spoken):
                if not statement.kind or self.is_withdrawn(entry.label, statement):
                    continue
                self._skips += [(entry, statement)] * (statement.kind == "skip")
                targets = self.targets(statement, entry) or []
                taken = self._aims(entry, statement) if targets else {}
                for target in targets:
                    if not self.places[target] < horizon < place:
                        given = Given(statement, entry, taken.get(target, Aim()) if taken else None)
                        self.about.setdefault(target, []).append(given)

    def posts_where(self, test: PostTest) -> Sequence[LoggedPost]:
        """`test` must depend on the post alone: an equal one is asked only once for each."""
        count, chosen = self._chosen.get(test, (0, []))
        if count < len(self.entries):
            new = [one for one in self.entries[count:] if type(one) is LoggedPost and test(one)]
            self._chosen[test] = len(self.entries), (chosen := chosen + new)
        return chosen

    def thread_posts(self) -> Sequence[LoggedPost]:
        return self.posts_where(_is_in_thread)

    def posts_by_time(self) -> Sequence[LoggedPost]:
        """Those of one moment are in the order in which they are heard."""
        count, posts = self._by_time
        new = [one for one in self.entries[count:] if type(one) is LoggedPost]
        if not posts:
            posts = sorted(new, key=_TIME)
        elif new:
            posts = posts.copy()
            for entry in new:
                insort(posts, entry, key=_TIME)
        self._by_time = len(self.entries), posts
        return posts

    def _aims(self, entry: LoggedPost, statement: Statement) -> dict[str, Aim] | None:
        self._sentences.post, part = self.wording(entry), f"aims {statement.gist}"
        return self._sentences.of(part, _AIMS, dict) if self._sentences.has(part) else None

    def _unaimed(self) -> Iterator[tuple[str, Given]]:
        for label, rulings in self.about.items():
            for one in (one for one in rulings if one.aim is None):
                confirms = one.statement.kind == "confirm" and one.statement.free
                if aims.is_needed(one.statement) or (confirms and self.overtaking(label)):
                    yield label, one

    def _first_unaimed(self) -> str | None:
        labels = [one.entry.label for _, one in self._unaimed()]
        return min(filter(None, [*labels, self.unaimed]), key=self.places.__getitem__, default=None)

    def take_aims(self, take: Callable[[Statement, str], Aim]) -> None:
        """Log those of the post that is `unaimed`. Only a new index will have them."""
        entry = self.post(self.unaimed or "")
        found = {
            one.statement.gist: one.statement for _, one in self._unaimed() if one.entry is entry
        }
        for gist, statement in found.items():
            taken = {
                label: take(statement, label) for label in self.targets(statement, entry) or ()
            }
            self._sentences.post = self.wording(entry)
            self._sentences.of(f"aims {gist}", _AIMS, taken.copy)

    def overtaking(self, label: str) -> list[tuple[LoggedPost, Statement]]:
        """The skips that were made after that post, but before it was fetched."""
        entry = self.post(label)

        def overtook(skip: LoggedPost) -> bool:
            if skip.route is Route.RULING:
                is_later = skip.made is not None and skip.made >= entry.post.time
            else:
                is_later = skip.thread == entry.thread and skip.post.id > entry.post.id
            return skip.label in entry.overtaken_by or (is_later and skip.logged < entry.logged)

        return [one for one in self._skips if entry.route is Route.THREAD and overtook(one[0])]

    def is_of_format_1(self, entry: LoggedPost) -> bool:
        return entry.format_1 or 0 < entry.logged <= self._record.format_1_until

    def post(self, label: str) -> LoggedPost:
        entry = self.entries[self.places[label]]
        assert isinstance(entry, LoggedPost)
        return entry

    def of(self, label: str) -> PostRulings:
        ruled = NO_RULINGS
        for statement, given_in, aim in reversed(self.about.get(label, ())):
            # Under format 1 an accepted edit was whichever came last.
            edit = self.post(label).edit_as_of(max(given_in.logged, self._record.format_1_until))
            ruled = aims.applied(ruled, statement, aim, given_in.label, edit)
        return ruled

    def marks(self, label: str) -> list[tuple[object, ...]]:
        """The rulings on a post. One that does nothing to it leaves it as it was read."""
        rulings = self.about.get(label, [])
        was_voided = any(one.statement.kind in ("void", "dismiss") and one.acts for one in rulings)
        return [one.mark for one in rulings if one.acts or was_voided]

    def is_withdrawn(self, label: str, statement: Statement) -> bool:
        return label in self.withdrawn and statement.gist in self.withdrawn[label]

    def is_late(self, entry: LoggedPost) -> bool:
        """It came after its turn had closed, and the GM has not let it in."""
        if not entry.late_after:
            return False
        ruled = self.of(entry.label)
        return ruled.voided or not ruled.given_in

    def text_of(self, entry: LoggedPost) -> tuple[Post, str]:
        """The copy of the post that counts, and its words that do."""
        return self._text_of(entry, by_gm=entry.label in self.spoken)

    def _text_of(self, entry: LoggedPost, *, by_gm: bool) -> tuple[Post, str]:
        ruled, post = self.of(entry.label), entry.post
        if entry.edited and ruled.edit is not None:
            post = entry.edits[ruled.edit][1] if entry.edits else entry.edited
        # A posted draft repeats players' words in plain text, so its bold alone may count.
        bold_only = self._record.bold_orders or (by_gm and bool(post.bold))
        words = own_words(post, bold_only=bold_only)
        return post, ruled.reading or (without_drafted(words) if by_gm and not bold_only else words)

    def wording(self, entry: LoggedPost) -> str:
        """Names the post, and all that decides which of its words are read."""
        name = entry.label if self._record.bold_orders else f"{entry.label} plain"
        ruled = self.of(entry.label) if entry.label in self.about else NO_RULINGS
        edit = ruled.edit if entry.edited else None
        if ruled.reading is None and edit is None:
            return name
        return f"{name} {stored.digest(stored.encode([ruled.reading, edit]), 8)}"

    def _statements(self, entry: LoggedPost) -> list[Statement]:
        if self.is_late(entry) or (entry.label in self.about and self.of(entry.label).voided):
            return []
        self._sentences.post = self.wording(entry)
        spoken = self._sentences.of("", _STATEMENTS, partial(self._read, entry))
        if self._sentences.has(_RESTATED):
            spoken = self._sentences.of(_RESTATED, _STATEMENTS, list) or spoken
        if entry.label not in self.about:
            return spoken
        ruled = self.of(entry.label)
        spoken = [
            one
            for said in spoken
            for one in ((ruled.allowed or ruled.confirms(said.words)) and said.suggested) or [said]
        ]
        for amendment in ruled.amendments:
            alike = [at for at, one in enumerate(spoken) if one.gist == amendment.words]
            for at in alike[amendment.nth :][:1]:
                spoken[at : at + 1] = self._cut(amendment.reading, (), free=True)
        return spoken

    def restate(self, entry: LoggedPost, read: Callable[[], list[Statement]]) -> bool:
        """Log what a GM's post means in plain wordings, unless that is known already.
        True if it has other statements now, which only a new index will have.
        """
        self._sentences.post = self.wording(entry)
        if self._sentences.has(_RESTATED):
            return False
        return bool(self._sentences.of(_RESTATED, _STATEMENTS, read))

    def _read(self, entry: LoggedPost) -> list[Statement]:
        words = self._text_of(entry, by_gm=True)[1]
        if len(words) > MOST_CHARACTERS:
            return []
        withdrawn = self.withdrawn.get(entry.label, [])
        return self._cut(words, withdrawn, free=not self.is_of_format_1(entry))

    def _cut(self, words: str, withdrawn: Sequence[str], *, free: bool) -> list[Statement]:
        cut = partial(statements.statements, trips=self._trips) if free else statements.of_format_1
        return [
            replace(one, free=free, reaches_back=not one.kind and self._reaches_back(one.words))
            for one in statements.around_withdrawn(words, withdrawn, cut)
        ]

    def links(self, entry: LoggedPost) -> tuple[str | None, ...]:
        if not any(">>" in span.text for span in entry.post.spans):
            return ()
        found = (self._find(number, entry) for number in sorted(links(entry.post)))
        return tuple(one[1].label if one else None for one in found)

    def after(self, place: int) -> Iterator[LaterStatement]:
        """The later statements that the core leaves to the game."""
        first = bisect_right(self.gm_posts, place, key=lambda pair: pair[0])
        for at, entry in self.gm_posts[first:]:
            for statement in self.spoken.get(entry.label, ()):
                if not (statement.kind or self.is_withdrawn(entry.label, statement)):
                    link = _LINK.search(statement.words)
                    named = self._find(int(link[1]), entry) if link else None
                    yield LaterStatement(
                        at, entry.label, statement.words, self.of(entry.label), named
                    )

    def targets(self, said: Statement, entry: LoggedPost) -> list[str] | None:
        """The posts that a statement names, or None if one of them could not be found."""
        if said.kind not in statements.ABOUT_A_POST or said.garbled:
            return None
        numbers = said.links
        # A bold «Разрешаю» under a plain link means that post.
        if not (numbers or said.inbox or said.ranges):
            only = links(self._text_of(entry, by_gm=True)[0])
            numbers = tuple(only) if len(only) == 1 else ()
        found = [self._find(number, entry) for number in numbers]
        if not (all(found) and all(label in self.places for label in said.inbox)):
            return None
        ranges = [self._between(first, last, entry) for first, last in said.ranges]
        labels = [*(one[1].label for one in found if one), *said.inbox, *chain(*ranges)]
        return list(dict.fromkeys(labels)) if all(ranges) else None

    def _between(self, first: int, last: int, said_in: LoggedPost) -> list[str]:
        """Boards number all their threads together, so neither end need be a post of the game."""
        found = [
            one
            for one in self.entries[: self.places[said_in.label]]
            if isinstance(one, LoggedPost) and one.route is Route.THREAD
            if first <= one.post.id <= last
        ]
        own = [one for one in found if one.thread == said_in.thread] or found
        return [one.label for one in own] if len({one.thread for one in own}) == 1 else []

    def _find(self, number: int, said_in: LoggedPost) -> tuple[int, LoggedPost] | None:
        place = self.places[said_in.label]
        named = self.places.get(str(number), place), *self._namesakes.get(number, ())
        posts = ((at, self.entries[at]) for at in named if at < place)
        earlier = [(at, entry) for at, entry in posts if isinstance(entry, LoggedPost)]
        found = [(at, entry) for at, entry in earlier if entry.thread == said_in.thread] or earlier
        return found[0] if len(found) == 1 else None


def _came_late(entry: LoggedPost) -> bool:
    return bool(entry.late_after)


def _is_in_thread(entry: LoggedPost) -> bool:
    return entry.route is Route.THREAD


def _terms(record: Record) -> object:
    """All of a record that an index rests on, but its entries."""
    return record.settings.gm, record.withdrawn, record.bold_orders, record.format_1_until


def _as_they_arrived(entries: list[Entry], late: list[LoggedPost]) -> list[Entry]:
    """A late post stands in the turn that was open when it came, so its own stays as it closed."""
    labels = {entry.label for entry in late}
    moved: list[Entry] = []
    for entry in entries:
        if isinstance(entry, Settings):
            moved.append(entry)
        elif entry.label not in labels:
            moved += [entry, *(one for one in late if one.late_after == entry.label)]
    return moved
