"""A counter for long imports. It shows on a terminal only, so cron and pipes see nothing."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
_STEP = 1000


def counted(items: Sequence[Item], label: str) -> Iterator[Item]:
    if len(items) < 2 * _STEP or not (sys.stderr and sys.stderr.isatty()):
        yield from items
        return
    line = f"{label}: {len(items)} of {len(items)}"
    try:
        for done in range(0, len(items), _STEP):
            print(f"\r{label}: {done} of {len(items)}", end="", file=sys.stderr, flush=True)
            yield from items[done : done + _STEP]
    finally:
        print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
