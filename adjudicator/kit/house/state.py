"""What house rules keep in a position, and how it is saved."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec import Struct, structs

from adjudicator.engine import stored
from adjudicator.kit.context import Context
from adjudicator.kit.documents import Table
from adjudicator.kit.house import parsing, values
from adjudicator.kit.house.faults import RuleError
from adjudicator.kit.shapes import Count, between
from adjudicator.text.phrases import Catalogue

FORMAT = 1


class Entered(Struct, forbid_unknown_fields=True, frozen=True, omit_defaults=True):
    source: str
    since: Count = 0
    # These two are for a game that has no book to keep them in.
    numbers: Mapping[str, int] = {}
    repealed: bool = False


class Term(Struct, forbid_unknown_fields=True, frozen=True):
    """The last turn in which a thing has the value that it was given."""

    thing: str
    owner: str
    until: Count


class Waiting(Struct, forbid_unknown_fields=True, frozen=True, omit_defaults=True):
    """A block that waits for a turn's end or for the GM's answer; or a failure, put to him."""

    rule: Count
    # The rule's text as it was, unless that is its text still, and the block's place in it.
    source: str = ""
    block: Count = 0
    scope: Mapping[str, Any] = {}
    secret: bool = False
    due: Count = 0
    # For a question: its number and its words.
    number: Count = 0
    text: str = ""
    failed: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class House:
    rules: Mapping[int, Entered] = field(default_factory=dict)
    # By thing and by owner, who is "" for the game. One that is missing is as it started.
    values: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    terms: tuple[Term, ...] = ()
    # Uses of actions and dice, by period.
    uses: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    waiting: tuple[Waiting, ...] = ()
    asked: int = 0
    # What the dice derive from, in a game that has no secret seed.
    luck: str = ""
    # Moments whose triggers have yet to run, and questions that no post carries yet.
    happened: tuple[tuple[str, Mapping[str, str]], ...] = ()
    unposted: tuple[int, ...] = ()


def happen(context: Context[Any], event: str, **given: str) -> None:
    """Its triggers run at the next `events.catch_up`, so that no rule runs inside another."""
    if (house := context.position.house).rules:
        context.append(house, "happened", (event, given))


class _Saved(Struct, forbid_unknown_fields=True, omit_defaults=True):
    format: Annotated[int, between(1, FORMAT)]
    rules: Mapping[str, Entered] = {}
    values: Mapping[str, Mapping[str, Any]] = {}
    terms: tuple[Term, ...] = ()
    uses: Mapping[str, Mapping[str, Count]] = {}
    waiting: tuple[Waiting, ...] = ()
    asked: Count = 0
    luck: str = ""


def dump(house: House) -> dict[str, Any]:
    """The key to put under `extra`. A game with no house rule has none."""
    if not house.rules:
        return {}
    fields = {name: getattr(house, name) for name in _Saved.__struct_fields__[1:]}
    return {"house": stored.as_json(_Saved(FORMAT, **fields))}


def load(extra: Table) -> House:
    table = extra.table("house")
    if not table.values:
        return House()
    saved, rules = structs.asdict(table.load(_Saved)), {}
    for number, entered in saved["rules"].items():
        if not (number.isascii() and number.isdigit() and len(number) <= 6):
            raise table.error("a rule's key must be its number", "rules", number)
        try:
            parsing.parse(entered.source)
        except RuleError as error:
            raise table.error(Catalogue().text(error.phrase), "rules", number) from None
        rules[int(number)] = entered
    try:
        scopes = [one.scope for one in saved["waiting"]]
        for held in (*saved["values"].values(), *scopes):
            for value in held.values():
                values.kept(value)
    except RuleError as error:
        raise table.error(Catalogue().text(error.phrase), "values") from None
    del saved["format"]
    saved["rules"] = dict(sorted(rules.items()))
    return House(**saved)
