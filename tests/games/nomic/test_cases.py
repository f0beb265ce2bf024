import re
from dataclasses import replace

import pytest

from adjudicator.engine.replay import Replay
from adjudicator.games.nomic.game import Nomic
from adjudicator.outputs import report, state
from tests.games.nomic.support import NomicTable
from tests.support import cases
from tests.support.paths import FIXTURES, ROOT, SHARED

CASES = cases.of_rules("nomic") + cases.of_reading("nomic")
IDS = set((FIXTURES / "cases" / "nomic" / "ids.txt").read_text("utf-8").split())
RULE_ID = re.compile(r"\b[12][0-9]{2}\.[a-z][a-z-]*(?![\w{])")
needs_rules = pytest.mark.skipif(not (SHARED / "rules").is_dir(), reason="kept in ../shared")


def play(case, edits=None):
    table = NomicTable(case.get("set"), start=case["base"])
    for number, post in enumerate(case["posts"], 1):
        table.post(**post | {"text": (edits or {}).get(str(number), post["text"])})
    return table


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["title"])
def test_case(case):
    table = play(case)
    record, later = table.record(), play(case, case.get("edits")).record()
    entries = [
        replace(first, edited=last.post) if first != last else first
        for first, last in zip(record.entries, later.entries, strict=True)
    ]
    replay = Replay(Nomic, replace(record, entries=entries))
    assert cases.misses(case, state.as_json(replay)) == {}
    assert all(table.explain(post["id"]) for post in table.posts)
    public = table.draft() + str(report.findings(replay, private=False))
    assert [word for word in case.get("secret", ()) if word in public.lower()] == []


def test_every_rule_id_has_a_case():
    assert {rule for case in CASES for rule in case.get("rules", ())} == IDS


def test_the_code_cites_only_ids_that_exist():
    sources = (ROOT / "adjudicator" / "games" / "nomic").rglob("*.py")
    assert {id for path in sources for id in RULE_ID.findall(path.read_text("utf-8"))} <= IDS


@needs_rules
def test_the_ids_are_those_of_the_rules():
    rules = (SHARED / "rules" / "nomic.md").read_text("utf-8")
    assert set(re.findall(r"^\| `([0-9]{3}\.[a-z-]+)`", rules, re.MULTILINE)) == IDS
