"""The GM's bans and changes of numbers, from their making to their end."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from msgspec import structs

from adjudicator.engine.court import Refusal
from adjudicator.engine.drafts import Line, Section
from adjudicator.games.metro.state.context import MetroContext, MetroMove
from adjudicator.games.metro.state.decrees import BANNABLE, Ban, Decree, Term
from adjudicator.games.metro.state.effects import Effect
from adjudicator.games.metro.state.position import Position
from adjudicator.text.phrases import say

RULE = "gm.final"


def ban(context: MetroContext, bans: Sequence[Ban]) -> None:
    """A ban that is said again takes the new term."""
    position = context.position
    if all(one in position.bans for one in bans):
        raise Refusal(RULE, "no.ban_stands")
    for new in bans:
        kept = [one for one in position.bans if not (new.includes(one) and one.includes(new))]
        context.set(position, bans=(*kept, new))
        context.announce(RULE, "ban.made", what=new.told(), term=new.term.told(position.turn))


def lifted_by(position: Position, bans: Sequence[Ban]) -> list[Ban]:
    """Naming none lifts them all."""
    return [one for one in position.bans if not bans or any(b.includes(one) for b in bans)]


def lift(context: MetroContext, bans: Sequence[Ban]) -> None:
    position = context.position
    if not (lifted := lifted_by(position, bans)):
        raise Refusal(RULE, "no.no_ban", bans=[one.told() for one in position.bans] or say("none"))
    _end_bans(context, lifted)


def _end_bans(context: MetroContext, ended: Collection[Ban]) -> None:
    position = context.position
    context.set(position, bans=tuple(one for one in position.bans if one not in ended))
    for one in ended:
        context.announce(RULE, "ban.lifted", what=one.told())


def check(move: MetroMove, verb: str, subjects: Collection[str]) -> None:
    turn = move.position.turn
    for one in move.position.bans:
        applies = verb in BANNABLE[one.kind] and one.who in ("", move.faction.name)
        if applies and one.term.covers(turn) and one.what in ("", *subjects):
            move.refuse(Refusal(RULE, "no.banned", what=one.told(), term=one.term.told(turn)))


def change(context: MetroContext, effects: Sequence[Effect], term: Term) -> None:
    position, turn = context.position, context.position.turn
    old = position.rules
    # A value that is set for good leaves nothing of the earlier changes of it.
    final = [one for one in effects if one.sign == "=" and term == Term()]
    kept = [one for one in old.decrees if not _named(one, [new.name for new in final])]
    decrees = (*kept, *(Decree(one, term) for one in effects))
    turns = {max(turn, term.since), term.until or max(turn, term.since)}
    is_idle = all(
        old.but(decrees=decrees, turn=at).values == old.but(turn=at).values for at in turns
    )
    if is_idle and not any(one.term.until for one in old.decrees if one not in kept):
        raise Refusal(RULE, "no.same_numbers")
    context.set(position, rules=old.but(decrees=decrees, turn=turn))
    told = [one.told() for one in effects]
    context.announce(RULE, "decree.made", effects=told, term=term.told(turn))


def restored_by(position: Position, names: Collection[str]) -> list[Decree]:
    """Naming no number restores them all."""
    return [one for one in position.rules.decrees if not names or _named(one, names)]


def restore(context: MetroContext, names: Collection[str]) -> None:
    if not (ended := restored_by(context.position, names)):
        raise Refusal(RULE, "no.no_decree")
    _end_decrees(context, ended)


def _named(decree: Decree, names: Iterable[str]) -> bool:
    return any(f"{decree.effect.name}.".startswith(f"{name}.") for name in names)


def _end_decrees(context: MetroContext, ended: Collection[Decree]) -> None:
    position = context.position
    kept = tuple(one for one in position.rules.decrees if one not in ended)
    context.set(position, rules=position.rules.but(decrees=kept, turn=position.turn))
    if ended:
        context.announce(RULE, "decree.ended", effects=[one.effect.told() for one in ended])


def under_new_law(position: Position) -> tuple[Decree, ...]:
    return tuple(structs.replace(one, before_law=True) for one in position.rules.decrees)


def open_turn(context: MetroContext) -> None:
    """End what has run its term, and begin what has waited for this turn."""
    position, turn = context.position, context.position.turn
    if position.bans:
        _end_bans(context, [one for one in position.bans if one.term.ended(turn)])
    if position.rules.decrees:
        _end_decrees(context, [one for one in position.rules.decrees if one.term.ended(turn)])


def section(position: Position) -> Section:
    turn = position.turn
    lines = [say("call.ban", what=one.told(), term=one.term.told(turn)) for one in position.bans]
    lines += [
        say("call.decree", effect=one.effect.told(), term=one.term.told(turn))
        for one in position.rules.decrees
    ]
    return Section(say("heading.decrees"), [Line(line) for line in lines])
