"""The map itself, layer by layer."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from adjudicator.games.metro.output.picture import (
    colours,
    inset,
    layout,
    legend,
    placing,
    routes,
    signs,
)
from adjudicator.games.metro.output.picture.labels import Label
from adjudicator.games.metro.output.picture.routes import Track
from adjudicator.games.metro.rules import geography
from adjudicator.games.metro.state.position import INDEPENDENT, Link, Position, Station
from adjudicator.text import drawing
from adjudicator.text.drawing import FAINT, Box, Words

_MARGIN, _TITLE_ROOM, _NARROWEST = 40, 70, 1200
# In pixels along a tunnel from its station.
_GATE_AT, _CHECKPOINT_AT = 20, 24
_MAP, _INSET = "network", 1800
# What a battle counts for against a held station, in choosing what the inset shows.
_WEIGHTS = {"war": 30, "mutants": 3}


class Diagram:
    def __init__(
        self,
        position: Position,
        fights: Mapping[str, str],
        words: Words,
        flags: Mapping[str, str] | None = None,
    ) -> None:
        """`flags` are PNGs in base64, by faction."""
        self._images = flags or {}
        self._position, self._fights, self._words = position, fights, words
        self._places = layout.places(position)
        self._routes = routes.routes(position, self._places)
        self._lines, self._factions = colours.of_lines(position), colours.of_factions(position)
        self._labels = {
            id: Label.of(station, words, held=station.owner in position.factions)
            for id, station in position.stations.items()
        }
        shapes = {id: label.shapes for id, label in self._labels.items()}
        self._spots = placing.place(self._places, shapes, self._ink())

    def svg(self) -> str:
        position = self._position
        drawn = [Box.around(point, 32) for point in self._places.values()]
        area = Box.holding([*drawn, *(spot.box for spot in self._spots.values())])
        spare = max(0, _NARROWEST - area.width) / 2
        area = Box(area.left - spare, area.top - _TITLE_ROOM, area.right + spare, area.bottom + 30)
        title = self._words("turn", turn=position.turn) if position.turn else self._words("start")
        beside, frame = self._beside(area)
        stations = position.stations.values()
        parts = [
            drawing.text(complex(area.left, area.top + 24), title, 48, bold=True),
            *(
                drawing.tag("defs", signs.flag_image(legend.number(position, one), png))
                for one in position.living
                if (png := self._images.get(one.name))
            ),
            f'<g id="{_MAP}">',
            *map(self._territory, self._factions),
            *(
                signs.zone(self._places[station.id], threat)
                for station in stations
                for threat in geography.zones(position, station)
            ),
            *(
                signs.river(*way.at(way.length / 2))
                for link, way in self._routes.items()
                if link.river
            ),
            *map(self._track, sorted(self._routes, key=lambda link: link.kind == "transfer")),
            *(signs.battle(self._places[id], kind) for id, kind in self._fights.items()),
            *map(self._pointer, position.stations),
            *map(self._station, stations),
            *(sign for link in self._routes for sign in self._on_track(link)),
            "</g>",
            *(
                drawing.tag("g", label.drawn(self._spots[id]), id=f"label-{at}")
                for at, (id, label) in enumerate(self._labels.items())
            ),
            *beside,
        ]
        return drawing.document(frame.grown(_MARGIN), title, parts)

    def _beside(self, area: Box) -> tuple[list[str], Box]:
        """The legend, under an inset if the map is large; and the frame round everything."""
        position = self._position
        weights = {
            self._places[id]: 1 for id, one in position.stations.items() if position.holder(one)
        }
        weights |= {self._places[id]: _WEIGHTS[kind] for id, kind in self._fights.items()}
        if not weights or min(area.width, area.height) < _INSET:
            key, bottom = legend.below(area, position, self._words, self._images)
            return key, area._replace(bottom=bottom)
        left = area.right + _MARGIN
        place = Box(left, area.top, left + _INSET, area.top + _INSET * 0.9)
        above = place._replace(bottom=place.bottom + 30)
        key, bottom = legend.below(above, position, self._words, self._images)
        shown = inset.window(weights, place.width, place.height)
        # Text is slow to render, so only the labels in sight are copied.
        labels = [
            f"label-{at}" for at, id in enumerate(self._labels) if self._spots[id].box.meets(shown)
        ]
        enlarged = inset.drawn([_MAP, *labels], shown, place)
        return [enlarged, *key], Box(area.left, area.top, place.right, max(area.bottom, bottom))

    def _ink(self) -> Iterator[tuple[Box, float]]:
        """What labels should keep off, and how much it matters."""
        for id in self._fights:
            yield Box.around(self._places[id], 28), 8
        for one in self._position.living:
            if one.name in self._images and one.capital:
                yield Box.around(self._places[one.capital], 24), 12
        for link, route in self._routes.items():
            weight = 0.25 if link.kind == "service" else 3.5
            for far in range(16, int(route.length) - 12, 10):
                yield Box.around(route.at(far)[0], 5), weight
            if link.threats or link.river:
                yield Box.around(route.at(route.length / 2)[0], 13), 12 if link.threats else 2
            for station, mouth, way in self._ends(link):
                if station.gates.get(mouth, "open") != "open" or mouth in station.checkpoints:
                    yield Box.around(way.at(_GATE_AT)[0], 11), 12

    def _ends(self, link: Link) -> list[tuple[Station, str, Track]]:
        stations, route = self._position.stations, self._routes[link]
        return [(stations[link.a], link.b, route), (stations[link.b], link.a, route.backwards())]

    def _colour(self, station: Station) -> str:
        return self._lines[colours.line_name(station.line)]

    def _territory(self, owner: str) -> str:
        # White would not show on the paper.
        colour = (
            self._factions[owner] if colours.lightness(self._factions[owner]) < 0.9 else "#c9ccd2"
        )
        held = [station.id for station in self._position.holdings(owner)]
        parts = [drawing.circle(self._places[id], 28, colour) for id in held]
        parts += [
            drawing.line(route.points, colour, 34)
            for link, route in self._routes.items()
            if link.a in held and link.b in held and link.usable
        ]
        return drawing.tag("g", "".join(parts), opacity=0.3) if parts else ""

    def _track(self, link: Link) -> str:
        one, other = (self._colour(self._position.stations[id]) for id in (link.a, link.b))
        colour = one if one == other else FAINT
        return signs.track(self._routes[link].points, colour, link.kind, link.condition)

    def _on_track(self, link: Link) -> Iterator[str]:
        route = self._routes[link]
        for place, threat in enumerate(link.threats):
            at = route.at(route.length / 2 + 18 * place)[0]
            yield signs.hazard(at, self._words(f"letter.{threat}"))
        if link.condition == "destroyed":
            yield signs.cross(route.at(route.length / 2)[0])
        for station, mouth, way in self._ends(link):
            state = station.gates.get(mouth, "open")
            shown = state != "open" and station.condition != "destroyed"
            if shown:
                yield signs.gate(*way.at(_GATE_AT), state)
            if level := station.checkpoints.get(mouth):
                at, heading = way.at(_CHECKPOINT_AT)
                # Beside the gate: a short tunnel has no room for both in a row.
                yield signs.checkpoint(at + shown * heading * (17j - 3), level)

    def _station(self, station: Station) -> str:
        at, holder = self._places[station.id], self._position.holder(station)
        if holder and holder.capital == station.id and holder.name in self._images:
            sign = signs.flag(
                at, self._factions[holder.name], legend.number(self._position, holder)
            )
        elif holder:
            number = legend.number(self._position, holder)
            sign = signs.held(
                at, self._factions[holder.name], number, capital=holder.capital == station.id
            )
        elif station.condition != "intact":
            sign = signs.neutral(at, station.condition, self._colour(station))
        else:
            what = "surface" if station.kind == "surface" else station.owner or INDEPENDENT
            sign = signs.neutral(at, what, self._colour(station))
        frame = signs.special(at) if station.special else ""
        return drawing.tag(
            "g", frame + sign, class_="station", data_id=drawing.shortened(station.id, 80)
        )

    def _pointer(self, id: str) -> str:
        """A thin line to a label that found no room beside its station."""
        at = self._places[id]
        edge = self._spots[id].box.nearest(at)
        return drawing.line([at, edge], FAINT, 1.2) if abs(edge - at) > placing.NEAR + 5 else ""
