"""Reasons and asides beside an order, which change nothing in it."""

from __future__ import annotations

from adjudicator.games.nomic.reading.items import (
    Item,
    Items,
    Kind,
    acts,
    cut,
    has,
    moods,
    numbers,
    of,
    spoken,
    words,
)
from adjudicator.reading.morphology import analyse
from adjudicator.reading.russian import endings

_RESULTS = ("=", "->", "→", "=>")
DASHES = ("—", "–", "-")
# Words of the game that order nothing by themselves.
COMMON = {"me", "you", "self", "both", "everyone", "game", "turn", "points", "rule", "leader"}
COMMON |= {"ask", "matter", "status", "use", "newcomer"}
_NEVER_IN_A_REMARK = (Kind.NUMBER, Kind.TEXT, Kind.REPORT)


def is_unknown_deed(item: Item) -> bool:
    """A verb in the first person may be an order in words that we lack."""
    if item.kind is not Kind.UNKNOWN or not item.head.endswith(endings("first_singular")):
        return False
    known = analyse(item.head, as_verb=True)
    return known.person == 1 or not known.listed


def without_reasons(sentence: Items) -> list[Item]:
    """«…, потому что он богат», up to the next comma."""
    kept: list[Item] = []
    for piece in _pieces(sentence):
        at = next((at for at, item in enumerate(piece) if "reason" in item.roles), len(piece))
        at = 0 if has("since", piece[:1]) and not kept and piece[-1].head == "," else at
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
        # «5 урона Вере — это перебор» only comments.
        dashed = has("this", piece[:1]) or (bool(at) and pieces[at - 1][-1].head in DASHES)
        comments = dashed and not acts(sentence) and bool(of(Kind.PLAYER, sentence))
        if joined or comments or not _is_remark(piece, named):
            kept += piece
        elif piece[-1].kind is Kind.STOP:
            kept.append(piece[-1])
    return kept


def _pieces(sentence: Items) -> list[list[Item]]:
    pieces: list[list[Item]] = [[]]
    for item in sentence:
        pieces[-1].append(item)
        if item.kind is Kind.JOINT or (item.idle and item.head in DASHES):
            pieces.append([])
    return [piece for piece in pieces if piece]


def _is_remark(piece: Items, named: set[tuple[str, ...]]) -> bool:
    unknown = of(Kind.UNKNOWN, piece)
    if not unknown or any(item.kind in _NEVER_IN_A_REMARK for item in piece):
        return False
    if moods(piece) - {"wish", "muse"}:
        return False
    said = words(item for item in piece if "preposition" not in item.roles)
    if said - COMMON or any(item.values not in named for item in of(Kind.PLAYER, piece)):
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
    stray_name = known.proper if known.listed else alone
    return stray_name or (known.person == 2 and known.future and not known.command)


def summary(sentence: Items) -> Items:
    """The end of the sentence, from «итого», «у меня 9» or «(12 − 3 = 9)» on."""
    pieces = cut(sentence, Kind.JOINT)
    for at, piece in enumerate(pieces):
        if of(Kind.REPORT, piece[:4]) or (at and _is_arithmetic(piece)):
            return [item for later in pieces[at:] for item in later]
    return []


def _is_arithmetic(piece: Items) -> bool:
    sums = all(item.kind is Kind.NUMBER or item.word == "points" for item in spoken(piece))
    return sums and len(numbers(piece)) > 1 and any(item.head in _RESULTS for item in piece)


def takes_stock(sentence: Items) -> bool:
    """«Очки: 5, авторитет: 1»"""
    counted = all(
        one.number is not None or one.word in ("points", "authority") for one in spoken(sentence)
    )
    labelled = [one.head for one in sentence[1:2]] == [":"] and bool(words(sentence))
    return (
        counted and labelled and not any(one.roles & {"to", "into", "manner"} for one in sentence)
    )


def without_opinions(ballot: Items) -> list[Item]:
    """«За, давно пора»: a wish or a memory beside a vote changes nothing."""
    idle = {"recall", "wish", "muse", "done"}
    return [
        item
        for piece in cut(ballot, Kind.JOINT)
        if not (
            moods(piece) and moods(piece) <= idle and not numbers(piece) and words(piece) <= COMMON
        )
        for item in piece
    ]
