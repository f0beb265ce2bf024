"""An expression's Russian text to a Python syntax tree of the few nodes that the language has."""

from __future__ import annotations

import ast
import re
import warnings
from functools import lru_cache

from adjudicator.kit.house import words
from adjudicator.kit.house.faults import MOST_EXPRESSION, MOST_NESTING, RuleError

QUOTED = r'«(?:[^«»]|«[^«»]*»)*»|"[^"]*"'
_TOKEN = re.compile(rf"{QUOTED}|[0-9]+(?:\.[0-9]+)?|\w+|[=!<>]=|//|\S")
_HOLE = re.compile(r"\{([^{}]*)\}")
_SIGNS = {*"+-*/%<>()[]{},.:", "==", "!=", "<=", ">=", "//"}
NODES = (
    *(ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.List, ast.Dict),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp),
)
_OPERATORS = (
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.USub, ast.UAdd, ast.Not),
    *(ast.And, ast.Or, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
    ast.Load,
)


@lru_cache(maxsize=4096)
def parse(text: str) -> ast.expr:
    if len(text) > MOST_EXPRESSION:
        raise RuleError("long_expression", most=MOST_EXPRESSION)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(" ".join(map(_python, _TOKEN.findall(text))), mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        raise RuleError("syntax", text=text) from None
    _check(tree, text, MOST_NESTING)
    return tree


def _python(token: str) -> str:
    if token[1:] and token[0] in '«"':
        return repr(token[1:-1])
    if operator := words.table("operator").get(word := words.key(token)):
        return str(operator)
    if not (token in _SIGNS or token[0].isalnum()):
        raise SyntaxError(token)
    return word


def _check(node: ast.AST, text: str, depth: int) -> None:
    is_odd_call = isinstance(node, ast.Call) and not isinstance(node.func, ast.Name)
    is_spread = isinstance(node, ast.Dict) and None in node.keys
    is_odd = isinstance(node, ast.Constant) and node.value is Ellipsis
    if not isinstance(node, (*NODES, *_OPERATORS)) or is_odd_call or is_spread or is_odd:
        raise RuleError("syntax", text=text)
    if not depth:
        raise RuleError("deep")
    for child in ast.iter_child_nodes(node):
        _check(child, text, depth - 1)


def holes(text: str) -> list[str]:
    """A text's plain parts, with the expression of each `{…}` between them."""
    return _HOLE.split(text)


def unquoted(text: str) -> str:
    return re.sub(QUOTED, lambda found: f'"{"_" * (len(found[0]) - 2)}"', text)


def outside(text: str) -> str:
    """The text with all that is in quotes or brackets blanked, to find its own marks in."""
    text = unquoted(text)
    depth, kept = 0, []
    for letter in text:
        depth += letter in "([{"
        kept.append("_" if depth > 0 else letter)
        depth -= letter in ")]}"
    return "".join(kept)


def split(text: str, mark: str) -> list[str]:
    cuts = [at for at, letter in enumerate(outside(text)) if letter == mark]
    return [text[a + 1 : b].strip() for a, b in zip([-1, *cuts], [*cuts, len(text)], strict=True)]
