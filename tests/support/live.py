"""Tables and case checks for games with no turns."""

import json
import re
from dataclasses import replace

import pytest

from adjudicator.config import rulebooks
from adjudicator.engine.replay import Replay
from adjudicator.outputs import private_notes, report, state
from tests.support import cases
from tests.support.paths import FIXTURES, ROOT, SHARED
from tests.support.play import EPOCH, Table, base

SEED = "5eed" * 16
needs_rules = pytest.mark.skipif(not (SHARED / "rules").is_dir(), reason="kept in ../shared")


class LiveTable(Table):
    def __init__(self, start, changes=None, *, rules=None, seed=SEED):
        start = base(start, changes) if isinstance(start, str) else start
        super().__init__(start=start, rules=rules, rulebook=rulebooks.find(start["rulebook"]))
        self.seed = seed

    def record(self):
        return replace(super().record(), seed=self.seed, zone=EPOCH.tzinfo)

    def whisper(self, by, words, **more):
        return self.post(by, "Мастеру.", private=words, **more)

    def wait(self, minutes):
        return self.post("GM", "Ждём.", minute=self._minute + minutes)

    def public(self):
        return self.draft() + str(report.findings(self.judged(), private=False))

    def note(self, player):
        return private_notes.as_files(self.judged(), [])[f"note-{player}.txt"]

    def asides(self):
        return "\n".join(self.drafted().asides)


def play(case):
    table = LiveTable(case["base"], case.get("set"))
    for post in case["posts"]:
        table.post(**post)
    return table


def check_case(case):
    table = play(case)
    replay = table.judged()
    misses = cases.misses(case, state.as_json(replay))
    assert not misses, misses
    assert all(table.explain(post["id"]) for post in table.posts)
    assert private_notes.as_files(replay, []) and replay.catalogue.text(
        list(replay.game.standings())
    )
    public = table.public().lower()
    leaks = [word for word in case.get("secret", ()) if word in public]
    assert not leaks, leaks


def check_resumption(case):
    """The position after each post, taken as a start, leads to the same end."""
    table = play(case)
    record, end = table.record(), table.replay().game.position()
    for cut in range(1, len(record.entries)):
        part = Replay(table.rulebook, replace(record, entries=record.entries[:cut]))
        later = " ".join(post["text"] for post in case["posts"][cut:] if post["by"] == "GM")
        asked = any(one.status == "question" for one in part.verdicts.values())
        # A post is no part of a position, so a ruling cannot reach back across the cut.
        if (asked and "[b]" in later) or any(int(n) <= cut for n in re.findall(r">>(\d+)", later)):
            continue
        start = json.loads(json.dumps(state.as_json(part)))
        resumed = Replay(table.rulebook, replace(record, start=start, start_after=str(cut)))
        assert resumed.game.position() == end, cut


def ids(game):
    return set((FIXTURES / "cases" / game / "ids.txt").read_text("utf-8").split())


def ids_in_rules(game):
    rules = (SHARED / "rules" / f"{game}.md").read_text("utf-8")
    return set(re.findall(r"^\| `([a-z]+\.[a-z-]+)`", rules, re.MULTILINE))


def ids_in_book(game):
    rulebook = rulebooks.find(game)
    book = LiveTable(rulebook.default_start()).replay().game.book(None)
    lines = [rulebook.catalogue().text(line.phrase) for one in book for line in one.lines]
    return {line.partition(":")[0] for line in lines}


def ids_cited(all_cases):
    return {
        rule
        for case in all_cases
        for verdict in play(case)["verdicts"].values()
        for rule in verdict["rules"]
    } - {"gm"}


def manual_examples(game, heading):
    """The first cell and the code spans of the second, for each row of the manual's table."""
    section = (ROOT / "docs" / f"{game}.md").read_text("utf-8").split(f"## {heading}\n")[1]
    rows = [line.split("|")[1:-1] for line in section.split("\n## ")[0].splitlines()]
    return [[re.findall(r"`([^`]+)`", cell) for cell in row] for row in rows if row][2:]
