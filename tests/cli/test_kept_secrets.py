"""Ways by which a secret once reached the thread, or was lost."""

import os
import re
from pathlib import Path

import pytest

from adjudicator.app.watch import Watcher
from tests.cli.test_sealing import sealer
from tests.games.nomic.support import NomicTable
from tests.support.live import LiveTable


def proposed():
    return NomicTable().order("Alu", "Отменить 211")


def public(cli):
    return cli("draft").out + cli("verify").out


def status(cli, post):
    return cli("state", "--json").json["verdicts"][str(post)]["status"]


@pytest.mark.parametrize("trip", ["!fox", "!fox.fox.fo", "!!Az.Lw"])
def test_a_class_given_in_the_line_that_enrols_stays_hidden(cli, lay_out, trip):
    lay_out(proposed())
    assert cli("rule", f"Игрок: Лис {trip}. Класс: Лис вор", "--why", "вор").status == 0
    fox = cli("state", "--json").json["players"]["Лис"]
    assert (fox["trip"], fox["class"]) == (trip, "thief")
    assert "Лис" in public(cli) and not re.search(r"\bвор\b|Класс", public(cli))


@pytest.mark.parametrize("joint", [", Класс:", " Класс:", " класс"])
def test_a_line_that_cannot_be_parted_enrols_nobody(cli, lay_out, joint):
    lay_out(proposed())
    assert cli("rule", f"Игрок: Лис !fox{joint} Лис вор").refused("Игрок: Лис !abc")


def test_a_trip_keeps_its_own_last_dot():
    table = NomicTable().post("Bor", ".", trip="!ab.c.").order("GM", "Новый трип: Bor !ab.c. Удачи")
    assert table["players.Bor.trip"] == "!ab.c."


@pytest.mark.parametrize("later", [None, "Отменяю >>2", "Читать >>2 так: наношу 1 урон Вере"])
@pytest.mark.parametrize("reading", ["голосую против", "против, Вера — вор"])
def test_a_vote_that_the_gm_dictates_is_secret(cli, lay_out, reading, later):
    lay_out(proposed().order("Bor", "Как договорились"))
    assert "против" in cli("rule", f"Читать >>2 так: {reading}", "--why", "он против").out
    assert status(cli, 2) == "accepted"
    assert not later or cli("rule", later).status == 0
    assert "против" not in public(cli)


def test_a_secret_kind_of_order_is_secret_in_a_game_with_no_turns(cli, lay_out):
    table = LiveTable("bloodsquad-five").post("Ситри", "Ну.")
    lay_out(table)
    assert cli("rule", "Читать >>1 так: белая личина: слуга").status == 0
    assert "личина" not in public(cli).lower()


def test_an_open_reading_is_still_told(cli, lay_out):
    lay_out(proposed().order("Bor", "Как договорились"))
    cli("rule", "Читать >>2 так: наношу 2 урона Вере")
    assert ">>2 Bor: в конце хода урон (Вера — 2) за 2 очка." in cli("draft").out


def test_the_file_of_questions_is_private_and_quotes_no_secret(cli, lay_out):
    lay_out(proposed().whisper("Bor", "ну такое"))
    Path("out").mkdir()
    Path("out/questions.txt").write_text("")
    Watcher(Path("config.toml"), list).poll()
    text = Path("out/questions.txt").read_text("utf-8")
    assert "Тайный вопрос по >>2 (Bor)" in text and not re.search("ну такое|олосую", text)
    assert os.name == "nt" or Path("out/questions.txt").stat().st_mode & 0o777 == 0o600


@pytest.fixture
def vote(cli, lay_out):
    lay_out(proposed())
    cli("seal-page")
    digits = sealer(cli)("Bor", 6, "за" + " " * 90).split()[1]
    return f"SEALED1 {' '.join(re.findall('.{1,32}', digits))} END"


@pytest.mark.parametrize("head", ["EALED1 ", "sealed1 ", "SEALED 1 ", "SEALED1", "SEALED ", ""])
def test_a_seal_with_a_damaged_start_is_a_question_and_can_be_counted(cli, lay_out, vote, head):
    lay_out(proposed().post("Bor", "Голос: " + vote.replace("SEALED1 ", head)))
    assert "начало запечатанного приказа повреждено" in cli("draft").err
    assert "Голосую: за" in cli("rule", "Подтверждаю >>2").out
    assert status(cli, 2) == "accepted"


@pytest.mark.parametrize("lost", [12, 45])
def test_a_seal_that_has_lost_its_first_letters_is_a_question(cli, lay_out, vote, lost):
    lay_out(proposed().order("Bor", vote[lost:]))
    assert "не открывается" in cli("draft").err
    assert cli("rule", "Читать >>2 так: за").status == 0
    assert status(cli, 2) == "accepted"


@pytest.mark.parametrize("name", ["Bor", "Аноним"])
def test_a_seal_posted_with_no_trip_is_a_question(cli, lay_out, vote, name):
    lay_out(proposed().post(name, vote, trip=""))
    assert "«Автор >>2: Bor»" in cli("draft").err
    assert "Голосую: за" in cli("rule", "Автор >>2: Bor").out
    assert status(cli, 2) == "accepted" and "олосую" not in public(cli)


def test_a_private_vote_with_no_trip_is_pointed_out():
    table = proposed().whisper("Bor", "за", trip="")
    assert any("Автор >>2" in aside for aside in table.drafted().asides)


def test_the_inbox_says_what_a_vote_was_counted_for(cli, lay_out):
    lay_out(proposed())
    told = "Ход 6, голос по предложению 1: за (>>1: отменить правило 211)"
    assert told in cli("inbox", "Bor", "за").out


def test_questions_and_parameter_names_stay_out_of_the_draft(cli, lay_out):
    table = NomicTable().adopt("Изменить правило 214: «Урон наносят только по пятницам»")
    lay_out(table)
    drafted = cli("draft")
    assert "damage_cost" in drafted.err and "разберёт ГМ." in drafted.out
    assert "Подтверждаю" not in drafted.out and "_" not in drafted.out
    cli("rule", "Правило 214: damage_cost = 3")
    lay_out(table, more='[rules]\n"213.wealth_points" = 7')
    drafted = cli("draft").out
    assert "Правило 213, очки Богатства: 7." in drafted and "_" not in drafted
