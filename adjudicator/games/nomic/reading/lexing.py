"""Text to items."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache

from adjudicator.games.nomic.reading import lists
from adjudicator.games.nomic.reading.items import (
    CHANGES,
    Form,
    Item,
    Items,
    Kind,
    of,
    spoken,
    words,
)
from adjudicator.games.nomic.state.position import Position
from adjudicator.reading.lexicon import Lexicon, Sense, Term, prose_words
from adjudicator.reading.morphology import Part, analyse, is_russian
from adjudicator.reading.nicks import with_nicks
from adjudicator.reading.russian import endings, letters
from adjudicator.reading.tokens import GAP, fold, stem
from adjudicator.text import resources

_CLOSERS = {"«": "»", '"': '"', "“": "”", "„": "“"}
_LONGEST_LIST = 9
_LONGEST_LEAD = 5
_PACKAGE = "adjudicator.games.nomic"


@cache
def vocabulary() -> Lexicon:
    return Lexicon(prose_words()).learn_words(_PACKAGE, "words")


def word_for(meaning: str) -> str:
    table = resources.table(_PACKAGE, "words.ru.toml")
    return str((table["role"] | table["word"] | table["verb"])[meaning][0]).removeprefix("=")


def lexicon(position: Position) -> Lexicon:
    names = {*position.players, *(one.name for one in position.applications)}
    return with_nicks(tuple(sorted(names)), vocabulary())


def read(text: str, position: Position, *, mend: bool = True, guess: bool = False) -> list[Item]:
    """`mend` reads a typo that can be only one word; `guess` also takes a mere likeness."""
    items: list[Item] = []
    known = lexicon(position)
    for at, term in enumerate(known.read(text, guess=mend)):
        if term.guessed and not guess:
            term = replace(
                term, senses=_respelt_nick(term, text, known) or (Sense("role", "typo"),)
            )
        elif mend and not term.senses:
            term = replace(term, senses=_respelt_nick(term, text, known))
        if term.head == "1,2" and mend:
            # Two slots, as in «1,2 за», and no fraction.
            items.append(Item(Kind.NUMBER, ("1",), "1", term.start, term.start + 1))
            term = Term((Sense("number", "2"),), "2", term.end - 1, term.end)
        if term.head.startswith("!") and (owner := _owner(term.head, position)):
            term = term.only("player", owner)
        items.append(_item(text, term, at))
        _join(text, items)
    return _punctuated(text, lists.numbered(list(_quoted(text, items))))


@lru_cache(maxsize=1)
def moods_of(text: str) -> frozenset[str]:
    return frozenset(mood for term in vocabulary().read(text) for mood in _moods(term))


def _owner(trip: str, position: Position) -> str | None:
    return next((name for name, one in position.players.items() if one.trip == trip), None)


def _item(text: str, term: Term, at: int) -> Item:
    roles = _roles(term)

    def made(kind: Kind, values: tuple[str, ...] = ()) -> Item:
        return Item(kind, values, term.head, term.start, term.end, roles)

    word, deeds = term.values("word"), term.values("verb")
    # A nick that is also a word of the game is the player's when it is written as a name.
    if term.means("player") and (not (word or deeds) or (text[term.start].isupper() and at)):
        return made(Kind.PLAYER, term.values("player"))
    if word and deeds[:1] != word[:1]:
        deed = deeds[0] if deeds and word[0] in CHANGES else None
        return replace(made(Kind.WORD, word), deed=deed)
    form = _form(term) if deeds else None
    if word or form:
        return replace(made(Kind.WORD, deeds), form=None if word and form is Form.COMMAND else form)
    if deeds:
        return made(Kind.UNKNOWN)
    if term.means("harmless"):
        return made(Kind.GLUE)
    if said := _moods(term):
        return made(Kind.MOOD, said)
    for kind in (Kind.NUMBER, Kind.DICE, Kind.NEGATION, Kind.STOP):
        if values := term.values(kind.name.lower()):
            return made(kind, values)
    if {"before", "after", "now"} & set(term.values("report")):
        return made(Kind.REPORT)
    if term.head in (",", "(", GAP) or ("and" in roles and term.head != "+"):
        return made(Kind.JOINT)
    glue = any(term.means(kind) for kind in ("filler", "marker", "joint", "quote", "link", "chat"))
    return made(
        Kind.GLUE if glue and not ("weighty" in roles or _is_someone(term)) else Kind.UNKNOWN
    )


def _is_someone(term: Term) -> bool:
    """«Соседям» and «брату» are a faction's own people in other games, but here may be a target."""
    if term.means("filler", "self") and not term.literal:
        return analyse(term.head).part is Part.NOUN
    return term.means("filler", "others")


