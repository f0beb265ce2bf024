from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder
from adjudicator.games.metro.orders.troops import TROOPS
from adjudicator.games.metro.rules import army, diplomacy, geography
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import Link, Position, Station
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say

RULE = "diplo.passage"


class March(MetroOrder, frozen=True):
    """Over others' stations, to strike at `target` from the last of them."""

    verb = "march"
    frame = (
        Slot("origin", "station", after=("from",)),
        Slot("via", "station", after=("via",), many=True),
        Slot("target", "station"),
        Slot("host", "player"),
        Slot("hansa", "owner"),
        *TROOPS,
    )

    origins: tuple[Station, ...]
    via: tuple[Station, ...]
    target: Station | None

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        origins = tuple(given.named(fit, "origin") or given.own)
        via = tuple(given.stations([id for ids in fit.each("via") for id in ids]))
        targets: list[Station | None] = [*given.named(fit, "target")]
        return [cls(origins, via, target) for target in targets or [None] if target or via]

    def told(self, position: Position) -> Phrase:
        order = say("order.march")
        if len(self.origins) == 1:
            order = say("order.from", order=order, station=position.told(self.origins[0]))
        if self.via:
            order = say("order.via", order=order, station=[position.told(one) for one in self.via])
        return (
            say("order.towards", order=order, station=position.told(self.target))
            if self.target
            else order
        )

    def judge(self, move: MetroMove) -> None:
        position, faction = move.position, move.faction
        origins = [one for one in self.origins if one.owner == faction.name]
        if not origins:
            raise Refusal("order.not-yours", "no.not_yours", station=move.told(self.origins[0]))
        path = self._path(move, origins, lawful=True) or self._path(move, origins, lawful=False)
        if not path:
            raise Refusal(RULE, "no.march_route").citing("map.impassable", "combat.target")
        foreign = [one for one in path if one.owner != faction.name]
        for station in foreign:
            allowed = diplomacy.lets_through(position, faction, station)
            move.require(allowed, RULE, "no.passage", station=move.told(station))
        links = [position.links[a.id][b.id] for a, b in pairwise(path)]
        army.lose_to_mental_threats(move, links, faction.platoons)
        turns = max(1, len(foreign) * move.rules.number("route.turns_per_station"))
        home = next(one for one in reversed(path) if one.owner == faction.name)
        until = position.turn + turns - 1
        move.set(faction, march_from=home.id, march_to=path[-1].id, march_until=until)
        names = [move.told(one) for one in foreign]
        move.announce(RULE, "march.begun", stations=names, end=names[-1], turn=until + 1)

    def _path(self, move: MetroMove, origins: list[Station], *, lawful: bool) -> list[Station]:
        """The shortest way that ends on another's station, next to the target."""
        position, faction = move.position, move.faction
        previous: dict[Station, Station] = {}

        def crosses(here: Station, link: Link, there: Station) -> bool:
            own = there.owner == faction.name
            named = own or not self.via or there in self.via
            sound = (
                geography.clear(here, link, there)
                and link.kind != "service"
                and there.condition == "intact"
            )
            allowed = own or not lawful or diplomacy.lets_through(position, faction, there)
            if crossed := named and sound and allowed and there is not self.target:
                previous[there] = here
            return crossed

        for end in geography.spread(position, origins, crosses):
            beside = (
                self.target.id in position.links[end.id] if self.target else end is self.via[-1]
            )
            if beside and end.owner != faction.name:
                path = [end]
                while path[-1] in previous:
                    path.append(previous[path[-1]])
                return path[::-1]
        return []
