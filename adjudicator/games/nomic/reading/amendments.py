"""Whether an amendment changes only numbers, and which parameters those are."""

from __future__ import annotations

import re
from functools import cache
from string import Formatter

from adjudicator.games.nomic.reading.items import Item, Items, Kind, of, words
from adjudicator.games.nomic.state import book
from adjudicator.games.nomic.state.book import NUMBER, Rule, Value
from adjudicator.reading.russian import letters
from adjudicator.reading.tokens import spelling, stem, tokenize
from adjudicator.text import resources
from adjudicator.text.phrases import LANGUAGES

_DIE = f"[{letters('any_die')}]"
_N = rf"(?:[0-9]*{_DIE}[0-9]{{1,9}}|{NUMBER.pattern})"
_NAMED = re.compile(rf"([^\W\d]\w*)\s*=\s*({NUMBER.pattern})")
_ORDINARY = {"amend", "scale", "make", "rule", "instead", "propose", "yes", "points", "authority"}
_ORDINARY |= {"turn", "status", "roll", "give", "grant"}
_SHARES = ("1/2", "1/3", "1/4")


def named(text: str, rule: Rule) -> dict[str, Value]:
    """`timeout_hours = 12`. Nothing, unless each name is the rule's."""
    found = {name: book.value(number) for name, number in _NAMED.findall(text)}
    known = {name: new for name, new in found.items() if name in rule.params and new is not None}
    return known if len(known) == len(found) else {}


def misnamed(text: str, rule: Rule) -> list[range]:
    """Where a number is given to what looks like a parameter's name, and the rule has none such."""
    return [
        range(*one.span())
        for one in _NAMED.finditer(text)
        if one[1].isascii() and "_" in one[1] and one[1] not in rule.params
    ]


def swapped(text: str, items: Items, rule: Rule) -> dict[str, Value]:
    """«20 часов на 12». `text` is the amendment without the rule's own number."""
    if misnamed(text, rule):
        return {}
    if params := named(text, rule) or _as_told(text, rule):
        return params
    for item in reversed(items):
        text = text[: item.start] + _in_figures(item, text) + text[item.end :]
    text, denials = _without_denials(
        text.casefold().replace(letters("dotted"), letters("undotted"))
    )
    # Beside «3d6 вместо 2d6», the rule's own words only show where the number stands.
    own = _stems(rule) if contrasts(text) else set()
    others = [item for item in items if not _is_harmless(item, rule)]
    if len(of(Kind.NEGATION, others)) != denials or not all(
        item.kind is Kind.NEGATION or stem(item.head) in own for item in others
    ):
        return {}
    # «Увеличить 15 на 5» adds, where «заменить 15 на 5» replaces.
    becomes = _any("reaches") if "scale" in words(items) else f"{_any('reaches')}|{_any('becomes')}"
    forms = (
        rf"(?P<new>{_N})[^0-9]*?{_any('instead')}[\s«\"]*(?P<old>{_N})",
        rf"{_any('instead')}\s*(?P<old>{_N})[^0-9]*?(?P<new>{_N})",
        rf"(?P<old>{_N})[^0-9]*?(?:{becomes}|->|→|=>)[\s«\"]*(?P<new>{_N})",
        rf"(?P<old>)(?:{becomes})\s*(?P<new>{_N})",
    )
    for part in re.split(rf",|;|{_any('and')}", text):
        pattern = next((one for one in forms if re.search(one, part)), forms[0])
        if NUMBER.search(re.sub(pattern, "", part)):
            return {}
        for swap in re.finditer(pattern, part):
            found = _params(swap["old"], swap["new"], part, rule)
            if not found or not _keeps_unit(part[swap.end("new") :], found, rule):
                return {}
            params |= found
    return params


def contrasts(text: str) -> bool:
    """Whether it sets a new number against an old one."""
    return bool(re.search(rf"{_any('instead')}\W*{_N}", _without_denials(text.casefold())[0]))


def restates(item: Item) -> bool:
    return item.head.startswith(_listed("restating"))


def _without_denials(text: str) -> tuple[str, int]:
    """«12, а не 20» and «не 20, а 12» as «вместо» puts them; and how many there were."""
    instead, no, but = _listed("link.instead")[0], _any("not"), _any("but")
    text, after = re.subn(rf",?\s*{but}\s+{no}\s+(?={_N})", f" {instead} ", text)
    denied = rf"{no}\s+({_N}[^0-9,]{{0,40}}),?\s*{but}\s+(?={_N})"
    text, before = re.subn(denied, rf"{instead} \1 ", text)
    return text, after + before


