"""A GM's post with its free words put as plain rulings, or as questions that suggest them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from adjudicator.engine import statements
from adjudicator.engine.court import Court
from adjudicator.engine.free_words import weighing
from adjudicator.engine.free_words.speech import Earlier, Occasion
from adjudicator.engine.game import Game
from adjudicator.engine.messages import Message, own_words
from adjudicator.engine.record import Route, post_number
from adjudicator.engine.statements import ABOUT_A_POST, UNSURE, Statement

_POSTS_REMEMBERED = 12
# More than this in one run is a rulebook or a story set in bold.
_MOST_CHARACTERS = 1500


def restated(
    game: Game,
    court: Court,
    message: Message,
    spoken: Sequence[Statement],
    unread: dict[int, bool],
    *,
    rolled: bool,
) -> list[Statement]:
    """`unread` has the places of the statements that were not understood, each with whether
    it has a question that suggests something. Returns nothing if they stand as they are.
    """
    occasion = Occasion(
        own_words(message.post, bold_only=False)[: 4 * _MOST_CHARACTERS],
        list(game.players()),
        game.waiting().who,
        [_earlier(court, label) for label in message.links if label],
        list(islice(_recent(court, message), _POSTS_REMEMBERED)),
        rolled,
        game.asks_leave,
        rolled or any(not one.reason for one in court.verdicts[message.label].outcomes),
    )
    found: list[Statement] = []
    for is_unread, run in groupby(range(len(spoken)), key=unread.__contains__):
        places = list(run)
        said = [spoken[at] for at in places]
        fits = is_unread and sum(len(one.words) for one in said) <= _MOST_CHARACTERS
        suggests = any(unread.get(at) for at in places)
        found += _put_plainly(game, said, occasion, suggests=suggests) if fits else said
    return [] if found == list(spoken) else found


def _put_plainly(
    game: Game, said: list[Statement], occasion: Occasion, *, suggests: bool
) -> list[Statement]:
    sentences = [one.words.strip() for one in said]
    rulings, doubts, _ = weighing.meaning(game, sentences, occasion)
    written = " ".join(" ".join(sentences).split())
    plain = [statements.plain(one, written, game.reaches_back) for one in rulings]
    if not doubts:
        return plain or said
    # The game's own question is the better one, unless it offers nothing.
    is_guess = all(one.kind in ABOUT_A_POST for one in plain)
    kinds = {one.kind for one in said if one.kind}
    if suggests or (kinds and (not plain or (is_guess and kinds.isdisjoint(ABOUT_A_POST)))):
        return said
    return [Statement(written, UNSURE, suggested=tuple(plain))]


def _earlier(court: Court, label: str, *, fresh: bool = False) -> Earlier:
    words = own_words(court.messages[label].post, bold_only=False)[:_MOST_CHARACTERS]
    return Earlier(post_number(label), court.verdicts[label], words, fresh)


def _recent(court: Court, message: Message) -> Iterator[Earlier]:
    places, fresh = court.verdicts.places, True
    for label in reversed(list(places)):
        if places[label] < message.place and court.messages[label].route is Route.THREAD:
            verdict = court.verdicts[label]
            fresh = fresh and not verdict.by_gm
            if verdict.player:
                yield _earlier(court, label, fresh=fresh)
