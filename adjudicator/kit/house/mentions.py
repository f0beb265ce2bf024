"""The words of a post that house rules care about: their verbs, things, players and stations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from rapidfuzz.distance import OSA

from adjudicator.kit.declared import terms as declared_terms
from adjudicator.kit.house import words
from adjudicator.kit.house.program import Action
from adjudicator.kit.house.world import World
from adjudicator.reading.deeds import verbatim
from adjudicator.reading.lexicon import Lexicon, Sense, Term, prose_words
from adjudicator.reading.morphology import Part, analyse, forms
from adjudicator.reading.nicks import with_nicks
from adjudicator.reading.tokens import fold, stem

# Kinds of sense: a word that a rule names, a whole thing or option, and a verb that may be meant.
WORD, THING, DEED, TEXT = "house.word", "house.thing", "house.deed", "house.text"
# The game's own vocabulary has this verb too; or it brings in a proposal.
SHARED, PROPOSING = Sense("house.game", "verb"), Sense("house.game", "proposing")
# A vote or a reply, which is an order of the game's when it stands by itself.
ANSWER = Sense("house.game", "answer")
# The game's own vocabulary has this word, in any sense.
FAMILIAR = Sense("house.game", "word")
VERB = Sense("verb", "any")
_SHORTEST_STEM, _SHORTEST_MENDED, _LONGEST_ANSWER = 4, 6, 3
_SHORTEST_KINSHIP = 5


@lru_cache(maxsize=1 << 14)
def is_form(said: str, word: str) -> bool:
    same_stem = stem(said) == stem(word) and len(stem(word)) >= _SHORTEST_STEM
    return said == word or same_stem or said in forms(word)


@cache
def _synonyms(verb: str) -> tuple[str, ...]:
    rows = words.table("reading")["synonyms"]
    return tuple(one for row in rows if not set(row).isdisjoint(forms(verb)) for one in row)


def _is_verb(word: str) -> bool:
    return analyse(word, as_verb=True).part in (Part.VERB, Part.INFINITIVE)


@lru_cache(maxsize=1 << 14)
def _means_verb(said: str, verb: str) -> bool:
    if said in forms(verb) or said == verb:
        return True
    if not _is_verb(said):
        is_own = not _is_verb(verb) and is_form(said, verb)
        return is_own or any(said == one for one in _synonyms(verb))
    bare = [said, *(said.removeprefix(one) for one in words.table("reading")["prefixes"])]
    is_synonym = any(said in forms(one) for one in _synonyms(verb))
    aspects = [verb, *(verb.replace(*pair) for pair in words.table("reading")["aspect"].items())]
    return is_synonym or any(is_form(one, aspect) for one in bare for aspect in aspects)


def _resembles(said: str, word: str) -> bool:
    """A slip of one letter, another prefix or suffix, or the verb's noun."""
    if len(said) < _SHORTEST_MENDED:
        return False
    if said[:_SHORTEST_KINSHIP] == word[:_SHORTEST_KINSHIP] and analyse(said).part is Part.NOUN:
        return True
    if not analyse(said).listed and any(
        OSA.distance(said, one) == 1 for one in (word, *forms(word))
    ):
        return True
    root = stem(word)[: max(_SHORTEST_STEM, len(stem(word)) - 1)]
    is_akin = said.startswith(root) or any(said[cut:] in forms(word) for cut in (1, 2, 3))
    return _is_verb(said) and len(word) > _SHORTEST_STEM and is_akin


def phrase_of(name: str) -> tuple[str, ...]:
    return tuple(map(fold, words.key(name).replace("-", "_").split("_")))


