"""Claims, judges, pleas, verdicts and their enforcement."""

from __future__ import annotations

from operator import attrgetter

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.ravnica.orders.order import RavnicaOrder
from adjudicator.games.ravnica.reading import naming, speeches
from adjudicator.games.ravnica.rules import lawsuits
from adjudicator.games.ravnica.state import sheets
from adjudicator.games.ravnica.state.context import RavnicaMove
from adjudicator.games.ravnica.state.position import Case, Character
from adjudicator.kit.turnless.context import Lacking, Talk
from adjudicator.kit.turnless.orders import described
from adjudicator.kit.turnless.world import next_number
from adjudicator.reading.deeds.verbatim import unquoted
from adjudicator.reading.deeds.words import Wording
from adjudicator.text.phrases import say

_NEEDED = ("demand", "arguments", "value")


class Claim(RavnicaOrder, frozen=True):
    verb, chapter = "claim", "court"
    wording = described("player guild", "claim", implied=True, speaks=True)

    def judge(self, move: RavnicaMove) -> None:
        actor = move.actor
        move.refuse_strangers()
        is_named = move.deed.has("player") or move.deed.has("guild") or move.deed.loose
        defendant = naming.other(move) if is_named or move.addressee else None
        move.require(sheets.need(actor.citizen, actor, "citizen"), "court.citizen", "no.citizen")
        if not defendant:
            raise Refusal("court.form", "no.form", missing=say("field.defendant"))
        fields, unlabelled = speeches.claim(move.deed.speech)
        if missing := [say(f"field.{name}") for name in _NEEDED if not fields.get(name)]:
            if unlabelled:
                move.doubt(Question("court.form", "ask_gm.form", missing=missing))
            else:
                move.refuse(Refusal("court.form", "no.form", missing=missing))
        move.require(_is_triable(move, defendant), "court.jurisdiction", "no.jurisdiction")
        case = Case(
            name=next_number(move.position.cases),
            claimant=actor.name,
            defendant=defendant.name,
            demand=fields.get("demand", ""),
            arguments=fields.get("arguments", ""),
            value=fields.get("value", ""),
            whereabouts=fields.get("whereabouts", ""),
            summoned="whereabouts" in fields,
        )
        move.put(move.position, "cases", case.name, case)
        demand = speeches.brief(case.demand)
        news = say("news.claim", case=case.name, by=actor.name, on=defendant.name, demand=demand)
        move.tell("court.form", news)
        if not case.summoned:
            move.tell("court.summons", say("news.summons", case=case.name))


def _is_triable(move: RavnicaMove, defendant: Character) -> bool:
    if standing := sheets.standing(defendant):
        return standing == "servant" or bool(move.numbers["sue_full_members"])
    return sheets.need(defendant.citizen, defendant, "citizen")


class Take(RavnicaOrder, frozen=True):
    verb, chapter, wording = "take", "court", Wording("number claim", "case")

    def judge(self, move: RavnicaMove) -> None:
        case = naming.numbered(move, move.position.cases, "case", lambda one: not one.judge)
        _require_judge(move, case)
        if case.judge == move.actor.name:
            raise Talk("court.single", "talk.own_case")
        if move.actor.standing != "servant" or move.actor.name in case.parties:
            key = "ask_gm.party" if move.actor.name in case.parties else "ask_gm.acting_judge"
            move.doubt(Question("court.judge", key))
        move.set(case, judge=move.actor.name)
        move.tell("court.judge", say("news.judge", case=case.name, who=move.actor.name))
        lawsuits.open_hearing(move, case)


def _require_judge(move: RavnicaMove, case: Case) -> None:
    _require_office(move, case)
    if case.state != "filed":
        raise Refusal("court.verdict", "no.case_closed")


def _require_office(move: RavnicaMove, case: Case) -> None:
    actor, senate = move.actor, move.position.senate
    if not senate:
        raise Lacking("court.judge", "ask_gm.senate")
    may_judge = case.judge == actor.name or (actor.guild == senate and sheets.standing(actor))
    move.require(may_judge, "court.judge", "no.judge", guild=senate)
    move.require(case.judge in (None, actor.name), "court.single", "no.single")


