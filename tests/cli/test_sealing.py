"""Sealed orders, from the page to the verdict."""

import base64
import json
import os
import re
import shutil

import pytest
from nacl.public import PublicKey, SealedBox

from tests.games.nomic.support import NomicTable
from tests.support.live import LiveTable

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture
def table(cli, lay_out):
    table = NomicTable().order("Alu", "Отменить 211")
    lay_out(table)
    assert cli("seal-page").status == 0
    return table


@pytest.fixture
def seal(cli, table):
    return sealer(cli)


def sealer(cli):
    key = re.search(r"ключ ГМа: (\w{64})", cli("draft").out)[1]

    def sealed(*letter):
        box = SealedBox(PublicKey(bytes.fromhex(key))).encrypt(json.dumps(letter).encode())
        return f"SEALED1 {base64.b32encode(box).decode().lower().rstrip('=')} END"

    return sealed


def statuses(cli):
    return [one["status"] for one in cli("state", "--json").json["verdicts"].values()][1:]


@pytest.mark.skipif(not BROWSER, reason="no chromium on PATH")
def test_an_order_sealed_in_a_real_browser_is_opened(cli, lay_out, table, tmp_path):
    from playwright.sync_api import sync_playwright

    orders = {"Bor": "за", "Гром": "Голосую против", "Вера": "За. Alu — маг. " + "Привет 🙂! " * 40}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=QUIET)
        page = browser.new_context(offline=True).new_page()
        page.goto((tmp_path / "seal.html").as_uri())
        for nick, order in orders.items():
            for field, text in {"#nick": nick, "#turn": "6", "#order": order}.items():
                page.fill(field, text)
            page.click("button")
            table.post(nick, page.input_value("#sealed"))
        browser.close()
    assert len(table.posts[1]["text"]) == len(table.posts[2]["text"])
    lay_out(table.close())
    state = cli("state", "--json").json
    assert state["book"]["211"]["repealed"]
    assert [state["players"][nick]["points"] for nick in orders] == [26, 3, 33]


def test_a_copied_stale_or_broken_seal_is_a_secret_question(cli, lay_out, table, seal):
    vote = seal("bor", 6, "за")
    table.post("Bor", f"[b]{vote[:50]}\n{vote[50:]}[/b]").post("Вера", vote)
    table.post("Гром", seal("Гром", 5, "за")).post("Копейка", vote[:-20])
    table.post("Копейка", seal("не", "то")).post("Вера", f">{vote}")
    lay_out(table)
    assert statuses(cli) == ["accepted", *["question"] * 4, "ignored"]
    assert cli("verify").status == 0
    assert "не от имени того, кто его выложил" in cli("verify", "--private").out
    assert "от имени «bor» для хода 6: «за»" in cli("explain", "3").out


@pytest.mark.parametrize("ruling", [None, "Подтверждаю >>3", "Разрешаю >>3"])
@pytest.mark.parametrize("game", ["nomic", "bloodsquad", "ravnica"])
def test_a_copied_seal_tells_the_copier_nothing(cli, lay_out, tmp_path, game, ruling):
    start = {"nomic": "nomic-five", "bloodsquad": "bloodsquad-five", "ravnica": "ravnica-seven"}
    table = LiveTable(start[game]).post("GM", "Начали")
    owner, copier = list(table.start["players"])[:2]
    lay_out(table)
    cli("seal-page")
    sealed = sealer(cli)(owner, 6, "шушпанчик")
    lay_out(table.post(owner, sealed).post(copier, sealed))
    if ruling:
        cli("rule", ruling)
    drafted = cli("draft", "--out", "out").out
    note = (tmp_path / "out" / "private" / f"note-{copier}.txt").read_text("utf-8")
    assert ">>3" in note and f"«{owner}»" not in note
    assert "шушпанчик" not in note + drafted + cli("verify").out


def test_the_gm_may_vouch_for_a_misspelt_nick(cli, lay_out, table, seal):
    lay_out(table.post("Bor", seal("Borr", 6, "за")))
    assert statuses(cli) == ["question"]
    cli("rule", "Подтверждаю >>2")
    assert statuses(cli) == ["accepted", "accepted"]


def test_the_key_is_private_kept_and_not_needed_for_what_was_opened(
    cli, lay_out, table, seal, tmp_path
):
    key = tmp_path / "game.key"
    made = key.read_text()
    assert os.name == "nt" or key.stat().st_mode & 0o777 == 0o600
    cli("seal-page")
    assert key.read_text() == made and made.split()[1] not in (tmp_path / "seal.html").read_text(
        "utf-8"
    )
    lay_out(table.post("Bor", seal("Bor", 6, "за")))
    cli("sync")
    lay_out(table.post("Вера", seal("Вера", 6, "за")))
    key.write_text("junk")
    assert cli("state").refused("game.key", "backup")
    key.unlink()
    assert statuses(cli) == ["accepted", "question"]
