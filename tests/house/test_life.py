"""A rule as a log entry: entered, amended, repealed, undone, saved and exported."""

import json
import re

import pytest

from adjudicator.errors import CannotRunError
from tests.house.support import Metro, Nomic, text_of

SHOP = "Предлагаю правило: «За 4 очка можно купить шляпу»"


def test_an_adopted_shop_is_offered_shown_entered_and_undone(cli, lay_out):
    game = Nomic().post("GM", "Играем").adopt(SHOP)
    lay_out(game)
    assert "house-rule add магазин товар=шляпа цена=4 валюта=очки --rule 221" in cli("draft").err
    shown = cli("house-rule", "add", "--rule", "221")
    assert "Цена — 4 очка" in shown.out and "Копейка: не хватает (очки)" in shown.out
    assert "--yes" in shown.err and not cli("house-rule", "show").out
    assert cli("house-rule", "add", "цена=6", "--rule", "221", "--yes").status == 0
    drafted = cli("draft")
    assert "Цена — 6 очков" in drafted.out and "+=" not in drafted.out
    assert "Чек-лист" not in drafted.err
    lay_out(game.order("Bor", "Покупаю шляпу"))
    assert cli("state", "--json").json["players"]["Bor"]["points"] == 25 + 1 - 6
    assert "Исполняется так: «Магазин»" in cli("rules", "221").out
    number = cli("rule", "--list").out.splitlines()[-1].partition(".")[0]
    assert cli("rule", "--undo", number).status == 0
    assert cli("state", "--json").json["players"]["Bor"]["points"] == 25 + 1


def test_the_demo_passes_a_shop_and_uses_it(cli):
    cli("init", "--demo", "nomic")
    drafted = cli("draft").out
    assert "Ива: по правилу 221: очки −4, шляпа +1" in drafted
    assert "имущество: Ива — шляпа 1" in drafted


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        (["add", "bad.txt"], ["строка 3", "«очкы»", "ближе всего «очки»"]),
        (["add", "магазинчик"], ["магазинчик", "лотерея"]),
        (["add", "магазин", "цина=3"], ["цина", "цена"]),
        (["add", "магазин", "цена=три"], ["целое число"]),
        (["add", "магазин", "товар=меч\nпобеда = да"], ["слов"]),
        (["add", "магазин", "валюта=золото"], ["золото"]),
        (["add", "магазин", "--rule", "300"], ["300"]),
        (["add", "empty.txt"], ["нет ни вещей"]),
        (["add"], ["templates"]),
        (["show", "5"], ["No house rule 5"]),
        (["repeal", "210"], ["No house rule 210"]),
    ],
)
def test_bad_input_gets_one_message_and_records_nothing(cli, lay_out, tmp_path, arguments, names):
    lay_out(Nomic().post("GM", "Играем"))
    (tmp_path / "bad.txt").write_bytes(
        "# Песня\r\nдействие пою:\r\n\tигрок.очкы += 1".encode("cp1251")
    )
    (tmp_path / "empty.txt").write_text("")
    assert cli("house-rule", *arguments).refused(*names)
    assert not cli("rule", "--list").out


def test_a_game_with_no_house_rules_says_so(cli):
    cli("init", "--demo", "ravnica")
    assert cli("house-rule", "add", "налог").refused("Nomic and Metro")


def test_an_amendment_maps_to_a_named_number(cli, lay_out):
    game = Nomic().use("10-pet-training").adopt("Предлагаю в правиле 221 заменить 4 на 6")
    game.does("GM", "Подтверждаю >>2").does("Вера", "Обучаю питомца")
    assert (game["book.221.params"], game.points()["Вера"]) == ({"цена_обучения": 6}, 18 + 1 - 6)
    assert "цена — 6 очков" in game["book.221.text"]
    lay_out(game.does("GM", "Правило 221: цена_обучения = 2"))
    assert "число цена_обучения = 2" in cli("house-rule", "show", "221").out


def test_a_repeal_stops_it_and_a_restoring_brings_it_back():
    game = Nomic().enter("в конце хода:\n  «Гром».очки += 10").adopt("Предлагаю отменить 221")
    assert game.close().points()["Гром"] == 13
    assert game.does("GM", "Правило 221: восстановить").close().points()["Гром"] == 23


