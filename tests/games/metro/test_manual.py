"""What docs/metro.md shows a GM must work as shown."""

import json
import re
from itertools import product

import pytest

from adjudicator.games.metro.state import moscow
from adjudicator.games.metro.state.numbers import MetroNumbers
from tests.support.paths import ROOT
from tests.support.play import Table, base

MANUAL = (ROOT / "docs" / "metro.md").read_text("utf-8")
HOLDINGS = {
    "Коммуна": "preobrazhenskaya_ploshchad sokolniki krasnoselskaya komsomolskaya_1 alekseevskaya",
    "Орден": "krasnye_vorota chistye_prudy lubyanka",
}
NO_SUCH_PLACE = ("no.mouth", "no.no_gate", "no.stalk_depot", "no.blast_nothing")


def examples(heading):
    section = MANUAL.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = "\n".join(row for row in section.splitlines() if row.startswith("|"))
    return [
        words for words in re.findall(r"`([^`]+)`", rows) if re.match(r"[А-Я]\S* |При|Отк", words)
    ]


def in_moscow():
    start, factions = moscow.position(), base()["factions"]
    for name, ids in HOLDINGS.items():
        for id in ids.split():
            buildings = ["power1", "ventilation", "pumps", "sealing", "housing"]
            start["stations"][id] |= {"owner": name, "buildings": buildings}
    playing = {name: factions[name] for name in HOLDINGS}
    return Table(start=start | {"turn": 4, "to_move": "Коммуна", "factions": playing})


@pytest.mark.parametrize("words", examples("Orders"))
def test_an_orders_example_is_understood_and_fits_the_moscow_map(words):
    [outcome] = in_moscow().order("Коммуна", words).replay().verdicts["1"].outcomes
    assert outcome.reading and outcome.status in ("accepted", "rejected")
    assert not outcome.reason or outcome.reason.phrase.key not in NO_SUCH_PLACE


@pytest.mark.parametrize("words", examples("Your rulings"))
def test_a_rulings_example_is_accepted(words):
    victim = "Орден" if "Лубянку" in words else "Коммуна"
    raid = {"victim": victim, "face": 1, "faces": [1, 2, 3, 4, 5]}
    ballot = {"proposer": "Орден", "text": "Танки дешевле", "result": "open"}
    table = Table({"extra.raid": raid, "extra.ballot": ballot})
    assert table.order("GM", words).status() == "accepted"


def test_the_example_map_loads():
    [text] = re.findall(r"```json\n(.+?)```", MANUAL, re.DOTALL)
    assert "Свободные станции: Гавань." in Table(start=json.loads(text)).draft()


def test_every_setting_is_named():
    named = set()
    for words in re.findall(r"`([^`\n]+)`", MANUAL):
        parts = [part.strip("{}").split(", ") for part in words.split(".")]
        named |= set(map(".".join, product(*parts)))
    assert set(MetroNumbers.usual()) - named == set()
