"""The models' features are stems, so every Python must give the same ones."""

import re
from importlib import import_module

import pytest

from adjudicator.reading.tokens import stem
from tests.support.paths import ROOT


def test_the_installed_stemmer_is_of_the_models_release():
    # Snowball 3.0 cut the English ones shorter.
    stems = {"сокольниках": "сокольник", "interval": "interval", "international": "internat"}
    assert {word: stem(word) for word in stems} == stems


def test_the_two_stemmers_agree_on_the_corpus():
    quick = pytest.importorskip("Stemmer", reason="PyStemmer has no wheel for this Python")
    pytest.importorskip("snowballstemmer", reason="it comes with the dev extra")
    files = (ROOT / "fixtures" / "corpus").rglob("*.toml")
    words = {word for one in files for word in re.findall(r"\w+", one.read_text("utf-8").lower())}
    assert len(words) > 1000
    for language in ("russian", "english"):
        # The package's own `stemmer` would hand over to PyStemmer.
        module = import_module(f"snowballstemmer.{language}_stemmer")
        plain = getattr(module, f"{language.title()}Stemmer")()
        some = sorted(word for word in words if word.isascii() == (language == "english"))
        assert plain.stemWords(some) == quick.Stemmer(language).stemWords(some)
