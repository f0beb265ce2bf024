"""A JSON value as its changes from another. Format 1 used `whole` and `in` alone."""

from __future__ import annotations

from adjudicator.engine import stored
from adjudicator.engine.record import Json


def whole(value: Json) -> dict[str, Json]:
    return {"whole": value}


def between(old: Json, new: Json) -> dict[str, Json]:
    """`in` gives the changes under each key that differs, and `more` a list's new items."""
    if isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        changed = [key for key, one in new.items() if one is not old[key] and one != old[key]]
        return {"in": {key: between(old[key], new[key]) for key in changed}}
    are_lists = isinstance(old, list | tuple) and isinstance(new, list | tuple)
    if are_lists and old and stored.encode(new[: len(old)]) == stored.encode(old):
        return {"more": new[len(old) :]}
    return whole(new)


def applied(old: Json, changes: dict[str, Json]) -> Json:
    if "whole" in changes:
        return changes["whole"]
    if "more" in changes:
        return [*old, *changes["more"]]
    return old | {key: applied(old[key], one) for key, one in changes["in"].items()}
