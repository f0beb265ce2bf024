"""What the GM does at the desk."""

import json
import re
from pathlib import Path

import pytest

from adjudicator.text.phrases import LANGUAGES
from tests.games.nomic.support import NomicTable
from tests.support.play import Table


def asking():
    return Table().order("Коммуна", "Добываю")


def press(desk, selector, path="/", words="", **form):
    return desk.send(text=desk.html(path).css_first(selector).attributes["value"] + words, **form)


@pytest.mark.parametrize("reading, gain", [(0, "еда"), (1, "оружие")])
def test_each_reading_answers_its_question(desk_for, reading, gain):
    desk = desk_for(asking())
    ruling = desk.html().css(".reading")[reading].attributes["value"]
    assert desk.send(text=ruling, answers="1", why="так яснее")[0] == 200
    draft = desk.text("#draft .board")
    assert "Коммуна: добыча" in draft and "Причина: так яснее" in draft
    assert gain[:2] in draft.partition("добыча")[2].partition(".")[0]
    assert not desk.html().css("article")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_button_says_a_ruling_that_the_referee_reads(desk_for, lay_out, language):
    table, config = asking().order("Орден", "Строю"), f'language = "{language}"'
    desk = desk_for(table, more=config)
    table.posts[1]["text"] = "[b]Строю что-нибудь[/b]"
    lay_out(table, more=config)
    desk.poll()
    endings = {None: "", "words": "добываю еду", "adjustment": "Орден еда +2", "player": "Коммуна"}
    pages = desk.html(), desk.html("/post/2?part=inside")
    rulings = {
        button.attrs["value"] + endings[button.attrs.get("data-with")]
        for page in pages
        for button in page.css("[data-action='/rule'] button[value]")
        if button.attrs["value"]
    }
    assert len(rulings) > 8
    desk.send(text=desk.html().css_first(".reading + .reading").attrs["value"])
    assert desk.html().css("#post-1 .accepted")
    desk.send("/undo", number=1)
    recorded = 1
    for ruling in sorted(rulings):
        status, notice = desk.send(text=ruling)
        if status == 200:
            recorded += 1
            assert desk.send("/undo", number=recorded)[0] == 200, ruling
        else:
            assert re.search("ничего не меняет|как есть|changes nothing", notice.text()), ruling
    assert recorded > 8


def test_the_desk_and_the_terminal_share_one_list_of_rulings(desk_for, cli):
    desk = desk_for(Table().post("Коммуна", "."))
    press(desk, "[data-with=adjustment]", words="Орден еда +2", why="за карту")
    press(desk, "[data-with=player]", words="Коммуна")
    assert cli("rule", "--list").out.splitlines() == [
        "1. r1 «Поправка: Орден еда +2» — принято (за карту)",
        "2. r2 «Пропускаю ход: Коммуна» — принято",
    ]
    assert "Орден" in desk.text("#awaited")
    cli("rule", "--undo", 2)
    assert "Коммуна" in desk.text("#awaited") and "отозвано" in desk.text("#ruling-2")
    assert desk.send("/undo", number=1)[0] == 200
    assert cli("rule", "--list").out.count("отозвано") == 2


def test_a_refusal_is_overruled_and_an_edit_accepted(desk_for, lay_out):
    table = Table().order("Коммуна", "Добываю еду", trip="")
    desk = desk_for(table)
    press(desk, ".buttons button", "/post/1?part=inside")
    assert desk.text("#post-1 .marks") == "принято"
    table.posts[0]["text"] = "[b]Добываю оружие[/b]"
    lay_out(table)
    desk.poll()
    assert "Добываю оружие" in desk.text(".board", "/post/1?part=inside")
    press(desk, ".buttons button", "/post/1?part=inside")
    assert desk.text("#post-1 .text") == "Добываю оружие"


def test_an_answer_on_a_changed_draft_is_refused_with_what_changed(desk_for, lay_out, cli):
    table = asking()
    desk = desk_for(table)
    seen = desk.basis
    lay_out(table.order("Орден", "Добываю технику"))
    status, notice = desk.send(text="Подтверждаю >>1", basis=seen)
    assert status == 409
    assert any(line.text().startswith(">>2 Орден") for line in notice.css("ins"))
    assert desk.send(text="Подтверждаю >>1", basis="from before a restart")[0] == 409
    assert cli("rule", "--list").out == ""


def test_chatter_does_not_spoil_an_answer(desk_for, lay_out):
    table = asking()
    desk = desk_for(table)
    seen = desk.basis
    lay_out(table.post("Орден", "Долго ещё?"))
    assert desk.send(text="Подтверждаю >>1", basis=seen)[0] == 200


def test_an_answer_sent_twice_is_recorded_once(desk_for, cli):
    desk = desk_for(asking())
    form = {"text": "Подтверждаю >>1", "basis": desk.basis}
    assert [desk.send(**form)[0] for _ in range(2)] == [200, 409]
    assert len(cli("rule", "--list").out.splitlines()) == 1


@pytest.mark.parametrize(
    "form, named",
    [
        ({"text": "всем удачи"}, "такого решения"),
        ({"text": ""}, "такого решения"),
        ({"text": "Пропускаю ход: Ганза"}, "в игре: Коммуна"),
        ({"text": "Разрешаю >>7"}, "о каком посте"),
        ({"text": "Разрешаю >>3/1"}, "В треде 3"),
        ({"text": "Подтверждаю >>1", "answers": "1"}, "как есть"),
        ({"path": "/undo", "number": "x"}, "Решения 0 нет"),
    ],
)
def test_what_cannot_be_carried_out_is_refused_and_not_stored(desk_for, cli, form, named):
    desk = desk_for(Table().order("Коммуна", "Строю"))
    before = desk.basis
    status, notice = desk.send(**form)
    assert status == 422 and named in notice.text()
    assert (cli("rule", "--list").out, desk.basis) == ("", before)


