"""The rulings of every game, in the GM's own words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from adjudicator.engine.free_words import changes
from adjudicator.engine.free_words.speech import Earlier, Paraphrase, Speech
from adjudicator.engine.verdicts import Status
from adjudicator.reading.gm.cues import COMMON
from adjudicator.reading.gm.stretch import Hit, Stretch, is_covered, only_kind
from adjudicator.reading.tokens import Shape, tokenize

_OPEN = (Status.QUESTION, Status.REJECTED, Status.PENDING)
# «Да» or «можно» in more words than these is an explanation.
_MOST_WORDS_OF_A_NOD = 4
# So may «разрешено» or «не считается» be, where the words have no link of their own.
_MOST_WORDS_OF_A_VERDICT = 5


def about_posts(speech: Speech, taken: Sequence[Paraphrase]) -> Iterator[Paraphrase]:
    """Approving, voiding or dismissing. `taken` are the passage's other rulings."""
    used = [one for paraphrase in taken for one in paraphrase.used]
    links = [link for link in speech.links if not is_covered(link, used)]
    cues = [one for one in speech.among(COMMON, "verdict") if not is_covered(one, used)]
    cues = [one for one in cues if one.kind != "nod"] or cues
    links = links or ([] if speech.links else speech.links_before(cues))
    if not cues or (taken and not links):
        return
    kinds = {one.kind for one in cues}
    kind = "void" if kinds == {"void", "refuse"} else only_kind(cues)
    posts, certain = targets(speech, links, voiding=kind in ("void", "refuse"))
    is_own = links or speech.hits(COMMON, "i_rule") or speech.length <= _MOST_WORDS_OF_A_VERDICT
    certain = certain and bool(is_own) and not speech.hits(COMMON, "proviso")
    if not is_own and speech.hits(COMMON, "proviso"):
        # «Ходить разрешено только в свою очередь».
        return
    for target in posts:
        status = target.verdict.status
        authors = [one for one in speech.players if target.verdict.player in one.names]
        echoes: list[Stretch] = []
        sure, ruling = certain and kind is not None, kind or cues[0].kind
        if ruling == "nod":
            is_short = speech.length <= _MOST_WORDS_OF_A_NOD + len(links) + len(authors)
            if not (links or (status in _OPEN and (is_short or bool(speech.occasion.linked)))):
                continue
            sure = sure and is_short
        if ruling in ("approve", "nod"):
            if not (links or target.verdict.outcomes):
                continue
            ruling = approval(speech, target)
            # A game may ask about a proposal only once its turn is closed.
            is_harmless = bool(links) and ruling == "confirm"
            echoes = speech.echoes(target) if target.verdict.asks or is_harmless else []
        elif ruling in ("void", "refuse"):
            # Of a refused order, «не засчитано» only repeats the verdict.
            repeats = ruling == "refuse" and status is Status.REJECTED
            if not links and (repeats or status is Status.IGNORED):
                continue
            is_decided = bool(links and speech.hits(COMMON, "i_refuse"))
            sure, ruling = sure and (is_decided or not repeats), "void"
        told = [*links, *cues, *authors, *echoes]
        yield Paraphrase(COMMON.form(ruling, post=target.number), told, sure)


def approval(speech: Speech, target: Earlier) -> str:
    """Confirming forgives nothing, so it is the safer wherever it will do."""
    reasons = {one.reason.phrase.key for one in target.verdict.outcomes if one.reason}
    needs_leave = target.verdict.status is Status.REJECTED or reasons & speech.occasion.asks_leave
    return "allow" if needs_leave else "confirm"


def targets(speech: Speech, links: Sequence[Hit], *, voiding: bool) -> tuple[list[Earlier], bool]:
    """The posts meant, and whether that is beyond doubt."""
    occasion, numbers = speech.occasion, {link.kind for link in links}
    if links:
        found = [one for one in occasion.linked if one.number in numbers]
        return found, len(found) == len(numbers)
    if occasion.linked:
        # In a post that answers several, the words are about the last link before them.
        last = re.findall(r">>([0-9]+)", speech.lead)[-1:]
        answered = [one for one in occasion.linked if one.number in last]
        ordering = [one for one in answered or occasion.linked if one.verdict.outcomes]
        alone = len(occasion.linked) == 1
        return ordering[:1], alone or bool(answered and answered[0].verdict.status in _OPEN)
    named = {name for one in speech.named for name in one.names}
    asking = [one for one in occasion.recent if one.verdict.asks]
    if len(speech.listed()) > 1 and not voiding:
        theirs = [one for one in asking if one.verdict.player in named]
        if {one.verdict.player for one in theirs} == named:
            return theirs[::-1], len(theirs) == len(named)
    # «Штраф Яну принят» names the post by whom it is about.
    if named and not voiding and not any(one.verdict.player in named for one in asking):
        about = [one for one in asking if all(who in speech.echoes(one) for who in speech.named)]
        if len(about) == 1 and about[0].fresh:
            return about, True
    who = speech.subject()
    posts = [one for one in occasion.recent if who in (None, one.verdict.player)]
    posts = [one for one in posts if one.verdict.outcomes]
    if voiding:
        return posts[:1], False
    waiting = [one for one in posts if one.verdict.status in _OPEN]
    asking = [one for one in waiting if one.verdict.asks]
    if len(asking) == 1:
        return asking, who is not None or waiting[0] is asking[0]
    return waiting[:1], who is not None and len(waiting) == 1 and waiting[0] is posts[0]


