"""The GM's leave, given beforehand, for a faction to take this turn's action out of order."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.engine.court import Question, Refusal
from adjudicator.engine.free_words.speech import Paraphrase, Speech
from adjudicator.engine.rulings import player_names
from adjudicator.engine.verdicts import Status
from adjudicator.games.metro.gm.mentions import CUES
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.position import Position
from adjudicator.reading.gm.cues import COMMON

RULE = "order.out-of-turn"


def paraphrases(speech: Speech) -> Iterator[Paraphrase]:
    """«Разрешаю Ордену ход вне очереди». Said of an order already posted, it allows that post."""
    early, letting = speech.hits(CUES, "early"), speech.hits(CUES, "letting")
    linked = (one.verdict for one in speech.occasion.linked)
    if not (early and letting) or any(one.status is Status.REJECTED for one in linked):
        return
    # A name that is no faction's goes into the plain wording, whose question lists the factions.
    unknown = [] if speech.named else list(speech.strangers())[:1]
    players = [speech.text[one.start : one.end] for one in unknown] or speech.listed()
    players = players or list(filter(None, [speech.subject()]))
    latest = next((one for one in speech.occasion.recent if one.verdict.player in players), None)
    is_refused = latest is not None and latest.verdict.status is Status.REJECTED
    if is_refused and not speech.hits(CUES, "i_let"):
        return
    used = [*early, *letting, *speech.named, *unknown, *speech.links]
    sure = not (speech.hits(COMMON, "proviso") or speech.hits(CUES, "other_turn"))
    yield from (Paraphrase(CUES.form("early", who=who), used, sure) for who in players)


def named(position: Position, text: str) -> str | None:
    """The faction in the plain wording, «Вне очереди: Орден». Empty if there is none such,
    and None for any other statement.
    """
    head, colon, rest = (part.strip(" .") for part in text.partition(":"))
    if not (colon and CUES.pattern("cue.early_label").fullmatch(head.lower())):
        return None
    if rest in position.factions:
        return rest
    terms = player_names(position.factions).read(rest)
    names = terms[0].values("player") if len(terms) == 1 else ()
    return names[0] if len(names) == 1 else ""


def allow(context: MetroContext, name: str) -> None:
    position = context.position
    if name not in position.factions:
        raise Question(RULE, "ask.early", players=[one.name for one in position.living])
    if name not in position.open_slots:
        raise Refusal(RULE, "no.early_closed", who=name)
    if name in (position.open_slots[0], *position.early) or not context.rules.on("strict_order"):
        raise Refusal(RULE, "no.early_needless", who=name)
    context.append(position, "early", name)
    context.announce(RULE, "slot.early", who=name)
