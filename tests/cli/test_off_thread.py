"""`rule` and `inbox`."""

from tests.games.nomic.support import NomicTable
from tests.support.play import Table


def points(cli, name):
    return cli("state", "--json").json["players"][name]["points"]


def test_a_ruling_is_applied_listed_told_once_and_withdrawn(cli, lay_out):
    table = NomicTable().order("GM", "Поправка: Bor очки +1")
    lay_out(table)
    assert cli("rule", "Поправка: Вера очки -3", "--why", "флуд").out.startswith("2. r1 «Поправка")
    assert points(cli, "Вера") == 15
    drafted = cli("draft").out
    assert "[spoiler]• поправка ГМа: Вера — очки −3 (после >>1). Причина: флуд" in drafted
    lay_out(table.post("GM", drafted))
    assert points(cli, "Вера") == 15 and "флуд" not in cli("draft").out
    assert (cli("rule", "--undo", 1).status, cli("rule", "--undo", 2).status) == (0, 0)
    assert (points(cli, "Вера"), points(cli, "Bor")) == (18, 25)
    assert cli("rule", "--list").out.count("отозвано") == cli("draft").out.count("отозвано") == 2
    assert cli("rule", "--undo", 2).refused("No ruling 2")


def test_a_ruling_that_cannot_be_carried_out_is_not_recorded(cli, lay_out):
    lay_out(NomicTable().post("Bor", "."))
    assert cli("rule", "всем удачи").refused("no ruling")
    assert cli("rule", "Разрешаю >>7").refused("not recorded")
    assert cli("rule").refused("--list")
    assert cli("rule", "--list").out == ""


def test_changing_a_closed_turn_needs_yes_and_is_no_changed_history(cli, lay_out):
    table = NomicTable({"players.Вера.class": None}).whisper("Гром", "Вера — вор")
    lay_out(table.order("Bor", "Наношу 5 урона Вере").order("GM", "Поправка: Alu очки +1").close())
    cli("sync")
    assert cli("rule", "Отменяю >>2").refused(">>2 Bor", "принято", "--yes")
    assert cli("rule", "--undo", 1).refused("--yes")
    assert (points(cli, "Вера"), points(cli, "Alu")) == (13, 13)
    for ruling in (["Класс: Вера вор"], ["--undo", 1], ["Отменяю >>2"]):
        assert cli("rule", *ruling, "--yes").status == 0
        assert cli("verify", "--json").json["findings"] == []
    assert [points(cli, name) for name in ("Вера", "Alu", "Гром")] == [18, 12, 18]


def test_secret_entries_leave_no_trace_in_public_outputs(cli, lay_out):
    table = NomicTable().order("Alu", "Отменить 211").whisper("Bor", "ну такое")
    lay_out(table.wait(1))
    cli("inbox", "Вера", "наверное да", "--at", "2026-03-01T12:30")
    cli("rule", "Класс: Bor вор")
    assert "Это тайна" in cli("draft").err
    cli("rule", "Читать >>2 так: за")
    cli("rule", "Читать >>m1 так: за")
    lay_out(table.close())
    public = cli("draft").out, cli("verify").out
    assert "(отменить правило 211) принято" in public[0]
    assert not any(word in "".join(public) for word in ("вне треда", "вор", "Читать", "m1"))
    assert public[1].startswith("Проверено постов: 4.")


def test_an_inbox_item_stands_at_its_time_up_to_the_drafts_cut_off(cli, lay_out):
    table = NomicTable().order("Alu", "Отменить 211")
    lay_out(table.wait(20))
    assert "204.no-proposal" in cli("inbox", "Bor", "за", "--at", "2026-03-01T12:00").out
    assert cli("inbox", "вере", "за", "--at", "2026-03-02T08:10").out.startswith("m2 Вера: принято")
    cli("inbox", "Копейка", "+1", "--at", "2026-03-01T13:00")
    drafted = cli("draft").out
    assert "[b]Ход закрыт по >>2, почта до 2026-03-02 08:10:00 UTC+03[/b]" in drafted
    lay_out(table.post("GM", drafted, minute=1300))
    assert "вопрос" in cli("inbox", "Гром", "против", "--at", "2026-03-02T08:20").out
    assert [points(cli, name) for name in ("Копейка", "Вера", "Гром")] == [1, 18, 2]
    assert "closed turn" in cli("inbox", "Bor", "-1", "--at", "2026-03-01T14:00").err
    assert "Тайно для ГМа: «за»" in cli("explain", "m2").out


def test_the_inbox_refuses_what_it_cannot_place(cli, lay_out):
    lay_out(NomicTable().post("Bor", "."))
    assert cli("inbox", "Лис", "за").refused("Лис", "Копейка")
    assert cli("inbox", "Bor", " ").refused("empty")
    assert cli("inbox", "Bor", "за", "--at", "2999-01-01").refused("future")


def test_a_ruling_off_the_thread_works_in_metro(cli, lay_out):
    table = Table().post("Коммуна", "Ждём.")
    lay_out(table)
    assert cli("rule", "Поправка: Орден еда +2").status == 0
    food = cli("state", "--json").json["factions"]["Орден"]["food"]
    assert food == table["factions.Орден.food"] + 2
    assert "поправка ГМа: Орден, +2 еды." in cli("draft").out


def test_an_answer_is_told_by_what_the_post_then_did(cli, lay_out):
    lay_out(Table().order("Коммуна", "Особый проект: бассейн").order("Орден", "Добываю еду"))
    cli("rule", "Читать >>1 так: добываю еду")
    drafted = cli("draft").out
    assert ">>1 Коммуна: добыча, +2 еды." in drafted and "Решения ГМа" not in drafted
    cli("rule", "Отменяю >>1")
    assert "[spoiler]• отменён пост >>1.[/spoiler]" in cli("draft").out
