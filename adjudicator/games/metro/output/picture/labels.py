"""A station's label: its name, and under it rows of tags for what it has."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adjudicator.games.metro.output.picture import colours, signs
from adjudicator.games.metro.output.picture.placing import Spot
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.position import BRANCHES, DEAD_ENDS, OUTPOSTS, SURFACE, Station
from adjudicator.text import drawing
from adjudicator.text.drawing import FAINT, INK, PAPER, Box, Words

_NAME_SIZE, _NAME_ROW = 20, 21
_TAG_SIZE, _TAG_ROW, _TAG_GAP, _GUARD_WIDTH = 14, 18, 3, 15
_LONGEST_NAME = 36
YIELDS = {"food": "#d7f0cf", "weapons": "#fbd9d5", "tech": "#d6e6fa", "books": "#f3e6c4"}
BUILT = {"power": "#ffe98a", "maintenance": "#b5ecec", "amenities": "#e6d4f7", "other": "#ffffff"}


class Tag(NamedTuple):
    words: str
    fill: str
    outline: str | None = None
    checkpoint: int = 0

    @property
    def width(self) -> float:
        return drawing.measure(self.words, _TAG_SIZE) + 7 + _GUARD_WIDTH * bool(self.checkpoint)

    def drawn(self, at: complex) -> str:
        """`at` is the middle of its left side."""
        box = Box(at.real, at.imag - 8, at.real + self.width, at.imag + 8)
        guard = signs.checkpoint(at + self.width - 8, self.checkpoint) if self.checkpoint else ""
        return (
            drawing.rectangle(box, self.fill, rx=3, stroke=self.outline)
            + drawing.text(at + 3.5 - 0.5j, self.words, _TAG_SIZE, colours.legible_on(self.fill))
            + guard
        )


def exit_tag(words: str, state: str, checkpoint: int = 0) -> Tag:
    return Tag(words, signs.GATES[state], FAINT if state == "open" else None, checkpoint)


def tags(station: Station, words: Words) -> Iterator[Tag]:
    for kind, number in station.yields.items():
        if kind in YIELDS:
            yield Tag(words(f"yield.{kind}", n=number), YIELDS[kind])
        else:
            yield Tag(words.catalogue.text(goods.told({kind: number})), "#e6e8ec")
    for mouth in DEAD_ENDS if station.condition == "intact" else ():
        state, level = station.gates.get(mouth), station.checkpoints.get(mouth, 0)
        # Nearly every station has an open way up.
        if level or (state and (mouth, state) != (SURFACE, "open")):
            yield exit_tag(words(f"exit.{mouth}"), state or "open", level)
    for threat in station.threats:
        yield Tag(words(f"source.{threat}"), signs.ZONES[threat])


def built_tag(kind: str, text: str) -> Tag:
    return Tag(text, BUILT[kind], INK)


def upgrades(station: Station, words: Words) -> Iterator[Tag]:
    """A tag for each branch, with a letter for each of its upgrades, and then the rest."""
    for branch, steps in BRANCHES.items():
        built = [words(f"built.{one}") for one in steps if one in station.buildings]
        if built:
            yield built_tag(branch, built[-1] if branch == "power" else "".join(built))
    outposts = [one for one in OUTPOSTS if one in station.buildings]
    for one in (
        *(one for one in ("industry", "landmark") if one in station.buildings),
        *outposts[-1:],
    ):
        yield built_tag("other", words(f"built.{one}"))
    for kind, number in (("tanks", station.tanks), ("armoured_cars", station.armoured_cars)):
        if number:
            yield built_tag("other", words(f"built.{kind}", n=number))


def _width(row: Sequence[Tag]) -> float:
    return sum(tag.width + _TAG_GAP for tag in row) - _TAG_GAP


class Label(NamedTuple):
    # The ways to break the name into rows.
    wrappings: Sequence[Sequence[str]]
    tag_rows: Sequence[Sequence[Tag]]
    bold: bool
    colour: str

    @classmethod
    def of(cls, station: Station, words: Words, *, held: bool) -> Label:
        name = drawing.shortened(station.name, _LONGEST_NAME)
        breaks = [
            (name[: at + 1].strip(), name[at + 1 :])
            for at, letter in enumerate(name[:-1])
            if letter in " -"
        ]
        even = sorted(breaks, key=lambda rows: max(map(len, rows)))[:1]
        colour = INK if station.condition == "intact" and station.owner else FAINT
        rows = list(tags(station, words)), list(upgrades(station, words)) if held else []
        return cls([[name], *even], list(filter(None, rows)), held, colour)

    @property
    def shapes(self) -> list[complex]:
        return [
            complex(
                max(
                    0,
                    *map(_width, self.tag_rows),
                    *(drawing.measure(row, _NAME_SIZE, bold=self.bold) for row in rows),
                ),
                len(rows) * _NAME_ROW + len(self.tag_rows) * _TAG_ROW,
            )
            for rows in self.wrappings
        ]

    def drawn(self, spot: Spot) -> str:
        at = complex(spot.box.left + spot.box.width * spot.align, spot.box.top)
        parts = []
        for row in self.wrappings[spot.shape]:
            middle, at = at + _NAME_ROW * 0.45j, at + _NAME_ROW * 1j
            width = drawing.measure(row, _NAME_SIZE, bold=self.bold)
            left = middle.real - width * spot.align
            # Keeps the name legible where a tunnel has to pass under it.
            backing = Box(left, middle.imag - 8, left + width, middle.imag + 9)
            parts += [
                drawing.rectangle(backing, PAPER, rx=4, opacity=0.7),
                drawing.text(
                    complex(left, middle.imag), row, _NAME_SIZE, self.colour, bold=self.bold
                ),
            ]
        for place, some in enumerate(self.tag_rows):
            side = at + (_TAG_ROW * (place + 0.5) + 1) * 1j - _width(some) * spot.align
            for tag in some:
                parts.append(tag.drawn(side))
                side += tag.width + _TAG_GAP
        return drawing.tag("g", "".join(parts), class_="label")
