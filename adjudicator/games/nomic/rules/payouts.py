"""The sums of a close, one function to a step."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from itertools import count
from math import floor

from adjudicator.engine.court import Question
from adjudicator.games.nomic import plugin
from adjudicator.games.nomic.rules import roster
from adjudicator.games.nomic.rules.house import NomicWorld
from adjudicator.games.nomic.state.book import BUILT_IN, HOUSE, MANUAL, Shift
from adjudicator.games.nomic.state.context import NomicContext, shares, signed, told
from adjudicator.games.nomic.state.position import Duel
from adjudicator.kit.house import events, values
from adjudicator.kit.house.state import happen
from adjudicator.text.phrases import say


def convert(context: NomicContext) -> None:
    for name, (points, authority) in context.turn.conversions.items():
        context.pay(name, -points, "106.convert")
        roster.shift(context, [Shift(name, authority=authority)], "106.convert")
        context.tell(say("news.converted", who=name, points=points, authority=authority))
    context.set(context.turn, conversions={})


def strike(context: NomicContext) -> None:
    position, turn = context.position, context.turn
    damage: dict[str, dict[str, int]] = {}
    defence: Counter[str] = Counter()
    for name, (kind, amounts, cost) in turn.strikes.items():
        context.pay(name, -cost, f"214.{kind}")
        context.spend_use(position.players[name], 214)
        bonus = len(turn.effects(name, "shield")) * position.param(215, "shield_bonus")
        per_unit = position.param(214, "blocked_per_defence") + bonus * position.param(
            214, "defence_cost"
        )
        for target, amount in amounts.items():
            if kind == "damage":
                damage.setdefault(target, {})[name] = amount
            else:
                defence[target] += amount * per_unit
    losses: Counter[str] = Counter()
    for target, attackers in damage.items():
        dealt = sum(attackers.values())
        losses[target] += max(0, dealt - defence[target])
        if defence[target] > dealt:
            reflected = _reflected(defence[target] - dealt, attackers)
            losses.update(reflected)
            news = say("news.reflected", who=target, shares=shares(reflected.items()))
            context.tell(news)
            context.record(None, "214.reflect", news)
        elif defence[target]:
            context.tell(say("news.blocked", who=target, n=defence[target], dealt=dealt))
    for name, hits in losses.items():
        loss = min(
            hits * position.param(214, "points_per_damage"), max(0, position.players[name].points)
        )
        context.pay(name, -loss, "214.damage")
        if hits:
            context.tell(say("news.damaged", who=name, n=loss))
    context.set(turn, strikes={})


def _reflected(surplus: int, attackers: Mapping[str, int]) -> dict[str, int]:
    parts = {name: surplus * dealt // sum(attackers.values()) for name, dealt in attackers.items()}
    for name in list(parts)[: surplus - sum(parts.values())]:
        parts[name] += 1
    return parts


def duel(context: NomicContext, fight: Duel, number: int) -> None:
    position, leader = context.position, context.turn.leader
    sides, rolls = position.param(216, "die_sides"), dict(fight.rolls)
    for name in fight.fighters:
        if name not in rolls:
            rolls[name] = context.court.roll(sides, "duel", f"turn{position.number}", number, name)
            context.tell(say("news.rolled_for", who=name, n=rolls[name]))
    loser, winner = (
        position.players[name] for name in sorted(fight.fighters, key=rolls.__getitem__)
    )
    faces = shares((name, rolls[name]) for name in fight.fighters)
    if rolls[loser.name] == rolls[winner.name]:
        context.tell(say("news.duel_tied", rolls=faces))
        return
    upset = loser.points - winner.points > position.param(216, "upset_gap")
    stake = floor(max(0, loser.points) * position.share(216, "stake_share"))
    cut = stake * position.param(216, "upset_leader_pct" if upset else "leader_pct") // 100
    rule = "216.upset" if upset else "216.stake"
    context.pay(loser.name, -stake, "216.stake")
    context.pay(winner.name, stake - cut, rule)
    context.pay(leader, cut, rule)
    sums = [Shift(loser.name, -stake), Shift(winner.name, stake - cut), Shift(leader, cut)]
    context.tell(say("news.duel", rolls=faces, who=winner.name, shifts=told(sums)))


def bets(context: NomicContext) -> None:
    """No public line: it would show factions and roles."""
    position = context.position
    for name, target, opposed, _ in context.turn.picks:
        gain = (
            position.param(220, "opposite_points")
            if opposed
            else -position.param(220, "same_points")
        )
        context.pay(name, gain, "220.pick")
        context.pay(target, -gain, "220.pick")
    for name, target, hit, _ in context.turn.guesses:
        context.record(
            name, "219.guess", say("ledger.hit" if hit else "ledger.miss", who=name, target=target)
        )
        if hit:
            context.append(position.players[name], "solved", target)
            context.pay(name, position.param(219, "reward_points"), "219.guess")


def income(context: NomicContext) -> None:
    turn = context.turn
    if turn.income is not None and context.position.runs(207):
        paid = events.hook(
            NomicWorld(context), "income", turn.income, values.whole, player=turn.leader
        )
        context.pay(turn.leader, paid, "207.income")
        context.tell(say("news.income", who=turn.leader, n=signed(paid)))


def house_rules(context: NomicContext) -> None:
    """The GM's checklist answers and the plug-ins, by rule number."""
    position, answers = context.position, context.turn.answers
    for number, rule in sorted(position.book.items()):
        shifts = answers.get(number, ())
        if not rule.repealed and rule.binding not in (BUILT_IN, MANUAL, HOUSE):
            shifts += _plugged(context, number, rule.binding)
        if shifts:
            roster.shift(context, shifts, "107.intervene")
            context.tell(say("news.house_rule", rule=number, shifts=told(shifts)))
    context.set(position, unanswered=tuple(n for n in position.checklist if n not in answers))


def _plugged(context: NomicContext, number: int, name: str) -> tuple[Shift, ...]:
    position, serial = context.position, count(1)
    players = (position.players[one] for one in position.lineup)
    turn = plugin.TurnEnd(
        position.number,
        position.cycle,
        position.leader,
        tuple(plugin.Standing(one.name, one.points, one.authority) for one in players),
        lambda sides: context.court.roll(
            sides, f"rule{number}", f"turn{position.number}", next(serial)
        ),
    )
    try:
        gains = plugin.run(name, turn)
    except Exception as error:
        # Someone else's code: whatever it raises must not stop the referee.
        fault = repr(error)[:200]
        raise Question(
            "107.intervene", "ask_gm.plugin", rule=number, name=name, error=fault
        ) from error
    both = ((Shift(g.player, g.points), Shift(g.player, authority=g.authority)) for g in gains)
    return tuple(one for pair in both for one in pair if one.points or one.authority)


def _in_danger(context: NomicContext) -> list[str]:
    position = context.position
    below = position.param(218, "below_points")
    return [one.name for one in position.active if position.runs(218) and one.points < below]


def death(context: NomicContext, stated: Mapping[str, int]) -> None:
    position = context.position
    for name in _in_danger(context):
        sides, authority = position.param(218, "die_sides"), position.players[name].authority
        face = stated.get(name) or context.court.roll(
            sides, "death", f"turn{position.number}", name
        )
        dies = face + authority <= position.param(218, "dies_at_most")
        news = say("news.died" if dies else "news.survived", who=name, n=face, authority=authority)
        context.tell(news)
        context.record(None, "218.death", news)
        if dies:
            happen(context, "death", player=name)
            roster.remove(context, name)
