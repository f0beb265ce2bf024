"""A rule's text to its parts. Whether its names mean anything is for `checking`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from msgspec.structs import replace

from adjudicator.kit.house import expressions, faults, words
from adjudicator.kit.house.faults import RuleError
from adjudicator.kit.house.program import (
    Action,
    Argument,
    Formula,
    Line,
    Program,
    Statement,
    Thing,
    Trigger,
)
from adjudicator.text.phrases import Dice

_SLOT = re.compile(r"\{\s*(\w+)\s*(?::([^{}=]*))?(?:=([^{}]*))?\}")
_WORD = re.compile(r"[^\W\d_]+")
_NAME = re.compile(r"[^\W\d_]\w{0,39}")
_MOST_ARGUMENTS, _MOST_WORDS, _LONGEST_LINE = 6, 40, 1200


@contextmanager
def at(line: Line) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise error.at(line.number, line.text) from None


@lru_cache(maxsize=256)
def parse(source: str) -> Program:
    """Raises `RuleError`. The result is shared, and must not be changed."""
    if len(source) > faults.MOST_CHARACTERS:
        raise RuleError("long", most=faults.MOST_CHARACTERS)
    program = Program()
    for line in _nested(list(_rows(source)), faults.MOST_DEPTH):
        with at(line):
            _add(program, line)
    parts = [*program.actions, *program.triggers, *program.hooks]
    if max(map(len, (parts, program.things, program.numbers))) > faults.MOST_PARTS:
        raise RuleError("many_parts", most=faults.MOST_PARTS)
    if not (parts or program.things or program.numbers or program.tables):
        raise RuleError("empty")
    return program


def _rows(source: str) -> Iterator[tuple[int, Line]]:
    """Each line with its indent. One with an open bracket runs on."""
    text, start = "", (0, 0)
    for number, row in enumerate(source.expandtabs(4).split("\n"), 1):
        row = row[: len(expressions.unquoted(row).partition("#")[0])]
        start = start if text else (len(row) - len(row.lstrip()), number)
        text = " ".join([*text.split(), *row.split()])
        if len(text) > _LONGEST_LINE:
            raise RuleError("long_expression", most=_LONGEST_LINE).at(start[1], text)
        if text and expressions.outside(f"{text} ").endswith(" "):
            yield start[0], Line(start[1], text)
            text = ""
    if text:
        raise RuleError("bracket").at(start[1], text)


def _nested(rows: Sequence[tuple[int, Line]], depth: int) -> tuple[Line, ...]:
    found, index = [], 0
    while index < len(rows):
        indent, line = rows[index]
        end = next((n for n in range(index + 1, len(rows)) if rows[n][0] <= indent), len(rows))
        if indent != rows[0][0] or not depth:
            raise RuleError("indent" if depth else "deep").at(line.number, line.text)
        found.append(line._replace(below=_nested(rows[index + 1 : end], depth - 1)))
        index = end
    return tuple(found)


def _opened(line: Line) -> tuple[str, tuple[Line, ...]]:
    """A block's head, and its lines. A single one may stand after the colon."""
    head, *rest = expressions.split(line.text, ":")
    inline = ": ".join(rest).strip()
    if inline and line.below:
        raise RuleError("indent")
    return head, (Line(line.number, inline),) if inline else line.below


def _add(program: Program, line: Line) -> None:
    head, below = _opened(line)
    opened = words.matched("head", f"{head}:") if ":" in expressions.outside(line.text) else None
    if not (opened and opened[0] in ("action", "before", "after")):
        opened = words.matched("head", line.text)
    kind, parts = opened or ("", {})
    if kind == "action":
        program.actions.append(_action(parts, line, below))
    elif kind in ("before", "after"):
        orders = tuple(map(words.key, parts["text"].split(",")))
        program.triggers.append(Trigger(kind, orders, block(below), line))
    elif not kind and ":" in expressions.outside(line.text):
        program.triggers.append(Trigger(words.shown(words.key(head)), (), block(below), line))
    elif not kind:
        raise RuleError("head")
    elif line.below:
        raise RuleError("indent")
    else:
        _declare(program, kind, parts, line)


def _declare(program: Program, kind: str, parts: dict[str, str], line: Line) -> None:
    name, value = words.key(parts.get("name", "")), parts.get("value", "")
    if kind in ("number", "table", "thing"):
        check_name(parts["name"])
        if name in (*program.numbers, *program.tables, *program.things):
            raise RuleError("twice", name=name)
    if kind == "title":
        program.title = parts["text"].strip('«»"')[:80]
    elif kind == "wording":
        earlier = f"{program.wording.value}\n" if program.wording else ""
        program.wording = Formula("", earlier + parts["text"], line)
    elif kind == "term":
        program.term = Formula("", value, line)
    elif kind == "number":
        whole = re.fullmatch("-?[0-9]{1,6}", value.replace("−", "-"))
        if not whole or abs(int(whole[0])) > faults.LARGEST_SETTING:
            raise RuleError("setting", most=faults.LARGEST_SETTING)
        program.numbers[name] = int(whole[0])
    elif kind == "table":
        program.tables[name] = Formula(name, value, line)
    elif kind == "hook":
        program.hooks.append(Formula(name, value, line))
    else:
        marks = _marks(parts)
        owner = words.table("owner").get(parts["owner"].lower(), words.PLAYER)
        program.things[name] = Thing(
            parts["name"],
            words.table("kind")[words.key(parts["kind"])],
            words.GAME if "common" in marks else owner,
            line,
            value,
            _listed(parts["words"]),
            "secret" in marks,
            "lasting" in marks,
        )


