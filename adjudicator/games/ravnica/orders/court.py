"""Claims, judges, pleas, verdicts and their enforcement."""

from __future__ import annotations

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.ravnica.reading import naming, speeches
from adjudicator.games.ravnica.rules import lawsuits
from adjudicator.games.ravnica.state import sheets
from adjudicator.games.ravnica.state.position import Case, Character, Move
from adjudicator.kit.turnless.context import Lacking, Talk
from adjudicator.kit.turnless.world import next_number
from adjudicator.text.phrases import say

_NEEDED = ("demand", "arguments", "value")


def claim(move: Move) -> None:
    actor, hearing = move.actor, move.hearing
    move.refuse_strangers()
    is_named = move.order.has("player") or move.order.has("guild") or move.order.loose
    defendant = naming.other(move) if is_named or move.addressee else None
    hearing.require(sheets.need(actor.citizen, actor, "citizen"), "court.citizen", "no.citizen")
    if not defendant:
        raise Refusal("court.form", "no.form", missing=say("field.defendant"))
    fields, unlabelled = speeches.claim(move.order.speech)
    if missing := [say(f"field.{name}") for name in _NEEDED if not fields.get(name)]:
        if unlabelled:
            hearing.doubt(Question("court.form", "ask_gm.form", missing=missing))
        else:
            hearing.refuse(Refusal("court.form", "no.form", missing=missing))
    hearing.require(_is_triable(move, defendant), "court.jurisdiction", "no.jurisdiction")
    case = Case(
        name=next_number(move.world.cases),
        claimant=actor.name,
        defendant=defendant.name,
        demand=fields.get("demand", ""),
        arguments=fields.get("arguments", ""),
        value=fields.get("value", ""),
        whereabouts=fields.get("whereabouts", ""),
        summoned="whereabouts" in fields,
    )
    move.put(move.world, "cases", case.name, case)
    demand = speeches.brief(case.demand)
    news = say("news.claim", case=case.name, by=actor.name, on=defendant.name, demand=demand)
    move.tell("court.form", news)
    if not case.summoned:
        move.tell("court.summons", say("news.summons", case=case.name))


def _is_triable(move: Move, defendant: Character) -> bool:
    if standing := sheets.standing(defendant):
        return standing == "servant" or bool(move.numbers["sue_full_members"])
    return sheets.need(defendant.citizen, defendant, "citizen")


def take(move: Move) -> None:
    case = naming.numbered(move, move.world.cases, "case", lambda one: not one.judge)
    _require_judge(move, case)
    if case.judge == move.actor.name:
        raise Talk("court.single", "talk.own_case")
    if move.actor.standing != "servant" or move.actor.name in case.parties:
        key = "ask_gm.party" if move.actor.name in case.parties else "ask_gm.acting_judge"
        move.hearing.doubt(Question("court.judge", key))
    move.set(case, judge=move.actor.name)
    move.tell("court.judge", say("news.judge", case=case.name, who=move.actor.name))
    lawsuits.open_hearing(move, case)


def _require_judge(move: Move, case: Case) -> None:
    actor, senate = move.actor, move.world.senate
    if not senate:
        raise Lacking("court.judge", "ask_gm.senate")
    may_judge = case.judge == actor.name or (actor.guild == senate and sheets.standing(actor))
    move.hearing.require(may_judge, "court.judge", "no.judge", guild=senate)
    move.hearing.require(case.judge in (None, actor.name), "court.single", "no.single")
    if case.state != "filed":
        raise Refusal("court.verdict", "no.case_closed")


def plead(move: Move) -> None:
    name, order = move.actor.name, move.order
    is_party = any(
        one.state == "filed" and name in one.parties for one in move.world.cases.values()
    )
    if not order.has("number") and (not is_party or (order.has("case") and not order.speech)):
        raise Talk("court.hearing", "talk.no_party")
    case = naming.numbered(
        move, move.world.cases, "case", lambda one: one.state == "filed" and name in one.parties
    )
    if name not in case.parties or case.state != "filed":
        raise Talk("court.hearing", "talk.no_party")
    if move.secret:
        move.hearing.doubt(Question("court.hearing", "ask_gm.secret_plea"))
    if name == case.defendant:
        lawsuits.appear(move, name)
    if name not in case.pleaded:
        move.append(case, "pleaded", name)
    move.tell("court.hearing", say("news.plea", case=case.name, who=name))


def _own_case(move: Move) -> Case:
    name = move.actor.name
    case = naming.numbered(
        move, move.world.cases, "case", lambda one: one.state == "filed" and one.judge == name
    )
    _require_judge(move, case)
    return case


def decide(move: Move) -> None:
    case, text = _own_case(move), move.order.speech
    move.hearing.require(
        case.judge and lawsuits.is_heard(move, case), "court.hearing", "no.hearing"
    )
    if not text:
        raise Question("court.verdict", "ask_gm.verdict")
    beneficiary, is_clear = speeches.verdict(move.world, case, text)
    if not is_clear:
        likely = say("news.owed_to", who=beneficiary) if beneficiary else say("news.nothing_owed")
        move.hearing.doubt(Question("court.verdict", "ask_gm.beneficiary", likely=likely))
    move.set(case, judge=move.actor.name, verdict=text, decided_at=move.now)
    move.set(case, state="decided" if beneficiary else "dismissed", beneficiary=beneficiary)
    move.tell("court.verdict", say("news.verdict", case=case.name, text=speeches.brief(text)))


def sanction(move: Move) -> None:
    case = _own_case(move)
    move.hearing.doubt(Question("court.sanction", "ask_gm.sanction"))
    move.append(case, "sanctions", move.order.words)
    text = speeches.brief(move.order.words)
    move.tell("court.sanction", say("news.sanction", case=case.name, text=text))


def _owed_case(move: Move) -> Case:
    name = move.actor.name
    case = naming.numbered(
        move,
        move.world.cases,
        "case",
        lambda one: one.state == "decided" and one.beneficiary == name,
    )
    move.hearing.require(case.beneficiary in (None, name), "court.beneficiary", "no.beneficiary")
    return case


def enforce(move: Move) -> None:
    case = _owed_case(move)
    if case.state != "decided":
        raise Refusal("court.not-due", "no.nothing_owed")
    due = move.when(lawsuits.enforceable_at(move, case.decided_at or move.now))
    move.hearing.require(case.overdue, "court.not-due", "no.not_due", time=due)
    move.set(case, enforced=True)
    move.tell("court.enforce", say("news.enforced", case=case.name, who=case.debtor))


def fulfil(move: Move) -> None:
    case = _owed_case(move)
    if case.state != "decided":
        raise Refusal("court.not-due", "no.nothing_owed")
    lawsuits.fulfil(move, case)
