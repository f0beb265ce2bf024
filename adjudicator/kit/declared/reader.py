"""Deeds to a declared game's orders: each detail filled once, and nothing left unexplained."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

from adjudicator.kit import orders
from adjudicator.kit.declared import clauses, terms
from adjudicator.kit.declared.verbs import THING, Order, Verb
from adjudicator.kit.judge import MOST_SUGGESTIONS
from adjudicator.kit.reader import Reader, Reading, Text
from adjudicator.reading.clauses import Mood
from adjudicator.reading.deeds import verbatim
from adjudicator.reading.deeds.reader import Parser
from adjudicator.reading.deeds.words import Deed, Word, Wording, is_any
from adjudicator.reading.grammar import MOST_TERMS
from adjudicator.reading.lexicon import Lexicon, Term
from adjudicator.reading.morphology import Part, analyse
from adjudicator.reading.nicks import with_nicks
from adjudicator.text.phrases import Phrase, first_quoted, say

_LETTER = re.compile(r"[^\W\d]\b")


class Said(orders.Order, frozen=True):
    words: str
    order: Order
    # Logged too, since the game may later word its verb otherwise.
    plain: str

    def told(self, position: object) -> Phrase:
        return say("text", text=self.plain)


@dataclass
class DeclaredReader(Reader[Said]):
    verbs: Mapping[str, Verb]
    words: Lexicon
    players: tuple[str, ...]

    result = Reading[Said]

    def lexicon(self) -> Lexicon:
        return with_nicks(self.players, self.words)

    def read(self, text: Text) -> Reading[Said]:
        words, speaker, lexicon = text.words, text.message.player, self.lexicon()
        if len(lexicon.read(words)) > MOST_TERMS * (1 if text.marked else 10):
            return Reading(doubts=[say("reading.too_long", most=MOST_TERMS)])
        # With no quotes to bound it, a text runs on as a speech does.
        unquoted = not any(verbatim.quotes(words))
        wordings = {
            name: Wording(
                " ".join(verb.kinds.values()),
                described=True,
                speaks=unquoted and "text" in verb.kinds,
                backs="for" in verb.roles.get("player", ()),
            )
            for name, verb in self.verbs.items()
        }
        words, found = self._quoted(words, terms.read(words, lexicon, self.players))
        parse = Parser(wordings, lexicon, words, speaker, text.marked, clauses.cut).reading(found)
        doubts = parse.doubts
        # A bare verb beside the same verb with its details is only a cry.
        detailed = {deed.verb for deed in parse.orders if deed.parts}
        deeds = [one for one in parse.orders if one.parts or one.speech or one.verb not in detailed]
        choices = [one for deed in deeds for one in self._typed(deed, text, doubts)]
        # An order said twice may be meant once.
        once = list({one[0].order: one for one in choices}.values())
        if text.marked:
            folded = verbatim.folded(found, words, wordings)
            doubts += _unaccounted(text, folded, parse.orders)
        wholes = [list(whole) for whole in islice(product(*once), MOST_SUGGESTIONS)]
        doubts += [say("reading.several")] * (len(wholes) > 1 or len(once) < len(choices))
        doubts = [doubt for at, doubt in enumerate(doubts) if doubt not in doubts[:at]]
        return Reading(wholes[0], doubts, wholes if wholes[1:] else [])

    def _quoted(self, words: str, found: list[Term]) -> tuple[str, list[Term]]:
        """Where a verb takes a text, no quote is a name. Elsewhere a thing may stand in quotes."""
        verbs = [self.verbs[name] for term in found for name in term.values("verb")]
        for start, end in verbatim.quotes(words):
            inside = [term for term in found if start < term.start < end - 1]
            if any("text" in verb.kinds for verb in verbs):
                found = [term for term in found if term not in inside]
            elif len(inside) == 1 and any(THING in sense.kind for sense in inside[0].senses):
                words = f"{words[:start]} {words[start + 1 : end - 1]} {words[end:]}"
        return words, found

    def _typed(self, deed: Deed, text: Text, doubts: list[Phrase]) -> Iterator[list[Said]]:
        """For each order in the deed, all that it may be."""
        verb = self.verbs[deed.verb]
        given = {
            name: [one for one in _giving(deed, kind) if verb.admits(name, one.roles)]
            for name, kind in verb.kinds.items()
        }
        given = {name: words for name, words in given.items() if words}
        speech: dict[str, Any] = {"text": deed.speech} if deed.speech else {}
        used = [word for words in given.values() for word in words]
        numbers = given.get("number", ())
        odd = [one.text for one in deed.parts if one not in used and _is_odd(one, given)]
        odd += [f"{one.text} {one.before}".strip() for one in numbers if not _is_plain(one, text)]
        # A list gives an order for each item, if no number has to be shared among them.
        count = max(map(len, given.values()), default=1)
        is_even = all(len(words) == count for words in given.values())
        is_list = any("and" in word.roles for word in used) or (is_even and len(given) > 1)
        is_list = is_list and given.keys() != {"number"}
        if not (is_list and is_even):
            odd += [word.text for words in given.values() for word in words[1:]]
        doubts += _about("reading.unexplained", odd)
        doubts += _about("reading.guessed", [word.text for word in used if word.term.guessed])
        if verb.needs - given.keys() - speech.keys():
            doubts.append(say("reading.incomplete"))
            return
        is_bare = not used or "player" in verb.kinds.keys() - given.keys()
        if ":" not in deed.words if speech else deed.loose and is_bare:
            doubts.append(say("live.maybe_story", text=deed.words))
        for at in range(count if is_list else 1):
            values = [
                _values(words[min(at, len(words) - 1)], verb.kinds[name])
                for name, words in given.items()
            ]
            rows = (speech | dict(zip(given, row, strict=True)) for row in product(*values))
            typed = (Order(deed.verb, secret=text.secret, **row) for row in rows)
            yield [Said(deed.words, order, verb.told(order)) for order in typed]


def _giving(deed: Deed, kind: str) -> list[Word]:
    """The words that give that detail. A name said twice is said once."""
    if kind == "text":
        return [word for word in deed.parts if verbatim.unquoted(word.text) != word.text]
    words = deed.each(kind)
    return words if kind == "number" else list({one.term.senses: one for one in words}.values())


def _values(word: Word, kind: str) -> Sequence[Any]:
    if kind == "text":
        return [verbatim.unquoted(word.text)]
    values = word.term.values(kind)
    return [abs(int(values[0]))] if kind == "number" else values


def _is_odd(word: Word, given: Mapping[str, Sequence[Word]]) -> bool:
    return all(word.term.senses != one.term.senses for words in given.values() for one in words)


def _is_plain(number: Word, text: Text) -> bool:
    """It has no sign, no letter stuck to it, and no unit that the game lacks."""
    counted = analyse(number.before).part if number.before else None
    is_glued = _LETTER.match(text.words, number.term.end)
    is_foreign = counted in (Part.NOUN, Part.ADJECTIVE, Part.FOREIGN)
    return not (is_foreign or is_glued or number.text[0] in "+-−–")


def _unaccounted(text: Text, found: Sequence[Term], deeds: Sequence[Deed]) -> Iterator[Phrase]:
    """Guessed verbs, and details that neither an order nor plain talk explains."""
    used = {word.term.start for deed in deeds for word in deed.parts}
    # With no order read, a name may belong to one in words that the game lacks.
    kinds = ("number",) if deeds else ("number", "player")
    for clause in clauses.cut(found, text.message.player):
        if clause.mood is Mood.TALK:
            continue
        guessed = [clause.verb] if clause.verb and clause.verb.guessed else []
        left = [one for one in clause.terms if one.start not in used and is_any(one, kinds)]
        for key, odd in (("reading.guessed", guessed), ("reading.unexplained", left)):
            yield from _about(key, [text.words[term.start : term.end] for term in odd])


def _about(key: str, words: Sequence[str]) -> list[Phrase]:
    return [say(key, words=first_quoted(words))] if words else []
