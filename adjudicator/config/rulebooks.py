"""Finding a game by its entry point."""

from __future__ import annotations

import sys
from functools import lru_cache
from importlib.metadata import EntryPoints, entry_points

from adjudicator.engine.game import Game
from adjudicator.errors import CannotRunError


@lru_cache(maxsize=1)
def _installed(*_path: str) -> EntryPoints:
    """Each search reads every installed package's metadata."""
    found = entry_points()
    groups = (group for group in found.groups if group.startswith("adjudicator."))
    return EntryPoints(point for group in groups for point in found.select(group=group))


def names() -> list[str]:
    return sorted(_installed(*sys.path).select(group="adjudicator.games").names)


def find(name: str) -> type[Game]:
    installed = _installed(*sys.path).select(group="adjudicator.games")
    if name not in installed.names:
        known = ", ".join(names()) or "none; install the package with pip"
        raise CannotRunError(f"Unknown rulebook {name!r}. Installed: {known}.")
    point = installed[name]
    advice = f"Correct or reinstall the package that declares {point.value}."
    try:
        rulebook = point.load()
    except (ImportError, AttributeError, SyntaxError) as error:
        raise CannotRunError(f"The rulebook {name!r} does not load: {error}. {advice}") from error
    if not (isinstance(rulebook, type) and issubclass(rulebook, Game)):
        raise CannotRunError(f"The rulebook {name!r} is no subclass of adjudicator.Game. {advice}")
    if missing := ", ".join(sorted(rulebook.__abstractmethods__)):
        raise CannotRunError(f"The rulebook {name!r} lacks the methods {missing}. {advice}")
    return rulebook


def packages() -> list[str]:
    """The top-level packages that bring a game or a game's plug-in."""
    modules = (point.module for point in _installed(*sys.path))
    return sorted({"adjudicator", *(module.partition(".")[0] for module in modules)})
