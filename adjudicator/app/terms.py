"""Keeping the log's rulebook, start position and settings in step with the config."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from adjudicator.config import rulebooks
from adjudicator.config.config_file import Config
from adjudicator.disk import files
from adjudicator.engine import admission
from adjudicator.engine.court import Court
from adjudicator.engine.game import Game
from adjudicator.engine.glossary import Glossary
from adjudicator.errors import CannotRunError
from adjudicator.reading.russian import example
from adjudicator.store import log
from adjudicator.store.database import Store


def proposed(config: Config, store: Store, *, rejudge: bool) -> dict[str, Any] | None:
    """The `start` entry to log, if one is due. Raises for a config that cannot be played."""
    logged = log.terms(store)
    position = _position(config.start) if config.start else None
    wanted = {
        "rulebook": config.rulebook,
        "start_after": config.start_after,
        "own": bool(config.start),
    }
    if logged and not rejudge:
        start = logged[0].body
        changed = [key for key in ("rulebook", "start_after") if start[key] != wanted[key]]
        if start["own"] != wanted["own"] or (config.start and start["position"] != position):
            changed.append("start")
        if changed:
            raise CannotRunError(
                f"`{changed[0]}` in {config.path} has changed since the game began. Put it back, "
                "or run `adjudicator sync --rejudge` to judge the whole game again by it."
            )
        if log.settings(logged[-1]).rules != config.settings.rules:
            _try_out(config, start["position"])
        return None
    position = position if config.start else rulebooks.find(config.rulebook).default_start()
    _try_out(config, position)
    return wanted | {"position": position} | _settings(config)


def update(config: Config, store: Store, start: dict[str, Any] | None) -> None:
    """Log what has changed. New settings stand after the last post known."""
    with store.writing():
        logged = log.terms(store)
        if start and not logged:
            store.append("start", start)
        elif log.settings(logged[-1]) != config.settings:
            last = next((entry.label for entry in log.posts(store)[-1:]), None)
            store.append("settings", _settings(config) | {"after": last})


def _position(path: Path) -> Any:
    """JSON as `state` prints it, or TOML as a GM writes it."""
    text = files.read_text(path)
    if path.suffix.lower() == ".json" or text.lstrip().startswith("{"):
        return files.read_json(path)
    return from_toml(text, str(path))


def from_toml(text: str, name: str) -> Any:
    try:
        # The log holds JSON, which has no type for times.
        return json.loads(json.dumps(tomllib.loads(text), default=str))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise CannotRunError(
            f"{name} is not valid TOML: {error}. Correct it there; "
            f'a name in Russian letters needs quotes, as in [players."{example("name")}"].'
        ) from error


def _try_out(config: Config, position: Any) -> None:
    try_out(rulebooks.find(config.rulebook), position, config.settings.rules)


def try_out(rulebook: type[Game], position: Any, rules: Mapping[str, Any]) -> None:
    """Raises `CannotRunError` for a position or a setting that cannot be played."""
    _, position = admission.taken_from(Glossary.taken_from(position)[1])
    rulebook(Court(), position, rules)


def _settings(config: Config) -> dict[str, Any]:
    return {"gm": list(config.settings.gm), "rules": dict(config.settings.rules)}
