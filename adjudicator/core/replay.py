"""The record to a position and a verdict per post. Pure: the same record, the same result."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from adjudicator.core import rulings, sealed
from adjudicator.core.consents import Consents, is_gm
from adjudicator.core.court import Court, Question
from adjudicator.core.game import Game
from adjudicator.core.glossary import Glossary
from adjudicator.core.messages import MOST_CHARACTERS, Message, own_words
from adjudicator.core.phrases import Catalogue, Phrase, PostLink, say
from adjudicator.core.reading.tokens import fold
from adjudicator.core.record import LoggedPost, Record, Route, Settings
from adjudicator.core.verdicts import Outcome, Status, Step, Verdict
from parsers.post import Post

_LONGEST_NAME = 60


class Ruling(NamedTuple):
    label: str
    words: str
    # None once withdrawn.
    outcome: Outcome | None


class Replay:
    """`on_close` is called with each turn's number just after the post that closes it."""

    def __init__(
        self,
        rulebook: type[Game],
        record: Record,
        on_close: Callable[[Replay, int], None] | None = None,
    ) -> None:
        self.record = record
        self.court = Court(record.seed, zone=record.zone)
        self.glossary, start = Glossary.taken_from(record.start)
        self.game = rulebook(self.court, start, record.settings.rules)
        self.messages: dict[str, Message] = {}
        # Changes of settings, for the draft to tell the thread.
        self.notices: list[Phrase] = []
        self.settings = record.settings
        self._consents = Consents(record)
        self.court.docket = self._consents.docket()
        self.rulings: list[Ruling] = []
        self._on_close = on_close
        self._started = record.start_after is None
        self._play(0)

    def catch_up(self, record: Record) -> bool:
        """Become the replay of `record`, if nothing that it adds bears on what has been judged."""
        heard = len(self.record.entries)
        if replace(record, entries=record.entries[:heard], until=self.record.until) != self.record:
            return False
        consents = Consents(record)
        docket = consents.docket()
        foreseen = self.court.docket.consulted and docket.statements != self.court.docket.statements
        if foreseen or not consents.agrees_with(self._consents, self.messages):
            return False
        # All that is uncommitted is the timers' run past the last post.
        self.court.journal.undo(0)
        self.court.closing.clear()
        docket.consulted = self.court.docket.consulted
        self.record, self._consents, self.court.docket = record, consents, docket
        self._play(heard)
        return True

    def _play(self, first: int) -> None:
        record = self.record
        for place, entry in enumerate(record.entries[first:], first):
            if isinstance(entry, Settings):
                self._change(entry)
            else:
                self._hear(entry, place, self._started)
                self._started = self._started or entry.label == record.start_after
                self.heard(entry)
            self.court.journal.commit()
            while self.court.closing:
                turn = self.court.closing.pop(0)
                if self._on_close:
                    self._on_close(self, turn)
        if record.until:
            self.game.advance(record.until)

    def heard(self, entry: LoggedPost) -> None:
        """Called after each post, for a subclass that follows the game as it goes."""

    @property
    def verdicts(self) -> dict[str, Verdict]:
        return self.court.verdicts

    @property
    def catalogue(self) -> Catalogue:
        return self.game.catalogue().speaking(self.record.language)

    def _change(self, new: Settings) -> None:
        old, self.settings = self.settings, new
        if new.gm != old.gm:
            self.notices.append(say("notice.gm", trips=list(new.gm)))
        if new.rules != old.rules:
            self.game.amend(new.rules)
            when = say("notice.next_turn" if self.game.has_turns else "notice.now")
            self.notices += [
                say("notice.rule", when=when, name=name, value=str(new.rules[name]))
                if name in new.rules
                else say("notice.default", when=when, name=name)
                for name in sorted({*old.rules, *new.rules})
                if old.rules.get(name) != new.rules.get(name)
            ]

    def _hear(self, entry: LoggedPost, place: int, started: bool) -> None:
        if started:
            self.game.advance(entry.post.time)
        by_gm = is_gm(entry, self.settings)
        message = self.messages[entry.label] = self._message(entry, place, by_gm)
        self.verdicts[entry.label] = Verdict(entry.label, _author(message, by_gm), by_gm)
        if not started:
            self.court.remark(entry.label, Step(None, say("post.before_start")))
            return
        if message.consent.voided:
            pass
        elif message.too_long:
            hearing = self.court.open(
                message, message.words[:_LONGEST_NAME], secret=message.has_secret
            )
            hearing.halt(Question(None, "post.too_long", most=MOST_CHARACTERS))
        elif by_gm:
            self._hear_gm(message)
        else:
            self.game.hear(self.glossary.translated(message))
        for step in self._remarks(entry, message):
            self.court.remark(entry.label, step)

    def _message(self, entry: LoggedPost, place: int, by_gm: bool) -> Message:
        post, words = self._consents.text_of(entry, by_gm=by_gm)
        consent = self._consents.of(entry.label)
        letters = () if by_gm else tuple(map(self.record.letters.get, seals_of(post)))
        words = sealed.without_seals(words) if letters else words
        player, claims = self._proven(entry.route, post), None
        may_order = entry.route is not Route.INBOX and (words or letters or post.private)
        if may_order and not (player or by_gm):
            claims = self._claimed(post)
            player = claims if consent.allowed else None
        marked = self.record.bold_orders or consent.reading is not None
        linked = self._consents.linked(entry, place) if words else ()
        basics = entry.label, post, words, player, claims, consent, marked, entry.route, place
        return Message(*basics, letters, linked)

    def _proven(self, route: Route, post: Post) -> str | None:
        if route is Route.INBOX:
            return post.name if post.name in self.game.players() else None
        players = self.game.players().items() if post.trip else ()
        return next((name for name, trip in players if trip == post.trip), None)

    def _claimed(self, post: Post) -> str | None:
        """The player whose name or trip the name field shows."""
        shown = _words_of(post.name)
        players = self.game.players()
        named = [
            name
            for name, trip in players.items()
            if any(sign and _words_of(sign) in shown for sign in (name, trip))
        ]
        return max(named, key=len, default=None)

    def _hear_gm(self, message: Message) -> None:
        for statement, targets in self._consents.statements[message.label]:
            if (message.label, statement.gist) in self.record.withdrawn:
                self.rulings.append(Ruling(message.label, statement.gist, None))
                continue
            before = self.verdicts[message.label].outcomes
            if statement.kind is None:
                self.game.rule(message, statement.words)
            else:
                secret = message.route is Route.RULING and any(map(self._is_secret, targets or ()))
                hearing = self.court.open(message, statement.words, secret=secret)
                hearing.decide(
                    partial(
                        rulings.judge,
                        self.game,
                        self.glossary,
                        message,
                        hearing,
                        statement,
                        targets,
                    )
                )
            if heard := self.verdicts[message.label].outcomes[len(before) :]:
                self.rulings.append(Ruling(message.label, statement.gist, heard[0]))
        self.game.finish(message)

    def _is_secret(self, label: str) -> bool:
        return label not in self.messages or self.messages[label].has_secret

    def _remarks(self, entry: LoggedPost, message: Message) -> list[Step]:
        verdict, consent = self.verdicts[entry.label], message.consent
        steps, ordered = [], any(not outcome.secret for outcome in verdict.outcomes)
        if consent.given_in:
            posts = [PostLink(label) for label in dict.fromkeys(consent.given_in)]
            key = "post.voided" if consent.voided else "post.ruled"
            steps.append(Step(self.game.gm_rule, say(key, posts=posts)))
        if message.claims and not consent.allowed and verdict.public().status is not Status.IGNORED:
            shown = say("post.impostor", who=message.claims, trip=message.post.trip or say("none"))
            steps.append(Step(None, shown, warning="impostor"))
        if not verdict.by_gm and (typed := message.post.imitated_roll):
            steps.append(Step(None, say("post.imitated", text=typed), warning="imitated_roll"))
            steps.append(Step(None, say("post.board_dice"), news=True))
        if entry.edited and not consent.edit_accepted:
            key = "post.rerolled" if entry.edited.rolls != entry.post.rolls else "post.edited"
            steps.append(Step(self.game.edit_rule, say(key), ordered, "edited_post"))
        if entry.deleted:
            steps.append(Step(None, say("post.deleted"), ordered, "deleted_post"))
        return steps


def seals_of(post: Post) -> list[str]:
    """Bold or not, but never in a quote."""
    if not any("SEALED" in span.text for span in post.spans):
        return []
    return sealed.seals(own_words(post, bold_only=False))


def _author(message: Message, by_gm: bool) -> str | Phrase:
    if by_gm:
        return say("gm")
    name = message.post.name[:_LONGEST_NAME]
    return message.player or (
        say("unproven", name=name) if message.claims else name or say("nameless")
    )


def _words_of(text: str) -> str:
    """Folded words between spaces, so that `in` finds whole words only."""
    words = [fold(word) for word in re.findall(r"[^\W_ǃ]+", text)]
    return f" {' '.join(words)} " if words else text
