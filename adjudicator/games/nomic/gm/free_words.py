"""Nomic's rulings in the GM's own words."""

from __future__ import annotations

import re
from collections.abc import Iterator

from adjudicator.engine.free_words import changes
from adjudicator.engine.free_words.speech import Paraphrase, Speech, first_fitting
from adjudicator.engine.game import GM
from adjudicator.games.nomic.reading import counters
from adjudicator.games.nomic.reading.rulings import EFFECTS
from adjudicator.games.nomic.state.position import Position
from adjudicator.reading.gm import names
from adjudicator.reading.gm.cues import COMMON, Cues
from adjudicator.reading.gm.stretch import Hit, Stretch, is_covered, only_kind

CUES = Cues("adjudicator.games.nomic")
_MOST_WORDS_BETWEEN = 4
_END = re.compile(r" *(?:[.,;!\t]|$)")


def paraphrases(speech: Speech, position: Position) -> list[Paraphrase]:
    readers = _start, _close, _cast, _class, _repeal, _house_rule, _scores, _leaving, _of_turn
    found = first_fitting(read(speech, position) for read in readers)
    if not any(_close(speech, position)):
        return found
    # An applicant's name is no player's, so nothing else would show that his class is left out.
    used = [stretch for one in found for stretch in one.used]
    left = [one for one in _class(speech, position) if not is_covered(one.used[-1], used)]
    return [*left, *found]


def awaited(speech: Speech, position: Position) -> list[str]:
    """Once the turn may be closed, a word on it or on what the GM does likely closes it."""
    is_due = position.number and not position.over and speech.occasion.awaited == GM
    is_deed = speech.length == 1 and speech.is_addressed
    is_of_turn = speech.hits(CUES, "the_turn") and not speech.hits(CUES, "going_on")
    is_other = "," in speech.text or speech.occasion.linked or speech.hits(COMMON, "denial")
    return [CUES.form("close")] if is_due and (is_deed or is_of_turn) and not is_other else []


def _start(speech: Speech, position: Position) -> Iterator[Paraphrase]:
    if not position.number and (cues := speech.hits(CUES, "start")):
        yield Paraphrase(CUES.form("start"), [*cues, *speech.players])


def _close(speech: Speech, position: Position) -> Iterator[Paraphrase]:
    cues, turns = speech.hits(CUES, "closed"), speech.hits(CUES, "turn")
    bare = [one for one in speech.hits(CUES, "bare_close") if _END.match(speech.text, one.end)]
    if not (position.number and cues and (turns or bare or speech.length == 1)):
        return
    gaps = [speech.distance(cue, turn) for cue in cues for turn in turns]
    is_near = min(gaps) <= _MOST_WORDS_BETWEEN if gaps else bool(bare)
    early = speech.hits(CUES, "early")
    # In «Ход закрыт, кворум по >>34 подтверждаю» the link is another ruling's.
    verdicts = [*speech.among(COMMON, "verdict"), *speech.hits(COMMON, "assent")]
    cut = [
        link
        for link in speech.links
        if speech.follows(CUES, "up_to", link)
        and not any(speech.in_one_clause(link, one) for one in verdicts)
    ]
    # The scores and the next leader often follow in the same breath.
    first = min(one.start for one in (*cues, *turns))
    last = max(cues[0].end, turns[0].end if turns else 0)
    tally = [one for one in speech.numbers if one.start > last and not one.sign]
    is_tally = len(tally) > 2
    used: list[Stretch] = [*cues, *turns, *early, *cut]
    used += [one for one in speech.numbers if one.size == position.number and one.start <= last]
    used += [one for one in speech.players if position.turn.leader in one.names]
    if is_tally:
        rest = [*speech.numbers, *speech.players, *speech.hits(COMMON, "denial")]
        used += [one for one in rest if one.start > first]
    sure = is_near and (is_tally or not speech.has_other_verb([*cues, *turns]))
    ruling = CUES.form("close_after", post=cut[0].kind) if cut else CUES.form("close")
    yield Paraphrase(CUES.form("forced_close") if early else ruling, used, sure)


def _of_turn(speech: Speech, position: Position) -> Iterator[Paraphrase]:
    """«Задраиваю ход»: a few words that do something to the turn likely close it."""
    turns = speech.hits(CUES, "the_turn")
    if not (position.number and turns and speech.has_verb) or speech.length > _MOST_WORDS_BETWEEN:
        return
    others = any(position.turn.leader not in one.names for one in speech.sure_players)
    others = others or any(one.size != position.number for one in speech.numbers)
    is_other = any(
        speech.hits(COMMON, cue)
        for cue in ("waiting", "skip", "denial", "handing_on", "again", "hedge")
    )
    if not (
        others
        or is_other
        or speech.links
        or speech.hits(CUES, "going_on")
        or speech.among(COMMON, "verdict")
    ):
        yield Paraphrase(CUES.form("close"), [*turns, *speech.players, *speech.numbers], False)


