"""What the desk does besides rulings."""

import io
import mimetypes
import re
from pathlib import Path

import pytest
from PIL import Image

from tests.desk.conftest import DeskInProcess
from tests.games.nomic.support import NomicTable
from tests.support.play import Table

MARKUP = "<img src=x>"


def upload(table):
    return io.BytesIO(table.transcript()), "../page.html"


def start(desk, table, rulebook, **form):
    status, asked = desk.send("/start/look", basis="", rulebook=rulebook, page=upload(table))
    assert status == 200 and not asked.css("img") and not list(Path().rglob("*.html"))
    key = asked.css_first("[name=looked]").attrs["value"]
    return desk.send("/start", basis="", looked=key, gm="!GameMaster", **form)


def test_an_empty_folder_offers_the_demos(cli):
    desk = DeskInProcess()
    assert len(desk.html().css("#demos button")) == 4
    assert desk.send("/start/demo?lang=en", basis="", text="nomic")[0] == 200
    assert "Your next post" in desk.text("#draft")
    status, notice = desk.send("/start/demo?lang=ru", text="metro")
    assert status == 422 and "уже есть" in notice.text()


@pytest.mark.parametrize(
    "form, named",
    [
        ({"address": "thread.json"}, "адрес треда целиком"),
        ({"page": (io.BytesIO(b"<p>Hello</p>"), "a.html")}, "такого вида треда"),
    ],
)
def test_a_start_that_fails_leaves_no_file(cli, form, named):
    status, notice = DeskInProcess().send("/start/look", basis="", rulebook="metro", **form)
    assert status == 422 and named in notice.text()
    assert not [path for path in Path().rglob("*") if path.is_file()]


def test_sheets_are_filled_in_at_the_start_and_changed_later(cli):
    desk = DeskInProcess()
    table = Table().post("GM", MARKUP).post(MARKUP, "Я тут.", trip="!Ira")
    row = {"row": "1", "1.name": "Ира", "1.trip": "!Ira", "1.deck": "атака 3, уловка 2"}
    status, notice = start(desk, table, "ravnica", **row, **{"1.will": "много"})
    assert status == 422 and "will" in notice.text() and not Path("config.toml").exists()
    assert start(desk, table, "ravnica", **row, **{"1.will": "3,5"})[0] == 200
    ira = cli("state", "--json").json["players"]["Ира"]
    assert (ira["will"], ira["deck"]) == (3.5, ["attack 3", "trick 2"])
    assert "attack 3" not in desk.client.get("/").text

    before, row = Path("sheets.toml").read_bytes(), row | {"1.will": "4"}
    status, notice = desk.send("/sheets", **row)
    assert status == 409 and "3.5" in notice.text() and Path("sheets.toml").read_bytes() == before
    assert desk.send("/sheets", yes="1", **row)[0] == 200
    assert cli("state", "--json").json["players"]["Ира"]["will"] == 4


def test_a_saved_pages_clock_is_moved_and_a_newer_copy_is_taken(desk_for, cli):
    table = NomicTable().order("Alu", "Отменить 211")
    desk = desk_for(table)
    assert "01.03 12:01" in desk.text("#clock summary")
    for wrong in ("2026-02-01T10:00", "2999-01-01T00:00", "завтра"):
        assert desk.send("/clock", at=wrong)[0] == 422
    early = cli("draft").out
    assert desk.send("/clock", at="2026-03-02T10:00")[0] == 200
    assert "02.03 10:00" in desk.text("#clock summary") and cli("draft").out != early
    desk.send("/clock", text="back")
    assert cli("draft").out == early
    for number in (2, 3):
        assert desk.send("/thread", page=upload(table.post("Bor", "Думаю.")))[0] == 200
        assert desk.html().css(f"#post-{number}")
    assert [path.name for path in Path("saved").iterdir()] == ["thread-1.html"]


def test_a_doubtful_next_thread_is_asked_about(desk_for):
    desk = desk_for(Table().post("GM", "Начали."))
    other = Table().post("Орден", "Другая игра.", minute=90)
    status, notice = desk.send("/thread", page=upload(other))
    assert status == 409 and "не ведущим" in notice.text() and not list(Path("saved").iterdir())
    assert desk.send("/thread", page=upload(other), yes="1")[0] == 200
    assert "Другая игра" in desk.text("#thread")


def test_settings_are_written_only_if_they_can_be_played(desk_for):
    desk = desk_for(Table().post("GM", "."), more="# Mine.\n[rules]\narmy.food = 2\n")
    config = Path("config.toml")
    before = config.read_text("utf-8")
    form = {
        one.attrs["name"]: one.attrs["value"] for one in desk.html("/settings").css("input[name]")
    }
    assert form["rules.army.food"] == "2" and desk.send("/settings", **form)[0] == 200
    for wrong in ({"rules.price.tank": "дорого"}, {"board.timezone": "Луна"}, {"game.gm": ""}):
        assert desk.send("/settings", **wrong)[0] == 422
    assert config.read_text("utf-8") == before
    changes = {"rules.army.food": "", "rules.price.tank": "3т", "network.proxy": "http://a:b@c"}
    assert desk.send("/settings", **changes)[0] == 200
    with desk.snapshots.current() as (_, snapshot):
        assert snapshot.replay.settings.rules == {"price.tank": "3т"}
    assert "# Mine." in config.read_text("utf-8")
    assert "a:b@c" not in desk.client.get("/settings").text


