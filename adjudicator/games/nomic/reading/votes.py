"""«За», «1 за, 2 против», «1+ 2-»."""

from __future__ import annotations

from itertools import groupby

from adjudicator.games.nomic.reading.items import Item, Items, Kind, words, written
from adjudicator.games.nomic.reading.order import Context, Order, UnclearError

_ANSWERS = {"yes": True, "no": False, "abstain": None}
_SIGNS = {"+": True, "+1": True, "плюс": True, "-": False, "-1": False, "−": False, "минус": False}
_BELONGS = {
    *_ANSWERS,
    "vote",
    "both",
    "propose",
    "me",
    "rule",
    "repeal",
    "amend",
    "enact",
    "leader",
}


def only_votes(items: Items) -> bool:
    """Whether the words can be nothing but a part of a vote."""
    return all(
        item.idle or item.kind is Kind.NUMBER or item.word in _BELONGS or item.head in _SIGNS
        for item in items
    )


def answers(items: Items, *, signs: bool) -> bool:
    return bool(words(items) & set(_ANSWERS)) or (signs and any(i.head in _SIGNS for i in items))


def is_interjection(sentence: Items) -> bool:
    """«Да, кстати, …» may begin any remark."""
    said = {item.head for item in sentence if item.word in (*_ANSWERS, "vote")}
    return bool(said) and said <= {"да", "нет", "ок", "ага", "неа"} and not only_votes(sentence)


def may_answer(items: Items) -> bool:
    """Small talk has «за» too, as in «спасибо за игру»."""
    return any(
        item.word in (*_ANSWERS, "vote") and not (item.head == "за" and 0 < at < len(items) - 1)
        for at, item in enumerate(items)
    )


def order(items: Items, context: Context) -> Order:
    text = written(context.text, items)
    by_sign = not words(items) & set(_ANSWERS)

    def is_answer(item: Item) -> bool:
        return item.head in _SIGNS if by_sign else item.word in _ANSWERS

    marks = [item for item in items if is_answer(item) or item.kind is Kind.NUMBER]
    runs = [list(run) for _, run in groupby(marks, is_answer)]
    if len(runs) > 1 and len(runs) % 2:
        raise UnclearError("read.vote", text=text)
    votes: dict[int | None, bool | None] = {}
    for at in range(0, len(runs), 2):
        said, *named = sorted(runs[at : at + 2], key=lambda run: not is_answer(run[0]))
        given = {_SIGNS[one.head] if by_sign else _ANSWERS[one.values[0]] for one in said}
        slots = [_slot(one, context) for run in named for one in run]
        if len(given) > 1 or set(slots) & set(votes):
            raise UnclearError("read.vote", text=text)
        votes |= dict.fromkeys(slots or [None], given.pop())
    # «За отмену» or «за правило» may mean just one of two proposals.
    described = words(items) & {"repeal", "amend", "enact", "rule"}
    if None in votes and described and len(context.position.turn.proposals) > 1:
        raise UnclearError("read.vote", text=text)
    return Order("vote", text, votes=votes)


def _slot(item: Item, context: Context) -> int | None:
    """A proposal goes by its slot or by the rule that it is about."""
    if not item.names_rule and not item.head.startswith(("+", "-")):
        return item.number
    proposals = context.position.turn.proposals
    slots = [slot for slot, one in proposals.items() if one.change.rule == item.number]
    if len(slots) != 1:
        raise UnclearError("read.vote", text=item.head)
    return slots[0]
