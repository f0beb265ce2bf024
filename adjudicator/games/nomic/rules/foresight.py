"""The GM's later rulings that reach back to the post being heard."""

from __future__ import annotations

from itertools import takewhile

from adjudicator.engine.court import Court
from adjudicator.engine.messages import Message, PostRulings
from adjudicator.engine.record import LoggedPost, Route
from adjudicator.games.nomic.reading import rulings
from adjudicator.games.nomic.reading.rulings import Result, Ruling
from adjudicator.games.nomic.state.context import NomicContext, NomicMove


def result(move: NomicMove, ability: str) -> Result | None:
    """The result that the GM will state for this cast. It stands in for the seeded one."""
    name, forced_at = move.player.name, None
    earlier = sum(
        (c.player, c.ability, c.announced) == (name, ability, False) for c in move.turn.casts
    )
    for coming in move.court.later_statements(move.message.place):
        if forced_at not in (None, coming.place):
            break
        ruling = rulings.ruling(coming.words)
        if ruling and ruling.kind == ability:
            stated = rulings.result(ruling.rest, ability, move.position)
            if stated and stated.player == name:
                if not earlier:
                    return stated
                earlier -= 1
        elif ruling and ruling.kind == "close" and _is_forced(ruling, coming.ruled):
            # Only a forced close can pass an unannounced cast; later results answer later casts.
            forced_at = coming.place
    return None


def _is_forced(close: Ruling, ruled: PostRulings) -> bool:
    return close.forced or ruled.allowed or ruled.confirmed


def gives_class(words: str) -> bool:
    ruling = rulings.ruling(words)
    return ruling is not None and ruling.kind == "role"


def role(move: NomicMove, name: str) -> str | None:
    """A class is fixed for the game, so one that the GM enters late answers earlier orders."""
    if known := move.position.players[name].role:
        return known
    move.court.awaits_gm = True
    for coming in move.court.later_statements(move.message.place):
        ruling = rulings.ruling(coming.words)
        for nick, given in rulings.classes(ruling.rest) if ruling and ruling.kind == "role" else ():
            if rulings.player(nick, move.position) == name:
                return given
    return None


def is_late(context: NomicContext, message: Message) -> bool:
    """Whether the coming close was drafted before this post, and so leaves it out."""
    for coming in context.court.later_statements(message.place):
        ruling = rulings.ruling(coming.words)
        if not ruling or ruling.kind != "close":
            continue
        try:
            until = rulings.cut_off(ruling.rest, context.court.zone)
        except ValueError:
            continue
        drafted = until or (coming.names and coming.names[1].post.time)
        if drafted and context.turn.opened and drafted < context.turn.opened:
            continue
        if message.route is Route.INBOX and until:
            return message.time > until
        return coming.names is not None and message.place > coming.names[0]
    return False


def named_post(court: Court, message: Message, words: str) -> LoggedPost | None:
    """The post that a statement being heard links to."""
    coming = court.later_statements(message.place - 1)
    here = takewhile(lambda one: one.place == message.place, coming)
    return next((one.names[1] for one in here if one.words == words and one.names), None)
