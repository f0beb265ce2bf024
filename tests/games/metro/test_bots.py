"""A few short games of `benchmarks.metro_games`, and proof that its checks can fail."""

import json
from collections import Counter
from datetime import UTC

import pytest

from adjudicator.engine.record import LoggedPost, Record, Settings
from adjudicator.engine.replay import Replay
from adjudicator.games.metro.game import Metro
from adjudicator.games.metro.orders.gather import Gather
from adjudicator.games.metro.orders.passing import Pass
from adjudicator.games.metro.rules import slots
from adjudicator.games.metro.state import pending
from benchmarks import metro_games
from benchmarks.metro_bots.match import Match
from benchmarks.metro_bots.style import FAIR, LAVISH, UNRULY
from benchmarks.metro_bots.thread import GM_TRIP
from parsers.board import Options
from parsers.sources import read_posts, split_page


@pytest.mark.parametrize(
    ("style", "factions", "turns"),
    [(FAIR, 5, 12), (LAVISH, 12, 6), (UNRULY, 7, 8)],
    ids=["fair", "lavish", "unruly"],
)
def test_a_game_is_played_to_its_end_with_no_fault(style, factions, turns):
    match = Match(1, factions, style).play(turns)
    assert match.audit() == []
    assert match.position.turn == turns + 1
    assert len(match.players) == factions
    assert len(match.saves) > turns // 2
    assert len(match.scribe.carried_out) >= 12


def test_a_transcript_is_the_same_each_time_and_replays_with_no_question():
    document = metro_games.transcript(turns=3)
    assert document == metro_games.transcript(turns=3)
    posts = read_posts(split_page(json.dumps(document).encode()), Options(UTC))
    entries = [LoggedPost(str(post.id), 1, post) for post in posts]
    replay = Replay(Metro, Record(Metro.default_start(), Settings((GM_TRIP,), {}), entries))
    statuses = Counter(verdict.status for verdict in replay.verdicts.values())
    assert replay.game.position()["turn"] == 4
    assert statuses["accepted"] > 30 and not statuses["question"]


@pytest.mark.parametrize(
    ("owner", "name", "broken", "fault"),
    [
        (Gather, "told", lambda self, position: Pass().told(position), "gives"),
        (slots, "spend", lambda move: None, "nobody can move"),
        (pending, "load", lambda position, extra: position, "saved after post"),
    ],
    ids=["a misreading", "a stall", "a lossy save"],
)
def test_the_bots_notice(monkeypatch, owner, name, broken, fault):
    monkeypatch.setattr(owner, name, broken)
    monkeypatch.setattr("benchmarks.metro_bots.match._PATIENCE", 8)
    assert any(fault in found for found in Match(1, 5).play(3).audit())


def test_a_game_is_played_in_english_orders_and_drafts(monkeypatch):
    english = Metro.catalogue().speaking("en")
    monkeypatch.setattr(Replay, "catalogue", english)
    monkeypatch.setattr(Metro, "catalogue", lambda: english)
    match = Match(2, 6, LAVISH).play(8)
    assert match.audit() == []
    assert any("[b]Turn 8[/b]" in post["text"] for post in match.thread.transcript()["posts"])
