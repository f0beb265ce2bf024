"""What a word means here, given the words around it and the position."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from adjudicator.games.nomic.reading import lexing, negation, prose
from adjudicator.games.nomic.reading.clauses import STRIKES
from adjudicator.games.nomic.reading.items import (
    Form,
    Item,
    Items,
    Kind,
    before,
    cut,
    has,
    moods,
    numbers,
    of,
    spoken,
    words,
    written,
)
from adjudicator.games.nomic.reading.said import TextContext
from adjudicator.reading.morphology import Part, analyse
from adjudicator.reading.russian import endings
from adjudicator.reading.tokens import spelling

_DESCRIBED = (Kind.WORD, Kind.PLAYER, Kind.NUMBER)
_OLD_NEWS = {"recall", "done"}
_WEIGHTY = frozenset({"weighty"})


def settled(items: Items, context: TextContext) -> list[Item]:
    found: list[Item] = []
    listing = False
    for sentence in cut(items, Kind.STOP):
        if _is_signature(sentence, context):
            continue
        listing = heads_a_list(sentence) or (listing and _is_listed(sentence))
        for at, item in enumerate(sentence):
            item = _change_or_deed(sentence, at, listing=listing) if item.deed else item
            sentence[at] = item = _in_its_company(item, sentence, at, context)
            if item.form:
                _find_doer(sentence, at, context)
            elif item.kind is Kind.PLAYER and not context.position.plays(item.values[0]):
                sentence[at] = _maybe_applicant(item, context)
            elif "later" in item.roles and not _goes_on_now(sentence[at + 1 :]):
                sentence[at] = replace(item, kind=Kind.MOOD, values=("plan",))
            elif "befalls" in item.roles and not _is_own(sentence):
                sentence[at] = replace(item, kind=Kind.UNKNOWN, values=(), roles=_WEIGHTY)
            elif "books" in item.roles and _books_points(sentence, context):
                sentence[at] = replace(item, values=("give",), form=Form.FIRST_PERSON)
            elif item.word == "no" and _pits(sentence, at, context):
                sentence[at] = replace(item, values=("versus",))
            elif item.word == "finish" and numbers(sentence) and words(sentence) & STRIKES:
                # «Закрываю Грома щитом»
                sentence[at] = (
                    item
                    if "turn" in words(sentence)
                    else replace(item, kind=Kind.UNKNOWN, values=())
                )
        for at in reversed(range(len(sentence))):
            if _is_idle(sentence, at, context) or (found and _is_label(sentence, at)):
                sentence[at] = replace(sentence[at], kind=Kind.GLUE, values=())
        found += _counted(negation.turned(sentence) if context.secret else sentence)
    return found


def _in_its_company(item: Item, sentence: Items, at: int, context: TextContext) -> Item:
    said = words(sentence)
    # «Выхожу на поединок», «вступаю в бой»
    if item.word in ("leave", "join") and "duel" in said and "game" not in said:
        return replace(item, values=("use",))
    # «211 в топку»
    if "discards" in item.roles and not context.secret and any(i.names_rule for i in sentence):
        return replace(item, values=("repeal",))
    # «Вера х Гром»
    beside = [*before(sentence, at), *sentence[at + 1 : at + 2]]
    if "times" in item.roles and len(of(Kind.PLAYER, beside)) == 2:
        return replace(item, kind=Kind.WORD, values=("versus",))
    return item


def _is_signature(sentence: Items, context: TextContext) -> bool:
    """«Игрок: Bor» in Bor's own form."""
    named = [item.values for item in spoken(sentence[1:])] == [(context.speaker,)]
    return named and has("signer", sentence[:1]) and _is_listed(sentence)


def heads_a_list(sentence: Items) -> bool:
    """«Предложения: 1) …»: every line of that list is a proposal."""
    heading = list(takewhile(lambda item: "bullet" not in item.roles, sentence))
    return words(heading) - {"me", "turn"} == {"propose"} and not of(Kind.UNKNOWN, heading)


