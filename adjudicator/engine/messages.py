"""A post as a game gets it: whose it is, which words count, and what the GM said of it."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import datetime

from adjudicator.engine.record import Route
from adjudicator.engine.sealed import Letter
from adjudicator.reading.patterns import pattern
from adjudicator.reading.tokens import GAP
from parsers.post import BOLD, Post, Roll

# Twice what any board takes in one post.
MOST_CHARACTERS = 30_000
_LINK = re.compile(r">>([0-9]{1,18})")


@dataclass(frozen=True, slots=True)
class PostRulings:
    """The GM's rulings on one post. They act at that post, however late they come."""

    allowed: bool = False
    confirmed: bool = False
    voided: bool = False
    reading: str | None = None
    # Which of the post's edits counts, if the GM has accepted one.
    edit: int | None = None
    # Labels of the posts that hold those rulings.
    given_in: tuple[str, ...] = ()
    # Voided as never having been an order, so nothing is said to be cancelled.
    dismissed: bool = False


@dataclass(frozen=True, slots=True)
class Message:
    label: str
    post: Post
    # The words that count as orders.
    words: str
    # The player that the trip proves, if any.
    player: str | None
    # The player that the name field claims without that trip, if any.
    claims: str | None = None
    ruled: PostRulings = PostRulings()
    # False where players cannot bold, so that `words` holds their story too.
    marked: bool = True
    route: Route = Route.THREAD
    # Where it stands in the log.
    place: int = 0
    # Its sealed orders; None for one that could not be opened.
    letters: tuple[Letter | None, ...] = ()
    # For each of its links, the earlier post's label, or None where there is no such post.
    links: tuple[str | None, ...] = ()

    @property
    def replies_to(self) -> tuple[str, ...]:
        return tuple(filter(None, self.links)) if self.words else ()

    @property
    def has_secret(self) -> bool:
        return bool(self.post.private or self.letters)

    @property
    def too_long(self) -> bool:
        return max(len(self.words), len(self.post.private or "")) > MOST_CHARACTERS

    @property
    def time(self) -> datetime:
        return self.post.time

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return self.post.rolls


def own_words(post: Post, *, bold_only: bool) -> str:
    """The poster's own text. What is left out becomes a line break or a gap, as it had one."""
    if bold_only and not any(span.style & BOLD for span in post.spans):
        return ""
    stretches = list(post.without_imitations().stretches(BOLD if bold_only else 0))
    parts = []
    for (text, counts), (following, _) in zip(
        stretches, [*stretches[1:], ("", False)], strict=True
    ):
        # A hasty selection leaves a word's first letters out of the bold.
        missed = pattern("first_letters").search(text[-3:]) if following[:1].islower() else None
        gap = "\n" if "\n" in text else GAP
        parts.append(text if counts else gap + (missed[0] if missed else ""))
    return "".join(parts).strip()


def links(post: Post) -> set[int]:
    return {int(number) for number in _LINK.findall(own_words(post, bold_only=False))}
