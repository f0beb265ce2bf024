"""All that the page says, as plain data. Only the games' public views go into it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from adjudicator.engine import drafts
from adjudicator.engine.game import Game
from adjudicator.engine.replay import Replay
from adjudicator.engine.verdicts import Verdict
from adjudicator.errors import CannotRunError
from adjudicator.outputs import cards
from adjudicator.outputs.report import Finding
from adjudicator.text.phrases import Phrase, PostLink, say
from parsers.markup import Markup

NOW = "now"


def of(replay: Replay, markup: Markup, findings: Sequence[Finding]) -> dict[str, Any]:
    game, text = replay.game, partial(cards.public_text, catalogue=replay.catalogue)
    turn = game.position().get("turn", 0) if game.has_turns else None
    sealing = {"key": replay.record.public_key or "", "turn": turn}
    return {
        "turns": list(_turns(replay)),
        "cards": [_card(replay, name, markup) for name in game.players()],
        "rules": list(_rules(replay)),
        "findings": [
            {
                "post": text(say("text", text=PostLink(one.post))) if one.post else "",
                "text": one.message,
                "url": one.url,
            }
            for one in findings
            # That is the GM's own trouble, and may name his files.
            if one.kind != "fetch_failed"
        ],
        "sealing": None if game.played_in_the_open else sealing,
    }


def _card(replay: Replay, name: str, markup: Markup) -> dict[str, Any]:
    card = cards.card(replay, name, markup)
    orders = [{key: one for key, one in order._asdict().items() if one} for order in card.orders]
    return {"name": name, "lines": card.lines, "places": card.places, "orders": orders}


def _rules(replay: Replay) -> Iterator[dict[str, Any]]:
    text = partial(cards.public_text, catalogue=replay.catalogue)
    try:
        sections = replay.game.book_with_history()
    except CannotRunError:
        return
    for one in (section for section in sections if section.lines):
        heading = text(one.heading) if one.heading else ""
        yield {"heading": heading, "lines": [text(line.phrase) for line in one.lines]}


def _turns(replay: Replay) -> Iterator[dict[str, Any]]:
    """Each has only the places that are not as they were the turn before."""
    text = partial(cards.public_text, catalogue=replay.catalogue)
    told: set[tuple[str, str]] = set()
    known: dict[str, list[str]] = {}
    for title, game, verdicts in _moments(replay):
        results = drafts.results([one.public() for one in verdicts], once=False)
        facts = [one for one in game.chronicle() if (one.subject, one.digest) not in told]
        told.update((one.subject, one.digest) for one in facts)
        places = {id: [text(one.name), *map(text, one.lines)] for id, one in game.places().items()}
        yield {
            "title": text(title),
            "news": [text(one.phrase) for one in results] + [text(one.phrase) for one in facts],
            "standings": list(map(text, game.overview())),
            "places": {id: one for id, one in places.items() if known.get(id) != one},
        }
        known = places


def _moments(replay: Replay) -> Iterator[tuple[Phrase, Game, Sequence[Verdict]]]:
    for at, turn in enumerate(replay.turns, 1):
        if turn.number is None or not replay.game.has_turns:
            title = say("page.bulletin", n=at)
        else:
            title = say("page.turn", n=turn.number) if turn.number else say("page.start")
        yield title, replay.game_after(turn), replay.history.judged(turn).verdicts
    yield say("page.now"), replay.game, replay.open_verdicts()
