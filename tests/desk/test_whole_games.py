"""Games started in an empty folder and played through the browser alone."""

import threading
import zipfile
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browsing import clipboard, desk_page
from tests.support.play import DICE, EPOCH, Table
from tests.support.server import serving

PATH = "/bg/thread.json"


class Board(Table):
    """A thread on loopback that began just now."""

    def __init__(self, server):
        super().__init__(start={})
        self.server, self.page = server, None
        self._minute = (datetime.now(UTC) - EPOCH) // timedelta(minutes=1) - 600

    def post(self, *arguments, **more):
        super().post(*arguments, **more)
        self.server.pages[PATH] = self.transcript()
        return self

    def look(self):
        self.page.get_by_role("button", name="Проверить тред").click()
        expect(self.page.locator(f"#post-{len(self.posts)}")).to_be_visible()

    def paste(self, where="#drafted"):
        """Post each part of the draft, on a board whose dice show 1, 2, 3 and so on."""
        self.look()
        for button in self.page.locator(f"{where} [data-copy]").all():
            button.click()
            expect(button).to_have_attribute("data-copied", "")
            text = clipboard(self.page)
            self.post("GM", text, [range(1, int(n) + 1) for n, _ in DICE.findall(text)])
        self.look()

    @contextmanager
    def hanging(self):
        released = threading.Event()
        self.server.pages[PATH] = lambda _: released.wait(120)
        try:
            expect(self.page.locator("#health.waiting")).to_contain_text("Доска не отвечает")
            yield
        finally:
            self.server.pages[PATH] = self.transcript()
            released.set()
        expect(self.page.locator("#health.well")).to_be_visible()


@pytest.fixture
def board(browser, cli):
    with serving() as server, desk_page(browser) as page:
        board = Board(server).post("GM", "Набор открыт.")
        board.page = page
        yield board


def read_thread(board, game):
    board.page.get_by_label("Адрес треда").fill(board.server.url + PATH)
    board.page.locator("[name=rulebook]").select_option(label=game)
    board.page.get_by_role("button", name="Прочитать тред").click()
    expect(board.page.get_by_label("Ваш трипкод")).to_have_value("!GameMaster")


def press(place, name):
    place.get_by_role("button", name=name).click()


def opened(page, selector):
    page.locator(f"{selector} > summary").click()
    return page.locator(selector)


def go_ahead(page):
    press(page.locator("#notice"), "Да, так и сделать")


def rule(page, words):
    page.get_by_label("Любое другое решение").fill(words)
    press(page.locator("#own-ruling"), "Записать")
    go_ahead(page)
    expect(page.locator("#notice")).to_contain_text("Записано")


def add_house_rule(page, template, **blanks):
    opened(page, "#house")
    form = opened(page, f"#house [data-key='{template}']")
    for name, value in blanks.items():
        form.locator(f"[name='blank.{name}']").fill(value)
    press(form, "Показать, что получится")
    expect(page.locator("#notice")).to_contain_text("пока не введено")
    go_ahead(page)
    expect(page.locator("#notice")).to_contain_text("Правило введено")
    opened(page, "#house")


def write_to_inbox(page, player, text):
    inbox = opened(page, "#inbox")
    inbox.get_by_label("От кого").select_option(player)
    inbox.get_by_label("Текст сообщения").fill(text)
    press(inbox, "Записать")
    expect(page.locator("#inbox #notice")).to_contain_text("принято")
    opened(page, "#inbox")


def awaited(page):
    return page.locator("#awaited b").inner_text().removeprefix("Ждём: ")


def test_two_turns_of_metro(board, cli):
    page = board.page
    read_thread(board, "Метро")
    press(page, "Начать игру")
    settings = opened(page, "#settings").locator("#rule-settings")
    settings.get_by_label("Найти").fill("число фракций")
    expect(settings.locator("label:visible")).to_have_count(1)
    settings.get_by_label("наименьшее число фракций").fill("2")
    press(settings, "Сохранить")
    expect(page.locator("#notice")).to_contain_text("Изменено настроек: 1")
    opened(page, "#settings")
    board.order("Грибники", "Грибники, соцдем, ВДНХ, зелёный", trip="!Grib")
    board.order("Путейцы", "Путейцы, социализм, Сокол, красный", trip="!Put")

    for turn in (1, 2):
        board.paste()
        board.paste()
        board.order(awaited(page), "Обороняюсь: 2 взвода", [1, 2, 3, 4, 9]).look()
        board.order(awaited(page), "Пропускаю ход").look()
        board.order(awaited(page), "Делаем как договаривались").look()
        expect(page.locator("#awaited b")).to_have_text("Слово за вами")
        picker = opened(page, f"#picker-{len(board.posts)}")
        group = picker.locator("details", has_text="Добыча")
        group.locator("summary").click()
        group.get_by_role("button").first.click()
        expect(page.locator(f"#post-{len(board.posts)} .marks")).to_have_text("принято")
        if turn == 1:
            with board.hanging():
                add_house_rule(page, "сезон")

    opened(page, "#editor").get_by_label("Перед черновиком").fill(
        "[b]Поправка: Грибники книги +2[/b]"
    )
    expect(page.locator("#composed .mark")).to_have_text("принято")
    board.paste("#composed")
    with page.expect_download() as saving:
        press(page, "Резервная копия")
    zipfile.ZipFile(saving.value.path()).extractall("restored")
    state = cli("--config", "restored/config.toml", "state", "--json", "--offline").json
    assert (state["turn"], state["factions"]["Грибники"]["books"]) == (3, 2)
    assert state["extra"]["house"]["rules"]


def test_two_turns_of_nomic(board, cli):
    page, classes = board.page, {"Ива": "маг", "Сыч": "вор", "Тумак": "воин"}
    for at, name in enumerate(classes):
        board.post(name, "Я в деле.", trip=f"!trip{at}")
    read_thread(board, "Номик")
    for name, role in list(classes.items())[:2]:
        page.locator(".sheet-row", has_text=name).get_by_label("Класс").select_option(label=role)
    page.locator(".sheet-row", has_text="Тумак").get_by_label("Играет").check()
    press(page, "Начать игру")
    press(opened(page, "#sheets").locator("form", has_text="Тумак"), "воин")
    expect(page.locator("#notice")).to_contain_text("тайное решение")
    opened(page, "#sheets")
    board.paste()

    for turn, number in enumerate((5, 7), 1):
        leader = awaited(page)
        was = 2 if turn == 1 else 5
        board.order(leader, f"Предлагаю в правиле 210 заменить {was} на {number}")
        board.post(leader, "[b]Кидаю[/b] ##2d6##", [[2, 4]]).look()
        first, second = (name for name in classes if name != leader)
        board.post(first, "Отписался.", private="за").look()
        if turn == 1:
            with board.hanging():
                write_to_inbox(page, second, "за")
                add_house_rule(page, "валюта", **{"старт": "4"})
        else:
            write_to_inbox(page, second, "за")
        rule(page, "Ход закрыт досрочно")
        board._minute = (datetime.now(UTC) - EPOCH) // timedelta(minutes=1) + turn
        board.paste()

    unsent = opened(page, "#unsent")
    press(unsent.locator("form").first, "Отправлено")
    expect(unsent.locator("form")).to_have_count(2)
    with page.expect_download() as saving:
        press(page, "Страница для печатей")
    assert Path("game.key").exists() and b"SEALED1" in Path(saving.value.path()).read_bytes()
    state = cli("state", "--json").json
    assert state["turn"] == 3 and 7 in state["book"]["210"]["params"].values()
    assert [one["counters"] for one in state["players"].values()] == [{"золото": 4}] * 3
