"""Russian words are data. Only comments and docstrings may quote them."""

import ast
import re

from tests.support.paths import ROOT

CYRILLIC = re.compile("[\u0400-\u04ff]")


def russian_lines(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return [line.strip() for line in ast.unparse(tree).splitlines() if CYRILLIC.search(line)]


def test_strings_and_names_are_looked_at_but_comments_and_docstrings_are_not():
    source = '"""«За»."""\na = f"{b}к"  # «Нет»\nход = 1\nc = "no"'
    assert russian_lines(source) == ["a = f'{b}к'", "ход = 1"]


def test_the_package_has_no_russian_in_its_code():
    sources = {path: path.read_text("utf-8") for path in ROOT.glob("adjudicator/**/*.py")}
    found = {
        str(path.relative_to(ROOT)): lines
        for path, source in sources.items()
        if CYRILLIC.search(source) and (lines := russian_lines(source))
    }
    assert not found
