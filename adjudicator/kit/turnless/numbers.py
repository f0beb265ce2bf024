"""A game's numbers and switches: its `numbers.toml`, with `[rules]` from the config on top."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated

from adjudicator.engine.record import Json
from adjudicator.kit.documents import RULES, Table
from adjudicator.kit.shapes import between
from adjudicator.text import resources

_Number = Annotated[int, between(1, 1440)]
_NumberOrZero = Annotated[int, between(0, 1440)]


class Numbers:
    def __init__(self, package: str, rules: Mapping[str, Json]) -> None:
        self._usual = resources.flatten(resources.table(package, "numbers.toml"))
        self._may_be_zero = self._usual.pop("may_be_zero")
        self.amend(rules)

    def amend(self, rules: Mapping[str, Json]) -> None:
        table = Table(dict(rules), RULES)
        table.only(self._usual)
        self.values: dict[str, int] = dict(self._usual)
        for key in (key for key, value in rules.items() if value is not None):
            number = _NumberOrZero if key in self._may_be_zero else _Number
            self.values[key] = table.read(key, bool if type(self._usual[key]) is bool else number)

    def __getitem__(self, key: str) -> int:
        return self.values[key]
