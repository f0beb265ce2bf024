"""One clause to one order. Every word must belong to the order, or it raises a doubt."""

from __future__ import annotations

from collections.abc import Callable

from adjudicator.games.nomic.position import ROLES, Position
from adjudicator.games.nomic.reading.items import Item, Items, Kind, numbers, of, words, written
from adjudicator.games.nomic.reading.order import Context, Order, UnclearError

_WHO = "me self you leader"
_STRIKE = f"{_WHO} points give spend use receive yes no instead turn"
_POLL = "finish yes no vote ask propose me"
_BELONGS = {
    verb: frozenset(allowed.split())
    for verb, allowed in {
        "cancel": "cancel propose damage defence convert move authority points duel transfer roll "
        "vote magic knight guess pick might join formation me both ask finish turn",
        "winners": f"winners pick appoint game {_WHO}",
        "end": f"game {_POLL}",
        "close": f"turn {_POLL}",
        "join": "join game ask points authority me yes",
        "object": "join no vote game me",
        "leave": "leave game me",
        "formation": f"formation use appoint {_WHO}",
        "magic": "magic use me turn",
        "knight": "knight use me turn",
        "guess": f"guess me self you leader {' '.join(ROLES)}",
        "pick": f"pick use {_WHO}",
        "duel": f"duel appoint versus no instead {_WHO}",
        "fight": "duel roll me yes",
        "damage": f"damage roll {_STRIKE}",
        "defence": f"defence roll {_STRIKE}",
        "convert": "convert move spend authority points yes me self instead",
        "transfer": f"transfer give move receive points {_WHO}",
        "roll": "roll income points turn me yes",
    }.items()
}
# The first verb whose word the clause holds.
_CUES = {
    verb: frozenset(cues.split())
    for verb, cues in {
        "cancel": "cancel",
        "winners": "winners",
        "join": "join",
        "leave": "leave",
        "formation": "formation",
        "magic": "magic",
        "knight": "knight",
        "guess": f"guess {' '.join(ROLES)}",
        "pick": "pick",
        "duel": "duel appoint versus",
        "damage": "damage",
        "defence": "defence",
        "convert": "authority convert",
        "transfer": "transfer give move receive",
        "roll": "roll income",
    }.items()
}
_CANCELLED = {"move": "convert", "authority": "convert", "finish": "close", "defence": "damage"}


def verb_of(items: Items) -> str | None:
    said = words(items)
    if "finish" in said and said & {"game", "turn"} and "cancel" not in said:
        return "end" if "game" in said else "close"
    verb = next((verb for verb, cues in _CUES.items() if said & cues), None)
    if verb == "duel" and not (said & {"appoint", "versus"} or _names_anyone(items)):
        return "fight"
    if verb == "join" and "no" in said:
        return "object"
    if verb == "guess" and not _names_anyone(items):
        return None
    return verb or ("roll" if of(Kind.DICE, items) else None)


def strays(verb: str, items: Items, position: Position) -> list[Item]:
    """What the order leaves unexplained."""

    def belongs(item: Item) -> bool:
        if item.kind is Kind.WORD:
            return item.word in _BELONGS[verb] or item.word == "rule"
        if item.kind is Kind.MOOD:
            return verb == "formation" and item.values == ("plan",)
        if item.kind is Kind.DICE:
            return verb in ("roll", "fight")
        if item.kind is Kind.PLAYER:
            return verb in _NAMING or verb == "cancel"
        if item.kind is Kind.NUMBER:
            return verb in _COUNTING or item.names_rule
        # With no application open, an objection is refused whomever it names.
        nick = verb == "object" and item.kind is Kind.UNKNOWN and not position.applications
        return item.idle or nick

    return [item for item in items if not belongs(item)]


def order(verb: str, items: Items, context: Context) -> Order:
    said, text = words(items), written(context.text, items)
    if verb in _BUILDERS:
        return _BUILDERS[verb](verb, text, _without_citation(items), context)
    if verb in _NAMING:
        with_speaker = verb in ("winners", "formation", "duel")
        players = _players(items, context, with_speaker=with_speaker)
        roles = said & set(ROLES)
        one_wanted = verb in ("guess", "pick", "object")
        if verb == "object" and not players and len(context.position.applications) < 2:
            return Order(verb, text, tuple(one.name for one in context.position.applications))
        if not players or (one_wanted and len(players) > 1):
            raise UnclearError("read.who", text=text)
        if verb == "guess" and len(roles) != 1:
            raise UnclearError("read.role", text=text)
        return Order(verb, text, players, detail="".join(roles), replaces="instead" in said)
    if verb in ("end", "close"):
        answer = "no" if "no" in said else "yes" if "yes" in said else "call"
        return Order(verb, text, detail=answer)
    if verb == "leave" and "game" not in said:
        raise UnclearError("read.leave", text=text)
    return Order(verb, text, detail="income" if said & {"income", "points"} else "")


