"""One post on its way to the game: whose it is, which words count, and what is remarked on it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from adjudicator.engine import admission, aims, rulings, sealed, statements, stored
from adjudicator.engine.court import Court, Hearing, Question, Refusal
from adjudicator.engine.free_words import headings, restating
from adjudicator.engine.game import Game
from adjudicator.engine.glossary import Glossary
from adjudicator.engine.messages import MOST_CHARACTERS, Message
from adjudicator.engine.record import LoggedPost, Record, Route
from adjudicator.engine.ruling_index import RulingIndex
from adjudicator.engine.statements import Statement
from adjudicator.engine.verdicts import Outcome, Status, Step, Verdict
from adjudicator.reading.tokens import fold
from adjudicator.text.phrases import Phrase, PostLink, say
from parsers.post import Post

_LONGEST_NAME = 60
# Questions that say only that a ruling's wording was not understood.
_MISREAD = frozenset({"ruling.garbled", "ruling.no_post", "ruling.no_player", "ruling.no_trip"})


class RestatedError(Exception):
    """A GM's post has just been put into plain rulings, or aimed. They may act at earlier posts."""


class Messages(Mapping[str, Message]):
    """Each post that has been heard. One of a closed turn is put together when asked for."""

    def __init__(
        self, record: Record, ruling_index: RulingIndex, verdicts: Mapping[str, Verdict]
    ) -> None:
        self._record, self._ruling_index, self._verdicts = record, ruling_index, verdicts
        self._made: dict[str, Message] = {}

    def __getitem__(self, label: str) -> Message:
        if label not in self._made:
            player = self._verdicts[label].player
            self._made[label] = self._message(self._ruling_index.post(label), player)
        return self._made[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self._verdicts)

    def __len__(self) -> int:
        return len(self._verdicts)

    def add(self, entry: LoggedPost, game: Game) -> Message:
        self._made[entry.label] = self._message(entry, None, game)
        return self._made[entry.label]

    def _message(self, entry: LoggedPost, player: str | None, game: Game | None = None) -> Message:
        """With `game`, its author is found among that game's players."""
        ruling_index, by_gm = self._ruling_index, entry.label in self._ruling_index.spoken
        (post, words), ruled = ruling_index.text_of(entry), ruling_index.of(entry.label)
        letters = () if by_gm else tuple(map(self._record.letters.get, sealed.of_post(post)))
        words = sealed.without_seals(words) if letters else words
        may_order = entry.route is not Route.INBOX and (words or letters or post.private)
        claims = None
        if game:
            player = _proven(game, entry.route, post)
            if may_order and not (player or by_gm):
                claims = _claimed(game, post)
                player = claims if ruled.named else None
            authors = (rulings.player_named(game, name) for name in reversed(ruled.authors))
            player = next(filter(None, authors), player)
        marked = self._record.bold_orders or ruled.reading is not None
        basics = entry.label, post, words, player, claims, ruled, marked, entry.route
        links = ruling_index.links(entry) if may_order else ()
        return Message(*basics, ruling_index.places[entry.label], letters, links)


