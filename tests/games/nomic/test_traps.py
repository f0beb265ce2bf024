"""Words that look like an order or a vote, and must not pass for one unasked."""

import pytest

from tests.games.nomic.support import NomicTable


@pytest.mark.parametrize(
    "text",
    [
        "Не буду я [b]наносить Вере 3 очка урона[/b]",
        "Гром написал: [b]Передаю Вере 3 очка[/b]",
        "[b]Передаю Вере 3 очка[/b], если она проголосует за",
        "[b]Передаю Вере 3 очка[/b]. Шучу, конечно.",
        "Уже иду спать. [b]Передал Вере 3 очка[/b]",
        "[b]Устал наносить Вере 3 урона[/b]",
        "[b]Верни мои 3 очка, Вера[/b]",
        "[b]Вере достанется 2 очка[/b]",
        "[b]Отдаю Вере все её очки[/b]",
        "[b]Наношу Вере 2 урона х3[/b]",
        "[b]Правило 216 больше не действует[/b]",
        "[b]Наношу Вере 3 урона. Простите, погорячился.[/b]",
    ],
)
def test_a_doubtful_post_is_a_question(text):
    assert NomicTable().post("Alu", text).status() == "question"


@pytest.mark.parametrize("words", ["не то чтобы против", "не за что", "надо бы"])
def test_a_doubtful_vote_is_a_question(words):
    assert NomicTable().order("Alu", "Отменить 211").whisper("Bor", words).status() == "question"


@pytest.mark.parametrize("ruling", ["Подтверждаю >>1", "Читать >>1 так: передаю Вере 3 очка"])
def test_the_gm_can_let_a_hedged_order_stand(ruling):
    table = NomicTable().post("Alu", "Как я и писал [b]передаю Вере 3 очка[/b]")
    assert table.status() == "question"
    assert table.order("GM", ruling).points()["Вера"] == 21
