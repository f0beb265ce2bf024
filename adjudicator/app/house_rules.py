"""Entering, showing and repealing house rules from outside the thread."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from adjudicator.app import gm_entries
from adjudicator.app.session import Session
from adjudicator.engine.replay import Replay
from adjudicator.errors import CannotRunError
from adjudicator.kit.house import faults, preview, standings, templates, words
from adjudicator.kit.house.faults import RuleError
from adjudicator.kit.house.world import HasHouseRules, World
from adjudicator.text.phrases import say


class Proposed(NamedTuple):
    """A ruling that would enter a rule, and what the GM should see first."""

    ruling: str
    lines: list[str]


def world_of(replay: Replay) -> World[Any]:
    if not isinstance(replay.game, HasHouseRules):
        raise CannotRunError("This game has no house rules. Nomic and Metro do.")
    return replay.game.house_rules()


def listed_templates(session: Session, name: str | None) -> list[str]:
    """All of the game's with their blanks, or the text of one."""
    known = templates.of(world_of(session.replay()))
    if name:
        return [templates.source(_template(known, name), {})]
    lines = []
    for title, one in known.items():
        lines.append(say("house.template.line", name=title, about=one.about))
        lines += [
            say("house.template.blank", name=blank, default=str(it.default), about=it.about)
            for blank, it in one.blanks.items()
        ]
    return list(map(session.catalogue.text, lines))


def _template(known: dict[str, templates.Template], name: str) -> templates.Template:
    if name.lower() not in known:
        raise CannotRunError(
            f"{name!r:.60} is neither a file nor a template. The templates are: {', '.join(known)}."
        )
    return known[name.lower()]


def source_of(session: Session, name: str | None, blanks: Sequence[str], rule: int | None) -> str:
    """From a file or a template. A template's blanks are first filled from the rule's own text."""
    if name and Path(name).is_file():
        if blanks:
            raise CannotRunError("A file has no blanks to fill. Change the file itself.")
        return _read(Path(name))
    return from_template(session, name, blanks, rule)


def from_template(
    session: Session, name: str | None, blanks: Sequence[str], rule: int | None
) -> str:
    world = world_of(session.replay())
    text = world.adopted_text(rule) if rule or not name else None
    if not name and not (text and (offer := templates.offer(world, text))):
        raise CannotRunError(
            "No template fits an adopted text here. Name a file or a template; "
            "`adjudicator house-rule templates` lists them."
        )
    template = _template(templates.of(world), name or (offer.name if offer else ""))
    if odd := [one for one in blanks if "=" not in one]:
        raise CannotRunError(f"{odd[0]!r:.60} fills no blank. Write it as NAME=VALUE.")
    given = templates.filled_from(world, template, text) if text else {}
    given |= {one.partition("=")[0]: one.partition("=")[2] for one in blanks}
    try:
        return templates.source(template, given)
    except RuleError as error:
        raise CannotRunError(
            f"Nothing was recorded: {session.catalogue.text(error.phrase)}."
        ) from None


def _read(path: Path) -> str:
    from parsers.decoding import decode

    try:
        with path.open("rb") as file:
            data = file.read(faults.MOST_CHARACTERS * 8)
    except OSError as error:
        raise CannotRunError(f"{path} cannot be read: {error.strerror}.") from None
    return "\n".join(decode(data).splitlines())


def propose(session: Session, source: str, rule: int | None) -> Proposed:
    """Try it, and record nothing. Raises `CannotRunError` for a mistake in it."""
    before, shown = world_of(session.replay()), []
    number = rule or before.next_number()
    held = [*standings.held(before), *standings.held(before, secret=True)]
    ruling = words.table("written")["enter"].format(rule=number, source=source or "#")

    def look(after: Replay) -> None:
        world = world_of(after)
        if number in world.programs():
            told, tried = preview.told(world, number), list(preview.tried(world, number))
            now = [*standings.held(world), *standings.held(world, secret=True)]
            new = [say("house.preview.item", text=one) for one in now if one not in held]
            shown.extend([list(map(after.catalogue.text, one)) for one in (told, new, tried)])

    effects = gm_entries.rule(session, ruling, check=look, dry_run=True).lines[1:]
    # The rule's own text and numbers have just been told in words.
    # So have its counters' first values.
    is_news = re.compile(r"\s*(?!book|extra|players\..*\.counters: .*null)[a-z]").match
    effects = [*filter(is_news, effects), *shown[1]]
    now = [session.catalogue.text(say("house.preview.now")), *effects] if effects else []
    return Proposed(ruling, [*shown[0], *now, *shown[2]])


def enter(session: Session, proposed: Proposed, why: str) -> list[str]:
    return gm_entries.rule(session, proposed.ruling, why).lines[:1]


def repeal(session: Session, rule: int, why: str) -> list[str]:
    return gm_entries.rule(session, repealing(session, rule), why).lines


def repealing(session: Session, rule: int) -> str:
    """The ruling that would do it."""
    _in_force(world_of(session.replay()), rule)
    return str(words.table("written")["repeal"].format(rule=rule))


def listed(session: Session) -> list[str]:
    world = world_of(session.replay())
    told = [
        say("house.rule", rule=one, text=standings.told(world, one)) for one in world.programs()
    ]
    return list(map(session.catalogue.text, told))


def text_of(session: Session, rule: int) -> str:
    """As a file for `add`, with the numbers that amendments have left."""
    world = world_of(session.replay())
    _in_force(world, rule)
    numbers, lines = world.numbers(rule), world.house.rules[rule].source.split("\n")
    for at, line in enumerate(lines):
        kind, parts = words.matched("head", line.partition("#")[0].strip()) or ("", {})
        if kind == "number":
            new = f"= {numbers[words.key(parts['name'])]}"
            lines[at] = re.sub(r"=\s*[-−]?[0-9]+", new, line, count=1)
    return "\n".join(lines)


def _in_force(world: World[Any], rule: int) -> None:
    if rule not in world.programs():
        known = ", ".join(map(str, world.programs())) or "none"
        raise CannotRunError(f"No house rule {rule} is in force. Those in force: {known}.")
