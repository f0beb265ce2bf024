"""The GM's own words on posts that prove no author: whose one is, a wipe, and closing the entry."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.engine.free_words.speech import Paraphrase, Speech
from adjudicator.engine.statements import wording
from adjudicator.reading.gm.cues import COMMON, Cues
from adjudicator.reading.gm.stretch import Hit

_CUES = Cues("adjudicator.engine")
_APPROVING = ("approve", "nod")
_MOST_WORDS = 7


def paraphrases(speech: Speech) -> list[Paraphrase]:
    return [*_ranges(speech)] or [*_authors(speech)] or [*_entry(speech)]


def _ranges(speech: Speech) -> Iterator[Paraphrase]:
    cues, wipes = speech.among(COMMON, "verdict"), speech.hits(_CUES, "wipe")
    kinds = {one.kind for one in cues}
    for found in wording("range").finditer(speech.text) if cues or wipes else ():
        # Of a wipe he means the strangers' posts, and not a player's that stands among them.
        ruling = "dismiss" if wipes or "dismiss" in kinds else "void"
        posts = _CUES.form("range", first=found["link"][2:], last=found["last"])
        used = [Hit("range", *found.span()), *cues, *wipes]
        if kinds.isdisjoint(_APPROVING):
            yield Paraphrase(COMMON.form(ruling, post=posts), used, bool(cues))
        else:
            yield Paraphrase("", used, False)


def _authors(speech: Speech) -> Iterator[Paraphrase]:
    numbers = {one.kind for one in speech.links}
    posts = [one for one in speech.occasion.linked if one.number in numbers or not numbers]
    names = {name for one in speech.named for name in one.names}
    if len(posts) != 1 or len(names) != 1:
        return
    verdict, verdicts = posts[0].verdict, speech.among(COMMON, "verdict")
    if not (verdict.by_stranger and verdict.outcomes) or speech.hits(COMMON, "waiting"):
        return
    if any(one.kind not in _APPROVING for one in verdicts):
        return
    cues = speech.hits(_CUES, "author")
    if cues or verdicts or speech.hits(_CUES, "whose"):
        ruling = _CUES.form("author", post=posts[0].number, who=names.pop())
        used = [*speech.links, *speech.named, *cues, *verdicts]
        # «Орден забыл трип» may be only a reproach.
        yield Paraphrase(ruling, used, bool(verdicts) and speech.length <= _MOST_WORDS + len(cues))


def _entry(speech: Speech) -> Iterator[Paraphrase]:
    for way in ("closed", "open"):
        if (cues := speech.hits(_CUES, way)) and not speech.hits(_CUES, "other"):
            yield Paraphrase(_CUES.form(way), cues, speech.length <= _MOST_WORDS)
