"""A game's default numbers, under the names that `[rules]` in the config gives them."""

import tomllib
from importlib.resources import files


def defaults(game):
    text = (files(f"adjudicator.games.{game}") / "data" / "numbers.toml").read_text("utf-8")
    return dict(flattened(tomllib.loads(text)))


def flattened(table, prefix=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def named(prefix, **values):
    return {f"{prefix}.{name}": value for name, value in values.items()}
