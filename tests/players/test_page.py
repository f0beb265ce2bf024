"""The page as a file, and in a real browser at a phone's width."""

import gzip
import json
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from adjudicator.app import players_page
from adjudicator.app.watch import Watcher
from adjudicator.games.metro.game import Metro
from tests.games.nomic.support import NomicTable
from tests.house import support as house
from tests.support.paths import SHARED, needs_shared
from tests.support.play import GM_TRIP, Table, base

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
HOSTILE = '</script><img src=x onerror="document.title=1">{{data}}'
# Only a bound on waiting, for a busy machine.
expect.set_options(timeout=60_000)


@pytest.fixture
def phone(browser, cli, lay_out, tmp_path):
    """Opens a table's page. It must raise no error, ask for nothing and fit the screen."""

    @contextmanager
    def opened(table):
        lay_out(table)
        assert cli("page").status == 0
        with browser.new_context(permissions=["clipboard-read", "clipboard-write"], **PHONE) as one:
            page, faults, asked = one.new_page(), [], []
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda message: faults.append(message.text))
            page.on("request", lambda request: asked.append(request.url))
            page.goto(address := (tmp_path / "game.html").as_uri())
            yield page
            for tab in page.locator("nav button:visible").all():
                tab.tap()
                assert page.evaluate("document.documentElement.scrollWidth") <= 360
            assert not faults
            assert [url for url in asked if not url.startswith(("data:", "blob:"))] == [address]

    return opened


def copied(page, button):
    page.tap(button)
    expect(page.locator(button)).to_have_text("Скопировано")
    return page.evaluate("navigator.clipboard.readText()")


def data_of(path):
    return json.loads(re.search('application/json">(.*)</script>', path.read_text("utf-8"))[1])


def test_a_player_taps_his_station_and_pastes_the_move(phone):
    table = Table().post("GM", "Тред игры")
    capital = table["factions.Коммуна.capital"]
    with phone(table) as page:
        page.select_option("#player", "Коммуна")
        box = page.locator(f'.station[data-id="{capital}"]').first.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator("#details")).to_contain_text("Столица фракции Коммуна")
        page.locator("#place-orders summary", has_text="Стройка").tap()
        page.locator("#place-orders .order", has_text="перевалочный пункт").tap()
        post = copied(page, "#copy")
        page.tap("#close")
    assert table.post("Коммуна", post, [[2]]).status() == "accepted"
    assert "camp" in table[f"stations.{capital}.buildings"]


def test_the_slider_goes_back_to_a_turns_news_and_map_and_the_map_zooms(phone):
    table = house.Metro().order("Коммуна", "Добываю еду").next_turn()
    with phone(table) as page:
        width = "document.querySelector('#map svg').viewBox.baseVal.width"
        expect(page.locator("#map svg")).to_be_visible()
        whole = page.evaluate(width)
        page.tap("#zoom-in")
        assert page.evaluate(width) < whole
        expect(page.locator("#news")).not_to_contain_text("добыча")
        page.fill("#slider", "0")
        expect(page.locator("#moment")).to_have_text(f"Итоги хода {table['turn'] - 1}")
        expect(page.locator("#news")).to_contain_text("Коммуна")
        expect(page.locator("#map .station").first).to_be_attached()
        assert page.evaluate(width) < whole


def test_a_vote_is_sealed_on_the_page_and_the_book_has_its_history(phone, cli, lay_out):
    table = NomicTable().adopt("Предлагаю: отменить правило 220")
    table.order(table["leader"], f"Предлагаю: ввести правило «{HOSTILE}»")
    voter = next(name for name in table["players"] if name != table["leader"])
    lay_out(table)
    cli("seal-page")
    with phone(table) as page:
        expect(page.locator("#standings")).to_contain_text(HOSTILE)
        assert page.locator("img").count() == 0
        page.tap("[data-tab=rules]")
        page.fill("#search", "220")
        expect(page.locator("#book")).to_contain_text("отменено")
        page.select_option("#player", voter)
        page.tap("[data-tab=card]")
        page.locator(".order", has_text="Голосую: 1 за").tap()
        page.tap("#to-seal")
        page.tap("#seal-form button")
        sealed = copied(page, "#copy-sealed")
    lay_out(table.post(voter, sealed))
    assert cli("state", "--json").json["verdicts"][str(len(table.posts))]["status"] == "accepted"


