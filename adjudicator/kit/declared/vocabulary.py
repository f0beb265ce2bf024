"""What a game declares in order to have its posts read."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from adjudicator.engine.court import Court
from adjudicator.engine.messages import Message
from adjudicator.kit.declared.judge import DeclaredJudge, Obey
from adjudicator.kit.declared.reader import DeclaredReader
from adjudicator.kit.declared.verbs import THING, Verb
from adjudicator.reading.lexicon import Lexicon, Sense, prose_words


class Vocabulary:
    """It holds no state of a game, so one serves them all."""

    def __init__(
        self,
        verbs: Mapping[str, Sequence[str]],
        things: Mapping[str, Mapping[str, Sequence[str]]] | None = None,
        units: Sequence[str] = (),
    ) -> None:
        things = things or {}
        self._verbs = {name: Verb(name, wordings, things) for name, wordings in verbs.items()}
        words = {name: verb.words for name, verb in self._verbs.items()}
        self._lexicon = Lexicon(prose_words()).learn({"verb": words, "filler": {"unit": units}})
        for kind, named in things.items():
            for name, others in named.items():
                spellings = [name, others] if isinstance(others, str) else [name, *others]
                self._lexicon.learn({THING + kind: {name: spellings}})
                for spelling in spellings:
                    self._lexicon.learn_name(spelling, Sense(THING + kind, name))

    def hear(self, court: Court, message: Message, players: Collection[str], obey: Obey) -> None:
        """Call `obey` for each order of the post, in a hearing of its own, or ask the GM."""
        reader = DeclaredReader(self._verbs, self._lexicon, tuple(players))
        DeclaredJudge(court, reader, obey).hear(message)
