"""Under the map or its inset: the factions with their stocks, then what each sign means."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from functools import partial
from math import ceil

from adjudicator.games.metro.output.picture import colours, labels, signs
from adjudicator.games.metro.output.picture.labels import Tag
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.position import (
    BRANCHES,
    DEAD_ENDS,
    LINK_THREATS,
    NEUTRALS,
    OUTPOSTS,
    Faction,
    Position,
)
from adjudicator.text import drawing
from adjudicator.text.drawing import FAINT, Box, Words
from adjudicator.text.phrases import say

Sign = Callable[[complex], str]

_FACTION_WIDTH, _FACTION_ROW = 560, 28
_KEY_WIDTH, _KEY_ROW, _KEY_SIZE = 290, 38, 18
_SAMPLE = "#0078bf"
_BUILT = {**BRANCHES, "other": ("industry", *OUTPOSTS, "landmark", "tanks", "armoured_cars")}


def number(position: Position, faction: Faction) -> int:
    """Its place in the draft's list of factions."""
    living = position.living
    return living.index(faction) + 1 if faction in living else 0


def below(
    area: Box, position: Position, words: Words, flagged: Collection[str] = ()
) -> tuple[list[str], float]:
    """The legend's parts, and where it ends."""
    parts, top, living = [], area.bottom, position.living
    columns = int(area.width // _FACTION_WIDTH)
    width = area.width / columns
    parts += [_rule(area, top)] if living else []
    for first in range(0, len(living), columns):
        height = 0
        for column, faction in enumerate(living[first : first + columns]):
            at = complex(area.left + column * width, top + 42)
            rows = _faction(at, width - 95, position, faction, words, faction.name in flagged)
            parts.append(drawing.tag("g", "".join(rows), class_="faction"))
            height = max(height, len(rows))
        top += height * _FACTION_ROW + 24
    top += 20 * bool(living)
    entries = list(_key(position, words))
    columns = int(area.width // _KEY_WIDTH)
    depth, width = ceil(len(entries) / columns), area.width / columns
    for place, (sign, meaning) in enumerate(entries):
        column, row = divmod(place, depth)
        at = complex(area.left + column * width + 28, top + (row + 1) * _KEY_ROW)
        meaning = drawing.fitted(meaning, _KEY_SIZE, width - 70)
        parts += [sign(at), drawing.text(at + 38, meaning, _KEY_SIZE)]
    return [*parts, _rule(area, top)], top + depth * _KEY_ROW


def _rule(area: Box, y: float) -> str:
    return drawing.line([complex(area.left, y), complex(area.right, y)], signs.RUIN, 1.5)


def _faction(
    at: complex, room: float, position: Position, faction: Faction, words: Words, flagged: bool
) -> list[str]:
    colour, told = colours.of_factions(position)[faction.name], words.catalogue.text
    place = number(position, faction)
    flag = signs.held(at + 24, colour, place, capital=True)
    if flagged:
        moved = f"translate({at.real + 32:.1f} {at.imag + 12:.1f}) scale(1.5)"
        flag = drawing.tag("g", signs.flag(0j, colour, place), transform=moved)
    name = drawing.fitted(faction.name, 27, room, bold=True)
    about = words(
        "faction",
        ideology=say(f"ideology.{faction.ideology}"),
        stations=len(position.holdings(faction.name)),
        platoons=faction.platoons,
    )
    stock = {**dict.fromkeys(goods.BASIC, 0), **{k: n for k, n in faction.stock.items() if n}}
    rows: list[str] = []
    for item in map(told, [*goods.told(stock), *(say(f"super.{s}") for s in faction.superweapons)]):
        if rows and drawing.measure(f"{rows[-1]}, {item},", 22) <= room:
            rows[-1] += f", {item}"
        else:
            rows.append(item)
    at += 80
    return [
        flag + drawing.text(at - 2j, name, 27, bold=True),
        drawing.text(at + _FACTION_ROW * 1j, drawing.fitted(about, 20, room), 20, FAINT),
        *(
            drawing.text(at + _FACTION_ROW * 1j * place, row, 22)
            for place, row in enumerate(rows, 2)
        ),
    ]


def _track(
    at: complex, kind: str = "tunnel", condition: str = "intact", colour: str = _SAMPLE
) -> str:
    broken = signs.cross(at) if condition == "destroyed" else ""
    return signs.track([at - 24, at + 24], colour, kind, condition) + broken


def _gate(at: complex, state: str) -> str:
    return _track(at) + signs.gate(at, 1, state)


def _tag(at: complex, tag: Tag) -> str:
    return tag.drawn(at - tag.width / 2)


def _battle(at: complex, kind: str) -> str:
    moved = f"translate({at.real:.1f} {at.imag:.1f}) scale(0.55)"
    return drawing.tag("g", signs.battle(0j, kind), transform=moved)


def _key(position: Position, words: Words) -> Iterator[tuple[Sign, str]]:
    yield lambda at: signs.held(at, FAINT, 1, capital=True), words("key.capital")
    yield lambda at: signs.held(at, FAINT, 1, capital=False), words("key.held")
    for what in (*NEUTRALS, "surface", "flooded", "destroyed"):
        yield partial(signs.neutral, what=what, colour=_SAMPLE), words(f"key.{what}")
    yield signs.special, words("key.special")
    for kind in signs.BATTLES:
        yield partial(_battle, kind=kind), words(f"key.{kind}")
    for kind in ("transfer", "service", "bridge"):
        yield partial(_track, kind=kind), words(f"key.{kind}")
    yield lambda at: signs.river(at, 1) + _track(at), words("key.river")
    for condition in ("unstable", "flooded", "destroyed"):
        yield partial(_track, condition=condition), words(f"tunnel.{condition}")
    for state in ("closed", "welded", "broken"):
        yield partial(_gate, state=state), words(f"gate.{state}")
    yield lambda at: _track(at) + signs.checkpoint(at, 2), words("key.checkpoint")
    for mouth in DEAD_ENDS:
        tag = labels.exit_tag(words(f"exit.{mouth}"), "open")
        yield partial(_tag, tag=tag), words(f"exit_key.{mouth}")
    for state in ("closed", "welded", "broken"):
        tag = labels.exit_tag(words("exit.surface"), state)
        yield partial(_tag, tag=tag), words(f"exit_key.{state}")
    for kind in goods.BASIC:
        tag = Tag(words(f"yield.{kind}", n=1), labels.YIELDS[kind])
        yield partial(_tag, tag=tag), words(f"yield_key.{kind}")
    for kind, names in _BUILT.items():
        for name in names:
            tag = labels.built_tag(kind, words(f"built.{name}", n=1))
            yield partial(_tag, tag=tag), words(f"built_key.{name}")
    for threat, colour in signs.ZONES.items():
        yield partial(_tag, tag=Tag(words(f"source.{threat}"), colour)), words(f"threat.{threat}")
    for threat in LINK_THREATS:
        yield partial(signs.hazard, letter=words(f"letter.{threat}")), words(f"threat.{threat}")
    lines = colours.of_lines(position).items()
    for line, colour in sorted(lines, key=lambda one: (len(one[0]), one[0])):
        if line:
            yield partial(_track, colour=colour), words("line", line=line)
