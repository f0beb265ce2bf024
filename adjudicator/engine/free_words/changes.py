"""Changes of what players hold, for any game that names its units."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from adjudicator.engine.free_words.speech import Speech
from adjudicator.reading.gm import amounts
from adjudicator.reading.gm.amounts import Amount
from adjudicator.reading.gm.cues import COMMON
from adjudicator.reading.gm.stretch import Hit, Stretch


class Change(NamedTuple):
    # A player's name, or the word for them all.
    who: str
    amount: Amount
    used: Sequence[Stretch]
    sure: bool


def find(speech: Speech, units: Sequence[Hit], besides: Sequence[Stretch] = ()) -> list[Change]:
    """Nothing, unless all the amounts are for the same players."""
    found = amounts.find(speech, units, besides)
    everyone = speech.hits(COMMON, "everyone")
    if everyone and not speech.sure_players:
        players = [COMMON.form("everyone")]
    else:
        players = speech.listed() or list(filter(None, [speech.subject()]))
    # «С Веры 3 очка».
    if any(speech.follows(COMMON, "from", one) for one in speech.named):
        found = [one if one.clear else one._replace(sign=-1) for one in found]
    # A GM also tells of gains that the rules have already given.
    plain = not (speech.hits(COMMON, "report") or (everyone and speech.sure_players))
    shared = len(players) > 1 and not speech.hits(COMMON, "each")
    idle_unit = len({unit.kind for unit in units}) > len(found)
    other_verb = speech.has_other_verb([stretch for one in found for stretch in one.used])
    # An answer to a post that ordered nothing may only explain the rules.
    linked = speech.occasion.linked
    explains = linked and not any(one.verdict.outcomes for one in linked)
    explains = explains and not (
        speech.named or speech.hits(COMMON, "pronoun") or speech.is_addressed
    )
    sure = plain and not (shared or idle_unit or other_verb or explains)
    return [
        Change(who, one, (*one.used, *speech.named, *everyone), sure and one.clear)
        for who in players
        for one in found
    ]
