from tests.games.nomic.support import NomicTable


def test_a_nickname_names_a_player_in_a_post():
    table = NomicTable().order("Alu", "Передаю Монетке 3 очка")
    table.order("GM", "Прозвище: Монетка — Копейка").order("Alu", "Передаю Монетке 3 очка")
    assert [table.status(post) for post in (1, 2, 3)] == ["question", "accepted", "accepted"]
    assert table.points()["Копейка"] == 3


def test_a_nickname_names_a_player_in_the_private_field():
    table = NomicTable().order("GM", "Прозвище: Монетка — Копейка")
    assert table.whisper("Bor", "Монетка — маг").close().points()["Bor"] == 25 + 15


def test_a_taught_word_is_read_in_a_post():
    table = NomicTable().order("Bor", "3 жмяка Вере")
    table.order("GM", "Слово: жмяк значит урон").order("Bor", "3 жмяка Вере")
    assert [table.status(post) for post in (1, 2, 3)] == ["question", "accepted", "accepted"]
    assert table.order("GM", "Отменяю >>1").close().points()["Вера"] == 18 - 3


def test_a_taught_word_is_read_in_the_private_field():
    table = NomicTable().order("GM", "Слово: любо значит за").order("Alu", "Отменить 211")
    table.whisper("Bor", "Любо!").whisper("Вера", "любо")
    assert table.close()["book.211.repealed"]
