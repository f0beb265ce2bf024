"""What the model sees of a post, a segment, a mention and the ends of a text.

A feature is a string, and its first letter names its family.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from adjudicator.reading.frames import is_glue
from adjudicator.reading.model.mentions import Mention
from adjudicator.reading.model.passage import Passage, Word
from adjudicator.reading.morphology import analyse
from adjudicator.reading.tokens import fold

Features = list[str]
# The model learns names and numbers by their kind alone.
_BY_KIND = frozenset({"station", "player", "number", "link", "dice", "trip", "fraction", "name"})


def bucket(number: float, *edges: float) -> int:
    return sum(number >= edge for edge in edges)


def tags(word: Word) -> list[str]:
    senses = (kind if kind in _BY_KIND else f"{kind}:{value}" for kind, value in word.senses)
    return [*senses, *(f"like {one}" for one in word.families)]


def _symbol(word: Word) -> str:
    """One string for the word: its kind where it is a name, else its stem."""
    kinds = (sense.kind for sense in word.senses if sense.kind in ("station", "player"))
    return next(kinds, word.key)


def _kind(word: Word) -> str:
    if not word.is_word:
        return word.key
    return word.senses[0].kind if word.senses else grammar(word.text)[0]


@lru_cache(maxsize=1 << 14)
def grammar(text: str) -> tuple[str, ...]:
    word = analyse(text)
    marks = {"past": word.past, "future": word.future, "command": word.command}
    form = "".join(name for name, holds in marks.items() if holds)
    return f"{word.part.name}{word.person or ''}{form}", *["unlisted"] * (not word.listed)


@lru_cache(maxsize=1 << 14)
def _letters(text: str) -> tuple[str, ...]:
    padded = f"<{text[:20]}>"
    return tuple(f"c{padded[at : at + n]}" for n in (4, 5) for at in range(len(padded) - n + 1))


def _bag(words: Sequence[Word]) -> Iterator[str]:
    for word in words:
        yield f"w{_symbol(word)}"
        yield from (f"ylike {one}" for one in word.families)
        if word.is_word and _symbol(word) == word.key:
            yield f"f{word.text}"
            yield f"f={analyse(word.text).lemma}"
            yield from _letters(word.text)
            yield from (f"g{one}" for one in grammar(word.text))
            if word.term.means("verb"):
                yield f"gverb {grammar(word.text)[0]}"
        if word.opens_term:
            yield from (f"k{sense.kind}" for sense in word.senses)
    for one, other in pairwise(words):
        yield f"b{_symbol(one)} {_symbol(other)}"
        yield f"p{_kind(one)} {_kind(other)}"


def _senses(words: Sequence[Word], found: Sequence[Mention]) -> Iterator[str]:
    """A counted thing is told from a named one, and a price from a stock."""
    inside = {word.at for word in words}
    counted = set()
    for one in found:
        if one.at in inside and one.likeness != "bare":
            yield from (f"t{one.kind} {tie} {one.likeness[:4]}" for tie in one.ties)
            yield from (f"t{one.kind} {tie}" for tie in one.ties)
            counted |= set(one.unit)
            for kind, value in one.unit:
                yield f"u{one.likeness} {kind}:{value}"
                yield f"u{one.likeness}={one.value} {kind}:{value}"
            if one.kind == "number":
                yield f"u{one.value} {bool(one.unit)}"
    for word in words:
        if word.opens_term and counted.isdisjoint(word.senses):
            yield from (f"s{tag}" for tag in tags(word))


def of_sums(found: Sequence[Mention], counts: Mapping[str, int]) -> Features:
    """How the author says that his stocks move, by a sign or by a new total."""
    moves: dict[str, int] = {}
    for one in found:
        thing = next((name for sense in one.unit for name in sense[::-1] if name in counts), None)
        if thing and one.likeness != "bare":
            said = int(one.value)
            signed = {"+N": said, "-N": -said}
            moves[thing] = signed.get(one.likeness, said - counts[thing]) or moves.get(thing, 0)
    told = sorted(f"{thing} {max(-4, min(by, 4))}" for thing, by in moves.items())
    ways = sorted(f"{thing} {by > 0}" for thing, by in moves.items() if by)
    return [f"D{one}" for one in (*told, *ways, f"all {ways}", f"exactly {told}")]


def of_segment(passage: Passage, segment: range, found: Sequence[Mention]) -> Features:
    words = passage.words[segment.start : segment.stop]
    bold = [word for word in words if word.is_bold]
    said = [word for word in bold if not word.is_mark]
    others = [word for word in passage.words if word.is_bold and not word.is_mark]
    features = ["xsegment", *_bag(bold), *_senses(bold, found)]
    features += [
        f"xlength {bucket(len(said), 2, 3, 5, 8, 13)}",
        f"xfirst {_symbol(words[0])}",
        f"xends {words[-1].key if words[-1].is_mark else ''}",
        f"xplace {said[:1] == others[:1]} {said[-1:] == others[-1:]}",
        f"xcapital {words[0].capital}",
        f"xshouts {passage.spelt(segment[0], segment[-1]).isupper()}",
        *_sentence(passage, words[0], words[-1]),
        *manner(passage, segment, found),
        *(f"x{unit} {_place(words[0], unit, others)}" for unit in ("sentence", "clause")),
    ]
    before = [*passage.around(segment.start, -1, 8), *(word for word in words if not word.is_bold)]
    for side, near in ("l", before), ("r", passage.around(segment.stop - 1, 1, 6)):
        for word in near:
            features += [f"{side}{_symbol(word)}", *(f"{side}{tag}" for tag in tags(word))]
    return features


def manner(passage: Passage, segment: range, found: Sequence[Mention]) -> Iterator[str]:
    """Who does the deed and when, whatever the deed is."""
    words = passage.words
    whole = [word for word in words if word.sentence == words[segment.start].sentence]
    verbs = [word for word in whole if word.is_word and grammar(word.text)[0].startswith("VERB")]
    own = [word for word in verbs if word.at in segment]
    yield f"xverbs {sorted({grammar(word.text)[0] for word in own})[:2]}"
    yield from (f"xverb known {grammar(one.text)[0]}" for one in own if one.term.means("verb"))
    for one in found:
        if one.kind == "player" and one.at is not None and one.ties:
            follows = (word for word in own if 0 < word.at - one.last < 4)
            is_subject = words[one.at].text in fold(one.value).split()
            if is_subject and any(analyse(word.text).person in (0, 3) for word in follows):
                yield f"xsubject {one.ties[0]}"
    for word in whole:
        side = "before" if word.at < segment.start else "in" if word.at in segment else "after"
        moods = (tag for tag in tags(word) if tag.startswith(("mood", "negation", "report")))
        yield from (f"x{side} {tag}" for tag in moods)
    yield f"xsentence ends {whole[-1].key if whole[-1].is_mark else ''}"
    plain = [word.at for word in whole if word.is_word and not word.is_bold]
    yield f"xamid {any(n < segment.start for n in plain)} {any(n > segment[-1] for n in plain)}"


def _sentence(passage: Passage, first: Word, last: Word) -> Iterator[str]:
    """The whole sentence, and how the next one opens: either may take an order back."""
    whole = [word for word in passage.words if word.sentence == first.sentence]
    yield f"xsentence opens {_symbol(whole[0])}"
    for word in whole:
        side = "before" if word.at < first.at else "after" if word.at > last.at else "in"
        if word.is_word and side != "in":
            yield f"l{side} {grammar(word.text)[0]}"
    later = [word for word in passage.words[whole[-1].at + 1 :][:12] if word.is_word][:6]
    yield from (f"Pnext {one}" for word in later for one in (_symbol(word), *tags(word)))


def of_word(passage: Passage, word: Word, found: Sequence[Mention]) -> Features:
    """A word as the one that gives a choice, such as a vote or a resource."""
    features = ["xword", f"x{word.style}", *_bag([word]), *(f"s{tag}" for tag in tags(word))]
    features += _neighbours(passage, word.at, word.at, reach=4)
    features += _last_cue(passage, word.at)
    counting = (one for one in found if one.unit and one.unit == word.senses)
    features.append(f"mending {word.text[-2:]}")
    features += (f"mcounted {one.likeness}" for one in counting if abs(one.last - word.at) < 2)
    named = [one for one in found if one.at is not None and one.ties]
    for kind in dict.fromkeys(one.kind for one in named):
        before = [one for one in named if one.kind == kind and one.last <= word.at][-1:]
        after = [one for one in named if one.kind == kind and one.last > word.at][:1]
        for side, one in [*(("<", one) for one in before), *((">", one) for one in after)]:
            other = passage.words[one.last]
            near = other.sentence == word.sentence, other.clause == word.clause
            features += (f"m{side} {kind} {tie} {n}" for tie in one.ties for n in ("", near))
    features += (f"y{one}" for one in named_beside(passage, word.at, found))
    kinds = {sense.kind for sense in word.senses}
    bold = [one for one in passage.words if one.is_bold and one.opens_term]
    kin = [one.at for one in bold if any(sense.kind in kinds for sense in one.senses)]
    features.append(f"mkin {min(sum(at < word.at for at in kin), 3)} of {min(len(kin), 4)}")
    for unit in ("sentence", "clause"):
        features.append(f"m{unit} {_place(word, unit, bold)}")
    features.append(f"mshare {3 * sum(one.at < word.at for one in bold) // (len(bold) or 1)}")
    return features


def named_beside(passage: Passage, at: int, found: Sequence[Mention]) -> list[str]:
    """What the word is said of: the names in its clause or, with none, the last one before it."""
    words = passage.words
    named = [one for one in found if one.at is not None and one.ties and one.likeness != "akin"]
    own = [one for one in named if words[one.last].clause == words[at].clause]
    earlier = [one for one in named if one.last < at and at - one.last < 8][-1:]
    where = "beside" if own else "after"
    return [f"{where} {one.kind} {tie}" for one in own or earlier for tie in one.ties]


def _place(word: Word, unit: str, among: Iterable[Word]) -> str:
    """Which sentence or clause of theirs it stands in."""
    own, found = getattr(word, unit), {getattr(one, unit) for one in among}
    return f"{min(sum(one < own for one in found), 3)} of {min(len(found), 4)}"


def of_post(passage: Passage, found: Sequence[Mention], facts: Sequence[str]) -> Features:
    bold = [word for word in passage.words if word.is_bold]
    plain = [word for word in passage.words if not word.is_bold]
    features = ["xpost", f"xbold {bucket(len(bold), 3, 6, 12, 24, 48)}"]
    features += (f"F{fact}" for fact in facts)
    features += (f"S{one}" for one in _senses(bold, found))
    features += (f"P{_symbol(word)}" for word in plain)
    features += (f"P{tag}" for word in plain for tag in tags(word))
    features += (f"Flinks {tie}" for one in found if one.likeness == "link" for tie in one.ties)
    return features


def _neighbours(passage: Passage, first: int, last: int, reach: int = 8) -> Iterator[str]:
    words = passage.words
    for side, at, step in ("<", first, -1), (">", last, 1):
        near = [words[n] for n in (at + step, at + 2 * step) if 0 <= n < len(words)]
        yield f"n{side}{' '.join(map(_symbol, near))}"
        yield f"n{side}{' '.join(map(_kind, near))}"
        yield f"n{side}style {words[at].style} {near[0].style if near else ''}"
        for distance, word in enumerate(near):
            yield f"n{side}{distance} {_symbol(word)}"
            yield from (f"n{side}{distance} {tag}" for tag in tags(word))
            if word.is_word and not distance:
                yield f"n{side}begins {word.text[:4]}"
        for word in passage.around(at, step, reach):
            same = word.clause == words[at].clause
            yield from (f"a{side}{same} {one}" for one in (_symbol(word), *tags(word)))


def _last_cue(passage: Passage, at: int) -> Iterator[str]:
    """The nearest word before a list, which governs all of it."""
    cues = (word for word in passage.around(at, -1, 12) if word.is_word and word.number is None)
    if cue := next((one for one in cues if is_glue(one.term) or not one.term.means("goods")), None):
        yield from (f"ncue {one}" for one in (cue.key, cue.text[:4], *tags(cue)))


def of_mention(
    passage: Passage, mention: Mention, found: Sequence[Mention], counts: Mapping[str, int]
) -> Features:
    features = [f"m{mention.likeness}", *(f"m{tie}" for tie in mention.ties)]
    features += (f"m{tie} {mention.likeness[:4]}" for tie in mention.ties)
    features.append(f"mties {' '.join(mention.ties)}")
    rivals = (one for one in found if one.at == mention.at and one is not mention)
    features += ["mrival is marked"] * any(one.likeness.endswith("marked") for one in rivals)
    features += ["mmarked"] * mention.likeness.endswith("marked")
    kin = [one for one in found if one.kind == mention.kind and one.at is not None]
    if mention.at is None:
        return [*features, f"mothers {any(one.likeness == 'exact' for one in kin)}"]
    word = passage.words[mention.at]
    kin = [one for one in kin if passage.words[one.at or 0].style is word.style]
    sure = [one for one in kin if one.likeness in (mention.likeness, "exact")]
    alike = [one for one in sure if one.unit == mention.unit]
    features += [
        f"m{word.style} {mention.likeness[:4]}",
        f"mplace {min(sure.index(mention), 4)} of {min(len(sure), 5)}",
        f"mamong {min(alike.index(mention), 3)} of {min(len(alike), 4)}",
        f"mcapital {word.capital} {mention.likeness[:4]}",
        f"mending {word.text[-2:]}",
        f"mending {word.text[-1:]}",
        f"mword {_kind(word)} {mention.likeness[:4]}",
        *_neighbours(passage, mention.at, mention.last),
        *_last_cue(passage, mention.at),
    ]
    if mention.kind == "number":
        features += [f"mvalue {mention.value}", f"mcounts {bool(mention.unit)}"]
        features.append(f"msize {bucket(int(mention.value), 1, 2, 4, 7, 13, 100, 200, 300)}")
        line = [one for one in kin if (one.unit and one.likeness != "bare") or one is mention]
        line = [one for one in line if passage.words[one.at or 0].sentence == word.sentence]
        features.append(f"mline {min(line.index(mention), 3)} of {min(len(line), 5)}")
        for kind, value in mention.unit:
            features += [f"u{kind}:{value}", f"u{kind}", f"u{kind}:{value} {mention.likeness}"]
            if (has := counts.get(value, counts.get(kind))) is not None:
                features.append(f"mhas {bucket(int(mention.value) - has, -3, 0, 1, 4)}")
    return features


def of_edge(passage: Passage, at: int, side: str) -> Features:
    """The first or the last word of a text or a title."""
    word = passage.words[at]
    own = [_symbol(word), _kind(word), f"capital {word.capital}", word.style, *tags(word)]
    # What lies beyond it tells the first of two texts from the second.
    beyond = passage.words[:at] if side == "first" else passage.words[at + 1 :]
    alike = sum(one.style is word.style for one in beyond)
    own += [
        f"quotes beyond {min(sum(one.text == '«' for one in beyond), 3)}",
        f"words beyond {bucket(len(beyond), 1, 4, 8, 16, 32)}",
        f"alike beyond {bucket(alike, 1, 4, 8, 16)} {word.style}",
    ]
    return [f"e{side} {one}" for one in own] + [
        f"e{side} {one}" for one in _neighbours(passage, at, at)
    ]


def _is_quoted(passage: Passage, first: int, last: int) -> bool:
    """It is all that one pair of quotes holds, but for a last full stop."""
    words = passage.words
    if not (first and words[first - 1].term.means("quote")):
        return False
    depth = 1
    for word in words[first:]:
        if word.term.means("quote"):
            depth += 1 if word.text in "«„" else -1
        if not depth:
            return word.at > last and all(one.is_mark for one in words[last + 1 : word.at])
    return False


def of_span(passage: Passage, first: int, last: int) -> tuple[str, ...]:
    words = passage.words[first : last + 1]
    outer = [
        passage.words[n] if 0 <= n < len(passage.words) else None for n in (first - 1, last + 1)
    ]
    before = passage.words[max(first - 2, 0) : first]
    edges = " ".join("" if not one else one.key if one.is_mark else "word" for one in outer)
    changes = [not one or one.style is not words[0].style for one in outer]
    marks = [word.text for word in words if word.is_mark]
    unclosed = marks.count("«") - marks.count("»"), marks.count('"') % 2
    return (
        f"jlength {bucket(len(words), 2, 3, 4, 6, 10, 20, 40)}",
        f"jbetween {edges}",
        f"jstyle {changes} {words[0].style}",
        f"jstyles {len({word.style for word in words})}",
        f"junclosed {unclosed}",
        f"jbrackets {marks.count('(') - marks.count(')')}",
        f"jsentences {min(words[-1].sentence - words[0].sentence, 3)}",
        f"jcapitals {all(word.capital for word in words if word.is_word)}",
        f"jlines {min(marks.count(chr(10)), 2)} {edges}",
        f"jquoted {_is_quoted(passage, first, last)}",
        f"jafter a word {[word.capital for word in before if word.is_word][-1:]} {edges}",
        *sorted({f"jholds {word.key}" for word in words if not word.is_word}),
    )
