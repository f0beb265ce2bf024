"""What a game provides. The core knows posts, orders and verdicts, and nothing they are about."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import ClassVar, NamedTuple, Self

from adjudicator.engine.cards import Card, Place, Posting
from adjudicator.engine.court import Court, Hearing, Refusal
from adjudicator.engine.drafts import Draft, Papers, Section, objections, results
from adjudicator.engine.forms import Setting, SheetField
from adjudicator.engine.free_words import common
from adjudicator.engine.free_words.speech import Paraphrase, Speech
from adjudicator.engine.history import Checkpoint
from adjudicator.engine.messages import Message
from adjudicator.engine.record import Json
from adjudicator.engine.results import Fact
from adjudicator.engine.verdicts import Verdict
from adjudicator.errors import CannotRunError
from adjudicator.text.phrases import Catalogue, Phrase

GM = "GM"
POSITION_FORMAT = "adjudicator-position/1"


class Waiting(NamedTuple):
    who: str
    what: str


# Puts a question to the GM, with the answers allowed (any, if none) and the default.
Ask = Callable[[str, Sequence[str], str], str]


class _OwnWords(Catalogue):
    """The core's phrases in any language, and a game's own in the one that it has."""

    def __init__(self, words: Mapping[str, str], language: str = "ru") -> None:
        super().__init__(language=language)
        self._words, self.templates = words, {**words, **self.templates}

    def speaking(self, language: str) -> Catalogue:
        return _OwnWords(self._words, language)


class Game(ABC):
    """The class is a rulebook, found through the `adjudicator.games` entry point; an instance
    is one game in play. It changes only through `court.journal`, and takes time from posts.
    What is not abstract has a default that suits a small game.
    """

    # The id of the rule that makes the GM's word final, cited by the core's own rulings.
    gm_rule: ClassVar[str] = "gm"
    # The id of the rule against editing a post, if the game has one.
    edit_rule: ClassVar[str | None] = None
    # Its start position and its verdicts hold no secret, so `export` may publish its record.
    played_in_the_open: ClassVar[bool] = False
    # What `init` tells the GM to do next.
    first_steps: ClassVar[Sequence[str]] = ()
    # Where there are none, a sealed order needs no turn's number.
    has_turns: ClassVar[bool] = True
    # Templates by key, for a game too small to need catalogue files.
    words: ClassVar[Mapping[str, str]] = {}
    # It sets `court.closing` itself. Otherwise each post of the GM's closes what came before it.
    closes_turns: ClassVar[bool] = False
    # Its picture shows the flag that a player attaches to the post by which he joins.
    has_flags: ClassVar[bool] = False
    # A draft is given the verdicts from this many closing posts back.
    closes_drafted: ClassVar[int] = 10
    # Keys of its questions that say only that a ruling's wording was not understood.
    misread: ClassVar[frozenset[str]] = frozenset()
    # Keys of its questions that only «Разрешаю» settles.
    asks_leave: ClassVar[frozenset[str]] = frozenset()
    # Dice count with no words, so dismissing a post's words leaves its roll standing.
    bare_dice_count: ClassVar[bool] = False

    @abstractmethod
    def __init__(self, court: Court, start: Json, rules: Mapping[str, Json]) -> None:
        """Raises `CannotRunError` for a start position or a setting that is wrong."""

    @classmethod
    def resumed(cls, court: Court, checkpoint: Checkpoint, rules: Mapping[str, Json]) -> Self:
        """The game as it was at a turn's close."""
        return cls(court, checkpoint.position, rules)

    def checkpoint(self, *, open_only: bool = False) -> Json:
        """What `resumed` needs besides the position. With `open_only`, nothing that tells of
        the turn just closed: its position is about to be replaced by one that was recorded.
        """
        return None

    @classmethod
    def reaches_back(cls, words: str) -> bool:
        """Whether this statement of the GM's may answer a post of a turn that has closed."""
        return False

    @classmethod
    def default_start(cls) -> Json:
        return {}

    @classmethod
    def interview(cls, posters: Mapping[str, str], ask: Ask) -> Json:
        """A start position made with the GM, from the thread's names by trip; or None."""
        return None

    @classmethod
    def sheets(cls, posters: Mapping[str, str]) -> str | None:
        """A commented TOML start position for the GM to fill in; or None."""
        return None

    @classmethod
    def sheet_form(cls) -> Sequence[SheetField]:
        """What the desk asks of each player, where the GM sets players up."""
        return ()

    @classmethod
    def settings_form(cls, rules: Mapping[str, Json]) -> Sequence[Setting]:
        """The `[rules]` that the desk offers to change, where these are in force."""
        return ()

    @classmethod
    def setting_in_words(cls, name: str, rules: Mapping[str, Json]) -> Sequence[Phrase]:
        """What that setting means under these `[rules]`, for players. Else they get its name."""
        return ()

    @classmethod
    def catalogue(cls) -> Catalogue:
        return _OwnWords(cls.words)

    @abstractmethod
    def players(self) -> Mapping[str, str | None]:
        """The trip of each player who is still in the game, by name."""

    def advance(self, time: datetime) -> None:  # noqa: B027 - a game may have no timers
        """Run timers up to `time`. Called before every post, and once after the last."""

    def moves_by(self, time: datetime) -> bool | None:
        """Whether running the timers on to `time` changes anything but the clock.
        None leaves it to be found out by running them.
        """
        return None

    @abstractmethod
    def hear(self, message: Message) -> None:
        """Judge a post that is not the GM's, its private field included."""

    def rule(self, message: Message, words: str) -> None:  # noqa: B027 - it may have no rulings
        """Judge one of the GM's statements that the core does not know. It may be mere talk."""

    def paraphrases(self, speech: Speech) -> Iterable[Paraphrase]:
        """The game's own rulings that the GM's free words may mean. It must change nothing."""
        return () if type(self).adjust is Game.adjust else common.any_change(speech)

    def awaited_rulings(self, speech: Speech) -> Iterable[str]:
        """What the game waits for from the GM, to suggest where his words fit no ruling."""
        return ()

    def finish(self, message: Message) -> None:  # noqa: B027 - a game may need no GM's dice
        """Called after all statements of a GM's post, for what its dice mean."""

    def skip(self, message: Message, hearing: Hearing, player: str) -> None:
        raise Refusal(self.gm_rule, "ruling.unsupported")

    def rebind(self, hearing: Hearing, player: str, trip: str) -> None:
        raise Refusal(self.gm_rule, "ruling.unsupported")

    def adjust(self, hearing: Hearing, words: str) -> None:
        raise Refusal(self.gm_rule, "ruling.unsupported")

    def amend(self, rules: Mapping[str, Json]) -> None:  # noqa: B027 - it may have no settings
        """Take new `[rules]` settings, to act from the next turn."""

    @abstractmethod
    def position(self) -> dict[str, Json]:
        """The whole position, secrets included, in the form that `start` reads."""

    def waiting(self) -> Waiting:
        return Waiting(GM, "nothing")

    def standings(self) -> Sequence[Phrase]:
        """The position in lines, for the GM."""
        return [line.phrase for section in self.recap() for line in section.lines]

    def book(self, rule: str | None) -> Sequence[Section]:
        """The rules in force, or one of them. Raises `CannotRunError` for an unknown id."""
        raise CannotRunError("This game does not print its rules. See its own manual.")

    @abstractmethod
    def recap(self) -> Sequence[Section]:
        """The whole public position, to open the next thread with. Posted, it rules nothing."""

    def draft(self, verdicts: Sequence[Verdict]) -> Draft:
        """What the GM owes the thread now. `verdicts` hold nothing secret."""
        news = Section(None, [*results(verdicts, once=True), *objections(verdicts)])
        return Draft([news, *self.recap()])

    def results(self) -> Sequence[Fact]:
        """What has publicly happened of late and is no one post's result."""
        return ()

    def card(self, player: str, posting: Posting) -> Card:
        """What he has and may order, as the thread may know it. It must change nothing."""
        return Card()

    def overview(self) -> Sequence[Phrase]:
        """The public position in a few lines, for the players' page."""
        return [line.phrase for section in self.recap() for line in section.lines]

    def chronicle(self) -> Sequence[Fact]:
        """The page's news besides what verdicts announce. It may repeat that of earlier turns."""
        return self.results()

    def places(self) -> Mapping[str, Place]:
        """By the `data-id` of their marks in the picture. With none, the page shows no map."""
        return {}

    def book_with_history(self) -> Sequence[Section]:
        return self.book(None)

    def picture(self, verdicts: Sequence[Verdict], catalogue: Catalogue) -> str | None:
        """An SVG to attach to the draft, as public as the draft is."""
        return None

    def tables(self, catalogue: Catalogue) -> str | None:
        """An SVG of the rulebook's tables, with the numbers in force."""
        return None

    @classmethod
    def founds(cls, verdict: Verdict) -> bool:
        """With `has_flags`: whether that post brought its author into the game."""
        return False

    def papers(self, verdicts: Sequence[Verdict]) -> Papers:
        """Players' private notes and the GM's sheet. `verdicts` hold secrets."""
        return Papers()
