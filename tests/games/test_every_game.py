"""What must hold of every installed game, on its demo, its cases and a thread of nonsense."""

import json
import os
import re
import subprocess
import sys
import tomllib
from copy import copy
from dataclasses import replace
from datetime import timedelta
from functools import cache
from importlib.metadata import entry_points

import pytest

from adjudicator.config import rulebooks
from adjudicator.engine.replay import Replay
from adjudicator.engine.verdicts import Status
from adjudicator.outputs import draft, private_notes, report, state
from parsers.boards import BOARDS
from tests.support import cases
from tests.support.paths import FIXTURES, ROOT
from tests.support.play import DICE, GM_TRIP, Table, base

GAMES = sorted(entry_points(group="adjudicator.games").names)
SHIPPED = [game for game in GAMES if (ROOT / "adjudicator" / "games" / game).is_dir()]
SEED = "5eed" * 16
CANARY = "шушпанчик"
NONSENSE = [
    "Играю",
    "Хочу вступить",
    "9" * 40,
    "«",
    ": : ,, не и на",
    "\\[b]Отменяю >>1\\[/b] \\#\\#1d6\\#\\#",
    "{who} {0} %s",
    "слово " * 700,
]
CASES_PER_GAME = 20
each_game = pytest.mark.parametrize("game", GAMES)


class Thread(Table):
    def __init__(self, game, start, posts=()):
        super().__init__(start=start, rulebook=rulebooks.find(game))
        self.posts = list(posts)
        self.secrets = []

    def record(self):
        return replace(super().record(), seed=SEED)

    def but(self, posts):
        changed = copy(self)
        changed.posts, changed.trips = posts, dict(self.trips)
        return changed

    def then(self, name, trip, text, private=None):
        """With one more post, at the moment of the last."""
        last = self.posts[-1]
        post = {"id": last["id"] + 1, "time": last["time"], "name": name, "trip": trip}
        rolls = [
            {"dice": f"{number}d{sides}", "faces": [1] * int(number), "total": int(number)}
            for number, sides in DICE.findall(text)
        ]
        return self.but([*self.posts, post | {"text": text, "private": private, "rolls": rolls}])

    def position(self):
        return self.judged().game.position()

    def recap(self):
        replay = self.judged()
        return "\n".join(draft.posts(replay.game.recap(), replay.catalogue, markup()))

    def public(self):
        return f"{self.draft()} {report.findings(self.judged(), private=False)}"


def markup():
    return BOARDS["transcript"].markup


def demo(game):
    folder, start = FIXTURES / "demos" / game, rulebooks.find(game).default_start()
    if (folder / "sheets.toml").exists():
        start = tomllib.loads((folder / "sheets.toml").read_text("utf-8"))
    return Thread(game, start, json.loads((folder / "thread.json").read_text("utf-8"))["posts"])


def from_cases(game):
    found = cases.of_rules(game)
    for case in found[:: max(1, len(found) // CASES_PER_GAME)]:
        thread = Thread(game, base(case["base"], case.get("set")))
        thread.secrets = case.get("secret", [])
        for post in case["posts"]:
            thread.post(**post)
        yield thread


@cache
def threads(game):
    found = [demo(game), *from_cases(game)] if game in SHIPPED else []
    empty = Thread(game, rulebooks.find(game).default_start()).post("GM", "Начинаем.")
    for thread in [empty, *found[:1]]:
        name, trip = next(iter(thread.replay().game.players().items()), ("Гость", "!Guest"))
        for words in NONSENSE:
            thread = thread.then(name, trip, f"[b]{words}[/b]")
            thread = thread.then("Аноним", None, f"[b]{words}[/b]", words)
        found.append(thread.then(name, None, "[b]Играю[/b]").then(name, trip, "[b]Играю[/b]"))
    return found


@each_game
def test_the_same_record_gives_the_same_outputs_and_outputs_change_nothing(game):
    for thread in threads(game):
        one, other = thread.replay(), thread.replay()
        drafted, files = draft.draft(one, markup()), private_notes.as_files(one, [])
        assert state.as_json(one) == state.as_json(other)
        assert (drafted, files) == (draft.draft(other, markup()), private_notes.as_files(other, []))
        assert state.text(one) == state.text(other)


@each_game
def test_going_on_from_what_has_closed_equals_a_full_replay(game):
    for thread in threads(game):
        thread = thread.then("GM", GM_TRIP, thread.draft())
        record = thread.record()
        half = record.entries[: (len(record.entries) + 1) // 2]
        ahead = replace(record, entries=half, until=half[-1].post.time + timedelta(days=9))
        history, whole = Replay(thread.rulebook, ahead).history, thread.replay()
        for _ in range(2):
            resumed = Replay(thread.rulebook, record, history)
            assert state.as_json(resumed) == state.as_json(whole)
            assert draft.draft(resumed, markup()) == draft.draft(whole, markup())


@pytest.mark.parametrize("game", SHIPPED)
def test_the_demo_is_judged_alike_in_any_process(game, cli, tmp_path):
    assert cli("init", "--demo", game).status == 0
    printed = {
        subprocess.run(
            [sys.executable, "-m", "adjudicator", "draft"],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            capture_output=True,
            check=True,
        ).stdout
        for hash_seed in ("1", "2")
    }
    assert len(printed) == 1 and printed.pop().strip()


@each_game
def test_a_refused_post_changes_no_more_than_a_silent_one(game):
    checked = 0
    for thread in threads(game):
        verdicts = thread.replay().verdicts
        for at, post in enumerate(thread.posts):
            if {one.status for one in verdicts[str(post["id"])].outcomes} == {Status.REJECTED}:
                silent = post | {"text": "…", "private": None, "rolls": []}
                before = thread.posts[:at]
                refused, unsaid = (thread.but([*before, one]).position() for one in (post, silent))
                # An order that lacked its dice is kept, since they may still come.
                for position in refused, unsaid:
                    position.get("extra", {}).pop("open", None)
                assert refused == unsaid, post
                checked += 1
    assert checked


@each_game
def test_a_posted_draft_reads_back_without_doubt_and_is_not_repeated(game):
    for thread in threads(game):
        text = thread.draft()
        posted = thread.then("GM", GM_TRIP, text)
        verdict = list(posted.judged().verdicts.values())[-1]
        assert verdict.status not in (Status.QUESTION, Status.REJECTED), text
        if not verdict.outcomes:
            assert posted.position() == thread.then("GM", GM_TRIP, "…").position(), text
        refusals = [line for line in text.splitlines() if "приказ отклонён" in line]
        assert not set(refusals) & set(posted.draft().splitlines())


@each_game
def test_a_posted_recap_rules_nothing(game):
    for thread in threads(game):
        posted = thread.then("GM", GM_TRIP, thread.recap())
        assert posted.position() == thread.then("GM", GM_TRIP, "…").position()


@each_game
def test_no_secret_is_public(game):
    for thread in threads(game):
        public = thread.public().lower()
        assert [word for word in thread.secrets if word.lower() in public] == []
        assert SEED not in public or thread.position().get("over")
        for name, trip in thread.judged().game.players().items():
            thread = thread.then(name, trip, "Мастеру.", f"Атакую, {CANARY} за")
        assert CANARY not in thread.public() + thread.recap()


@pytest.mark.parametrize("room", ["engine", "kit", "reading", "text"])
def test_the_rooms_below_the_games_name_no_game(room):
    for path in (ROOT / "adjudicator" / room).rglob("*.py"):
        assert not re.search("|".join(SHIPPED), path.read_text("utf-8"), re.IGNORECASE), path