@dataclass(slots=True)
class PostHearer:
    game: Game
    court: Court
    glossary: Glossary
    ruling_index: RulingIndex
    # Each ruling heard: its post, its words, and its outcome unless it is withdrawn.
    rulings: list[tuple[str, str, Outcome | None]] = field(default_factory=list)
    # The GM's posts that have changed the game where they stand.
    acted: set[str] = field(default_factory=set)

    def hear(self, entry: LoggedPost, message: Message, *, started: bool) -> None:
        court, by_gm = self.court, entry.label in self.ruling_index.spoken
        if entry.label == self.ruling_index.unaimed:
            self.ruling_index.take_aims(self._aim)
            raise RestatedError
        player = None if by_gm or message.ruled.voided or not started else message.player
        verdict = Verdict(
            entry.label, _author(message, by_gm), by_gm, (), (), message.place, player
        )
        court.verdicts.at_hand[entry.label] = verdict
        if not started:
            court.remark(entry.label, Step(None, say("post.before_start")))
            return
        if message.ruled.voided:
            pass
        elif self.ruling_index.is_late(entry):
            self._ask_about_late(entry, message)
        elif message.too_long:
            hearing = court.open(message, message.words[:_LONGEST_NAME], secret=message.has_secret)
            hearing.halt(Question(None, "post.too_long", most=MOST_CHARACTERS))
        elif by_gm:
            self._hear_gm(entry, message)
        else:
            self._hear_player(message)
        for step in self._remarks(verdict, message):
            court.remark(entry.label, step)

    def _aim(self, statement: Statement, label: str) -> aims.Aim:
        if label not in self.court.verdicts:
            return aims.Aim()
        verdict, entry = self.court.verdicts[label], self.ruling_index.post(label)
        message = self.glossary.translated(self.court.messages[label])
        if not (verdict.player or verdict.by_gm):
            message = replace(message, player=None, claims=_claimed(self.game, entry.post))
        dice_count = self.game.bare_dice_count and bool(verdict.player) and not entry.late_after
        return aims.take(statement, verdict, message, dice_count=dice_count)

    def _hear_player(self, message: Message) -> None:
        court, ruled = self.court, message.ruled
        # Whose post it is, and which of its parts are left, decide how it is read.
        parts = [one for one in ruled.amendments if one.whole]
        if parts or ruled.authors or (message.claims and message.player):
            court.readings.post += f" {stored.digest(stored.encode([message.player, parts]), 8)}"
        mark, players = court.journal.mark(), set(self.game.players())
        self.game.hear(self.glossary.translated(message).without_amended())
        if refusal := self._bar_to_newcomer(message, players):
            court.journal.undo(mark)
            court.open(message, message.words).halt(refusal)
        elif skip := self._skip_in_the_way(message):
            secret = not court.verdicts[message.label].public().outcomes
            court.journal.undo(mark)
            court.closing, post = None, PostLink(message.label)
            question = Question(None, aims.BEFORE_SKIP, post=post, ruling=skip, who=message.player)
            court.open(message, message.words, secret=secret).halt(question)

    def _bar_to_newcomer(self, message: Message, players: set[str]) -> Refusal | None:
        """For a game that has not asked first. `players` are those before the post."""
        now, ruled, rule = self.game.players(), message.ruled, self.game.gm_rule
        try:
            for name in (one for one in now.keys() - players if now[one] == message.post.trip):
                admission.check_name(rule, name)
                if len(now) > len(players) and not ruled.waived:
                    hearing = Hearing(self.court.journal, Outcome("", "", ""))
                    admission.check(self.court, hearing, rule, len(players))
        except Refusal as refusal:
            return refusal
        return None

    def _skip_in_the_way(self, message: Message) -> str | None:
        """A skip of its author that the GM made unaware of the post, and that clashes with it."""
        ruling_index = self.ruling_index
        for entry, skip in ruling_index.overtaking(message.label) if message.player else ():
            status = self.court.verdicts[message.label].status
            if ruling_index.places[entry.label] > message.place:
                clashes = status in (Status.ACCEPTED, Status.PENDING)
            else:
                made = (one for label, _, one in self.rulings if label == entry.label and one)
                in_force = any(one.status is Status.ACCEPTED for one in made)
                clashes = in_force and status is Status.REJECTED
            stands = clashes and (entry.label, message.player) not in ruling_index.lifted
            if stands and message.player in rulings.read_players(self.game, skip.rest):
                return entry.label
        return None

    def _ask_about_late(self, entry: LoggedPost, message: Message) -> None:
        if message.post.trip and (message.words or message.rolls or message.has_secret):
            in_secret = not (message.words or message.rolls)
            words = message.words[:MOST_CHARACTERS]
            question = Question(None, "post.late", post=PostLink(entry.label))
            self.court.open(message, words, secret=in_secret).halt(question)

    def _hear_gm(self, entry: LoggedPost, message: Message) -> None:
        court = self.court
        verdict, start = court.verdicts[message.label], court.journal.mark()
        # What each statement that may be in free words came to, by its place.
        results: dict[int, Sequence[Outcome]] = {}
        spoken = self.ruling_index.spoken[message.label]
        for at, statement in enumerate(statements.with_whole_names(spoken, self.game.players())):
            if statement is None:
                continue
            if self.ruling_index.is_withdrawn(message.label, statement):
                self.rulings.append((message.label, statement.gist, None))
                continue
            before, mark = verdict.outcomes, court.journal.mark()
            if statement.kind is None:
                self.game.rule(message, statement.words)
            else:
                targets = self.ruling_index.targets(statement, entry)
                secrets = (self._is_secret(statement, label) for label in targets or ())
                secret = message.route is Route.RULING and not statement.ranges and any(secrets)
                hearing = court.open(message, statement.words, secret=secret)
                parties = rulings.Parties(self.game, court, self.glossary, self.ruling_index)
                judge = partial(rulings.judge, parties, message, hearing, statement, targets)
                hearing.decide(judge)
            if heard := verdict.outcomes[len(before) :]:
                self.rulings.append((message.label, statement.gist, heard[0]))
            # A plug-in may act on the words without opening a hearing.
            if statement.free and (heard or court.journal.mark() == mark):
                results[at] = heard
        before = verdict.outcomes
        self.game.finish(message)
        if not all(isinstance(one, Outcome | Verdict) for one in court.journal.changed(start)):
            self.acted.add(message.label)
        # Where players cannot bold, a post with no bold is mostly talk or a draft.
        if message.post.bold or message.route is Route.RULING:
            rolled = bool(message.rolls) and len(verdict.outcomes) > len(before)
            self._read_free_words(entry, message, results, rolled=rolled)
        if private := message.without_amended().post.private:
            question = Question(None, "post.gm_private", post=PostLink(message.label))
            court.open(message, private, secret=True).halt(question)

    def _read_free_words(
        self,
        entry: LoggedPost,
        message: Message,
        results: Mapping[int, Sequence[Outcome]],
        *,
        rolled: bool,
    ) -> None:
        game, spoken = self.game, self.ruling_index.spoken[entry.label]
        misread = _MISREAD | game.misread
        unread = {
            at: any(one.suggestions for one in heard)
            for at, heard in results.items()
            if all(one.reason and one.reason.phrase.key in misread for one in heard)
            and not headings.is_drafted(type(game), spoken[at].words)
        }
        read = partial(restating.restated, game, self.court, message, spoken, unread, rolled=rolled)
        if unread and self.ruling_index.restate(entry, read):
            raise RestatedError

    def _is_secret(self, statement: Statement, label: str) -> bool:
        if label not in self.court.verdicts or self.court.messages[label].has_secret:
            return True
        if statement.kind != "read" or self.game.played_in_the_open:
            return False
        # Only a reading that has been judged is known to hold no secret.
        verdict, ruled = self.court.verdicts[label], self.court.messages[label].ruled
        in_force = statement.rest in (ruled.reading, *(one.reading for one in ruled.amendments))
        judged = in_force and verdict.outcomes and not verdict.asks
        return not judged or any(one.secret for one in verdict.outcomes)

    def _remarks(self, verdict: Verdict, message: Message) -> Iterator[Step]:
        ruled = message.ruled
        if ruled.given_in:
            posts = [PostLink(label) for label in dict.fromkeys(ruled.given_in)]
            key = "post.voided" if ruled.voided else "post.ruled"
            key = "post.dismissed" if ruled.dismissed else key
            yield Step(self.game.gm_rule, say(key, posts=posts))
        if message.claims and not message.player and verdict.public().status is not Status.IGNORED:
            shown = say("post.impostor", who=message.claims, trip=message.post.trip or say("none"))
            yield Step(None, shown, warning="impostor")
        if not verdict.by_gm and (typed := message.post.imitated_roll):
            yield Step(None, say("post.imitated", text=typed), warning="imitated_roll")
            yield Step(None, say("post.board_dice"), news=True)


