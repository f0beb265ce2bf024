"""Pasting what a card offers into the thread, as a player would."""

import json
import re
from dataclasses import replace
from datetime import UTC
from itertools import count

from adjudicator.engine.record import LoggedPost
from adjudicator.engine.replay import Replay
from adjudicator.outputs import cards
from parsers.board import Options
from parsers.boards import BOARDS
from parsers.sources import read_posts, split_page

MARKUP = BOARDS["transcript"].markup
# A history keeps each post's reading under its id.
_IDS = count(10**6)


def card_of(table, name):
    return cards.card(table.replay(), name, MARKUP)


def words_of(table, name):
    """Of the orders that are offered for now."""
    return [one.words for one in card_of(table, name).orders if not (one.later or one.untried)]


def pasted(replay, name, order, chance):
    """Its verdict, with whatever the dice show."""
    record = replay.record
    last = record.entries[-1].post
    rolls = []
    for number, sides in re.findall(r"##(\d+)d(\d+)##", order.post):
        faces = [chance.randint(1, int(sides)) for _ in range(int(number))]
        rolls.append({"dice": f"{number}d{sides}", "faces": faces, "total": sum(faces)})
    post = {"id": next(_IDS), "time": last.time.isoformat(), "name": name, "rolls": rolls}
    post |= {"text": "", "private": order.post} if order.secret else {"text": order.post}
    post |= {"trip": replay.game.players()[name]}
    document = json.dumps({"format": "adjudicator-thread/1", "posts": [post]}).encode()
    entry = LoggedPost(str(post["id"]), 1, *read_posts(split_page(document), Options(UTC)))
    longer = replace(record, entries=[*record.entries, entry])
    return Replay(replay.rulebook, longer, replay.history).verdicts[entry.label]


def check_offers(replay, names, chance, most=None):
    """Returns the orders that were pasted. Making the cards must leave the game as it was."""
    before, found = json.dumps(replay.game.position(), default=str), []
    for name in names:
        orders = cards.card(replay, name, MARKUP).orders
        orders = [one for one in orders if not (one.later or one.untried)]
        for order in chance.sample(orders, min(most or len(orders), len(orders))):
            verdict = pasted(replay, name, order, chance)
            reasons = [replay.catalogue.text(o.reason.phrase) for o in verdict.outcomes if o.reason]
            assert verdict.status == "accepted", (name, order.post, reasons)
            found.append(order)
    assert json.dumps(replay.game.position(), default=str) == before
    return found
