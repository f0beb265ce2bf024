"""The ways to number proposals, brought to one: «а) … б) …», «П1:», «два предложения»."""

from __future__ import annotations

from dataclasses import replace

from adjudicator.games.nomic.reading.items import CHANGES, Item, Items, Kind, has, words

_LETTERS = {"first": "1", "second": "2"}
_AFTER_A_LABEL = (")", ":", "—", "–", "-")


def numbered(items: Items) -> list[Item]:
    labels = {
        at: _LETTERS[role]
        for at, item in enumerate(items)
        for role in item.roles & _LETTERS.keys()
        if _is_label(items, at)
    }
    # One letter alone may be a word.
    lettered = list(labels.values()) == list(_LETTERS.values())
    found = []
    for at, item in enumerate(items):
        following = items[at + 1 : at + 2]
        if lettered and at in labels:
            item = Item(Kind.NUMBER, (labels[at],), labels[at], item.start, item.end)
        elif "slot" in item.roles and _heads_a_proposal(items, at):
            item = replace(item, values=("propose",))
        elif "count" in item.roles and has("plural", following):
            item = replace(item, kind=Kind.GLUE, values=())
        found.append(item)
    return found


def _heads_a_proposal(items: Items, at: int) -> bool:
    slot = any(str(item.number) in _LETTERS.values() for item in items[at + 1 : at + 2])
    changes = words(items[at + 3 : at + 5]) & {*CHANGES, "rule"}
    return slot and bool(changes) and _is_label(items, at, length=2)


def _is_label(items: Items, at: int, *, length: int = 1) -> bool:
    opens = not at or items[at - 1].is_mark
    return opens and any(one.head in _AFTER_A_LABEL for one in items[at + length :][:1])
