"""«Захват станции стоит 3е 1о, набеги вдвое слабее»: changes of numbers, read into effects."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct

from adjudicator.games.metro.gm import number_names, number_values, terms
from adjudicator.games.metro.gm.number_names import CUES, Match
from adjudicator.games.metro.gm.number_values import Value
from adjudicator.games.metro.state.decrees import Term
from adjudicator.games.metro.state.effects import Effect, is_loot
from adjudicator.games.metro.state.goods import KINDS, WORDS
from adjudicator.games.metro.state.numbers import MetroNumbers

_JOINT = re.compile(rf"{WORDS['law']['between']}|;\s*")
_PART = re.compile(r"\(([^()0-9]+)\)")
_LONGEST = 400
_MOST_JOINTS = 12
_MOST_SUGGESTIONS = 4


class Changes(Struct, frozen=True, omit_defaults=True):
    """With no effects, the words were not understood."""

    effects: tuple[Effect, ...] = ()
    term: Term = Term()
    # What the words may mean, and failing that the names that they come nearest to.
    guesses: tuple[Effect, ...] = ()
    near: tuple[str, ...] = ()


def read(text: str, turn: int, *, suggest: bool = True) -> Changes:
    """Without `suggest` there is no `near`, for which all the numbers' names must be read."""
    folded = terms.folded(text[: _LONGEST + 1])
    if len(text) > _LONGEST or len(_JOINT.findall(folded)) > _MOST_JOINTS:
        return Changes()
    rest, term = terms.cut(folded, turn)
    found = _listed(rest)
    # In «мобилизация дольше на 1 ход» the turns are the amount.
    if not found.effects and rest != folded and (whole := _listed(folded)).effects:
        return whole
    near = _near(rest) if suggest and not found.effects else ()
    return Changes(found.effects, term, found.guesses, near)


def _near(text: str) -> tuple[str, ...]:
    words, _ = number_values.cut_amounts(number_names.marked(text))
    return tuple(number_names.nearest(number_names.concepts(words))[:_MOST_SUGGESTIONS])


def named(text: str) -> list[str] | None:
    """The numbers that a list names, with no values. None if one is unclear."""
    whole = terms.folded(text)
    for pieces in ([whole], _JOINT.split(whole)):
        said = [number_names.concepts(number_names.marked(one)) for one in pieces]
        best = [_best(list(number_names.matches(one, ()))) for one in said]
        if all(best):
            return [name for some in best for one in some for name in one.names]
    return None


@lru_cache(maxsize=256)
def _listed(text: str) -> Changes:
    """A comma or an «и» may stand inside one change, so the whole is tried first."""
    whole = _one(text)
    for joint in () if whole.effects else _JOINT.finditer(text):
        head, tail = text[: joint.start()], text[joint.end() :]
        # In «вентиляция и насосы стоят 2т» the value serves both.
        shared = None if re.search("[0-9]", head) else CUES.pattern("cue.predicate").search(tail)
        first = _one(head)
        if shared and not first.effects and not _JOINT.search(tail[shared.start() :].rstrip()):
            first = _one(f"{head} {tail[shared.start() :]}")
        if first.effects and (rest := _listed(tail)).effects:
            return Changes((*first.effects, *rest.effects))
    return whole


def _one(text: str) -> Changes:
    with suppress(ValueError):
        # As `numbers.toml` spells it. Folding has lowered the letters of rolling stock.
        spelt = Effect.parse(re.sub(r"(?<=[0-9])[hcg]\b", lambda one: one[0].upper(), text))
        if _fits([spelt]):
            return Changes((spelt,))
    found = [*_switches(text), *_loots(text := number_names.marked(text)), *_amounts(text)]
    fitting = {match: effects for match, effects in found if _fits(effects)}
    best = {_gist(fitting[one]): one for one in _best(list(fitting))}
    if len(best) == 1 and (only := next(iter(best.values()))).is_sure:
        return Changes(tuple(fitting[only]))
    guesses = [fitting[one][0] for one in best.values() if not fitting[one][1:]]
    return Changes((), Term(), tuple(guesses[:_MOST_SUGGESTIONS]))


def _best(found: list[Match]) -> list[Match]:
    """Slight words choose only between names that lack nothing."""

    def rank(one: Match) -> tuple[int, int, int]:
        return one.lacking, -one.shared, 0 if one.lacking else one.slight

    return [one for one in found if rank(one) == min(map(rank, found))]


def _gist(effects: list[Effect]) -> str:
    """A group of one number is that number."""
    return repr(_usual().but(effects=effects).values)


