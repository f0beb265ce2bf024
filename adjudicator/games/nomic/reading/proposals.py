"""A proposal's words to the change that it asks for."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from adjudicator.core.phrases import LANGUAGES, Phrase, say
from adjudicator.games.nomic.book import Change
from adjudicator.games.nomic.reading import amendments, shifts
from adjudicator.games.nomic.reading import items as reader
from adjudicator.games.nomic.reading.items import Item, Items, Kind, numbers, of, words, written
from adjudicator.games.nomic.reading.order import Context, Order, UnclearError

_OPENERS = {"propose", "might", "instead", "me", "use"}
_CHANGES = {"repeal", "amend", "extend", "make", "transmute", "enact", "expel", "once"}
_STATUSES = {"mutable", "immutable", "transmute"}


def opens(items: Items, *, listing: bool) -> bool:
    """Whether a proposal starts here. In a list of them, «2)» is enough."""
    head, body = _split(items)
    said, first = words(head), body[0] if body else None
    if first and (
        first.word == "finish" or (first.word in ("duel", "yes", "no") and "might" not in said)
    ):
        return False
    if "propose" in said or ("might" in said and first):
        return True
    if listing and numbers(head) and any(item.head == ")" for item in head):
        return True
    # «Правило 211 предлагаю отменить»
    cited = list(takewhile(lambda item: item.word == "rule" or item.names_rule, body))
    if numbers(cited) and "propose" in words(body[len(cited) :][:1]):
        return True
    if first and first.word == "enact":
        return "rule" in words(body[:3])
    return bool(first and first.word in _CHANGES and first.head.endswith(("ть", "ти")))


def has_body(items: Items) -> bool:
    return bool(_split(items)[1])


def is_open_ended(items: Items) -> bool:
    """Whether the next sentence may still be this proposal's text."""
    body = _split(items)[1]
    if of(Kind.TEXT, body):
        return False
    return not body or _enacts(body) or any(item.head == ":" for item in body)


def order(items: Items, context: Context) -> tuple[Order, Phrase | None]:
    """The order, and the doubt if it is only the likeliest reading."""
    head, body = _split(items)
    while body and body[-1].idle:
        body = body[:-1]
    text = written(context.text, items)
    if not body or len(set(numbers(head))) > 1:
        raise UnclearError("read.proposal", text=text)
    into = [item for item in head[-1:] if item.head in ("в", "из", "к")]
    change, sure = _change([*into, *body], context)
    verb = "might" if "might" in words(head) else "propose"
    slot, replaces = next(iter(numbers(head)), None), "instead" in words(head)
    read = Order(verb, text, slot=slot, replaces=replaces, change=change)
    return read, None if sure else say("read.proposal", text=text)


def _split(items: Items) -> tuple[Items, Items]:
    def leads_in(at: int) -> bool:
        item, following = items[at], items[at + 1 : at + 2]
        if item.number is not None:
            counts = bool(following) and (
                following[0].kind is Kind.UNKNOWN or following[0].word in ("points", "authority")
            )
            return 0 < item.number < 10 and not counts
        return item.idle or item.word in _OPENERS

    length = len(list(takewhile(leads_in, range(len(items)))))
    return items[:length], items[length:]


def _label(body: Items) -> Items:
    """The words before a colon, a quotation or the rule's own first word."""
    return list(takewhile(lambda item: item.head != ":" and item.kind is not Kind.TEXT, body))


def _enacts(body: Items) -> bool:
    lead = list(
        takewhile(lambda i: i.word in ("enact", "rule") or i.kind is Kind.GLUE, _label(body))
    )
    numbered = any(item.names_rule for item in body[len(lead) : len(lead) + 1])
    into = any(item.head in ("в", "к") for item in lead)
    if numbered:
        return "enact" in words(lead) and not into
    return "rule" in words(lead) or body[0].kind is Kind.TEXT


def _change(body: Items, context: Context) -> tuple[Change, bool]:
    label, whole = _label(body), written(context.text, body)
    said, rules = words(label), [item for item in label if item.names_rule]
    if _enacts(body):
        return _enactment(body, context)
    exact = shifts.read(body, context.position, context.speaker)
    if exact or "once" in words(body[:2]):
        return Change("once", whole, shifts=exact), True
    if not rules:
        return Change("enact", whole), False
    target = next(
        (rule for at, rule in enumerate(label[1:]) if label[at].word == "rule" and rule in rules),
        rules[0],
    )
    others = [
        item for item in body if not item.idle and item is not target and item.word != "propose"
    ]
    if said & _STATUSES:
        asked = [item.word for item in label if item.word in _STATUSES][-1]
        rule = context.position.book.get(target.number or 0)
        immutable = asked == "immutable" or (asked == "transmute" and not (rule and rule.immutable))
        sure = all(item.word in (*_STATUSES, "make", "rule") for item in others)
        return Change("transmute", whole, target.number, immutable=immutable), sure
    # «Убрать из 210 штраф» takes out a part.
    partial = any(item.head in ("из", "в") for item in label if item.start < target.start)
    if said & {"repeal", "cancel"} and not (partial or said & {"amend", "extend"}):
        sure = all(item.word in ("repeal", "cancel", "rule") for item in others)
        return Change("repeal", whole, target.number), sure
    change = _amendment(body, target, context)
    return change, bool(change.params or said & {"amend", "extend", "enact", "repeal"})


def _enactment(body: Items, context: Context) -> tuple[Change, bool]:
    def introduces(item: Item) -> bool:
        return (
            item.word in ("enact", "rule")
            or item.names_rule
            or item.head in (":", "—", "-", ",", "\n", "\t", ".")
        )

    rest = body[len(list(takewhile(introduces, body))) :]
    if not rest:
        raise UnclearError("read.proposal", text=written(context.text, body))
    return Change("enact", _text(rest, context)), True


def _text(items: Items, context: Context) -> str:
    spoken = [item for item in items if not item.idle]
    if len(spoken) == 1 and spoken[0].kind is Kind.TEXT:
        return spoken[0].values[0]
    return written(context.text, items)


def _amendment(body: Items, target: Item, context: Context) -> Change:
    change = Change("amend", written(context.text, body), target.number)
    rule, label = context.position.book.get(target.number or 0), _label(body)
    if not rule:
        return change
    # Quotation marks around «20 часов» hide nothing here.
    rest = context.text[body[0].start : target.start] + context.text[target.end : body[-1].end]
    bare = rest.translate(dict.fromkeys(map(ord, '«»"“”„')))
    if params := amendments.swapped(bare, reader.read(bare, context.position), rule):
        return replace(change, params=params)
    quoted = [item.values[0] for item in of(Kind.TEXT, body)]
    quoting = [one for one in map(rule.body, LANGUAGES) if quoted and one.count(quoted[0]) == 1]
    if len(quoted) == 2 and "amend" in words(label) and quoting:
        text = quoting[0].replace(quoted[0], quoted[1])
    elif len(quoted) < 2 and len(label) < len(body) and words(label) <= {"amend", "rule"}:
        new = [
            item for item in body[len(label) :] if item is not body[len(label)] or item.head != ":"
        ]
        if not new or of(Kind.UNKNOWN, label) or (not quoted and "amend" in words(new[:1])):
            return change
        text = _text(new, context)
    else:
        return change
    return replace(change, text=text, rewrites=True, params=amendments.rewritten(text, rule))
