"""SVG for a game's picture. A point is a complex number: x + y·1j, with y running down."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from html import escape
from typing import NamedTuple

from adjudicator.text import resources
from adjudicator.text.phrases import Catalogue, say

FONT = "PT Sans"
INK, FAINT, PAPER = "#1d2129", "#667080", "#ffffff"
# In hundredths of the font size, for a letter that the table lacks.
_UNKNOWN_WIDTH = 70


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, point: complex, reach: float) -> Box:
        return cls(point.real, point.imag, point.real, point.imag).grown(reach)

    @classmethod
    def holding(cls, boxes: Iterable[Box]) -> Box:
        left, top, right, bottom = zip(*boxes, strict=True)
        return cls(min(left), min(top), max(right), max(bottom))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def grown(self, by: float) -> Box:
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def meets(self, other: Box) -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )

    def nearest(self, point: complex) -> complex:
        return complex(
            min(max(point.real, self.left), self.right), min(max(point.imag, self.top), self.bottom)
        )


class Words(NamedTuple):
    """A picture's words, from the game's `picture.LANGUAGE.toml`."""

    catalogue: Catalogue

    def __call__(self, key: str, /, **values: object) -> str:
        return self.catalogue.text(say(f"picture.{key}", **values))


def tag(name: str, inside: str = "", /, **attributes: object) -> str:
    """`inside` is markup. Attributes are escaped, and `stroke_width` becomes `stroke-width`."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{pairs}>{inside}</{name}>" if inside else f"<{name}{pairs}/>"


def _value(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else escape(str(value))


def circle(at: complex, radius: float, fill: str, **style: object) -> str:
    return tag("circle", cx=at.real, cy=at.imag, r=radius, fill=fill, **style)


def rectangle(box: Box, fill: str, **style: object) -> str:
    return tag(
        "rect", x=box.left, y=box.top, width=box.width, height=box.height, fill=fill, **style
    )


def polygon(points: Iterable[complex], fill: str, **style: object) -> str:
    return tag("polygon", points=_listed(points), fill=fill, **style)


def line(points: Iterable[complex], colour: str, width: float, **style: object) -> str:
    return tag(
        "polyline", points=_listed(points), fill="none", stroke=colour, stroke_width=width, **style
    )


def _listed(points: Iterable[complex]) -> str:
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def shortened(words: str, most: int) -> str:
    """On one line, with nothing that XML forbids or that reorders its neighbours."""
    plain = " ".join("".join(one if one.isprintable() else " " for one in words).split())
    return plain if len(plain) <= most else f"{plain[: most - 1]}…"


@cache
def _widths(bold: bool) -> dict[str, int]:
    table = resources.table("adjudicator.text", "widths.toml")["bold" if bold else "regular"]
    return {letter: int(width) for width, letters in table.items() for letter in letters}


def measure(words: str, size: float, *, bold: bool = False) -> float:
    widths = _widths(bold)
    return sum(widths.get(letter, _UNKNOWN_WIDTH) for letter in words) * size / 100


def fitted(words: str, size: float, room: float, *, bold: bool = False) -> str:
    words = shortened(words, max(2, int(room * 4 / size)))
    while len(words) > 2 and measure(words, size, bold=bold) > room:
        words = shortened(words, len(words) - 1)
    return words


def text(
    at: complex, words: str, size: float, fill: str = INK, *, bold: bool = False, align: float = 0
) -> str:
    """Centred on `at` in height; `align` is 0 to start there, 1 to end there, 0.5 to centre."""
    words = shortened(words, len(words))
    width = measure(words, size, bold=bold)
    # The stated length keeps the text in its place in a viewer that lacks the font.
    return tag(
        "text",
        escape(words),
        x=at.real - width * align,
        y=at.imag + size * 0.35,
        font_size=size,
        font_weight="bold" if bold else None,
        fill=fill,
        textLength=width,
        lengthAdjust="spacingAndGlyphs",
    )


def document(frame: Box, title: str, parts: Iterable[str]) -> str:
    left, top, width, height = map(round, (frame.left, frame.top, frame.width, frame.height))
    head = [tag("title", escape(shortened(title, 200))), rectangle(frame.grown(1), PAPER)]
    return tag(
        "svg",
        "\n".join(["", *head, *filter(None, parts), ""]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"{left} {top} {width} {height}",
        font_family=f"{FONT}, Arial, sans-serif",
        stroke_linejoin="round",
    )