def skips(speech: Speech) -> Iterator[Paraphrase]:
    cues = speech.hits(COMMON, "skip")
    # «Заявку пропускаю» lets it through.
    if not cues or speech.hits(COMMON, "order") or speech.links:
        return
    players = speech.listed() or list(filter(None, [speech.subject()]))
    sure = bool(players) and not speech.hits(COMMON, "waiting")
    # «Пропускает удар».
    skipped = filter(None, map(speech.noun_after, cues))
    if not all(is_covered(one, [*speech.hits(COMMON, "slot"), *speech.players]) for one in skipped):
        return
    if not speech.named and any(one.verdict.status in _OPEN for one in speech.occasion.linked):
        sure = sure and players == [speech.occasion.awaited]
        if speech.hits(COMMON, "verdict.approve"):
            return
    is_own = speech.length <= 2 or speech.hits(COMMON, "i_rule")
    is_nameless = is_own and not (players or speech.named or speech.strangers())
    if is_nameless and speech.occasion.awaited in speech.occasion.players:
        players = [speech.occasion.awaited]
    used = [*cues, *speech.named, *speech.hits(COMMON, "silence")]
    if not (players or speech.named) and speech.hits(COMMON, "pronoun"):
        # «Его ход сгорает», of a name that is not known.
        awaited = speech.occasion.awaited
        ruling = COMMON.form("skip", who=awaited) if awaited in speech.occasion.players else ""
        yield Paraphrase(ruling, used, False)
    yield from (Paraphrase(COMMON.form("skip", who=who), used, sure) for who in players)


def silences(speech: Speech) -> Iterator[Paraphrase]:
    """«Считаю, что он не защищался»: the awaited answer is taken for none."""
    cues, who = speech.hits(COMMON, "unanswered"), speech.subject()
    if cues and who and speech.hits(COMMON, "i_deem") and not speech.hits(COMMON, "waiting"):
        used = [*cues, *speech.named, *speech.hits(COMMON, "i_deem")]
        yield Paraphrase(COMMON.form("skip", who=who), used, who == speech.occasion.awaited)


def hints(speech: Speech) -> Iterator[Paraphrase]:
    """What words that fit no ruling may mean, from the place where they stand."""
    occasion = speech.occasion
    is_awaited = any(occasion.awaited in one.names for one in speech.players)
    if speech.hits(COMMON, "handing_on") and occasion.awaited in occasion.players:
        if speech.sure_players and not is_awaited:
            yield Paraphrase(COMMON.form("skip", who=occasion.awaited), speech.players, False)
    elif len(occasion.linked) == 1 and occasion.linked[0].verdict.status in _OPEN:
        explains = any(
            speech.hits(COMMON, cue) for cue in ("denial", "proviso", "waiting", "again")
        )
        explains = explains or bool(speech.among(COMMON, "verdict"))
        # Under a refused order, a statement gives the reason.
        is_refused = occasion.linked[0].verdict.status is Status.REJECTED
        is_stress = speech.length > 2 or speech.lead_in.length > len(speech.lead_in.links)
        explains = explains or (is_refused and is_stress and not speech.is_addressed)
        if speech.length <= _MOST_WORDS_OF_A_VERDICT and speech.has_verb and not explains:
            target = occasion.linked[0]
            ruling = COMMON.form(approval(speech, target), post=target.number)
            yield Paraphrase(ruling, speech.links, False)


def trips(speech: Speech) -> Iterator[Paraphrase]:
    tokens = (one for one in tokenize(speech.text) if one.shape is Shape.TRIP)
    found = [Hit(one.text, one.start, one.end) for one in tokens]
    if found and (who := speech.subject()):
        cues = speech.hits(COMMON, "trip")
        ruling = COMMON.form("trip", who=who, trip=found[-1].kind.rstrip("."))
        yield Paraphrase(ruling, [*found, *speech.named], bool(cues) and len(found) == 1)


def any_change(speech: Speech) -> Iterator[Paraphrase]:
    """For a game whose units are unknown here: the word after a number is a guess at one."""
    after = (re.compile(r" ?([^\W\d_]+)").match(speech.folded, one.end) for one in speech.numbers)
    units = [Hit(word[1], *word.span(1)) for word in after if word]
    for change in changes.find(speech, units) if units else ():
        if change.amount.clear:
            what = f"{change.amount.unit.kind} {change.amount.text}"
            yield Paraphrase(COMMON.form("adjust", who=change.who, what=what), change.used, False)
