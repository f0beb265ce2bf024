"""What the desk shows."""

import re
import shutil
from pathlib import Path
from string import Formatter

import pytest

from adjudicator.app.watch import Watcher
from adjudicator.desk import typesetting
from adjudicator.text import resources
from parsers.boards import BOARDS
from tests.desk.conftest import DeskInProcess
from tests.games.nomic.support import NomicTable
from tests.support.pages import makaba_json, makaba_post
from tests.support.paths import FIXTURES, ROOT
from tests.support.play import GM_TRIP, Table
from tests.support.server import serving

DEMOS = sorted(path.name for path in (FIXTURES / "demos").iterdir())


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("demo", DEMOS)
def test_every_demo_shows_its_draft_and_opens_every_fold(cli, demo, language):
    cli("init", "--demo", demo)
    desk = DeskInProcess()
    page = desk.html(f"/?lang={language}")
    assert page.css_first("html").attributes["lang"] == language
    parts = [part.text() for part in page.css("#draft pre")]
    assert parts == cli("draft").out.strip().split("\n\n- - - 8< - - -\n\n")
    sources = [fold.attributes["data-source"] for fold in page.css("[data-source]")]
    sources += filter(None, (turn.attributes["value"] for turn in page.css("#when option")))
    assert len(sources) > 5
    for source in sources:
        reply = desk.client.get(f"{source}{'&' if '?' in source else '?'}lang={language}")
        assert reply.status_code == 200 and reply.text.strip(), source


def test_both_languages_have_every_word_that_the_templates_use():
    def fields(language):
        words = resources.flatten(resources.table("adjudicator.desk", f"say.{language}.toml"))
        return {key: {one[1] for one in Formatter().parse(text)} for key, text in words.items()}

    ru, en = fields("ru"), fields("en")
    assert {key: names - {None} for key, names in ru.items()} == {
        key: names - {None} for key, names in en.items()
    }
    templates = "".join(p.read_text("utf-8") for p in ROOT.glob("adjudicator/desk/templates/*"))
    used = re.findall(r"""\bt\(["']([\w.]+\w)["']""", templates)
    assert len(used) > 50 and {f"desk.{key}" for key in used} <= ru.keys()


def test_it_speaks_the_configs_language_unless_asked_for_another(desk_for):
    desk = desk_for(Table().post("Коммуна", "."), more='language = "en"')
    assert desk.text("#questions") == "No questions"
    assert desk.text("#questions", "/?lang=ru") == "Вопросов нет"


def test_a_post_has_its_verdict_and_opens_into_its_explanation(desk_for, cli):
    desk = desk_for(Table().order("Коммуна", "Добываю еду").order("Орден", "Добываю еду", trip=""))
    assert desk.text("#post-1 .marks") == "принято"
    assert desk.text("#post-2 .marks") == "самозванец отказ"
    assert "самозванец" in desk.text("#findings")
    explained = desk.text(".explained", "/post/2?part=inside")
    assert explained == " ".join(cli("explain", 2).out.split())
    assert desk.client.get("/post/3?part=whole").status_code == 404


def test_a_long_thread_comes_a_stretch_at_a_time_with_no_post_left_out(desk_for):
    table = Table()
    for _ in range(140):
        table.post("Коммуна", ".")
    desk, path, seen = desk_for(table), "/", []
    while path:
        page = desk.html(path)
        seen.append([post.id for post in page.css(".post")])
        path = next((more.attributes["data-source"] for more in page.css(".more")), None)
    assert len(seen) > 2
    assert [post for stretch in seen for post in stretch] == [
        f"post-{n}" for n in range(140, 0, -1)
    ]


def test_the_wait_dates_from_the_post_that_began_it(desk_for):
    table = Table().post("Орден", ".").order("Коммуна", "Добываю еду", minute=30)
    desk = desk_for(table.post("Артель", "Ну что там?", minute=90))
    assert desk.text("#awaited").startswith("Ждём: Орден с 01.03 12:30")


def test_a_past_turn_shows_the_position_of_its_time(desk_for):
    table = NomicTable().order("GM", "Поправка: Bor очки +100").close()
    desk = desk_for(table.order("GM", "Поправка: Bor очки +100").close())
    first, second = (desk.text("ul", f"/turn/{closings}") for closings in (1, 2))
    assert re.search(r"Bor 1\d\d", first) and re.search(r"Bor 2\d\d", second)
    assert "класс" not in first and "класс" in desk.text("ul", "/turn/1?secret")
    assert desk.client.get("/turn/3").status_code == 404


