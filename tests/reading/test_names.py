"""Players' names in their cases and in the other alphabet, and new names in Metro."""

import json

import pytest

from adjudicator.engine.rulings import player_names
from adjudicator.reading.lexicon import grammar_words
from adjudicator.reading.nicks import with_nicks
from tests.support.live import LiveTable
from tests.support.play import Table, base

FORMS = [
    ("Уголёк", "Уголька"),
    ("Стрелец", "Стрельцу"),
    ("Боец", "Бойцом"),
    ("Орёл", "Орла"),
    ("Пёс", "Псу"),
    ("Рваное Ухо", "Рваному Уху"),
    ("Профессор Ил", "Профессору Илу"),
    ("Профессор Ил", "Профессора Ила"),
    ("Сержант Ива", "Сержанту Иве"),
    ("Пристав Ян", "Пристава Яна"),
    ("Mr. Crow", "Кроу"),
    ("Mr. Crow", "мистера Кроу"),
    ("Grizzly", "Гризли"),
    ("Vex", "Векса"),
    ("Xaphan", "Ксафана"),
    ("nocturne", "ноктюрна"),
    ("Shadow", "Шэдоу"),
    ("Knight", "Найту"),
]


@pytest.mark.parametrize(("name", "written"), FORMS)
def test_a_name_is_known_in_this_form(name, written):
    for lexicon in (with_nicks((name,), grammar_words()), player_names({name: None})):
        assert [term.values("player") for term in lexicon.read(written)] == [(name,)]


@pytest.mark.parametrize(("name", "word"), [("Рваное Ухо", "ухо"), ("Профессор Ил", "или")])
def test_a_short_word_of_a_name_is_not_the_name(name, word):
    assert not with_nicks((name,), grammar_words()).read(word)[0].means("player")


@pytest.mark.parametrize(
    ("name", "written"), [("Уголёк", "Уголька"), ("Пристав Ян", "Пристава Яна"), ("Vex", "Векса")]
)
def test_an_order_reaches_him(name, written):
    start = json.dumps(base("bloodsquad-five"), ensure_ascii=False).replace("Абигор", name)
    table = LiveTable(json.loads(start)).order("Наутуд", f"Белая атака на {written}")
    assert table["attacks"][0]["on"] == name


@pytest.mark.parametrize("name", ["М.О.Р.Г.", "Отряд им. Кирова", "Св. Братство"])
@pytest.mark.parametrize("joint", [", ", "\n"])
def test_a_founding_keeps_a_name_with_dots(name, joint):
    form = joint.join([f"Название: {name}", "идеология: фашизм", "станция: Сокол", "цвет: серый"])
    table = Table(start="metro-empty").post("Аноним", f"[b]{form}[/b]", trip="!New")
    assert list(table["factions"]) == [name]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("«Искру»", "Искра"),
        ("«Красную Зарю»", "Красная Заря"),
        ("Искру", "Искра"),
        ("«Миру мир»", "Миру мир"),
        ("«За Родину»", "За Родину"),
        ("М.О.Р.Г.", "М.О.Р.Г."),
    ],
)
def test_a_new_name_is_kept_as_it_stands_alone(written, name):
    assert name in Table().order("Коммуна", f"Переименовываю фракцию в {written}")["factions"]


@pytest.mark.parametrize("name", ["Т.О.К.", "Отряд им. Кирова"])
def test_a_ruling_goes_on_after_a_name_with_dots(name):
    table = Table().order("Коммуна", f"Меняю название на «{name}»")
    before = table["factions"][name]["food"]
    assert table.order("GM", f"Поправка: {name} еда +1")["factions"][name]["food"] == before + 1
