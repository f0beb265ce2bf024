"""The cards that a post names, however it lists them: «две защиты по 4», «уловки 1, 2 и 3»."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from adjudicator.games.ravnica.reading import counting
from adjudicator.games.ravnica.state.position import Character, Position
from adjudicator.kit.turnless.background import holding, spellings
from adjudicator.reading.deeds.verbatim import is_glue
from adjudicator.reading.model.mentions import Mention
from adjudicator.reading.model.passage import Passage, Word
from adjudicator.reading.terms import Sense


class _Card(NamedTuple):
    # As the position has it.
    card: str
    copies: int
    # The places of the words that give it.
    words: tuple[int, ...]


def spotted(passage: Passage, world: Position, actor: Character) -> Iterator[Mention]:
    """Each card, and all of them as a hand if no suit or number is left over among them."""
    words = list(_spelt_out([word for word in passage.words if word.is_bold and word.opens_term]))
    found = list(_cards(words))
    held, seen = _in_play(world, actor)
    for one in found:
        ties = holding({"any": True, "held": one.card in held, "seen": one.card in seen})
        yield Mention("card", _spelt(one.card), min(one.words), max(one.words), "exact", ties)
    used = {at for one in found for at in one.words}
    bare = [word for word in words if word.term.means("suit") and word.at not in used]
    for word in bare:
        fitting = sorted({one for one in held if one.split()[0] == _suit(word)})
        ends = [end for one in passage.around(word.at, -1, 1) for end in one.term.values("end")]
        if len(fitting) == 1 or (fitting and ends):
            card = fitting[-1 if "highest" in ends else 0]
            yield Mention("card", _spelt(card), word.at, word.at, "suit", ("any", "held"))
    for word in words if not found else ():
        fitting = sorted({one for one in held if one.split()[1] == str(word.number)})
        likeness = "power" if len(fitting) == 1 else "shared"
        for card in fitting:
            ties = ("any", "held", card.split()[0])
            yield Mention("card", _spelt(card), word.at, word.at, likeness, ties)
    inside = (word for word in words if used and min(used) < word.at < max(used))
    if used and not bare and not any(_is_left_over(word, used) for word in inside):
        hand = [one.card for one in found for _ in range(one.copies)]
        ties = ("not in deck" if Counter(hand) - Counter(actor.deck or ()) else "in deck",)
        yield Mention("cards", ", ".join(map(_spelt, hand)), min(used), max(used), "list", ties)


def _spelt_out(words: Sequence[Word]) -> Iterator[Word]:
    """«А5» and «з-3» as a suit and a number, and without the numbers of a list's items."""
    at = 0
    while at < len(words):
        word, rest = words[at], words[at + 1 : at + 3]
        joined = [one for before, one in pairwise([word, *rest]) if _touch(before, one)]
        joined = joined if joined[:1] == rest[:1] else []
        power = next((one for one in joined if not one.is_mark), None)
        suits = word.term.values("initial") or word.term.values("suit")
        if suits and power and power.number is not None:
            yield replace(word, term=replace(word.term, senses=(Sense("suit", suits[0]),)))
            at += rest.index(power)
        elif not _is_bullet(word, rest):
            yield word
        at += 1


def _touch(one: Word, other: Word) -> bool:
    return one.token.end == other.token.start


def _is_bullet(word: Word, rest: Sequence[Word]) -> bool:
    closes = len(rest) == 2 and rest[0].text == ")" and rest[1].term.means("suit")
    return word.number is not None and closes


def _in_play(world: Position, actor: Character) -> tuple[Sequence[str], Sequence[str]]:
    """The cards that he may use now, and those that he has won the right to see."""
    for duel in world.duels_of(actor.name)[-1:]:
        side = duel.sides[actor.name]
        if duel.winner == actor.name:
            return side.hand or (), duel.against(actor.name).hand or ()
        return list(Counter(side.hand or ()) - Counter(side.played)), ()
    return (), ()


def _is_left_over(word: Word, used: set[int]) -> bool:
    matters = word.number is not None or word.term.means("negation") or word.term.means("mood")
    return matters and word.at not in used


def _cards(words: Sequence[Word]) -> Iterator[_Card]:
    taken: set[int] = set()
    for at, word in enumerate(words):
        if word.term.means("suit"):
            before = words[at - 1] if at and words[at - 1].at not in taken else None
            for one in _of_suit(word, before, words[at + 1 :]):
                taken.update(one.words)
                yield one


def _of_suit(suit: Word, before: Word | None, after: Sequence[Word]) -> Iterator[_Card]:
    """A number just before the suit counts the cards after it; with none, it is the card."""
    powers = list(_powers(after))
    lead = before.number if before else None
    if before and lead is not None and not powers:
        copies, counted = counting.after(after)
        yield _Card(f"{_suit(suit)} {lead}", copies, (before.at, suit.at, *counted))
        return
    own = (before.at, suit.at) if before and lead is not None else (suit.at,)
    if lead is not None and len(powers) == 1 and powers[0][1] == 1:
        powers = [(powers[0][0], min(lead, counting.MOST), powers[0][2])]
    for at, (power, copies, places) in enumerate(powers):
        yield _Card(f"{_suit(suit)} {power}", copies, places if at else (*own, *places))


def _powers(words: Sequence[Word]) -> Iterator[tuple[int, int, tuple[int, ...]]]:
    """The numbers that follow a suit, each with its copies and its words."""
    at, any_found = 0, False
    while at < len(words):
        word, rest = words[at], words[at + 1 :]
        if (number := word.number) is None:
            is_link = is_glue(word.term) or word.term.means("power") or word.term.means("verb")
            if word.term.means("stop") or word.term.means("suit") or not is_link:
                return
            at += 1
            continue
        follows = rest[0] if rest else None
        # It may belong to the next suit, or count the cards that are left.
        if follows and (follows.term.means("card") or follows.term.means("suit")):
            is_listed = at > 0 and words[at - 1].term.means("joint", "and")
            if is_listed or (any_found and follows.term.means("card")):
                return
        if follows and follows.number is not None and word.is_word:
            yield follows.number, min(number, counting.MOST), (word.at, follows.at)
            at += 2
        else:
            copies, counted = counting.after(rest)
            yield abs(number), copies, (word.at, *counted)
            at += 1 + sum(one.at <= max(counted, default=-1) for one in rest)
        any_found = True


def _suit(word: Word) -> str:
    return word.term.values("suit")[0]


def _spelt(card: str) -> str:
    suit, power = card.split()
    return f"{spellings('adjudicator.games.ravnica', 'suit')[suit]} {power}"
