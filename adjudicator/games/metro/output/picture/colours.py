"""The colours of lines and factions."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import cycle

from adjudicator.games.metro.state.position import Position
from adjudicator.text.drawing import FAINT, INK, PAPER

# Moscow's lines 1 to 12.
_LINES = (
    *("#ed1b35", "#44b85c", "#0078bf", "#19c1f3", "#894e35", "#f58631"),
    *("#8e479c", "#ffcb31", "#a1a2a3", "#b3d445", "#79cdcd", "#acbfe1"),
)
_SPARE = ("#d81b60", "#00897b", "#5e35b1", "#f4511e", "#3949ab", "#7cb342", "#6d4c41", "#00acc1")


def of_lines(position: Position) -> Mapping[str, str]:
    """By the line's name; the empty name is for stations on no line."""
    names = dict.fromkeys(line_name(station.line) for station in position.stations.values())
    usual = {str(number): colour for number, colour in enumerate(_LINES, 1)} | {"": FAINT}
    spare = cycle([*(usual[name] for name in usual if name and name not in names), *_SPARE])
    return {name: usual.get(name) or next(spare) for name in names}


def line_name(line: str | int | None) -> str:
    return "" if line is None else str(line)


def of_factions(position: Position) -> Mapping[str, str]:
    """A start position may give any word as a colour; only #rgb and #rrggbb are drawn."""
    spare, found = cycle(_SPARE), {}
    for name, faction in position.factions.items():
        colour = faction.colour or ""
        if re.fullmatch(r"#[0-9a-fA-F]{3}", colour):
            colour = "#" + "".join(digit * 2 for digit in colour[1:])
        found[name] = colour if re.fullmatch(r"#[0-9a-fA-F]{6}", colour) else next(spare)
    return found


def lightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def legible_on(colour: str) -> str:
    return INK if lightness(colour) > 0.58 else PAPER
