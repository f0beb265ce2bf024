"""Building and upgrading. The builder learns only whether it works, fails or explodes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.ravnica.orders.order import RavnicaOrder
from adjudicator.games.ravnica.reading import speeches
from adjudicator.games.ravnica.rules import overloads
from adjudicator.games.ravnica.state import sheets
from adjudicator.games.ravnica.state.context import RavnicaMove
from adjudicator.games.ravnica.state.position import Design, Device, Fitting
from adjudicator.kit.turnless.context import Lacking
from adjudicator.kit.turnless.orders import described
from adjudicator.text.phrases import Series, say


class Build(RavnicaOrder, frozen=True):
    verb, chapter, wording = "build", "devices", described("title", speaks=True)
    private = True

    def judge(self, move: RavnicaMove) -> None:
        name, listing = _named(move)
        _require_engineer(move)
        fittings = _fittings(move, listing, ())
        if name in move.actor.devices:
            move.doubt(Question("device.design", "ask_gm.rebuild", device=name))
        target = move.position.devices.get(name, Design()).target
        if target is None:
            raise Lacking("device.design", "ask_gm.target", device=name)
        _assemble(move, name, Device(parts=fittings), target, ())


class Upgrade(RavnicaOrder, frozen=True):
    verb, chapter, wording = "upgrade", "devices", described("title", speaks=True)
    private = True

    def judge(self, move: RavnicaMove) -> None:
        name, listing = _named(move)
        if not (old := move.actor.devices.get(name)):
            raise Refusal("sheet.target", "no.device")
        _require_engineer(move)
        fittings, level = _fittings(move, listing, old.parts), old.upgrades + 1
        target = move.position.devices.get(name, Design()).upgrades.get(str(level))
        if target is None:
            raise Lacking("device.design", "ask_gm.upgrade_target", device=name, level=level)
        _assemble(move, name, Device(parts=fittings, upgrades=level), target, old.parts)


def _named(move: RavnicaMove) -> tuple[str, str]:
    """The device, and the words that list its parts."""
    order, known = move.deed, [*move.position.devices, *move.actor.devices]
    head = order.words.partition(order.speech)[0] if order.speech else order.words
    if written := speeches.device(head):
        name, spelt = move.mentioned("device", known, written)
        # «Ночной фонарь» is a new design, and no фонарь.
        return name if name and spelt == written else written[:60], order.speech
    name, spelt = move.mentioned("device", known, order.speech)
    if not (name and order.speech.startswith(spelt)):
        raise Question("device.design", "ask_gm.device")
    return name, order.speech.removeprefix(spelt)


def _require_engineer(move: RavnicaMove) -> None:
    is_engineer = sheets.need(move.actor.engineer, move.actor, "engineer")
    move.require(is_engineer, "device.engineer", "no.engineer")


def _fittings(move: RavnicaMove, listing: str, old: Sequence[Fitting]) -> tuple[Fitting, ...]:
    listed = list(speeches.parts(move.position, listing))
    if not listed or any(item.unclear for item in listed):
        raise Question("device.design", "ask_gm.parts")
    fittings, stock = list(old), Counter(move.actor.parts)
    for item in sorted(listed, key=lambda one: not one.removed):
        if not item.part:
            raise Refusal("device.parts", "no.part", part=speeches.brief(item.words))
        if item.removed:
            fitted = [f for f in fittings if f.part == item.part and item.role in ("", f.role)]
            if len(fitted) < item.number:
                raise Refusal("device.parts", "no.fitted", part=item.part)
            for fitting in fitted[: item.number]:
                fittings.remove(fitting)
            stock[item.part] += item.number
        elif stock[item.part] < item.number:
            raise Refusal("device.parts", "no.part", part=item.part)
        else:
            stock[item.part] -= item.number
            roles = list(move.position.parts[item.part])
            role = item.role or (roles[0] if len(roles) == 1 else "")
            fittings += [Fitting(part=item.part, role=role)] * item.number
    for fitting in fittings:
        if not fitting.role:
            raise Question("device.design", "ask_gm.role", part=fitting.part)
        if fitting.role not in move.position.parts[fitting.part]:
            raise Lacking(
                "device.design", "ask_gm.value", part=fitting.part, role=fitting.role[:60]
            )
    return tuple(fittings)


def _assemble(
    move: RavnicaMove, name: str, new: Device, target: int, reused: Sequence[Fitting]
) -> None:
    actor = move.actor
    values = [move.position.parts[one.part][one.role] for one in new.parts]
    terms = [
        say("secret.term", part=one.part, role=one.role, value=value)
        for one, value in zip(new.parts, values, strict=True)
    ]
    total = sum(values)
    sums = say("secret.sum", device=name, terms=Series("; ", terms), total=total, target=target)
    move.whisper((), "device.sum", sums)
    if total == target:
        old = actor.devices.get(name, Device())
        _restock(move, old.parts, new.parts)
        move.put(actor, "devices", name, new)
        move.whisper([actor.name], "device.sum", say("secret.works", device=name))
    elif total > target and overloads.explodes(move):
        _restock(move, reused, new.parts)
        if new.upgrades:
            move.put(actor, "devices", name, None)
        move.whisper([actor.name], "device.overload", say("secret.explodes", device=name))
        move.tell("device.overload", say("news.explosion", who=actor.name))
        move.refer(Question("device.overload", "ask_gm.harm"), apart=True)
    else:
        move.whisper([actor.name], "device.sum", say("secret.fails", device=name))


def _restock(move: RavnicaMove, freed: Sequence[Fitting], used: Sequence[Fitting]) -> None:
    stock = Counter(move.actor.parts)
    stock.update(one.part for one in freed)
    stock.subtract(one.part for one in used)
    move.set(move.actor, parts=dict(+stock))
