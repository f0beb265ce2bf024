"""Games that earlier releases stored, and a later release that judges everything otherwise."""

import gzip
import json
import shutil
from pathlib import Path

from adjudicator.engine import statements
from adjudicator.games.metro.gm import adjustments
from adjudicator.games.metro.gm.statements import GmStatements
from adjudicator.games.metro.reading import founding_form
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.games.nomic.reading import reader as nomic_reader
from adjudicator.games.nomic.reading import rulings as nomic_rulings
from adjudicator.kit.reader import Reading
from adjudicator.reading import grammar
from adjudicator.reading.deeds import reader as deeds
from tests.support.paths import FIXTURES

GAMES = ["metro", "nomic", "bloodsquad", "ravnica"]


def unpack(version, game):
    """Into the current folder. Returns the state that its release printed."""
    for path in (FIXTURES / "releases" / str(version) / game).iterdir():
        if path.suffix == ".gz":
            name = "game.db" if path.stem == "database" else path.stem
            Path(name).write_bytes(gzip.decompress(path.read_bytes()))
        else:
            shutil.copy(path, path.name)
    return json.loads(Path("state.json").read_text("utf-8"))


def read_otherwise(monkeypatch):
    """No post orders anything, and each post of the GM's is one sentence of mere talk."""
    monkeypatch.setattr(grammar.Grammar, "read", lambda *_, **__: grammar.Parse())
    monkeypatch.setattr(founding_form, "read", lambda *_: None)
    monkeypatch.setattr(nomic_reader.NomicReader, "read", lambda *_: Reading())
    monkeypatch.setattr(nomic_rulings, "ruling", lambda _: None)
    monkeypatch.setattr(deeds.Parser, "read", lambda _: deeds.Parse())
    monkeypatch.setattr(statements, "statements", lambda text: iter([statements.Statement(text)]))
    monkeypatch.setattr(GmStatements, "_read", lambda *_: None)
    monkeypatch.setattr(adjustments, "_read", lambda *_: [])


def raise_prices(monkeypatch):
    goods = MetroNumbers.goods

    def dearer(rules, name, index=None):
        extra = name.startswith("price.")
        return {kind: n + extra for kind, n in goods(rules, name, index).items()}

    monkeypatch.setattr(MetroNumbers, "goods", dearer)
