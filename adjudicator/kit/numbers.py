"""A game's numbers and switches: its `numbers.toml`, with `[rules]` from the config on top."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, ClassVar

from adjudicator.engine.record import Json
from adjudicator.kit.documents import RULES, Table
from adjudicator.kit.shapes import between
from adjudicator.text import resources


class Numbers:
    """Never changed once made. A game's subclass names its package, and may take other values."""

    package: ClassVar[str]

    def __init__(self, settings: Mapping[str, Json]) -> None:
        """Raises `CannotRunError` for a setting that is wrong."""
        self.settings, usual = settings, self.usual()
        given = {name: value for name, value in settings.items() if value is not None}
        table = Table({**usual, **given}, RULES)
        table.only(usual)
        self.values: dict[str, Any] = {name: self.checked(table, name) for name in usual}

    @classmethod
    @cache
    def usual(cls) -> Mapping[str, Json]:
        """The rulebook's values as they are written, by dotted names."""
        return resources.flatten(resources.table(cls.package, "numbers.toml"))

    def checked(self, table: Table, name: str) -> Any:
        """That value in the form that the rules use."""
        is_switch = type(self.usual()[name]) is bool
        return table.read(name, bool if is_switch else Annotated[int, between(0, 10**9)])

    def __getitem__(self, name: str) -> Any:
        return self.values[name]
