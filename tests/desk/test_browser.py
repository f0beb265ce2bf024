"""`adjudicator serve` as a process, and a GM's turn in a real browser."""

import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.games.nomic.support import NomicTable
from tests.support.play import Table

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
MARKUP = '<script>document.title="run"</script><img src=x onerror="document.title=1">{{7*7}}</b>'
# Only a bound on waiting, for a busy machine.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def served():
    command = [sys.executable, "-m", "adjudicator", "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()


@pytest.fixture(scope="module")
def browser():
    if not BROWSER:
        pytest.skip("no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=QUIET)


@pytest.fixture
def desk(browser, cli, lay_out):
    """Opens a table's desk. The page must raise no error and ask nothing of any other address."""

    @contextmanager
    def opened(table, **options):
        lay_out(table)
        permissions = ["clipboard-read", "clipboard-write"]
        with served() as (_, url), browser.new_context(permissions=permissions, **options) as tabs:
            page, faults, requests = tabs.new_page(), [], []
            page.set_default_timeout(PATIENCE_MS)
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
            page.on("request", lambda request: requests.append(request.url))
            page.goto(url)
            yield page
            assert not faults
            assert all(request.startswith(url) for request in requests)

    return opened


def asking():
    return Table().order("Коммуна", "Добываю")


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def test_a_gms_turn(desk, cli):
    with desk(asking()) as page:
        draft = page.locator("#draft .board")
        expect(draft).to_contain_text("приказ пока не засчитан")
        page.get_by_role("button", name="добываю оружие").click()
        expect(draft).to_contain_text("Коммуна: добыча")
        expect(page.locator("#questions")).to_have_text("Вопросов нет")

        page.locator("#notice").get_by_role("button", name="Отозвать").click()
        expect(draft).to_contain_text("приказ пока не засчитан")

        page.locator("#questions").get_by_label("Причина").fill("спросил в чате")
        page.get_by_role("button", name="добываю еду").click()
        expect(draft).to_contain_text("Причина: спросил в чате")
        page.locator("#draft").get_by_role("button", name="Копировать").click()
        expect(page.locator("#draft [data-copied]")).to_be_visible()
        assert clipboard(page) == cli("draft").out.strip()
        assert "[b]" in clipboard(page) and "[b]" not in draft.inner_text()

        with page.expect_download() as saving:
            page.get_by_role("link", name="Сохранить").click()
        assert Path(saving.value.path()).read_bytes().startswith(b"\x89PNG")


def test_a_post_full_of_markup_and_script_shows_as_text(desk, lay_out):
    table = Table().post("Коммуна", ".")
    with desk(table) as page:
        table.post(MARKUP, f"{MARKUP} [b]Добываю еду {MARKUP}[/b]", trip="!Kommuna")
        lay_out(table.post(MARKUP, "[b]Добываю еду[/b]", trip=MARKUP))
        expect(page.locator("#post-2 .text")).to_have_text(f"{MARKUP} Добываю еду {MARKUP}")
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
        expect(page.locator("#post-1 .marks")).to_have_text("принято")
        expect(page.locator("#post-1 .explained")).to_contain_text("добываю еду")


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
        assert "так: добываю оружие" in clipboard(page)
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
        page.get_by_role("button", name="Всё равно записать").click()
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
    assert cli("serve").refused("no config")
    lay_out(asking())
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert cli("serve", "--port", port).refused(port, "--port")
