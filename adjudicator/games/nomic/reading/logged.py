"""A reading as the log holds it. JSON has neither fractions nor a key for «every slot»."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from adjudicator.engine.readings import Readings
from adjudicator.games.nomic.reading.order import Order, Reading
from adjudicator.games.nomic.state.book import Change, Shift
from adjudicator.text.phrases import Phrase


class _Change(Struct, omit_defaults=True):
    kind: str
    text: str = ""
    rule: int | None = None
    params: dict[str, int | str] = {}
    rewrites: bool = False
    immutable: bool = False
    shifts: tuple[Shift, ...] = ()
    told: Phrase | None = None


class _Order(Struct, omit_defaults=True):
    verb: str
    words: str = ""
    players: tuple[str, ...] = ()
    amounts: tuple[int | None, ...] = ()
    detail: str = ""
    slot: int | None = None
    replaces: bool = False
    change: _Change | None = None
    votes: list[tuple[int | None, bool | None]] = []


class _Reading(Struct):
    orders: list[_Order]
    doubts: list[Phrase]
    likely: list[list[_Order]]


def recall(readings: Readings, part: str, read: Callable[[], Reading]) -> Reading:
    logged = readings.of(part, _Reading, lambda: _logged(read()))
    likely = [list(map(_order, orders)) for orders in logged.likely]
    return Reading(list(map(_order, logged.orders)), logged.doubts, likely)


def _logged(reading: Reading) -> _Reading:
    likely = [list(map(_logged_order, orders)) for orders in reading.likely]
    return _Reading(list(map(_logged_order, reading.orders)), reading.doubts, likely)


def _logged_order(order: Order) -> _Order:
    fields: dict[str, Any] = {name: getattr(order, name) for name in _Order.__struct_fields__}
    fields["votes"] = list(order.votes.items())
    if change := order.change:
        details: dict[str, Any] = {
            name: getattr(change, name) for name in _Change.__struct_fields__
        }
        details["params"] = {
            k: n if isinstance(n, int) else str(n) for k, n in change.params.items()
        }
        fields["change"] = _Change(**details)
    return _Order(**fields)


def _order(logged: _Order) -> Order:
    fields = asdict(logged)
    fields["votes"] = dict(logged.votes)
    if change := logged.change:
        details = asdict(change)
        details["params"] = {
            k: n if isinstance(n, int) else Fraction(n) for k, n in change.params.items()
        }
        fields["change"] = Change(**details)
    return Order(**fields)
