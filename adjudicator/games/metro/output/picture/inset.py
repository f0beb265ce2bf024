"""The part of the map where the play is, enlarged."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from adjudicator.text import drawing
from adjudicator.text.drawing import INK, PAPER, Box

ZOOM = 2.2
# Keeps a station's label inside the window.
_EDGE = 70


def window(weights: Mapping[complex, int], width: float, height: float) -> Box:
    """The stretch of the map that holds the most weight and fills an inset of that size."""
    across, down = width / ZOOM - 2 * _EDGE, height / ZOOM - 2 * _EDGE
    covered = (
        [at for at in weights if 0 <= at.real - left <= across and 0 <= at.imag - top <= down]
        for left in sorted({at.real for at in weights})
        for top in sorted({at.imag for at in weights})
    )
    best = max(covered, key=lambda some: sum(map(weights.__getitem__, some)))
    held = Box.holding(Box.around(at, 0) for at in best)
    left, top = (
        held.left - (width / ZOOM - held.width) / 2,
        held.top - (height / ZOOM - held.height) / 2,
    )
    return Box(left, top, left + width / ZOOM, top + height / ZOOM)


def drawn(ids: Iterable[str], shown: Box, place: Box) -> str:
    """`ids` name the map's parts to copy. The same frame goes round the window and the inset."""
    copy = drawing.tag(
        "svg",
        drawing.rectangle(shown, PAPER) + "".join(drawing.tag("use", href=f"#{id}") for id in ids),
        x=place.left,
        y=place.top,
        width=place.width,
        height=place.height,
        viewBox=" ".join(
            f"{one:.1f}" for one in (shown.left, shown.top, shown.width, shown.height)
        ),
    )
    frames = (
        drawing.rectangle(box, "none", stroke=INK, stroke_width=width, stroke_dasharray=dashes)
        for box, width, dashes in ((shown, 2.5, "14 10"), (place, 5, "30 20"))
    )
    return drawing.tag("g", copy + "".join(frames), class_="inset")
