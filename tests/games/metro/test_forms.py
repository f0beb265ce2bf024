"""Whatever the model can word, the grammar reads exactly."""

from functools import cache

import pytest

from adjudicator.games.metro.orders.order import Timing
from adjudicator.games.metro.verbs import ORDERS
from adjudicator.reading.model import forms
from tests.support.forms import pairs, reader, wordings
from tests.support.play import Table

FORMS = forms.of("adjudicator.games.metro")
SAMPLES = {
    "station": ["Рижская"],
    "origin": ["Комсомольская"],
    "side": ["Сокольники"],
    "second": ["Лубянка"],
    "third": ["Чистые Пруды"],
    "number": ["2"],
    "player": ["Орден"],
    "title": ["Заря"],
    "text": ["Все платят 1 еду"],
}
OWN_SAMPLES = {
    "offer": {"second": ["право прохода"]},
    "offer_again": {"later": ["Артель"]},
    "accept_again": {"later": ["Артель"]},
    # A landmark cannot be demolished.
    "demolish": {"building": [x for x in FORMS.choices["building"] if "достоприм" not in x]},
}
# The verb of each form that is not named after it.
VERBS = {
    "choose_goods": ("choose",),
    "choose_again": ("choose",),
    "offer_again": ("offer",),
    "accept_again": ("accept",),
    "give_station": ("give",),
    "choose_tactic": ("tactic",),
    "build": ("build", "landmark", "make"),
    "demolish": ("demolish", "scrap"),
    "gate": ("open", "close", "weld", "cut", "remove", "fit"),
    "breach": ("blast_gate", "hack", "ram"),
    "blast_station": ("blast",),
    "use_shield": ("restore",),
    "accept_deal": ("accept",),
    "decline_deal": ("decline",),
    "trade_market": ("trade",),
    "change_ideology": ("ideology",),
    "change_colour": ("recolour",),
    "change_name": ("rename",),
    "change_station": ("rename",),
    "project": ("by_hand",),
}
EVERY = {
    name: wordings(
        FORMS, form, SAMPLES | OWN_SAMPLES.get(name, {}), ("give_food", "take_tech"), ("army",)
    )
    for name, form in FORMS.by_name.items()
    if name != "found"
}
NAMES = [
    "Чёрное Знамя",
    "С.Т.А.Л.К.Е.Р.",
    "Сталкеры",
    "1905",
    "Союз «Заря»",
    "Мир и труд",
    "Гарнизон",
    "Братва",
]
LAWS = [
    "Кто скажет «мир», платит 1 еду. Добываю еду",
    "«Вор» — это «тот, кто «взял»»",
    'Слово "да" запрещено (кроме 1) утра)',
    "Налог 2 + 2 = 4е; хотя нет, 3",
    "1. Всем по 1е. 2. Никому не воевать?",
]


@cache
def grammar(*, rolled):
    return reader(Table(), "Коммуна", *[[1] * 5] * rolled)


def heard(words, read=None):
    # Only its battle roll tells exploring a station from research.
    reading = (read or grammar(rolled="Исследую" in words))(words)
    assert not reading.doubts, words
    return [
        {verb: {slot: fit.counts(slot) for slot in fit.slots} for verb, fit in said.fits.items()}
        for said in reading.orders
    ]


def verbs(name):
    return VERBS.get(name, (name,))


def are_two_orders(*names):
    """A slot has one action, and «Вооружаю» after «Мобилизация» is a detail of it."""
    first, second = (ORDERS[verbs(name)[0]] for name in names)
    both_act = first.timing is second.timing is Timing.ACTION
    is_detail = first.verb in second.absorbs or second.verb in first.absorbs
    return not (both_act or is_detail or first is second)


@pytest.mark.parametrize("name", EVERY)
def test_each_form_is_one_order(name):
    for words in EVERY[name]:
        [order] = heard(words)
        assert order.keys() & set(verbs(name)), words


def test_no_order_swallows_the_next():
    for one, other, both in pairs(EVERY, FORMS.joint, are_two_orders):
        read = grammar(rolled="Исследую" in both)
        assert heard(both, read) == heard(one, read) + heard(other, read), both


def founding(**details):
    usual = {"name": "Заря", "ideology": "анком", "site": "Рижская", "colour": "красный"}
    words = FORMS.by_name["found"].worded(usual | details)
    return Table(start="metro-empty").order("Аноним", words, trip="!Founder")


@pytest.mark.parametrize("kind", ["ideology", "colour"])
def test_a_founding_takes_every_choice(kind):
    for value in FORMS.choices[kind]:
        assert founding(**{kind: value}).status() == "accepted", value


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_taken_whole(name):
    assert list(founding(name=name)["factions"]) == [name]
    table = Table().order("Коммуна", f"Меняю название на «{name}»")
    assert name in table["factions"]
    read = reader(table, "Орден")
    for form in ("war", "offer", "break", "accept", "decline", "trade", "give"):
        words = f"{EVERY[form][0]}. Сталкерство. Передаю фракции Артель: 2 еды"
        expected = repr(heard(words)).replace("Орден", name)
        assert repr(heard(words.replace("Орден", name), read)) == expected


@pytest.mark.parametrize("text", LAWS)
def test_a_law_is_kept_whatever_it_holds(text):
    law, other = heard(FORMS.by_name["propose"].worded({"text": text}) + ". Добываю еду")
    assert (list(law["propose"].values()), list(other)) == ([[(text, None)]], ["gather"])
