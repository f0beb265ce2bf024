"""What speaks for a whole plan or against it: above all, words that it leaves unexplained."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from adjudicator.reading import surroundings
from adjudicator.reading.model import families, features
from adjudicator.reading.model.forms import NUMBER, TEXT
from adjudicator.reading.model.options import Options
from adjudicator.reading.model.passage import Style, Word
from adjudicator.reading.model.plans import Filled, Plan
from adjudicator.reading.morphology import analyse

DENIED, NAME_LEFT, TEXT_LEFT = "xdenied", "xleft name True True True", "xtext left"
CONDITIONAL, DEED_LEFT, RETRACTED = "xconditional", "xdeed left", "xretracted"
LOOSE_NAME, MUCH_LEFT, LONG_TALK = "xleft name True True False", "xmuch left", "xlong talk"
# Whatever the model makes of a plan with one of these, the GM is asked.
DOUBTS = frozenset({DENIED, NAME_LEFT, TEXT_LEFT, CONDITIONAL, DEED_LEFT, RETRACTED})
_HEDGING = (
    *("asks", "subject", "negation", "past True"),
    *(f"{way} {is_own}" for way in ("future", "command") for is_own in (True, False)),
    *(f"mood {one}" for one in ("suppose", "wish", "then", "condition", "plan", "muse")),
)
# With one of these, the model must be all but certain of a terse post.
HEDGES = frozenset(
    {LOOSE_NAME, MUCH_LEFT, "xunknown name True"}
    | {f"xdoubted order {key}" for key in ("reading.hedged", "live.maybe_story")}
    | {f"xhedge {is_terse} {one}" for one in _HEDGING for is_terse in (True, False)}
)
_SHORTEST_TEXT, _MOST_UNKNOWN = 4, 8
# How many words after an order may still take it back.
_RETRACTING = 14
# A rule or a guild is often cited in passing; these are not.
_TARGETS = ("player", "station")


def of_plan(options: Options, plan: Plan) -> Iterator[str]:
    words, orders = options.passage.words, plan.orders
    yield f"xorders {min(len(orders), 2)}"
    yield from _left_over(options, plan)
    spans = [option.words for order in orders for _, option in order.details]
    yield f"xreuses {sum(map(len, spans)) > len(_used(plan))}"
    clauses = {words[order.segment.start].clause for order in orders}
    yield f"xshares {len(clauses) < len(orders)} {len(_sentences(options, plan)) < len(orders)}"
    yield f"=weakest {max(min((order.weakest for order in orders), default=0), -4) / 2:.2f}"
    copied = {at for order in orders for at in order.text}
    yield from [TEXT_LEFT] * (bool(copied) and _leaves_text(options, plan, copied))
    yield from [DEED_LEFT] * (not orders and any(map(partial(_is_deed, options), words)))
    conditions = [one for one in words if one.is_bold and one.term.means("mood", "condition")]
    hedged = {one.sentence for one in conditions if one.at not in copied}
    yield from [CONDITIONAL] * (not hedged.isdisjoint(_sentences(options, plan)))
    ends = [*copied, *(order.segment[-1] for order in orders)]
    yield from [RETRACTED] * (bool(ends) and _is_retracted(options, max(ends)))
    yield from _unexplained(options, plan, copied)
    for order in orders:
        yield f"xform {order.form.name}"
        yield from ["xinside a text"] * (copied.issuperset(order.segment) and not order.text)
        yield from _of_order(options, order)


def _of_order(options: Options, order: Filled) -> Iterator[str]:
    words = options.passage.words
    yield from (f"x{one}" for one in options.fit(order.form, order.segment))
    yield from (
        () if order.text else features.manner(options.passage, order.segment, options.mentions)
    )
    is_denied = not order.text and _is_denied(options, order)
    yield from [DENIED] * (is_denied or _denies_a_word(options, order))
    yield from (f"xhedge {options.manner.is_terse} {one}" for one in _hedges(options, order))
    for slot, option in order.details:
        if option.value is not None:
            word = words[option.words.start] if option.words else None
            place = word and (word.sentence == words[order.segment.start].sentence, word.is_bold)
            yield f"xdetail {slot.kind} {place}"
            yield from [f"xbasis {slot.kind} {option.basis}"] * bool(option.basis)
            yield from (f"ximplied {slot.kind} {tie}" for tie in option.ties if not word)
            is_choice = slot.kind in options.forms.choices
            if is_choice and word:
                beside = features.named_beside(options.passage, word.at, options.mentions)
                yield from (f"x{slot.name} {one}" for one in beside)
            if is_choice and word and not word.senses:
                yield from ("xchoice by an unknown word", f"xunknown {slot.kind}")


def _is_retracted(options: Options, last: int) -> bool:
    later = [one for one in options.passage.words[last + 1 :] if one.style is not Style.QUOTE]
    return surroundings.retracts(" ".join(one.text for one in later[:_RETRACTING]))


def _unexplained(options: Options, plan: Plan, copied: set[int]) -> Iterator[str]:
    """Bold verbs outside the plan's orders, each of which may be one more."""
    inside = {at for order in plan.orders for at in order.segment} | copied
    rest = [one for one in options.passage.words if one.is_bold and one.at not in inside]
    parts = {features.grammar(one.text)[0] for one in rest if one.is_word}
    yield from (f"xloose {bool(plan.orders)} {one}" for one in parts if one.startswith("VERB"))
    loose = (family for one in rest for family in one.families)
    yield from (f"xloose {bool(plan.orders)} like {one}" for one in loose)
    if sum(not one.senses for one in rest) > _MOST_UNKNOWN:
        yield MUCH_LEFT if plan.orders else LONG_TALK
    yield f"xloose words {bool(plan.orders)} {features.bucket(len(rest), 1, 3, 6, 12, 24)}"


