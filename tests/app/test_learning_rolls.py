"""A GM on 2ch settles from his own roll how the board marks one. All the markup is made up."""

import json
from datetime import UTC
from pathlib import Path

import pytest

from adjudicator.cli import terminal
from adjudicator.desk.polling import DeskWatcher
from adjudicator.desk.snapshots import Snapshots
from parsers import unknown_rolls
from parsers.options import Options
from parsers.sources import read_posts, split_page
from tests.support.pages import html_page, makaba_json, makaba_post
from tests.support.paths import SHARED, needs_shared
from tests.support.play import GM_TRIP, Table

BUILD = "<strong>Строю насосы на Красносельской</strong> "
ROLL = '<span class="roll">{}</span>'
TYPED = [
    "{}",
    "<strong>{}</strong>",
    "<b><i>{}</i></b>",
    "<sup>{}</sup>",
    '<span class="o">{}</span>',
    '<span class="spoiler" title="x">{}</span>',
    '<span style="text-decoration: underline">{}</span>',
    '<span style="color:rgb(1,2,3);background-color:rgb(4,5,6)">{}</span>',
    '<a href="/x" class="roll">{}</a>',
    '<a href="/x"><span class="roll">{}</span></a>',
    '<pre><code><span class="roll">{}</span></code></pre>',
    "&lt;span class=&quot;roll&quot;&gt;{}&lt;/span&gt;",
]


@pytest.fixture
def thread(cli, lay_out):
    def write(gm, *players, opening="Тред игры", more=""):
        posts = [makaba_post(1, opening, trip=GM_TRIP), makaba_post(2, gm, trip=GM_TRIP)]
        posts += [makaba_post(n, text, trip="!Kommuna") for n, text in enumerate(players, 3)]
        Path("2ch.json").write_bytes(makaba_json(*posts))
        lay_out(Table(), threads=["2ch.json"], more=more)

    return write


def trial(wrapper=ROLL):
    return "Проба " + wrapper.format("2d6: (3 + 4) = 7")


def order(wrapper=ROLL):
    return BUILD + wrapper.format("1d2: (2) = 2")


def is_built(cli):
    return cli("state", "--json").json["factions"]["Коммуна"]["tech"] == 8


@pytest.mark.parametrize(
    "wrapper",
    [
        ROLL,
        '<font color="green">{}</font>',
        '<b style="color: #f00">{}</b>',
        '<span data-roll="1">Бросок {}</span>',
        '<div class="throws"><span class="throw"><b>{}</b></span></div>',
    ],
)
def test_the_markup_is_shown_until_it_is_learned_and_then_stored_rolls_count(cli, thread, wrapper):
    thread(trial(wrapper), order(wrapper))
    for _ in range(2):
        assert "2d6: (3 + 4) = 7</" in cli("sync").err
    assert not is_built(cli)
    learned = cli("learn-roll", "--yes")
    assert "2d6: faces 3, 4, total 7" in learned.err
    assert "This changes:" in learned.err
    assert is_built(cli)
    assert (cli("sync").err, cli("verify").status) == ("", 0)
    assert cli("learn-roll", "--yes").refused("left unread")


def test_it_holds_for_later_posts_and_through_a_rejudging(cli, thread):
    thread(trial('<span class="roll d6">{}</span>'))
    cli("learn-roll", "2", "--yes")
    thread(trial('<span class="roll d6">{}</span>'), order('<span class="d2 roll">{}</span>'))
    assert is_built(cli)
    assert "No verdict and no value changes" in cli("sync", "--rejudge").err


@pytest.mark.parametrize("undo", [("learn-roll", "--undo", "--yes"), ("sync", "--undo")])
def test_undoing_it_reaches_the_posts_that_came_since(cli, thread, undo):
    thread(trial())
    cli("learn-roll", "--yes")
    thread(trial(), order())
    assert is_built(cli)
    assert cli(*undo).status == 0
    assert not is_built(cli)
    assert "learn-roll" in cli("sync").err
    assert cli("learn-roll", "--undo").refused("nothing to undo")


def test_nothing_is_learned_unasked(cli, thread, monkeypatch):
    thread(trial(), order())
    assert cli("learn-roll", "--dry-run").status == 0
    unasked = cli("learn-roll")
    assert (unasked.status, "--yes" in unasked.err) == (2, True)
    monkeypatch.setattr(terminal, "can_ask", lambda: True)
    for answer in (False, True):
        monkeypatch.setattr("click.confirm", lambda *_, answer=answer, **__: answer)
        cli("learn-roll")
        assert is_built(cli) is answer


