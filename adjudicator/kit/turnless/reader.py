"""Reading the players' deeds and the GM's rulings."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from adjudicator.engine.messages import Message
from adjudicator.kit.orders import verbs_in
from adjudicator.kit.reader import Reader, Reading, Text
from adjudicator.kit.turnless.orders import TurnlessOrder
from adjudicator.reading.deeds.reader import Parser
from adjudicator.reading.deeds.verbatim import is_glue
from adjudicator.reading.deeds.words import Deed, Word
from adjudicator.reading.lexicon import Lexicon, grammar_words
from adjudicator.reading.model.background import Background
from adjudicator.text import resources


@cache
def vocabulary(package: str, name: str) -> Lexicon:
    shared = resources.table("adjudicator.reading", "deeds.ru.toml")["words"]
    return Lexicon(grammar_words()).learn(shared).learn(resources.table(package, name))


@cache
def verbs_of(package: str) -> dict[str, type[TurnlessOrder]]:
    """The likelier first, as the catalogue has them."""
    found = verbs_in(f"{package}.orders", TurnlessOrder)
    ranked = resources.table(package, "say.ru.toml")["order"]
    return {verb: found[verb] for verb in ranked} | found


class TurnlessReader(Reader[Deed]):
    result = Reading[Deed]

    def __init__(
        self,
        package: str,
        with_names: Callable[[Lexicon], Lexicon],
        background: Callable[[Message], Background],
    ) -> None:
        self.package, self.with_names, self.verbs = package, with_names, verbs_of(package)
        self.model, self._background = package, background

    def background(self, message: Message) -> Background:
        return self._background(message)

    def lexicon(self) -> Lexicon:
        return self.with_names(vocabulary(self.package, "words.ru.toml"))

    def read(self, text: Text) -> Reading[Deed]:
        wordings = {name: verb.wording for name, verb in self.verbs.items()}
        parse = Parser(
            wordings, self.lexicon(), text.words, text.message.player, text.marked
        ).read()
        return Reading(parse.orders, parse.doubts)

    def read_decree(self, words: str, verb: str) -> Deed:
        terms = self.with_names(vocabulary(self.package, "rulings.ru.toml")).read(words)
        terms = [term for term in terms if not term.means("filler", "gap")]
        if not verb and terms and terms[0].means("decree"):
            [verb] = terms.pop(0).values("decree")
        spelt = [Word(term, words[term.start : term.end]) for term in terms if not is_glue(term)]
        loose = [word.text for word in spelt if not word.term.senses]
        return Deed(verb, words, [word for word in spelt if word.term.senses], "", loose)
