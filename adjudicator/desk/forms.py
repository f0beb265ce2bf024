"""Reading the forms that more than one route is sent."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from flask import request

from adjudicator.app import sheets
from adjudicator.desk.context import field
from adjudicator.engine.forms import SheetField
from adjudicator.errors import CannotRunError
from adjudicator.fetch.sources import is_url


def address() -> str:
    """Never a path: a form must not make the desk read this machine's files."""
    if not is_url(field("address")):
        raise CannotRunError("Give the thread's whole address, from https://, or its saved page.")
    return field("address")


def players(fields: Sequence[SheetField], but: str = "") -> dict[str, Any]:
    """The sheets of the rows that are ticked or filled in, less the one whose trip is `but`."""
    rows = []
    for row in request.form.getlist("row"):
        prefix = f"{row}."
        typed = {
            name.removeprefix(prefix): values
            for name, values in request.form.lists()
            if name.startswith(prefix)
        }
        sheet, trip = sheets.sheet(fields, typed), field(f"{row}.trip")
        is_filled = any(value is not None for value in sheet.values())
        if ("plays" in typed or is_filled) and not (but and trip == but):
            rows.append((field(f"{row}.name"), {"trip": trip or None, **sheet}))
    return sheets.by_name(rows)