@pytest.mark.parametrize(
    "text, asks",
    [
        ("ГМ, где закрыто?", True),
        ("А сколько стоит танк, ведущий?", True),
        ("Вопрос к ГМу: можно ли два приказа?", True),
        ("Ведущий отряда спросил, куда идти. Кто знает?", False),
        ("ГМ, спасибо.", False),
    ],
)
def test_a_players_question_is_owed_until_it_is_answered(desk_for, lay_out, text, asks):
    table = Table().post("Коммуна", text).post("Орден", text)
    desk = desk_for(table)
    assert len(desk.html().css("#asked-1, #asked-2")) == 2 * asks
    assert ("Слово за вами" in desk.text("#awaited")) == asks
    lay_out(table.post("GM", ">>1 Вот так."))
    desk.poll()
    desk.send("/answered", text="2")
    assert not desk.html().css("article") and "Коммуна" in desk.text("#awaited")


def test_a_note_is_owed_until_it_is_sent_and_again_when_it_changes(desk_for):
    desk = desk_for(NomicTable().post("GM", "Играем."))
    for form in desk.html("/notes").css("form"):
        player, seen = (form.css_first(one).attrs["value"] for one in ("input", "button[value]"))
        assert desk.send("/sent", player=player, text=seen)[0] == 200
    assert not DeskInProcess().html().css("#unsent")
    desk.send(text="Класс: Bor вор")
    assert [one.attrs["value"] for one in desk.html("/notes").css("input")] == ["Bor"]


def test_a_message_is_recorded_at_its_time_and_asks_before_it_moves_a_closed_turn(desk_for, cli):
    desk = desk_for(NomicTable().order("Alu", "Отменить 211").close())
    message = {"player": "Bor", "message": "за", "at": "2026-03-01T12:30"}
    assert desk.send("/inbox", **message)[0] == 409
    assert cli("explain", "m1").status == 2
    assert desk.send("/inbox", yes="1", **message)[0] == 200
    assert "12:30" in cli("explain", "m1").out


def test_the_gms_own_words_are_read_before_they_are_posted(desk_for, cli):
    desk = desk_for(Table().order("Коммуна", "Добываю еду"))
    _, story = desk.send("/compose", before=f"Гаснет свет. {MARKUP}")
    assert "решений в нём нет" in story.text() and not story.css("img")
    assert story.css_first("pre").text() == f"Гаснет свет. {MARKUP}\n\n{cli('draft').out.strip()}"
    _, event = desk.send("/compose", after="[b]Поправка: Орден еда +2[/b]")
    assert event.css(".accepted") and cli("rule", "--list").out == ""


def test_a_house_rule_is_shown_entered_and_repealed(desk_for, cli):
    desk, form = desk_for(NomicTable().post("GM", ".")), {"template": "валюта", "blank.старт": "7"}
    status, notice = desk.send("/house", **form)
    assert status == 409 and "7" in notice.text() and cli("house-rule", "show").out == ""
    assert desk.send("/house", template="config.toml")[0] == 422
    assert desk.send("/house", yes="1", **form)[0] == 200
    number = re.search(r"\d+", cli("house-rule", "show").out)[0]
    assert desk.send("/house/repeal", rule=number)[0] == 200
    assert cli("house-rule", "show").out == ""


@pytest.mark.parametrize("name", ["report.html", "game.html", "seal.html", "bundle.json"])
def test_a_file_is_the_one_that_its_command_writes(desk_for, cli, name):
    desk = desk_for(Table().order("Коммуна", "Добываю еду", trip=""))
    reply = desk.client.post("/file", data={"text": name}, headers={"Origin": "http://localhost"})
    command = {"game.html": "page", "seal.html": "seal-page", "bundle.json": "export"}.get(name)
    printed = cli(command) if command else cli("verify", "--html")
    assert reply.text.strip() == (Path(name).read_text("utf-8") if command else printed.out).strip()


def test_an_earlier_turn_has_its_own_map_and_places(cli):
    cli("init", "--demo")
    desk = DeskInProcess()
    assert desk.client.get("/map.svg?turn=1").text != desk.client.get("/map.svg").text
    page = desk.html("/places?turn=1")
    assert len(page.css("circle")) == len(page.css("option")) > 100
    [id] = (one.attrs["value"] for one in page.css("option") if one.text() == "Аэропорт")
    then, now = (desk.text(path=f"/places?turn={turn}&id={id}") for turn in (1, 0))
    assert "Путейцы" in now and "Путейцы" not in then
    assert desk.client.get("/map.svg?turn=9").status_code == 404


def test_the_script_has_its_type_whatever_the_system_says(desk_for, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    with desk_for(Table().post("GM", ".")).client.get("/static/desk.js") as reply:
        assert reply.mimetype == "text/javascript"


def test_a_flag_is_replaced_and_hidden(desk_for):
    desk, picture = desk_for(Table().post("GM", ".")), io.BytesIO()
    Image.new("RGB", (30, 20), "red").save(picture, "PNG")
    for data, status in ((b"no picture", 422), (picture.getvalue(), 200)):
        assert desk.send("/flag", player="Орден", page=(io.BytesIO(data), "a.png"))[0] == status
    assert "data:image/png" in desk.client.get("/map.svg").text
    desk.send("/flag", player="Орден", text="hide")
    assert "data:image/png" not in desk.client.get("/map.svg").text


def test_a_drafts_spoiler_is_shown_as_one(cli):
    cli("init", "--demo")
    desk = DeskInProcess()
    assert desk.html().css("#drafted p.spoiler") and "spoiler]" not in desk.text("#drafted .board")
