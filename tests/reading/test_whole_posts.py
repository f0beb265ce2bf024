"""Free prose, as the shipped models read it. None of these posts is in the corpus."""

import subprocess
import sys

import pytest

from adjudicator.kit import rewording
from adjudicator.kit.parts import Rewording
from adjudicator.reading.model import weights
from tests.games.nomic.support import NomicTable
from tests.support.live import LiveTable
from tests.support.paths import ROOT
from tests.support.play import Table

TABLES = {
    "Коммуна": Table,
    "Alu": NomicTable,
    "Bor": NomicTable,
    "Наутуд": lambda: LiveTable("bloodsquad-five"),
    "Ярад": lambda: LiveTable("ravnica-seven"),
}


def position(table):
    return table.state() | {"verdicts": table.status()}


@pytest.mark.parametrize(
    ("by", "text", "plain"),
    [
        ("Коммуна", "[i]Голодно.[/i] [b]Всех гоним на грядки (+2е). Итого 10е[/b]", "Добываю еду"),
        (
            "Коммуна",
            "Пора расти. [b]Рижская теперь наша, -2е -1о[/b]",
            "Занимаю Рижскую",
        ),
        ("Коммуна", "[b]Ордену шлём послов с торговым договором.[/b] Ждём.", "Предлагаю Ордену ТД"),
        ("Alu", "Долги надо платить. [b]Отсыпаю Вере три очка[/b], квиты.", "Передаю Вере 3 очка"),
        ("Bor", "Ну, держись. [b]Грому от меня прилетает 4 урона[/b]", "Наношу 4 урона Грому"),
        ("Наутуд", "[b]Обрушиваю на Абигора канделябр, жёлтая атака[/b]", "Атакую Абигора жёлтой"),
        (
            "Ярад",
            "Хватит слов. [b]Борис, бросаю тебе перчатку: дуэль![/b]",
            "Вызываю Бориса на дуэль",
        ),
    ],
)
def test_prose_does_what_its_plain_twin_does(by, text, plain):
    meant = TABLES[by]().order(by, plain)
    assert meant.status() == "accepted"
    assert position(TABLES[by]().post(by, text)) == position(meant)


@pytest.mark.parametrize(
    ("by", "text"),
    [
        ("Коммуна", "[b]Глава третья. Долгая зима[/b]\n[i]Снег шёл и шёл.[/i]"),
        ("Наутуд", "Герцог зевает. [b]Какой скучный вечер.[/b]"),
        ("Ярад", "[b]На рынке сегодня людно[/b], и пахнет рыбой."),
    ],
)
def test_bold_that_is_only_stress_is_passed_over(by, text):
    assert TABLES[by]().post(by, text).status() == "ignored"


@pytest.mark.parametrize(
    ("by", "text", "plain"),
    [
        ("Коммуна", "[b]Слава труду и грибам![/b]", ""),
        ("Bor", "[b]Вера, с возвращением![/b] Мы скучали.", ""),
        ("Alu", "[b]Правило 216 пора бы выкинуть, выношу на голосование[/b]", "Отменить 216"),
        ("Коммуна", "[b]Добываю еду[/b]\nА нет, отмена, сейчас пересчитаю.", ""),
    ],
)
def test_a_close_call_may_be_asked_about_and_is_never_misread(by, text, plain):
    table = TABLES[by]().post(by, text)
    meant = TABLES[by]().post(by, f"[b]{plain}[/b]" if plain else "…")
    assert table.status() == "question" or position(table) == position(meant)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("[b]Нас зовут Вольные Стрелки, анком, Коньково, хаки[/b]", "Вольные Стрелки"),
        ("[b]Играю за Таможню. Либерализм, Коньково, цвет синий[/b]", "Таможня"),
        ("[b]Фракция: ЖЭК «Уют»\nИдеология: соцдем\nСтанция: Коньково\nЦвет: серый[/b]", "ЖЭК Уют"),
    ],
)
def test_a_founding_in_prose_has_its_whole_name(text, name):
    table = Table(start=Table().rulebook.default_start()).post("Аноним", text, trip="!New")
    assert [one.replace("«", "").replace("»", "") for one in table["factions"]] == [name]


