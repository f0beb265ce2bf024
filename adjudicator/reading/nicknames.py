"""Names as players shorten them: «Кр. Ворота», «КВ», «Охотка», «коммунары»."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from adjudicator.reading.lexicon import Lexicon, Sense, Term
from adjudicator.reading.mending import sound
from adjudicator.reading.morphology import Part, analyse
from adjudicator.reading.russian import endings
from adjudicator.reading.tokens import stem

_SHORTEST_ROOT = 4
_PLURAL = endings("nickname_plural")
_SUFFIX = re.compile(f"(?:{'|'.join(endings('nickname_suffix'))})$")


def resolve(
    terms: Sequence[Term],
    text: str,
    lexicon: Lexicon,
    vague: Collection[str],
    plausible: Callable[[Sense], bool],
) -> list[Term]:
    """Only a name that the position makes plausible is taken. A word that the dictionary knows
    and that is not written as a name gets it as a hint, for an order that names nothing else.
    """
    names: list[tuple[tuple[str, ...], Sense]] | None = None
    out: list[Term] = []
    at = 0
    while at < len(terms):
        term, length = terms[at], 1
        if term.head.isalpha() and (term.guessed or all(s.kind in vague for s in term.senses)):
            if names is None:
                names = [name for name in lexicon.names if plausible(name[1])]
            term, length = _named(terms, at, text, names)
        elif term.means("station") and not term.literal and term.head.endswith(_PLURAL):
            # «В Соколах» may be Сокольники as well as Сокол.
            longer = (one for one in lexicon.names if one[0][0].startswith(stem(term.head)))
            near = [sense for _, sense in longer if plausible(sense)]
            term = replace(term, senses=tuple(dict.fromkeys((*term.senses, *near))))
        elif term.means("goods") and written_as_name(term, text):
            # «Атакую Ворота».
            last_words = (one for one in lexicon.names if stem(one[0][-1]) == stem(term.head))
            named = tuple(sense for _, sense in last_words if plausible(sense))
            term = replace(term, senses=named or term.senses, mended=bool(named))
        out.append(term)
        at += length
    return out


def written_as_name(term: Term, text: str) -> bool:
    """It has a capital, and not for starting a sentence or for being shouted."""
    before = text[: term.start].rstrip(' \t«"“(')
    begins = not before or before[-1] in ".!?…\n"
    return text[term.start : term.end][:1].isupper() and not begins and not text.isupper()


def _named(
    terms: Sequence[Term], at: int, text: str, names: Sequence[tuple[tuple[str, ...], Sense]]
) -> tuple[Term, int]:
    term = terms[at]
    spans = {sense: end for words, sense in names if (end := _abbreviated(terms, at, text, words))}
    if spans:
        end = max(spans.values())
        senses = tuple(sense for sense in spans if spans[sense] == end)
        return Term(senses, term.head, term.start, terms[end - 1].end), end - at
    senses = tuple(dict.fromkeys(sense for words, sense in names if _stands_for(term.head, words)))
    word = analyse(term.head)
    if not senses or (word.listed and word.part not in (Part.NOUN, Part.ADJECTIVE)):
        return term, 1
    people = all(sense.kind == "player" for sense in senses) and not term.senses
    if people or not word.listed or written_as_name(term, text):
        return Term(senses, term.head, term.start, term.end), 1
    return replace(term, hints=senses), 1


def _abbreviated(terms: Sequence[Term], at: int, text: str, words: Sequence[str]) -> int | None:
    """Where a name of several words ends, if each is written by its beginning."""
    for word in words if len(words) > 1 else ():
        if at >= len(terms) or not terms[at].head.isalpha():
            return None
        head = terms[at].head
        if not (word.startswith(head) or sound(stem(word)) == sound(stem(head))):
            return None
        at += 1
        last = word is words[-1]
        at += not last and at < len(terms) and text[terms[at].start : terms[at].end] == "."
    return at if len(words) > 1 else None


def _stands_for(word: str, name: Sequence[str]) -> bool:
    if len(name) > 1 and word == "".join(part[0] for part in name):
        return True
    own = stem(word)
    roots = {own, _SUFFIX.sub("", own)}
    cut = any(len(root) >= _SHORTEST_ROOT and name[0].startswith(root) for root in roots)
    # «Орденские», «артельщики».
    base = stem(name[0])
    grown = len(base) >= _SHORTEST_ROOT and own.startswith(base) and _SUFFIX.search(own)
    # «Луба»: three letters will do for a long name, with a case ending on them.
    cut = cut or (len(own) == 3 and own != word and len(name[0]) > 6 and name[0].startswith(own))
    cut = cut or (len(own) > 5 and name[0].startswith(own[:-1]))
    return cut or bool(grown and len(own) - len(base) <= 4)