def test_a_change_of_settings_stays_where_it_was_made(cli, thread):
    thread(trial(), order())
    cli("sync")
    thread(trial(), order(), more='[rules]\nroll_reading = "sum"')

    def terms():
        cli("export")
        bundle = json.loads(Path("bundle.json").read_text("utf-8"))
        return bundle["settings"], [entry["kind"] for entry in bundle["entries"]]

    before = terms()
    assert before[1] == ["post", "post", "post", "settings"]
    for command in (("learn-roll", "--yes"), ("sync", "--undo")):
        assert cli(*command).status == 0
        assert terms() == before


def test_a_players_replay_reads_the_thread_as_the_gm_did(cli, thread):
    thread(trial(), order())
    cli("learn-roll", "--yes")
    cli("export")
    replayed = cli("--config", "none.toml", "replay", "bundle.json", "2ch.json")
    assert (replayed.status, "span.roll" in replayed.out) == (0, True)


@pytest.mark.parametrize("typed", TYPED)
def test_what_a_player_can_type_is_not_offered(cli, thread, typed):
    thread(trial(typed))
    assert "roll-like text is served as Проба" in cli("sync").err
    assert cli("learn-roll", "--yes").refused("2d6: (3 + 4) = 7", "not a roll")


@pytest.mark.parametrize("board", ["makaba-html", "wakaba-html", "arhivach"])
def test_what_a_player_can_type_is_no_roll_whatever_a_bundle_names(board):
    page = split_page(html_page(board, *map(trial, (ROLL, *TYPED))))
    named = ("span.roll", "a.roll", "strong", "b", "sup", "span", "span.o", "span.spoiler")
    rolled = [bool(post.rolls) for post in read_posts(page, Options(UTC, roll_markup=named))]
    assert rolled == [True] + [False] * len(TYPED)
    found = [list(unknown_rolls.wrappers(page.board, one.raw)) for one in page.fragments]
    assert [wrapper.markup for some in found for wrapper in some] == ["span.roll"]


def test_another_boards_players_gain_nothing_by_it():
    page = split_page(html_page("vichan-html", trial()))
    assert not read_posts(page, Options(UTC, roll_markup=("span.roll",)))[0].rolls


@pytest.mark.parametrize(
    "served",
    [
        'Проба ##2d6## = <span class="roll">7</span>',
        'Проба <span class="roll">##2d6##</span> = 7',
        'Проба <span class="roll">2d6: (3 + 4) = 9</span>',
        '<span class="line">Пробую бросить кубики на этой доске 2d6: (3 + 4) = 7</span>',
        "Проба ##2d6##",
    ],
)
def test_markup_that_holds_more_or_less_than_a_roll_is_not_offered(cli, thread, served):
    thread(served)
    cli("sync")
    assert cli("learn-roll", "--yes").refused("not a roll")


def test_markup_that_holds_typed_text_elsewhere_is_not_learned(cli, thread):
    thread(trial(), ROLL.format("привет"))
    assert cli("learn-roll", "--yes").refused("post 3 has other text")


def test_markup_that_may_wrap_every_message_is_not_learned(cli, thread):
    thread(ROLL.format("2d6: (3 + 4) = 7"), opening="")
    assert cli("learn-roll", "--yes").refused("no post shows text outside")


def test_only_the_gms_post_teaches(cli, thread):
    thread('Проба <span class="dice"><i class="n">2d6: (3 + 4) = 7</i></span>', order())
    assert "roll once under your own trip" in cli("sync").err
    assert cli("learn-roll", "--yes").refused("No post of the GM's")
    assert cli("learn-roll", "3", "--yes").refused("not the GM's")
    assert cli("learn-roll", "9", "--yes").refused("no post 9")


def test_another_board_is_sent_to_the_config(cli):
    cli("init", "--demo", "nomic")
    assert cli("learn-roll").refused("roll_selector")


def test_the_desk_tells_of_it_until_it_is_learned(cli, thread):
    thread(trial())
    config = Path("config.toml")
    watcher = DeskWatcher(config, Snapshots(config), list)
    watcher.poll()
    assert "learn-roll" in watcher.health.reminders[0]
    cli("learn-roll", "--yes")
    watcher.poll()
    assert not watcher.health.reminders


@needs_shared
def test_no_players_markup_in_the_real_threads_is_taken_for_the_servers():
    samples = (SHARED / "boards" / "samples").iterdir()
    pages = [split_page(one.read_bytes()) for one in samples if one.suffix in (".html", ".json")]
    posts = [(page.board, one.raw) for page in pages for one in page.fragments]
    found = {one.markup for post in posts for one in unknown_rolls.wrappers(*post)}
    assert found == {"span.media-expand-button"}