def check_name(name: str) -> str:
    if not _NAME.fullmatch(name) or words.key(name) in words.table("operator"):
        raise RuleError("bad_name", name=name[:60])
    return words.key(name)


def _marks(parts: dict[str, str]) -> set[str]:
    return {id for id, start in words.table("mark").items() if start in parts["marks"].lower()}


def _listed(text: str) -> tuple[str, ...]:
    found = tuple(filter(None, (words.shown(one).strip(' «»"') for one in text.split(","))))
    if len(found) > _MOST_WORDS:
        raise RuleError("many_parts", most=_MOST_WORDS)
    return found


def _wording(text: str) -> tuple[str, ...]:
    if text == words.table("argument")["verbless"]:
        return ()
    said = map(words.key, _WORD.findall(text))
    if found := tuple(one for one in said if one not in words.table("reading")["prepositions"]):
        return found
    raise RuleError("pattern")


def _action(parts: dict[str, str], line: Line, below: Sequence[Line]) -> Action:
    pattern, marks = parts["text"].strip(), _marks(parts)
    literal, arguments = _SLOT.sub(" ", pattern), list(_arguments(pattern))
    if re.search("[{}0-9]", literal) or pattern[0] == "{" or arguments[_MOST_ARGUMENTS:]:
        raise RuleError("pattern")
    if len({one.name for one in arguments}) < len(arguments):
        raise RuleError("twice", name=arguments[-1].name)
    wordings, body, dice, limits = [_wording(literal)], [], None, {}
    cooldown = None
    for one in below:
        kind, given = words.matched("option", one.text) or ("", {})
        if kind == "words":
            with at(one):
                wordings += map(_wording, _listed(given["text"]))
        elif kind == "dice":
            dice = Dice(int(given["number"]), int(given["sides"]))
        elif kind == "limit":
            limits[words.table("period")[given["period"].lower()]] = given["value"]
        elif kind == "cooldown":
            cooldown = given["value"], given["turns"]
        else:
            body.append(one)
    basics = pattern, tuple(wordings), tuple(arguments), block(body), line
    return Action(*basics, "secret" in marks, "free" in marks, dice, limits, cooldown)


def _arguments(pattern: str) -> Iterator[Argument]:
    kinds = {word: id for id, word in words.table("argument").items()}
    for slot in _SLOT.finditer(pattern):
        name, written = check_name(slot[1]), (slot[2] or slot[1]).strip()
        first, _, rest = written.partition(" ")
        kind = kinds.get(words.key(first), "choice")
        kind = "choice" if rest and kind != "set" else kind
        options = _listed(rest if kind == "set" else written if kind == "choice" else "")
        if kind in ("set", "choice") and not (options and slot[2]):
            raise RuleError("pattern")
        last = "".join(pattern[: slot.start()].lower().split()[-1:])
        after = last if last in words.table("reading")["prepositions"] else ""
        yield Argument(name, kind, options, (slot[3] or "").strip(), after)


def pattern_with(action: Action, values: Sequence[str]) -> str:
    """Its pattern with those words in the places of its arguments."""
    each = iter(values)
    return " ".join(words.shown(_SLOT.sub(lambda _: next(each), action.pattern)).split())


def block(lines: Sequence[Line], depth: int = faults.MOST_DEPTH) -> tuple[Statement, ...]:
    if not (lines and depth):
        raise RuleError("deep" if lines else "no_body")
    found: list[Statement] = []
    # The lines from an «иначе» on belong to the block before them, so they are read first.
    otherwise: tuple[Statement, ...] = ()
    waiting = None
    for line in reversed(lines):
        with at(line):
            one = _statement(line, depth)
        if otherwise and one.kind not in ("if", "elif", "ask"):
            break
        one, otherwise, waiting = replace(one, otherwise=otherwise), (), line
        if one.kind in ("else", "elif"):
            otherwise = one.body if one.kind == "else" else (replace(one, kind="if"),)
        else:
            found.append(one)
    if otherwise and waiting:
        raise RuleError("stray_else").at(waiting.number, waiting.text)
    return tuple(reversed(found))


def _statement(line: Line, depth: int) -> Statement:
    head, *rest = expressions.split(line.text, ":")
    if opened := words.matched("block", head, expressions.outside(head)):
        if not rest:
            raise RuleError("colon")
        return Statement(*opened, line, block(_opened(line)[1], depth - 1))
    if not (plain := words.matched("statement", line.text, expressions.outside(line.text))):
        raise RuleError("statement")
    if line.below:
        raise RuleError("indent")
    return Statement(*plain, line)


def goods(text: str) -> list[tuple[str, str]]:
    """«5 очков, 1 слиток»: each amount with its thing. A set of them has no amount."""
    return [
        (one.rpartition(" ")[0], one.rpartition(" ")[2]) for one in expressions.split(text, ",")
    ]


def statements(body: Sequence[Statement]) -> Iterator[Statement]:
    for one in body:
        yield one
        yield from statements((*one.body, *one.otherwise))


def blocks_that_wait(source: str) -> list[Statement]:
    program = parse(source)
    bodies = [*(one.body for one in program.actions), *(one.body for one in program.triggers)]
    return [one for body in bodies for one in statements(body) if one.kind in ("later", "ask")]


def place_of(source: str, statement: Statement) -> int:
    """By which a saved position finds that block again."""
    return blocks_that_wait(source).index(statement)