def _cast(speech: Speech, position: Position) -> Iterator[Paraphrase]:
    casts = [one for one in position.turn.casts if not one.announced]
    effects, failed = speech.among(CUES, "effect"), speech.hits(CUES, "failure")
    if not casts or not (effects or failed):
        return
    abilities = {one for one, its in EFFECTS.items() if any(hit.kind in its for hit in effects)}
    abilities = abilities or {one for one in EFFECTS if speech.hits(CUES, one)} or set(EFFECTS)
    casts = [one for one in casts if one.ability in abilities]
    who = speech.subject()
    casts = [one for one in casts if one.player == who] or ([] if speech.sure_players else casts)
    for cast in casts[:1]:
        result = CUES.form(effects[0].kind if effects else "failure")
        ruling = CUES.form(cast.ability, who=cast.player, result=result)
        used: list[Stretch] = [*effects, *failed, *speech.hits(COMMON, "denial")]
        used += [one for one in speech.players if cast.player in one.names]
        used += [
            *speech.hits(CUES, cast.ability),
            *speech.links[:1],
            *(speech.numbers if effects else ()),
        ]
        clear = not (effects and failed) and (bool(failed) or only_kind(effects) is not None)
        # With an effect's name alone, the GM may be explaining it.
        if not (failed or speech.hits(CUES, "success") or speech.named or speech.length <= 3):
            return
        alike = len({(one.player, one.ability) for one in casts}) == 1
        yield Paraphrase(ruling, used, clear and alike)


def _class(speech: Speech, position: Position) -> Iterator[Paraphrase]:
    roles = speech.among(CUES, "role")
    people = [*position.names, *(one.name for one in position.applications)]
    named = names.find(speech.text, people) if roles else []
    if len(named) != len(roles):
        return
    cued = bool(speech.hits(CUES, "classing")) or speech.length <= 3 * len(roles)
    for one, role in zip(named, roles, strict=True):
        ruling = CUES.form("role", who=one.names[0], role=CUES.form(role.kind))
        yield Paraphrase(ruling, [one, role], cued and len(one.names) == 1)


def _repeal(speech: Speech, position: Position) -> Iterator[Paraphrase]:
    if found := CUES.pattern("cue.repeal").fullmatch(speech.folded.strip(" .!\n")):
        ruling = CUES.form("rule", rule=found["rule"], what=CUES.form("repealed"))
        yield Paraphrase(ruling, [Hit("", 0, len(speech.text))])


def _house_rule(speech: Speech, position: Position) -> Iterator[Paraphrase]:
    """The GM's answer for a rule that he applies by hand."""
    cited = [one for one in speech.numbers if not one.sign and int(one.size) in position.book]
    if len(cited) != 1 or not position.book[int(cited[0].size)].checklist:
        return
    number = cited[0].text
    if nothing := speech.hits(CUES, "nothing"):
        used = [*cited, *nothing, *speech.hits(COMMON, "denial")]
        yield Paraphrase(CUES.form("rule", rule=number, what=CUES.form("nothing")), used)
    elif found := changes.find(speech, _units(speech, position), cited):
        what = ", ".join(f"{one.who} {_shift(one)}" for one in found)
        used = [*cited, *(stretch for one in found for stretch in one.used)]
        sure = all(one.amount.clear and one.amount.sign for one in found)
        yield Paraphrase(CUES.form("rule", rule=number, what=what), used, sure)


def _scores(speech: Speech, position: Position) -> Iterator[Paraphrase]:
    # A closing post tells of the payouts that the close has made.
    tells = speech.whole_post.hits(CUES, "closed") and not speech.hits(COMMON, "granting")
    for change in changes.find(speech, _units(speech, position)):
        # «Четыре очка из >>131 утверждаю» names a proposal.
        linked = speech.occasion.linked if speech.links else ()
        is_echo = any(one.has_number(change.amount.number.size) for one in linked)
        if change.amount.sign and (
            change.amount.clear or (change.amount.number.spelt and not is_echo)
        ):
            ruling = COMMON.form("adjust", who=change.who, what=_shift(change))
            sure = change.sure and change.amount.unit.start < change.amount.unit.end and not tells
            yield Paraphrase(ruling, change.used, sure)


def _units(speech: Speech, position: Position) -> list[Hit]:
    """A signed number with no unit is likeliest to be points."""
    signed = [Hit("points", one.end, one.end) for one in speech.numbers if one.sign]
    named = speech.among(CUES, "unit")
    declared = counters.mentions(speech.text, position.counters)
    named += [one for one in declared if not is_covered(one, speech.sure_players)]
    return sorted(named, key=lambda one: one.start) or signed[:1]


def _shift(change: changes.Change) -> str:
    unit = change.amount.unit.kind
    return f"{CUES.form(unit) if unit in CUES.kinds('unit') else unit} {change.amount.text}"


def _leaving(speech: Speech, position: Position) -> Iterator[Paraphrase]:
    """Neither is ever taken without asking."""
    players = speech.listed() if speech.sure_players else []
    if players and (cues := speech.hits(CUES, "winners")):
        yield Paraphrase(
            CUES.form("winners", who=", ".join(players)), [*cues, *speech.named], False
        )
    elif cues := speech.hits(CUES, "out"):
        for who in players:
            ruling = COMMON.form("adjust", who=who, what=CUES.form("out"))
            yield Paraphrase(ruling, [*cues, *speech.named], False)
