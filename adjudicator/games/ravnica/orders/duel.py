"""Challenges, assaults, hands, cards, the swap and the wound."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.ravnica.orders import arena
from adjudicator.games.ravnica.orders.order import RavnicaOrder
from adjudicator.games.ravnica.reading import naming
from adjudicator.games.ravnica.rules import duels
from adjudicator.games.ravnica.state import sheets
from adjudicator.games.ravnica.state.context import RavnicaMove, span
from adjudicator.games.ravnica.state.position import Character, Duel, Offer
from adjudicator.kit.turnless.context import Talk
from adjudicator.kit.turnless.orders import described
from adjudicator.reading.deeds.words import Wording
from adjudicator.text.phrases import say

_STRONGEST = 999


class Challenge(RavnicaOrder, frozen=True):
    verb, chapter, wording = "challenge", "duels", described("player battle", "duel")
    about = ("duel",)

    def judge(self, move: RavnicaMove) -> None:
        _offer(move, naming.other(move), assault=False)


class Assault(RavnicaOrder, frozen=True):
    verb, chapter, wording = "assault", "duels", described("player number arena")

    def judge(self, move: RavnicaMove) -> None:
        if arena.is_brawl(move):
            arena.brawl(move)
            return
        victim = naming.other(move)
        arena.require_same_side(move, victim)
        _offer(move, victim, assault=True)


def _offer(move: RavnicaMove, other: Character, *, assault: bool) -> None:
    _require_free(move, other)
    name = move.actor.name
    for old in move.position.offers:
        if old.by == name and (old.on == other.name or (old.assault and assault)):
            move.remove(move.position, "offers", old)
    due = move.now + span(move, "duel_step_hours")
    offer = Offer(by=name, on=other.name, due=due, assault=assault, public=not move.secret)
    move.append(move.position, "offers", offer)
    if assault:
        move.note("duel.start", "step.assault", cards=move.numbers["hand_size"])
    else:
        duels.tell_of(move, offer, say("news.challenge", by=name, on=other.name))


def _require_free(move: RavnicaMove, other: Character) -> None:
    names = move.actor.name, other.name
    busy = any(duel.binds for name in names for duel in move.position.duels_of(name))
    if busy:
        raise Refusal("duel.busy", "no.busy")


def _challenge_to(move: RavnicaMove) -> Offer:
    move.refuse_strangers()
    named = move.deed.values("player")
    found = [o for o in move.position.offers if o.on == move.actor.name and not o.assault]
    found = [o for o in found if o.by in named] if named else found
    found = [o for o in found if o.by == move.addressee] or found
    return move.only(
        found, Refusal("duel.phase", "no.challenge"), Question(None, "ask_gm.no_target")
    )


class Accept(RavnicaOrder, frozen=True):
    verb, chapter, wording = "accept", "duels", Wording("player", "duel")

    def judge(self, move: RavnicaMove) -> None:
        _begin(move, _challenge_to(move))


def _begin(move: RavnicaMove, offer: Offer) -> Duel:
    other = move.position.players[offer.on if offer.by == move.actor.name else offer.by]
    arena.require_same_side(move, other)
    _require_free(move, other)
    return duels.begin(move, offer)


class Decline(RavnicaOrder, frozen=True):
    verb, chapter, wording = "decline", "duels", Wording("player", "duel")

    def judge(self, move: RavnicaMove) -> None:
        duels.lapse(move, _challenge_to(move))


def _duel(move: RavnicaMove, phase: str) -> Duel:
    found = [duel for duel in move.position.duels_of(move.actor.name) if duel.phase == phase]
    if not found:
        raise Refusal("duel.phase", f"no.phase_{phase}")
    return found[-1]


def _cards(move: RavnicaMove) -> list[str]:
    """«Атака 3, уловка 2», or «атака 3 и 1»."""
    cards, suit, is_bare = [], None, False
    for word in move.deed.parts:
        if word.term.means("suit") and not is_bare:
            suit, is_bare = word.term.values("suit")[0], True
        elif word.term.means("suit") or word.term.means("number"):
            power = int(next(iter(word.term.values("number")), -1))
            if not (suit and 0 <= power <= _STRONGEST):
                raise Question("duel.card", "ask_gm.cards")
            cards.append(f"{suit} {power}")
            is_bare = False
    if is_bare:
        raise Question("duel.card", "ask_gm.cards")
    return cards


def _require_among(move: RavnicaMove, cards: Iterable[str], held: Iterable[str], key: str) -> None:
    lacking = Counter(cards) - Counter(held)
    move.require(not lacking, "duel.card", key, cards=duels.all_told(lacking.elements()))


def _require_winner(move: RavnicaMove, duel: Duel) -> None:
    move.require(duel.winner == move.actor.name, "duel.not-winner", "no.not_winner")


def _require_secret(move: RavnicaMove) -> None:
    move.require(move.secret, "duel.secret", "no.open_cards")


class Hand(RavnicaOrder, frozen=True):
    verb, chapter, wording = "hand", "duels", Wording("suit number duel")
    private = True

    def judge(self, move: RavnicaMove) -> None:
        actor, size = move.actor, move.numbers["hand_size"]
        picking = [d for d in move.position.duels_of(actor.name) if d.phase == "hands"]
        picking = [duel for duel in picking if duel.sides[actor.name].hand is None]
        planned = [
            offer for offer in move.position.offers if offer.by == actor.name and offer.assault
        ]
        if not (picking or planned):
            raise Refusal("duel.phase", "no.phase_hands")
        duel = picking[0] if picking else _begin(move, planned[0])
        _require_secret(move)
        cards = _cards(move)
        if not cards and move.deed.verb == "hand":
            raise Question("duel.card", "ask_gm.cards")
        if picking:
            move.require(len(cards) <= size, "duel.hand-size", "no.hand_size", most=size)
        else:
            move.require(len(cards) == size, "duel.assault-hand", "no.assault_hand", cards=size)
        if cards:
            _require_among(move, cards, sheets.need(actor.deck, actor, "deck"), "no.in_deck")
        move.set(duel.sides[actor.name], hand=tuple(cards))
        told = say("secret.hand", duel=duel.name, cards=duels.all_told(cards))
        move.whisper([actor.name], "duel.start", told)


class EmptyHand(Hand, frozen=True):
    verb, wording = "empty_hand", Wording()


class Play(RavnicaOrder, frozen=True):
    verb, chapter, wording = "play", "duels", Wording("number", "suit", implied=True)
    private = True

    def judge(self, move: RavnicaMove) -> None:
        duel = _duel(move, "round")
        _require_secret(move)
        side, cards = duel.sides[move.actor.name], _cards(move)
        if not cards and move.deed.verb == "play":
            raise Question("duel.card", "ask_gm.cards")
        _require_among(move, [*side.played, *cards], side.hand or (), "no.in_hand")
        move.require(not (side.answered or cards[1:]), "duel.one-card", "no.one_card")
        move.set(side, card=next(iter(cards), None), answered=True)
        told = say("secret.card", duel=duel.name, round=duel.round, card=duels.told(side.card))
        move.whisper([side.name], "duel.round", told)


class Pass(Play, frozen=True):
    verb, wording = "pass", Wording()


class Swap(RavnicaOrder, frozen=True):
    verb, chapter, wording = "swap", "duels", Wording("suit number whose player")
    private = True

    def judge(self, move: RavnicaMove) -> None:
        duel, actor = _duel(move, "won"), move.actor
        _require_secret(move)
        mine, his = _swapped(move)
        other = move.position.players[duel.against(actor.name).name]
        _require_among(move, [mine], duel.sides[actor.name].hand or (), "no.in_hand")
        # Before the other hand is looked at: a loser's tries would show him the winner's cards.
        _require_winner(move, duel)
        _require_among(move, [his], duel.sides[other.name].hand or (), "no.in_his_hand")
        move.require(not duel.settled, "duel.swap-once", "no.swap_once")
        move.set(duel, settled=True)
        for one, lost, gained in ((actor, mine, his), (other, his, mine)):
            move.set(one, deck=one.deck or ())
            move.remove(one, "deck", lost)
            move.append(one, "deck", gained)
            told = say(
                "secret.swap", duel=duel.name, lost=duels.told(lost), gained=duels.told(gained)
            )
            move.whisper([one.name], "duel.swap", told)


def _swapped(move: RavnicaMove) -> Sequence[str]:
    """The author's card, then the other's, whichever is named first."""
    cards, parts = _cards(move), move.deed.parts
    if len(cards) != 2:
        raise Question("duel.swap", "ask_gm.swap")
    second = move.deed.each("suit")[-1]
    first_half = parts[: parts.index(second)]
    # Whose the second card is may be said just before it.
    if first_half and first_half[-1].term.means("whose"):
        return cards[::-1] if first_half[-1].term.means("whose", "own") else cards
    his = any(word.term.means("whose", "his") or word.term.means("player") for word in first_half)
    return cards[::-1] if his else cards


class Keep(RavnicaOrder, frozen=True):
    verb, chapter, private = "keep", "duels", True

    def judge(self, move: RavnicaMove) -> None:
        duel = _duel(move, "won")
        _require_winner(move, duel)
        move.require(not duel.settled, "duel.swap-once", "no.swap_once")
        move.set(duel, settled=True)
        move.whisper(duel.sides, "duel.swap", say("secret.no_swap", duel=duel.name))


class Wound(RavnicaOrder, frozen=True):
    verb, chapter, wording = "wound", "duels", described("player", "wound", implied=True)

    def judge(self, move: RavnicaMove) -> None:
        move.refuse_strangers()
        named, name = move.deed.values("player"), move.actor.name
        won = [duel for duel in move.position.duels_of(name) if duel.phase == "won"]
        won = [duel for duel in won if named in ([], [duel.against(name).name])]
        if not won:
            raise Refusal("duel.phase", "no.phase_won")
        victim = move.position.players[won[-1].against(name).name]
        if victim.dead:
            raise Refusal("sheet.target", "no.dead")
        arena.require_same_side(move, victim)
        _require_winner(move, won[-1])
        if victim.dies_at:
            raise Talk("duel.wound", "talk.wounded")
        move.doubt(Question("duel.wound", "ask_gm.wound"))
        due = move.now + span(move, "agony_hours")
        move.set(victim, dies_at=due)
        move.tell("duel.wound", say("news.agony", who=victim.name, time=move.when(due)))
