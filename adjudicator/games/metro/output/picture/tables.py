"""The rulebook's tables as one picture, with the numbers in force."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.games.metro.state.position import BUILDINGS, IDEOLOGIES, OUTPOSTS
from adjudicator.text import drawing
from adjudicator.text.drawing import FAINT, Box, Words
from adjudicator.text.phrases import say

_SIZE, _ROW, _PAD, _GAP = 24, 36, 14, 44
_STRIPE, _WIDEST_CELL = "#eef1f5", 420
_OTHER_PRICES = (
    *("annex", "settle", "armoured_train", "gate", "armoured_car", "tank", "boat", "base_upkeep"),
    *("gate_work", "gate_blast", "hack", "ram", "tunnel_blast", "station_blast", "cleaning"),
    *("metro2_troops", "metro2_train"),
)
_STALKING = ("none", *OUTPOSTS, "depot")
_BANDS = ("low", "mid", "high", "double")


class _Table(NamedTuple):
    # Names its title, its columns and the note under it.
    key: str
    rows: Sequence[Sequence[object]]


def svg(rules: MetroNumbers, words: Words) -> str:
    mutants, types, income, works, prices, stalking = _tables(rules, words)
    parts, left, bottom = [], 0.0, 0.0
    for column in ((mutants,), (works,), (prices,), (types, income)):
        top, right = 90.0, left
        for table in column:
            drawn, box = _drawn(table, complex(left, top), words)
            parts.append(drawn)
            top, right = box.bottom + _GAP, max(right, box.right)
        left, bottom = right + _GAP, max(bottom, top)
    drawn, box = _drawn(stalking, complex(0, bottom), words)
    title, frame = words("tables.title"), Box(0, 0, max(left - _GAP, box.right), box.bottom)
    heading = drawing.text(24j, title, 48, bold=True)
    return drawing.document(frame.grown(40), title, [heading, *parts, drawn])


def _tables(rules: MetroNumbers, words: Words) -> Iterator[_Table]:
    number = rules.number

    def price(name: str, index: int | None = None) -> object:
        return goods.told(rules.goods(f"price.{name}", index))

    def signed(name: str, digit: int) -> str:
        return f"{number(name, digit):+}".replace("-", "−").replace("+0", "0")

    packs: list[Sequence[object]] = [
        (
            at + 1,
            say(f"mutant.{at + 1}"),
            number("mutant.strength", at),
            number("mutant.trophies", at),
        )
        for at in range(10)
    ]
    packs += [
        ("", say(f"mutant.{one}"), number(f"strength.{one}"), number(f"trophies.{one}"))
        for one in ("cult", "biomass", "worm")
    ]
    packs += [
        ("", say(f"combo.{one}"), f"+{number(f'roll.mutant.{one}')}", "")
        for one in ("double", "triple", "quad", "penta")
    ]
    yield _Table("mutants", packs)
    yield _Table(
        "types", [(n, signed("type.attack", n), signed("type.defence", n)) for n in range(10)]
    )
    yield _Table(
        "income", [(say(f"ideology.{one}"), goods.told(rules.income(one))) for one in IDEOLOGIES]
    )
    guards = [
        (say("building.checkpoint_level", level=at + 1), price("checkpoint", at)) for at in range(3)
    ]
    yield _Table("works", [*((say(f"building.{one}"), price(one)) for one in BUILDINGS), *guards])
    yield _Table("prices", [(words(f"tables.price.{one}"), price(one)) for one in _OTHER_PRICES])
    yield _Table(
        "stalking",
        [
            (
                say(f"stalk.table.{one}"),
                number(f"stalk.max.{one}"),
                *(rules.loot(f"stalk.{one}.{band}").line() for band in _BANDS),
            )
            for one in _STALKING
        ],
    )


def _wrapped(text: str, room: float) -> list[str]:
    rows: list[str] = []
    for word in text.split():
        if rows and drawing.measure(f"{rows[-1]} {word}", _SIZE) <= room:
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    return rows


def _drawn(table: _Table, at: complex, words: Words) -> tuple[str, Box]:
    room = _WIDEST_CELL * (1.3 if table.key == "stalking" else 1)
    head = words(f"tables.{table.key}.columns").split("|")
    rows = [head, *([words.catalogue.text(cell) for cell in row] for row in table.rows)]
    cells = [[_wrapped(cell, room) for cell in row] for row in rows]
    widths = [
        max(drawing.measure(one, _SIZE, bold=True) for cell in column for one in cell) + 2 * _PAD
        for column in zip(*cells, strict=True)
    ]
    parts = [drawing.text(at + _PAD + 14j, words(f"tables.{table.key}.title"), 32, bold=True)]
    top, right = at.imag + 44, at.real + sum(widths)
    for place, row in enumerate(cells):
        height, left = max(map(len, row)) * _ROW, at.real + _PAD
        if not place % 2:
            parts.append(drawing.rectangle(Box(at.real, top, right, top + height), _STRIPE))
        for cell, width in zip(row, widths, strict=True):
            parts += [
                drawing.text(complex(left, top + (line + 0.5) * _ROW), one, _SIZE, bold=not place)
                for line, one in enumerate(cell)
            ]
            left += width
        top += height
    for one in _wrapped(words(f"tables.{table.key}.note"), right - at.real):
        parts.append(drawing.text(complex(at.real + _PAD, top + 22), one, 21, FAINT))
        top += 28
    return drawing.tag("g", "".join(parts), class_=table.key), Box(at.real, at.imag, right, top)
