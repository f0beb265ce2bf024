"""An English catalogue says what the Russian one does."""

import re
from string import Formatter

import pytest

from adjudicator.text import resources
from adjudicator.text.phrases import Catalogue

FILES = [
    ("adjudicator.text", "say"),
    ("adjudicator.text", "accounts"),
    ("adjudicator.text", "cards"),
    ("adjudicator.text", "page"),
    ("adjudicator.games.metro", "number"),
    *(
        (f"adjudicator.games.{game}", name)
        for game in ("metro", "nomic")
        for name in ("say", "book", "accounts", "cards")
    ),
]


def templates(package, name, language):
    return resources.flatten(resources.table(package, f"{name}.{language}.toml"))


def placeholders(catalogue):
    return {
        key: {name for _, name, _, _ in Formatter().parse(template) if name}
        for key, template in catalogue.items()
    }


@pytest.mark.parametrize(("package", "name"), FILES)
def test_english_has_the_russian_keys_and_placeholders(package, name):
    english, russian = (placeholders(templates(package, name, one)) for one in ("en", "ru"))
    assert english == russian


@pytest.mark.parametrize(("package", "name"), FILES)
def test_english_has_no_russian_and_two_forms_of_each_noun(package, name):
    for key, template in templates(package, name, "en").items():
        assert not re.search("[а-яё«»]", template, re.IGNORECASE), key
        forms = [nouns for _, _, nouns, _ in Formatter().parse(template) if nouns]
        assert all(nouns.count("|") == 1 for nouns in forms), key


@pytest.mark.parametrize("game", ["metro", "nomic", "bloodsquad", "ravnica"])
def test_on_a_forum_no_phrase_speaks_of_a_tripcode(game):
    usual = Catalogue(f"adjudicator.games.{game}")
    forum = usual.for_accounts
    assert placeholders(forum.templates) == placeholders(usual.templates)
    assert not [one for one in forum.templates.values() if re.search("трип(?!л)", one)]
