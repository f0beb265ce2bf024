"""`[rules]` in the config: any parameter as "RULE.name", a rule's text, and one switch."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from adjudicator.engine.forms import Setting
from adjudicator.engine.record import Json
from adjudicator.games.nomic.state import book
from adjudicator.games.nomic.state.book import Book, Rule, Value
from adjudicator.games.nomic.state.context import NomicContext
from adjudicator.kit.documents import RULES, Table
from adjudicator.text.phrases import Phrase, say


def param(table: Table, key: str, name: str) -> Value:
    written = table.read(key, int | str | None)
    number = book.value(str(written))
    if number is None or not book.allows(name, number):
        least, most = book.bounds(name)
        kind = 'a share such as "1/3",' if name.endswith("_share") else "a whole number"
        raise table.error(f"it must be {kind} from {least} to {most}, not {written!r:.60}", key)
    return number


def starting_book(settings: Mapping[str, Json]) -> Book:
    """Raises `CannotRunError` for a setting that is wrong."""
    table, stock, rules = Table(dict(settings), RULES), book.stock(), {}
    known = (f"{number}.{name}" for number in stock for name in (*stock[number].params, "text"))
    table.only(["publish_tally", *known])
    table.read("publish_tally", bool)
    for number, rule in stock.items():
        keys = {name: f"{number}.{name}" for name in rule.params}
        given = {
            n: param(table, key, n) for n, key in keys.items() if settings.get(key) is not None
        }
        text = table.read(f"{number}.text", str) or None
        rules[number] = Rule(number, text, {**rule.params, **given})
        if not book.splits_add_up(rules[number]):
            raise table.error("a duel's two percentages must total 100", str(number))
    return rules


def offered() -> Iterator[Setting]:
    yield Setting("publish_tally", say("setting.tally"), False)
    for number, rule in book.stock().items():
        for name, value in rule.params.items():
            label = say("book.rule", number=number, text=say(f"param.{name}"))
            yield Setting(f"{number}.{name}", label, value if type(value) is int else str(value))


def told(name: str, settings: Mapping[str, Json]) -> Phrase:
    """Only that setting: players may have amended the rest of its rule."""
    number, _, param = name.partition(".")
    if not param:
        return say("setting.tally" if settings.get(name) else "setting.no_tally")
    rule = starting_book(settings)[int(number)]
    if param == "text":
        return say("book.rule", number=rule.number, text=rule.told())
    what, value = say(f"param.{param}"), str(rule.params[param])
    return say("setting.param", rule=rule.number, what=what, value=value)


def apply(context: NomicContext, settings: Mapping[str, Json]) -> None:
    """Only what the GM has changed: the players' own amendments stay."""
    position = context.position
    old, new = starting_book(position.settings), starting_book(settings)
    for number, wanted in new.items():
        if wanted != old[number]:
            params = {k: v for k, v in wanted.params.items() if v != old[number].params[k]}
            rule = position.book[number].with_params(params)
            if wanted.text != old[number].text:
                rule = replace(rule, text=wanted.text)
            context.revise(rule, "setting", ", ".join(f"{k} = {v}" for k, v in params.items()))
    context.set(position, settings=settings, next_settings=None)
