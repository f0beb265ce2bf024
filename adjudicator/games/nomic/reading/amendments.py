"""Whether an amendment changes only numbers, and which parameters those are."""

from __future__ import annotations

import re
from string import Formatter

from adjudicator.core import resources
from adjudicator.core.phrases import LANGUAGES
from adjudicator.core.reading.tokens import spelling
from adjudicator.games.nomic import book
from adjudicator.games.nomic.book import NUMBER, Rule, Value
from adjudicator.games.nomic.reading.items import Items, Kind

_N = rf"(?:[0-9]*[dд][0-9]{{1,9}}|{NUMBER.pattern})"
_BETWEEN = r"[^0-9]*?"
_SWAPS = (
    re.compile(rf"(?P<old>{_N}){_BETWEEN}(?:\bна\b|\bдо\b|->|→)[\s«\"]*(?P<new>{_N})"),
    re.compile(rf"(?P<new>{_N}){_BETWEEN}\bвместо\b[\s«\"]*(?P<old>{_N})"),
)
_NAMED = re.compile(rf"([a-z_]+)\s*=\s*({NUMBER.pattern})")
_SPELT = {r"\bполовин\w+": "1/2", r"\bтрет[ьи]\b": "1/3", r"\bчетверт[ьи]\b": "1/4"}
_HARMLESS = ("числ", "значен", "цифр", "врем", "бонус", "брос", "доход", "%")
_ORDINARY = {"amend", "make", "rule", "instead", "propose", "yes", "points", "authority", "turn"}


def named(text: str, rule: Rule) -> dict[str, Value]:
    """`timeout_hours = 12`. Nothing, unless each name is the rule's."""
    found = {name: book.value(number) for name, number in _NAMED.findall(text)}
    known = {name: new for name, new in found.items() if name in rule.params and new is not None}
    return known if len(known) == len(found) else {}


def swapped(text: str, items: Items, rule: Rule) -> dict[str, Value]:
    """«20 часов на 12». `text` is the amendment without the rule's own number."""
    if params := named(text, rule):
        return params
    hints = (*_HARMLESS, *(one for name in rule.params for one in _hints(rule.number, name)))
    text = text.casefold().replace("ё", "е")
    for spelt, share in _SPELT.items():
        text = re.sub(spelt, share, text)
    for item in items:
        plain = item.idle or item.kind in (Kind.NUMBER, Kind.DICE) or item.word in _ORDINARY
        counts = item.head in ("d", "д") or any(re.match(one, item.head) for one in _SPELT)
        if not (plain or counts or item.head.startswith(hints)):
            return {}
    for part in re.split(r",|;|\bи\b", text):
        pattern = _SWAPS["вместо" in part]
        if NUMBER.search(pattern.sub("", part)):
            return {}
        for swap in pattern.finditer(part):
            found = _params(swap["old"], swap["new"], part, rule)
            if not found or not _keeps_unit(part[swap.end("new") :], found, rule):
                return {}
            params |= found
    return params


def _keeps_unit(after_number: str, params: dict[str, Value], rule: Rule) -> bool:
    """«15 очков на 15 авторитета» changes more than a number."""
    units = [one for name in params for one in _hints(rule.number, name)]
    unit = re.match(r"\s*([а-я]{4,})", after_number)
    return not unit or unit[1].startswith(("вместо", "правил", *units))


def rewritten(text: str, rule: Rule) -> dict[str, Value]:
    """The parameters that a whole new text changes, if it differs in nothing but numbers."""
    bodies = {spelling(NUMBER.sub("", rule.body(one))): one for one in LANGUAGES}
    language = bodies.get(spelling(NUMBER.sub("", text)))
    if not language:
        return {}
    old, new = NUMBER.findall(rule.body(language)), NUMBER.findall(text)
    if len(old) != len(new):
        return {}
    names = _placeholders(rule, language) if rule.text is None else [None] * len(old)
    params: dict[str, Value] = {}
    for name, was, becomes in zip(names, old, new, strict=True):
        if (number := book.value(becomes)) != book.value(was):
            found = (
                {name: number} if name and number is not None else _params(was, becomes, "", rule)
            )
            if not found:
                return {}
            params |= found
    return params


def _placeholders(rule: Rule, language: str) -> list[str | None]:
    template = book.template(rule.number, language)
    return [name for _, name, _, _ in Formatter().parse(template) if name]


def _listed(key: str) -> tuple[str, ...]:
    """Beginnings of words, in every language."""
    files = (
        resources.table("adjudicator.games.nomic", f"amendments.{one}.toml") for one in LANGUAGES
    )
    return tuple(word for file in files for word in resources.flatten(file)[key])


def _hints(number: int, name: str) -> tuple[str, ...]:
    return _listed(f"hint.{number}.{name}")


def _params(old: str, new: str, context: str, rule: Rule) -> dict[str, Value]:
    was, becomes = re.split("[dд]", old), re.split("[dд]", new)
    if len(was) > 1 or len(becomes) > 1:
        return _dice(was, becomes, rule)
    before, after = book.value(old), book.value(new)
    if before is None or after is None:
        return {}
    # «Штраф 1» is a parameter of −1.
    fitting = {name: after for name, now in rule.params.items() if now == before}
    if old[0] not in "+-−" and (not fitting or "штраф" in context):
        fitting = {name: min(after, -after) for name, now in rule.params.items() if now == -before}
    scores = {
        name: sum(
            bool(re.search(rf"(?<![а-я]){hint}", context)) for hint in _hints(rule.number, name)
        )
        for name in fitting
    }
    best = [name for name in fitting if scores[name] == max(scores.values())]
    return {best[0]: fitting[best[0]]} if len(best) == 1 else {}


def _dice(was: list[str], becomes: list[str], rule: Rule) -> dict[str, Value]:
    if len(was) != len(becomes):
        return {}
    old, new = ([int(part[:9] or 1) for part in dice] for dice in (was, becomes))
    if old == [rule.params.get("dice_count"), rule.params.get("dice_sides")]:
        pairs = zip(("dice_count", "dice_sides"), old, new, strict=True)
        return {name: after for name, before, after in pairs if before != after}
    one_die = old == [1, rule.params.get("die_sides")] and new[0] == 1
    return {"die_sides": new[1]} if one_die else {}
