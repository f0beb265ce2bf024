"""«Вера очки -3», «дать Вере 5 очков», «выгнать Грома»: exact changes of the position."""

from __future__ import annotations

from adjudicator.games.nomic.reading.counters import COUNTER
from adjudicator.games.nomic.reading.items import Items, Kind, cut, has, of, words
from adjudicator.games.nomic.state.book import Shift
from adjudicator.games.nomic.state.position import Player, Position

_BELONGS = {"once", "grant", "deprive", "expel", "everyone", "points", "authority", "game", "enact"}
_BELONGS |= {"yes", "repeal", COUNTER}
_UNITS = ("points", "authority", COUNTER)


def read(
    items: Items, position: Position, speaker: str | None = None, *, may_set: bool = False
) -> tuple[Shift, ...]:
    """Nothing, unless every word is understood. `may_set` takes «очки = 5» as the difference from
    what the player has now.
    """
    found: list[Shift] = []
    names: list[str] = []
    sign = None
    for piece in cut(items, Kind.JOINT):
        said, amounts = words(piece), of(Kind.NUMBER, piece)
        for item in piece:
            if item.word == "repeal" and "game" not in said:
                return ()
            if item.kind is Kind.PLAYER and len(item.values) == 1:
                names += item.values
            elif item.word in ("me", "self") and speaker:
                names.append(speaker)
            elif not (item.idle or item.kind is Kind.NUMBER or item.word in _BELONGS):
                return ()
        names += position.names if "everyone" in said else []
        sign = -1 if "deprive" in said else 1 if said & {"grant", "enact"} else sign
        if said & {"expel", "repeal"}:
            if amounts or not names:
                return ()
            found += [Shift(name, out=True) for name in names]
        elif amounts:
            has_sign = amounts[0].values[0][0] in "+-"
            # «Вера авторитет +1, очки -20» goes on about the same player.
            names = names or [one.player for one in found[-1:]]
            shared = len(names) > 1 and "everyone" not in said and not has("each", piece)
            sets = may_set and not (has_sign or sign) and any(one.head == "=" for one in piece)
            if len(amounts) > 1 or not names or shared or not (has_sign or sign or sets):
                return ()
            amount = (amounts[0].number or 0) * (1 if has_sign else sign or 1)
            units = {item.values for item in piece if item.word in _UNITS}
            if (len(units) > 1 and COUNTER in said) or not position.players.keys() >= set(names):
                return ()
            unit = ("authority",) if "authority" in said else next(iter(units), ("points",))
            found += [_shift(position.players[name], unit, amount, sets=sets) for name in names]
        elif COUNTER in said:
            return ()
        else:
            continue
        names = []
    known = all(one.player in position.players for one in found)
    return tuple(found) if known and not names else ()


def _shift(player: Player, unit: tuple[str, ...], amount: int, *, sets: bool) -> Shift:
    if unit[0] == COUNTER:
        amount -= sets * player.counters.get(unit[1], 0)
        return Shift(player.name, counter=unit[1], amount=amount)
    if unit[0] == "authority":
        return Shift(player.name, authority=amount - sets * player.authority)
    return Shift(player.name, amount - sets * player.points)