def test_secrets_are_not_in_the_page_until_they_are_asked_for(desk_for, cli):
    table = NomicTable().order("Alu", "Отменить 211").whisper("Bor", "абракадабра")
    desk = desk_for(table)
    cli("inbox", "Вера", "тарабарщина", "--at", "2026-03-01T12:30")
    for ruling in (["Класс: Bor вор", "--why", "заслуга"], ["Класс: Гром вор"], ["--undo", 2]):
        assert cli("rule", *ruling).status == 0
    secrets = {
        "абракадабра": "/post/2?part=question",
        "тарабарщина": "/post/m1?part=secret",
        "Bor вор": "/post/r1?part=secret",
        "заслуга": "/post/r1?part=secret",
        "Гром вор": "/post/r2?part=secret",
        "класс —": "/secrets",
    }
    folded = ["/", *(f"/post/{label}?part=whole" for label in ("2", "m1", "r1", "r2"))]
    shown = "".join(desk.client.get(path).text for path in folded)
    for secret, path in secrets.items():
        assert secret not in shown and secret in desk.text(path=path)


def test_hints_are_shown_without_the_questions(desk_for):
    desk = desk_for(Table().order("Коммуна", "Добываю"))
    [hint] = desk.html().css("#hints li")
    assert "Пропускаю ход: Коммуна" in hint.text()


def test_each_part_of_a_long_draft_has_its_own_button(desk_for, cli):
    table = Table({"to_move": "Биржа"}).order("Биржа", "Добываю еду")
    desk = desk_for(table, more="[board]\npost_limit = 500")
    parts = desk.html().css("#draft .part")
    assert len(parts) == cli("draft").out.count("- 8< -") + 1 > 1
    assert all(len(part.css("[data-copy]")) == 1 for part in parts)


@pytest.mark.parametrize("board", BOARDS)
def test_a_draft_is_set_as_its_board_will_show_it(board):
    markup = BOARDS[board].markup
    dice = markup.dice.format(5, 10)
    assert typesetting.draft_line(markup.bold.format("Ход 3"), markup) == "<b>Ход 3</b>"
    assert typesetting.draft_line(f"& {dice}", markup) == f'&amp; <span class="dice">{dice}</span>'
    marked = markup.marking("!")
    assert typesetting.draft_line(marked.bold.format("Ход 3"), marked) == "<b>! Ход 3</b>"


def test_the_picture_can_be_saved(desk_for):
    desk = desk_for(Table().post("Коммуна", "."))
    saved = {a.attributes["download"]: a.attributes["href"] for a in desk.html().css("[download]")}
    assert desk.client.get(saved["map.png"]).data.startswith(b"\x89PNG")
    svg = desk.client.get(saved["map.svg"])
    assert "Коммуна" in svg.text and "sandbox" in svg.headers["Content-Security-Policy"]


def test_a_failed_poll_is_shown_over_what_is_stored(desk_for):
    with serving() as board:
        path = "/bg/res/1.json"
        desk = desk_for(Table(), threads=[f"{board.url}/bg/res/1.html"])
        assert "HTTP 404" in desk.text("#trouble")
        board.pages[path] = makaba_json(makaba_post(1, "Начали", trip=GM_TRIP))
        desk.poll()
        assert desk.html().css("#health.well")
        assert desk.html().css_first("#draft h2 a").attrs["href"] == f"{board.url}/bg/res/1.html"
        del board.pages[path]
        desk.poll()
        assert "HTTP 404" in desk.client.get("/pulse").json["status"]
        assert desk.html().css("#health.failed") and "Начали" in desk.text("#thread")


def test_a_config_broken_meanwhile_is_named_and_outlived(desk_for):
    desk, config = desk_for(Table().post("Коммуна", ".")), Path("config.toml")
    good = config.read_text("utf-8")
    config.write_text(f"{good}\ncolour = 1", "utf-8")
    assert "colour" in desk.text("#trouble")
    assert desk.send(text="Отменяю >>1", basis="")[0] == 422
    config.write_text(good, "utf-8")
    assert desk.html().css("#draft")


def kept_files():
    return {path: path.read_bytes() for path in Path("out").rglob("*") if path.is_file()}


def test_it_keeps_the_very_files_that_watch_does(desk_for, lay_out, cli):
    table = NomicTable().order("Alu", "Отменить 211")
    desk = desk_for(table)
    desk.settle()
    lay_out(table.whisper("Bor", "ну такое"))
    desk.poll()
    cli("rule", "Поправка: Вера очки +2")
    desk.settle()
    kept = kept_files()
    shutil.rmtree("out")
    Watcher(Path("config.toml"), list).poll()
    assert Path("out/map.png") in kept and kept == kept_files()


def test_files_that_cannot_be_written_are_a_warning_and_the_desk_goes_on(desk_for):
    Path("out").write_text("in the way")
    desk = desk_for(Table().post("Коммуна", "."))
    desk.settle()
    assert "Cannot write" in desk.text("#warnings") and desk.html().css("#draft")
