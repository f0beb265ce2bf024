"""A post as a game gets it: whose it is, which words count, and what the GM said of it."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from adjudicator.engine.record import Route
from adjudicator.engine.sealed import Letter
from adjudicator.reading.patterns import pattern
from adjudicator.reading.tokens import GAP
from parsers.post import BOLD, Post, Roll

# Twice what any board takes in one post.
MOST_CHARACTERS = 30_000
_LINK = re.compile(r">>([0-9]{1,18})")
_STOPS = " .!;"
# Stands among the forgiven where the GM's leave answered a question.
ANY_QUESTION = "?"
# Begins each row of a draft that must not be read, in a game where orders need no bold.
UNREAD = "¦ "
_UNREAD_ROW = re.compile(rf"^[^\w\n]*{UNREAD.strip()}.*$|\[/?b\]", re.MULTILINE)


class Forgiven(NamedTuple):
    """The key of a refusal, and the words of its order if the post has several."""

    key: str
    words: str = ""


class Amendment(Struct, frozen=True, omit_defaults=True):
    """One order of a post, and what the GM has put in its place."""

    words: str
    # It came by a secret route.
    secret: bool = False
    # How many orders before it have the same words.
    nth: int = 0
    # It is the whole open part, or a whole secret message.
    whole: bool = False
    reading: str = ""

    def names(self, words: str, *, secret: bool) -> bool:
        return (squeezed(words), secret) == (self.words, self.secret)


@dataclass(frozen=True, slots=True)
class PostRulings:
    """The GM's rulings on one post. They act at that post, however late they come."""

    # The GM's leave has answered a question, so the post's doubts give way.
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
    # What his leave has forgiven. None if he gave none, or gave it under format 1, to everything.
    forgiven: tuple[Forgiven, ...] | None = None
    # It counts for the player in its name field, or for the last of `authors` that is a player.
    named: bool = False
    authors: tuple[str, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    # The words of orders that are confirmed, where the whole post is not.
    vouched: tuple[str, ...] = ()

    @property
    def waived(self) -> bool:
        return self.allowed or self.forgiven is not None

    def confirms(self, words: str) -> bool:
        return self.confirmed or (bool(self.vouched) and squeezed(words) in self.vouched)

    def amends(self, words: str, *, secret: bool) -> bool:
        return any(one.names(words, secret=secret) for one in self.amendments)

    def dictates(self, words: str) -> bool:
        """Whether an order in these words is the GM's reading, and not the player's text."""
        readings = (self.reading or "", *(one.reading for one in self.amendments))
        return any(one and squeezed(words).strip(_STOPS) in squeezed(one) for one in readings)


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
    def secret_texts(self) -> list[str]:
        return list(filter(None, [self.post.private, *(one and one.text for one in self.letters)]))

    def without_amended(self) -> Message:
        """Less each whole part that the GM has struck out or reworded."""
        if not (gone := [one for one in self.ruled.amendments if one.whole]):
            return self

        def stays(text: str, *, secret: bool = True) -> bool:
            return not any(one.names(text, secret=secret) for one in gone)

        private = self.post.private
        return replace(
            self,
            words=self.words if stays(self.words, secret=False) else "",
            post=replace(self.post, private=private if private and stays(private) else None),
            letters=tuple(one for one in self.letters if not one or stays(one.text)),
        )

    @property
    def too_long(self) -> bool:
        return max(len(self.words), len(self.post.private or "")) > MOST_CHARACTERS

    @property
    def time(self) -> datetime:
        return self.post.time

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return self.post.rolls


def squeezed(words: str) -> str:
    return " ".join(words.split())


def without_drafted(words: str) -> str:
    """Less the rows of a draft that repeat players' text, and bold tags that a board has left."""
    return _UNREAD_ROW.sub("", words).strip()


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