@dataclass
class Finder:
    world: World[Any]
    # The game's own.
    lexicon: Lexicon

    def __post_init__(self) -> None:
        world = self.world
        programs = world.programs().items()
        self.actions = [(rule, one) for rule, program in programs for one in program.actions]
        self.things = world.things()
        self._facts = {name: one.sense for name, one in world.dialect.facts.items() if one.sense}
        wordings = [wording for _, one in self.actions for wording in one.wordings if wording]
        self._verbs = list(dict.fromkeys(wording[0] for wording in wordings))
        self._literals = list(dict.fromkeys(word for one in wordings for word in one[1:]))
        phrases = [
            (phrase_of(spelling), key)
            for key, thing in self.things.items()
            for spelling in (key, *thing.synonyms)
        ]
        options = (one for _, action in self.actions for one in self.options(action))
        phrases += [(phrase_of(one), self.key_of(one)) for one in options]
        self._phrases = sorted(dict.fromkeys(phrases), key=lambda pair: -len(pair[0]))

    def actions_of(self, verb: Term) -> Iterator[tuple[int, Action]]:
        for rule, action in self.actions:
            if any(verb.means(DEED, word) for one in action.wordings for word in one[:1]):
                yield rule, action

    def options(self, action: Action) -> Iterator[str]:
        return (one for argument in action.arguments for one in argument.options)

    def key_of(self, option: str) -> str:
        return words.declined(option, [*self.things, *self._facts]) or words.key(option)

    def is_new(self, key: str) -> bool:
        """Whether the game itself has no such thing."""
        return key not in self._facts

    def terms(self, text: str, speaker: str | None) -> list[Term]:
        players = tuple(self.world.owners(words.PLAYER))
        found = declared_terms.read(text, with_nicks(players, prose_words()), players)
        theirs = self.lexicon.read(text, guess=True)
        found = [_sure_if_diminutive(one, text) for one in self._with_names(found, theirs)]
        found = self._with_quotes(self._with_things(found, text), text)
        senses = {one.start: one.senses for one in theirs if not one.guessed}
        found = [self._marked(one, text, senses.get(one.start, ()), speaker) for one in found]
        return _with_verbs(found)

    def _with_names(self, found: list[Term], theirs: Sequence[Term]) -> list[Term]:
        """The game knows its stations and goods, and their short names, better than we do."""
        for term in theirs:
            named = [one for one in term.senses if one.kind in ("station", "player")]
            spelt = [" ".join(one) for one in term.senses]
            keys = [key for key, sense in self._facts.items() if sense in spelt]
            is_known = any(one.start == term.start and _is_name(one) for one in found)
            if (named or keys) and not (term.guessed and (is_known or not named)):
                own = replace(term, senses=(*named, *(Sense(THING, key) for key in keys)))
                kept = (one for one in found if one.end <= term.start or one.start >= term.end)
                found = sorted([*kept, own], key=lambda one: one.start)
        return found

    def _with_things(self, found: list[Term], text: str) -> list[Term]:
        said = [fold(text[one.start : one.end]) for one in found]
        merged, at = [], 0
        while at < len(found):
            term = found[at]
            fitting: list[tuple[tuple[str, ...], str]] = []
            for phrase, key in self._phrases if not _is_name(term) else ():
                some = said[at : at + len(phrase)]
                is_longest = not fitting or len(phrase) == len(fitting[0][0])
                if len(some) == len(phrase) and is_longest and _spells(some, phrase):
                    fitting.append((phrase, key))
            length = len(fitting[0][0]) if fitting else 1
            keys = list(dict.fromkeys(key for _, key in fitting) or term.values(THING))
            if keys:
                spelt = [*said[at : at + length], *(one for key in keys for one in phrase_of(key))]
                literals = [one for one in self._literals if any(is_form(w, one) for w in spelt)]
                senses = (*(Sense(THING, key) for key in keys), *(Sense(WORD, w) for w in literals))
                term = Term(senses, said[at], term.start, found[at + length - 1].end)
            merged.append(term)
            at += length
        return merged

    def _with_quotes(self, found: list[Term], text: str) -> list[Term]:
        """A thing or a name may stand in quotes. Any other quote is a text, and no order."""
        for start, end in verbatim.quotes(text):
            inside = [one for one in found if start < one.start < end - 1]
            kept = [one for one in found if not start <= one.start < end]
            is_name = len(inside) == 1 and (inside[0].means(THING) or _is_name(inside[0]))
            quote = Term((Sense(TEXT, text[start + 1 : end - 1]),), text[start], start, end)
            found = sorted([*kept, *(inside if is_name else [quote])], key=lambda one: one.start)
        return found

    def _marked(self, term: Term, text: str, theirs: Sequence[Sense], speaker: str | None) -> Term:
        said, dialect = fold(text[term.start : term.end]), self.world.dialect
        if said in words.table("reading")["self"] and speaker:
            return replace(term, senses=(*term.senses, Sense("house.self", speaker)))
        if times := words.table("reading")["counts"].get(said):
            return replace(term, senses=(Sense("number", str(times)), Sense("house.times", "")))
        if _is_name(term) or term.means(TEXT):
            return term
        game = [one for one in theirs if {one.kind, " ".join(one)} & set(dialect.verbs)]
        deeds = [one for one in self._verbs if _means_verb(said, one)]
        # «Отсыплю» is «передаю» to the game, and so it is to a house rule.
        deeds = deeds or [
            verb
            for verb in (self._verbs if game and _is_verb(said) else ())
            if any(sense in game for one in self.lexicon.read(verb) for sense in one.senses)
        ]
        literals = [one for one in self._literals if is_form(said, one)]
        guessed = not (deeds or literals or game or (term.senses and not term.guessed))
        deeds += [one for one in self._verbs if guessed and _resembles(said, one)]
        own = [*(Sense(DEED, one) for one in deeds), *(Sense(WORD, one) for one in literals)]
        # «Буду» stays what it is in prose, unless it leads its clause.
        is_prose = not own or (term.means("filler", "light") and not term.guessed)
        kept = [one for one in term.senses if is_prose or one.kind in (THING, WORD)]
        own += [SHARED] * bool(game)
        is_vote = any({one.kind, " ".join(one)} & set(dialect.answers) for one in theirs)
        is_ours = is_vote or any(map(self.is_new, term.values(THING)))
        own += [FAMILIAR] * bool(theirs and not is_ours and (literals or term.means(WORD)))
        own += [PROPOSING] * any(" ".join(one) in dialect.proposing for one in theirs)
        is_answer = not (term.means("mood") or term.means("correction"))
        own += [ANSWER] * (is_answer and is_vote)
        if not own:
            return term
        is_guess = guessed if deeds else term.guessed and not literals
        return replace(term, senses=(*kept, *own), head=said, literal=False, guessed=is_guess)


