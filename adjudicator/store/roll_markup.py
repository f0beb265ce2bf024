"""The markup that the GM has confirmed as the board's roll, as the log holds it."""

from __future__ import annotations

from dataclasses import replace

from adjudicator.store.database import Store
from parsers.options import Options


def in_force(store: Store) -> tuple[str, ...]:
    return next((tuple(row.body["markup"]) for row in store.rows("roll_markup")[-1:]), ())


def applied(store: Store, options: Options) -> Options:
    return replace(options, roll_markup=in_force(store))
