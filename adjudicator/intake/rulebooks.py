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


def packages() -> list[str]:
    """The top-level packages that bring a game or a game's plug-in."""
    installed = entry_points()
    groups = (group for group in installed.groups if group.startswith("adjudicator."))
    points = (point for group in groups for point in installed.select(group=group))
    return sorted({"adjudicator", *(point.module.partition(".")[0] for point in points)})
