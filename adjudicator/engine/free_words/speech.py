"""A passage of the GM's in its place in the thread, and a ruling that it may mean."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from adjudicator.engine.verdicts import Verdict
from adjudicator.reading.gm import names
from adjudicator.reading.gm.cues import COMMON
from adjudicator.reading.gm.passage import Passage
from adjudicator.reading.gm.stretch import Hit, Stretch

_MOST_WORDS_OF_A_LABEL = 3


class Paraphrase(NamedTuple):
    # In a plain wording. Empty where the words only tell of what already holds
    # or, if not `sure`, where they are a ruling that cannot be made out.
    ruling: str
    # The names, numbers and cues that it accounts for.
    used: Sequence[Stretch]
    # False makes it a suggestion.
    sure: bool = True


def first_fitting(kinds: Iterable[Iterable[Paraphrase]]) -> list[Paraphrase]:
    """Those of the first kind of ruling that has any."""
    return next(filter(None, map(list, kinds)), [])


class Earlier(NamedTuple):
    """A post before the GM's."""

    # As a link gives it.
    number: str
    verdict: Verdict
    words: str = ""
    # The GM has not posted since.
    fresh: bool = False

    def has_number(self, size: float) -> bool:
        """In its words, its dice or the question about it."""
        asked = (one.reason.phrase.values for one in self.verdict.outcomes if one.reason)
        figures = {value for one in asked for value in one.values() if isinstance(value, int)}
        figures |= {int(one) for one in re.findall(r"[0-9]{1,9}", self.words)}
        return size in figures or any(one.size == size for one in Passage(self.words, ()).numbers)


@dataclass(frozen=True)
class Occasion:
    """What holds of the GM's post as a whole."""

    # All its own words, bold or not.
    text: str
    players: Sequence[str]
    awaited: str
    # The posts that it links to.
    linked: Sequence[Earlier]
    # The players' latest posts, latest first.
    recent: Sequence[Earlier]
    # Its dice have been taken for something.
    rolled: bool
    # As `Game.asks_leave`.
    asks_leave: frozenset[str]
    # Some of its words or dice have been understood.
    has_ruled: bool = False

    @cached_property
    def passage(self) -> Passage:
        return Passage(self.text, self.players)


class Speech(Passage):
    def __init__(self, text: str, occasion: Occasion) -> None:
        super().__init__(text, occasion.players)
        self.occasion = occasion

    @property
    def whole_post(self) -> Passage:
        return self.occasion.passage

    @cached_property
    def lead(self) -> str:
        """The post's words before these."""
        opening = re.split(r"[\n\t.]", self.text)[0].strip()
        return self.occasion.text[: max(0, self.occasion.text.find(opening))]

    @property
    def lead_in(self) -> Passage:
        """Those of them that are in the same sentence."""
        return Passage(re.split(r"[.!?\n]", self.lead)[-1], self.occasion.players)

    @property
    def named(self) -> list[names.Named]:
        """A doubtful name counts only where there is no other."""
        return self.sure_players or self.players

    def subject(self) -> str | None:
        """The one player named; else the one who is answered, or named in the plain words."""
        if named := self.named or self.lead_in.sure_players:
            found = {name for one in named for name in one.names}
        elif self.hits(COMMON, "pronoun") and self.lead.strip() and not self.occasion.linked:
            found = {name for one in self.spoken_of(self.occasion.players) for name in one.names}
        else:
            found = {one.verdict.player for one in self.occasion.linked if one.verdict.player}
            around = {name for one in self.whole_post.sure_players for name in one.names}
            found = found if found & around or not around else around | found
        return found.pop() if len(found) == 1 else None

    def spoken_of(self, people: Sequence[str]) -> list[names.Named]:
        """Those of them who are named; with none, whoever «ему» or a curt ruling is about."""
        named = names.find(self.text, people)
        if named := [one for one in named if not one.weak] or named:
            return named
        pronouns = self.hits(COMMON, "pronoun")
        is_curt = self.length <= _MOST_WORDS_OF_A_LABEL or self.hits(COMMON, "i_rule")
        if not pronouns and (self.strangers() or not is_curt):
            return []
        # A name after a pronoun is someone else's.
        around = names.find(self.lead if pronouns else self.occasion.text, people)
        capital = [one for one in around if self.occasion.text[one.start].isupper()]
        around = [one for one in around if not one.weak] or capital
        found = tuple(dict.fromkeys(name for one in around for name in one.names))
        answered = tuple(one.verdict.player for one in self.occasion.linked if one.verdict.player)
        at = (pronouns[0].start, pronouns[0].end) if pronouns else (0, 0)
        return [names.Named(found or answered, *at)] if found or answered else []

    def links_before(self, cues: Sequence[Hit]) -> list[Hit]:
        """In «Ход закрыт, >>20 подтверждён» the link may be left out of the bold. One that
        opens a line only shows who is answered. Each is given the place of its cue.
        """
        found = []
        for cue in cues:
            words = re.escape(self.text[cue.start : cue.end])
            before = rf"\S +>>([0-9]+)(?: \(OP\))?[ —-]+(?:\w+,? )?{words}"
            links = re.findall(before, self.occasion.text)
            found += [Hit(link, cue.start, cue.end) for link in links]
        return list({one.kind: one for one in found}.values())

    def echoes(self, post: Earlier) -> list[Stretch]:
        """The names and numbers by which «72 часа из >>19» only describes that post."""
        theirs = {
            name for one in names.find(post.words, self.occasion.players) for name in one.names
        }
        named = [one for one in self.players if {post.verdict.player, *theirs} & set(one.names)]
        found: list[Stretch] = [
            *named,
            *(one for one in self.numbers if not one.sign and post.has_number(one.size)),
        ]
        # «>>19 подтверждаю, Вере 3 очка» has a second ruling.
        own = [link for link in self.links if link.kind == post.number]
        near = [one for one in found if any("," not in self.between(one, link) for link in own)]
        return found if post.verdict.asks else near

    def listed(self) -> list[str]:
        """The players of «Орден, Артель и Биржа». None, unless they stand in one row."""
        named, joint = self.named, COMMON.pattern("cue.and")
        gaps = (self.between(one, other) for one, other in pairwise(named))
        in_a_row = all(not joint.sub("", gap).strip(" ,") for gap in gaps)
        distinct = list(dict.fromkeys(name for one in named for name in one.names))
        is_clear = all(len(one.names) == 1 for one in named)
        return distinct if is_clear and (in_a_row or len(distinct) == 1) else []
