"""Whether a passage of the GM's is some rulings, a question or mere talk."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adjudicator.engine.free_words import awaited, common, outsiders
from adjudicator.engine.free_words.speech import Occasion, Speech
from adjudicator.engine.game import Game
from adjudicator.engine.verdicts import Status
from adjudicator.reading.gm.cues import COMMON
from adjudicator.reading.gm.stretch import Hit, Stretch, is_covered

_LABEL_OR_FORMULA = re.compile(r":$| [<>=] ")
_MOST_CLAUSES = 12
_MOST_WORDS_OF_A_FORM = 25
_MOST_WORDS_OF_A_HEADING = 6
_MOST_WORDS_OF_AN_ANSWER = 7


class Meaning(NamedTuple):
    rulings: tuple[str, ...] = ()
    # How much speaks against taking the rulings as they are. With any, the GM is asked.
    doubts: int = 0
    used: Sequence[Stretch] = ()


def meaning(game: Game, sentences: Sequence[str], occasion: Occasion) -> Meaning:
    """Sentence by sentence, as one form, or clause by clause: the first way that leaves no
    doubt, else the least doubtful.
    """
    whole = Speech(_joined(sentences), occasion)
    found: list[Meaning] = []
    apart: list[tuple[Stretch, Meaning]] = []
    for pieces in _cuttings(sentences):
        speeches = [whole if one == whole.text else Speech(one, occasion) for one in pieces]
        each = [_weighed(game, speech) for speech in speeches]
        rulings = tuple(dict.fromkeys(ruling for one in each for ruling in one.rulings))
        # In a long story any two cues will meet.
        is_long = len(pieces) < len(sentences) and whole.length > _MOST_WORDS_OF_A_FORM
        dropped = 0
        if not found:
            apart = list(zip(_places(sentences), each, strict=True))
        elif len(pieces) == 1:
            # Read as one form, they must not lose a sentence that is a ruling by itself.
            lost = (at for at, one in apart if set(one.rulings) - {"", *rulings})
            dropped = sum(not is_covered(at, each[0].used) for at in lost)
        found.append(Meaning(rulings, sum(one.doubts for one in each) + is_long + 2 * dropped))
        if rulings and not found[-1].doubts:
            break
    best = min((one for one in found if one.rulings), key=lambda one: one.doubts, default=found[0])
    rulings = tuple(filter(None, best.rulings))
    if not rulings and _is_tally(whole):
        return Meaning()
    may_answer = not best.rulings and _may_answer(whole, asked=bool(best.doubts))
    if may_answer and (guesses := awaited.guesses(whole) or [*game.awaited_rulings(whole)]):
        return Meaning(tuple(guesses), 1)
    hedged = bool(rulings) and _is_hedged(whole)
    return Meaning(rulings, best.doubts + hedged)


def _joined(sentences: Sequence[str]) -> str:
    """A full stop may be that of «им. Ленина»."""
    return "".join(one + (" " if one.endswith(".") else "\n") for one in sentences).strip()


def _places(sentences: Sequence[str]) -> Iterator[Stretch]:
    """Where each stands once they are joined."""
    start = 0
    for one in sentences:
        yield Hit("", start, start + len(one))
        start += len(one) + 1


def _cuttings(sentences: Sequence[str]) -> Iterator[Sequence[str]]:
    yield sentences
    if len(sentences) > 1:
        yield [_joined(sentences)]
    for joint in ("comma", "any_joint"):
        clauses = [one for text in sentences for one in re.split(COMMON.form(joint), text)]
        if len(sentences) < len(clauses) <= _MOST_CLAUSES:
            yield clauses


def _weighed(game: Game, speech: Speech) -> Meaning:
    found = [*common.trips(speech)] or [*game.paraphrases(speech)] or outsiders.paraphrases(speech)
    used = [one for paraphrase in found for one in paraphrase.used]
    skips = [one for one in common.skips(speech) if not is_covered(one.used[0], used)]
    # «Пропускает ход и теряет 2е»: right perhaps, but one name serves two rulings.
    shared = any(is_covered(one, used) for skip in skips for one in skip.used)
    found += skips or ([] if found else common.silences(speech))
    verdicts = list(common.about_posts(speech, found))
    if not (verdicts and all(one.sure for one in verdicts)):
        verdicts = list(awaited.assent(speech, found)) or verdicts
    if not (found := found + verdicts or list(common.hints(speech))):
        return Meaning((), int(_needs_asking(speech)))
    used = [one for paraphrase in found for one in paraphrase.used]
    doubts = sum(not one.sure for one in found) + shared + len(_unexplained(speech, used))
    # A player who is only implied is not the one meant, if the words name someone else.
    implied = any(name in one.ruling for one in found for name in speech.occasion.players)
    if implied and not speech.players:
        doubts += any(not is_covered(one, used) for one in speech.strangers())
    if not any(one.ruling for one in found):
        unread = not all(one.sure for one in found)
        return Meaning(("",), int(unread or (bool(doubts) and _needs_asking(speech))))
    return Meaning(tuple(one.ruling for one in found), doubts, used)


def _unexplained(speech: Speech, used: Sequence[Stretch]) -> list[Stretch]:
    numbers = [one for one in speech.numbers if not (one.spelt and one.ordinal)]
    denials = [
        denial
        for denial in speech.hits(COMMON, "denial")
        if any(speech.in_one_clause(denial, one) for one in used)
    ]
    named: list[Stretch] = [*speech.sure_players, *speech.links, *numbers, *denials]
    return [one for one in named if not is_covered(one, used)]


def _is_hedged(speech: Speech) -> bool:
    """A condition, a threat or a joke, in the bold words or in their sentences."""
    if "?" in speech.text or speech.hits(COMMON, "hedge"):
        return True
    before, post = speech.lead_in.folded.rpartition(":")[2], speech.whole_post
    condition = COMMON.pattern("cue.condition").search(before)
    retracts = any(one.start >= len(speech.lead) for one in post.hits(COMMON, "retraction"))
    return bool(condition or retracts or post.hits(COMMON, "joke"))


def _may_answer(speech: Speech, *, asked: bool) -> bool:
    """It fits no ruling, and is no heading, story or explanation. `asked` says that it would be
    a question anyway.
    """
    if asked or speech.occasion.has_ruled:
        return asked
    is_talk = any(speech.hits(COMMON, cue) for cue in ("waiting", "numbered_heading", "proviso"))
    is_talk = is_talk or _is_heading(speech) or _is_hedged(speech)
    is_talk = is_talk or bool(_LABEL_OR_FORMULA.search(speech.text))
    return speech.length <= _MOST_WORDS_OF_AN_ANSWER and not is_talk


def _needs_asking(speech: Speech) -> bool:
    """It fits no ruling, yet names a post, a player or a number, and is no known kind of talk."""
    occasion = speech.occasion
    signed = any(one.sign for one in speech.numbers if not _is_summed(speech, one))
    decides = signed or bool(speech.hits(COMMON, "deciding"))
    figures = [one for one in speech.numbers if not (one.spelt or one.ordinal)]
    if decides:
        counted = any(not one.ordinal for one in speech.numbers)
        return bool(speech.links or speech.sure_players or counted)
    if occasion.rolled or speech.hits(COMMON, "waiting") or _is_tally(speech):
        return False
    if _is_heading(speech) or speech.hits(COMMON, "numbered_heading"):
        return False
    # «Жду только Белку», with the name alone in bold.
    is_bare = not (speech.links or speech.numbers or speech.has_verb)
    if is_bare and speech.whole_post.hits(COMMON, "waiting"):
        return False
    # An answer to a post that ordered nothing explains the rules.
    explains = bool(occasion.linked) and all(
        one.verdict.status is Status.IGNORED and one.verdict.player for one in occasion.linked
    )
    if explains and (speech.length > _MOST_WORDS_OF_A_HEADING or not speech.links):
        return False
    return bool(speech.links or speech.sure_players or figures)


def _is_summed(speech: Speech, number: Stretch) -> bool:
    return speech.folded[: number.start].rstrip()[-1:].isdigit()


def _is_tally(speech: Speech) -> bool:
    """A list of names with their scores."""
    signed = sum(abs(one.sign) for one in speech.numbers)
    if signed > len(speech.numbers) // 3 or speech.hits(COMMON, "deciding"):
        return False
    scores = speech.hits(COMMON, "score")
    if scores and not speech.links and all(is_covered(one, scores) for one in speech.numbers):
        return True
    if len(speech.players) > 1:
        return len(speech.numbers) > 1 and not speech.among(COMMON, "way")
    return bool(speech.players and speech.numbers and speech.whole_post.hits(COMMON, "tally"))


def _is_heading(speech: Speech) -> bool:
    """A few words with no verb, on a line of their own above the post's text."""
    first, _, rest = speech.occasion.text.partition("\n")
    if not rest.strip() or first.strip() != speech.text.strip() or speech.links:
        return False
    is_short = speech.length <= _MOST_WORDS_OF_A_HEADING
    has_both = speech.sure_players and speech.numbers
    return is_short and not has_both and not speech.has_verb
