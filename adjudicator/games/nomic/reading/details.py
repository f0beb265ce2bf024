"""A clause to its order: whom it names, and how much."""

from __future__ import annotations

from itertools import pairwise

from adjudicator.games.nomic.reading import clauses
from adjudicator.games.nomic.reading.items import (
    Item,
    Items,
    Kind,
    before,
    has,
    numbers,
    of,
    spoken,
    words,
    written,
)
from adjudicator.games.nomic.reading.said import Said, TextContext, UnclearError
from adjudicator.games.nomic.state.position import ROLES

_PURSE = ("points", "authority")
_CANCELLED = {"move": "convert", "authority": "convert", "finish": "close"}
_ORDERS = {*clauses.AMOUNTS, "propose", "might", "vote", "close", "roll", "convert", "magic"}
_ORDERS |= {"knight", "formation", "duel", "guess", "pick", "join"}


def order(verb: str, items: Items, context: TextContext) -> Said:
    said, text = words(items), written(context.text, items)
    if verb == "cancel":
        return _cancel(text, items)
    cited = clauses.citations(items)
    items = [
        item
        for at, item in enumerate(items)
        # «3 из своих 12 очков»
        if item not in cited
        and not (item.number and numbers(items[:at]) and has("among", items[max(0, at - 2) : at]))
    ]
    if verb in clauses.AMOUNTS:
        return _amounts(verb, text, items, context)
    if verb in ("convert", "join"):
        return _purse(verb, text, items)
    if verb in clauses.NAMING:
        return _naming(verb, text, items, context)
    if verb in ("end", "close"):
        return Said(verb, text, detail=_answer(verb, text, items, context))
    if verb == "fight" and "roll" not in said and context.speaker == context.position.turn.leader:
        raise UnclearError("read.who", text=text)
    if verb == "leave" and not said & {"game", "quit"}:
        raise UnclearError("read.leave", text=text)
    return Said(verb, text, detail="income" if said & {"income", "points"} else "")


def _answer(verb: str, text: str, items: Items, context: TextContext) -> str:
    said = words(items)
    if "play_on" in said:
        # «Против продолжения» and «да, продолжаем» turn the answer round.
        at = next(at for at, item in enumerate(items) if item.word == "play_on")
        if words(before(items, at)) == {"no"} or ("finish" in said and "no" not in said):
            raise UnclearError("reading.hedged", text=text)
        return "no"
    if "no" in said:
        return "no"
    # “I call for a vote”
    agrees = any(item.word == "yes" for item in items) and not said & {"propose", "appoint"}
    seconds = verb == "end" and context.position.end_vote and not said & {"propose", "poll"}
    if verb == "end" and has("noun", items) and not said - {"finish", "game"}:
        raise UnclearError("reading.unknown", text=text)
    return "yes" if agrees or seconds else "call"


def _naming(verb: str, text: str, items: Items, context: TextContext) -> Said:
    said, applicants = words(items), context.position.applications
    players = _players(items, context, with_speaker=verb in ("winners", "formation", "duel"))
    roles = said & set(ROLES)
    if verb == "object" and not players and len(applicants) < 2:
        return Said(verb, text, players=tuple(one.name for one in applicants))
    if not players or (verb in ("guess", "pick", "object") and len(players) > 1):
        raise UnclearError("read.who", text=text)
    if verb == "duel" and len(players) < 2 and "appoint" not in said:
        raise UnclearError("read.who", text=text)
    if verb == "guess" and len(roles) != 1:
        raise UnclearError("read.role", text=text)
    return Said(verb, text, players=players, detail="".join(roles), replaces="instead" in said)


def _player(item: Item, context: TextContext, *, with_speaker: bool) -> str | None:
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


def _players(items: Items, context: TextContext, *, with_speaker: bool = False) -> tuple[str, ...]:
    """«Ведущему Alu» and «Вера, тебе» are one player, but «Вера против Веры» two."""
    addressed = any(
        item.kind is Kind.PLAYER and following.head in ",:" and len(of(Kind.PLAYER, items)) == 1
        for item, following in pairwise(items)
    )
    # The «я» of «я назначаю» is nobody's fighter.
    doers = [item for at, item in enumerate(items) if any(i.form for i in spoken(items[at:])[1:2])]
    found = [
        (item, _player(item, context, with_speaker=with_speaker and item not in doers))
        for item in items
        if not (addressed and item.word == "you" and not context.addressee)
    ]
    named = {name for item, name in found if item.kind is Kind.PLAYER}
    return tuple(
        name for item, name in found if name and (item.kind is Kind.PLAYER or name not in named)
    )


