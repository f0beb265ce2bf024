"""One clause to the calls of an action: its words must be there, and its details be used."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from msgspec import Struct

from adjudicator.kit.house import parsing, words
from adjudicator.kit.house.mentions import TEXT, THING, WORD, Finder
from adjudicator.kit.house.program import Action, Argument
from adjudicator.reading.frames import is_glue
from adjudicator.reading.lexicon import Term
from adjudicator.reading.morphology import Part, analyse
from adjudicator.text.phrases import Phrase, first_quoted, say

_MOST_REPEATS = 10


class Call(Struct, frozen=True, omit_defaults=True):
    """An action as it was read. The log holds it."""

    words: str
    rule: int
    # The action's pattern.
    action: str
    # In words that read back as itself.
    plain: str
    # One that was left out has its default.
    arguments: dict[str, Any] = {}


@dataclass
class Fit:
    calls: list[Call] = field(default_factory=list)
    doubts: list[Phrase] = field(default_factory=list)
    # How many of the clause's words it explains, and how far from the verb they stand.
    explained: int = 0
    distance: int = 0
    # It has more words than a verb, and they are all there.
    is_spelt: bool = False
    # A number that may be left out was left out.
    lacks_number: bool = False
    # The words that are neither the action's, nor its details, nor mere glue.
    spare: list[Term] = field(default_factory=list)


class Fitter:
    def __init__(
        self,
        finder: Finder,
        text: str,
        terms: Sequence[Term],
        verb: Term | None,
        speaker: str | None,
    ) -> None:
        self.finder, self.text, self.verb = finder, text, verb
        self.words = text[terms[0].start : terms[-1].end].strip(" ,\t")
        # «Гром покупает меч» begins with its author.
        early = [one for one in terms if verb and one.start < verb.start]
        subject = [one for one in early if one.values("player") == (speaker,)]
        self.terms = [one for one in terms if one not in subject and one is not verb]
        self._before = {one: last for last, one in pairwise(terms)}
        self._after = dict(pairwise(terms))

    def fit(self, rule: int, action: Action, wording: Sequence[str]) -> Fit | None:
        """None if a word of the wording is missing."""
        aside = list(self._asides(rule, action))
        left = [one for one in self.terms if one not in aside]
        literals = [next((t for t in left if t.means(WORD, word)), None) for word in wording[1:]]
        if not all(literals):
            return None
        used = set(filter(None, literals))
        pools: dict[str, list[tuple[Term, Any]]] = {}
        # Sets and choices come first, as they take numbers and things from the others.
        for one in sorted(action.arguments, key=lambda one: one.kind not in ("set", "choice")):
            rivals = [other for other in action.arguments if _is_alike(other, one)]
            found = [pair for pair in self._given(one, left, used) if pair[0] not in used]
            pools[one.name] = self._share(one, rivals, found)
            if one is rivals[-1]:
                used |= {term for term, _ in found}
        if any(not pools[one.name] and one.kind == "choice" for one in action.arguments):
            return None
        origin = self.verb.start if self.verb else 0
        fit = Fit(explained=len(used), distance=sum(abs(one.start - origin) for one in used))
        fit.is_spelt = bool(literals)
        fit.lacks_number = any(o.kind == "number" and not pools[o.name] for o in action.arguments)
        repeats = self._repeats(left, used)
        odd = [one for one in left if one not in used and self._is_odd(one, rule, action)]
        numbers = [one for one in used if one.means("number")]
        odd += [one for one in numbers if not self._is_plain(one, rule, action, used)]
        rest = (one for one in left if one not in used and not is_glue(one))
        fit.spare = [one for one in rest if not (one.means(THING) or one.means("joint"))]
        fit.doubts += self._about("reading.unexplained", sorted(odd, key=lambda one: one.start))
        fit.doubts += self._about(
            "reading.guessed", [t for t in self.terms if t in used and t.guessed]
        )
        if any(len(one.values("player") or one.values("station")) > 1 for one in used):
            fit.doubts.append(say("reading.several"))
        # «Все акции» must not be offered as the one that is meant when no number is given.
        is_vague = any(one.head in words.table("reading")["vague"] for one in odd)
        if any(not (pools[one.name] or (one.default and not is_vague)) for one in action.arguments):
            fit.doubts.append(say("reading.incomplete"))
        else:
            fit.calls = self._calls(rule, action, pools, fit.doubts) * repeats
        return fit

    def _asides(self, rule: int, action: Action) -> Iterator[Term]:
        """«По правилу 221», and the player's own sum of the price, which changes nothing."""
        reading = words.table("reading")
        is_priced = any(one.after == reading["price"] for one in action.arguments)
        counts = any(one.kind in ("number", "set") for one in action.arguments)
        # Then «три акции по 2 очка» can only be a price.
        is_single = [one.kind for one in action.arguments if one.kind != "choice"] == ["number"]
        seen = in_price = False
        for term in self.terms:
            last = self._before.get(term)
            if term.means("number") and last and last.head in reading["rule"]:
                yield term
                continue
            if term.means("number"):
                is_signed = self.text[term.start] in "+-−–" and (seen or not counts)
                leads = [reading["price"], *[reading["apiece"]] * (seen and is_single)]
                is_price = last and last.head in leads and not is_priced
                in_price = in_price or is_signed or bool(is_price)
                seen = seen or not in_price
            elif not (term.means(THING) or term.means("joint", "and") or is_glue(term)) or (
                term.means(THING) and last and last.means(THING)
            ):
                in_price = False
            if in_price:
                yield term

    def _given(
        self, argument: Argument, terms: Sequence[Term], used: set[Term]
    ) -> list[tuple[Term, Any]]:
        kind = argument.kind
        if kind in ("player", "players"):
            named = [(one, one.values("player")[0]) for one in terms if one.means("player")]
            own = [(one, one.values("house.self")[0]) for one in terms if one.means("house.self")]
            found: list[tuple[Term, Any]] = [*(named or own)]
            return found
        if kind == "number":
            counts = (one for one in terms if one.means("number") and not self._is_times(one))
            return [(one, abs(int(one.values("number")[0]))) for one in counts]
        if kind in ("station", "text"):
            sense = TEXT if kind == "text" else kind
            return [(one, one.values(sense)[0]) for one in terms if one.means(sense)]
        keys = {self.finder.key_of(one): one for one in argument.options}
        found = [(t, keys[key]) for t in terms for key in t.values(THING) if key in keys]
        if kind == "choice":
            return found
        amounts = []
        for term, option in found:
            count = self._before.get(term)
            count = count if count and count.means("number") else None
            used.update([count] if count else [])
            amounts.append((term, (option, abs(int(count.values("number")[0])) if count else 1)))
        return list(amounts)

    def _share(
        self, argument: Argument, rivals: Sequence[Argument], found: list[tuple[Term, Any]]
    ) -> list[tuple[Term, Any]]:
        """Arguments of one kind go by their prepositions, and otherwise by their order."""
        if not rivals[1:]:
            return found
        leads = [self._preposition(term) for term, _ in found]
        marked = {
            one.name: leads.index(one.after)
            for one in rivals
            if one.after and leads.count(one.after) == 1
        }
        if argument.name in marked:
            return [found[marked[argument.name]]]
        rest = [pair for at, pair in enumerate(found) if at not in marked.values()]
        others = [one for one in rivals if one.name not in marked]
        return rest[others.index(argument) :: len(others)]

    def _preposition(self, term: Term) -> str:
        last = self._before.get(term)
        last = self._before.get(last) if last and last.means("number") else last
        return last.head if last else ""

    def _is_times(self, number: Term) -> bool:
        following = self._after.get(number)
        is_spelt = number.means("house.times")
        return is_spelt or bool(following and following.head in words.table("reading")["times"])

    def _repeats(self, terms: Sequence[Term], used: set[Term]) -> int:
        """«Рыбачу дважды», «покупаю два меча»."""
        counts = [one for one in terms if one.means("number") and one not in used]
        if len(counts) != 1:
            return 1
        times, following = int(counts[0].values("number")[0]), self._after.get(counts[0])
        things = [one for one in used if one.means(THING) or one.means(WORD)]
        is_counted = following in things and len({one.values(THING) for one in things} - {()}) < 2
        if not (0 < times <= _MOST_REPEATS and (self._is_times(counts[0]) or is_counted)):
            return 1
        used.add(counts[0])
        return times

    def _is_odd(self, term: Term, rule: int, action: Action) -> bool:
        """A detail that the action has no place for. A thing that its lines name only describes."""
        if term.head in words.table("reading")["vague"]:
            return any(one.kind in ("number", "set", "player") for one in action.arguments)
        if term.means(THING):
            return not (self._deals_in(rule, action, term) or self._is_purpose(term, rule))
        is_name = (term.means("player") or term.means("station")) and not term.guessed
        return is_name or any(map(term.means, ("number", "fraction", "relative")))

    def _is_purpose(self, thing: Term, rule: int) -> bool:
        """«Ставлю 3 на реликвию»: the rule's own thing, which none of its actions deals in."""
        program = self.finder.world.programs()[rule]
        return (
            self._preposition(thing) in words.table("reading")["prepositions"]
            and not self._before[thing].means("number")
            and not program.things.keys().isdisjoint(thing.values(THING))
            and not any(self._mentions(one, thing) for one in program.actions)
            and not any(one.options for action in program.actions for one in action.arguments)
        )

    def _mentions(self, action: Action, thing: Term) -> bool:
        lines = " ".join(one.line.text for one in parsing.statements(action.body))
        names = (self.finder.key_of(one) for one in set(re.findall(r"[^\W\d]\w+", lines)))
        return not set(thing.values(THING)).isdisjoint(names)

    def _is_plain(self, number: Term, rule: int, action: Action, used: set[Term]) -> bool:
        """It has no minus, and counts nothing but what the action is about."""
        unit = self._after.get(number)
        if self.text[number.start] in "-−–":
            return False
        if not unit or unit in used or self._is_times(number):
            return True
        if unit.means(THING):
            known = (*self.finder.things, *self.finder.world.dialect.facts)
            has_choice = any(
                self.finder.key_of(one) in known for one in self.finder.options(action)
            )
            return not has_choice and self._deals_in(rule, action, unit)
        is_noun = analyse(unit.head).part in (Part.NOUN, Part.ADJECTIVE, Part.FOREIGN)
        is_word = unit.head.isalpha() and all(kind.startswith("house.") for kind, _ in unit.senses)
        return unit.means(WORD) or not (is_word and is_noun)

    def _deals_in(self, rule: int, action: Action, thing: Term) -> bool:
        """An action may only name a sum, for another to pay in the rule's one currency."""
        actions = self.finder.world.programs()[rule].actions
        lines = (line for one in actions for line in parsing.statements(one.body))
        goods = (pair for one in lines for pair in parsing.goods(one.parts.get("goods", "")))
        paid = {self.finder.key_of(name) for _, name in goods if name}
        has_sum = any(one.kind == "number" for one in action.arguments)
        return self._mentions(action, thing) or (has_sum and paid == {*thing.values(THING)})

    def _about(self, key: str, terms: Sequence[Term]) -> list[Phrase]:
        quoted = first_quoted(self.text[one.start : one.end] for one in terms)
        return [say(key, words=quoted)] if quoted else []

    def _calls(
        self,
        rule: int,
        action: Action,
        pools: dict[str, list[tuple[Term, Any]]],
        doubts: list[Phrase],
    ) -> list[Call]:
        """A list gives a call for each of its items."""
        lists = {one.name: _values(one, pools[one.name]) for one in action.arguments}
        count = max(map(len, lists.values()), default=1) or 1
        for one in action.arguments:
            given = pools[one.name]
            is_split = one.kind == "number" and len(given) == 1 and count > 1
            if is_split and self._preposition(given[0][0]) != words.table("reading")["apiece"]:
                doubts.append(say("reading.several"))
        longer = {one.kind for one in action.arguments if len(lists[one.name]) > 1}
        is_even = all(len(one) in (0, 1, count) for one in lists.values())
        if not is_even or longer == {"number"} or count > _MOST_REPEATS:
            doubts.append(say("reading.several"))
        rows = [
            {name: some[min(at, len(some) - 1)] for name, some in lists.items() if some}
            for at in range(min(count, _MOST_REPEATS))
        ]
        return [Call(self.words, rule, action.pattern, self._plain(action, r), r) for r in rows]

    def _plain(self, action: Action, given: dict[str, Any]) -> str:
        def told(argument: Argument) -> str:
            value = given.get(argument.name, "")
            if isinstance(value, dict):
                return " ".join(f"{count} {name}" for name, count in value.items())
            if argument.kind == "text":
                return f"«{value}»" if value else ""
            names = value if isinstance(value, list) else [value]
            return ", ".join(self.finder.world.naming(str(one)) for one in names)

        return parsing.pattern_with(action, list(map(told, action.arguments)))


def best_of(fits: Sequence[Fit]) -> Fit | None:
    def rank(fit: Fit) -> tuple[bool, int, int, int]:
        return not fit.calls, len(fit.doubts), -fit.explained, fit.distance

    if not fits:
        return None
    best = min(fits, key=rank)
    if any(rank(one) == rank(best) and one.calls != best.calls for one in fits):
        best.doubts.append(say("reading.several"))
    return best


def best_undoubted(fits: Iterable[Fit | None]) -> Fit | None:
    return best_of([one for one in fits if one and one.calls and not one.doubts])


def _is_alike(one: Argument, other: Argument) -> bool:
    return (one.kind, one.options) == (other.kind, other.options)


def _values(argument: Argument, pool: Sequence[tuple[Term, Any]]) -> list[Any]:
    found = [value for _, value in pool]
    if argument.kind == "set" and found:
        return [{name: sum(n for other, n in found if other == name) for name, _ in found}]
    return [list(dict.fromkeys(found))] if argument.kind == "players" and found else found
