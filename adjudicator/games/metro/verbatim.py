"""Words whose sense their sentence decides: a law's text, a new name, a bare «за», a blast."""

from __future__ import annotations

from dataclasses import replace

from adjudicator.core.reading.lexicon import Sense, Term, endings

_BALLOTS = {"за": "for", "против": "against", "for": "for", "against": "against"}
_ONE_PLATOON = ("взвод", "взводом", "отряд", "отрядом", "platoon")
_INTO = ("в", "во", "на", "to", "as")


def fold(terms: list[Term], text: str) -> list[Term]:
    out: list[Term] = []
    at, renaming = 0, False
    while at < len(terms):
        term = terms[at]
        at += 1
        renaming = not term.means("stop") and (renaming or _renames(term))
        if term.head in _BALLOTS and term.means("marker") and _ends_clause(terms, at):
            term = replace(term, senses=(Sense("ballot", _BALLOTS[term.head]),))
        if term.means("verb", "blast") and _names_a_tunnel(terms, at):
            term = replace(term, senses=(Sense("verb", "blast_tunnel"),))
        if term.head == "о" and _is_preposition(terms, at):
            term = term.only("filler", "about")
        wares = any(one.means("number") or one.means("goods") for one in terms[at : at + 1])
        if term.means("side") and term.means("mood"):
            term = term.without("mood" if wares else "side")
        elif term.head in ("мне", "нам") and wares and any(one.means("goods") for one in out):
            term = term.only("side", "take")
        if term.means("arms", "all") and _counts_the_armed(out, terms[at : at + 1]):
            term = term.only("goods", "weapons")
        if term.means("arms", "same"):
            term = _same_number(term, out)
        if term.means("filler", "delivery"):
            at = _price_end(terms, at)
        end = at
        if term.means("verb", "propose"):
            end = _law_end(terms, at)
        elif renaming and _last_preposition(terms, at):
            end = _quote_end(terms, at) or _sentence_end(terms, at)
        if term.means("verb", "attack") and out and out[-1].means("verb", "defend"):
            term = term.only("filler", "foe")
        if term.head in _ONE_PLATOON and not _is_counted(out, terms[at : at + 2]):
            out.append(replace(term.only("number", "1"), head="1", end=term.start))
        if term.means("platoons") and _counted_past_arms(out):
            out[-1], term = term, out[-1]
        out.append(term)
        if end > at:
            out += _as_text(terms[at:end], text)
            at, renaming = end, False
    return out


def _is_preposition(terms: list[Term], at: int) -> bool:
    """«О» is short for weapons, unless a word follows it and no number stands before."""
    counted = at > 1 and terms[at - 2].means("number")
    return not counted and any(
        len(term.head) > 2 and term.head.isalpha() for term in terms[at:][:1]
    )


def _counts_the_armed(before: list[Term], following: list[Term]) -> bool:
    """«Три взвода, два с оружием» counts the weapons."""
    said = [term for term in before if not term.means("filler")]
    numbered = len(said) > 1 and said[-1].means("number") and said[-2].means("joint")
    return numbered and not any(term.means("platoons") for term in following)


def _is_counted(before: list[Term], following: list[Term]) -> bool:
    said = [term for term in before if term.senses and not term.means("arms")]
    labelled = [term for term in following if not term.means("joint", "label")]
    bare = len(labelled) < len(following) or len(following) == 1
    return any(term.means("number") for term in (*said[-1:], *labelled[: int(bare)]))


def _counted_past_arms(before: list[Term]) -> bool:
    """«Два вооружённых взвода» counts the platoons."""
    return len(before) > 1 and before[-2].means("number") and before[-1].means("arms")


def _same_number(term: Term, before: list[Term]) -> Term:
    numbers = [one for one in before if one.means("number")]
    return replace(term, senses=numbers[-1].senses) if numbers else term


def _price_end(terms: list[Term], at: int) -> int:
    """The freight is the referee's sum, whatever the player makes it."""
    end = at + any(term.means("joint", "label") for term in terms[at : at + 1])
    priced = [
        term.means(kind) for term, kind in zip(terms[end:], ("number", "goods"), strict=False)
    ]
    return end + 2 if priced == [True, True] else at


def _names_a_tunnel(terms: list[Term], at: int) -> bool:
    """«Туннель» is idle in any other order, but tells what a blast is aimed at."""
    start = max((n for n in range(at) if terms[n].means("stop")), default=0)
    sentence = terms[start : _sentence_end(terms, at)]
    gate = any(term.means("goods", "spare_gates") for term in sentence)
    return not gate and any(term.means("filler", "tunnel") for term in sentence)


def _renames(term: Term) -> bool:
    return term.means("verb", "rename") or term.means("field", "name")


def _ends_clause(terms: list[Term], at: int) -> bool:
    return at == len(terms) or terms[at].means("stop") or terms[at].head in (",", "и", "and")


def _sentence_end(terms: list[Term], at: int) -> int:
    return next((n for n in range(at, len(terms)) if terms[n].means("stop")), len(terms))


def _quote_end(terms: list[Term], at: int) -> int | None:
    if not (terms[at:] and terms[at].means("quote")):
        return None
    return next((n + 1 for n in range(at + 1, len(terms)) if terms[n].means("quote")), None)


def _last_preposition(terms: list[Term], at: int) -> bool:
    """Whether the new name starts here: after a colon or «в», and not before the old name."""
    if terms[at - 1].head not in (*_INTO, ":"):
        return False
    rest = terms[at : _sentence_end(terms, at)]
    quotes = [n for n, term in enumerate(rest) if term.means("quote")]
    return quotes[0] == 0 if quotes else not any(term.head in _INTO for term in rest)


def _law_end(terms: list[Term], at: int) -> int:
    """The end of the quotes or of the line, or the next sentence that gives an order."""
    while at < len(terms) and (
        terms[at].means("joint", "label") or terms[at].means("stop", "line")
    ):
        at += 1
    if end := _quote_end(terms, at):
        return end
    end = _sentence_end(terms, at)
    while end + 1 < len(terms) and terms[end].means("stop", "full"):
        following = terms[end + 1 : _sentence_end(terms, end + 1)]
        if not following or any(map(_orders, following)):
            break
        end += 1 + len(following)
    return end


def _orders(term: Term) -> bool:
    english = term.head.isascii() and term.literal
    return term.means("verb") and (english or term.head.endswith(endings("first_person")))


def _as_text(terms: list[Term], text: str) -> list[Term]:
    words = " ".join(text[terms[0].start : terms[-1].end].split()).lstrip(":—–- ")
    words = words[1:-1].strip() if words[:1] in '«"“„' and terms[-1].means("quote") else words
    return [Term((Sense("text", words),), "", terms[0].start, terms[-1].end)] if words else []
