"""Knowing a draft again when the GM has posted it, however he has edited it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec import Struct

from adjudicator.engine import stored
from adjudicator.engine.record import LoggedPost
from adjudicator.outputs.told import Told, Words
from adjudicator.reading.tokens import spelling
from parsers.markup import without_addresses


class OfferedLine(Struct, frozen=True, omit_defaults=True):
    # A mark for each row that it takes up.
    rows: list[str]
    # By subject, the facts that it tells.
    tells: dict[str, Words] = {}
    exact: bool = False
    # It is a correction, so its facts replace all that was told of its subject.
    corrects: bool = False


class Offer(Struct, frozen=True):
    """One post that was drafted for the GM."""

    rows: list[str]
    # Only those that tell something.
    lines: list[OfferedLine]


def mark(row: str) -> str:
    """What is left of a row however a board has spaced and styled it."""
    shown = without_addresses(row).replace(" (OP)", "", 1)
    return stored.digest(spelling(shown).encode(errors="replace"), 6)


def rows_of(entry: LoggedPost) -> set[str]:
    return {mark(row) for row in entry.post.text.splitlines() if row.strip()}


def account_for(
    entry: LoggedPost, offers: Sequence[Offer], told: Told, *, closes: bool
) -> set[str]:
    """Note what a post of the GM's has told, and return its rows that no offer explains.

    `offers` are those made before the post was first seen, the latest last.
    """
    rows = rows_of(entry)
    known = [one for one in offers if 2 * len(rows.intersection(one.rows)) >= len(one.rows)]
    unexplained, telling = set(rows), []
    # One post may hold several parts of a draft.
    while known:
        best = max(known[::-1], key=lambda one: _likeness(one, unexplained))
        if 2 * len(unexplained.intersection(best.rows)) < len(best.rows):
            break
        telling += [one for one in best.lines if not one.exact or rows.issuperset(one.rows)]
        unexplained -= set(best.rows)
        known.remove(best)
    copied = {tuple(line.rows): line for offer in offers for line in offer.lines}
    for line in copied.values():
        if unexplained.issuperset(line.rows):
            telling.append(line)
            unexplained -= set(line.rows)
    # A GM who closes a turn in his own words has had his chance to correct.
    if closes and offers and not telling:
        telling = [line for line in offers[-1].lines if line.corrects]
    note(entry.label, telling, told)
    return unexplained


def note(post: str, lines: Iterable[OfferedLine], told: Told) -> None:
    lines = list(lines)
    for subject in {one for line in lines for one in line.tells}:
        fresh = [line for line in lines if subject in line.tells]
        words = {} if any(line.corrects for line in fresh) else dict(told.words(subject))
        for line in fresh:
            words |= line.tells[subject]
        told.tell(post, subject, words)


def _likeness(offer: Offer, rows: set[str]) -> float:
    return len(rows.intersection(offer.rows)) / len(rows.union(offer.rows))
