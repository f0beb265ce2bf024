"""Reasons and asides beside an order, which change nothing in it."""

from __future__ import annotations

from itertools import takewhile

from adjudicator.core.reading.morphology import Part, analyse
from adjudicator.games.nomic.reading.items import (
    Item,
    Items,
    Kind,
    acts,
    has,
    moods,
    of,
    spoken,
    words,
)

_DASHES = ("—", "–", "-")
# Words of the game that order nothing by themselves.
_COMMON = {"me", "you", "self", "both", "everyone", "game", "turn", "points", "rule", "leader"}
_COMMON |= {"ask", "matter", "status", "use", "newcomer"}
_NEVER_IN_A_REMARK = (Kind.NUMBER, Kind.TEXT, Kind.REPORT)


def is_unknown_deed(item: Item) -> bool:
    """A verb in the first person may be an order in words that we lack."""
    if item.kind is not Kind.UNKNOWN or not item.head.endswith(("ю", "у", "юсь", "усь")):
        return False
    known = analyse(item.head, as_verb=True)
    return known.person == 1 or not known.listed


def without_reasons(sentence: Items) -> list[Item]:
    """«…, потому что он богат», up to the next comma."""
    kept: list[Item] = []
    for piece in _pieces(sentence):
        at = next((at for at, item in enumerate(piece) if "reason" in item.roles), len(piece))
        hedged = any(item.values == ("condition",) for item in piece[at:])
        # With no comma before it, an order may follow the reason.
        if acts(piece[at:]) or hedged or (piece[at:] and piece[at].word and not spoken(kept)):
            at = len(piece)
        kept += [*piece[:at], *(item for item in piece[at:][-1:] if item.idle)]
    return kept


def without_remarks(sentence: Items) -> list[Item]:
    """«Держи, бедняжка, 2 очка, не плачь». The caller knows that the rest is an order."""
    pieces = _pieces(sentence)
    named = {item.values for piece in pieces if acts(piece) for item in of(Kind.PLAYER, piece)}
    kept: list[Item] = []
    for at, piece in enumerate(pieces):
        # After «и» comes more of the order, and before it perhaps a condition.
        joined = has("and", [*pieces[at - 1][-1:]] if at else []) or has("and", piece[-1:])
        if joined or not _is_remark(piece, named):
            kept += piece
        elif piece[-1].kind is Kind.STOP:
            kept.append(piece[-1])
    return kept


def without_manner(clause: Items) -> list[Item]:
    """«В знак дружбы», «за предательство»: a preposition with nouns that count nothing."""
    kept: list[Item] = []
    at = 0
    while at < len(clause):
        rest = clause[at + 1 :]
        length = 0
        if clause[at].word == "yes" and "preposition" in clause[at].roles:
            cause = list(
                takewhile(lambda item: item.kind is not Kind.JOINT and not item.form, rest)
            )
            if all(_is_cause(item) for item in cause):
                length = len(cause)
        elif "manner" in clause[at].roles:
            length = len(list(takewhile(_is_common_noun, rest)))
        kept.append(clause[at])
        at += 1 + length
    return kept


def _is_cause(item: Item) -> bool:
    if item.kind is Kind.UNKNOWN:
        return not item.roles and not analyse(item.head).proper
    return (
        item.idle
        or item.values == ("recall",)
        or item.word in ("vote", "propose", "matter", "yes", "no", "both")
    )


def _is_common_noun(item: Item) -> bool:
    if item.kind is not Kind.UNKNOWN or item.roles:
        return False
    known = analyse(item.head)
    return known.listed and known.part in (Part.NOUN, Part.ADJECTIVE) and not known.proper


def _pieces(sentence: Items) -> list[list[Item]]:
    pieces: list[list[Item]] = [[]]
    for item in sentence:
        pieces[-1].append(item)
        if item.kind is Kind.JOINT or (item.idle and item.head in _DASHES):
            pieces.append([])
    return [piece for piece in pieces if piece]


def _is_remark(piece: Items, named: set[tuple[str, ...]]) -> bool:
    unknown = of(Kind.UNKNOWN, piece)
    if not unknown or any(item.kind in _NEVER_IN_A_REMARK for item in piece):
        return False
    if moods(piece) - {"wish", "muse"}:
        return False
    said = words(item for item in piece if "preposition" not in item.roles)
    if said - _COMMON or any(item.values not in named for item in of(Kind.PLAYER, piece)):
        return False
    if has("weighty", piece) or has("correction", unknown) or has("also", piece):
        return False
    if has("subject", piece[:1]) and unknown[0].head.isascii():
        return False
    return not any(
        is_unknown_deed(item) or _may_matter(item, alone=len(spoken(piece)) == 1)
        for item in unknown
    )


def _may_matter(item: Item, *, alone: bool) -> bool:
    """A name that is nobody's, or «тронешь», which sets a condition."""
    known = analyse(item.head)
    if item.head.isascii():
        return False
    stray_name = known.proper or (alone and not known.listed)
    return stray_name or (known.person == 2 and known.future and not known.command)
