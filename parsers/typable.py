"""Telling the elements that only a board's server writes from those that a player can cause."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

# Links and code hold any text, and highlighters and browser add-ons mark up what is inside.
_HOLDS_ANY_TEXT = frozenset({"a", "code", "pre"})
_ADDED_BY_SCRIPTS = ("code", "hljs", "prettyprint", "de-")
_COLOUR = re.compile(r"(?:^|;)color:([^;]+)")


class Typable(NamedTuple):
    """The tags and classes that a board makes of its players' markup."""

    tags: frozenset[str]
    classes: frozenset[str]

    def server_markup(self, node: LexborNode) -> str | None:
        """A name for this kind of element, such as `span.roll`. None if a player could type it.

        Games store these names: never change how one is made.
        """
        classes = _classes(node)
        if not self.classes.isdisjoint(classes) or _is_in_free_text(node):
            return None
        if classes:
            # Numbers differ from roll to roll, as in `d6` and `d10`.
            return ".".join([node.tag or "", *sorted({re.sub(r"\d+", "N", c) for c in classes})])
        marks = "".join(f"[{mark}]" for mark in _marks(node))
        return f"{node.tag}{marks}" if marks or node.tag not in self.tags else None


def _classes(node: LexborNode) -> list[str]:
    return (node.attributes.get("class") or "").split()


def _marks(node: LexborNode) -> list[str]:
    values = {key: "".join((text or "").lower().split()) for key, text in node.attributes.items()}
    style = values.get("style", "")
    # A word filter colours a player's own words, and their background with them.
    styled = None if "background" in style else _COLOUR.search(style)
    colour = values.get("color") or (styled and styled[1])
    named = sorted(key for key in values if key == "title" or key.startswith("data-"))
    return [f"color={colour}", *named] if colour else named


def _is_in_free_text(node: LexborNode | None) -> bool:
    while node and node.is_element_node:
        if node.tag in _HOLDS_ANY_TEXT or any(
            name.startswith(_ADDED_BY_SCRIPTS) for name in _classes(node)
        ):
            return True
        node = node.parent
    return False
