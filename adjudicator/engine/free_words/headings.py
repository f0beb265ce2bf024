"""The headings of the referee's own drafts. Posted in bold, they rule nothing."""

from __future__ import annotations

import re
from functools import cache

from adjudicator.engine.game import Game
from adjudicator.engine.messages import squeezed
from adjudicator.text.phrases import LANGUAGES

_KEY = re.compile(r"(?:^|\.)(?:heading|title|chapter|part)\b")
_LATIN = re.compile("[A-Za-z]")
_FIELD = re.compile(r"\{[^{}]*\}")


def is_drafted(rulebook: type[Game], words: str) -> bool:
    # The English catalogue is not worth loading for words with no Latin letter.
    languages = LANGUAGES if _LATIN.search(words) else LANGUAGES[:1]
    return bool(_headings(rulebook, languages).fullmatch(squeezed(words).rstrip(".")))


@cache
def _headings(rulebook: type[Game], languages: tuple[str, ...]) -> re.Pattern[str]:
    # Any phrase of a plug-in may be a heading, but «{who} получает {n}» would hide a ruling.
    templates = [one for one in rulebook.words.values() if not one.startswith("{")]
    for language in languages:
        known = rulebook.catalogue().speaking(language).templates
        templates += [template for key, template in known.items() if _KEY.search(key)]
    patterns = {
        "".join(_pieces(template.rstrip(".")))
        for template in templates
        if re.search(r"\w", _FIELD.sub("", template))
    }
    return re.compile("|".join(sorted(patterns)))


def _pieces(template: str) -> list[str]:
    fields = [*map(_field, _FIELD.findall(template)), ""]
    return [
        re.escape(one) + field for one, field in zip(_FIELD.split(template), fields, strict=True)
    ]


def _field(field: str) -> str:
    """«Ход {turn}» must not take «Ход Ордена пропускаю»."""
    return "[0-9]+" if field in ("{turn}", "{n}", "{number}", "{total}") else ".+"
