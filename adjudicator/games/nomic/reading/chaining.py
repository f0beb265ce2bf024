"""Whether the words after a comma or a full stop go on with the order before them."""

from __future__ import annotations

from adjudicator.games.nomic.reading import clauses
from adjudicator.games.nomic.reading.items import Items, Kind, numbers, of, words
from adjudicator.games.nomic.state.position import Position

# A post may hold several of these, each whole by itself.
_REPEATABLE = ("guess", "pick", "cancel", "duel", "convert")
# Words that wait for the rest of their order, as a form's first line does.
_OPENINGS = {"guess", "appoint", "use", "spend"}


def continues(last: Items, piece: Items, position: Position, *, same_sentence: bool) -> bool:
    before, own = clauses.verb_of(last), clauses.verb_of(piece)
    if before is None:
        # «Правило: 214» heads a form.
        cites = bool(clauses.citations(last)) and len(numbers(last)) == 1
        return same_sentence or cites or bool(words(last) & _OPENINGS)
    if own is None or (before == "duel" and same_sentence and words(piece) == {"duel"}):
        return True
    apart = clauses.is_complete(last) and clauses.is_complete(piece)
    if before == own:
        return own not in _REPEATABLE or not apart
    # «Наношу 3 очка урона Вере, 2 очка Грому», «Вступаю, 0 авторитета».
    more = before == "join" or (before in clauses.STRIKES and same_sentence and own == "transfer")
    if more and words(piece) <= {"points", "authority"}:
        return True
    if apart or {before, own} == clauses.STRIKES:
        return False
    both = [*last, *piece]
    joined = clauses.verb_of(both)
    if joined is None or of(Kind.WORD, clauses.strays(joined, both, position)):
        return False
    return same_sentence or (before != "roll" and not clauses.is_complete(last))
