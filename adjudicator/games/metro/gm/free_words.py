"""Metro's rulings in the GM's own words."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.engine.free_words import changes
from adjudicator.engine.free_words.speech import Paraphrase, Speech, first_fitting
from adjudicator.games.metro.gm import (
    adjustments,
    decree_words,
    early_moves,
    free_laws,
    free_raids,
    free_stations,
)
from adjudicator.games.metro.gm.mentions import CUES, Mentions, in_russian
from adjudicator.games.metro.state.goods import BASIC
from adjudicator.games.metro.state.position import Position
from adjudicator.reading.gm import amounts
from adjudicator.reading.gm.cues import COMMON

_MOST_WORDS_OF_A_YIELD = 5


def paraphrases(speech: Speech, position: Position) -> list[Paraphrase]:
    if leave := list(early_moves.paraphrases(speech)):
        return leave
    if decree := decree_words.paraphrases(speech, position):
        return decree
    said = Mentions(speech, position)
    # In «ПП: −2е» the initials are a faction's, whatever else they may stand for.
    is_stock = bool(speech.sure_players and said.goods) and not said.stations
    is_stock = is_stock and any(one.sign for one in speech.numbers)
    if not is_stock and (adjusted := list(adjustments.paraphrases(speech, position))):
        return adjusted
    readers = free_raids.read, free_laws.read, free_stations.read, _yields, _stocks, _opening
    return first_fitting(read(said) for read in (*readers, _unread))


def awaited(speech: Speech, position: Position) -> list[str]:
    return free_raids.awaited(Mentions(speech, position))


def _yields(said: Mentions) -> Iterator[Paraphrase]:
    """«ВДНХ +1 еда» is the station's, whichever faction the rest of the post names."""
    speech = said.speech
    if speech.named or len(said.stations) != 1 or len(said.stations[0].names) != 1:
        return
    station = said.position.stations[said.stations[0].names[0]]
    told = bool(speech.whole_post.hits(CUES, "yields"))
    for one in amounts.find(speech, said.goods, said.stations):
        kind, number, used = one.unit.kind, one.number, [*one.used, *said.stations]
        is_set = (
            not speech.among(COMMON, "way")
            and not number.spelt
            and speech.length <= _MOST_WORDS_OF_A_YIELD
        )
        if kind not in BASIC or not (number.sign or is_set):
            continue
        if not number.sign and station.yields.get(kind) == number.size:
            yield Paraphrase("", used)
            continue
        what = f"{CUES.form(f'yield_{kind}')} {one.text if number.sign else f'= {number.text}'}"
        ruling = COMMON.form("adjust", who=in_russian(said.position.told(station)), what=what)
        yield Paraphrase(ruling, used, told and bool(number.sign) and not speech.has_verb)


def _stocks(said: Mentions) -> Iterator[Paraphrase]:
    speech, position = said.speech, said.position
    for who, amount, used, sure in changes.find(speech, said.goods, said.stations):
        is_whose = len(speech.sure_players) == 1 or bool(speech.hits(COMMON, "everyone"))
        is_whose = is_whose or (amount.number.spelt and bool(speech.listed()))
        if not amount.clear and (speech.occasion.rolled or not is_whose):
            continue
        kind, size = amount.unit.kind, amount.number.size * amount.sign
        # A GM who comments on a player's order repeats what it has just given.
        latest = [one for one in position.ledger.get(who, ())[-2:] if one.turn == position.turn]
        repeats = any(one.change.get(kind) == size for one in latest)
        repeats = repeats and not speech.hits(COMMON, "granting")
        by_law = speech.hits(CUES, "law") or speech.hits(CUES, "price")
        what = f"{CUES.form(kind)} {'' if amount.sign else '= '}{amount.text}"
        ruling = COMMON.form("adjust", who=who, what=what)
        yield Paraphrase(ruling, used, sure and bool(amount.sign) and not (repeats or by_law))


def _opening(said: Mentions) -> Iterator[Paraphrase]:
    """With its dice an opening is known whatever its words, and is left as it is."""
    speech, following = said.speech, said.position.turn + 1
    turns = speech.hits(CUES, "turn")
    numbers = [one for one in speech.numbers if one.size == following and not one.sign]
    if turns and numbers and not speech.occasion.rolled:
        sure = speech.length <= 3 or bool(speech.hits(CUES, "opening"))
        yield Paraphrase(CUES.form("turn", n=following), [*turns, numbers[0]], sure)


def _unread(said: Mentions) -> Iterator[Paraphrase]:
    """Something is decided about a station, and no ruling fits."""
    if said.stations and said.speech.hits(COMMON, "deciding"):
        yield Paraphrase("", (), sure=False)
