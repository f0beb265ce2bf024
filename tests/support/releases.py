"""Games that earlier releases stored, and a later release that judges everything otherwise."""

import gzip
import json
import shutil
from pathlib import Path

from adjudicator.core import rulings
from adjudicator.core.live import reader as live_reader
from adjudicator.core.reading import reader as metro_reader
from adjudicator.games.metro import adjustments, founding_form
from adjudicator.games.metro.master import Master
from adjudicator.games.metro.rules import Rules
from adjudicator.games.nomic.reading import reader as nomic_reader
from adjudicator.games.nomic.reading import rulings as nomic_rulings
from adjudicator.games.nomic.reading.order import Reading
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
    monkeypatch.setattr(metro_reader.Reader, "read", lambda *_, **__: metro_reader.Reading())
    monkeypatch.setattr(founding_form, "read", lambda *_: None)
    monkeypatch.setattr(nomic_reader, "read", lambda _: Reading())
    monkeypatch.setattr(nomic_rulings, "ruling", lambda _: None)
    monkeypatch.setattr(live_reader.Reader, "read", lambda _: live_reader.Reading())
    monkeypatch.setattr(rulings, "statements", lambda text: iter([rulings.Statement(text)]))
    monkeypatch.setattr(Master, "_read", lambda *_: None)
    monkeypatch.setattr(adjustments, "_read", lambda *_: [])


def raise_prices(monkeypatch):
    goods = Rules.goods

    def dearer(rules, name, index=None):
        extra = name.startswith("price.")
        return {kind: n + extra for kind, n in goods(rules, name, index).items()}

    monkeypatch.setattr(Rules, "goods", dearer)
