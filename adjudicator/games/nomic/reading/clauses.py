"""Which order a clause is, and which of its words that order leaves unexplained."""

from __future__ import annotations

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
)
from adjudicator.games.nomic.state.position import ROLES, Position
from adjudicator.reading.russian import endings

AMOUNTS = ("transfer", "damage", "defence")
STRIKES = {"damage", "defence"}
UNITS = frozenset({"points", "damage", "defence", "authority"})
COUNTING = frozenset({*AMOUNTS, "convert", "join", "cancel"})
NAMING = frozenset({*AMOUNTS, "winners", "formation", "guess", "pick", "duel", "object"})

_ANYWHERE = {"rule", "ask", "me", "turn"}
_WHO = "self you leader"
_STRIKE = f"{_WHO} points give spend convert use receive instead roll everyone both half"
_POLL = "finish yes no vote poll propose use both appoint join"
_ABILITY = "use roll spend pick give transfer"
_BELONGS = {
    verb: frozenset(allowed.split()) | _ANYWHERE
    for verb, allowed in {
        "cancel": "cancel propose damage defence convert move authority points duel transfer roll "
        "vote magic knight guess pick might join formation both finish poll repeal",
        "winners": f"winners pick appoint game give transfer status {_WHO}",
        "end": f"game play_on {_POLL}",
        "close": _POLL,
        "join": "join game poll points authority yes newcomer",
        "object": "join no vote game newcomer",
        "leave": "leave quit game both",
        "formation": f"formation use appoint spend {_WHO}",
        "magic": f"magic {_ABILITY}",
        "knight": f"knight {_ABILITY}",
        "guess": f"guess think use appoint {_WHO} {' '.join(ROLES)}",
        "pick": f"pick use {_WHO}",
        "duel": f"duel appoint versus instead give spend pick propose {_WHO}",
        "fight": "duel roll versus damage defence use give",
        "damage": f"damage lose {_STRIKE}",
        "defence": f"defence damage transfer {_STRIKE}",
        "convert": "convert move spend authority points self instead both transfer give use",
        "transfer": f"transfer give move receive points both half roll {_WHO}",
        "roll": "roll income points use",
    }.items()
}
# The first verb whose word the clause holds.
_CUES = {
    verb: frozenset(cues.split())
    for verb, cues in {
        "cancel": "cancel",
        "winners": "winners",
        "join": "join",
        "leave": "leave quit",
        "formation": "formation",
        "magic": "magic",
        "knight": "knight",
        "guess": f"guess {' '.join(ROLES)}",
        "duel": "duel versus",
        "damage": "damage",
        "defence": "defence",
        "convert": "authority convert",
        "pick": "pick",
        "transfer": "transfer give move receive",
        "roll": "roll income",
    }.items()
}
_RULES = {
    106: ("convert", "end", "winners"),
    202: ("transfer", "roll"),
    205: ("close",),
    207: ("roll",),
    213: ("magic",),
    214: ("damage", "defence"),
    215: ("knight", "formation"),
    216: ("duel", "fight", "roll"),
    217: ("join", "leave", "object"),
    219: ("guess",),
    220: ("pick",),
}


def verb_of(items: Items) -> str | None:
    said = words(items)
    if "finish" in said and said & {"game", "turn"} and "cancel" not in said:
        return "end" if "game" in said else "close"
    if "play_on" in said:
        return "end"
    verb = next((verb for verb, cues in _CUES.items() if said & cues), None)
    named = of(Kind.PLAYER, items) or said & {"you", "leader"}
    if verb == "duel" and not (said & {"appoint", "versus"} or named):
        return "fight"
    newcomer = "newcomer" in said or has("applicant", items)
    if "no" in said and (verb == "join" or (not verb and newcomer)):
        return "object"
    if verb == "guess" and not named:
        return None
    if verb == "damage" and "defence" in said and _wards_off(items):
        return "defence"
    if verb == "roll" and named and "points" in said and numbers(items):
        return "transfer"
    return verb or _implied(items)


def _wards_off(items: Items) -> bool:
    """«Блокирую 2 урона», «защита от урона»."""
    first = next(item for item in items if item.word in ("damage", "defence"))
    harm = next(at for at, item in enumerate(items) if item.word == "damage")
    dealt = items[harm].acts and not items[harm].head.isascii()
    return first.word == "defence" and not dealt and (first.acts or has("from", items[:harm]))


