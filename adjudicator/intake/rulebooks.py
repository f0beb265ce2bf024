"""Finding a game by its entry point."""

from __future__ import annotations

from importlib.metadata import entry_points

from adjudicator.core.errors import CannotRunError
from adjudicator.core.game import Game


def find(name: str) -> type[Game]:
    installed = entry_points(group="adjudicator.games")
    if name not in installed.names:
        known = ", ".join(sorted(installed.names)) or "none; install the package with pip"
        raise CannotRunError(f"Unknown rulebook {name!r}. Installed: {known}.")
    rulebook: type[Game] = installed[name].load()
    return rulebook
