"""A stretch of the GM's words, with the players, posts and numbers that it names."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from adjudicator.reading.gm import names, numbers
from adjudicator.reading.gm.cues import COMMON, Cues
from adjudicator.reading.gm.stretch import Hit, Stretch, is_covered
from adjudicator.reading.morphology import Part, analyse

_LINK = re.compile(r">>([0-9]{1,18})")
_CLAUSE_END = re.compile(r"[,.;:!?\n\t(—]")
# Stands for each letter of a name, so that no cue is found inside one.
_MASK = "_"
_VERBS = (Part.VERB, Part.PREDICATE, Part.INFINITIVE)


class Passage:
    def __init__(self, text: str, players: Sequence[str]) -> None:
        self.text = text
        self.players = names.find(text, players)
        letters = [letter.lower()[0] for letter in text.replace("\t", " ")]
        for one in self.players:
            if not one.weak:
                letters[one.start : one.end] = _MASK * (one.end - one.start)
        self.folded = "".join(letters).translate(COMMON.folding)
        self.links = [Hit(link[1], *link.span()) for link in _LINK.finditer(text)]
        self.numbers = numbers.find(self.folded)

    @cached_property
    def length(self) -> int:
        """In words."""
        return len(re.findall(r"\w+", self.folded))

    @property
    def has_verb(self) -> bool:
        return any(analyse(word).part in _VERBS for word in re.findall(r"[^\W\d_]+", self.folded))

    @property
    def is_addressed(self) -> bool:
        """It has a command, or a verb in the first person."""
        words = map(analyse, re.findall(r"[^\W\d_]+", self.folded))
        return any(one.command or one.person == 1 for one in words)

    @property
    def sure_players(self) -> list[names.Named]:
        return [one for one in self.players if not one.weak]

    def hits(self, cues: Cues, name: str) -> list[Hit]:
        """Where that cue stands, unless it is denied."""
        found = cues.pattern(name if "." in name else f"cue.{name}").finditer(self.folded)
        denied = COMMON.pattern("cue.denied_next")
        return [
            Hit(name.rpartition(".")[2], *one.span())
            for one in found
            if not any(before.end() == one.start() - 1 for before in denied.finditer(self.folded))
        ]

    def among(self, cues: Cues, table: str) -> list[Hit]:
        """The cues of a table in the order written. Of two that overlap, the earlier listed."""
        found: list[Hit] = []
        for kind in cues.kinds(table):
            hits = self.hits(cues, f"{table}.{kind}")
            found += [hit for hit in hits if not is_covered(hit, found)]
        return sorted(found, key=lambda hit: hit.start)

    def between(self, first: Stretch, second: Stretch) -> str:
        return self.folded[min(first.end, second.end) : max(first.start, second.start)]

    def distance(self, first: Stretch, second: Stretch) -> int:
        """How many words stand between them."""
        return len(re.findall(r"\w+", self.between(first, second)))

    def has_other_verb(self, used: Sequence[Stretch]) -> bool:
        """Whether a clause with some of these has a verb of its own, which may change all."""
        known = [*used, *self.hits(COMMON, "light")]
        words = (Hit(one[0], *one.span()) for one in re.finditer(r"[^\W\d_]+", self.folded))
        return any(
            analyse(word.kind).part in (Part.VERB, Part.INFINITIVE)
            and not is_covered(word, known)
            and any(self.in_one_clause(word, one) for one in used)
            for word in words
        )

    def noun_after(self, what: Stretch) -> Hit | None:
        word = re.compile(r" ([^\W\d_]+)").match(self.folded, what.end)
        is_noun = word and analyse(word[1]).part is Part.NOUN
        return Hit(word[1], *word.span(1)) if word and is_noun else None

    def strangers(self) -> list[Hit]:
        """Words that are written as names, though no player has them."""
        found = []
        for word in re.finditer(r"[^\W\d_]{2,}", self.folded):
            before, known = self.text[: word.start()].rstrip(" \t—«"), analyse(word[0])
            opens = not before or before[-1] in ".!?\n"
            is_name = not opens or known.proper or not known.listed
            if is_name and self.text[word.start()].isupper() and not self.text.isupper():
                found.append(Hit(word[0], *word.span()))
        return found

    def in_one_clause(self, first: Stretch, second: Stretch) -> bool:
        return not _CLAUSE_END.search(self.between(first, second))

    def follows(self, cues: Cues, name: str, what: Stretch, *, words: int = 0) -> bool:
        """Whether that cue stands before it, with at most so many words between."""
        gap = re.compile(rf":?(?: \w+){{0,{words}}} ?")
        before = (hit for hit in self.hits(cues, name) if hit.end <= what.start)
        return any(gap.fullmatch(self.between(hit, what)) for hit in before)
