"""The map's signs. The legend draws them with the same functions."""

from __future__ import annotations

import cmath
from collections.abc import Sequence

from adjudicator.games.metro.output.picture import colours
from adjudicator.games.metro.state.position import ABANDONED, CULT, HANSA
from adjudicator.text.drawing import (
    FAINT,
    INK,
    PAPER,
    Box,
    circle,
    line,
    polygon,
    rectangle,
    tag,
    text,
)

WATER, SHALLOWS, RUIN = "#1565c0", "#bfe0fb", "#b4b9c2"
GATES = {"open": PAPER, "closed": INK, "welded": "#c4001d", "broken": "#ffb066"}
ZONES = {"radiation": "#f2c800", "chemical": "#58b000", "bio": "#c43fd1"}
BATTLES = {"war": "#e5001c", "mutants": "#ff9500"}
GUARD, HAZARD = "#ffe14d", "#6a1b9a"


def _star(at: complex, rays: int, outer: float, inner: float) -> list[complex]:
    return [
        at + cmath.rect(inner if step % 2 else outer, cmath.pi * (step / rays - 0.5))
        for step in range(rays * 2)
    ]


def flag_image(number: int, png: str) -> str:
    """What `flag` refers to. `png` is in base64."""
    source = f"data:image/png;base64,{png}"
    return tag("image", id=f"flag-{number}", x=-21, y=-14, width=42, height=28, href=source)


def flag(at: complex, colour: str, number: int) -> str:
    plate = Box(at.real - 24, at.imag - 17, at.real + 24, at.imag + 17)
    corner = at - 21 + 14j
    return (
        rectangle(plate, colour, rx=2, stroke=INK, stroke_width=1.5)
        + tag("use", href=f"#flag-{number}", x=at.real, y=at.imag)
        + circle(corner, 8, colour, stroke=PAPER, stroke_width=1.5)
        + text(corner, str(number), 12, colours.legible_on(colour), bold=True, align=0.5)
    )


def held(at: complex, colour: str, number: int, *, capital: bool) -> str:
    """The number tells apart factions whose colours are alike."""
    shape = (
        polygon(_star(at, 5, 21, 11.5), colour, stroke=INK, stroke_width=2)
        if capital
        else circle(at, 14, colour, stroke=INK, stroke_width=2)
        + circle(at, 12, "none", stroke=PAPER, stroke_width=1.6)
    )
    return shape + text(at, str(number), 15, colours.legible_on(colour), bold=True, align=0.5)


def neutral(at: complex, what: str, colour: str) -> str:
    """`what` is a neutral owner, a condition or `surface`; `colour` is the line's."""
    if what == "flooded":
        waves = (line(_wave(at + row, 1, 7), PAPER, 1.8) for row in (-3j, 3j))
        return circle(at, 12, WATER) + "".join(waves)
    if what == "destroyed":
        return circle(at, 11, PAPER, stroke=RUIN, stroke_width=2) + cross(at)
    if what == "surface":
        return polygon(_star(at, 2, 11, 11), PAPER, stroke=colour, stroke_width=3.5)
    if what == ABANDONED:
        # Pale, as only a faction's station is a solid disc.
        ring = circle(at, 10, "#dfe2e7", stroke=colour, stroke_width=4)
        return ring + line([at - 6 + 6j, at + 6 - 6j], INK, 3)
    fill = {HANSA: "#e9c9a0", CULT: "#2b0a3d"}.get(what, PAPER)
    ring = circle(at, 10, fill, stroke=colour, stroke_width=4)
    return ring + (line(_wave(at, 1, 6), "#ff9ff3", 2.4) if what == CULT else "")


def special(at: complex) -> str:
    return rectangle(Box.around(at, 15), "#fff1b8", rx=5, stroke="#a67c00", stroke_width=2)


def cross(at: complex) -> str:
    return "".join(line([at - arm, at + arm], INK, 3) for arm in (6 + 6j, 6 - 6j))


def _wave(at: complex, heading: complex, reach: float) -> list[complex]:
    return [
        at + heading * complex(step * reach / 6, 2 * cmath.sin(step * cmath.pi / 3).real)
        for step in range(-6, 7)
    ]


def track(points: Sequence[complex], colour: str, kind: str, condition: str) -> str:
    if condition == "destroyed":
        return line(points, RUIN, 4, stroke_dasharray="3 5")
    if condition == "flooded":
        return line(points, SHALLOWS, 14) + line(points, WATER, 5, stroke_dasharray="7 4")
    if kind == "service":
        drawn = line(points, FAINT, 2.2, stroke_dasharray="9 5")
    elif kind == "transfer":
        drawn = line(points, INK, 9) + line(points, PAPER, 6)
    else:
        drawn = line(points, PAPER, 11) + line(points, colour, 7)
        drawn += line(points, PAPER, 2.6) if kind in ("bridge", "surface") else ""
    return drawn + (
        line(points, INK, 11, stroke_dasharray="2 6") if condition == "unstable" else ""
    )


def river(at: complex, heading: complex) -> str:
    return line(_wave(at, heading * 1j, 15), "#7cc0f5", 4, stroke_linecap="round")


def gate(at: complex, heading: complex, state: str) -> str:
    """A bar across the tunnel; a broken one has lost its middle."""
    arm = heading * 11j
    if state == "broken":
        return "".join(line([at + end * 0.4, at + end * 1.1], "#f07800", 5) for end in (arm, -arm))
    bar = line([at - arm * 1.1, at + arm * 1.1], PAPER, 7.5)
    bar += line([at - arm, at + arm], GATES[state], 5)
    ends = (at - arm, at + arm) if state == "welded" else ()
    return bar + "".join(circle(end, 4, GATES[state]) for end in ends)


def checkpoint(at: complex, level: int) -> str:
    plate = rectangle(Box.around(at, 6.5), GUARD, stroke=INK, stroke_width=1.3)
    return plate + text(at, str(level), 12, bold=True, align=0.5)


def hazard(at: complex, letter: str) -> str:
    corners = [at - 14j, at + 13 + 9j, at - 13 + 9j]
    plate = polygon(corners, HAZARD, stroke=PAPER, stroke_width=1.5)
    return plate + text(at + 1.5j, letter, 12, PAPER, bold=True, align=0.5)


def zone(at: complex, threat: str) -> str:
    colour, reach = ZONES[threat], 25 + 3 * list(ZONES).index(threat)
    return circle(
        at, reach, colour, fill_opacity=0.22, stroke=colour, stroke_width=2, stroke_dasharray="4 3"
    )


def battle(at: complex, kind: str) -> str:
    return polygon(_star(at, 12, 31, 19), BATTLES[kind], stroke=PAPER, stroke_width=1, class_=kind)
