"""«Поправка: …»: the GM changes the position by hand."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import groupby, takewhile

from adjudicator.engine.court import Court, Question, Refusal
from adjudicator.engine.free_words.speech import Paraphrase, Speech
from adjudicator.engine.messages import squeezed
from adjudicator.engine.readings import Readings
from adjudicator.games.metro.gm import part_words, parts
from adjudicator.games.metro.gm.part_words import Part
from adjudicator.games.metro.orders.works import CHECKPOINT, TOP_LEVEL, Work
from adjudicator.games.metro.reading import vocabulary
from adjudicator.games.metro.rules import army, geography, holdings
from adjudicator.games.metro.rules.decrees import RULE
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.position import BRANCHES, OUTPOSTS, Faction, Position, Station
from adjudicator.reading.frames import Chunk, Fit, Slot, chunks, fit
from adjudicator.reading.gm.cues import COMMON
from adjudicator.reading.gm.stretch import Hit
from adjudicator.reading.lexicon import Term
from adjudicator.text.phrases import say

# Without «Поправка», these are as likely to be news of the players' own doings.
_ONLY_SUGGESTED = ("out", "tie", "peace", "ideology", "colour", "capital", "mobilised", "cult_ally")
_STATION = (
    Slot("label", "field"),
    Slot("faction", "player"),
    Slot("neutral", "owner"),
    Slot("building", "building"),
    Slot("gate", "goods", only=lambda chunk: chunk.term.means("goods", "spare_gates")),
    Slot("state", "gate"),
    Slot("side", "station"),
    Slot("mouth", "mouth"),
    Slot("level", "level"),
    Slot("number", "number"),
)


def _terms(position: Position, text: str) -> list[Term]:
    terms = vocabulary.lexicon(position).read(text)
    # What follows «за» or a bracket is the GM's reason.
    return list(takewhile(lambda one: not one.means("marker", "for") and one.head != "(", terms))


def _read(position: Position, text: str) -> list[Chunk]:
    return chunks(_terms(position, text), vocabulary.COUNTABLE)


def adjust(context: MetroContext, readings: Readings, text: str) -> None:
    """In «Лубянка танки +1, радиация -1» each clause is a change, and they share their subject."""
    if _is_made(context, readings, text):
        return
    terms, subject = _terms(context.position, text), ""
    runs = [list(run) for comma, run in groupby(terms, lambda one: one.head == ",") if not comma]
    for run in runs if runs[1:] else [[]]:
        clause = text[run[0].start : run[-1].end] if run else ""
        if run and (run[0].means("player") or run[0].means("station")):
            subject = text[run[0].start : run[0].end]
        wordings = dict.fromkeys([clause, f"{subject} {clause}"])
        if not (run and any(_is_made(context, readings, one) for one in wordings)):
            raise _unclear()


def _is_made(context: MetroContext, readings: Readings, text: str) -> bool:
    """False, with nothing changed, if the words are not understood."""
    position, mark = context.position, context.journal.mark()
    try:
        _adjust_holdings(context, readings, text)
    except Question:
        context.journal.undo(mark)
    else:
        return True

    def read() -> Part | None:
        terms = _terms(position, text)
        return part_words.read(text[: terms[-1].end], position) if terms else None

    part = readings.of(f"part {text}", Part | None, read)
    if not part or not all(name in position.factions for name in part.factions):
        return False
    parts.adjust(context, part)
    return True


def paraphrases(speech: Speech, position: Position) -> Iterator[Paraphrase]:
    """«Туннель между Лубянкой и Охотным Рядом обвалился», with no «Поправка» before it."""
    text = squeezed(speech.text).rstrip(".!")
    if not (part := part_words.read(text, position)):
        return
    court, whole = Court(), [Hit("", 0, len(speech.text))]
    with court.journal.undone():
        trial = MetroContext.of(court, position)
        halt = trial.decide(partial(parts.adjust, trial, part))
    if halt and halt.phrase.key == "no.already_so":
        yield Paraphrase("", whole)
    else:
        # The GM also tells of what players' orders have done.
        is_own = not (speech.occasion.linked or speech.hits(COMMON, "report"))
        ruling = COMMON.form("adjust", who=text, what="").strip()
        yield Paraphrase(ruling, whole, is_own and not halt and part.what not in _ONLY_SUGGESTED)


def _adjust_holdings(context: MetroContext, readings: Readings, text: str) -> None:
    position = context.position
    found = readings.of(f"adjustment {text}", list[Chunk], lambda: _read(position, text))
    if len(found) < 2:
        raise _unclear()
    if found[0].term.means("player") and not found[1].term.means("field", "owner"):
        _adjust_factions(context, found, exact="=" in text)
    elif len(ids := found[0].term.values("station")) == 1 and ids[0] in position.stations:
        _adjust_station(context, position.stations[ids[0]], fit(_STATION, found[1:]))
    else:
        raise _unclear()


def _unclear() -> Question:
    return Question(RULE, "ask.adjustment")


def _adjust_factions(context: MetroContext, found: list[Chunk], *, exact: bool) -> None:
    for chunk in found:
        if len(names := chunk.term.values("player")) == 1 and chunk.count is None:
            if names[0] not in context.position.factions:
                raise _unclear()
            faction = context.position.factions[names[0]]
        elif chunk.number is None or not (chunk.signed or exact) or chunk is found[0]:
            raise _unclear()
        elif kinds := chunk.term.values("goods"):
            change = chunk.number - (0 if chunk.signed else faction.has(kinds[0]))
            gained = context.gain(faction, {kinds[0]: change}, RULE)
            context.announce(RULE, "adjust.stock", who=faction.name, gained=gained)
        elif chunk.term.means("platoons"):
            _adjust_army(context, faction, chunk.number - (0 if chunk.signed else faction.platoons))
        else:
            raise _unclear()
    if found[-1].count is None:
        raise _unclear()


def _adjust_army(context: MetroContext, faction: Faction, change: int) -> None:
    if change <= 0:
        army.lose(context, faction, -change, RULE)
        return
    army.enlist(context, faction, change)
    context.announce(RULE, "adjust.army", who=faction.name, n=faction.platoons)


def _adjust_station(context: MetroContext, station: Station, filled: Fit) -> None:
    position, name = context.position, context.told(station)
    named = [*filled.values("side"), *filled.values("mouth")]
    mouth = next((one for one in named if one in geography.mouths(position, station)), None)
    number = filled.number("level") if "level" in filled.slots else filled.number("number")
    owner = filled.value("faction") or filled.value("neutral")
    item, state = filled.value("building"), filled.value("state")
    if filled.unexplained or sum(map(bool, (owner, item, state))) != 1:
        raise _unclear()
    if owner:
        _make_habitable(context, station)
        held = (
            say("owner.faction", name=owner) if "faction" in filled.slots else say(f"owner.{owner}")
        )
        context.announce(RULE, "adjust.owner", station=name, held=held)
        holdings.hand_over(context, station, owner, spoils=False)
    elif state and mouth:
        holdings.set_gate(context, station, mouth, state)
        context.announce(
            RULE,
            "adjust.gate",
            station=name,
            mouth=position.told_mouth(mouth),
            state=say(f"gate.{state}"),
        )
    elif item == CHECKPOINT and mouth and number is not None:
        signed = "number" in filled.slots and filled.slots["number"][0].signed
        level = max(0, min(TOP_LEVEL, number + signed * station.checkpoints.get(mouth, 0)))
        holdings.set_checkpoint(context, station, mouth, level)
        context.announce(
            RULE, "adjust.built", work=Work(station, item, mouth, level).told(position)
        )
    elif item and item != CHECKPOINT and filled.number("number") in (1, -1):
        _adjust_building(context, station, item, add=filled.number("number") == 1)
    else:
        raise _unclear()


def _make_habitable(context: MetroContext, station: Station) -> None:
    """An owner for a ruin is likelier a slip than a wish, so it takes the GM's second word."""
    if station.kind == "surface":
        raise Refusal("map.surface", "no.surface", station=context.told(station))
    if station.condition != "intact":
        context.refuse(Refusal("map.impassable", "no.ruin", station=context.told(station)))
        context.set(station, condition="intact")


def _adjust_building(context: MetroContext, station: Station, name: str, *, add: bool) -> None:
    steps = BRANCHES.get(name, (name,))
    fitting = [step for step in steps if (step in station.buildings) != add]
    item = (fitting or steps)[0 if add else -1]
    holdings.remove_buildings(
        context, station, OUTPOSTS if item in OUTPOSTS and add else [item] * (not add)
    )
    holdings.add_buildings(context, station, [item] * add)
    context.announce(
        RULE,
        "adjust.built" if add else "adjust.removed",
        work=Work(station, item).told(context.position),
    )