def _is_listed(sentence: Items) -> bool:
    """A line of a list or of a form."""
    return has("bullet", sentence[:2]) or any(item.head == ":" for item in sentence[1:2])


def _maybe_applicant(item: Item, context: TextContext) -> Item:
    applies = any(one.name in item.values for one in context.position.applications)
    return replace(item, roles=frozenset({"applicant"})) if applies else item


def _goes_on_now(rest: Items) -> bool:
    """«Потом кидаю» is the next step, and «потом кину» a plan."""
    deeds = [item for item in rest if item.form]
    return bool(spoken(rest)) and not any(analyse(one.head, as_verb=True).future for one in deeds)


def _books_points(sentence: Items, context: TextContext) -> bool:
    """«Запишите на Грома 2 очка с моего счёта»"""
    plays = context.position.plays(context.speaker)
    return plays and _is_own(sentence) and bool(numbers(sentence) and of(Kind.PLAYER, sentence))


def _is_own(sentence: Items) -> bool:
    """«От меня», «с моего счёта»: the speaker is the one who pays."""
    return any(
        ("from" in one.roles and "object" in other.roles)
        or ("manner" in one.roles and "mine" in other.roles and has("purse", sentence))
        for one, other in pairwise(sentence)
    )


def _pits(sentence: Items, at: int, context: TextContext) -> bool:
    """The leader's «Вера против Грома»."""
    kinds = [item.kind for item in spoken(sentence)]
    leads = context.speaker == context.position.turn.leader and not context.secret
    return (
        leads
        and "preposition" in sentence[at].roles
        and kinds == [Kind.PLAYER, Kind.WORD, Kind.PLAYER]
    )


def _change_or_deed(sentence: Items, at: int, *, listing: bool) -> Item:
    """«Перевести 106 в иммутабельные» changes a rule, and «перевести 20 очков» is a deed."""
    item, earlier, later = sentence[at], spoken(sentence[:at]), spoken(sentence[at + 1 :])
    of_a_rule = any(one.word == "rule" or one.names_rule for one in [*earlier[-1:], *later[:1]])
    proposed = listing or bool(words(earlier) & {"propose", "once", "might"})
    changes = proposed or (of_a_rule and not words(later[:2]) & {"points", "authority"})
    if changes and words(later[:1]) != {"propose"} and not has("subject", earlier[-1:]):
        return item
    # A bare «Дать Вере 5 очков» may be a gift or a proposal.
    if item.word == "grant" and not item.head.isascii() and "ask" not in words(earlier):
        return item
    form = Form.FIRST_PERSON if item.head.isascii() else Form.IMPERSONAL
    return replace(item, values=(item.deed or "",), form=form)


