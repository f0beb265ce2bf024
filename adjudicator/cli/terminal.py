"""Printing. Players' text stays text, and Russian survives any locale."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Iterable

import click

from parsers.markup import INVISIBLE, printable


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def show(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))


def show_parts(parts: Iterable[str]) -> None:
    show(["\n\n- - - 8< - - -\n\n".join(parts)])


def tell(lines: Iterable[str]) -> None:
    """For the GM alone, so that stdout stays ready to paste."""
    sys.stdout.flush()
    for line in lines:
        print(printable(line), file=sys.stderr)


def show_json(document: object) -> None:
    text = json.dumps(document, ensure_ascii=False, indent=1)
    print(INVISIBLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def agrees() -> bool:
    """Ask on a terminal. A script has already said what it wants."""
    return not can_ask() or click.confirm("Go ahead?", err=True)