def _amounts(verb: str, text: str, items: Items, context: TextContext) -> Said:
    position, said = context.position, words(items)
    named = of(Kind.PLAYER, items)
    sources = [item for item in named if has("from", before(items, items.index(item)))]
    # «Alu → Bor», «от Alu Вере»
    own = [one for one in (sources or named)[:1] if one.values == (context.speaker,)]
    own = own if len(named) > max(1, len(numbers(items))) and not has("each", items) else []
    sources = [item for item in sources if item not in own]
    players = _players([item for item in items if item not in (*sources, *own)], context)
    if not players and context.addressee and has("addresses", items):
        players = (context.addressee,)
    if verb != "transfer" and not players and said & {"everyone"}:
        players = tuple(name for name in position.names if name != context.speaker)
    elif "everyone" in said and not has("each", items):
        players = ()
    # A defence may name whom it is against; nothing is taken from anyone.
    if not players or (sources and verb != "defence"):
        raise UnclearError("read.who", text=text)
    amounts = numbers(items)
    each = any(item.number and has("each", before(items, at)) for at, item in enumerate(items))
    each = each or any("each" in item.roles and item.head.isascii() for item in items)
    if verb != "transfer":
        amounts = _without_cost(items, len(players) if each else 1)
    if "half" in said or (not amounts and said >= {"both", "points"}):
        amounts = [_share(text, items, context)]
    if each and len(amounts) == 1:
        amounts *= len(players)
    if len(amounts) != len(players):
        raise UnclearError("read.amount", text=text)
    return Said(verb, text, players=players, amounts=tuple(amounts))


def _share(text: str, items: Items, context: TextContext) -> int:
    """All or half of the speaker's points. Rounding is not ours to choose."""
    position, halved = context.position, "half" in words(items)
    player = position.players.get(context.speaker or "")
    if not player or numbers(items) or has("theirs", items):
        raise UnclearError("read.amount", text=text)
    free = position.free(player)
    if halved and (free % 2 or free != player.points or not has("own", items)):
        raise UnclearError("read.amount", text=text)
    return free // 2 if halved else free


def _without_cost(items: Items, times: int) -> list[int]:
    """«3 урона Вере и 2 Грому за 5 очков» ends with what it costs."""
    counted = [(item.number, at) for at, item in enumerate(items) if item.number is not None]
    for cost, at in counted:
        rest = [number for number, other in counted if other != at]
        adds_up = words(items[at + 1 : at + 2]) == {"points"} and abs(cost) == sum(rest) * times
        # «2 очка Вере и 2 Грому» names no cost.
        if adds_up and rest and len(rest) * times >= len(of(Kind.PLAYER, items)):
            return rest
    return numbers(items)


def _sums(text: str, items: Items) -> dict[str, int]:
    """Points and authority, each with the number before it or, failing that, after it."""
    counts = [at for at, item in enumerate(items) if item.number is not None]
    marks = [at for at, item in enumerate(items) if at in counts or item.word in _PURSE]
    labelled = bool(counts) and marks[0] not in counts and marks[-1] in counts
    units = {at: _unit(items, at, marks, labelled=labelled) for at in counts}
    # «Авторитет на 1 за 20 очков»: the number with no unit of its own is of the other.
    unclaimed = [unit for unit in _PURSE if unit not in units.values()]
    found = {
        unit or next(iter(unclaimed), ""): numbers(items[at:])[0] for at, unit in units.items()
    }
    if len(found) < len(counts) or "" in found:
        raise UnclearError("read.amount", text=text)
    return found


def _unit(items: Items, at: int, marks: list[int], *, labelled: bool) -> str | None:
    beside = marks.index(at) + (-1 if labelled else 1)
    if not 0 <= beside < len(marks):
        return None
    unit = items[marks[beside]].word
    between = items[min(at, marks[beside]) + 1 : max(at, marks[beside])]
    # «20 в авторитет» and «авторитет за 20» count points, but «авторитет на 1» does not.
    priced = any(one.roles & {"manner", "to", "into", "preposition"} for one in between)
    small = labelled and (items[at].number or 0) < 10
    return "points" if unit == "authority" and priced and not small else unit


def _purse(verb: str, text: str, items: Items) -> Said:
    found = _sums(text, items)
    if verb == "join":
        return Said(verb, text, amounts=(found.get("points"), found.get("authority")))
    said = words(items) - {"me", "turn"}
    if not ("authority" in said or has("converts", items)) or len(said) + len(found) < 2:
        raise UnclearError("read.amount", text=text)
    # «Очки: 25, авторитет: 1» only takes stock.
    signed = any(item.head[0] in "+=" or item.roles & {"into", "to", "manner"} for item in items)
    if not (signed or said - {*_PURSE, "rule", *(() if found else ("ask",))}):
        raise UnclearError("read.amount", text=text)
    # «−20 очков, +1 авторитет»
    if found.get("points", 0) < 0 < found.get("authority", 0):
        found["points"] *= -1
    return Said(verb, text, amounts=(found.get("points"), found.get("authority")))


def _cancel(text: str, items: Items) -> Said:
    said = {_CANCELLED.get(word, word) for word in words(items)}
    what = said & _ORDERS
    what -= {"propose"} if what & {"might", "vote", "close"} else set()
    slots = numbers(items)
    # «Снимаю второе», but not «снимаю 2 очка».
    if not what and len(slots) == 1 and slots[0] < 10 and len(spoken(items)) == 2:
        what = {"propose"}
    # «Отменяю правило про урон» would be a proposal.
    of_a_rule = "rule" in said and not slots
    if len(what) != 1 or of_a_rule or (what <= {"propose", "vote"} and len(slots) > 1):
        raise UnclearError("read.cancel", text=text)
    slot = slots[0] if slots and what <= {"propose", "vote"} else None
    return Said("cancel", text, detail=what.pop(), slot=slot, replaces="both" in said)
