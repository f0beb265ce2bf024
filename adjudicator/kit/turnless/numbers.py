"""The numbers and switches of a game with no turns."""

from __future__ import annotations

from typing import Annotated, Any, ClassVar

from adjudicator.kit.documents import Table
from adjudicator.kit.numbers import Numbers
from adjudicator.kit.shapes import between


class TurnlessNumbers(Numbers):
    may_be_zero: ClassVar[tuple[str, ...]]

    def checked(self, table: Table, name: str) -> Any:
        number = Annotated[int, between(0 if name in self.may_be_zero else 1, 1440)]
        return table.read(name, bool if type(self.usual()[name]) is bool else number)
