"""Games played in process, from posts written as the rule cases write them."""

import json
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from adjudicator.engine.history import History
from adjudicator.engine.readings import Readings
from adjudicator.engine.record import LoggedPost, Record, Settings
from adjudicator.engine.replay import Replay
from adjudicator.games.metro.game import Metro
from adjudicator.outputs import draft, explain, report, state
from parsers.board import Options
from parsers.boards import BOARDS
from parsers.sources import read_posts, split_page
from tests.support.paths import FIXTURES

GM_TRIP = "!GameMaster"
EPOCH = datetime.fromisoformat("2026-03-01T12:00:00+03:00")
DICE = re.compile(r"(?<!\\)##(\d+)d(\d+)##")


def base(name="metro-five", changes=None):
    position = json.loads((FIXTURES / "cases" / "bases" / f"{name}.json").read_text("utf-8"))
    for path, value in (changes or {}).items():
        *parents, last = path.split(".")
        node = position
        for key in parents:
            node = node.setdefault(key, {})
        node[last] = value
    return position


def lookup(tree, path):
    for key in path.split("."):
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


class Table:
    """A thread in the making. Every question replays it from the start."""

    def __init__(self, changes=None, *, start="metro-five", rules=None, rulebook=Metro):
        self.start = base(start, changes) if isinstance(start, str) else start
        self.settings = Settings((GM_TRIP,), rules or {})
        self.rulebook = rulebook
        cast = self.start.get("factions") or self.start.get("players") or {}
        self.trips = {"GM": GM_TRIP} | {name: one.get("trip") for name, one in cast.items()}
        self.posts = []
        self._minute = 0
        self._state = None, ""
        self._read = None, [], {}

    def post(self, by, text, rolls=(), *, trip=None, minute=None, private=None, files=0):
        if trip is not None:
            self.trips.setdefault(by, trip)
        self._minute = self._minute + 1 if minute is None else minute
        shapes = DICE.findall(text)
        self.posts.append(
            {
                "id": len(self.posts) + 1,
                "time": (EPOCH + timedelta(minutes=self._minute)).isoformat(),
                "name": by,
                "trip": self.trips[by] if trip is None else trip,
                "text": text,
                "rolls": [
                    {"dice": f"{number}d{sides}", "faces": list(faces), "total": sum(faces)}
                    for (number, sides), faces in zip(shapes, rolls, strict=True)
                ],
                "private": private,
                "files": files,
            }
        )
        return self

    def order(self, by, words, *rolls, **more):
        """Bold words with their dice. One face is a d2, unless given as (face, sides)."""
        shapes = [shape(roll) for roll in rolls]
        faces = [roll[:1] if isinstance(roll, tuple) else roll for roll in rolls]
        return self.post(by, " ".join([f"[b]{words}[/b]", *shapes]), faces, **more)

    def transcript(self):
        document = {"format": "adjudicator-thread/1", "posts": self.posts}
        return json.dumps(document, ensure_ascii=False).encode()

    def record(self):
        posts = read_posts(split_page(self.transcript()), Options(UTC)) if self.posts else []
        entries = [LoggedPost(str(post.id), 1, post) for post in posts]
        return Record(self.start, self.settings, entries)

    def replay(self):
        return Replay(self.rulebook, self.record())

    def judged(self):
        """A replay that reads only the posts added since the last, as a game with a log does."""
        record, history = self.record(), History()
        basis, entries = repr((self.rulebook, replace(record, entries=[]))), record.entries
        old_basis, old_entries, readings = self._read
        if basis == old_basis and entries[: len(old_entries)] == old_entries:
            history.fresh_readings = {at: Readings(fresh=dict(one)) for at, one in readings.items()}
        replay = Replay(self.rulebook, record, history)
        self._read = basis, entries, {at: one.fresh for at, one in history.fresh_readings.items()}
        return replay

    def state(self):
        if self._state[0] != len(self.posts):
            self._state = len(self.posts), json.dumps(state.as_json(self.judged()))
        return json.loads(self._state[1])

    def __getitem__(self, path):
        return lookup(self.state(), path)

    def status(self, post=None):
        return self[f"verdicts.{post or len(self.posts)}.status"]

    def rules(self, post=None):
        return self[f"verdicts.{post or len(self.posts)}.rules"]

    def drafted(self, markup=BOARDS["transcript"].markup):
        return draft.draft(self.judged(), markup)

    def draft(self):
        return "\n".join(self.drafted().parts)

    def post_draft(self, *rolls):
        return self.post("GM", self.draft(), rolls)

    def explain(self, post=None):
        return "\n".join(explain.explain(self.judged(), str(post or len(self.posts))))

    def findings(self, private=False):
        return [(one.kind, one.post) for one in report.findings(self.judged(), private=private)]


def shape(roll):
    if isinstance(roll, tuple):
        return f"##1d{roll[1]}##"
    return "##1d2##" if len(roll) == 1 else f"##{len(roll)}d10##"
