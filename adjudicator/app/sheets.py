"""Character sheets as a form fills them in."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from adjudicator.app import terms
from adjudicator.config.config_file import Config
from adjudicator.disk import files
from adjudicator.engine.forms import SheetField
from adjudicator.engine.game import Game
from adjudicator.engine.record import Json
from adjudicator.errors import CannotRunError

_NUMBER = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,4})?")


def sheet(fields: Sequence[SheetField], typed: Mapping[str, Sequence[str]]) -> dict[str, Json]:
    """From what was typed or ticked, by field. What is left blank is None."""
    filled: dict[str, Json] = {}
    for field in fields:
        if field.kind == "counts":
            texts = {part: _first(typed, f"{field.name}.{part}") for part in field.choices}
            counts = {part: number(text) for part, text in texts.items() if text}
            filled[field.name] = counts or None
        elif field.kind == "ticks":
            filled[field.name] = list(typed.get(field.name, ())) or None
        else:
            text = _first(typed, field.name)
            filled[field.name] = _value(field, text) if text else None
    return filled


def _first(typed: Mapping[str, Sequence[str]], name: str) -> str:
    return next(iter(typed.get(name, ())), "").strip()


def _value(field: SheetField, text: str) -> Json:
    if field.kind == "list":
        return [field.written(one.strip()) for one in text.split(",") if one.strip()]
    if field.kind == "switch":
        return text == "yes"
    return number(text) if field.kind == "number" else text


def number(text: str) -> Json:
    """Other text stays as it is, for the game to refuse by its field's name."""
    found = _NUMBER.fullmatch(text.strip().replace(",", ".").replace("−", "-"))
    return text if not found else float(found[0]) if found[1] else int(found[0])


def with_players(text: str, players: Mapping[str, Json]) -> str:
    """The file with those fields set, and its comments and other fields kept."""
    if not players:
        return text
    import tomlkit

    document = tomlkit.parse(text)
    known = document.setdefault("players", tomlkit.table(is_super_table=True))
    for name, fields in players.items():
        one = known.setdefault(name, tomlkit.table())
        for field, value in fields.items():
            if value is None:
                one.pop(field, None)
            elif one.get(field) != value:
                one[field] = value
    return tomlkit.dumps(document).replace("\r\n", "\n")


def checked(rulebook: type[Game], text: str) -> str:
    """Raises `CannotRunError` for sheets that cannot be played."""
    terms.try_out(rulebook, terms.from_toml(text, "sheets.toml"), {})
    return text


def by_name(rows: Sequence[tuple[str, Json]]) -> dict[str, Json]:
    players = dict(rows)
    if len(players) < len(rows) or "" in players:
        raise CannotRunError("Each player needs a name of his own.")
    return players


def text_of(config: Config) -> str | None:
    """The start position, where it is a file of sheets."""
    path = config.start
    return files.read_text(path) if path and path.suffix.lower() == ".toml" else None
