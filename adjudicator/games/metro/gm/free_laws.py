"""«По закону танк дешевле на 1т»: a law's numbers in the GM's own words."""

from __future__ import annotations

import re
from collections.abc import Iterator

from adjudicator.engine.free_words.speech import Paraphrase
from adjudicator.games.metro.gm import number_words
from adjudicator.games.metro.gm.mentions import CUES, Mentions
from adjudicator.games.metro.rules import laws
from adjudicator.games.metro.state.effects import Effect
from adjudicator.games.metro.state.goods import RESOURCES
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.reading.gm.cues import COMMON
from adjudicator.reading.gm.numbers import Number
from adjudicator.reading.gm.stretch import Hit, Stretch, only_kind

_SPELT_OUT = re.compile(r"[a-z]+(?:\.[a-z0-9_]+)+ ?[-−+*×=] ?[0-9]+(?:[.,][0-9]+)?\w?")


def read(said: Mentions) -> Iterator[Paraphrase]:
    speech, position, ballot = said.speech, said.position, said.position.ballot
    if not laws.takes_numbers(position):
        return
    named = bool(speech.hits(CUES, "law"))
    is_due = bool(ballot and ballot.text is not None and ballot.effects is None)
    if not (named or is_due):
        return
    # Only the law's author may be named: a gain for one faction is no law.
    used: list[Stretch] = [
        one for one in speech.players if ballot and ballot.proposer.name in one.names
    ]
    if nothing := speech.hits(CUES, "no_numbers"):
        effects, sure = [CUES.form("no_numbers")], True
        used += nothing
    elif spelt := list(_SPELT_OUT.finditer(speech.text)):
        effects, sure = [one[0] for one in spelt], _are_valid(said, [one[0] for one in spelt])
        used += [Hit("", *one.span()) for one in spelt]
    elif (
        words := CUES.pattern("cue.law_lead").sub("", speech.folded).strip(" :,")
    ) and number_words.read(words, position.turn, suggest=False).effects:
        effects, sure = [words], named or not speech.sure_players
        used.append(Hit("", 0, len(speech.text)))
    else:
        settings = speech.among(CUES, "setting")
        found = [_effect(said, setting, settings) for setting in _distinct(settings)]
        if not found or (speech.sure_players and not named):
            return
        effects = [effect for effect, _, _ in found if effect]
        sure = all(clear for _, _, clear in found) and _are_valid(said, effects)
        used += [*settings, *(one for _, some, _ in found for one in some)]
    if effects:
        yield Paraphrase(CUES.form("law", effects=", ".join(effects)), used, sure)


def _distinct(settings: list[Hit]) -> list[Hit]:
    return list({one.kind: one for one in settings}.values())


def _effect(said: Mentions, setting: Hit, settings: list[Hit]) -> tuple[str, list[Stretch], bool]:
    """In the form of `Effect`, with what it accounts for and whether its sign is clear."""
    speech, name, alone = said.speech, setting.kind.replace("-", "."), only_kind(settings)

    def is_near(one: Stretch) -> bool:
        return bool(alone) or "," not in speech.between(one, setting)

    for cue, effect in (("half", "*0.5"), ("twice", "*2"), ("free", "= 0")):
        if hits := list(filter(is_near, speech.hits(CUES, cue))):
            return f"{name} {effect}", [*hits], True
    numbers = list(filter(is_near, speech.numbers))
    if not numbers:
        return "", [], False
    way = only_kind(one for one in speech.among(COMMON, "way") if is_near(one))
    sign = {1: "+", -1: "-"}.get(numbers[0].sign) or {"gain": "+", "lose": "-"}.get(way or "")
    if speech.hits(CUES, "times"):
        sign = "*"
    elif speech.follows(COMMON, "up_to", numbers[0]):
        sign = "="
    clear = bool(sign or way or speech.hits(CUES, "equals"))
    units = [_letter(said, one) for one in numbers]
    sizes = " ".join(one.text + unit for one, unit in zip(numbers, units, strict=True))
    clear = clear and len(set(units)) == len(units) and len({one.sign for one in numbers}) == 1
    return f"{name} {sign or '= '}{sizes}", [*numbers], clear


def _letter(said: Mentions, number: Number) -> str:
    following = min(
        (one.start for one in said.speech.numbers if one.start > number.start), default=0
    )
    after = [one for one in said.goods if number.end <= one.start < (following or one.end)]
    kinds = [one.kind for one in after if one.kind in RESOURCES]
    return CUES.form(f"letter_{kinds[0]}") if kinds else ""


def _are_valid(said: Mentions, effects: list[str]) -> bool:
    try:
        MetroNumbers(said.position.rules.settings, [Effect.parse(one) for one in effects])
    except ValueError:
        return False
    return True