class Plead(RavnicaOrder, frozen=True):
    verb, chapter = "plead", "court"
    wording = described("number", "case", implied=True, speaks=True)

    def judge(self, move: RavnicaMove) -> None:
        name, order = move.actor.name, move.deed
        is_party = any(
            one.state == "filed" and name in one.parties for one in move.position.cases.values()
        )
        if not order.has("number") and (not is_party or (order.has("case") and not order.speech)):
            raise Talk("court.hearing", "talk.no_party")
        case = naming.numbered(
            move,
            move.position.cases,
            "case",
            lambda one: one.state == "filed" and name in one.parties,
        )
        if name not in case.parties or case.state != "filed":
            raise Talk("court.hearing", "talk.no_party")
        if move.secret:
            move.doubt(Question("court.hearing", "ask_gm.secret_plea"))
        if name == case.defendant:
            lawsuits.appear(move, name)
        if name not in case.pleaded:
            move.append(case, "pleaded", name)
        move.tell("court.hearing", say("news.plea", case=case.name, who=name))


def _own_case(move: RavnicaMove) -> Case:
    name = move.actor.name
    case = naming.numbered(
        move, move.position.cases, "case", lambda one: one.state == "filed" and one.judge == name
    )
    _require_judge(move, case)
    return case


class Decide(RavnicaOrder, frozen=True):
    verb, chapter = "decide", "court"
    wording = described("number case", "ruling", implied=True, speaks=True)

    def judge(self, move: RavnicaMove) -> None:
        case, text = _own_case(move), unquoted(move.deed.speech)
        move.require(case.judge and lawsuits.is_heard(move, case), "court.hearing", "no.hearing")
        if not text:
            raise Question("court.verdict", "ask_gm.verdict")
        beneficiary, is_clear = speeches.verdict(move.position, case, text)
        if not is_clear:
            likely = (
                say("news.owed_to", who=beneficiary) if beneficiary else say("news.nothing_owed")
            )
            move.doubt(Question("court.verdict", "ask_gm.beneficiary", likely=likely))
        move.set(case, judge=move.actor.name, verdict=text, decided_at=move.now)
        move.set(case, state="decided" if beneficiary else "dismissed", beneficiary=beneficiary)
        move.tell("court.verdict", say("news.verdict", case=case.name, text=speeches.brief(text)))


class Sanction(RavnicaOrder, frozen=True):
    verb, chapter, wording = "sanction", "court", described("player number case", speaks=True)

    def judge(self, move: RavnicaMove) -> None:
        # Disorder in court is also punished just after the verdict.
        cases = move.position.cases
        own = [one for one in cases.values() if one.judge == move.actor.name]
        decided = sorted((one for one in own if one.decided_at), key=attrgetter("decided_at"))
        likely = [one for one in own if one.state == "filed"] or decided[-1:]
        case = naming.numbered(move, cases, "case", likely.__contains__)
        (_require_office if case in decided else _require_judge)(move, case)
        move.doubt(Question("court.sanction", "ask_gm.sanction"))
        move.append(case, "sanctions", move.deed.words)
        text = speeches.brief(move.deed.words)
        move.tell("court.sanction", say("news.sanction", case=case.name, text=text))


def _owed_case(move: RavnicaMove) -> Case:
    name = move.actor.name
    case = naming.numbered(
        move,
        move.position.cases,
        "case",
        lambda one: one.state == "decided" and one.beneficiary == name,
    )
    move.require(case.beneficiary in (None, name), "court.beneficiary", "no.beneficiary")
    if case.state != "decided":
        raise Refusal("court.not-due", "no.nothing_owed")
    return case


class Enforce(RavnicaOrder, frozen=True):
    verb, chapter, wording = "enforce", "court", Wording("number case ruling claim", "league")

    def judge(self, move: RavnicaMove) -> None:
        case = _owed_case(move)
        due = move.when(lawsuits.enforceable_at(move, case.decided_at or move.now))
        move.require(case.overdue, "court.not-due", "no.not_due", time=due)
        move.set(case, enforced=True)
        move.tell("court.enforce", say("news.enforced", case=case.name, who=case.debtor))


class Fulfil(RavnicaOrder, frozen=True):
    verb, chapter, wording = "fulfil", "court", Wording("number case", "ruling")

    def judge(self, move: RavnicaMove) -> None:
        lawsuits.fulfil(move, _owed_case(move))
