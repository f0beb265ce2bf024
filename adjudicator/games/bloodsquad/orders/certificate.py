"""Certificates: the GM enters the effect, unless the target shows one that ignores it."""

from __future__ import annotations

from adjudicator.engine.court import Question, Refusal
from adjudicator.engine.verdicts import Status
from adjudicator.games.bloodsquad.orders.order import BloodsquadOrder
from adjudicator.games.bloodsquad.rules import sight
from adjudicator.games.bloodsquad.state.context import BloodsquadMove
from adjudicator.games.bloodsquad.state.position import Showing
from adjudicator.kit.turnless.orders import described
from adjudicator.text.phrases import say


class Certificate(BloodsquadOrder, frozen=True):
    verb, wording = "certificate", described("player look self guard", "certificate", implied=True)

    def judge(self, move: BloodsquadMove) -> None:
        actor = move.actor
        title, spelt = move.mentioned("certificate", actor.certificates)
        targets = sight.named(move, besides=spelt) if title or move.deed.has("player") else []
        if not title:
            raise Refusal("sheet.no-ability", "no.certificate")
        certificate = actor.certificates[title]
        for target in targets:
            sight.require_seen(move, target)
        if certificate.ignores_certificates:
            _ignore(move, title)
            return
        others = [target.character for target in targets]
        for other in others:
            move.set(other, under_certificate=Showing(title=title, post=move.label))
        news = say(
            "news.certificate_on" if others else "news.certificate",
            who=sight.shown(actor),
            title=title,
            text=say("certificate_text", text=certificate.text.rstrip("."))
            if certificate.text
            else "",
            targets=list(map(sight.shown, others)),
        )
        if move.secret:
            move.whisper([actor.name, *(other.name for other in others)], "cert.use", news)
        else:
            move.tell("cert.use", news)
        # The showing stands, so that its target can answer it.
        move.refer(Question("cert.use", "ask_gm.certificate"))


def _ignore(move: BloodsquadMove, title: str) -> None:
    actor, showing = move.actor, move.actor.under_certificate
    move.set(actor, under_certificate=None)
    who = sight.shown(actor)
    if showing:
        news = say("news.immune", who=who, title=title, other=showing.title)
    else:
        news = say("news.certificate", who=who, title=title, text="")
    if move.secret:
        move.whisper([actor.name], "cert.immune", news)
    else:
        move.tell("cert.immune", news)
    if showing and not _still_binds(move, showing.post):
        verdict = move.court.verdicts.get(showing.post or "")
        for outcome in verdict.outcomes if verdict else ():
            if outcome.reason and outcome.reason.rule == "cert.use":
                move.set(outcome, status=Status.ACCEPTED, reason=None, suggestions=())


def _still_binds(move: BloodsquadMove, post: str | None) -> bool:
    showings = (one.under_certificate for one in move.position.players.values())
    return any(showing and showing.post == post for showing in showings)
