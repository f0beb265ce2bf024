"""The parts that a post lists, each with its role, in whichever order it gives the two."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from adjudicator.games.ravnica.reading import counting
from adjudicator.kit.turnless.background import spellings
from adjudicator.reading.model.mentions import Mention
from adjudicator.reading.model.passage import Passage, Word


def spotted(passage: Passage) -> Iterator[Mention]:
    """The whole list; or nothing, if a part is taken out or lacks its role."""
    words = [word for word in passage.words if word.is_bold and word.opens_term]
    if any(word.term.means("change", "remove") for word in words):
        return
    pairs: list[tuple[Word, Word]] = []
    for _, group in groupby(words, key=lambda word: word.sentence):
        sentence = list(group)
        # A sentence with no role may only count what is left, if it follows the list.
        has_role = any(word.term.means("role") for word in sentence)
        is_stock = any(word.term.means("report") or word.number is not None for word in sentence)
        if has_role or not is_stock:
            if (found := _pairs(sentence)) is None:
                return
            pairs += found
    if pairs:
        pattern = spellings("adjudicator.games.ravnica", "phrase")["fitting"]
        spelt = (
            pattern.format(part=part.term.values("part")[0], role=role.term.values("role")[0])
            for part, role in pairs
        )
        places = [word.at for pair in pairs for word in pair]
        yield Mention("fittings", ", ".join(spelt), min(places), max(places), "list", ("any",))


def _pairs(words: Sequence[Word]) -> list[tuple[Word, Word]] | None:
    """Each clause gives its parts their roles. What it leaves open, the next one may settle."""
    pairs: list[tuple[Word, Word]] = []
    parts: list[Word] = []
    roles: list[Word] = []
    for _, group in groupby(enumerate(words), key=lambda pair: pair[1].clause):
        for at, word in group:
            if word.term.means("part"):
                parts += [word] * _copies(words, at)
            elif word.term.means("role"):
                roles.append(word)
        if parts and roles:
            if len(roles) not in (1, len(parts)) or (not roles[1:] and _differ(parts)):
                return None
            pairs += zip(parts, roles * len(parts), strict=False)
            parts, roles = [], []
    return None if parts or roles else pairs


def _differ(parts: Sequence[Word]) -> bool:
    return len({part.term.values("part") for part in parts}) > 1


def _copies(words: Sequence[Word], at: int) -> int:
    if at and (count := counting.cardinal(words[at - 1])):
        return count
    role = next((n for n in range(at, len(words)) if words[n].term.means("role")), at)
    return max(counting.after(words[n + 1 :])[0] for n in (at, role))
