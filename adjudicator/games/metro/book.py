"""The rules in force, in words."""

from __future__ import annotations

from adjudicator.core.drafts import Line, Section
from adjudicator.core.phrases import say
from adjudicator.games.metro.position import Position


def sections(position: Position, rule: str | None) -> list[Section]:
    settings = position.rules.settings
    lines = [Line(say("text", text=f"{name} = {value}")) for name, value in settings.items()]
    return [Section(None, lines)]
