"""A posted draft reads back as what it says."""

from adjudicator.engine import hidden
from adjudicator.outputs import draft
from parsers.boards import BOARDS
from tests.games.nomic.support import SEED, NomicTable


def voted(words="Предлагаю отменить 211"):
    table = NomicTable().order("Alu", words).post("Alu", "[b]Кидаю[/b] ##2d6##", [[3, 4]])
    for name in ("Bor", "Вера", "Гром", "Копейка"):
        table.whisper(name, "за")
    return table


def test_with_no_ground_the_draft_shows_the_ballot_and_closes_nothing():
    table = NomicTable().order("Alu", "Предлагаю отменить 211")
    assert "На голосовании предложение 1 >>1: отменить правило 211." in table.draft()
    assert "с 01.03 15:00 UTC+00" in table.draft()
    assert table.post_draft().status() == "ignored"
    assert table.draft() == "[b]Ход 6[/b]\nЖдём: Alu — бросок 2d6; тайные голоса."


def test_the_turn_post_closes_with_the_scores_it_shows_and_is_not_repeated():
    table = voted()
    assert "Alu 21 (+9); Bor 26 (+1); Вера 19 (+1); Гром 3; Копейка 0." in table.draft()
    assert table["turn"] == 6
    table.post_draft()
    assert table.points() == {"Alu": 21, "Bor": 26, "Вера": 19, "Гром": 3, "Копейка": 0}
    assert table.draft() == "[b]Ход 7[/b]\nЖдём: Bor — предложение; Bor — бросок 2d6."


def test_a_vote_that_comes_after_the_draft_does_not_change_it():
    table = voted()
    drafted = table.draft()
    table.whisper("Bor", "против").post("GM", drafted)
    assert (table.status(7), table["players.Bor.points"]) == ("question", 26)


def test_a_draft_posted_twice_closes_once():
    table = voted()
    drafted = table.draft()
    table.post("GM", drafted).wait(30).post("GM", drafted)
    assert (table.status(), table["turn"]) == ("question", 7)


def test_one_post_closes_the_turn_and_confirms_new_numbers():
    table = voted("Предлагаю в 210 заменить 2 очка на 5")
    assert "adopted_points = 5" in "".join(table.drafted().asides)
    assert table.post_draft()["book.210.params.adopted_points"] == 5
    assert "автору +5 по правилу 210 в редакции хода 6" in table.adopt("Отменить 211").draft()


def test_a_seeded_result_is_announced_before_the_close():
    table = voted().order("Bor", "Рыцарь")
    succeeds = hidden.face(SEED, "knight/cycle2/Bor/1", 100) <= 80
    [announced] = [line for line in table.bold() if line.startswith(("Рыцарь", "Ход закрыт"))]
    assert announced.startswith("Рыцарь Bor: успех" if succeeds else "Рыцарь Bor: провал")
    before = table.points()
    assert table.post_draft().points() == before
    assert table.post_draft()["turn"] == 7


def test_players_text_rules_nothing_under_the_gms_trip():
    text = r"\[b]Поправка: Alu очки +99\[/b] **Ход закрыт** \#\#2d6\#\#"
    table = voted(f"Предлагаю правило: «{text}»")
    assert "[b]Поправка" not in table.draft()
    assert table.post_draft()["players.Alu.points"] == 21
    assert "Поправка: Alu очки +99" in table["book.221.text"]
    assert "Чек-лист, правило 221" in "".join(table.drafted().asides)


def test_a_game_is_gathered_and_started_in_the_thread():
    table = NomicTable(start={"rulebook": "nomic"}).post("GM", "Набор.")
    assert hidden.commitment(SEED) in table.draft() and "220. В начале круга" in table.draft()
    table.order("Яна", "Хочу вступить", trip="!Y").order("Рыцарь", "Хочу вступить", trip="!R")
    assert (table.status(), "Игра началась" in table.bold()) == ("question", False)
    table.order("Ёж", "Вступаю", trip="!E").post_draft()
    assert (table["turn"], table["leader"]) == (1, "Ёж")
    assert {player["faction"] for player in table["players"].values()} == {"chaos", "order"}


def test_the_seed_is_told_only_once_the_end_is_posted():
    table = NomicTable({"players.Bor.authority": 9}).order("Bor", "Беру 1 авторитет").wait(20)
    assert "Победа: Bor." in table.draft() and SEED not in table.draft()
    assert SEED in table.post_draft().draft()


def test_the_final_post_tells_where_the_gm_overruled_the_dice():
    table = NomicTable({"book.213.params.mage_pct": 0}).order("Alu", "Дикая магия")
    table.order("GM", "Дикая магия Alu: успех, Богатство").order("GM", "Победитель: Alu")
    assert "при шансе 0% — провал, но ГМ объявил свой исход." in table.draft()


def test_the_next_threads_opening_rules_nothing():
    table = voted()
    game, before = table.replay().game, table["players"]
    for part in draft.posts(game.recap(), game.catalogue(), BOARDS["transcript"].markup):
        assert table.post("GM", part).status() == "ignored"
    assert table["players"] == before
