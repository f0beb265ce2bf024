"""A proposal's words to the change that it asks for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from adjudicator.games.nomic.reading import amendments, clauses, lexing, remarks, shifts, swaps
from adjudicator.games.nomic.reading.items import (
    Item,
    Items,
    Kind,
    before,
    has,
    numbers,
    of,
    spoken,
    words,
    written,
)
from adjudicator.games.nomic.reading.said import Said, TextContext, UnclearError
from adjudicator.games.nomic.state.book import Change, Value
from adjudicator.reading.morphology import analyse
from adjudicator.text.phrases import LANGUAGES, Phrase, say

_OPENERS = {"propose", "might", "instead", "me", "use", "ask", "turn"}
_OF_A_RULE = {"repeal", "amend", "scale", "extend", "make", "transmute", "mutable", "immutable"}
_STATUSES = {"mutable", "immutable", "transmute"}
# «Предлагаю закончить игру» and the like change no rule.
_OTHER_ORDERS = ("finish", "play_on", "cancel")


def opens(items: Items, *, listing: bool) -> bool:
    """Whether a proposal starts here. In a list of them, «2)» is enough."""
    head, body = _split(items)
    said, first = words(head), body[0] if body else None
    if not first:
        return "propose" in said
    if first.word in _OTHER_ORDERS or (first.word in ("duel", "yes", "no") and "might" not in said):
        return False
    if said & {"propose", "might"} or (listing and has("bullet", head)):
        return True
    if has("stated", body) and "propose" not in words(body):
        return False
    # «Правило 211 предлагаю отменить»
    cited = list(takewhile(lambda item: item.word == "rule" or item.names_rule or item.idle, body))
    if numbers(cited) and words(body[len(cited) :][:1]) & {"propose", *_OF_A_RULE}:
        return True
    if first.word == "enact":
        return "rule" in words(body[:3])
    if first.word in _OF_A_RULE:
        return any(item.names_rule for item in body) or "rule" in words(body)
    return first.word in ("expel", "once") and bool(of(Kind.PLAYER, body) or numbers(body))


def is_announced(items: Items) -> bool:
    """«Предлагаю» stands at its head, if only after «Взамен 1:»."""
    return bool(words([*items[:3], *_split(items)[0]]) & {"propose", "might"})


def rules_counted(items: Items) -> int:
    """How many «Предлагаю два правила» brings. Its number is no slot."""
    head, body = _split(items)
    count = (head[-1].number or 0) if head and "instead" not in words(head) else 0
    named = words(takewhile(lambda item: item.word in ("enact", "rule"), body))
    counts = "rule" in named and "propose" in words(head) and body[0].word
    # «Второе правило» is one.
    return count if counts and count > 1 and not analyse(head[-1].head).ordinal else 0


def is_another(piece: Items, proposal: Items) -> bool:
    """«Отменить 211 и отменить 216» is two proposals, since one changes one rule."""
    rules = [{item.number for item in one if item.names_rule} for one in (piece, proposal)]
    changes = bool(words(spoken(piece)[:1]) & _OF_A_RULE)
    return changes and all(rules) and rules[0] != rules[1] and not is_open_ended(proposal)


def has_body(items: Items) -> bool:
    return bool(_split(items)[1])


def is_open_ended(items: Items) -> bool:
    """Whether the next sentence may still be this proposal's text."""
    body = _split(items)[1]
    if of(Kind.TEXT, body):
        return False
    # A form may name the change on one line and the rule on the next.
    if not spoken(body) or all(item.word in _OF_A_RULE for item in spoken(body)):
        return True
    return _enacts(body) or len(_label(body)) < len(body)


def order(items: Items, context: TextContext) -> tuple[Said, Phrase | None]:
    """The order, and the doubt if it is only the likeliest reading."""
    head, body = _split(items)
    while body and (body[-1].is_mark or body[-1].kind is Kind.JOINT):
        if body[-1].head == ")" and any(item.head == "(" for item in body):
            break
        body = body[:-1]
    text = written(context.text, items)
    if not body or len(set(numbers(head))) > 1 or rules_counted(items):
        raise UnclearError("read.proposal", text=text)
    into = [item for item in head[-1:] if "into" in item.roles]
    change, sure = _change([*into, *body], context)
    if change.kind == "enact" and not sure:
        # The first words of a bare text are its own, however idle.
        own = takewhile(lambda item: item.idle and not item.is_mark, reversed(head))
        change = replace(change, text=written(context.text, [*reversed(list(own)), *body]))
    verb = "might" if "might" in words(head) else "propose"
    slot, replaces = next(iter(numbers(head)), None), "instead" in words(head)
    read = Said(verb, text, slot=slot, replaces=replaces, change=change)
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
    for at, item in enumerate(body):
        # «Правило: 216» is a form's line.
        cites = (
            words(before(body, at)) == {"rule"}
            and any(one.names_rule for one in body[at + 1 : at + 2])
            and len(spoken(body[at:])) == 1
        )
        if item.kind is Kind.TEXT or (item.head == ":" and not cites):
            return body[:at]
    return body


