"""Whatever the models of Bloodsquad and Ravnica can word, the grammar reads exactly."""

from functools import cache

import pytest

from adjudicator.games.ravnica.reading import speeches
from adjudicator.reading.deeds.verbatim import unquoted
from adjudicator.reading.model import forms
from adjudicator.text import resources
from tests.support.forms import pairs, reader, wordings
from tests.support.live import LiveTable

TABLES = {"bloodsquad": ("bloodsquad-five", "Наутуд"), "ravnica": ("ravnica-seven", "Ира")}
TEXTS = ["вернуть долг", "вернуть «Зарю». Требую: 5 зино; цена «та, что «была»»", "Пас"]
SAMPLES = {
    "bloodsquad": {
        "player": ["Абигор"],
        "second": ["Гремори"],
        "third": ["Ситри"],
        "title": ["Серый кот", "кот по кличке «Атакую»"],
        "title_deed": ["Страх"],
    },
    "ravnica": {
        "player": ["Борис"],
        "ally": ["Ярад"],
        "guild": ["Голгари"],
        "device": ["фонарь"],
        "part": ["линза"],
        "fittings": ["линза как фокус, кристалл как источник"],
        "number": ["2"],
        "lawsuit": ["1"],
        "award": ["15", "с истца 15"],
        "text": TEXTS,
        "bold": ["Штраф за дерзость"],
        "moment": ["через 3 ч", "завтра в 18:00", "в 18:00", "5 марта в 9:30"],
        "cards": ["атака 3, уловка 2"],
        "card": ["атака 3"],
        "charm": ["Сон"],
    },
}
# The verb of each form whose name does not begin with it.
VERBS = {
    "guard": "block",
    "guard_again": "block",
    "guard_other": "cover",
    "unheal": "stop_healing",
    "veil_invisible": "vanish",
    "veil_disguise": "disguise",
    "unveil_invisible": "appear",
    "device_build": "build",
    "device_upgrade": "upgrade",
    "empty": "empty_hand",
}


@cache
def every(game):
    package = f"adjudicator.games.{game}"
    spelt = resources.table(package, "forms.ru.toml")["spellings"]
    samples = {kind: list(one.values()) for kind, one in spelt.items()} | SAMPLES[game]
    known = forms.of(package)
    return {name: wordings(known, form, samples) for name, form in known.by_name.items()}


@cache
def grammar(game):
    start, by = TABLES[game]
    return reader(LiveTable(start), by)


def heard(game, words):
    reading = grammar(game)(words)
    assert not reading.doubts, words
    return [
        (deed.verb, [(word.text, word.roles) for word in deed.parts], deed.speech, deed.loose)
        for deed in reading.orders
    ]


@pytest.mark.parametrize("game", TABLES)
def test_each_form_is_one_order(game):
    for name, some in every(game).items():
        for words in some:
            [(verb, *_)] = heard(game, words)
            assert verb == VERBS.get(name, name.partition("_")[0]), words


@pytest.mark.parametrize("game", TABLES)
def test_no_order_swallows_the_next(game):
    for one, other, both in pairs(every(game), forms.of(f"adjudicator.games.{game}").joint):
        assert heard(game, both) == heard(game, one) + heard(game, other), both


@pytest.mark.parametrize("text", TEXTS)
def test_a_quoted_text_is_kept_whatever_it_holds(text):
    known = forms.of("adjudicator.games.ravnica").by_name
    details = {"demand": text, "arguments": text, "value": "15"}
    words = known["claim"].worded(details | {"target": "Борис"})
    ultimatum = known["ultimatum"].worded({"guild": "Голгари", "demand": text})
    claim, demand, _ = heard("ravnica", f"{words}. {ultimatum}. Пас")
    assert (speeches.claim(claim[2])[0], unquoted(demand[2])) == (details, text)
