"""`adjudicator serve` as a process, and a GM's turn in a real browser."""

import signal
import socket
import sys
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.games.nomic.support import NomicTable
from tests.support.browsing import clipboard, served
from tests.support.play import Table

MARKUP = '<script>document.title="run"</script><img src=x onerror="document.title=1">{{7*7}}</b>'


def asking():
    return Table().order("Коммуна", "Добываю")


def test_a_gms_turn(desk, cli):
    with desk(asking()) as page:
        draft = page.locator("#draft .board")
        unanswered = draft.inner_text()
        page.get_by_role("button", name="добываю оружие").click()
        expect(page.locator("#questions h2")).to_have_text("Вопросов нет")

        page.locator("#notice").get_by_role("button", name="Отозвать").click()
        expect(draft).to_have_text(unanswered, use_inner_text=True)

        page.locator("#questions").get_by_label("Причина").fill("спросил в чате")
        page.get_by_role("button", name="добываю еду").click()
        expect(page.locator("#rulings")).to_contain_text("Причина: спросил в чате")
        page.locator("#drafted").get_by_role("button", name="Копировать").click()
        expect(page.locator("#draft [data-copied]")).to_be_visible()
        assert clipboard(page) == cli("draft").out.strip()
        assert "[b]" in clipboard(page) and "[b]" not in draft.inner_text()

        with page.expect_download() as saving:
            page.get_by_role("link", name="Сохранить").click()
        assert Path(saving.value.path()).read_bytes().startswith(b"\x89PNG")


def test_a_post_full_of_markup_and_script_shows_as_text(desk, lay_out):
    table = Table().post("Коммуна", ".")
    with desk(table) as page:
        table.post(MARKUP, f"{MARKUP} [b]Добываю {MARKUP}[/b]", trip="!Kommuna")
        lay_out(table.post(MARKUP, "[b]Добываю еду[/b]", trip=MARKUP))
        expect(page.locator("#post-2 .text")).to_have_text(f"{MARKUP} Добываю {MARKUP}")
        expect(page.locator("#question-2 .text")).to_contain_text(MARKUP)
        expect(page.locator("#post-3 .trip")).to_have_text(MARKUP)
        page.locator("#post-2 > summary").click()
        expect(page.locator("#post-2 .explained")).to_contain_text(MARKUP)
        page.locator("#findings a[data-post='2']").click()
        expect(page.locator("#peek .text")).to_contain_text(MARKUP)
        assert page.locator("body script, body img:not(#picture img)").count() == 0
        assert page.title() == "(1) Стол ведущего"


def test_a_new_post_arrives_without_disturbing_the_gm(desk, lay_out):
    table = asking()
    with desk(table) as page:
        page.locator("#post-1 > summary").click()
        reading = page.locator("#post-1").get_by_label("Своё прочтение")
        reading.fill("добываю")
        lay_out(table.order("Орден", "Добываю технику"))
        expect(page.locator("#post-2")).to_be_visible()
        expect(reading).to_be_focused()
        page.keyboard.type(" еду")
        page.keyboard.press("Enter")
        expect(page.locator("#post-1 #notice")).to_contain_text("Понято так: «добываю еду»")
        expect(page.locator("#post-1 .marks")).to_contain_text("вопрос")
        page.keyboard.press("Enter")
        expect(page.locator("#post-1 .marks")).to_have_text("принято")
        expect(page.locator("#post-1 .explained")).to_contain_text("добываю еду")


def test_typed_text_outlives_a_flood_and_a_stale_leave_is_refused(desk, lay_out, cli):
    table = Table().order("Коммуна", "Добываю еду", trip="")
    with desk(table) as page:
        page.locator("#post-1 > summary").click()
        reason = page.locator("#post-1").get_by_label("Причина")
        reason.fill("забыл трипкод")
        table.order("Коммуна", "Добываю оружие")
        for _ in range(35):
            table.post("Орден", "Ждём.")
        lay_out(table)
        expect(page.locator("#post-37")).to_be_visible()
        expect(reason).to_have_value("забыл трипкод")
        allow = page.locator("#post-1").get_by_role("button", name="Разрешить")
        allow.click()
        expect(page.locator("#post-1 #notice [data-stale]")).to_be_visible()
        expect(page.locator("#notice ins", has_text=">>2").first).to_be_visible()
        allow.click()
        expect(page.locator("#notice li", has_text=">>2")).to_contain_text("отказ")
        assert cli("rule", "--list").out == ""