def _is_denied(options: Options, order: Filled) -> bool:
    """Each of its verbs follows a negation, or is supposed, or has another player for subject."""
    passage, wanted = options.passage, options.verbs(order.form)
    manner = set(features.manner(passage, order.segment, options.mentions))
    # In the present he may be the one whom the order names: «Вера получает 3 очка».
    names_player = any(slot.kind == "player" and one.words for slot, one in order.details)
    is_past = any("past" in one for one in manner)
    is_his = "xsubject other" in manner and (not names_player or is_past)
    sentence = passage.words[order.segment.start].sentence
    verbs = [
        word
        for word in passage.words
        if word.sentence == sentence and word.opens_term and not wanted.isdisjoint(word.senses)
    ]

    # «Купцы наглеют, объявляю войну» has his deed beside the author's own.
    if is_his and not any(analyse(verb.text).person == 1 for verb in verbs):
        return True

    def is_unreal(verb: Word) -> bool:
        before = [one for one in passage.around(verb.at, -1, 2) if one.clause == verb.clause]
        near = [*before, *passage.around(verb.at, 1, 1)]
        denied = any(one.term.means("negation") for one in before)
        return denied or any(one.term.means("mood", "suppose") for one in near)

    return bool(verbs) and all(map(is_unreal, verbs))


def _denies_a_word(options: Options, order: Filled) -> bool:
    """A negation stands just before a name, a choice or one of the form's own words."""
    passage, own, copied = options.passage, options.own_senses(order.form), order.text
    literal = ("exact", "declined", "ymeans True")
    places = [
        one.words[0] for _, one in order.details if one.words and one.basis.startswith(literal)
    ]
    places += (at for at in order.segment if not own.isdisjoint(passage.words[at].senses))
    # «Не принимаю» is one term, and may be an order's own verb.
    opening = (at for at in places if passage.words[at].opens_term and at not in copied)
    return any(one.term.means("negation") for at in opening for one in passage.around(at, -1, 1))


def _hedges(options: Options, order: Filled) -> Iterator[str]:
    """How its sentence asks, bids, foretells, recalls or wavers."""
    words, own = options.passage.words, options.own_senses(order.form)
    used = {at for _, one in order.details for at in one.words}
    sentence = words[order.segment.start].sentence
    for word in words:
        if word.sentence == sentence and word.at not in used:
            is_own = not own.isdisjoint(word.senses)
            yield from ["asks"] * (word.text == "?")
            if not is_own:
                yield from (f"mood {value}" for value in word.term.values("mood"))
                yield from ["negation"] * (
                    word.term.means("negation") or families.denies(word.text)
                )
            if word.is_word and word.at in order.segment and not order.text:
                found = analyse(word.text)
                ways = {"command": found.command, "future": found.future, "past": found.past}
                yield from (f"{way} {is_own}" for way, holds in ways.items() if holds)
    if "xsubject other" in features.manner(options.passage, order.segment, options.mentions):
        yield "subject"


