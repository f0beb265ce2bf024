"""JSON as the adapters meet it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from parsers.board import MALFORMED, Fragment, UnreadableError

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_to_json = json.JSONEncoder(ensure_ascii=False, sort_keys=True, check_circular=False).encode
# These move while the post stays the same.
_COUNTERS = frozenset({"lasthit", "views", "likes", "dislikes", "number", "backlinks", "replies"})


@lru_cache(maxsize=1)
def document(text: str) -> dict[str, Any]:
    """The page as a JSON object, or {} if it is none. Cached: each adapter asks in turn."""
    if not text.lstrip().startswith("{"):
        return {}
    try:
        parsed: dict[str, Any] = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"its JSON is broken or cut off ({error})") from error
    return parsed


def fragments(posts: Iterable[Any], key: str) -> list[Fragment]:
    """`key` holds a post's number."""
    found = []
    for post in posts:
        try:
            found.append(Fragment(int(post[key]), raw(post)))
        except MALFORMED:
            found.append(Fragment(0, "", fault="it has no number"))
    return found


def raw(post: dict[str, Any]) -> str:
    """One post as text that can be stored: boards cut emoji in half at a length limit."""
    lasting = {key: value for key, value in post.items() if key not in _COUNTERS}
    return _LONE_SURROGATE.sub("\ufffd", _to_json(lasting))


def is_closed(opener: dict[str, Any]) -> bool:
    """Engines differ in the flag's name, and write it as a boolean, a number or a string."""
    return any(opener.get(flag) in (1, "1") for flag in ("closed", "locked", "archived"))
