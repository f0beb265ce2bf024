"""«За», «1 за, 2 против», «1+ 2-»."""

from __future__ import annotations

from itertools import groupby

from adjudicator.games.nomic.reading.items import (
    Item,
    Items,
    Kind,
    before,
    cut,
    has,
    moods,
    of,
    spoken,
    words,
    written,
)
from adjudicator.games.nomic.reading.said import Said, TextContext, UnclearError

_ANSWERS = {"yes": True, "no": False, "abstain": None}
_CHANGES = {"repeal": "repeal", "cancel": "repeal", "amend": "amend", "scale": "amend"}
_CHANGES |= {"enact": "enact", "mutable": "transmute", "immutable": "transmute"}
_BELONGS = {*_ANSWERS, *_CHANGES, "vote", "both", "propose", "me", "rule", "leader", "matter"}
_BELONGS |= {"think", "poll"}
_LONGEST_VOTE = 5


def is_answer(item: Item) -> bool:
    return item.word in _ANSWERS


def only_votes(items: Items, leader: str | None = None) -> bool:
    """Whether the words can be nothing but a part of a vote."""
    proposer = (leader,) if words(items) & {"propose", "matter"} else None
    return not has("unsure", items) and all(
        item.idle
        or item.kind is Kind.NUMBER
        or (item.word in _BELONGS and not (item.word == "cancel" and item.acts))
        or item.values == proposer
        or _sign(item) is not None
        for item in items
    )


def answers(items: Items, *, signs: bool) -> bool:
    return any(is_answer(item) or (signs and _sign(item) is not None) for item in items)


def is_interjection(sentence: Items) -> bool:
    """«Да, кстати, …» may begin any remark."""
    said = [item for item in sentence if item.word in (*_ANSWERS, "vote")]
    bare = bool(said) and all("interjection" in item.roles for item in said)
    return bare and not only_votes(sentence)


def may_answer(items: Items) -> bool:
    """Small talk has «за» too, as in «спасибо за игру»."""
    return any(
        item.word in (*_ANSWERS, "vote")
        and not (item.word == "yes" and "preposition" in item.roles and 0 < at < len(items) - 1)
        for at, item in enumerate(items)
    )


def may_hide(items: Items, context: TextContext) -> bool:
    """A few words to the GM during a vote may be one in words that we lack, and a vote that is
    lost unseen costs its author a point.
    """
    turn = context.position.turn
    voting = context.secret and bool(turn.proposals) and context.speaker != turn.leader
    said = [item for item in spoken(items) if "courtesy" not in item.roles]
    asks = any(item.head == "?" for item in items)
    return voting and 0 < len(said) <= _LONGEST_VOTE and not asks and "plan" not in moods(items)


def order(items: Items, context: TextContext) -> Said:
    text = written(context.text, items)
    by_sign = not any(map(is_answer, items))
    # «Меняю голос с за на против»
    items = [
        item
        for at, item in enumerate(items)
        if not (is_answer(item) and _is_given_up(before(items, at), items[at + 1 :]))
    ]
    pieces = [
        marks for piece in cut(items, Kind.JOINT) if (marks := _marks(piece, by_sign=by_sign))
    ]
    if not all(any(_said(one, by_sign=by_sign) for one in piece) for piece in pieces):
        pieces = [[one for piece in pieces for one in piece]]
    votes: dict[int | None, bool | None] = {}
    for piece in pieces:
        for slot, answer in _pairs(piece, items, context, by_sign=by_sign):
            if votes.setdefault(slot, answer) != answer:
                raise UnclearError("read.vote", text=text)
    # Beside a vote that names its proposal, a bare one may be a mere word.
    if None in votes and len(set(votes.values())) > 1:
        raise UnclearError("read.vote", text=text)
    if None in votes and len(votes) > 1 and "both" not in words(items):
        del votes[None]
    return Said("vote", text, votes=tuple(votes.items()))


def _is_given_up(preposition: Items, rest: Items) -> bool:
    return has("was", preposition) and any(map(is_answer, rest))


def _sign(item: Item) -> bool | None:
    if "plus" in item.roles or item.head == "+1":
        return True
    return False if "minus" in item.roles or item.head in ("-1", "−1") else None


def _said(item: Item, *, by_sign: bool) -> bool:
    return _sign(item) is not None if by_sign else is_answer(item)


def _marks(piece: Items, *, by_sign: bool) -> list[Item]:
    """Answers and what they are about. «Yes for 1» has one answer."""
    marks = [
        i for i in piece if _said(i, by_sign=by_sign) or i.number is not None or i.word in _CHANGES
    ]
    if of(Kind.NUMBER, marks):
        marks = [item for item in marks if item.word not in _CHANGES]
    plain = any(is_answer(item) and "preposition" not in item.roles for item in marks)
    return [item for item in marks if not (plain and "about" in item.roles)]


def _pairs(
    marks: Items, items: Items, context: TextContext, *, by_sign: bool
) -> list[tuple[int | None, bool | None]]:
    unclear = UnclearError("read.vote", text=written(context.text, items))
    runs = [list(run) for _, run in groupby(marks, lambda item: _said(item, by_sign=by_sign))]
    if len(runs) > 1 and len(runs) % 2:
        raise unclear
    found: list[tuple[int | None, bool | None]] = []
    for at in range(0, len(runs), 2):
        said, *named = sorted(runs[at : at + 2], key=lambda r: not _said(r[0], by_sign=by_sign))
        given = {_sign(one) if by_sign else _ANSWERS[one.values[0]] for one in said}
        slots = [_slot(one, context) for run in named for one in run]
        # «За правило» may mean just one of two proposals.
        vague = not slots and "rule" in words(items) and len(context.position.turn.proposals) > 1
        if len(given) > 1 or vague:
            raise unclear
        answer = given.pop()
        found += [(slot, answer) for slot in slots or [None]]
    return found


def _slot(item: Item, context: TextContext) -> int | None:
    """A proposal goes by its slot, by the rule that it is about, or by what it does."""
    if item.number is not None and not item.names_rule and not item.head.startswith(("+", "-")):
        return item.number
    proposals = context.position.turn.proposals
    slots = [
        slot
        for slot, one in proposals.items()
        if (one.change.kind == _CHANGES[item.word] if item.word else one.change.rule == item.number)
    ]
    if not proposals:
        return None
    if len(slots) != 1:
        raise UnclearError("read.vote", text=item.head)
    return slots[0]