def _find_doer(sentence: list[Item], at: int, context: TextContext) -> None:
    """A verb counts only if the deed is the speaker's, and done now. The story around the bold
    words may tell that they are a threat or old news.
    """
    verb = sentence[at]
    piece = list(takewhile(lambda item: item.kind is not Kind.JOINT, reversed(sentence[:at])))
    subject = next(iter(spoken(piece)), None)
    is_speaker = subject is not None and subject.values == (context.speaker,)
    if verb.word == "receive":
        sentence[at] = replace(verb, form=Form.IMPERSONAL)
        return
    if verb.form is Form.THIRD_PERSON:
        counts = is_speaker
        if subject and is_speaker:
            sentence[sentence.index(subject)] = replace(subject, kind=Kind.WORD, values=("me",))
    elif verb.form is Form.PAST:
        alone = not subject and not verb.head.endswith(endings("plural_past"))
        counts = alone and not lexing.moods_of(context.story) & _OLD_NEWS
        if lexing.moods_of(written(context.text, sentence)) & _OLD_NEWS:
            sentence[at] = replace(verb, kind=Kind.MOOD, values=("recall",), form=None)
            return
    elif verb.form is Form.PARTICIPLE:
        counts = has("agent", sentence) and not lexing.moods_of(context.story) & _OLD_NEWS
    elif verb.form is Form.COMMAND:
        # «Мастер, отмени мой урон» asks for what only the GM can do.
        mine = has("mine", sentence) or (verb.word != "cancel" and has("object", sentence))
        converts = verb.word in ("convert", "move") and "authority" in words(sentence)
        counts = mine and (converts or verb.word == "cancel")
        hands_over = verb.word in ("transfer", "give", "move") and _is_own(sentence)
        counts = counts or (hands_over and not of(Kind.PLAYER, sentence[:at]))
    elif verb.form is Form.IMPERSONAL:
        # «Прошу Грома нанести»
        counts = not (subject and subject.kind is Kind.PLAYER and "ask" in words(piece))
        # «Отказываюсь наносить», «забыл передать»: the verb before it decides.
        counts = counts and not any(map(_governs, piece))
    elif verb.head.isascii():
        # An English verb shows no person, so “Vera, give…” is only advice.
        told = spoken(sentence[:at])[-1:]
        counts = not (words(told) == {"you"} or (of(Kind.PLAYER, told) and at < 3))
        counts = counts or bool(words([verb]) & {"roll", "join", "damage", "defence", "vote"})
    else:
        promised = (lexing.moods_of(context.story) - moods(sentence)) & {"plan", "condition"}
        counts = not (promised and analyse(verb.head, as_verb=True).future)
    if not counts:
        idle = verb.word in ("vote", "roll", "use") and verb.form is not Form.FIRST_PERSON
        roles = frozenset(() if idle else {"weighty"})
        sentence[at] = replace(verb, kind=Kind.UNKNOWN, values=(), form=None, roles=roles)
    elif verb.form is not Form.IMPERSONAL:
        sentence[at] = replace(verb, form=Form.FIRST_PERSON)


def _governs(item: Item) -> bool:
    governing = (Part.VERB, Part.PREDICATE)
    return item.kind is Kind.UNKNOWN and analyse(item.head, as_verb=True).part in governing


def _is_idle(sentence: Items, at: int, context: TextContext) -> bool:
    item, following = sentence[at], spoken(sentence[at + 1 : at + 3])[:1]
    if item.word == "play_on":
        return not context.position.end_vote
    if _is_in_heading(sentence, at, context):
        return True
    if item.word == "rule" and not item.head.isalpha():
        # «Предложение №1»
        return not any(one.names_rule for one in following)
    if item.kind is not Kind.UNKNOWN or item.roles or not context.marked:
        return False
    if not context.speaker and spelling(item.head) == spelling(context.signature):
        return True
    # «Бедной Копейке», «досрочное завершение».
    described = following and following[0].kind in _DESCRIBED and not following[0].form
    if not described or sentence[at + 1].kind is Kind.JOINT:
        return False
    # «2 золотых Вере» are what is given.
    if "give" in words(sentence) and prose.is_counted(sentence, at):
        return False
    known = analyse(item.head)
    return known.part is Part.ADJECTIVE and known.listed and not known.proper


def _is_in_heading(sentence: Items, at: int, context: TextContext) -> bool:
    """«Ход 6», «Ход Alu:»"""
    own = sentence[at].values in ((str(context.position.number),), (context.speaker,))
    return own and at == 1 and sentence[0].word == "turn"


def _is_label(sentence: Items, at: int) -> bool:
    """«Участники:» on a form's later line."""
    item = sentence[at]
    if at or item.kind is not Kind.UNKNOWN or item.roles or not _is_listed(sentence):
        return False
    known = analyse(item.head)
    return known.listed and known.part is Part.NOUN and not known.proper


def _counted(sentence: Items) -> Iterator[Item]:
    """«Отдаю очко» gives one."""
    for at, item in enumerate(sentence):
        if "single" in item.roles:
            near = [*spoken(sentence[:at])[-1:], *spoken(sentence[at + 1 :])[:1]]
            if not of(Kind.NUMBER, near):
                yield Item(Kind.NUMBER, ("1",), "1", item.start, item.start)
        yield item
