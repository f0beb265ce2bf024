"""A post's words to its orders: cut into clauses, with talk set aside."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise

from adjudicator.core.phrases import say
from adjudicator.core.reading.reader import MOST_TERMS
from adjudicator.games.nomic.position import Position
from adjudicator.games.nomic.reading import clauses, items, proposals, votes
from adjudicator.games.nomic.reading.items import (
    Item,
    Items,
    Kind,
    cut,
    numbers,
    of,
    words,
    written,
)
from adjudicator.games.nomic.reading.order import Context, Order, Reading, UnclearError


def read(context: Context) -> Reading:
    found = items.read(context.text, context.position)
    if len(found) > MOST_TERMS and context.marked:
        return Reading(doubts=[say("reading.too_long", most=MOST_TERMS)])
    reading = _Reader(context).read(found)
    if context.marked and of(Kind.UNKNOWN, found):
        # A typo is never corrected unasked, but it must not hide an order either.
        guessed = _Reader(context).read(items.read(context.text, context.position, guess=True))
        hid_one = len(guessed.orders) > len(reading.orders) and not context.secret
        if not guessed.doubts and guessed.orders and (reading.doubts or hid_one):
            typo = say("reading.guessed", words=say("quoted", text=" ".join(context.text.split())))
            return Reading(guessed.orders, reading.doubts or [typo])
    return reading


@dataclass(slots=True)
class _Reader:
    context: Context
    reading: Reading = field(default_factory=Reading)
    # Each clause's items, and whether it is a proposal.
    parts: list[tuple[list[Item], bool]] = field(default_factory=list)
    ballot: list[Item] = field(default_factory=list)
    story: list[Items] = field(default_factory=list)
    talked: bool = False

    def read(self, found: Items) -> Reading:
        for sentence in cut(found, Kind.STOP):
            if any(not item.idle for item in sentence) or self.context.secret:
                self._sentence(sentence)
        for part, proposes in self.parts:
            try:
                self._proposal(part) if proposes else self._clause(part)
            except UnclearError as unclear:
                self.reading.doubts.append(unclear.phrase)
        self._vote()
        # Story may stand beside an order. Alone, it may be an order in words that we lack.
        if self.story and self.context.marked and not (self.reading.orders or self.talked):
            self._doubt("reading.unknown", self.story[0])
        return self.reading

    def _doubt(self, key: str, part: Items) -> None:
        self.reading.doubts.append(say(key, text=written(self.context.text, part)[:200]))

    def _sentence(self, sentence: list[Item]) -> None:
        pieces, position = cut(sentence, Kind.JOINT), self.context.position
        plain: list[Item] = []
        proposal = self.parts[-1][0] if self.parts and self.parts[-1][1] else None
        listing = proposal is not None
        if proposal and not (
            proposals.is_open_ended(proposal) and not _is_order(sentence, position)
        ):
            proposal = None
        for at, piece in enumerate(pieces):
            rest = [item for later in pieces[at:] for item in later]
            if self._proposes(piece, rest, listing=listing, inside=proposal is not None):
                self._plain(plain)
                plain, proposal = [], []
                self.parts.append((proposal, True))
            elif piece[0].word and piece[0].first_person and _is_order(piece, position):
                proposal = None
            (plain if proposal is None else proposal).extend(piece)
        self._plain(plain)
        if proposal and sentence[-1].head == "?" and not proposals.is_open_ended(proposal):
            self._doubt("reading.hedged", sentence)

    def _proposes(self, piece: Items, rest: Items, *, listing: bool, inside: bool) -> bool:
        is_vote = votes.answers(piece, signs=False) and votes.only_votes(piece)
        if all(item.idle for item in piece) or (self.context.secret and is_vote):
            return False
        if inside:
            # «Вместо первого, предлагаю» is still one opening.
            anew = words(piece[:3]) & {"propose", "might"} or numbers(piece[:1])
            if not (anew and proposals.has_body(self.parts[-1][0])):
                return False
        return proposals.opens(rest, listing=listing)

    def _plain(self, sentence: Items) -> None:
        pieces = cut(sentence, Kind.JOINT)
        summary = next((at for at, p in enumerate(pieces) if of(Kind.REPORT, p[:3])), len(pieces))
        if summary < len(pieces):
            rest = [item for piece in pieces[summary:] for item in piece]
            if any(item.word and item.first_person for item in rest):
                self._doubt("reading.hedged", sentence)
            self.talked, pieces = True, pieces[:summary]
        kept = [item for piece in pieces for item in piece]
        if not kept or self._set_aside(kept, pieces[0]):
            return
        if self.context.secret and votes.is_interjection(kept):
            self._doubt("reading.hedged", kept)
        verb = clauses.verb_of(kept)
        if not verb and self._takes_vote(pieces):
            return
        if not verb and of(Kind.UNKNOWN, kept):
            self._unknown(kept)
            return
        for at, piece in enumerate(pieces):
            if self.context.secret and not clauses.verb_of(piece) and self._takes_vote([piece]):
                continue
            if self._continues(piece, same_sentence=at > 0):
                self.parts[-1][0].extend(piece)
            elif any(not item.idle for item in piece):
                self.parts.append((list(piece), False))

    def _set_aside(self, sentence: Items, opening: Items) -> bool:
        """Questions, plans and denials order nothing; conditions and corrections need the GM."""
        moods = {mood for item in of(Kind.MOOD, sentence) for mood in item.values}
        verb = clauses.verb_of(sentence)
        moods -= {"plan"} if verb == "formation" else set()
        about_play = bool(verb or words(sentence) & {"propose", "yes", "no", "vote"})
        denied = any(
            one.kind is Kind.NEGATION and other.word and other.first_person
            for one, other in pairwise(sentence)
        )
        if sentence[-1].head == "?":
            hedged = bool(verb and sentence[0].word and sentence[0].first_person)
        elif moods & {"condition", "correction"}:
            hedged = self.context.marked and (not self.context.secret or "correction" in moods)
            hedged = hedged or about_play
        elif moods or denied:
            # With several parts it is not plain which of them is only talk.
            rest = sentence[len(opening) :]
            later_order = any(item.word and item.first_person for item in rest)
            hedged = about_play and (
                later_order or not (of(Kind.MOOD, opening) or (denied and not rest))
            )
        else:
            return False
        if hedged:
            self._doubt("reading.hedged", sentence)
        self.talked = True
        return True

    def _takes_vote(self, pieces: list[list[Item]]) -> bool:
        secret = self.context.secret
        pure = [piece for piece in pieces if votes.only_votes(piece)]
        if not any(votes.answers(piece, signs=secret) for piece in pure):
            return False
        if not secret and (len(pure) < len(pieces) or (self.parts and not self.parts[-1][1])):
            return False
        self.ballot += [item for piece in pure for item in piece]
        for piece in pieces:
            if piece not in pure and (
                votes.may_answer(piece) or numbers(piece) or piece[0].kind is Kind.NEGATION
            ):
                self._doubt("reading.unknown", piece)
        return True

    def _unknown(self, sentence: Items) -> None:
        if self.context.secret:
            guesses = sentence[0].kind is Kind.PLAYER
            suspect = guesses or votes.may_answer(sentence) or bool(numbers(sentence))
        else:
            acts = any(item.first_person for item in of(Kind.UNKNOWN, sentence))
            suspect = self.context.marked and (
                acts or bool(numbers(sentence)) or "no" in words(sentence)
            )
        if suspect:
            self._doubt("reading.unknown", sentence)
        else:
            self.story.append(sentence)

    def _continues(self, piece: Items, *, same_sentence: bool) -> bool:
        if not self.parts or self.parts[-1][1]:
            return False
        last = self.parts[-1][0]
        before, own = clauses.verb_of(last), clauses.verb_of(piece)
        if own is None:
            return same_sentence or before is not None
        if before is None:
            return same_sentence
        if before == own:
            return own not in ("guess", "pick", "cancel", "duel", "convert") or not _complete(piece)
        both = [*last, *piece]
        joined = clauses.verb_of(both)
        fits = joined is not None and not of(
            Kind.WORD, clauses.strays(joined, both, self.context.position)
        )
        return same_sentence and fits and not (_complete(last) and _complete(piece))

    def _proposal(self, part: Items) -> None:
        order, doubt = proposals.order(part, self.context)
        self.reading.orders.append(order)
        self.reading.doubts += [doubt] if doubt else []

    def _clause(self, part: Items) -> None:
        verb = clauses.verb_of(part)
        if verb is None:
            if self.context.secret and not numbers(part):
                self.story.append(part)
            elif self.context.marked:
                self._doubt("reading.unknown", part)
            return
        if strays := clauses.strays(verb, part, self.context.position):
            if not self.context.marked and not any(i.word and i.first_person for i in part):
                return
            shown = [say("quoted", text=written(self.context.text, [one])) for one in strays[:5]]
            self.reading.doubts.append(say("reading.unexplained", words=shown))
            if of(Kind.NEGATION, strays):
                return
        self._add(clauses.order(verb, part, self.context))

    def _add(self, order: Order) -> None:
        verbs = {order.verb, *(one.verb for one in self.reading.orders)}
        if order.verb in ("damage", "defence") and {"damage", "defence"} <= verbs:
            raise UnclearError("read.mixed")
        self.reading.orders.append(order)

    def _vote(self) -> None:
        if self.ballot:
            try:
                self.reading.orders.append(votes.order(self.ballot, self.context))
            except UnclearError as unclear:
                self.reading.doubts.append(unclear.phrase)


def _is_order(part: Items, position: Position) -> bool:
    verb = clauses.verb_of(part)
    acts = any(item.word and item.first_person for item in part[:2])
    return bool(
        verb
        and (acts or (not clauses.strays(verb, part, position) and "receive" not in words(part)))
    )


def _complete(part: Items) -> bool:
    """Whether it could be an order by itself, and not just the rest of one."""
    verb, named = clauses.verb_of(part), of(Kind.PLAYER, part)
    if verb in ("transfer", "damage", "defence"):
        return bool(named and numbers(part))
    if verb == "convert":
        return "authority" in words(part) and bool(numbers(part))
    if verb in ("guess", "pick", "duel"):
        return len(named) > (verb == "duel")
    return verb != "roll" or bool(of(Kind.DICE, part))
