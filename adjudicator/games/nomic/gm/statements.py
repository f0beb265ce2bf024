"""The GM's rulings that are Nomic's own."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from adjudicator.engine.court import Hearing, Question, Refusal
from adjudicator.engine.messages import Message
from adjudicator.engine.record import LoggedPost
from adjudicator.engine.rulings import name_and_trip
from adjudicator.engine.verdicts import Outcome, Status
from adjudicator.games.nomic import plugin
from adjudicator.games.nomic.gm import counters, rule_texts, tally
from adjudicator.games.nomic.reading import amendments, lexing, rulings, shifts, units
from adjudicator.games.nomic.reading.counters import marked
from adjudicator.games.nomic.rules import amending, closing, factions, foresight, grounds, roster
from adjudicator.games.nomic.state.book import BUILT_IN, MANUAL, Change, Rule, Shift
from adjudicator.games.nomic.state.context import GM_RULE, NomicContext, told
from adjudicator.games.nomic.state.position import Application
from adjudicator.kit import timers
from adjudicator.kit.dice import Cup
from adjudicator.reading.tokens import spelling
from adjudicator.text.phrases import Dice, say

T = TypeVar("T")
_NO_NICK = re.compile(r"[:,;]|(?<!\S)!\S")


class GmStatements:
    def __init__(self, context: NomicContext) -> None:
        self.context, self.position, self.court = context, context.position, context.court
        # A close waits for the end of its post, which may hold death rolls and results.
        self._closes: list[tuple[Hearing, str, LoggedPost | None]] = []
        self._deaths: list[tuple[Hearing, str]] = []
        # Closes of the open turn that were questions. A later close makes them moot.
        self._failed: list[Outcome] = []

    def rule(self, message: Message, words: str) -> None:
        if not (ruling := self._read("ruling", rulings.Ruling | None, rulings.ruling, words)):
            return
        hearing = self.court.open(message, words, secret=ruling.kind == "role")
        if self._only_reports(ruling):
            hearing.decide(partial(hearing.note, GM_RULE, "done.reported"))
            return
        if ruling.kind == "close":
            hearing.confirmed = hearing.confirmed or ruling.forced
            self._closes.append(
                (hearing, ruling.rest, foresight.named_post(self.court, message, words))
            )
            return
        if ruling.kind == "death":
            self._deaths.append((hearing, ruling.rest))
            return
        judges: dict[str, Callable[[Hearing, str], None]] = {
            "start": partial(self._start, message),
            "magic": partial(self._announce, "magic"),
            "knight": partial(self._announce, "knight"),
            "role": self._give_classes,
            "enrol": self._enrol,
            "leader": self._set_leader,
            "winners": self._name_winners,
            "counter": partial(counters.declare, self.context),
            "drop_counter": partial(counters.drop, self.context),
            "tally": partial(tally.decide, self.context),
            "seating": self._set_seating,
            "enact": partial(rule_texts.enact, self.context),
            "reword": partial(rule_texts.reword, self.context),
            "repeal": self._repeal,
            "rule": self._about_rule,
        }
        hearing.decide(partial(judges[ruling.kind], hearing, ruling.rest))

    def _only_reports(self, ruling: rulings.Ruling) -> bool:
        """A GM who closes a turn in his own words tells what the close does."""
        if ruling.kind == "repeal":
            number = int(re.findall("[0-9]+", ruling.rest)[0])
            changes = (one.change for one in self.position.turn.proposals.values())
            is_proposed = any((one.kind, one.rule) == ("repeal", number) for one in changes)
            is_gone = number in self.position.book and not self.position.in_force(number)
            return is_gone or (is_proposed and bool(self._closes))
        return ruling.kind == "tally" and tally.only_reports(self.position, ruling.rest)

    def _read(self, what: str, kind: object, read: Callable[[str], T], words: str) -> T:
        return self.court.readings.of(f"{what} {words}", kind, partial(read, words))

    def _player(self, words: str) -> str | None:
        read = partial(rulings.player, position=self.position)
        return self._read("player", str | None, read, words)

    def finish(self, message: Message) -> None:
        closes, self._closes = self._closes, []
        deaths, self._deaths = self._deaths, []
        faces: dict[str, int] = {}
        cup = Cup(message.rolls)
        for hearing, rest in deaths:
            hearing.decide(partial(self._death_roll, hearing, rest, cup, faces, bool(closes)))
        for hearing, rest, named in closes[:1]:
            number = self.position.number
            if hearing.decide(partial(self._close, message, hearing, rest, named, faces)):
                self._failed.append(hearing.outcome)
                continue
            while self._failed:
                self.context.set(self._failed.pop(), moot=True)
            if self.position.number != number or self.position.over:
                self.court.closing = number

    def adjust(self, hearing: Hearing, words: str) -> None:
        found = self._shifts(words, "adjust")
        roster.shift(self.context, found, GM_RULE)
        hearing.announce(GM_RULE, "done.adjusted", shifts=told(found))

    def _shifts(self, words: str, example: str) -> tuple[Shift, ...]:
        def read(text: str) -> tuple[Shift, ...] | None:
            items = marked(lexing.read(text, self.position), text, self.position.counters)
            return shifts.read(items, self.position, may_set=True)

        # What stands in brackets is the GM's reason.
        found = self._read("shifts", tuple[Shift, ...] | None, read, words.partition("(")[0])
        if not found:
            unknown = partial(units.undeclared, position=self.position)
            if name := self._read("undeclared", str | None, unknown, words):
                known = list(self.position.counters) or say("none")
                raise Question(GM_RULE, "ask_gm.undeclared", name=name, known=known)
            raise _garbled(example)
        for one in found:
            self._playing(one.player)
        return found

    def _playing(self, words: str) -> str:
        name = self._player(words)
        if not name or not self.position.plays(name):
            raise Question(GM_RULE, "ruling.no_player", players=self.position.names)
        return name

    def _start(self, message: Message, hearing: Hearing, rest: str) -> None:
        if self.position.number:
            hearing.note("201.order", "done.already_started")
        elif len(self.position.active) < 2:
            raise Question("201.order", "ask_gm.too_few")
        else:
            closing.open_turn(self.context, message.place)
            hearing.note("201.order", "done.started")
            self.court.closing = 0

    def _close(
        self,
        message: Message,
        hearing: Hearing,
        rest: str,
        named: LoggedPost | None,
        deaths: dict[str, int],
    ) -> None:
        position, turn = self.position, self.position.turn
        try:
            until = rulings.cut_off(rest, self.court.zone)
        except ValueError:
            raise _garbled("close") from None
        if ">>" in rest and not named:
            raise Question(GM_RULE, "ruling.no_post")
        if position.over:
            raise Refusal("106.game-over", "no.game_over")
        if not position.number:
            raise Refusal("201.order", "no.not_started")
        drafted = until or (named.post.time if named else position.now)
        if turn.opened and drafted < turn.opened:
            hearing.doubt(Question(GM_RULE, "ask_gm.stale_close"))
        if position.survivor_due or not position.active:
            hearing.doubt(Question(GM_RULE, "ask_gm.paused").citing("218.survivor"))
        if waiting := [cast.player for cast in turn.casts if not cast.announced]:
            unsaid = Question(GM_RULE, "ask_gm.unannounced", players=waiting)
            hearing.doubt(unsaid.citing("213.cast", "215.decree"))
        ground = grounds.ground(position)
        if ground is None and turn.ballot:
            hearing.doubt(Question("213.might", "ask_gm.ballot_runs").citing("205.too-early"))
        elif ground is None and position.runs(205):
            due = timers.shown(grounds.marks(position)[-1], self.court.zone)
            hearing.doubt(Question("205.too-early", "ask_gm.too_early", due=due))
        closing.close(self.context, message.place, min(until or position.now, position.now), deaths)
        hearing.note("206.next", "done.closed")
        # The ground and the sums rest on votes, so they are an outcome of their own.
        sums = self.court.open(message, hearing.outcome.words, secret=True)
        sums.note(ground or GM_RULE, f"ground.{ground or GM_RULE}")
        for entry in turn.ledger:
            sums.note(entry.rule, "text", text=entry.phrase)
        self.context.set(sums.outcome, status=Status.ACCEPTED)

    def _death_roll(
        self, hearing: Hearing, rest: str, cup: Cup, faces: dict[str, int], closes: bool
    ) -> None:
        die = Dice(1, self.position.param(218, "die_sides"))
        roll = cup.take(self.court.journal, die)
        typed = None if roll else re.fullmatch(r"(.+?)\W+([0-9]{1,6})", rest)
        name = self._playing(typed[1] if typed else rest)
        face = roll.total if roll else int(typed[2]) if typed else 0
        if not closes or not 1 <= face <= die.sides:
            raise Question("218.death", "ask_gm.death_roll", die=str(die))
        faces.setdefault(name, face)
        hearing.note("218.death", "done.death_roll", who=name, n=face)

    def _announce(self, ability: str, hearing: Hearing, rest: str) -> None:
        result = rulings.result(rest, ability, self.position)
        if not result:
            raise _garbled(ability)
        casts = [
            c for c in self.position.turn.casts if (c.player, c.ability) == (result.player, ability)
        ]
        cast = next((one for one in casts if not one.announced), casts[-1] if casts else None)
        if not cast or cast.effect != result.effect:
            raise Question(GM_RULE, "ask_gm.no_cast", who=result.player)
        self.context.set(cast, announced=True)
        hearing.note("213.cast" if ability == "magic" else "215.decree", "done.announced")

    def _give_classes(self, hearing: Hearing, rest: str) -> None:
        position = self.position
        if not (given := self._read("classes", list[tuple[str, str]], rulings.classes, rest)):
            raise _garbled("role")
        for nick, role in given:
            name = self._player(nick)
            if name and any(one.name == name for one in position.applications):
                self.context.put(position, "promised_roles", name, role)
            else:
                name = self._playing(nick)
                self.context.set(position.players[name], role=role)
            hearing.note(GM_RULE, "done.classed", who=name, role=say(f"role.{role}"))

    def _enrol(self, hearing: Hearing, rest: str) -> None:
        name, trip = name_and_trip(rest)
        # Whatever else stands in the line would become a part of a public nick.
        if not spelling(name) or _NO_NICK.search(name) or ":" in trip:
            raise _garbled("enrol")
        for one in self.position.active:
            if spelling(one.name) == spelling(name) or one.trip == trip:
                raise Refusal("217.duplicate", "no.duplicate")
        open_ones = [a for a in self.position.applications if a.name == name or a.trip == trip]
        self.context.set(
            self.position,
            applications=tuple(a for a in self.position.applications if a not in open_ones),
        )
        roster.admit(self.context, Application(name, trip, 0, 0, self.position.now))
        hearing.note("217.join", "news.admitted", who=name)

    def _set_leader(self, hearing: Hearing, rest: str) -> None:
        name, turn = self._playing(rest), self.position.turn
        if name != turn.leader:
            if turn.ballot or turn.proposals or turn.duels or not self.position.number:
                raise Question(GM_RULE, "ask_gm.turn_begun")
            self.context.set(self.position, leader=name)
            self.context.set(turn, leader=name, income=None, transferred=False)
        hearing.note(GM_RULE, "done.leader", who=name)

    def _set_seating(self, hearing: Hearing, rest: str) -> None:
        """Those who are left out follow in alphabetical order."""
        position = self.position
        rest = re.sub(rulings.pattern("seating.when"), "", rest, flags=re.IGNORECASE).strip(" :,")
        is_reset = re.fullmatch(rulings.pattern("seating.alphabet"), rest, re.IGNORECASE)
        parts = re.split(f"{rulings.pattern('seating.then')}|{rulings.pattern('and')}", rest)
        parts = rest.split() if len(parts) == 1 and not self._player(rest) else parts
        names = () if is_reset else tuple(self._player(one) for one in parts if one.strip())
        is_list = names and len(set(names)) == len(names) and all(map(position.plays, names))
        if not (is_list or is_reset):
            raise Question(GM_RULE, "ask_gm.seating", players=position.names)
        self.context.set(position, seating=names, formation=())
        hearing.announce(GM_RULE, "done.seating", players=position.seated(position.seating))

    def _repeal(self, hearing: Hearing, words: str) -> None:
        [number] = re.findall("[0-9]+", words)
        rule = self.position.book.get(int(number))
        if not rule or rule.repealed:
            raise Refusal("102.no-such-rule", "no.rule", rule=int(number))
        amending.repeal(self.context, rule)
        amending.settle(self.context, rule.number)
        hearing.note(GM_RULE, "news.repealed", rule=rule.number)

    def _name_winners(self, hearing: Hearing, rest: str) -> None:
        names = [self._playing(part) for part in re.split(f",|{rulings.pattern('and')}", rest)]
        roster.finish(self.context, dict.fromkeys(names))
        hearing.note(GM_RULE, "news.winners", players=names)

    def _about_rule(self, hearing: Hearing, rest: str) -> None:
        found = re.fullmatch(
            rf"([0-9]{{1,9}})(?: {rulings.pattern('rule.for_turn')} ([0-9]{{1,9}}))?\s*:\s*(.*)",
            rest,
            re.IGNORECASE,
        )
        if not found:
            raise _garbled("rule")
        number, turn, said = int(found[1]), found[2], found[3]
        rule = self.position.book.get(number)

        def says(name: str, argument: str = "") -> re.Match[str] | None:
            return re.fullmatch(rulings.pattern(f"rule.{name}") + argument, said, re.IGNORECASE)

        if not rule or (rule.repealed and not says("restore")):
            raise Refusal("102.no-such-rule", "no.rule", rule=number)
        if says("restore"):
            self.context.revise(replace(rule, repealed=False), "restore")
            self.context.tell(say("news.restored", rule=number))
            factions.deal_missing(self.context)
        elif says("repeal"):
            amending.repeal(self.context, rule)
        elif plugged := says("plugin", r" ([\w.-]+)"):
            if plugged[1] not in plugin.installed():
                raise Question(
                    GM_RULE, "ask_gm.no_plugin", name=plugged[1], known=sorted(plugin.installed())
                )
            self._bind(rule, plugged[1])
        elif says("manual") or says("builtin"):
            self._bind(rule, MANUAL if says("manual") else BUILT_IN)
        elif "=" in said:
            self._set_params(rule, said)
        else:
            self._answer(
                hearing, number, turn, () if says("nothing") else self._shifts(said, "rule")
            )
            return
        amending.settle(self.context, number)
        hearing.note(GM_RULE, "done.ruled", rule=number)

    def _bind(self, rule: Rule, binding: str) -> None:
        self.context.revise(
            replace(rule, binding=binding, checklist=binding == MANUAL), "bind", binding
        )
        amending.lapse(self.context)

    def _set_params(self, rule: Rule, said: str) -> None:
        params = amendments.named(said, rule)
        if not (params and rule.accepts(params)):
            known = rule.listed_params or say("none")
            raise Question(GM_RULE, "ask_gm.bad_params", rule=rule.number, params=known)
        asked = any(one.rule == rule.number for one in self.position.unsettled)
        rule = replace(rule, checklist=rule.checklist and not asked)
        amending.set_params(self.context, rule, Change("amend").with_params(params))

    def _answer(
        self, hearing: Hearing, number: int, turn: str | None, found: tuple[Shift, ...]
    ) -> None:
        """For the open turn it acts at the close; for a closed one, at once."""
        position = self.position
        if turn and int(turn) > position.number:
            raise _garbled("rule")
        if (turn and int(turn) < position.number) or position.turn.ballot:
            roster.shift(self.context, found, GM_RULE)
            self.context.set(
                position, unanswered=tuple(n for n in position.unanswered if n != number)
            )
        else:
            self.context.put(position.turn, "answers", number, found)
        hearing.note(GM_RULE, "news.house_rule", rule=number, shifts=told(found) or say("none"))


def _garbled(kind: str) -> Question:
    return Question(GM_RULE, "ruling.garbled", example=say(f"example.{kind}"))
