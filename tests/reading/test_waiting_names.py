"""Names that wait until a word needs them are read as if all had been learnt at once."""

import pytest

from adjudicator.reading.lexicon import Lexicon, Name, Sense, grammar_words

SPELLINGS = ("Сокол", "Сокольники", "Парк Культуры", "«Парк» Победы", "Д6", "Ёлки", "Old Town")
NAMES = [Name(one, Sense("station", str(at))) for at, one in enumerate(SPELLINGS)]
SPARE = [Name(one, Sense("station", "spare"), spare=True) for one in ("Культуры", "Сокол")]


def lexicons():
    late, at_once = Lexicon(grammar_words()), Lexicon(grammar_words())
    late.learn_names([*NAMES, *SPARE])
    for name in (*NAMES, SPARE[0]):
        at_once.learn_name(name.text, name.sense)
    return late, at_once


@pytest.mark.parametrize(
    "text", ["к Соколу", "в Парке Победы", "у Культуры", "Д6", "в елках", "old town", "Сокольнеки"]
)
def test_they_are_read_alike(text):
    late, at_once = lexicons()
    assert late.read(text, guess=True) == at_once.read(text, guess=True)
    assert late.read(text, guess=True)[-1].means("station")
    assert late.names == at_once.names
