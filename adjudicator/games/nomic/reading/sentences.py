"""Sentences to proposals, clauses and a ballot, with talk set aside."""

from __future__ import annotations

from dataclasses import dataclass, field

from adjudicator.games.nomic.reading import (
    chaining,
    clauses,
    details,
    proposals,
    prose,
    remarks,
    senses,
    talk,
    votes,
)
from adjudicator.games.nomic.reading.items import (
    Item,
    Items,
    Kind,
    acts,
    cut,
    has,
    numbers,
    of,
    spoken,
    words,
    written,
)
from adjudicator.games.nomic.reading.remarks import COMMON
from adjudicator.games.nomic.reading.said import Said, TextContext, UnclearError
from adjudicator.games.nomic.reading.talk import Talk
from adjudicator.kit.reader import Reading
from adjudicator.text.phrases import first_quoted, say

# How far ahead to look for the words that open a proposal.
_LONGEST_OPENING = 60
# These are orders with neither a verb nor a number, unlike the «Дикая магия» of «… — имба».
_PLAIN = ("end", "close", "join", "object", "duel", "guess")
_WITH_A_DUEL_DIE = ("duel", "damage", "defence", "roll", "transfer")


@dataclass(slots=True)
class Sentences:
    context: TextContext
    reading: Reading[Said] = field(default_factory=Reading)
    # Each clause's items, and whether it is a proposal.
    parts: list[tuple[list[Item], bool]] = field(default_factory=list)
    ballot: list[Item] = field(default_factory=list)
    story: list[Items] = field(default_factory=list)
    # Words that are idle alone, but may bear on an order in the same post.
    loose: list[Items] = field(default_factory=list)
    talked: bool = False
    # Under a heading such as «Предложения:».
    listing: bool = False

    def read(self, found: Items) -> Reading[Said]:
        for sentence in cut(found, Kind.STOP):
            if spoken(sentence) or self.context.secret:
                self._sentence(sentence)
        # In a list of all sorts of orders, a line's number is no proposal's slot.
        mixed = any(has("bullet", part) and not proposes for part, proposes in self.parts)
        for part, proposes in self.parts:
            part = [item for item in part if not (mixed and "bullet" in item.roles)]
            try:
                self._proposal(part) if proposes else self._clause(part)
            except UnclearError as unclear:
                self.reading.doubts.append(unclear.phrase)
        self._vote()
        if self.loose and self.context.marked and self.reading.orders:
            self._doubt("reading.hedged", self.loose[0])
        # Story may stand beside an order. Alone, it may be an order in words that we lack.
        explained = self.reading.orders or self.talked or self.context.rolled
        if self.story and self.context.marked and not explained:
            self._doubt("reading.unknown", self.story[0])
        if not (self.reading.orders or self.reading.doubts) and votes.may_hide(found, self.context):
            self._doubt("reading.unknown", found)
        return self.reading

    def _doubt(self, key: str, part: Items) -> None:
        self.reading.doubts.append(say(key, text=written(self.context.text, part)[:200]))

    def _sentence(self, sentence: list[Item]) -> None:
        pieces = cut(sentence, Kind.JOINT)
        plain: list[Item] = []
        proposal = self.parts[-1][0] if self.parts and self.parts[-1][1] else None
        self.listing = senses.heads_a_list(sentence) or self.listing
        if proposal and not (proposals.is_open_ended(proposal) and not self._is_order(sentence)):
            proposal = None
        start = 0
        for piece in pieces:
            rest = sentence[start : start + _LONGEST_OPENING]
            start += len(piece)
            if self._proposes(piece, rest, inside=proposal is not None):
                self._plain(plain)
                plain, proposal = [], []
                self.parts.append((proposal, True))
            elif proposal and self._ends(proposal, piece):
                proposal = None
            (plain if proposal is None else proposal).extend(piece)
        self._plain(plain)
        if proposal and sentence[-1].head == "?" and not proposals.is_open_ended(proposal):
            self._doubt("reading.hedged", sentence)

    def _proposes(self, piece: Items, rest: Items, *, inside: bool) -> bool:
        is_vote = votes.answers(piece, signs=False) and votes.only_votes(piece)
        if not spoken(piece) or (self.context.secret and is_vote):
            return False
        if inside:
            # «Вместо первого, предлагаю» is still one opening.
            anew = proposals.is_announced(piece) or numbers(piece[:1])
            last = self.parts[-1][0]
            if not ((anew and proposals.has_body(last)) or proposals.is_another(piece, last)):
                return False
        return proposals.opens(rest, listing=self.listing and not acts(piece))

    def _ends(self, proposal: Items, piece: Items) -> bool:
        """Whether an order follows the proposal in the same sentence."""
        own = [item for item in spoken(piece) if "subject" not in item.roles][:1]
        if not (acts(own) and self._is_order(piece)):
            return False
        # An English verb shows no person, so it may be a rule's own words.
        doubtful = own[0].head.isascii() and not has("subject", piece)
        return not (doubtful and proposals.is_open_ended(proposal))

    def _is_order(self, part: Items) -> bool:
        verb = clauses.verb_of(part)
        part = [item for item in part if "bullet" not in item.roles]
        if not verb or (acts(part[:2]) and not part[0].head.isascii()):
            return bool(verb)
        strays = clauses.strays(verb, part, self.context.position)
        return not strays and "receive" not in words(part)

    def _plain(self, sentence: Items) -> None:
        sentence = self._without_summary(remarks.without_reasons(sentence))
        if not sentence or [item.word for item in spoken(sentence)] == ["turn"]:
            return
        if talk.is_courtesy(sentence) or talk.only_calls(sentence, self.context):
            return
        if remarks.takes_stock(sentence) and not self._awaits_sums():
            self.talked = True
            return
        if self.context.secret and votes.answers(sentence, signs=False):
            sentence = remarks.without_opinions(sentence)
        sentence = talk.without_talk(sentence)
        verb = clauses.verb_of(sentence)
        if verb and (acts(sentence) or numbers(sentence) or self.context.rolled or verb in _PLAIN):
            sentence = remarks.without_remarks(prose.without_manner(verb, sentence))
        if weight := talk.weigh(sentence, self.context):
            self.talked = True
            if weight is Talk.HEDGED or any(
                talk.takes_back(sentence, one) for one, _ in self.parts
            ):
                self._doubt("reading.hedged", sentence)
            self.loose += [sentence] * (weight is Talk.LOOSE)
            return
        if self.context.secret and votes.is_interjection(sentence):
            self._doubt("reading.hedged", sentence)
        pieces = cut(sentence, Kind.JOINT)
        if not verb and self._takes_vote(pieces):
            return
        if not verb and of(Kind.UNKNOWN, sentence):
            self._unknown(sentence)
            return
        for at, piece in enumerate(pieces):
            if self.context.secret and not clauses.verb_of(piece) and self._takes_vote([piece]):
                continue
            if self._continues(piece, same_sentence=at > 0):
                self.parts[-1][0].extend(piece)
            elif spoken(piece):
                self.parts.append((list(piece), False))

    def _lacking(self) -> bool:
        """Whether the last order is not whole yet."""
        last, proposes = self.parts[-1] if self.parts else ([], True)
        return not (proposes or self.context.rolled or clauses.is_complete(last))

    def _awaits_sums(self) -> bool:
        return self._lacking() or not self.context.speaker

    def _without_summary(self, sentence: Items) -> Items:
        if not (summary := remarks.summary(sentence)):
            return sentence
        # An applicant's «у меня 5 очков» is a part of the application.
        if clauses.verb_of(sentence) == "join":
            return [item for item in sentence if item.kind is not Kind.REPORT]
        if acts(summary) or (self.context.secret and votes.may_answer(summary)):
            self._doubt("reading.hedged", sentence)
        self.talked = True
        return sentence[: -len(summary)]

    def _takes_vote(self, pieces: list[list[Item]]) -> bool:
        secret, leader = self.context.secret, self.context.position.turn.leader
        pure = [piece for piece in pieces if votes.only_votes(piece, leader)]
        if not any(votes.answers(piece, signs=secret) for piece in pure):
            return False
        follows = bool(self.parts) and not self.parts[-1][1]
        if not secret and (len(pure) < len(pieces) or follows or self.context.rolled):
            return False
        self.ballot += [item for piece in pure for item in piece]
        for piece in pieces:
            if piece not in pure and (
                votes.may_answer(piece)
                or numbers(piece)
                or has("weighty", piece)
                or (has("unsure", piece) and len(spoken(piece)) == 1)
                or (piece[0].kind is Kind.NEGATION and not of(Kind.UNKNOWN, piece))
            ):
                self._doubt("reading.unknown", piece)
        return True

    def _unknown(self, sentence: Items) -> None:
        if self.context.secret:
            guesses = sentence[0].kind is Kind.PLAYER
            suspect = guesses or votes.may_answer(sentence) or bool(numbers(sentence))
        else:
            deed = self.context.rolled != "fight" and any(map(remarks.is_unknown_deed, sentence))
            objects = "no" in words(sentence) or has("applicant", sentence)
            suspect = self.context.marked and (deed or bool(numbers(sentence)) or objects)
        if suspect:
            self._doubt("reading.unknown", sentence)
            return
        self.story.append(sentence)
        # «И Грому столько же.»
        goes_on = has("and", sentence[:1]) or has("also", sentence) or has("weighty", sentence)
        named = of(Kind.PLAYER, sentence)
        if (goes_on and (named or len(spoken(sentence)) < 3)) or (named and self._lacking()):
            self.loose.append(sentence)

    def _continues(self, piece: Items, *, same_sentence: bool) -> bool:
        if not self.parts or self.parts[-1][1]:
            return False
        last, position = self.parts[-1][0], self.context.position
        return chaining.continues(last, piece, position, same_sentence=same_sentence)

    def _proposal(self, part: Items) -> None:
        order, doubt = proposals.order(part, self.context)
        self.reading.orders.append(order)
        self.reading.doubts += [doubt] if doubt else []

    def _clause(self, part: Items) -> None:
        verb = self._verb(part)
        if verb is None:
            if (self.context.secret or self.context.rolled) and not numbers(part):
                self.story.append(part)
            elif self.context.marked:
                self._doubt("reading.unknown", part)
            return
        strays = clauses.strays(verb, part, self.context.position)
        if verb in ("roll", "fight") and self.context.rolled:
            # The dice count whatever is said of them.
            said_of_them = (Kind.UNKNOWN, Kind.NEGATION)
            strays = [i for i in strays if i.kind not in said_of_them and i.word not in COMMON]
        if strays and self.context.marked:
            harmless = prose.harmless(verb, part, self.context.text)
            strays = [item for item in strays if item not in harmless]
        if strays:
            if not self.context.marked and not acts(part):
                return
            shown = first_quoted(written(self.context.text, [one]) for one in strays)
            self.reading.doubts.append(say("reading.unexplained", words=shown))
            if of(Kind.NEGATION, strays):
                return
        self._add(details.order(verb, part, self.context))

    def _verb(self, part: Items) -> str | None:
        verb = clauses.verb_of(part)
        # A fighter's «Атакую Веру!» comes with the duel's die and no amount.
        if self.context.rolled == "fight" and verb in _WITH_A_DUEL_DIE:
            return verb if numbers(part) or "appoint" in words(part) else "fight"
        return verb

    def _add(self, order: Said) -> None:
        verbs = {order.verb, *(one.verb for one in self.reading.orders)}
        if order.verb in clauses.STRIKES and verbs >= clauses.STRIKES:
            raise UnclearError("read.mixed")
        self.reading.orders.append(order)

    def _vote(self) -> None:
        if self.ballot:
            try:
                self.reading.orders.append(votes.order(self.ballot, self.context))
            except UnclearError as unclear:
                self.reading.doubts.append(unclear.phrase)
