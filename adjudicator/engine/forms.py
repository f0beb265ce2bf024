"""What a game tells a form that is filled in for it: its sheets' fields and its settings."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct, convert

from adjudicator.engine.record import Json
from adjudicator.text import resources
from adjudicator.text.phrases import Phrase

# By language.
Label = Mapping[str, str]


class SheetField(Struct, frozen=True):
    """One key under `players.NAME` in a start position."""

    name: str
    label: Label
    # "counts" is a number for each choice, and "ticks" any of the choices.
    kind: Literal["text", "number", "switch", "choice", "ticks", "counts", "list"] = "text"
    choices: Mapping[str, Label] = {}
    # How the ruling begins that sets it in a game under way; the player and the choice follow.
    ruling: str = ""

    def written(self, text: str) -> str:
        """With a choice's name in place of its label."""
        for name, label in self.choices.items():
            text = re.sub("|".join(map(re.escape, label.values())), name, text, flags=re.IGNORECASE)
        return text


class Setting(NamedTuple):
    """One key of `[rules]`."""

    name: str
    label: Phrase
    usual: Json
    choices: Sequence[str] = ()


def sheet_fields(package: str) -> list[SheetField]:
    return convert(resources.table(package, "sheet_form.toml")["field"], list[SheetField])