def test_a_new_text_keeps_what_is_held_and_what_is_under_way():
    old = "предмет вклад\nдействие коплю:\n  игрок.вклад += 1\n  через 1 ход:\n    игрок.очки += 5"
    game = Nomic().enter(old).does("Гром", "Коплю").enter(old.replace("5", "50"), 221)
    assert (game.close().close().points()["Гром"], game.held("вклад", "Гром")) == (8, 1)
    game.enter("в конце хода:\n  ведущий.вклад += 1").write("счётчик иное", 221)
    assert game.status() == "question" and "перестанет работать правило 222" in game.explain()


def test_one_who_comes_back_starts_afresh():
    game = Nomic().enter("счётчик золото = 5\nпредмет меч\nпри вступлении:\n  игрок.очки += 2")
    game.does("GM", "Поправка: Гром золото +3").does("GM", "Поправка: Гром меч +1")
    game.does("Гром", "Покидаю игру").does("GM", "Игрок: Гром !Grom")
    held = game.counter("золото")["Гром"], game.held("меч", "Гром"), game.points()["Гром"]
    assert held == (5, None, 2)


@pytest.mark.parametrize("game", ["nomic", "metro"])
def test_a_saved_position_plays_on_as_the_game_does(game):
    if game == "nomic":
        whole = Nomic().use("11", "12", "13", "16").does("Bor", "Проклинаю Веру").close()
        copy = Nomic(start=whole.state())
    else:
        whole = Metro({"turn": 8}).use("20", "21", "22").does("Коммуна", "Строю ферму в столице")
        copy = Metro(start=whole.state())
    copy._minute = whole._minute
    for one in (whole, copy):
        one.does("Alu", "Рыбачу трижды").close() if game == "nomic" else one.next_turn().next_turn()
    assert whole.replay().game.position() == copy.replay().game.position()


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ({"format": 2}, "format"),
        ({"rules": {"221": {"source": "что-то"}}}, "rules.221"),
        ({"rules": {"300": {"source": "счётчик а"}}}, "221"),
        ({"values": {"улов": {"Вера": 0.5}}}, "values"),
    ],
)
def test_a_position_with_broken_house_rules_is_refused(change, name):
    start = Nomic().use("12").state()
    start["extra"]["house"] |= change
    with pytest.raises(CannotRunError, match=name):
        Nomic(start=start).state()


def test_a_metro_bundle_replays_its_dice_with_no_seed(cli, lay_out, tmp_path):
    game = Metro({"turn": 9}).post("GM", "Играем")
    lay_out(game)
    source = "действие колдую:\n  игрок.еда += кубик(1000)\n"
    (tmp_path / "rule.txt").write_text(text_of("22") + source, "utf-8")
    assert cli("house-rule", "add", "rule.txt", "--yes").status == 0
    lay_out(game.next_turn().order("Орден", "Колдую"))
    position = cli("state", "--json").json
    assert position["verdicts"][str(len(game.posts))]["status"] == "accepted"
    assert cli("export").status == 0
    assert "колдую" in (tmp_path / "bundle.json").read_text("utf-8")
    assert cli("replay", "bundle.json").status == 0


@pytest.mark.parametrize(
    ("table", "name", "held"), [(Nomic, "12", "Вера очаг"), (Metro, "21", "Лубянка ферма")]
)
def test_the_next_threads_opening_has_the_rules_and_what_is_held(table, name, held):
    replay = table().use(name).does("GM", f"Поправка: {held} +1").replay()
    told = " ".join(
        replay.catalogue.text(one.phrase) for s in replay.game.recap() for one in s.lines
    )
    assert "Приказ «строю" in told and held.replace(" ", " — ") + " 1" in told


def test_secret_things_and_votes_stay_out_of_the_thread(cli, lay_out, tmp_path):
    game = Nomic().enter(
        "тайный счётчик клад\n"
        "тайное действие прячу {сумма: число}:\n  игрок.клад += сумма * 1111\n"
        "действие копаю:\n  игрок.клад += 4242\n  сообщить игрок «пароль — сом»\n"
        "при подсчёте:\n  для каждого враг из против:\n    враг.очки += 1"
    )
    game.whisper("Вера", "Прячу 7").does("Гром", "Копаю").does("Bor", "Прячу 1", status="rejected")
    game.does("Alu", "Предлагаю отменить 211").votes(Копейка="против")
    lay_out(game.does("GM", "Поправка: Bor клад +3131").close())
    public = cli("draft", "--out", "out").out + cli("verify").out + cli("rules").out
    assert not [one for one in ("7777", "+4242", "3131", "Копейка — очки") if one in public]
    notes = {one.name: one.read_text("utf-8") for one in (tmp_path / "out/private").iterdir()}
    assert "клад 7777" in notes["note-Вера.txt"] and "4242" not in notes["note-Вера.txt"]
    assert "пароль — сом" in notes["note-Гром.txt"] and "3131" in notes["gm-sheet.txt"]
    assert "7777" in json.dumps(cli("state", "--json").json)