def _implied(items: Items) -> str | None:
    """An order that no word of its own names."""
    said, players = words(items), of(Kind.PLAYER, items)
    cited = [_RULES.get(item.number or 0, ("",))[0] for item in citations(items)]
    if cited in (["magic"], ["knight"]) and "use" in said:
        return cited[0]
    if has("casts", items) and not players:
        return "magic"
    if players and cited in (["pick"], ["duel"]):
        return cited[0]
    if "appoint" in said and len(players) > 1:
        return "duel"
    # «2 очка Грому», but not «Гром: 2 очка» or «у Грома 2 очка».
    amounts = numbers(item for item in items if "bullet" not in item.roles)
    if "points" in said and len(players) == len(amounts) == 1 and amounts[0] > 0:
        at = items.index(players[0])
        dative = players[0].head.endswith(endings("dative")) and len(players[0].head) > 3
        if (dative and not has("manner", before(items, at))) or has("to", before(items, at)):
            return "transfer"
    # «Alu → Гром: 4 очка»
    arrow = len(players) == 2 and has("to", before(items, items.index(players[1])))
    if arrow and "points" in said and len(amounts) == 1 and amounts[0] > 0:
        return "transfer"
    return "roll" if of(Kind.DICE, items) else None


def citations(items: Items) -> list[Item]:
    """Numbers that name a rule, as in «по правилу 214», and count nothing."""
    return [
        item
        for at, item in enumerate(items)
        if item.names_rule
        and not any(one.word in UNITS and not one.form for one in items[at + 1 : at + 2])
        and (
            has("under", before(items, at))
            or words(spoken(items[:at])[-1:]) & {"rule", "use"}
            or "rule" in words(spoken(items[at + 1 :])[:1])
            or item.number in _RULES
        )
    ]


def subjects(rule: int) -> set[str]:
    """The words that tell what a rule is about."""
    return {word for verb in _RULES.get(rule, ()) for word in _CUES.get(verb, ())}


def strays(verb: str, items: Items, position: Position) -> list[Item]:
    """What the order leaves unexplained."""
    cited = citations(items)

    def belongs(at: int, item: Item) -> bool:
        if item.kind is Kind.WORD:
            # «Дай мне» and «ударь меня» are said to someone else.
            if verb in AMOUNTS and "object" in item.roles:
                return has("from", before(items, at))
            grammatical = "preposition" in item.roles and verb not in ("pick", "winners", "guess")
            agrees = item.word == "yes" and "interjection" in item.roles and verb != "guess"
            return (
                item.word in _BELONGS[verb] or agrees or (grammatical and _is_neutral(verb, item))
            )
        if item.kind is Kind.MOOD:
            return verb == "formation" and item.values == ("plan",)
        if item.kind is Kind.DICE:
            return verb in ("roll", "fight", "duel")
        if item.kind is Kind.PLAYER:
            return verb in NAMING or verb in ("cancel", "fight")
        if item in cited:
            return (
                verb == "cancel" or verb in _RULES.get(item.number or 0, ()) or item.number == 104
            )
        if item.kind is Kind.NUMBER and not has("limit", before(items, at)):
            counts_dice = verb == "roll" and words(items[at + 1 : at + 2]) == {"roll"}
            listed = verb == "formation" and item.number == len(numbers(items[: at + 1]))
            return verb in COUNTING or counts_dice or listed
        # With no application open, an objection is refused whomever it names.
        nick = verb == "object" and item.kind is Kind.UNKNOWN and not position.applications
        return item.idle or nick

    return [item for at, item in enumerate(items) if not belongs(at, item)]


def _is_neutral(verb: str, preposition: Item) -> bool:
    """«Против Веры» aims a blow, but turns a gift or a spell into something else."""
    return preposition.word == "yes" or verb in ("damage", "duel", "fight")


def is_complete(part: Items) -> bool:
    """Whether it could be an order by itself, and not just the rest of one."""
    verb, named = verb_of(part), of(Kind.PLAYER, part)
    if verb in AMOUNTS:
        aimed = named or words(part) & {"you", "leader"} or has("addresses", part)
        return bool(aimed) and len(numbers(part)) > len(citations(part))
    if verb == "convert":
        return "authority" in words(part) and bool(numbers(part))
    if verb == "guess":
        return bool(named and words(part) & set(ROLES))
    if verb in ("pick", "duel"):
        return len(named) > (verb == "duel")
    return verb is not None and (verb != "roll" or bool(of(Kind.DICE, part)))