def test_a_colours_code_wins_over_its_name():
    text = "[b]Фракция: Лампа\nСоцдем, Коньково\nЦвет: синий #1133cc\nДевиз: мы не гаснем[/b]"
    table = Table(start=Table().rulebook.default_start()).post("Аноним", text, trip="!New")
    assert table["factions.Лампа.colour"] == "#1133cc"


def test_the_model_is_told_of_the_last_posts_but_of_no_secret(monkeypatch):
    seen = []
    monkeypatch.setattr(rewording.Study, "rewording", lambda study: seen.append(study.background))
    table = NomicTable().order("Alu", "Передаю Вере 3 очка")
    table.post("Гром", "", private="Угадываю роль: Bor — маг")
    table.post("Bor", "Щедро. [b]И я ей подкину столько же[/b]").replay()
    ties = {name.spelling: name.ties for name in seen[-1].names.values()}
    assert "spoke 1" in ties["Alu"] and "spoke 0" in ties["Гром"]
    assert not [tie for tie in ties["Bor"] if tie.startswith("in ")]
    assert not [fact for fact in seen[-1].facts if "guess" in fact]


def test_bold_talk_with_dice_is_not_told_that_it_lacks_bold(monkeypatch):
    monkeypatch.setattr(rewording.Study, "rewording", lambda study: Rewording(study.part, ""))
    table = Table().order("Коммуна", "Проверяю кубики", [1, 2, 3])
    assert "not_bold" not in table["verdicts.1.warnings"]


def test_explain_says_how_prose_was_reworded():
    table = Table().post("Коммуна", "[i]Голодно.[/i] [b]Всех гоним на грядки (+2е). Итого 10е[/b]")
    assert "Добываю еду" in table.explain()


@pytest.fixture
def unsure(monkeypatch):
    """The model thinks that any post may be a gathering of tech."""

    def doubt(*, remote):
        def reword(study):
            told = list(study.tried("Добываю технику").readings)
            return Rewording(study.part, "Добываю технику", told, remote)

        monkeypatch.setattr(rewording.Study, "rewording", reword)
        return Table().order("Коммуна", "Крутим гайки как завещано")

    return doubt


def test_a_question_changes_nothing_and_confirming_carries_out_its_suggestion(unsure):
    table, before = unsure(remote=False), Table()["factions.Коммуна.tech"]
    assert (table.status(), table["factions.Коммуна.tech"]) == ("question", before)
    assert "добываю технику" in table.explain()
    table.order("GM", "Подтверждаю >>1")
    assert table["factions"] == Table().order("Коммуна", "Добываю технику")["factions"]


def test_allowing_a_post_does_not_carry_out_a_remote_guess(unsure):
    table = unsure(remote=True).order("GM", "Разрешаю >>1")
    assert table["factions.Коммуна.tech"] == Table()["factions.Коммуна.tech"]


def test_a_logged_rewording_stands_under_another_model(cli, lay_out, monkeypatch):
    lay_out(Table().post("Коммуна", "[b]Всех гоним на грядки (+2е). Итого 10е[/b]"))
    first = cli("state", "--json").json
    monkeypatch.setattr(rewording.Study, "rewording", lambda study: Rewording(study.part, ""))
    assert cli("state", "--json").json == first
    assert first["factions"]["Коммуна"]["food"] == 10


def test_plain_orders_need_no_model(lay_out, tmp_path):
    lay_out(Table().post("Коммуна", "[i]Голодно.[/i]\n[b]Добываю еду[/b]"))
    script = "from adjudicator.cli import main\ntry: main(['state'])\nfinally: print(*sys.modules)"
    command = [sys.executable, "-c", f"import sys\nsys.path.insert(0, {str(ROOT)!r})\n{script}"]
    loaded = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout.split()
    assert "adjudicator.kit.prose" in loaded and "numpy" not in loaded


def test_the_models_together_take_at_most_ten_megabytes():
    sizes = [file.stat().st_size for file in ROOT.glob(f"adjudicator/games/*/data/{weights.FILE}")]
    assert len(sizes) == 4 and sum(sizes) <= 10_000_000
