"""The options that several commands take."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

PATH = click.Path(path_type=Path)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
offline = click.option("--offline", is_flag=True, help="Use what is stored; fetch nothing.")
why = click.option("--why", default="", metavar="TEXT", help="The reason, kept with the ruling.")


def out(name: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option("--out", type=PATH, default=name, help=f"By default {name}.")


def reads_game(command: Callable[..., None]) -> Callable[..., Any]:
    at = click.option("--at", metavar="TIME", help="Run timers up to this ISO time.")
    return offline(at(click.pass_obj(command)))
