"""A game's numbers and switches: its `numbers.toml`, with `[rules]` from the config on top."""

from __future__ import annotations

from collections.abc import Mapping

from adjudicator.core import resources
from adjudicator.core.documents import Table
from adjudicator.core.record import Json

_MOST = 1440


class Numbers:
    def __init__(self, package: str, rules: Mapping[str, Json]) -> None:
        self._usual = resources.flatten(resources.table(package, "numbers.toml"))
        self._may_be_zero = self._usual.pop("may_be_zero")
        self.amend(rules)

    def amend(self, rules: Mapping[str, Json]) -> None:
        table = Table(dict(rules), "[rules] in the config")
        self.values: dict[str, int] = dict(self._usual)
        for key, usual in self._usual.items():
            if table.has(key):
                least = int(key not in self._may_be_zero)
                is_switch = isinstance(usual, bool)
                self.values[key] = table.flag(key) if is_switch else table.whole(key, least, _MOST)
        table.done()

    def __getitem__(self, key: str) -> int:
        return self.values[key]
