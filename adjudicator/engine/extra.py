"""The keys that the common rulings keep under a position's `extra`. No game sees them."""

from __future__ import annotations

from adjudicator.engine.record import Json


def taken(start: Json, key: str, absent: Json) -> tuple[Json, Json]:
    """The key's value, or `absent`, and the start position as its game reads it."""
    extra = start.get("extra") if isinstance(start, dict) else None
    if not isinstance(extra, dict) or key not in extra:
        return absent, start
    return extra[key], start | {"extra": {name: extra[name] for name in extra if name != key}}


def added(position: dict[str, Json], key: str, value: Json) -> dict[str, Json]:
    return position | {"extra": {**position.get("extra", {}), key: value}}
