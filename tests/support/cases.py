"""Rule cases: a start position, some posts, and what must then hold."""

import tomllib

from tests.support.paths import FIXTURES
from tests.support.play import Table, lookup


def of_rules(game):
    return list(load(FIXTURES / "cases" / game))


def of_reading(game):
    """The cases that try how a post is worded, not a rule."""
    found = load(FIXTURES / "cases" / game / "reading")
    return [case | {"title": f"reading/{case['title']}"} for case in found]


def load(folder):
    for file in sorted(folder.glob("*.toml")):
        document = tomllib.loads(file.read_text("utf-8"))
        for case in document["case"]:
            yield {"base": document.get("base"), "title": f"{file.stem}: {case['name']}", **case}


def play(case):
    table = Table(case.get("set"), start=case["base"])
    for post in case["posts"]:
        table.post(**post)
    return table


def misses(case, state):
    return {
        path: (lookup(state, path), wanted)
        for path, wanted in case["expect"].items()
        if not holds(lookup(state, path), wanted)
    }


def holds(actual, wanted):
    match wanted:
        case {"any": options}:
            return any(holds(actual, option) for option in options)
        case {"not": other}:
            return not holds(actual, other)
        case {"has": item}:
            return item in (actual or ())
        case {"lacks": item}:
            return item not in (actual or ())
        case list() if actual is not None:
            return sorted(actual) == sorted(wanted)
    return not wanted if actual is None else actual == wanted
