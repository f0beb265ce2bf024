"""Free prose to a plain wording, as the GM's own «Читать … так» would give it.

The model proposes plain wordings. Each is heard on trial, and the model then weighs the results.
A post is reworded only where one result is far likelier than all others; if not, the GM is asked.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from adjudicator.engine.court import Court
from adjudicator.engine.messages import Message
from adjudicator.kit import dice, parts
from adjudicator.kit.conversation import phrases_in
from adjudicator.kit.parts import Rewording
from adjudicator.kit.trials import Trials
from adjudicator.reading.model import deciding, forms, ranking, weights
from adjudicator.reading.model.background import Background
from adjudicator.reading.model.options import Options
from adjudicator.reading.model.passage import Passage
from adjudicator.reading.model.plans import plans
from adjudicator.reading.model.ranking import Candidate, Result, Row
from adjudicator.reading.model.weights import Weights
from adjudicator.reading.tokens import spelling
from adjudicator.text.phrases import Catalogue, Phrase, Series, say

# A suggestion less likely than this is not worth the GM's time.
_LEAST_SUGGESTED = 0.002
_REMOTE, _EVEN = 0.3, 0.5
_MOST_SUGGESTIONS = 4
_VAGUE = frozenset({"reading.unknown", "reading.unexplained", "reading.hedged"})


@dataclass
class Study:
    """One part of one post, in the position where it is heard."""

    package: str
    court: Court
    hear: Callable[[Message], None]
    background: Background
    message: Message
    part: int
    # The post's texts as they will be heard: those before this part, and no later ones.
    settled: list[str]

    @cached_property
    def _trials(self) -> Trials:
        return Trials(self.court, self.hear, self.background)

    def tried(self, words: str, instead: Message | None = None) -> Result:
        texts = [words if at == self.part else one for at, one in enumerate(self.settled)]
        message = parts.with_texts(instead or self.message, texts)
        return self._trials.result(message, secret=self.part != parts.OPEN)

    @cached_property
    def written(self) -> Result:
        return self.tried(parts.texts(self.message)[self.part])

    @cached_property
    def options(self) -> Options:
        message, is_open = self.message, self.part == parts.OPEN
        shapes = " ".join(str(dice.shape(roll)) for roll in message.rolls if is_open)
        own = [*self.background.facts, "open" if is_open else "secret"]
        facts = [*own, f"dice {shapes}", *(f"{one}, dice {shapes}" for one in own)]
        facts += ["files"] * bool(message.post.files) + ["links"] * bool(message.links)
        facts += ["has secret"] * (is_open and message.has_secret)
        facts += [f"grammar {key}" for key in (*self.written.signs, self.written.status)]
        facts += [f"grammar {one.key}" for one in phrases_in(list(self.written.readings))]
        passage = Passage.of(parts.stretches(message, self.part), self.background.lexicon)
        return Options(forms.of(self.package), passage, self.background, facts, message.post.name)

    def candidates(self, first: Weights) -> tuple[list[Candidate], list[Row]]:
        """With the features by which they are ranked."""
        likely, unclear = plans(self.options, first)
        tried = [(plan, self.tried(plan.words)) for plan in likely]
        # A wording that the grammar cannot read is a wrong mix of details.
        tried = [
            pair for pair in tried if "reading.unknown" not in pair[1].signs or not pair[0].orders
        ]
        found = ranking.candidates(self.written, tried)
        counts = self.background.counts()
        return found, ranking.rows(self.options, self.written, found, counts, unclear)

    def rewording(self) -> Rewording | None:
        """None leaves the part to the grammar."""
        if self._is_as_told():
            return None
        found, rows = self.candidates(weights.of(self.package, "plans"))
        return self.decided(found, rows, ranking.chances(rows, weights.of(self.package, "ranks")))

    def _is_as_told(self) -> bool:
        """The post is nothing but the referee's own wording of what the grammar reads in it."""
        if self.written.status == "question" or not self.written.readings:
            return False
        told = Catalogue(self.package).text(Series(" ", self.written.readings))
        posted = (text for text, _ in parts.stretches(self.message, self.part))
        return spelling(told) == spelling("".join(posted))

    def decided(
        self, found: list[Candidate], rows: list[Row], chances: list[float]
    ) -> Rewording | None:
        posted = spelling(self.options.passage.text)
        own = (plan for one in found if one.as_written for plan in one.plans)
        if any(plan.orders and spelling(plan.words) == posted for plan in own):
            # The post is one of the plain wordings, letter for letter.
            return None
        at = deciding.taken(found, rows, chances, self.options.forms, self.options.manner)
        if at is not None:
            return None if found[at].as_written else Rewording(self.part, found[at].plans[0].words)
        ranked = sorted(zip(chances, found, strict=False), key=lambda pair: -pair[0])
        return self._question([pair for pair in ranked if pair[1].result.readings])

    def _question(self, ranked: list[tuple[float, Candidate]]) -> Rewording | None:
        """None where the grammar's own question is as good."""
        if not ranked:
            return None
        (chance, first), written = ranked[0], self.written
        if written.status == "question":
            is_pointed = written.readings or not _VAGUE.issuperset(written.signs)
            asks_too = first.result.status == "question"
            if chance < _LEAST_SUGGESTED or (is_pointed and (asks_too or chance < _EVEN)):
                return None
        likely = [first, *(one for p, one in ranked[1:] if p >= _LEAST_SUGGESTED)]
        readings = [one.result.readings for one in likely[:_MOST_SUGGESTIONS]]
        readings += [(one,) for one in written.offers[:3]]
        worded, catalogue = dict[str, Phrase](), Catalogue(self.package)
        for whole in (say("text", text=Series(". ", one)) for one in readings):
            worded.setdefault(catalogue.text(whole), whole)
        told = list(worded.values())
        words = parts.texts(self.message)[self.part] if first.as_written else first.plans[0].words
        return Rewording(self.part, words, told, remote=chance < _REMOTE)
