"""A package's `gm.ru.toml`: the words that show a ruling, and the ruling's plain forms."""

from __future__ import annotations

import re
from functools import cache

from adjudicator.text import resources


class Cues:
    """Each key outside `[form]` and `[fold]` lists regular expressions for whole words in lower
    case. `~` stands for any ending, `…` for up to three words of the same clause, and `_` for a
    letter of a player's name.
    """

    def __init__(self, package: str, name: str = "gm") -> None:
        self._package, self._file = package, f"{name}.ru.toml"

    def pattern(self, name: str) -> re.Pattern[str]:
        return _pattern(self._package, self._file, name)

    def kinds(self, table: str) -> list[str]:
        """The keys of a table, in its order."""
        return list(resources.table(self._package, self._file)[table])

    @property
    def folding(self) -> dict[int, str]:
        """Letters that the patterns do not tell from others."""
        letters = resources.table(self._package, self._file)["fold"]
        return {ord(letter): plain for letter, plain in letters.items()}

    def form(self, name: str, /, **values: object) -> str:
        template: str = resources.table(self._package, self._file)["form"][name]
        return template.format(**values)


@cache
def _pattern(package: str, file: str, name: str) -> re.Pattern[str]:
    table, _, key = name.partition(".")
    either = "|".join(resources.table(package, file)[table][key])
    # «Игра не окончена» must not pass for «игра … окончена».
    denial = "|".join(resources.table("adjudicator.reading", "gm.ru.toml")["cue"]["denial"])
    gap = rf" (?:(?!(?:{denial}) )[^\s,.;!?]+ ){{0,3}}"
    either = either.replace("~", r"\w*").replace(" … ", gap)
    return re.compile(rf"(?<!\w)(?:{either})(?!\w)")


COMMON = Cues("adjudicator.reading")
