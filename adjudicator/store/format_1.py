"""The closed turns of a database of format 1, which kept a status per post and the position.

Nothing here asks today's reader, which may read those posts in any other way.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from adjudicator.engine import deltas, stored
from adjudicator.engine.record import Json, LoggedPost, Record, Route, Settings, post_number
from adjudicator.engine.verdicts import Status
from adjudicator.reading.patterns import pattern
from adjudicator.store import log
from adjudicator.store.database import Store


class OldTurn(NamedTuple):
    seq: int
    number: int
    version: str
    # By post, in order. The last one closed the turn.
    statuses: dict[str, Status]
    position: Json

    @property
    def closed_by(self) -> str:
        return next(reversed(self.statuses))


class _Judged(Struct):
    verdicts: dict[str, Status]
    position: dict[str, Json]


class _Ruling(NamedTuple):
    # The first post that it bears on, and the stretch of the log in which it was in force.
    place: int
    given: int
    withdrawn: int | None


def turns(store: Store, record: Record) -> list[OldTurn]:
    """Each ruling on a closed turn left another record of it. These are the ones in force."""
    posts = [one for one in record.entries if isinstance(one, LoggedPost)]
    labels, rulings = [one.label for one in posts], list(_rulings(store, record, posts))
    start, recorded = log.terms(store)[0].seq, list(_recorded(store))[::-1]
    found: list[OldTurn] = []
    first = 0

    def is_in_force(turn: OldTurn) -> bool:
        end = first + len(turn.statuses)
        if turn.seq < start or list(turn.statuses) != labels[first:end]:
            return False
        return all(
            (one.given < turn.seq < (one.withdrawn or turn.seq + 1)) == (not one.withdrawn)
            for one in rulings
            if one.place < end
        )

    while turn := next(filter(is_in_force, recorded), None):
        found.append(turn)
        first += len(turn.statuses)
    return found


def _recorded(store: Store) -> Iterator[OldTurn]:
    position = None
    for row in store.rows("turn"):
        judged = stored.decode(store.raw(row), _Judged, f"entry {row.seq} of its log")
        # Its changes are from the record just before it, which the same run wrote.
        position = deltas.applied(position, judged.position)
        yield OldTurn(row.seq, row.body["turn"], row.body["version"], judged.verdicts, position)


def _rulings(store: Store, record: Record, posts: list[LoggedPost]) -> Iterator[_Ruling]:
    settings = [record.settings, *(one for one in record.entries if isinstance(one, Settings))]
    trips = {trip for one in settings for trip in one.gm}
    withdrawals = store.rows("withdrawal")
    earlier: dict[str, list[tuple[int, int]]] = {}
    for place, entry in enumerate(posts):
        earlier.setdefault(post_number(entry.label), []).append((place, entry.thread))
        if entry.route is not Route.RULING and entry.post.trip not in trips:
            continue
        words = "\n".join(entry.post.bold) or entry.post.text * (not record.bold_orders)
        pieces: list[tuple[str, int | None]] = []
        for row in withdrawals:
            if row.body["label"] == entry.label:
                words = words.replace(row.body["words"], "\n")
                pieces.append((row.body["words"], row.seq))
                yield _Ruling(place, entry.logged, row.seq)
        pieces += [(sentence, None) for sentence in re.split(r"[.!?\n]", words)]
        for sentence, withdrawn in pieces:
            for name in (
                _named(sentence, entry) if pattern("format_1.ruling").search(sentence) else ()
            ):
                known = earlier.get(name, [])
                for at, _ in [one for one in known if one[1] == entry.thread] or known:
                    yield _Ruling(at, entry.logged, withdrawn)


def _named(sentence: str, entry: LoggedPost) -> set[str]:
    """After a colon comes the reading or the reason; with no link, the post's only one counts."""
    anywhere = set(pattern("link").findall(entry.post.text))
    links = pattern("link").findall(sentence.partition(":")[0]) or (
        anywhere if len(anywhere) == 1 else ()
    )
    return {"m" * bool(inbox) + number for inbox, number in links}