def _enacts(body: Items) -> bool:
    lead = list(
        takewhile(lambda i: i.word in ("enact", "rule") or i.kind is Kind.GLUE, _label(body))
    )
    numbered = any(item.names_rule for item in body[len(lead) : len(lead) + 1])
    into = has("into", lead)
    if numbered:
        return "enact" in words(lead) and not into
    return "rule" in words(lead) or body[0].kind is Kind.TEXT


def _change(body: Items, context: TextContext) -> tuple[Change, bool]:
    label, whole = _label(body), written(context.text, body)
    said, rules = words(label), [item for item in label if item.names_rule]
    if _enacts(body):
        return _enactment(body, context)
    if len(label) == len(body):
        # A text of the proposer's keeps its asides.
        bare = remarks.without_remarks(remarks.without_reasons(body))
        if 0 < len(bare) < len(body):
            change, sure = _change(bare, context)
            if sure and not change.has_text:
                return change, True
    exact = shifts.read(body, context.position, context.speaker)
    if exact or "once" in words(body[:2]):
        return Change("once", whole, shifts=exact), True
    if not rules:
        return Change("enact", whole), body[0].word == "enact"
    target = next(
        (rule for at, rule in enumerate(label[1:]) if label[at].word == "rule" and rule in rules),
        rules[0],
    )
    others = [
        item
        for item in spoken(body)
        if item is not target and item.word != "propose" and "must" not in item.roles
    ]
    if said & _STATUSES:
        asked = [item.word for item in label if item.word in _STATUSES][-1]
        rule = context.position.book.get(target.number or 0)
        immutable = asked == "immutable" or (asked == "transmute" and not (rule and rule.immutable))
        own = (*_STATUSES, "make", "rule", "status", "amend", "poll")
        sure = all(item.word in own or item.kind is Kind.REPORT for item in others)
        return Change("transmute", whole, target.number, immutable=immutable), sure
    # «Убрать из 210 штраф» takes out a part.
    partial = has(
        "into", [item for item in label[: label.index(target)] if item.word != "rule"][-1:]
    )
    if said & {"repeal", "cancel", "expel"} and not (
        partial or said & {"amend", "scale", "extend"}
    ):
        # «216 о сражениях» names the rule twice, but «сражения в 216» only a part of it.
        title = clauses.subjects(target.number or 0)
        sure = all(
            item.word in ("repeal", "cancel", "expel", "rule", "game", "make", "give")
            or (
                item.word in title
                and (item.start > target.start or "rule" in words(body[: body.index(item)]))
            )
            for item in others
        )
        return Change("repeal", whole, target.number), sure
    change = _amendment(body, target, context)
    if change.rewrites and not change.params and (params := _retold(body, change, context)):
        return Change("amend", whole, target.number).with_params(params), False
    return change, bool(change.params or said & {"amend", "scale", "extend", "enact", "repeal"})


def _retold(body: Items, change: Change, context: TextContext) -> Mapping[str, Value]:
    """The numbers that a new text may be there to change, while the rest of the rule stays."""
    if _restates(body) or (of(Kind.TEXT, body) and not amendments.contrasts(change.text)):
        return {}
    found = swaps.proposed(written(context.text, body), context.position)
    return next((one.params for one in found if one.rule.number == change.rule), {})


def _restates(body: Items) -> bool:
    """«Изложить 205 так: «…»» gives the whole rule, whatever its words look like."""
    return len(of(Kind.TEXT, body)) == 1 and any(map(amendments.restates, _label(body)))


def _enactment(body: Items, context: TextContext) -> tuple[Change, bool]:
    def introduces(item: Item) -> bool:
        return (
            item.word in ("enact", "rule")
            or item.names_rule
            or item.head in (":", "—", "-", ",", "\n", "\t", ".")
        )

    # «Ввести такое правило» has a word of glue among those that introduce the text.
    lead = list(takewhile(lambda item: item.idle or item.word == "enact", _label(body)))
    rest = body[len(lead) :] if words(body[len(lead) :][:1]) == {"rule"} else body
    rest = rest[len(list(takewhile(introduces, rest))) :]
    if not rest:
        raise UnclearError("read.proposal", text=written(context.text, body))
    return Change("enact", _text(rest, context)), True


def _text(items: Items, context: TextContext) -> str:
    said = spoken(items)
    if len(said) == 1 and said[0].kind is Kind.TEXT:
        return said[0].values[0]
    return written(context.text, items)


def _amendment(body: Items, target: Item, context: TextContext) -> Change:
    change = Change("amend", written(context.text, body), target.number)
    rule, label = context.position.book.get(target.number or 0), _label(body)
    if not rule:
        return change
    # Quotation marks around «20 часов» hide nothing here.
    rest = context.text[body[0].start : target.start] + context.text[target.end : body[-1].end]
    bare = rest.translate(dict.fromkeys(map(ord, '«»"“”„')))
    params = amendments.swapped(bare, lexing.read(bare, context.position), rule)
    if params and not _restates(body):
        return change.with_params(params)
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
    return replace(change, text=text, rewrites=True).with_params(amendments.rewritten(text, rule))
