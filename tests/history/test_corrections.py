"""A result that the thread has been told, and that then changes, is corrected."""

import pytest

from adjudicator.games.metro.orders import gather
from tests.games.nomic.support import NomicTable
from tests.support.live import LiveTable
from tests.support.play import DICE, Table

THROW = [1, 2, 3, 4, 5]


@pytest.fixture
def post_draft(cli, lay_out):
    def post(table, edit=str, **config):
        lay_out(table, **config)
        text = cli("draft").out
        rolls = [THROW[: int(number)] for number, _ in DICE.findall(text)]
        lay_out(table.post("GM", edit(text), rolls), **config)
        return text

    return post


def corrections(cli):
    return cli("draft").out.partition("[b]Исправления[/b]\n")[2].split("\n\n")[0].splitlines()


def test_an_allowance_that_is_withdrawn_is_corrected_once(cli, lay_out, post_draft):
    lay_out(table := Table().order("Орден", "Добываю оружие"))
    cli("rule", "Разрешаю >>1")
    assert ">>1 Орден: добыча, +2 оружия." in post_draft(table)
    cli("rule", "--undo", 1)
    [line] = corrections(cli)
    assert line.startswith(">>1 Орден: было — добыча, +2 оружия; стало — приказ отклонён")
    assert post_draft(table).count(">>1 Орден") == 1
    assert ">>1 Орден" not in cli("draft").out
    cli("rule", "Разрешаю >>1")
    assert corrections(cli)[0].endswith("стало — добыча, +2 оружия.")


def test_what_was_never_posted_needs_no_correction(cli, lay_out):
    lay_out(table := Table().order("Коммуна", "Добываю еду"))
    cli("draft")
    lay_out(table.post("GM", "Скоро подведу итоги."))
    cli("rule", "Читать >>1 так: пропускаю ход")
    assert corrections(cli) == [] and ">>1 Коммуна" in cli("draft").out


def test_a_draft_is_known_though_the_gm_has_reworded_the_line(cli, post_draft):
    table = Table().order("Коммуна", "Добываю еду")
    post_draft(table, lambda text: text.replace(">>1 Коммуна: добыча", "Коммуна набрала грибов"))
    assert ">>1 Коммуна" not in cli("draft").out
    cli("rule", "Отменяю >>1")
    assert corrections(cli) == [">>1 Коммуна: было — добыча, +2 еды; стало — пост отменён."]


def test_an_older_draft_tells_only_what_it_held(cli, lay_out):
    lay_out(table := Table().order("Коммуна", "Добываю еду"))
    older = cli("draft").out
    lay_out(table.order("Орден", "Добываю оружие"))
    cli("draft")
    lay_out(table.post("GM", older))
    drafted = cli("draft").out
    assert (">>1 Коммуна" in drafted, ">>2 Орден" in drafted) == (False, True)


def test_another_language_repeats_and_corrects_nothing(cli, lay_out, post_draft):
    post_draft(table := Table().order("Коммуна", "Добываю еду"))
    lay_out(table, more='language = "en"')
    assert ">>1" not in cli("draft").out


def test_the_answer_to_a_question_is_news(cli, post_draft):
    assert "разберёт ГМ" in post_draft(Table().order("Коммуна", "Шмякаю"))
    cli("rule", "Читать >>1 так: добываю еду")
    assert corrections(cli) == [] and ">>1 Коммуна: добыча" in cli("draft").out


def test_a_new_release_corrects_the_open_turn(cli, post_draft, monkeypatch):
    post_draft(Table().order("Коммуна", "Добываю еду"))
    monkeypatch.setattr(gather, "output", lambda *_: 1)
    assert corrections(cli) == [">>1 Коммуна: было — добыча, +2 еды; стало — добыча, +3 еды."]


def test_a_closed_turn_counts_as_told_in_whatever_words(cli, lay_out):
    table = Table({"to_move": "Биржа"}).order("Биржа", "Добываю еду")
    lay_out(table.order("GM", "Ход 7", (1, 5), (1, 10), THROW))
    cli("sync")
    cli("rule", "Читать >>1 так: пропускаю ход", "--yes")
    assert corrections(cli)[0].startswith(">>1 Биржа: было — добыча, +1 еда; стало — ")
    cli("rule", "--undo", 1, "--yes")
    assert corrections(cli) == []


def test_a_value_that_comes_back_is_announced_again(cli, lay_out, post_draft):
    lay_out(table := Table().post("GM", "Начали"))
    cli("sync")
    for turns in (4, 5, 4):
        drafted = post_draft(table, more=f"[rules]\narmy.turns = {turns}")
        assert drafted.count("служит") == drafted.count(f"служит {turns} ход") == 1
        assert "army.turns" not in drafted
    assert "служит" not in cli("draft").out


def test_a_secret_ruling_corrects_the_turns_result_and_names_no_vote(cli, post_draft):
    table = NomicTable().order("Alu", "Отменить 211").whisper("Bor", "за").whisper("Вера", "за")
    table.whisper("Гром", "за").whisper("Копейка", "против").wait(25)
    assert "Ход закрыт" in post_draft(table)
    assert corrections(cli) == []
    assert cli("rule", "Читать >>2 так: против", "--yes").status == 0
    [line] = corrections(cli)
    assert line.startswith("Ход 6: было — ") and ">>2" not in cli("draft").out


@pytest.mark.parametrize("bulletins", [0, 4])
def test_a_game_with_no_turns_is_corrected_and_its_history_holds(
    cli, lay_out, post_draft, bulletins
):
    table = LiveTable("bloodsquad-five").order("Абигор", "Атакую Наутуда жёлтой").wait(6)
    post_draft(table)
    for _ in range(bulletins):
        lay_out(table.order("GM", "Сводка"))
    assert (cli("verify", "--private").status, corrections(cli)) == (0, [])
    cli("rule", "Отменяю >>1", "--yes")
    attack, hit = corrections(cli)
    assert attack.startswith(">>1 Абигор: было — ") and attack.endswith("стало — пост отменён.")
    assert hit.startswith("01.03 12:06: было — ") and hit.endswith("стало — ничего.")
