"""Proper names in the case that a sentence needs. Where that is in doubt, there is no answer."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from adjudicator.reading.morphology import analyzer, is_russian
from adjudicator.reading.tokens import fold
from adjudicator.text.declined_names import KNOWN

_ADJECTIVES = ("ADJF", "PRTF")
_NAME = re.compile(r"[\w -]+")
_PERSONAL = frozenset({"Name", "Surn", "Patr"})
_PLAYER_CASES, _PLACE_CASES = ("gent", "datv", "ablt"), ("gent", "accs", "loct")


def declined(name: str, case: str) -> str | None:
    """`case` is as the dictionary names it. The accusative is that of a place, not of a person."""
    if (key := f"{case} {name}") not in KNOWN:
        KNOWN[key] = _declined(name, case)
    return KNOWN[key]


def decline_ahead(players: Iterable[str], places: Iterable[str]) -> None:
    """In the cases that drafts put them in, so that later drafts need no dictionary."""
    for names, cases in ((players, _PLAYER_CASES), (places, _PLACE_CASES)):
        for name in names:
            for case in cases:
                declined(name, case)


def _declined(name: str, case: str) -> str | None:
    if not _NAME.fullmatch(name):
        return None
    words = name.split(" ")
    if words[0].isupper() and words[0].isalpha() and words[0][1:] and not _nominatives(words[0]):
        return name
    head = _head(words)
    if not head or not all(map(_may_follow, words[len(head) :][:1])):
        return None
    last = head[-1].tag
    # «В Марьино» is how people say it.
    if last.gender == "neut" and ("Poss" in last or ("Geox" in last and not words[1:])):
        return name
    if case == "accs" and (last.gender, last.number) != ("femn", "sing"):
        return name
    forms = [_form(one, case) for one in head]
    if not all(forms):
        return None
    changed = (_as_written(word, form.word) for word, form in zip(words, forms, strict=False))
    return " ".join([*changed, *words[len(head) :]])


@lru_cache(maxsize=64)
def _nominatives(word: str) -> list[Any]:
    """A guess at an unknown word is trusted only for an adjective."""
    if not is_russian(fold(word).replace("-", "")):
        return []
    found = [
        one
        for one in analyzer().parse(word.lower())
        if one.tag.case == "nomn"
        and (one.tag.POS in _ADJECTIVES or (one.tag.POS == "NOUN" and one.is_known))
    ]
    return sorted(found, key=lambda one: bool(_PERSONAL & one.tag.grammemes or "Fixd" in one.tag))


def _head(words: list[str]) -> list[Any]:
    """The first noun with the adjectives that agree with it, or adjectives that stand for one."""
    if not (words and (parses := _nominatives(words[0]))):
        return []
    if rest := _head(words[1:]):
        tag = rest[0].tag
        for one in parses:
            agrees = one.tag.number == tag.number and one.tag.gender in (tag.gender, None)
            if one.tag.POS in _ADJECTIVES and agrees:
                return [one, *rest]
    nouns = [one for one in parses if one.tag.POS == "NOUN"]
    if not words[1:]:
        return [one for one in parses if one.tag.POS in _ADJECTIVES][:1] or nouns[:1]
    is_noun = parses[0].tag.POS == "NOUN" and not _PERSONAL & parses[0].tag.grammemes
    return nouns[:1] if is_noun else []


def _may_follow(word: str) -> bool:
    """After the noun, only a word that keeps its form: «Дети Подземелья», not «Серп и Молот»."""
    if not is_russian(fold(word)):
        return True
    tags = [one.tag for one in analyzer().parse(word.lower())]
    return tags[0].POS != "CONJ" and any(one.case == "gent" or one.POS == "PREP" for one in tags)


def _form(parse: Any, case: str) -> Any:
    """A place has a locative of its own where its noun does: «на Кузнецком Мосту»."""
    own = case == "loct" and {"NOUN", "sing"} in parse.tag and parse.inflect({"loc2"})
    return own or parse.inflect({case, parse.tag.number})


def _as_written(word: str, form: str) -> str:
    pairs = enumerate(zip(fold(word), fold(form), strict=False))
    kept = max(1, next((at for at, (a, b) in pairs if a != b), min(len(word), len(form))))
    return form.upper() if word.isupper() else word[:kept] + form[kept:]
