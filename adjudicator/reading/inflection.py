"""Names put into the case that a sentence needs. An unknown word stays as it is."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from adjudicator.reading.morphology import analyzer, is_russian
from adjudicator.reading.tokens import fold

_DECLINED = ("NOUN", "ADJF", "PRTF")


def _nominative(word: str) -> Any:
    parses = analyzer().parse(word.lower()) if is_russian(fold(word)) else []
    fitting = (one for one in parses if one.tag.POS in _DECLINED and one.tag.case == "nomn")
    return next((one for one in fitting if one.is_known and one.score > 0.01), None)


def _changed(text: str, change: Callable[[Any], Any]) -> str:
    """Its adjectives and its first noun."""
    words = text.split(" ")
    for at, written in enumerate(words):
        word = written.rstrip(",")
        if not ((parse := _nominative(word)) and (form := change(parse))):
            break
        words[at] = word[0] + form.word[1:] + written[len(word) :]
        if parse.tag.POS == "NOUN" or word != written:
            break
    return " ".join(words)


def in_case(text: str, case: str) -> str:
    """`case` is as the dictionary names it: "gent", "datv", "accs"."""
    return _changed(text, lambda parse: parse.inflect({case}))


def counted(number: int, name: str, forms: Sequence[str] = (), *, countable: bool = True) -> str:
    """The name as it stands after that number. `forms` are those after 1, 2 and 5, if known."""
    tens, units = divmod(abs(number) % 100, 10)
    which = 2 if tens == 1 or not 1 <= units <= 4 else 0 if units == 1 else 1
    if forms:
        return forms[which]

    def agreed(parse: Any) -> Any:
        is_mass = not countable and parse.tag.number == "sing" and parse.tag.gender != "masc"
        cases = ({"sing", "nomn"}, {"sing", "gent"}, {"plur", "gent"})
        return parse.inflect(cases[min(which, 1) if is_mass else which])

    return _changed(name, agreed)


def nominative(text: str) -> str | None:
    """A noun, with the adjectives before it, as a dictionary lists it but in its own number."""
    *adjectives, last = text.split()
    parses = analyzer().parse(last) if is_russian(last) else []
    if not (parses and parses[0].tag.POS == "NOUN"):
        return None
    noun = parses[0].inflect({"nomn"}) or parses[0]
    marks = {"nomn", "plur"} if noun.tag.number == "plur" else {"nomn", "sing", noun.tag.gender}
    agreed = (analyzer().parse(one)[0] for one in adjectives)
    forms = (one.inflect(marks - {None}) for one in agreed if one.tag.POS == "ADJF")
    return " ".join(one.word for one in (*forms, noun) if one)


def first_person(infinitive: str) -> str | None:
    parses = analyzer().parse(infinitive) if is_russian(infinitive) else []
    verb = next((one for one in parses if one.tag.POS == "INFN" and one.is_known), None)
    form = verb and verb.inflect({"1per", "sing"})
    return str(form.word) if form else None
