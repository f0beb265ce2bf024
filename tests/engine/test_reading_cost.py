"""What bounds the cost of a post. `benchmarks.strangers` has the times."""

import pytest

from adjudicator.engine.rulings import player_names
from adjudicator.games.metro.reading import vocabulary
from adjudicator.kit import judge
from adjudicator.reading.mending import Mender
from adjudicator.reading.noise import is_noise
from benchmarks.strangers import made_up
from tests.support.play import Table


@pytest.fixture
def searched(monkeypatch):
    words, nearest = [], Mender.nearest
    monkeypatch.setattr(Mender, "nearest", lambda me, word: words.append(word) or nearest(me, word))
    monkeypatch.setattr(judge, "hear_prose", lambda judge, message: judge.hear_plain(message))
    return words


@pytest.mark.parametrize("trip", ["", "!Stranger"])
def test_a_strangers_made_up_words_are_not_mended(searched, trip):
    assert Table().order("Аноним", made_up(1), trip=trip).status() == "ignored"
    assert not searched


def test_a_players_are_mended_only_so_far(searched):
    Table().order("Коммуна", made_up(2)).replay()
    assert 0 < len(searched) <= 20


def test_a_story_is_no_noise():
    story = "Ветер гулял по пустым тоннелям, и никто из нас уже не помнил, как пахнет дождь. "
    assert not is_noise(story * 10, vocabulary.common())


def test_a_new_name_is_indexed_alone():
    known = vocabulary.common()
    founded = player_names({"Заречье": None}, known)
    assert founded.typo_indexes[:-1] == known.typo_indexes
    assert founded.read("Заречъе", guess=True)[0].means("player", "Заречье")
