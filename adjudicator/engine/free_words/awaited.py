"""Words that fit no ruling, while a post's question waits for the GM. They likely answer it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from adjudicator.engine.free_words import common
from adjudicator.engine.free_words.speech import Earlier, Paraphrase, Speech
from adjudicator.engine.verdicts import Status
from adjudicator.reading.gm.cues import COMMON
from adjudicator.reading.gm.stretch import is_covered

# «Продано» in more words than these may be a story.
_MOST_WORDS_OF_ASSENT = 8


def assent(speech: Speech, taken: Sequence[Paraphrase]) -> Iterator[Paraphrase]:
    """«Продано», «побег удался», «возражений нет»: what the post asked for has come about.
    `taken` are the passage's other rulings.
    """
    used = [one for paraphrase in taken for one in paraphrase.used]
    cues = [one for one in speech.hits(COMMON, "assent") if not is_covered(one, used)]
    links = speech.links or speech.links_before(cues)
    is_linked = links and not any(is_covered(one, used) for one in links)
    if not cues or (taken and not is_linked) or speech.hits(COMMON, "dissent"):
        return
    if any(one.kind not in ("approve", "nod") for one in speech.among(COMMON, "verdict")):
        return
    posts, certain = _answered(speech)
    if is_linked and not posts:
        # A game may ask about a proposal only once its turn is closed.
        posts, certain = common.targets(speech, links, voiding=False)
        posts = [one for one in posts if one.verdict.status is Status.ACCEPTED]
    is_short = speech.length <= _MOST_WORDS_OF_ASSENT + len(speech.links)
    if not (is_short or speech.links):
        return
    # «Продано, но не тебе».
    denials = [one for one in speech.hits(COMMON, "denial") if not is_covered(one, cues)]
    sure = certain and is_short and not (denials or speech.hits(COMMON, "proviso"))
    for post in posts:
        ruling = COMMON.form(common.approval(speech, post), post=post.number)
        yield Paraphrase(ruling, [*cues, *speech.links, *speech.echoes(post)], sure)


def guesses(speech: Speech) -> list[str]:
    """The rulings to suggest where no word says which is meant."""
    is_denial = speech.hits(COMMON, "denial") or speech.hits(COMMON, "dissent")
    return [
        COMMON.form("void" if is_denial else common.approval(speech, post), post=post.number)
        for post in _answered(speech)[0]
    ]


def _answered(speech: Speech) -> tuple[list[Earlier], bool]:
    """The posts with a question that the words are about, and whether that is beyond doubt."""
    occasion = speech.occasion
    if speech.links or occasion.linked:
        posts, certain = common.targets(speech, speech.links, voiding=False)
        asking = [one for one in posts if one.verdict.asks]
        return asking, certain and len(asking) == len(posts)
    asking = [one for one in occasion.recent if one.verdict.asks]
    named = {name for one in speech.named or speech.lead_in.sure_players for name in one.names}
    if theirs := [one for one in asking if one.verdict.player in named]:
        return theirs[::-1], len(theirs) == len({one.verdict.player for one in theirs})
    fresh = [one for one in asking if one.fresh]
    if speech.hits(COMMON, "all_of_them"):
        return fresh[::-1], True
    return fresh[:1], len(fresh) == 1
