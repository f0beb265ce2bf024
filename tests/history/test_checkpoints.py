"""Going on from any closed turn gives the game that a replay from the first post gives."""

import json
import random
from dataclasses import replace
from datetime import UTC, timedelta
from itertools import count

import pytest

from adjudicator.engine.history import History
from adjudicator.engine.record import LoggedPost, Route
from adjudicator.engine.replay import Replay
from adjudicator.errors import CannotRunError
from adjudicator.games.metro.game import Metro
from adjudicator.games.nomic.game import Nomic
from adjudicator.outputs import draft, explain, private_notes, state
from benchmarks.metro_bots.match import Match
from benchmarks.metro_bots.style import LAVISH, UNRULY
from parsers.board import Options
from parsers.boards import BOARDS
from parsers.post import BOLD, Post, Span
from parsers.sources import read_posts, split_page
from tests.games.nomic.test_bots import Bots
from tests.games.test_live_play import played
from tests.support.play import Table


def metro(seed):
    match = Match(seed, 5, (UNRULY, LAVISH)[seed % 2]).play(6)
    posts = read_posts(split_page(json.dumps(match.thread.transcript()).encode()), Options(UTC))
    entries = [LoggedPost(str(post.id), 1, post) for post in posts]
    return Metro, replace(match.thread.record, entries=entries)


def nomic(seed):
    games = (Bots(number, goal=8).play() for number in count(seed * 100))
    bots = next(one for one in games if one.now["turn"] > 10)
    return Nomic, replace(bots.table.record(), start=bots.whole[0])


def without_turns(game):
    def play(seed):
        table = played(game, seed, posts=90, bulletins=0.1)
        return table.rulebook, table.record()

    return play


GAMES = {"metro": metro, "nomic": nomic} | {
    game: without_turns(game) for game in ("bloodsquad", "ravnica")
}


def outputs(replay):
    return (
        json.loads(json.dumps(state.as_json(replay))),
        state.text(replay),
        draft.draft(replay, BOARDS["transcript"].markup),
        private_notes.as_files(replay, []),
        [explain.explain(replay, label) for label in replay.verdicts],
        replay.rulings,
    )


def history_of(replay, turns):
    """With no readings, so that the posts after those turns are read again."""
    history = History()
    for turn in turns:
        history.add(turn, replay.history.judged(turn), replay.history.checkpoint(turn), None)
    return history


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_going_on_from_any_checkpoint_equals_a_full_replay(game, seed, request):
    if seed:
        request.getfixturevalue("grammar_only")
    rulebook, record = GAMES[game](seed)
    whole = Replay(rulebook, record)
    assert len(whole.turns) >= 4
    for closed, turn in enumerate(whole.turns, 1):
        history = history_of(whole, whole.turns[:closed])
        resumed = Replay(rulebook, record, history)
        assert resumed.turns == whole.turns, turn.closed_by
        following = whole.turns[closed : closed + 1]
        for one in following:
            assert history.checkpoint(one) == whole.history.checkpoint(one), one.closed_by
        # What is left open shows in the draft just after the close, and when timers run on.
        place = whole.ruling_index.places[turn.closed_by]
        until = record.entries[place].post.time + timedelta(days=closed % 3)
        short = replace(record, entries=record.entries[: place + 1], until=until)
        direct = Replay(rulebook, short)
        assert outputs(Replay(rulebook, short, direct.history)) == outputs(direct), turn.closed_by
    assert outputs(resumed) == outputs(whole)


@pytest.mark.parametrize("game", GAMES)
def test_logged_readings_judge_as_the_fresh_ones_did(game):
    rulebook, record = GAMES[game](4)
    whole, history = Replay(rulebook, record), History()
    history.fresh_readings = whole.history.fresh_readings
    logged = {start: dict(one.fresh) for start, one in history.fresh_readings.items()}
    assert outputs(Replay(rulebook, record, history)) == outputs(whole)
    assert {start: one.fresh for start, one in history.fresh_readings.items()} == logged


def three_turns():
    table = Table({"to_move": "Биржа"}).order("Биржа", "Добываю еду").order("Орден", "Шмякаю")
    for turn in (7, 8, 9):
        table.order("GM", f"Ход {turn}", (1, 5), (1, 10), [1, 2, 3, 4, 5])
    return table


def judged_again(table, ruling):
    before, heard = table.replay(), []
    Replay(
        Metro,
        table.order("GM", ruling).record(),
        before.history,
        lambda _, one: heard.append(one.label),
    )
    return heard


@pytest.mark.parametrize(
    ("ruling", "heard"),
    [
        ("Поправка: Орден еда +1", ["6"]),
        ("Разрешаю >>5", ["5", "6"]),
        ("Читать >>1 так: добываю технику", ["1", "2", "3", "4", "5", "6"]),
        # The turn ends as it did, so the later ones stand.
        ("Отменяю >>2", ["1", "2", "3", "6"]),
    ],
)
def test_a_ruling_is_replayed_from_its_posts_turn(ruling, heard):
    assert judged_again(three_turns(), ruling) == heard


def test_a_checkpoint_that_the_game_refuses_is_played_through(monkeypatch):
    table = three_turns()
    whole = table.replay()

    def refuse(*_):
        raise CannotRunError("no")

    monkeypatch.setattr(Metro, "resumed", refuse)
    assert outputs(Replay(Metro, table.record(), whole.history)) == outputs(whole)


RULINGS = ("Отменяю >>{}", "Разрешаю >>{}", "Не приказ >>{}", "Подтверждаю >>{}", "Отменяю >>{}-{}")


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_that_follows_an_earlier_one_is_the_same_as_one_that_does_not(game):
    (rulebook, record), chance, history = GAMES[game](0), random.Random(0), History()
    posts = [one for one in record.entries if isinstance(one, LoggedPost)]
    by_gm = [one for one in posts if one.post.trip in record.settings.gm]
    earlier = Replay(rulebook, record, history)
    for number in range(1, 9):
        target = chance.choice(by_gm[-4:] if number % 3 == 0 else posts[-30:]).post.id
        text = chance.choice(RULINGS).format(target, target + 2)
        post = Post(0, posts[-1].post.time, "", None, (Span(text, BOLD),))
        ruling = LoggedPost(f"r{number}", 1, post, route=Route.RULING)
        record = replace(record, entries=[*record.entries, ruling])
        shown(earlier)
        earlier = Replay(rulebook, record, history, earlier=earlier)
        assert shown(earlier) == shown(Replay(rulebook, record, history)), text


def shown(replay):
    index = replay.ruling_index
    gathered = [*index.about.items()], [*index.spoken.items()], index.lifted, index.places
    posts = index.thread_posts(), index.posts_by_time()
    return gathered, posts, replay.turns, json.loads(json.dumps(state.as_json(replay)))
