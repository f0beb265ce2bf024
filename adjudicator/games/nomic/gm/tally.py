"""«Предложение 1 принято»: the GM says how a vote of this turn ends."""

from __future__ import annotations

import re

from adjudicator.engine import stored
from adjudicator.engine.court import Hearing, Question, Refusal
from adjudicator.engine.record import post_number
from adjudicator.games.nomic.reading import rulings
from adjudicator.games.nomic.state.context import GM_RULE, NomicContext
from adjudicator.games.nomic.state.position import Position
from adjudicator.text.phrases import PostLink, say


def _says(name: str, words: str) -> re.Match[str] | None:
    return re.search(rf"(?<!\w){rulings.pattern(f'tally.{name}')}(?!\w)", words, re.IGNORECASE)


def _read(words: str) -> tuple[bool, list[int], list[str]]:
    """Whether it is adopted, and the slots and the posts that are named."""
    words = re.sub(rulings.pattern("tally.remark"), "", words, flags=re.IGNORECASE)
    slots = [int(one) for one in re.findall(r"(?<![>0-9])[0-9]{1,9}", words)]
    slots += [slot for slot in (1, 2, 3) if _says(f"slot{slot}", words)]
    return not _says("failed", words), slots, re.findall(">>([0-9]+)", words)


def only_reports(position: Position, words: str) -> bool:
    """After a close, a GM may repeat what the count has given."""
    adopted, slots, _ = _read(words)
    told = stored.as_json(position.last.news if position.last else [])
    decided = {
        one["values"]["about"]["values"]["slot"]: one["values"]["verdict"][0]["key"]
        for one in told
        if one["key"] == "news.decided"
    }
    wanted = "news.adopted" if adopted else "news.failed"
    is_past = bool(decided) and not position.turn.proposals
    return is_past and all(decided.get(slot) == wanted for slot in slots or decided)


def decide(context: NomicContext, hearing: Hearing, words: str) -> None:
    proposals, (adopted, slots, posts) = context.turn.proposals, _read(words)
    for post in posts:
        posted = [n for n, one in proposals.items() if post_number(one.outcome.label) == post]
        slots += [] if set(slots) & set(posted) else posted if len(posted) == 1 else [0]
    if not slots and (len(proposals) == 1 or _says("all", words)):
        slots = list(proposals)
    if context.position.over:
        raise Refusal("106.game-over", "no.game_over")
    if not slots or not proposals.keys() >= set(slots):
        raise Question(GM_RULE, "ask_gm.no_slot", slots=sorted(proposals) or say("none"))
    for slot in dict.fromkeys(slots):
        proposal = proposals[slot]
        context.set(proposal, ruled=adopted)
        verdict = say("news.adopted" if adopted else "news.failed")
        link = PostLink(proposal.outcome.label)
        hearing.announce(GM_RULE, "done.tally", slot=slot, post=link, verdict=verdict)
