"""A vote that a negation turns round: «не могу поддержать», «не стану возражать»."""

from __future__ import annotations

from dataclasses import replace

from adjudicator.games.nomic.reading.items import Item, Items, Kind, spoken

_OPPOSITE = {"yes": "no", "no": "yes"}


def turned(sentence: Items) -> list[Item]:
    said = spoken(sentence)
    if len(said) == 2 and "not" in said[0].roles and "needed" in said[1].roles:
        refusal = Item(Kind.WORD, ("no",), said[0].head, said[0].start, said[1].end)
        return [refusal if item is said[0] else item for item in sentence if item is not said[1]]
    if len(said) == 3 and said[0].word in _OPPOSITE and _denial(said[1:], said[0]) == 0:
        # «Поддержать не могу»
        opposite = replace(said[0], values=(_OPPOSITE[said[0].values[0]],), end=said[2].end)
        return [opposite if item is said[0] else item for item in sentence if item not in said[1:]]
    found: list[Item] = []
    for item in sentence:
        while item.word in _OPPOSITE and (at := _denial(found, item)) is not None:
            opposite = _OPPOSITE[item.values[0]]
            item = replace(item, values=(opposite,), start=found[at].start, roles=frozenset())
            del found[at:]
        found.append(item)
    return found


def _denial(earlier: Items, answer: Item) -> int | None:
    """Where the «не» that governs the answer stands."""
    # «Не за» may be an abstention, and «не за что» is no vote at all.
    if answer.roles & {"preposition", "interjection"}:
        return None
    for at in reversed(range(len(earlier))):
        item = earlier[at]
        if item.kind is Kind.NEGATION:
            return at if "not" in item.roles else None
        if not ("modal" in item.roles or "this" in item.roles or item.word in ("me", "matter")):
            return None
    return None
