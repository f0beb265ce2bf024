"""«Запрет: …» and «Правило: …», in their plain forms and in the GM's own words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from adjudicator.engine.court import Question
from adjudicator.engine.free_words.speech import Paraphrase, Speech
from adjudicator.engine.messages import squeezed
from adjudicator.games.metro.gm import ban_words, number_words, terms
from adjudicator.games.metro.gm.mentions import in_russian
from adjudicator.games.metro.gm.number_words import Changes
from adjudicator.games.metro.gm.terms import CUES
from adjudicator.games.metro.rules import decrees
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.decrees import BANNABLE, Ban, Term
from adjudicator.games.metro.state.position import Position
from adjudicator.reading.gm.cues import COMMON
from adjudicator.reading.gm.stretch import Hit
from adjudicator.text.phrases import Phrase, Series, say

_LONGEST_LEAD = 4


class Said(Struct, frozen=True, omit_defaults=True):
    """`kind` is a key of `[label]`. What was not understood is None, or has no effects."""

    kind: str
    bans: list[Ban] | None = None
    changes: Changes = Changes()
    names: list[str] | None = None


def labelled(text: str) -> tuple[str, str] | None:
    """The kind of a plain ruling, and its words. A term may stand before the colon."""
    head, colon, rest = text.partition(":")
    head = head.strip().lower().translate(COMMON.folding)
    for kind in CUES.kinds("label") if colon else ():
        if found := CUES.pattern(f"label.{kind}").match(head):
            term = head[found.end() :].strip()
            if not (term and terms.cut(terms.folded(term), 0)[0]):
                return kind, f"{term} {rest.strip()}".strip()
    return None


def _read(kind: str, text: str, position: Position, *, suggest: bool = True) -> Said:
    folded = terms.folded(text)
    if kind in ("ban", "lift"):
        lifts = kind == "lift" or CUES.pattern("cue.lift").search(folded)
        bans = ban_words.read(text, position)
        is_timed = lifts and any(one.term != Term() for one in bans or ())
        return Said("lift" if lifts else "ban", None if is_timed else bans)
    changes = (
        number_words.read(text, position.turn, suggest=suggest) if kind == "change" else Changes()
    )
    if changes.effects:
        return Said(kind, changes=changes)
    if kind == "change" and CUES.pattern("cue.ban").search(folded):
        return _read("ban", text, position)
    if kind == "restore" or CUES.pattern("cue.restore").search(folded):
        rest = CUES.pattern("cue.restore").sub(" ", folded).strip()
        is_all = not rest or CUES.pattern("cue.all").fullmatch(rest)
        return Said("restore", names=[] if is_all else number_words.named(rest))
    return Said(kind, changes=changes)


def judge(context: MetroContext, text: str) -> None:
    read = partial(_read, *labelled(text) or ("change", text), context.position)
    said = context.court.readings.of(f"decree {text}", Said, read)
    if said.kind == "ban" and said.bans:
        decrees.ban(context, said.bans)
    elif said.kind == "lift" and said.bans is not None:
        decrees.lift(context, said.bans)
    elif said.kind in ("ban", "lift"):
        raise Question(decrees.RULE, "ask.ban", kinds=[say(f"ban.{kind}") for kind in BANNABLE])
    elif said.names is not None:
        decrees.restore(context, said.names)
    elif said.changes.effects:
        decrees.change(context, said.changes.effects, said.changes.term)
    else:
        raise unread(said.changes, "decree", context.position.turn)


def unread(changes: Changes, what: str, turn: int) -> Question:
    """`what` is `decree` or `law`."""
    if changes.guesses:
        ways = [_ruling(what, one.told(), changes.term, turn) for one in changes.guesses]
        return Question(decrees.RULE, "ask.which_number", ways=Series("; ", ways)).suggesting(ways)
    if what == "law":
        return Question("law.scope", "ask.law_effect")
    near = [say(f"number.name.{name}") for name in changes.near]
    return Question(decrees.RULE, "ask.decree", near=near or say("none"))


def _ruling(form: str, what: object, term: Term, turn: int) -> Phrase:
    told = say("decree.with_term", term=term.told(turn)) if term != Term() else ""
    return say(f"ruling_form.{form}", what=what, term=told)


def paraphrases(speech: Speech, position: Position) -> list[Paraphrase]:
    """A few words and a colon may lead in, as in «Зима: сталкерство запрещено»."""
    text = squeezed(speech.text).rstrip(".!")
    lead, _, rest = text.partition(":")
    is_lead = len(lead.split()) <= _LONGEST_LEAD and not re.search("[0-9]", lead)
    is_lead = is_lead and not any(one.start < len(lead) for one in speech.sure_players)
    whole = [Hit("", 0, len(speech.text))]
    for words in [text, *([rest.strip()] if rest and is_lead else [])]:
        if found := [*_bans(speech, words, position)] or [*_changes(speech, words, position)]:
            return [Paraphrase(in_russian(ruling), whole, sure) for ruling, sure in found]
    return []


def _bans(speech: Speech, words: str, position: Position) -> Iterator[tuple[Phrase | str, bool]]:
    folded, turn = terms.folded(words), position.turn
    bans, lifts = (CUES.pattern(f"cue.{cue}").search(folded) for cue in ("ban", "lift"))
    named = _read("ban", words, position).bans if bans or lifts else None
    if named is None or not (named or (bans and lifts)):
        return
    if lifts:
        sure = bool(bans or CUES.pattern("cue.again").search(folded) or not speech.occasion.linked)
        for one in decrees.lifted_by(position, named):
            yield _ruling("lift", one.told(), Term(), turn), sure
        return
    is_reminder = all(any(old.includes(new) for old in position.bans) for new in named)
    if is_reminder and all(new.term == Term() or new in position.bans for new in named):
        yield "", True
        return
    # In answer to a post, «нельзя» explains a refusal.
    is_formal = CUES.pattern("cue.formal").search(folded) and not speech.occasion.linked
    if is_formal or named[0].term != Term() or speech.hits(CUES, "now"):
        sure = not (is_reminder or speech.occasion.linked)
        yield from ((_ruling("ban", one.told(), one.term, turn), sure) for one in named)


def _changes(speech: Speech, words: str, position: Position) -> Iterator[tuple[Phrase | str, bool]]:
    ballot, rules = position.ballot, position.rules
    if speech.hits(CUES, "law") or (ballot and ballot.text and ballot.effects is None):
        return
    said = _read("change", words, position, suggest=False)
    if said.names and decrees.restored_by(position, said.names):
        names = [say(f"number.name.{name}") for name in said.names]
        yield _ruling("restore", names, Term(), position.turn), True
    effects, term = said.changes.effects, said.changes.term
    if not effects:
        return
    is_standing = set(effects) <= {*rules.effects, *(one.effect for one in rules.decrees)}
    if is_standing or rules.but(effects=[*rules.effects, *effects]).values == rules.values:
        yield "", True
    elif term != Term() or speech.hits(CUES, "now") or not speech.occasion.linked:
        ruling = _ruling("decree", [one.told() for one in effects], term, position.turn)
        yield ruling, term != Term() or bool(speech.hits(CUES, "now"))