def _stems(rule: Rule) -> set[str]:
    return {stem(token.text) for one in LANGUAGES for token in tokenize(rule.body(one))}


def _as_told(text: str, rule: Rule) -> dict[str, Value]:
    """«Награда за догадку: 15 → 20», as the referee itself puts it."""
    labels = {
        spelling(book.catalogue().speaking(language).text(book.param_told(name))): name
        for language in LANGUAGES
        for name in rule.params
    }
    move = rf"([^:]*):\s*{NUMBER.pattern}\s*→\s*({NUMBER.pattern})"
    found: dict[str, Value] = {}
    for label, number in re.findall(move, text):
        fitting = [one for one in labels if spelling(label).endswith(one)]
        if not fitting or (new := book.value(number)) is None:
            return {}
        found[labels[max(fitting, key=len)]] = new
    return {} if spelling(re.sub(move, "", text)) else found


def _is_harmless(item: Item, rule: Rule) -> bool:
    hinted = [one for name in rule.params for one in hints(rule.number, name)]
    plain = item.idle or item.kind in (Kind.NUMBER, Kind.DICE) or item.word in _ORDINARY
    return plain or bool(share(item)) or item.head.startswith((*_listed("harmless"), *hinted))


def share(item: Item) -> str | None:
    return next((one for one in _SHARES if item.head.startswith(_listed(f"share.{one}"))), None)


def _in_figures(item: Item, text: str) -> str:
    spelt = item.kind is Kind.NUMBER and item.head.isalpha()
    return share(item) or (item.values[0] if spelt else text[item.start : item.end])


def _keeps_unit(after_number: str, params: dict[str, Value], rule: Rule) -> bool:
    """«15 очков на 15 авторитета» changes more than a number."""
    units = [one for name in params for one in hints(rule.number, name)]
    unit = re.match(r"\s*([^\W\d]{4,})", after_number)
    return not unit or unit[1].startswith((*_listed("no_unit"), *units))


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


@cache
def _listed(key: str) -> tuple[str, ...]:
    """The entries of every language."""
    names = (f"amendments.{language}.toml" for language in LANGUAGES)
    files = (resources.flatten(resources.table("adjudicator.games.nomic", one)) for one in names)
    return tuple(word for file in files for word in file[key])


def _any(link: str) -> str:
    return rf"\b(?:{'|'.join(_listed(f'link.{link}'))})\b"


def hints(number: int, name: str) -> tuple[str, ...]:
    if not book.is_printed(name):
        return book.named_by(name)
    return _listed(f"hint.{number}.{name}")


def _params(old: str, new: str, context: str, rule: Rule) -> dict[str, Value]:
    """With no `old` number, only the words around tell which parameter is meant."""
    was, becomes = re.split(_DIE, old), re.split(_DIE, new)
    if len(was) > 1 or len(becomes) > 1:
        return _dice(was, becomes, rule)
    before, after = book.value(old), book.value(new)
    if after is None or (old and before is None):
        return {}
    fitting = {name: after for name, now in rule.params.items() if before in (None, now)}
    penalty = any(word in context for word in _listed("penalty"))
    if old[:1] not in ("+", "-", "−") and (not fitting or penalty):
        losses = [n for n, now in rule.params.items() if now < 0 and before in (None, -now)]
        fitting = dict.fromkeys(losses, min(after, -after))
    scores = {
        name: sum(
            bool(re.search(rf"(?<![^\W\d]){hint}", context)) for hint in hints(rule.number, name)
        )
        for name in fitting
    }
    best = [name for name in fitting if scores[name] == max(scores.values())]
    return {best[0]: fitting[best[0]]} if len(best) == 1 and (old or scores[best[0]]) else {}


def _dice(was: list[str], becomes: list[str], rule: Rule) -> dict[str, Value]:
    if len(was) != len(becomes):
        return {}
    old, new = ([int(part[:9] or 1) for part in dice] for dice in (was, becomes))
    if old == [rule.params.get("dice_count"), rule.params.get("dice_sides")]:
        pairs = zip(("dice_count", "dice_sides"), old, new, strict=True)
        return {name: after for name, before, after in pairs if before != after}
    one_die = old == [1, rule.params.get("die_sides")] and new[0] == 1
    return {"die_sides": new[1]} if one_die else {}
