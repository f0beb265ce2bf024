"""What a dictionary of Russian knows of a word. It is loaded only when a post needs it."""

from __future__ import annotations

from enum import Enum, auto
from functools import cache, lru_cache
from typing import Any, NamedTuple

from adjudicator.reading.russian import letters

_LONGEST_WORD = 30
_NAMES = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn"})


class Part(Enum):
    NOUN = auto()
    ADJECTIVE = auto()
    VERB = auto()
    INFINITIVE = auto()
    # «Жалко», «построена»: says something of its subject, though it is no verb.
    PREDICATE = auto()
    NUMERAL = auto()
    # An adverb, pronoun, particle or the like, which names no thing and no deed.
    ASIDE = auto()
    FOREIGN = auto()


_PARTS = {
    **dict.fromkeys(("ADJF", "PRTF"), Part.ADJECTIVE),
    **dict.fromkeys(("PRED", "ADJS", "PRTS"), Part.PREDICATE),
    **dict.fromkeys(("ADVB", "COMP", "GRND", "NPRO", "PREP", "CONJ", "PRCL", "INTJ"), Part.ASIDE),
    **{"NOUN": Part.NOUN, "VERB": Part.VERB, "INFN": Part.INFINITIVE, "NUMR": Part.NUMERAL},
}


class Word(NamedTuple):
    part: Part
    # False where all the rest is judged from the ending.
    listed: bool = False
    # 1, 2 or 3 for a verb that shows it. A command is in the second.
    person: int = 0
    past: bool = False
    future: bool = False
    command: bool = False
    proper: bool = False
    nominative: bool = False
    # Of a verb: it tells of a deed done, and not of one going on or often done.
    perfective: bool = True
    # Its dictionary form.
    lemma: str = ""
    ordinal: bool = False


@cache
def analyzer() -> Any:
    from pymorphy3 import MorphAnalyzer
    from pymorphy3_dicts_ru import get_path

    # With no path it would read the metadata of every installed package.
    return MorphAnalyzer(get_path(), lang="ru")


def is_russian(word: str) -> bool:
    return len(word) <= _LONGEST_WORD and not word.strip(letters("alphabet"))


@lru_cache(maxsize=1 << 16)
def analyse(word: str, *, as_verb: bool = False) -> Word:
    """The likeliest reading of a folded word; with `as_verb`, a first person if it can be one."""
    if not word or not is_russian(word):
        return Word(Part.FOREIGN)
    parses = analyzer().parse(word)
    tags = [parse.tag for parse in parses]
    tag = next((one for one in tags if as_verb and one.person == "1per"), tags[0])
    part = Part.NUMERAL if "Anum" in tag.grammemes else _PARTS.get(str(tag.POS), Part.FOREIGN)
    command = tag.mood == "impr" and tag.involvement == "excl"
    person = 1 if tag.involvement == "incl" else 2 if command else int(str(tag.person or 0)[0])
    return Word(
        part,
        analyzer().word_is_known(word),
        person if part is Part.VERB else 0,
        tag.tense == "past",
        tag.tense == "futr" and all(one.tense != "pres" for one in tags),
        command,
        not _NAMES.isdisjoint(tag.grammemes),
        tag.case == "nomn",
        any(one.aspect == "perf" for one in tags),
        _spelt(parses[0].normal_form),
        "Anum" in tag.grammemes,
    )


@lru_cache(maxsize=1024)
def in_nominative(name: str) -> str:
    """A declined name as it stands alone. The words after its first noun stay as they are."""
    words = name.split()
    for at, word in enumerate(words):
        parses = analyzer().parse(word) if is_russian(_spelt(word.lower())) else []
        if not parses or any(one.tag.case == "nomn" for one in parses):
            break
        if not (parses[0].tag.case and (plain := parses[0].inflect({"nomn"}))):
            break
        words[at] = plain.word.upper() if word.isupper() else word[0] + plain.word[1:]
        if parses[0].tag.POS == "NOUN":
            break
    return " ".join(words)


def from_accusative(name: str) -> str:
    """The name in «переименовать в Искру». One that begins in another case is meant so."""
    first = name.partition(" ")[0].lower()
    parses = analyzer().parse(first) if is_russian(_spelt(first)) else []
    return in_nominative(name) if any(one.tag.case == "accs" for one in parses) else name


def _spelt(word: str) -> str:
    return word.replace(letters("dotted"), letters("undotted"))


@lru_cache(maxsize=1 << 14)
def forms(word: str) -> tuple[str, ...]:
    """Every form of every word that this may be a form of."""
    if not is_russian(word):
        return ()
    parses = {parse.normal_form: parse for parse in analyzer().parse(word)}.values()
    return tuple(sorted({_spelt(form.word) for one in parses for form in one.lexeme}))


def lemma(word: str) -> str:
    """The likeliest dictionary form of a folded word."""
    return analyse(word).lemma or word
