"""The GM's rulings that mean the same in every game."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import cache

from msgspec import Struct

from adjudicator.core.court import Hearing, Question, Refusal
from adjudicator.core.game import Game
from adjudicator.core.glossary import Glossary
from adjudicator.core.messages import Consent, Message
from adjudicator.core.phrases import PostLink, say
from adjudicator.core.reading.clauses import sentences
from adjudicator.core.reading.frames import Slot, chunks, fit
from adjudicator.core.reading.lexicon import Lexicon, Sense, Term, grammar_words
from adjudicator.core.readings import Readings

ABOUT_A_POST = frozenset({"allow", "void", "read", "confirm", "edit"})
# An inbox item's link is read as a post's with a leading zero, which keeps every offset.
_INBOX_LINK = re.compile(r">>[mMмМ](?=[0-9])")


class Statement(Struct, frozen=True, omit_defaults=True):
    """One sentence of the GM's. `kind` is None for what only the game may know."""

    words: str
    kind: str | None = None
    # What follows the ruling's own words.
    rest: str = ""
    links: tuple[int, ...] = ()
    # It has a ruling's word, but not a ruling's form.
    garbled: bool = False
    # Labels of the inbox items that it names.
    inbox: tuple[str, ...] = ()
    # The game's own, and it may answer a post of a turn that has closed.
    reaches_back: bool = False

    @property
    def gist(self) -> str:
        """What a withdrawal knows it by."""
        return " ".join(self.words.split())


@cache
def _lexicon() -> Lexicon:
    return Lexicon(grammar_words()).learn_words("adjudicator.core", "rulings")


def around_withdrawn(text: str, withdrawn: Collection[str]) -> Iterator[Statement]:
    """The statements, with each withdrawn one cut out as it was when the GM withdrew it.
    Another release may have ended its sentences elsewhere.
    """
    found = list(statements(text))
    for gist in sorted(set(withdrawn) - {one.gist for one in found}):
        if at := re.search(r"\s+".join(map(re.escape, gist.split())), text):
            yield from around_withdrawn(text[: at.start()], withdrawn)
            yield Statement(at[0])
            yield from around_withdrawn(text[at.end() :], withdrawn)
            return
    yield from found


def statements(text: str) -> Iterator[Statement]:
    terms = _lexicon().read(_INBOX_LINK.sub(">>0", text))
    taken = 0
    for sentence in sentences(terms):
        if sentence[0].start < taken:
            continue
        at = next((at for at, term in enumerate(sentence) if term.means("ruling")), None)
        taken = sentence[-1].end
        if at is None:
            yield Statement(text[sentence[0].start : taken])
            continue
        [kind] = sentence[at].values("ruling")
        head, tail = sentence[:at], sentence[at + 1 :]
        start = sentence[at].end
        if kind in ABOUT_A_POST:
            # After a colon or a dash comes the reading, or the GM's reason.
            linked = max((n for n, term in enumerate(tail) if term.means("link")), default=0)
            linked = 0 if kind == "read" else linked
            cut = next((n for n in range(linked, len(tail)) if _sets_off(tail[n])), len(tail))
            head += tail[:cut]
            start = tail[cut].end if tail[cut:] else taken
            if kind == "read":
                taken = len(text) - len(text[start:].lstrip().partition("\n")[2])
        rest = text[start:taken].strip().removeprefix(":").strip()
        named = [link[2:] for term in head for link in term.values("link")]
        links = tuple(int(link) for link in named if link[0] != "0")
        inbox = tuple(f"m{int(link)}" for link in named if link[0] == "0")
        garbled = any(not _is_glue(term) for term in head) or (kind == "read" and not rest)
        garbled = garbled or sentence[-1].means("stop", "question")
        yield Statement(text[sentence[0].start : taken], kind, rest, links, garbled, inbox)


def _sets_off(term: Term) -> bool:
    return term.means("joint", "label") or term.head == "("


def _is_glue(term: Term) -> bool:
    return any(term.means(kind) for kind in ("link", "filler", "joint", "stop", "marker"))


def with_ruling(consent: Consent, statement: Statement, label: str, edit: int) -> Consent:
    """A later ruling on a post wins over an earlier one."""
    consent = replace(consent, voided=statement.kind == "void", given_in=(*consent.given_in, label))
    match statement.kind:
        case "allow":
            return replace(consent, allowed=True)
        case "confirm":
            return replace(consent, confirmed=True)
        case "read":
            return replace(consent, reading=statement.rest)
        case "edit":
            return replace(consent, edit=edit)
    return consent


def judge(
    game: Game,
    glossary: Glossary,
    readings: Readings,
    message: Message,
    hearing: Hearing,
    statement: Statement,
    targets: list[str] | None,
) -> None:
    """`targets` are the posts that the statement names, or None if one could not be found."""
    rule = game.gm_rule
    if statement.garbled:
        raise Question(rule, "ruling.garbled", example=say(f"ruling.example.{statement.kind}"))
    if statement.kind in ABOUT_A_POST:
        if not targets:
            raise Question(rule, "ruling.no_post")
        hearing.note(rule, f"ruling.{statement.kind}", posts=[PostLink(t) for t in targets])
    elif statement.kind == "adjust":
        game.adjust(hearing, statement.rest)
    elif statement.kind == "word":
        glossary.teach(hearing, rule, statement.rest)
    elif statement.kind == "skip":
        for player in _players(game, readings, statement.rest):
            game.skip(message, hearing, player)
    else:
        _rebind(game, readings, hearing, statement.rest)


def player_names(players: Mapping[str, object], *parents: Lexicon) -> Lexicon:
    lexicon = Lexicon(*parents)
    for name in players:
        lexicon.learn_name(name, Sense("player", name))
    return lexicon


def _players(game: Game, readings: Readings, words: str) -> list[str]:
    named = readings.of(f"players {words}", list[str], lambda: _read_players(game, words))
    if not named or not game.players().keys() >= set(named):
        raise Question(game.gm_rule, "ruling.no_player", players=list(game.players()))
    return named


def _read_players(game: Game, words: str) -> list[str]:
    if words.rstrip(".") in game.players():
        return [words.rstrip(".")]
    terms = player_names(game.players(), _lexicon()).read(words.partition("(")[0])
    found = fit([Slot("who", "player", many=True)], chunks(next(sentences(terms), []), ()))
    named = found.each("who")
    unclear = found.unexplained or any(len(names) > 1 for names in named)
    return [] if unclear else [names[0] for names in named]


def _rebind(game: Game, readings: Readings, hearing: Hearing, words: str) -> None:
    name, _, trip = words.rpartition(" ")
    if not name or not trip:
        raise Question(game.gm_rule, "ruling.no_trip")
    player, *others = _players(game, readings, name.rstrip(" :—-"))
    holder = next((who for who, held in game.players().items() if held == trip), player)
    if others or holder != player:
        raise Refusal(game.gm_rule, "ruling.trip_taken", who=holder)
    game.rebind(hearing, player, trip)
    hearing.announce(game.gm_rule, "ruling.trip", who=player, trip=trip)
