"""Nomic tables for the tests beside this file."""

import re
from dataclasses import replace

from adjudicator.games.nomic.game import Nomic
from tests.support.play import Table

SEED = "5eed" * 16


class NomicTable(Table):
    def __init__(self, changes=None, *, start="nomic-five", rules=None, seed=SEED):
        super().__init__(changes, start=start, rules=rules, rulebook=Nomic)
        self.seed = seed

    def record(self):
        return replace(super().record(), seed=self.seed)

    def whisper(self, by, words, **more):
        return self.post(by, "Мастеру.", private=words, **more)

    def wait(self, hours):
        return self.post("GM", "Ждём.", minute=self._minute + hours * 60)

    def close(self):
        return self.order("GM", "Ход закрыт", minute=self._minute + 20 * 60)

    def adopt(self, words):
        """The leader proposes it, everyone else votes yes, and the GM closes by hand."""
        leader = self["leader"]
        self.order(leader, words)
        for name, player in self["players"].items():
            if name != leader and not player["out"]:
                self.whisper(name, "за")
        return self.close()

    def points(self):
        return {name: player["points"] for name, player in self["players"].items()}

    def bold(self):
        return re.findall(r"\[b\](.*?)\[/b\]", self.draft())