@lru_cache(maxsize=1)
def _usual() -> MetroNumbers:
    return MetroNumbers({})


def _fits(effects: list[Effect]) -> bool:
    try:
        return bool(effects and _usual().but(effects=effects))
    except ValueError:
        return False


def _switches(text: str) -> Iterator[tuple[Match, list[Effect]]]:
    for state in CUES.kinds("switch"):
        if found := CUES.pattern(f"switch.{state}").search(text):
            said = number_names.concepts(number_names.marked(terms.without(text, found)))
            for match in number_names.matches(said, ()):
                yield match, [Effect(name, "=", state) for name in match.names]
            return


def _loots(text: str) -> Iterator[tuple[Match, list[Effect]]]:
    """A line of a stalking table: what it costs, and what there is to choose from."""
    value, lots = Value(text), []
    value.take("cue.choice")
    if mix := value.take("cue.mix"):
        lots.append(f"any {mix['n']}")
    is_empty, rest = value.take("cue.nothing"), ""
    for option in CUES.pattern("cue.or").split(value.rest):
        words, amounts = number_values.cut_amounts(option)
        if not all(number_values.has_letter(one.kind) and one.sign != "*" for one in amounts):
            return
        lots += [" ".join(one.text(signed=True) for one in amounts)] if amounts else []
        rest += f" {words}"
    if lots or is_empty:
        for match in number_names.matches(number_names.concepts(rest), ()):
            if all(map(is_loot, match.names)):
                yield match, [Effect(name, "=", " | ".join(lots) or "0f") for name in match.names]


def _amounts(text: str) -> Iterator[tuple[Match, list[Effect]]]:
    part = ""
    if bracket := _PART.search(text):
        inside = number_names.concepts(bracket[1])
        if len(inside) == 1 and inside <= set(KINDS):
            [part], text = inside, terms.without(text, bracket)
    if not (value := number_values.read(text)) or not value.amounts:
        return
    value.place = value.place or part
    kinds = {one.kind for one in value.amounts if one.kind}
    said = number_names.concepts(value.rest)
    implied = {*value.implied, *kinds, *(["price"] if kinds else [])}
    # «Прибавка за блокпост сильнее» has a word to spare, but «набег дороже» is no raid's strength.
    needed = said | (value.implied & {"price", "gets"})
    if "gets" in said and not (value.way or value.amounts[0].sign):
        # «Все получают 1е» adds to whatever they get already.
        value.way = 1
    for match in number_names.matches(needed, implied):
        yield match, [one for name in match.names for one in _effects(name, value)]
    # A count is followed by what it counts, as in «4 хода» or «2 взвода».
    if len(value.amounts) == 1 and kinds and number_names.names_something(said):
        value.amounts[0].kind = ""
        for match in number_names.matches(needed | kinds, implied):
            yield (
                match._replace(slight=match.slight + 1),
                [one for name in match.names for one in _effects(name, value)],
            )


def _effects(name: str, value: Value) -> list[Effect]:
    amounts, usual = value.amounts, _usual().values.get(name)
    signs = [one.sign for one in amounts]
    by_way = {1: "+", -1: "-", 0: ""}[0 if value.is_exact else value.way]
    sign = signs[0] or by_way or "="
    if is_loot(name) or not all(number_values.has_letter(one.kind) for one in amounts if one.kind):
        return []
    # A faction gets both its ideology's income and the extra one, and the group has both.
    if name == "income" and sign == "+":
        name = "income.extra"
    elif name == "income" and sign == "=":
        whole = Effect(name, sign, " ".join(one.text() for one in amounts))
        return [whole, Effect("income.extra", sign, "0")]
    if ("*" in signs and signs[1:]) or (signs[0] in ("+", "-") and by_way not in ("", signs[0])):
        return []
    if value.place:
        return [Effect(f"{name}.{value.place}", sign, " ".join(one.text() for one in amounts))]
    if value.is_partial and sign == "=" and all(one.kind for one in amounts):
        return [Effect(f"{name}.{one.kind}", sign, one.text(unit=False)) for one in amounts]
    if isinstance(usual, tuple) and len(usual) == len(amounts) and not amounts[0].kind:
        first = 0 if name.startswith("type.") else 1
        return [
            Effect(f"{name}.{at}", "=", one.text(signed=True))
            for at, one in enumerate(amounts, first)
        ]
    if {"+", "-"} <= set(signs):
        return [Effect(name, one.sign, one.text()) for one in amounts]
    return [Effect(name, sign, " ".join(one.text() for one in amounts))]