def _roles(term: Term) -> frozenset[str]:
    """Nomic's own, and those that the words shared by every game imply."""
    implied = {
        "reason": term.means("mood", "reason"),
        "correction": bool(set(term.values("correction")) - {"cancel"}),
        "weighty": term.means("vague") and not term.means("harmless"),
        "and": term.means("mood", "then") or (term.means("joint") and term.head.isalpha()),
    }
    return frozenset([*term.values("role"), *(role for role in implied if implied[role])])


def _moods(term: Term) -> tuple[str, ...]:
    said = tuple(mood for mood in term.values("mood") if mood not in ("reason", "then"))
    return ("correction",) if term.means("correction") and not said else said


def _respelt_nick(term: Term, text: str, known: Lexicon) -> tuple[Sense, ...]:
    forms, word = resources.table(_PACKAGE, "nicks.ru.toml"), term.head
    if word.isascii():
        # «Bepe» in Latin look-alikes, which fold only beside a Russian letter.
        twin = fold(word + letters("alphabet")[-1])[:-1]
        return tuple(one for one in known.read(twin)[0].senses if one.kind == "player")
    if clipped := _clipped_nick(term, text, known):
        return clipped
    roots = [stem(word).removesuffix(one) for one in forms["suffixes"] if stem(word).endswith(one)]
    # «Копеечка» is a word, but «Громуля» can only be a name.
    if not roots or (analyse(word).listed and text[term.start].islower()):
        return ()
    nicks = (known.read(root + ending) for root in roots if root[2:] for ending in forms["endings"])
    found = {sense for [one, *_] in nicks for sense in one.senses if sense.kind == "player"}
    return tuple(sorted(found))


def _clipped_nick(term: Term, text: str, known: Lexicon) -> tuple[Sense, ...]:
    """«Передаю Копе»: only a capital inside a sentence shows that it is a name."""
    root, earlier = stem(term.head), text[: term.start].rstrip(" ")
    if not (root[2:] and text[term.start : term.end].istitle() and earlier[-1:].isalnum()):
        return ()
    fitting = {one for [name, *_], one in known.names if name.startswith(root)}
    return tuple(sorted(one for one in fitting if one.kind == "player"))


def _form(term: Term) -> Form | None:
    """None for a gerund or the like, which orders nothing."""
    word = term.head
    if not is_russian(word):
        if term.literal or word.endswith("ing") or not word.endswith(("s", "ed")):
            return Form.FIRST_PERSON
        return Form.PAST if word.endswith("ed") else Form.THIRD_PERSON
    if term.literal:
        return Form.FIRST_PERSON
    known = analyse(word, as_verb=True)
    if known.part is Part.INFINITIVE or (
        known.person == 3 and word.endswith(endings("reflexive_third"))
    ):
        return Form.IMPERSONAL
    if known.part is Part.VERB and (known.past or known.person == 3):
        return Form.PAST if known.past else Form.THIRD_PERSON
    if known.part is Part.PREDICATE and known.past:
        return Form.PARTICIPLE
    if known.command:
        return Form.COMMAND
    misspelt = not known.listed and known.part is not Part.VERB
    return Form.FIRST_PERSON if known.person == 1 or misspelt else None