def test_changing_a_closed_turn_is_asked_about_first(desk_for, cli):
    desk = desk_for(NomicTable().order("Alu", "Отменить 211").close())
    status, notice = desk.send(text="Отменяю >>1")
    assert status == 409 and ">>1 Alu: было «принято»" in notice.text()
    assert "r1" not in cli("rule", "--list").out
    assert desk.send(text="Отменяю >>1", yes="1")[0] == 200
    assert desk.text("#post-1 .marks") == "отменён"
    assert cli("verify").status == 0


def test_a_ruling_reaches_its_post_where_two_threads_share_the_number(desk_for, cli):
    second = Table().post("GM", "Перекат", minute=60)
    Path("second.json").write_bytes(second.transcript())
    desk = desk_for(asking(), threads=["thread.json", "second.json"])
    assert press(desk, ".reading", answers="1")[0] == 200
    verdicts = json.loads(cli("state", "--json").out)["verdicts"]
    assert (verdicts["1"]["status"], verdicts["2/1"]["rules"]) == ("accepted", [])
    assert cli("rule", "Отменяю >>1/1 >>2/1").refused("several threads")
    assert cli("rule", "Отменяю >>1/1").status == 0
    assert desk.text("#post-1 .marks") == "отменён"


def test_the_author_is_named_and_the_effects_are_shown(desk_for):
    desk = desk_for(Table().order("Аноним", "Добываю еду", trip=""))
    status, notice = press(desk, "[data-with=player]", "/post/1?part=inside", words="Коммуна")
    assert status == 200 and "Коммуна, еда: было 8, станет 10" in notice.text()


def test_the_effects_of_a_secret_ruling_are_not_shown(desk_for):
    desk = desk_for(NomicTable().order("Alu", "Отменить 211").whisper("Bor", "ну такое"))
    status, notice = desk.send(text="Читать >>2 так: против")
    assert status == 200 and "против" not in notice.text()


def test_a_wipe_is_one_hint_and_no_questions(desk_for):
    table = NomicTable()
    for number in range(9):
        table.order(f"Аноним {number}", "Вступаю в игру", trip="")
    desk = desk_for(table)
    assert not desk.html().css("article") and "Посты посторонних (9)" in desk.text("#hints")


def test_a_skip_over_an_unread_thread_is_asked_about_first(desk_for):
    desk = desk_for(Table().post("Орден", "Ждём."))
    Path("thread.json").unlink()
    status, notice = desk.send(text="Пропускаю ход: Коммуна")
    assert status == 409 and notice.css("[data-insist]")
    assert desk.send(text="Пропускаю ход: Коммуна", yes="1")[0] == 200


@pytest.mark.parametrize(
    ("game", "ruling", "told"),
    [
        (Table, "Запрет: торговля на 2 хода", "ГМ запрещает до конца хода 7: торговля"),
        (Table, "Правило: танк дороже на 1т", "цена танка +1 техника"),
        (Table, "Тайный бросок: 1d6", "тайный бросок № 1"),
        (NomicTable, "Счётчик: золото", "новый счётчик «золото»"),
        (NomicTable, "Очерёдность: Гром, Вера", "со следующего круга — Гром, Вера"),
    ],
)
def test_a_house_ruling_is_made_at_the_desk(desk_for, game, ruling, told):
    desk = desk_for(game().post("GM", "Играем."))
    status, page = desk.send(text=ruling)
    answer = page.text()
    assert status == 200 and told in answer and "выпало" not in answer
    assert told in desk.text("#draft .board")


def test_confirm_is_offered_only_where_it_would_answer(desk_for):
    offered = desk_for(Table().order("Коммуна", "Строю")).text("#question-1 .buttons")
    assert "Не приказ" in offered and "Подтвердить" not in offered


def test_a_button_asks_first_only_if_it_reaches_other_posts(desk_for, cli):
    table = Table().order("Коммуна", "Добываю еду", trip="").order("Коммуна", "Добываю оружие")
    desk = desk_for(table.order("Орден", "Добываю"))
    status, notice = desk.send(text="Разрешаю >>1", preview="far")
    assert status == 409 and ">>2" in notice.text() and cli("rule", "--list").out == ""
    assert desk.send(text="Подтверждаю >>3", preview="far")[0] == 200


def test_a_preview_shows_a_secret_only_when_asked(desk_for):
    desk = desk_for(NomicTable().order("Alu", "Отменить 211").whisper("Bor", "ну такое"))
    form = {"text": "Читать >>2 так: против", "preview": "always"}
    assert "против" not in desk.send(**form)[1].text()
    assert "против" in desk.send(**form, secret="1")[1].text()


def test_the_picker_offers_what_the_player_could_order_at_that_post(desk_for):
    desk = desk_for(Table().order("Коммуна", "Делаем как договаривались").order("Орден", "Пас"))
    picks = [one.attrs["value"] for one in desk.html("/post/1?part=picker").css(".pick")]
    assert len(picks) > 5 and "Слово за вами" in desk.text("#awaited")
    assert desk.send(text=next(one for one in picks if "еду" in one), answers="1")[0] == 200
    assert desk.text("#post-1 .marks") == "принято"


def test_a_post_with_no_trip_asks_whose_it_is(desk_for):
    desk = desk_for(Table().order("Аноним", "Добываю еду", trip=""))
    assert press(desk, "#whose-1 button")[0] == 200
    assert desk.text("#post-1 .marks") == "принято" and not desk.html().css("article")