def _without_citation(items: Items) -> Items:
    """«По правилу 214» counts nothing."""
    return [
        item
        for at, item in enumerate(items)
        if not (
            item.names_rule and at and (items[at - 1].word == "rule" or items[at - 1].head == "по")
        )
    ]


def _names_anyone(items: Items) -> bool:
    return bool(of(Kind.PLAYER, items) or words(items) & {"you", "leader"})


def _player(item: Item, context: Context, *, with_speaker: bool) -> str | None:
    if item.kind is Kind.PLAYER:
        playing = [name for name in item.values if context.position.plays(name)] or item.values
        as_written = [name for name in playing if name == written(context.text, [item])]
        if len(as_written or playing) > 1:
            raise UnclearError("read.several", text=item.head, players=list(playing))
        return (as_written or playing)[0]
    if item.word == "you" and not context.addressee:
        raise UnclearError("read.who", text=item.head)
    meant = {"you": context.addressee, "leader": context.position.turn.leader}
    meant |= dict.fromkeys(("self", "me") if with_speaker else ("self",), context.speaker)
    return meant.get(item.word or "")


def _players(items: Items, context: Context, *, with_speaker: bool = False) -> tuple[str, ...]:
    """«Ведущему Alu» is one player, but «Вера против Веры» two."""
    found = [(item, _player(item, context, with_speaker=with_speaker)) for item in items]
    named = {name for item, name in found if item.kind is Kind.PLAYER}
    return tuple(
        name for item, name in found if name and (item.kind is Kind.PLAYER or name not in named)
    )


def _amounts(verb: str, text: str, items: Items, context: Context) -> Order:
    players, amounts = _players(items, context), numbers(items)
    heads = [item.head for item in items]
    sources = [at for at, item in enumerate(items) if at and heads[at - 1] in ("от", "у")]
    if not players or any(items[at].kind is Kind.PLAYER for at in sources):
        raise UnclearError("read.who", text=text)
    each = any(item.number and at and heads[at - 1] == "по" for at, item in enumerate(items))
    # «5 урона за 5 очков» says one sum twice.
    one_sum = len(amounts) == 1 or (verb != "transfer" and "points" in words(items))
    if one_sum and len(set(amounts)) == 1 and (each or len(players) == 1):
        amounts = amounts[:1] * len(players)
    if len(amounts) != len(players):
        raise UnclearError("read.amount", text=text)
    return Order(verb, text, players, tuple(amounts))


def _purse(verb: str, text: str, items: Items, context: Context) -> Order:
    """Points and authority, each with the number before it or, failing that, after it."""
    marks = [item for item in items if item.number is not None or item.word in _PURSE]
    found: dict[str | None, int] = {}
    follows = bool(marks) and marks[0].number is None and marks[-1].number is not None
    for at, item in enumerate(marks):
        if item.number is not None:
            beside = marks[at - 1 : at] if follows else marks[at + 1 : at + 2]
            unit = beside[0].word if beside else None
            # «20 в авторитет» counts points.
            if unit == "authority" and not follows:
                between = [one.head for one in items if item.end <= one.start < beside[0].start]
                unit = "points" if between else unit
            if (unit or "points") in found:
                raise UnclearError("read.amount", text=text)
            found[unit or "points"] = item.number
    if verb == "convert" and (
        "authority" not in words(items) or len(words(items)) + len(found) < 2
    ):
        raise UnclearError("read.amount", text=text)
    return Order(verb, text, amounts=(found.get("points"), found.get("authority")))


def _cancel(verb: str, text: str, items: Items, context: Context) -> Order:
    said = {_CANCELLED.get(word, word) for word in words(items)}
    what = said - {"cancel", "points", "me", "both", "ask", "turn"}
    what -= {"propose"} if what & {"might", "vote"} else set()
    slots = numbers(items)
    if not what and len(slots) == 1 and slots[0] < 10:
        what = {"propose"}
    if len(what) != 1 or "rule" in what or (what <= {"propose", "vote"} and len(slots) > 1):
        raise UnclearError("read.cancel", text=text)
    slot = slots[0] if slots else None
    return Order(verb, text, detail=what.pop(), slot=slot, replaces="both" in said)


_PURSE = ("points", "authority")
_BUILDERS: dict[str, Callable[[str, str, Items, Context], Order]] = {
    "transfer": _amounts,
    "damage": _amounts,
    "defence": _amounts,
    "convert": _purse,
    "join": _purse,
    "cancel": _cancel,
}
_COUNTING = frozenset(_BUILDERS)
_NAMING = frozenset(
    {"transfer", "damage", "defence", "winners", "formation", "guess", "pick", "duel", "object"}
)
