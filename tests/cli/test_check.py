from tests.games.nomic.support import NomicTable
from tests.support.play import Table


def test_check_judges_an_order_and_stores_nothing(cli, lay_out, tmp_path):
    lay_out(Table().post("Орден", "бамп"))
    cli("sync")
    stored = (tmp_path / "game.db").read_bytes()
    assert "еда 8 + 2 = 10" in cli("check", "Фармлю хавчик", "--as", "коммуна").out
    assert "order.out-of-turn" in cli("check", "Добываю оружие", "--as", "Орден").out
    assert (tmp_path / "game.db").read_bytes() == stored


def test_check_throws_sample_dice_and_says_so(cli, lay_out):
    lay_out(Table().post("Орден", "бамп"))
    checked = cli("check", "Насосы на Красносельской ##1d2##", "--as", "Коммуна").out
    assert "стройка удалась" in checked and "для примера" in checked


def test_check_tries_a_ruling_and_a_private_message(cli, lay_out):
    lay_out(NomicTable().post("Bor", "."))
    assert "принято" in cli("check", "Поправка: Вера очки -3", "--as", "GM").out
    assert "Итог: принято" in cli("check", "Вера — вор", "--as", "Гром", "--private").out


def test_check_names_the_players_when_the_name_is_unknown(cli, lay_out):
    lay_out(Table().post("Орден", "бамп"))
    assert cli("check", "Добываю еду", "--as", "Никто").refused("Коммуна", "Орден")
    assert cli("check", " ", "--as", "Орден").refused("empty")