def afterwards(
    entry: LoggedPost, verdict: Verdict, ruling_index: RulingIndex, rule: str | None
) -> tuple[Step, ...]:
    """Remarks on a post's edit and its deletion. `rule` is the game's rule against editing."""
    steps, ordered = [], any(not outcome.secret for outcome in verdict.outcomes)
    counted = ruling_index.text_of(entry)[0]
    if entry.edited and entry.edited is not counted:
        key = "post.rerolled" if entry.edited.rolls != counted.rolls else "post.edited"
        key = key if counted is entry.post else "post.edited_again"
        steps.append(Step(rule, say(key), ordered, "edited_post"))
    if entry.deleted:
        steps.append(Step(None, say("post.deleted"), ordered, "deleted_post"))
    return tuple(steps)


def _proven(game: Game, route: Route, post: Post) -> str | None:
    if route is Route.INBOX:
        return post.name if post.name in game.players() else None
    players = game.players().items() if post.trip else ()
    return next((name for name, trip in players if trip == post.trip), None)


def _claimed(game: Game, post: Post) -> str | None:
    """The player whose name or trip the name field shows."""
    shown = _words_of(post.name)
    named = [
        name
        for name, trip in game.players().items()
        if any(sign and _words_of(sign) in shown for sign in (name, trip))
    ]
    return max(named, key=len, default=None)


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