def test_explain_shows_the_arithmetic():
    game = Nomic().enter("число шаг = 3\nдействие расту:\n  игрок.очки += шаг * (игрок.очки - 1)")
    assert "[221] Гром — очки: 3 + 3 × (3 − 1) = 6 → 9" in game.does("Гром", "Расту").explain()


def test_a_question_is_settled_by_confirming_its_post_and_outlives_the_turn():
    assert (
        Nomic()
        .use("04")
        .order("Alu", "Отменить 211")
        .order("GM", "Подтверждаю >>2")
        .counter("жетоны")["Alu"]
        == 1
    )
    game = Nomic().use("04").order("Alu", "Отменить 211").close().close().does("GM", "Ответ 1: да")
    assert (game.counter("жетоны")["Alu"], game.status(2)) == (1, "accepted")


def test_a_rule_can_pass_over_a_leader_but_not_over_everyone():
    source = "титул сон\nпропуск_хода = игрок.сон\nпри пропуске хода:\n  игрок.сон = нет"
    game = Nomic().enter(source).does("GM", "Поправка: Bor сон = да").close()
    assert (game["leader"], game["turn"], game.held("сон", "Bor")) == ("Вера", 7, False)
    assert "Bor пропускает очередь" in game.draft()
    assert Nomic().enter("пропуск_хода = да").close()["leader"] == "Alu"


def test_deaths_and_captures_set_off_their_triggers():
    game = Nomic({"players.Гром.points": -20, "book.218.params.dies_at_most": 10})
    assert game.enter("при смерти:\n  ведущий.очки += 9").close().points()["Alu"] == 21
    game = Metro().enter("при захвате:\n  игрок.книги += 2")
    assert game.does("GM", "Поправка: Лубянка владелец Биржа")["factions.Биржа.books"] == 3


def test_a_question_and_a_delay_outlive_stored_turns(cli, lay_out, tmp_path):
    game = Nomic().post("GM", "Играем")
    lay_out(game)
    source = text_of("04") + "  через 2 хода:\n    автор.очки += кубик(6) * 100"
    (tmp_path / "rule.txt").write_text(source, "utf-8")
    assert cli("house-rule", "add", "rule.txt", "--yes").status == 0
    lay_out(game.order("Alu", "Отменить 211").close().close())
    assert "Ответ 1: да" in cli("draft").err
    assert cli("rule", "Ответ 1: да").status == 0
    lay_out(game.close())
    state = cli("state", "--json").json
    assert state["players"]["Alu"]["counters"] == {"жетоны": 1}
    assert (
        state["players"]["Alu"]["points"] > 100 and state["verdicts"]["2"]["status"] == "accepted"
    )
    (tmp_path / "rule.txt").write_text(cli("house-rule", "show", "221").out, "utf-8")
    assert cli("house-rule", "add", "rule.txt", "--rule", "221").refused("уже таково")


def test_a_posted_draft_rules_nothing_and_is_not_told_again():
    game = Nomic().use("12", "13").does("Bor", "Строю очаг").close()
    before = game.replay().game.position()
    assert game.post_draft().replay().game.position() == before
    assert "очаг" not in game.draft() and "погода" not in game.draft()


def test_metros_opening_tells_the_close_that_it_makes():
    game = Metro({"turn": 9}).use("22").enter("в конце хода:\n  случайный(игроки).еда += кубик(99)")
    while who := game["to_move"]:
        game.order(who, "Пас")
    drafted = game.draft()
    [(who, gain)] = re.findall(r"по правилу 2: (\w+) — еда \+(\d+)", drafted)
    food = game[f"factions.{who}.food"]
    game.post_draft([5], [1], [1, 2, 3, 4, 5])
    assert 0 <= game[f"factions.{who}.food"] - food - int(gain) <= 2
    assert "получает «караван» (по ход 10)" in game.draft() and "Исправлен" not in game.draft()
