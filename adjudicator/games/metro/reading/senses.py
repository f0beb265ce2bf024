"""Words whose sense their neighbours decide: a bare «за», «два с оружием», «плачу 1о»."""

from __future__ import annotations

from dataclasses import replace

from adjudicator.games.metro.reading.verbatim import sentence_end
from adjudicator.games.metro.state.position import HANSA
from adjudicator.reading.lexicon import Term
from adjudicator.reading.russian import heads

_BALLOTS = {word: side for side in ("for", "against") for word in heads(f"ballot_{side}")}
_ONE_PLATOON = heads("one_platoon")
_TRADING = ("trade", "buy", "change")
_SIDES = {"give": "give", "offer": "give", "accept": "take", "trade": "give", "buy": "take"}
_ANSWERS = ("accept", "decline")


def decided(terms: list[Term]) -> list[Term]:
    out: list[Term] = []
    at = 0
    while at < len(terms):
        term = terms[at]
        at += 1
        for decide in (_in_speech, _in_a_deal, _among_troops):
            term = decide(term, out, terms, at)
        if term.head in heads("units") and any(one.means("goods") for one in terms[at : at + 2]):
            term, at = term.only("filler", "unit"), at + (terms[at].head == ".")
        elif term.means("filler", "price") or (term.head == "(" and _takes_no_goods(terms)):
            terms = _as_price(terms, at)
        elif term.head in heads("if") and _hopes(out, terms[at : at + 2]):
            term, at = term.only("luck", "if"), at + 1
        elif term.means("filler", "delivery"):
            at = _price_end(terms, at)
        elif term.head in _ONE_PLATOON and not _is_counted(out, terms[at : at + 2]):
            out.append(replace(term.only("number", "1"), head="1", end=term.start))
        # A number must stand next to what it counts.
        if term.means("platoons") and _counted_past_arms(out):
            out[-1], term = term, out[-1]
        elif term.means("side") and out and out[-1].means("number") and _wares_follow(terms, at):
            out[-1], term = replace(term, start=out[-1].start), out[-1]
        out.append(term)
    return out


def _in_speech(term: Term, before: list[Term], terms: list[Term], at: int) -> Term:
    if term.means("player") and term.means("number") and len(term.head) > 3:
        # The faction «1905».
        return term.without("number")
    if term.head in _BALLOTS and term.means("marker") and _ends_clause(terms, at):
        return term.only("ballot", _BALLOTS[term.head])
    if term.head in heads("square") and [one.head for one in before[-1:]] == ["."]:
        return term.only("filler", "place")
    if term.head.startswith(heads("loot_stem")) and _is_loot(terms, at):
        return term.only("luck", "if")
    if term.means("verb", "blast") and _names_a_tunnel(terms, at):
        return term.only("verb", "blast_tunnel")
    return (
        term.only("filler", "about")
        if term.head in heads("about") and _is_preposition(terms, at)
        else term
    )


def _in_a_deal(term: Term, before: list[Term], terms: list[Term], at: int) -> Term:
    if term.means("side") and term.means("mood"):
        return term.without("mood" if _wares_follow(terms, at) else "side")
    if term.head in heads("to_us") and _wares_follow(terms, at):
        return term.only("side", "take") if any(one.means("goods") for one in before) else term
    if term.head in heads("asking") and any(one.means("number") for one in terms[at : at + 1]):
        return term.only("side", "take")
    side = next((side for verb, side in _SIDES.items() if term.means("verb", verb)), None)
    begun = any(one.means("verb", verb) for one in before for verb in _TRADING)
    if side and begun and any(one.means("number") for one in terms[at : at + 2]):
        return term.only("side", side)
    if term.means("verb", "choose") and _from_a_partner(terms[at : at + 2]):
        return term.only("verb", "buy")
    if term.means("paying"):
        trades = _is_trade(terms)
        return term.only("side", "give") if trades else term.only("filler", "price")
    if term.means("treaty") and any(one.means("verb", v) for one in before for v in _ANSWERS):
        return term.without("verb")
    return term


def _among_troops(term: Term, before: list[Term], terms: list[Term], at: int) -> Term:
    if term.means("arms", "all") and _counts_the_armed(before, terms[at : at + 1]):
        return term.only("goods", "weapons")
    if term.means("platoons", "all") and before and before[-1].means("verb", "arm"):
        return term.only("arms", "all")
    if term.means("arms", "same"):
        return _same_number(term, before)
    repelled = term.means("verb", "attack") and before and before[-1].means("verb", "defend")
    return term.only("filler", "foe") if repelled else term


def _is_loot(terms: list[Term], at: int) -> bool:
    """«Добычу беру едой» is what stalkers bring, and no gathering."""
    near = terms[max(0, at - 2) : at + 2]
    return any(term.means("verb", "choose") for term in near)


def _is_trade(terms: list[Term]) -> bool:
    trading = any(term.means("verb", verb) for term in terms for verb in _TRADING)
    return trading or any(term.means("owner", HANSA) for term in terms)


def _from_a_partner(following: list[Term]) -> bool:
    return any(one.head in heads("owned_by") for one in following[:1]) and following[-1].means(
        "owner", HANSA
    )


def _hopes(before: list[Term], following: list[Term]) -> bool:
    """«Если фартанёт, …» after stalkers are sent, whatever the word for luck."""
    stalks = any(term.means("verb", "stalk") for term in before)
    return (
        stalks
        and len(following) == 2
        and (following[0].guessed or not following[0].senses)
        and following[1].means("joint")
    )


def _takes_no_goods(terms: list[Term]) -> bool:
    """Goods in brackets after such an order can only be its price."""
    verbs = {verb for term in terms for verb in term.values("verb")}
    counted = any(term.means("platoons") for term in terms)
    others = counted or verbs & {"gather", "choose", *_TRADING}
    return bool(verbs & {"annex", "build"}) and not others


def _wares_follow(terms: list[Term], at: int) -> bool:
    at += any(term.means("joint", "label") for term in terms[at : at + 1])
    return any(term.means("number") or term.means("goods") for term in terms[at : at + 1])


def _is_preposition(terms: list[Term], at: int) -> bool:
    """«О» is short for weapons, unless a word follows it and no number stands before."""
    counted = at > 1 and terms[at - 2].means("number")
    return not counted and any(
        len(term.head) > 2 and term.head.isalpha() for term in terms[at:][:1]
    )


def _counts_the_armed(before: list[Term], following: list[Term]) -> bool:
    """«Три взвода, два с оружием» counts the weapons."""
    said = [term for term in before if not (term.means("filler") or term.means("all"))]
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


def _as_price(terms: list[Term], at: int) -> list[Term]:
    """«Плачу 1о 2е» is «−1о −2е»."""
    priced = list(terms)
    for place, term in enumerate(terms[at:], at):
        if term.means("number") and _wares_follow(terms, place + 1):
            priced[place] = term.only("number", "-" + term.values("number")[0].lstrip("+-"))
        elif not (term.means("goods") or term.means("joint")):
            break
    return priced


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
    sentence = terms[start : sentence_end(terms, at)]
    gate = any(term.means("goods", "spare_gates") for term in sentence)
    return not gate and any(term.means("filler", "tunnel") for term in sentence)


def _ends_clause(terms: list[Term], at: int) -> bool:
    return at == len(terms) or terms[at].means("stop") or terms[at].head in (",", *heads("any_and"))
