"""An attack card opens a window for each target."""

from __future__ import annotations

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.bloodsquad.orders import cards
from adjudicator.games.bloodsquad.orders.order import BloodsquadOrder
from adjudicator.games.bloodsquad.rules import fights, sight, stuns
from adjudicator.games.bloodsquad.rules.sight import Target
from adjudicator.games.bloodsquad.state import sheets
from adjudicator.games.bloodsquad.state.context import BloodsquadMove, span
from adjudicator.games.bloodsquad.state.position import Attack, Character, Colour
from adjudicator.kit.turnless.orders import described
from adjudicator.text.phrases import say


def targets(move: BloodsquadMove) -> list[Target]:
    if move.deed.has("all"):
        if not sight.named(move):
            raise Question("cards.green", "ask_gm.all")
        move.doubt(Question("cards.green", "ask_gm.all"))
    names = [word for word in move.deed.parts if word.term.means("player")]
    if sight.named(move)[1:] and not all(word.listed for word in names[1:]):
        move.doubt(Question(None, "ask_gm.no_target"))
    return sight.named(move) or [sight.implied(move, move.position.foes_of(move.actor))]


class Strike(BloodsquadOrder, frozen=True):
    verb = "attack"
    wording = described("player look self colour all mock earnest heart", "strike", implied=True)

    def judge(self, move: BloodsquadMove) -> None:
        aimed, colour = targets(move), cards.colour_of(move, move.deed.each("colour"))
        cards.spend(move, "attack", colour)
        _check(move, aimed, colour)
        mock = [_is_mock(move, target.character) for target in aimed]
        for one in aimed:
            sight.require_seen(move, one)
            sheets.need(one.character, "rank", "max_hp")
        cards.require_unpoisoned(move, colour)
        sight.strike_openly(move)
        fights.stop_finishing(move, move.actor)
        due = move.now + span(move, "answer_minutes")
        for target, in_jest in zip([one.character for one in aimed], mock, strict=True):
            fights.engage(move, move.actor, target, earnest=not in_jest)
            attack = Attack(
                by=move.actor.name,
                on=target.name,
                colour=colour,
                due=due,
                mock=in_jest,
                post=move.label,
            )
            move.append(move.position, "attacks", attack)
            news = say(
                "news.mock_attack" if in_jest else "news.attack",
                who=sight.shown(move.actor),
                colour=say(f"colour.instrumental.{colour}"),
                target=sight.shown(target),
            )
            move.tell(
                "spar.mock" if in_jest else "cards.green" if aimed[1:] else "cards.damage", news
            )
            fights.stop_finishing(move, target)
            stuns.wake(move, target, "stun.wake")
        fights.take_up_arms(move, move.actor)


def _check(move: BloodsquadMove, aimed: list[Target], colour: Colour) -> None:
    world, actor = move.position, move.actor
    if colour != "green" and aimed[1:]:
        if any(target.by_look for target in aimed):
            # A word of the description may happen to be somebody's look.
            move.doubt(Question("veil.disguise", "ask_gm.one_target"))
        move.refuse(Refusal("cards.single-target", "no.single_target"))
    most = move.numbers["green_max_targets"] or len(aimed)
    move.require(len(aimed) <= most, "cards.green", "no.too_many", most=most)
    if any(target.character is actor for target in aimed):
        raise Refusal("fight.self", "no.self")
    move.require(all(one.by != actor.name for one in world.attacks), "fight.wait", "no.wait")
    move.require(not world.attacks_on(actor), "fight.answer-first", "no.answer_first")
    standing = not any(target.character.down for target in aimed)
    move.require(standing, "fight.target-down", "no.target_down")


def _is_mock(move: BloodsquadMove, target: Character) -> bool:
    actor = move.actor
    if move.deed.has("earnest"):
        move.remove(actor, "spars_with", target.name)
        move.remove(target, "spars_with", actor.name)
        return False
    if not (move.deed.has("mock") or target.name in actor.spars_with):
        return False
    move.require(actor.name in target.spars_with, "spar.consent", "no.consent")
    return True