def test_a_notice_stands_by_what_was_pressed_and_goes(desk):
    with desk(asking()) as page:
        page.clock.install()
        page.get_by_role("button", name="добываю еду").click()
        expect(page.locator("#questions #notice")).to_contain_text("Записано")
        page.mouse.move(0, 0)
        page.keyboard.press("Tab")
        page.keyboard.press("Tab")
        expect(page.locator("#notice :focus")).to_have_text("Отозвать")
        page.locator("#questions").focus()
        page.clock.fast_forward(20_000)
        expect(page.locator("#notice")).to_be_hidden()


def test_the_map_zooms_and_tells_of_a_station(desk):
    with desk(asking()) as page:
        page.locator("#picture img").click()
        mark = page.locator("#viewer circle").first
        narrow = mark.bounding_box()["width"]
        page.get_by_label("Крупнее").click()
        assert mark.bounding_box()["width"] > narrow * 1.4
        mark.click()
        name = page.locator("#viewed-place option:checked").inner_text()
        expect(page.locator("#place h3")).to_have_text(name)


def test_a_turn_by_keyboard_on_a_phones_width(desk, cli):
    def tab_to(page, selector):
        for _ in range(12):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab does not reach {selector}")

    with desk(asking().post("Орден", "а" * 300), viewport={"width": 360, "height": 700}) as page:
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        # Enter in the reason must not press the form's first button.
        tab_to(page, "#questions [name=why]")
        page.keyboard.press("Enter")
        page.locator("#questions").focus()
        tab_to(page, ".reading + .reading")
        page.keyboard.press("Enter")
        expect(page.locator("#questions.settled")).to_be_focused()
        tab_to(page, "#draft [data-copy]")
        page.keyboard.press("Enter")
        expect(page.locator("#draft [data-copied]")).to_be_visible()
        assert clipboard(page) == cli("draft").out.strip()
        assert len(cli("rule", "--list").out.splitlines()) == 1


def test_secrets_past_turns_and_a_ruling_on_a_closed_turn(desk):
    with desk(NomicTable().order("Alu", "Отменить 211").close()) as page:
        assert "класс —" not in page.content()
        page.locator("#secrets > summary").click()
        expect(page.locator("#secrets")).to_contain_text("класс —")
        page.locator("#when").select_option(index=1)
        expect(page.locator("#past")).to_contain_text("Счёт")
        expect(page.locator("#present")).to_be_hidden()

        page.locator("#draft a[data-post='1']").first.click()
        page.locator("#peek").get_by_role("button", name="Отменить пост").click()
        expect(page.locator("#notice")).to_contain_text("закрытый ход")
        page.get_by_role("button", name="Да, так и сделать").click()
        expect(page.locator("#post-1 .marks")).to_have_text("отменён")
        expect(page.locator("#peek")).to_be_hidden()
        expect(page.locator("#notice")).to_contain_text("Записано")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_prints_a_loopback_address_and_stops_on_a_signal(cli, lay_out, stop):
    lay_out(asking())
    with served() as (process, url):
        assert url.startswith("http://127.0.0.1:")
        assert "добываю еду" in httpx.get(url, trust_env=False, timeout=60).text
        process.send_signal(stop)
        said = process.stderr.read()
        assert process.wait() == 0
    assert said.endswith("Stopped.\n") and "Traceback" not in said


def test_a_busy_port_or_a_wrong_config_stops_it_at_once(cli, lay_out):
    Path("config.toml").write_text("colour = 1")
    assert cli("serve").refused("colour")
    lay_out(asking())
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert cli("serve", "--port", port).refused(port, "--port")


def test_the_seal_page_is_whole_on_a_phone_and_has_copy_and_english(browser, cli, lay_out):
    lay_out(NomicTable().post("GM", "."))
    cli("seal-page")
    with browser.new_page(viewport={"width": 360, "height": 700}) as page:
        page.goto(Path("seal.html").resolve().as_uri())
        assert page.locator("#key").evaluate(
            "key => key.scrollWidth <= key.clientWidth && key.scrollHeight <= key.clientHeight"
        )
        page.get_by_role("button", name="English").click()
        for label, text in (("Your nick", "Bor"), ("turn’s number", "1"), ("The order", "за")):
            page.get_by_label(label).fill(text)
        page.get_by_role("button", name="Seal").click()
        page.get_by_role("button", name="Copy").click()
        expect(page.get_by_role("status")).to_have_text("Copied")
