"""A vote that a negation turns round: «не могу поддержать», «не стану возражать»."""

from __future__ import annotations

from dataclasses import replace

from adjudicator.games.nomic.reading.items import Item, Items, Kind, has, spoken

_OPPOSITE = {"yes": "no", "no": "yes"}
_CHANGES = {"cancel": "repeal", "repeal": "repeal", "amend": "amend"}


def turned(sentence: Items) -> list[Item]:
    if whole := _as_a_whole(sentence):
        return [*whole, *(item for item in sentence[-1:] if item.kind is Kind.STOP)]
    found: list[Item] = []
    for item in sentence:
        while item.word in _OPPOSITE and (at := _denial(found, item)) is not None:
            item = _answer(_OPPOSITE[item.values[0]], [found[at], item])
            del found[at:]
        found.append(item)
    return found


def _as_a_whole(sentence: Items) -> list[Item]:
    """Words that are a vote only with nothing else beside them."""
    # «Отменять не надо» tells which proposal is meant.
    about = [item for item in sentence if item.word in _CHANGES and not item.acts]
    said = [item for item in spoken(sentence) if item not in about]
    # «Поддержать не могу»
    if len(said) == 3 and said[0].word in _OPPOSITE and _denial(said[1:], said[0]) == 0:
        return [_answer(_OPPOSITE[said[0].values[0]], sentence)]
    if not has("not", said[:1]):
        return []
    rest = said[1:]
    # «Не надо», «не, ерунда»
    refuses = len(rest) == 1 and has("needed", rest)
    alone = not about and all(item.word == "matter" for item in rest)
    if not (refuses or (alone and all(item.is_mark for item in sentence[1:2]))):
        return []
    changes = [replace(item, values=(_CHANGES[item.values[0]],), form=None) for item in about]
    return sorted([_answer("no", said), *changes], key=lambda item: item.start)


def _answer(word: str, items: Items) -> Item:
    return Item(Kind.WORD, (word,), items[0].head, items[0].start, items[-1].end)


def _denial(earlier: Items, answer: Item) -> int | None:
    """Where the «не» that governs the answer stands."""
    # «Не за» may be an abstention, and «не за что» is no vote at all.
    if answer.roles & {"preposition", "interjection"}:
        return None
    for at in reversed(range(len(earlier))):
        item = earlier[at]
        if item.kind is Kind.NEGATION:
            return at if "not" in item.roles else None
        if not (item.roles & {"modal", "this"} or item.word in ("me", "matter")):
            return None
    return None