def is_new_word(term: Term) -> bool:
    """An action has it in its wording, and the game has no use for it."""
    return term.means(WORD) and FAMILIAR not in term.senses


def is_detail(term: Term) -> bool:
    return any(map(term.means, ("player", "station", "number", THING)))


def is_deed(term: Term) -> bool:
    """A verb in the first person, whatever it means."""
    return not _is_name(term) and analyse(term.head, as_verb=True).person == 1


def _is_name(term: Term) -> bool:
    return not term.guessed and (term.means("player") or term.means("station"))


def _sure_if_diminutive(term: Term, text: str) -> Term:
    """«Копеечке» is no guess where only one nick begins so."""
    names = term.values("player")
    is_own = len(names) == 1 and text[term.start].isupper() and not analyse(term.head).proper
    is_sure = is_own and term.head[:_SHORTEST_STEM] == fold(names[0])[:_SHORTEST_STEM]
    return replace(term, guessed=False) if term.guessed and is_sure else term


def _spells(said: Sequence[str], phrase: Sequence[str]) -> bool:
    return all(map(is_form, said, phrase)) or all(map(is_form, said[::-1], phrase))


def _weakness(term: Term) -> int:
    """«Буду рыбачить», «делаю ставку», «беру меч»."""
    if _is_verb(term.head):
        return 2 * term.means("filler", "light")
    return 1 if term.means(DEED) and not term.means(THING) else 3


def _with_verbs(found: list[Term]) -> list[Term]:
    """One verb leads each stretch between commas: the first of the strongest."""
    stretches: list[list[int]] = [[]]
    for at, term in enumerate(found):
        if term.means("joint") or term.means("stop"):
            stretches.append([])
        else:
            stretches[-1].append(at)
    led = False
    for whole in stretches:
        some = [n for n in whole if found[n].means(DEED) or SHARED in found[n].senses]
        if not (some or any(_is_name(found[n]) or found[n].means(THING) for n in whole)):
            some = [n for n in whole if ANSWER in found[n].senses and len(whole) < _LONGEST_ANSWER]
            some = [n for n in some if not found[n].means(WORD)]
            for n in some:
                found[n] = replace(found[n], senses=(SHARED,))
        if not some and any(is_new_word(found[n]) for n in whole):
            some = [n for n in whole if is_deed(found[n]) and not is_detail(found[n])]
            some = [n for n in some if not found[n].means(WORD)]
        if not some:
            continue
        lead = min(some, key=lambda n: _weakness(found[n]))
        term = found[lead]
        describes = led and not _is_verb(term.head) and (term.means(THING) or term.means(WORD))
        opens = not lead or found[lead - 1].means("stop")
        if opens or not describes:
            kept = (one for one in term.senses if one.kind.startswith("house."))
            found[lead], led = replace(term, senses=(VERB, *kept)), True
    return found
