"""Ordinary words inside an order that is whole without them: «кидаю в Грома фаербол на 2 урона»."""

from __future__ import annotations

from itertools import dropwhile, islice, takewhile

from adjudicator.games.nomic.reading import clauses, remarks
from adjudicator.games.nomic.reading.items import Item, Items, Kind, acts, before, has, of, words
from adjudicator.reading.morphology import Part, analyse
from adjudicator.reading.russian import endings

# Orders that a noun names, so that they need no verb of ours.
_NAMED_BY_A_NOUN = ("damage", "defence", "convert", "magic", "knight", "duel", "pick", "guess")
# How or why these are done cannot change them.
_PLAIN_DEEDS = (*_NAMED_BY_A_NOUN, "transfer", "roll", "fight")
# A shorter word that the dictionary lacks may be a slip for «не» or «если».
_SHORTEST_SLANG = 4
_HARMLESS_PARTS = (Part.NOUN, Part.ADJECTIVE, Part.ASIDE)


def without_manner(verb: str, clause: Items) -> list[Item]:
    """«В знак дружбы», «за предательство»: a preposition with words that count nothing."""
    if verb not in _PLAIN_DEEDS or verb in ("pick", "guess"):
        return list(clause)
    kept: list[Item] = []
    at = 0
    while at < len(clause):
        rest = clause[at + 1 :]
        length = 0
        if clause[at].word == "yes" and "preposition" in clause[at].roles:
            cause = list(takewhile(lambda one: one.kind is not Kind.JOINT and not one.form, rest))
            length = len(cause) if all(map(_is_cause, cause)) and not _promises(clause) else 0
        elif "manner" in clause[at].roles:
            phrase = list(takewhile(lambda one: one.kind is Kind.GLUE or _is_common(one), rest))
            # «Брату Веры» is not Вера.
            if not of(Kind.PLAYER, rest[len(phrase) :][:1]) or not of(Kind.UNKNOWN, phrase[-1:]):
                kept += [clause[at], *of(Kind.GLUE, phrase)]
                at += 1 + len(phrase)
                continue
        kept.append(clause[at])
        at += 1 + length
    return kept


def harmless(verb: str, clause: Items, text: str) -> list[Item]:
    """Nothing, unless the order is whole and plainly the speaker's own."""
    if verb not in _PLAIN_DEEDS or not clauses.is_complete(clause):
        return []
    # «Выбираю Веру» is a pick only with no other word.
    if verb == "pick" and not (has("faction", clause) or clauses.citations(clause)):
        return []
    unknown = [one for one in of(Kind.UNKNOWN, clause) if not one.roles and not one.head.isascii()]
    if verb == "transfer" and any(is_counted(clause, clause.index(one)) for one in unknown):
        return []
    doing = [one for one in unknown if verb in _NAMED_BY_A_NOUN and _is_own_deed(one, clause)]
    # With no verb, what follows a dash is a comment: «5 урона Вере — перебор».
    last_dash = max((one.start for one in clause if one.head in remarks.DASHES), default=len(text))
    comments = any(one.start > last_dash for one in unknown) or has("this", clause)
    if not (doing or acts(clause) or "ask" in words(clause)) and (
        comments or verb not in clauses.AMOUNTS
    ):
        return []
    return [*doing, *(one for one in unknown if _is_scenery(clause, clause.index(one), text))]


def is_counted(clause: Items, at: int) -> bool:
    """«2 золотых» are no points, where «2 несчастных очка» are."""
    if analyse(clause[at].head).part is Part.ASIDE:
        return False
    rest = dropwhile(lambda one: one.kind in (Kind.UNKNOWN, Kind.NUMBER), clause[at:])
    beside = [*before(clause, at), *clause[at + 1 : at + 2]]
    has_unit = "points" in words([*islice(rest, 1), *before(clause, at)])
    return bool(of(Kind.NUMBER, beside)) and not has_unit


def _promises(clause: Items) -> bool:
    """«Отдам 3 очка за голос» is an offer."""
    return any(one.acts and analyse(one.head, as_verb=True).future for one in clause)


def _is_cause(item: Item) -> bool:
    if item.kind is Kind.UNKNOWN:
        return not item.roles and not analyse(item.head).proper
    known = ("vote", "propose", "matter", "yes", "no", "both")
    return item.idle or item.values == ("recall",) or item.word in known


def _is_common(item: Item) -> bool:
    if item.kind is not Kind.UNKNOWN or item.roles:
        return False
    known = analyse(item.head)
    noun = known.listed and known.part in (Part.NOUN, Part.ADJECTIVE) and not known.proper
    return noun or item.head.isascii()


def _is_own_deed(item: Item, clause: Items) -> bool:
    """«Отдаюсь на волю магии», «мой кинжал находит»."""
    known = analyse(item.head, as_verb=True)
    own = known.person == 1 or (known.person == 3 and has("mine", clause[:1]))
    return own and not known.future


def _is_scenery(clause: Items, at: int, text: str) -> bool:
    item, known = clause[at], analyse(clause[at].head)
    slang = not known.listed and len(item.head) > _SHORTEST_SLANG and text[item.start].islower()
    plain = slang or (known.listed and known.part in _HARMLESS_PARTS and not known.proper)
    # «Вере и новенькому» names one more.
    listed = any(one.kind is Kind.JOINT for one in before(clause, at))
    owner = next(iter(of(Kind.PLAYER, clause[at + 1 : at + 2])), None)
    # «Гаду Бору» is Бор, and «брату Бора» is not.
    owned = (
        owner
        and known.part is Part.NOUN
        and owner.head[-1] not in (*endings("dative"), item.head[-1])
    )
    return plain and not (listed or owned)
