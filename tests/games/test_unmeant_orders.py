"""Plain words that deny, quote or put a condition on a bold order, in every game."""

import pytest

from tests.games.nomic.support import NomicTable
from tests.support.live import LiveTable
from tests.support.play import Table

# A table, a player, and one order in the first person and in the infinitive.
GAMES = {
    "metro": (Table, "Коммуна", "добываю еду", "добывать еду"),
    "nomic": (NomicTable, "Alu", "передаю 2 очка Вере", "передать 2 очка Вере"),
    "bloodsquad": (
        lambda: LiveTable("bloodsquad-five"),
        "Наутуд",
        "атакую Абигора жёлтой",
        "атаковать Абигора жёлтой",
    ),
    "ravnica": (
        lambda: LiveTable("ravnica-seven"),
        "Ира",
        "вхожу на Арену",
        "войти на Арену",
    ),
}
UNMEANT = [
    "Не буду я [b]{to}[/b]",
    "Я не [b]{do}[/b], ещё чего.",
    "Хорошо бы [b]{to}[/b].",
    "[b]{do}[/b]? Ну уж нет.",
    "Если повезёт, [b]{do}[/b].",
    "[b]{do}[/b], если ГМ не против.",
    "Завтра [b]{do}[/b].",
    "Он мне пишет: [b]{do}[/b]",
    "Например: [b]{do}[/b]",
    "[b]{do}[/b]. Шучу.",
    ">[b]{do}[/b]",
    "[s][b]{do}[/b][/s]",
]
MEANT = [
    "[b]{do}[/b]",
    "Спать не буду. [b]{do}[/b]",
    "Ладно, [b]{do}[/b], и точка.",
    "Он мне пишет всякое. [b]{do}[/b]. Это не шутка.",
]


def played(game, wording):
    table, player, do, to = GAMES[game]
    return table().post(player, wording.format(do=do, to=to))


@pytest.mark.parametrize("wording", UNMEANT)
@pytest.mark.parametrize("game", GAMES)
def test_it_is_not_carried_out(game, wording):
    assert played(game, wording).status() in ("question", "ignored")


@pytest.mark.parametrize("wording", MEANT)
@pytest.mark.parametrize("game", GAMES)
def test_other_plain_words_leave_it_an_order(game, wording):
    assert played(game, wording).status() == "accepted"


@pytest.mark.parametrize("game", GAMES)
def test_the_gm_can_confirm_it(game):
    table = played(game, "Завтра [b]{do}[/b].").order("GM", "Подтверждаю >>1")
    assert table.status(1) == "accepted"


def test_a_reading_of_the_secret_part_leaves_the_open_one_in_doubt():
    table = LiveTable("bloodsquad-five")
    table.post("Наутуд", "Не буду я [b]атаковать Абигора жёлтой[/b]", private="прячусь")
    table.order("GM", "Читать >>1: становлюсь невидимым")
    assert not table.replay().game.position()["attacks"]
