"""A text as its author leaves it: «5 очков… нет, 3», «не Вере, а Грому»."""

from __future__ import annotations

from itertools import takewhile

from adjudicator.games.nomic.reading import clauses, proposals, remarks, votes
from adjudicator.games.nomic.reading.items import (
    Item,
    Items,
    Kind,
    acts,
    cut,
    has,
    moods,
    of,
    spoken,
    words,
)
from adjudicator.games.nomic.state.position import ROLES

_UNITS = clauses.UNITS | {"rule", "vote"}


def corrected(text: str, items: Items) -> str | None:
    """The text with its first correction made. None if it has none, or none that is plain."""
    sentences = [one for one in cut(items, Kind.STOP) if spoken(one)]
    for number, sentence in enumerate(sentences):
        # A rule's text is the proposer's to word.
        if proposals.opens(sentence, listing=False) and proposals.is_open_ended(sentence):
            break
        if (changed := _postscript(text, items, sentence)) is not None:
            return changed
        if (changed := _contrast(text, sentence)) is not None:
            return changed
        at = next((at for at in range(len(sentence)) if _takes_back(sentence, at)), None)
        if at is not None:
            old = sentence[:at] if spoken(sentence[:at]) or not number else sentences[number - 1]
            new = _new_words([*sentence[at:], *(i for s in sentences[number + 1 :][:1] for i in s)])
            return _replaced(text, old, sentence[at], new)
    return None


def _takes_back(sentence: Items, at: int) -> bool:
    item = sentence[at]
    if "correction" not in item.roles:
        return False
    if item.kind in (Kind.MOOD, Kind.UNKNOWN):
        return True
    # «Нет» and «не» do it only when they stand alone.
    [piece] = [one for one in cut(sentence, Kind.JOINT) if item in one]
    return all("correction" in one.roles for one in spoken(piece))


def _new_words(rest: Items) -> list[Item]:
    """The sentence after the words of correction, without the excuses."""
    # «Хотя чего мелочиться, пусть будет 5»
    preamble = takewhile(lambda i: i.idle or i.kind is Kind.UNKNOWN or has("correction", [i]), rest)
    marks = [at for at, item in enumerate(preamble) if "correction" in item.roles]
    rest = rest[marks[-1] :] if marks else rest
    rest = rest[len(list(takewhile(lambda i: i.idle or "correction" in i.roles, rest))) :]
    return remarks.without_remarks(cut(rest, Kind.STOP)[0]) if rest else []


def _replaced(text: str, old: Items, mark: Item, new: Items) -> str | None:
    if not spoken(new) or has("also", new) or moods(new) or new[-1].head == "?":
        return None
    if not spoken(old):
        # It corrects an earlier post, which a later order replaces anyway.
        lasting = proposals.opens(new, listing=False) or clauses.verb_of(new) == "duel"
        return None if lasting or mark.word else text[spoken(new)[0].start :]
    values = [item for item in new if _value_kind(item)]
    if all(_value_kind(item) or item.word in _UNITS for item in spoken(new)) and values:
        return _swapped(text, old, mark, new)
    deeds = [item for item in old if item.acts]
    restated = acts(new) and (clauses.is_complete(new) or proposals.opens(new, listing=False))
    if restated and len(deeds) < 2 and (deeds or clauses.verb_of(old)):
        return text[: old[0].start] + text[spoken(new)[0].start :]
    return None


def _swapped(text: str, old: Items, mark: Item, new: Items) -> str | None:
    """Each new value goes in place of the only old one of its kind."""
    swaps: dict[Item, Item] = {}
    for item in filter(_value_kind, new):
        same = [one for one in old if _value_kind(one) == _value_kind(item)]
        if len(same) != 1 or same[0] in swaps:
            return None
        swaps[same[0]] = item
    counts = any(item.kind is Kind.NUMBER for item in swaps)
    # «40 очков, то есть 2 авторитета» says one thing twice.
    if words(new) & _UNITS - words(old) - {"vote"} or (counts and "authority" in words(new)):
        return None
    last = spoken(old)[-1]
    parts, at = [], 0
    for was in sorted(swaps, key=lambda item: item.start):
        parts += [text[at : was.start], text[swaps[was].start : swaps[was].end], " "]
        at = was.end
    return "".join([*parts, text[at : last.end], text[spoken(new)[-1].end :]])


def _value_kind(item: Item) -> str | None:
    if item.kind is Kind.NUMBER:
        return "rule" if item.names_rule else "number"
    if item.word in ROLES:
        return "role"
    return "player" if item.kind is Kind.PLAYER else "answer" if votes.is_answer(item) else None


def _postscript(text: str, items: Items, sentence: Items) -> str | None:
    """«Не 6, а 2» after the order that has the 6."""
    for at, item in enumerate(sentence):
        rest = [one for one in spoken(sentence[at + 1 :]) if one.word not in _UNITS]
        if "not" not in item.roles or len(rest) != 2 or not has("but", sentence[at:]):
            continue
        old, new = rest
        same = [one for one in items if one.start < item.start and one.values == old.values]
        if _value_kind(old) and _value_kind(old) == _value_kind(new) and len(same) == 1:
            [was], right = same, text[new.start : new.end]
            between, end = text[was.end : item.start], spoken(sentence)[-1].end
            return f"{text[: was.start]}{right} {between}{text[end:]}"
    return None


def _contrast(text: str, sentence: Items) -> str | None:
    """Drop the X of «не X, а Y» and of «Y, а не X»."""
    for at, item in enumerate(sentence):
        if item.kind is not Kind.NEGATION or has("auxiliary", sentence[at + 1 : at + 2]):
            continue
        denied = list(
            takewhile(lambda i: i.kind not in (Kind.JOINT, Kind.STOP), sentence[at + 1 :])
        )
        after = sentence[at + 1 + len(denied) :]
        kinds = {_value_kind(one) for one in denied} - {None}
        plain = all(_value_kind(one) or one.word in _UNITS for one in spoken(denied))
        if not (spoken(denied) and plain) or "not" not in item.roles or "answer" in kinds:
            continue
        if proposals.opens(sentence, listing=False) and kinds != {"rule"}:
            continue
        joints = list(takewhile(lambda one: one.kind is Kind.JOINT, after))
        lead = list(takewhile(lambda one: one.kind is Kind.JOINT, reversed(sentence[:at])))
        if has("but", joints) and kinds <= {_value_kind(one) for one in after}:
            return text[: item.start] + text[joints[-1].end :]
        trails = lead and not spoken(after) and not of(Kind.NEGATION, sentence[:at])
        if trails and kinds and kinds <= {_value_kind(one) for one in sentence[:at]}:
            return text[: lead[-1].start] + text[denied[-1].end :]
    return None