def test_names_stay_text_on_the_map_and_in_the_cards(phone, cli):
    name = HOSTILE + "[b]##1d2##"
    start = json.loads(
        json.dumps(base()).replace(json.dumps("Орден")[1:-1], json.dumps(name)[1:-1])
    )
    start["stations"][start["factions"][name]["capital"]]["name"] = HOSTILE
    with phone(Table(start=start).post("GM", "Тред игры")) as page:
        expect(page.locator("#map svg")).to_be_visible()
        page.select_option("#player", name)
        expect(page.locator("#card-lines")).to_contain_text(name)
        assert page.locator("img").count() == 0 and page.title() == "Страница игры"
    card = cli("card", name).out
    assert "##" not in card and "<" not in card and card.count("[b]") == card.count("[/b]")


@pytest.mark.parametrize("game", ["bloodsquad", "ravnica"])
def test_a_game_with_no_turns_has_its_standings_news_and_the_sealing_form(cli, tmp_path, game):
    cli("init", "--demo", game)
    assert "seal-page" in cli("page", "--out", "site/index.html").err
    data = data_of(tmp_path / "site" / "index.html")
    assert data["sealing"] == {"key": "", "turn": None} and data["rules"]
    news = [line for turn in data["turns"] for line in turn["news"]]
    assert data["turns"][-1]["standings"] and len(news) == len(set(news)) > 3


@pytest.mark.parametrize("out", [".", "game.db", "config.toml", "thread.json"])
def test_the_page_is_not_written_over_the_game(cli, lay_out, out):
    lay_out(NomicTable().post("GM", "Тред игры"))
    assert cli("page", "--out", out).refused(out, "--out")
    assert cli("state").status == 0


def test_watch_keeps_the_page_current_and_draws_a_few_maps_a_poll(
    cli, lay_out, tmp_path, monkeypatch
):
    table = house.Metro().post("GM", "Тред игры")
    lay_out(table)
    cli("page")
    lay_out(table.next_turn().next_turn())
    monkeypatch.setattr(players_page, "_MAPS_PER_POLL", 1)
    watcher, kept = Watcher(tmp_path / "config.toml", list), tmp_path / "out" / "game.html"
    watcher.poll()
    first = kept.read_text("utf-8")
    assert len(data_of(tmp_path / "game.html")["turns"]) == 3
    watcher.poll()
    cli("page", "--out", "whole.html")
    assert first != kept.read_text("utf-8") == (tmp_path / "whole.html").read_text("utf-8")


def test_watch_leaves_alone_a_file_of_that_name_that_is_not_the_page(lay_out, tmp_path):
    lay_out(NomicTable().post("GM", "Тред игры"))
    (tmp_path / "game.html").write_text("a saved thread")
    Watcher(tmp_path / "config.toml", list).poll()
    assert (tmp_path / "game.html").read_text() == "a saved thread"
    assert (tmp_path / "out" / "game.html").exists()


def test_old_maps_are_drawn_once_and_a_damaged_cache_costs_nothing(
    cli, lay_out, tmp_path, monkeypatch
):
    lay_out(house.Metro().next_turn())
    drawn, draw = [], Metro.picture
    monkeypatch.setattr(Metro, "picture", lambda *given: drawn.append(1) or draw(*given))
    pages = []
    for expected in (2, 3, 5):
        cli("page")
        assert len(drawn) == expected
        pages.append((tmp_path / "game.html").read_bytes())
        if expected == 3:
            (tmp_path / "game.db.maps").write_bytes(b"rubbish")
    assert len(set(pages)) == 1


@needs_shared
def test_the_page_takes_under_3_mb_for_sixty_turns(cli, tmp_path, full_size):
    game = json.loads(gzip.decompress((SHARED / "games/bots-60-turns.json.gz").read_bytes()))
    posts, turns = (game["posts"], 60) if full_size else (game["posts"][:230], 12)
    thread = {"format": "adjudicator-thread/1", "posts": posts}
    (tmp_path / "thread.json").write_text(json.dumps(thread))
    cli("init", "thread.json", "--gm", GM_TRIP)
    assert cli("page").status == 0
    assert len(data_of(tmp_path / "game.html")["turns"]) > turns
    assert (tmp_path / "game.html").stat().st_size < 3_000_000 * turns / 60
