"""The default map, from its tables."""

from __future__ import annotations

import csv
from typing import Any

from adjudicator.engine.game import POSITION_FORMAT
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.position import SURFACE
from adjudicator.text import resources


def position() -> dict[str, Any]:
    links = _rows("links.tsv")
    near: dict[str, list[str]] = {}
    for link in links:
        near.setdefault(link["a"], []).append(link["b"])
        near.setdefault(link["b"], []).append(link["a"])
    return {
        "format": POSITION_FORMAT,
        "rulebook": "metro",
        "stations": {
            row["id"]: _station(row, near.get(row["id"], [])) for row in _rows("stations.tsv")
        },
        "links": {
            ":".join(sorted((link["a"], link["b"]))): {
                "kind": link["kind"],
                "river": bool(link["river"]),
                "condition": link["condition"] or "intact",
                "threats": link["threats"].split(),
            }
            for link in links
        },
    }


def _rows(name: str) -> list[dict[str, str]]:
    lines = resources.text("adjudicator.games.metro", f"map/{name}").splitlines()
    return list(csv.DictReader(lines, delimiter="\t", restval=""))


def _station(row: dict[str, str], near: list[str]) -> dict[str, Any]:
    # The table lists only the gates that are not the usual open ones.
    usual = "broken" if row["condition"] == "destroyed" else "open"
    gates = {} if row["kind"] == SURFACE else dict.fromkeys([SURFACE, *near], usual)
    gates |= dict(gate.split("=") for gate in row["gates"].split())
    return {
        "name": row["name"],
        "aliases": [alias for alias in row["aliases"].split(";") if alias],
        "line": row["line"],
        "x": float(row["x"]),
        "y": float(row["y"]),
        "kind": row["kind"] or "underground",
        "condition": row["condition"] or "intact",
        "inside_ring": bool(row["inside_ring"]),
        "special": row["special"] or None,
        "owner": row["owner"] or None,
        "yields": goods.parse(row["yields"]),
        "buildings": row["buildings"].split(),
        "gates": gates,
        "threats": row["threats"].split(),
    }