def _is_deed(options: Options, word: Word) -> bool:
    """A bold sentence opens with one of the game's verbs, in the first person and with no hedge."""
    passage = options.passage
    if not (word.is_bold and word.term.means("verb")) or next(passage.around(word.at, -1, 1), None):
        return False
    rest = list(passage.around(word.at, 1, 20))
    hedged = any(one.term.means("mood") or one.term.means("stop", "question") for one in rest)
    is_done = features.grammar(word.text)[0] == "VERB1" and not hedged
    return is_done and not (word.term.means("correction") or _is_retracted(options, word.at))


def _leaves_text(options: Options, plan: Plan, copied: set[int]) -> bool:
    """A text is cut short, or another one stands in quotes beside it."""
    words, used = options.passage.words, _used(plan)
    ordering = {at for order in plan.orders for at in order.segment if not order.text} | used
    texts = [one.words for order in plan.orders for slot, one in order.details if slot.kind == TEXT]
    for more in (_same_stretch(words[text[-1] :]) for text in texts if text):
        if len(more) > _SHORTEST_TEXT and ordering.isdisjoint(more[1:]):
            return True
    opened = (word.at for word in words if word.text == "«" and word.at + 1 not in copied)
    quoted = ([*takewhile(lambda word: word.text != "»", words[at + 1 :])] for at in opened)
    return bool(texts) and any(len(one) > 2 * _SHORTEST_TEXT for one in quoted)


def _same_stretch(words: Sequence[Word]) -> list[int]:
    """The places of those words, up to a quote, a new line or another style."""

    def goes_on(word: Word) -> bool:
        return word.style is words[0].style and word.key != "¶" and not word.term.means("quote")

    return [word.at for word in takewhile(goes_on, words) if not word.is_mark]


def _used(plan: Plan) -> set[int]:
    return {at for order in plan.orders for _, option in order.details for at in option.words}


def _sentences(options: Options, plan: Plan) -> set[int]:
    return {options.passage.words[order.segment.start].sentence for order in plan.orders}


def _left_over(options: Options, plan: Plan) -> Iterator[str]:
    words, used, sentences = options.passage.words, _used(plan), _sentences(options, plan)
    details = [pair for order in plan.orders for pair in order.details]
    values, kinds = {one.value for _, one in details}, {slot.kind for slot, _ in details}
    orders = bool(plan.orders)
    for one in options.mentions:
        if one.at is not None and words[one.at].is_bold and one.at not in used:
            about = f"{orders} {words[one.at].sentence in sentences}"
            if one.kind == NUMBER and one.likeness != "bare":
                yield f"xleft {about} {one.likeness} {one.unit[:1] and one.unit[0].kind}"
            elif one.kind == NUMBER:
                yield from (f"xleft thing {about} {sense.kind}" for sense in one.unit[:1])
            elif one.value not in values:
                sure = one.likeness in ("exact", "declined") and "self" not in one.ties
                yield from [f"xleft {about} {one.kind} {'own' in one.ties}"] * sure
                is_target = sure and one.kind in _TARGETS
                yield from [f"xleft name {about} {one.kind in kinds}"] * is_target
    named = {at for one in options.mentions if one.at is not None for at in (one.at, one.last)}
    chosen = [
        sense
        for slot, one in details
        if slot.kind in options.forms.choices
        for at in one.words
        for sense in words[at].senses
    ]
    clauses = {words[at].clause for order in plan.orders for at in order.segment}
    for word in (one for one in words if one.is_bold and one.at not in used):
        near = word.sentence in sentences
        if word.term.means("verb") and word.clause not in clauses:
            yield f"xanother verb {orders} {near} {features.grammar(word.text)[0]}"
        if any(a.kind == b.kind for a in chosen for b in word.senses if b not in chosen):
            yield f"xanother choice {near}"
        opens = not next(options.passage.around(word.at, -1, 1), None)
        if (near or not orders) and word.capital and not (opens or word.senses or word.at in named):
            yield f"xunknown name {orders}"
        for sense in word.senses if near or not orders else ():
            if sense.kind in ("mood", "negation", "correction", "joint"):
                yield f"xholds {orders} {sense.kind}:{sense.value}"