def _join(text: str, items: list[Item]) -> None:
    """Make one item of the last few, if they are «2к6», «d10» or «двадцать пять»."""
    # «4 (четыре)»
    if [one.head for one in items[-3::2]] == ["(", ")"] and len(items) > 3:
        repeated = items[-2].number is not None and items[-2].values == items[-4].values
        if repeated and items[-2].head.isalpha():
            del items[-3:]
    if len(items) < 2 or (units := items[-1].number) is None:
        return
    first, last = items[-2:]
    if "die" in first.roles and first.end == last.start:
        counted = len(items) > 2 and items[-3].number and items[-3].end == first.start
        length = 3 if counted else 2
        start = items[-length].start
        items[-length:] = [Item(Kind.DICE, (text[start : last.end],), "d", start, last.end)]
    elif "times" in first.roles and not of(Kind.NUMBER, items[-4:-2]):
        # After another number it would multiply.
        del items[-2]
    elif _is_one_numeral(first.number or 0, units) and (first.head + last.head).isalpha():
        items[-2:] = [replace(first, values=(str(int(first.values[0]) + units),), end=last.end)]


def _is_one_numeral(round_number: int, units: int) -> bool:
    if round_number % 100 == 0:
        return 0 < units < 100 <= round_number
    return round_number % 10 == 0 and round_number % 100 >= 20 and units < 10


def _quoted(text: str, items: Items) -> Iterator[Item]:
    """A quotation is one item, unless it is just a name such as «Дикая магия»."""
    at = 0
    while at < len(items):
        end = _closing(items, at)
        inside = items[at + 1 : end or 0]
        if end and (len(inside) > 1 or of(Kind.UNKNOWN, inside) or _is_rule_text(items, at)):
            quotation = " ".join(text[items[at].end : items[end].start].split())
            yield Item(Kind.TEXT, (quotation,), "«", items[at].start, items[end].end)
            at = end
        else:
            yield items[at]
        at += 1


def _is_rule_text(items: Items, opening: int) -> bool:
    """After «ввести правило» or «изложить правило 205 так:», even one word of the game is text."""
    lead = items[max(0, opening - _LONGEST_LEAD) : opening]
    if not lead or items[opening + 1].kind is not Kind.WORD:
        return False
    enacts = [item.word for item in spoken(lead)[-2:]] == ["enact", "rule"]
    return enacts or (lead[-1].head == ":" and words(lead) >= {"amend", "rule"})


def _closing(items: Items, opening: int) -> int | None:
    mark, depth = items[opening].head, 1
    for at in range(opening + 1, len(items)) if mark in _CLOSERS else ():
        depth += -1 if items[at].head == _CLOSERS[mark] else items[at].head == mark
        if not depth:
            return at
    return None


def _punctuated(text: str, items: list[Item]) -> list[Item]:
    """The full stops of «1. Отменить 211» and «2 ед. урона» end nothing."""
    for at, mark in enumerate(items[1:], 1):
        last, following = items[at - 1], items[at + 1 : at + 2]
        opens_line = at == 1 or items[at - 2].head in ("\n", ":", ";", GAP)
        if mark.head in ".)" and following and 0 < (last.number or 0) <= _LONGEST_LIST:
            in_line = mark.head == ")" and items[at - 2].kind in (Kind.STOP, Kind.JOINT)
            if (opens_line or in_line) and items[at - 2].head != "(" and following[0].head != "\n":
                items[at - 1] = replace(last, roles=frozenset({"bullet"}))
            elif items[at - 2].word != "propose":
                continue
        elif (
            mark.head != "."
            or "clipped" not in last.roles
            or (following and following[0].word and text[following[0].start].isupper())
        ):
            continue
        items[at] = replace(mark, kind=Kind.GLUE, values=())
    return items
