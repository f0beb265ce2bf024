"""The texts that the model learns from, as threads whose posts have plain twins."""

from __future__ import annotations

import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from parsers.board import Options
from parsers.post import Post
from parsers.sources import read_posts, split_page

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
GM_TRIP = "!GameMaster"
# As a twin: the post must be a question.
UNCLEAR = "?"
# Where a post comes from. The first two are folders of the corpus.
TRAIN, SCRIPTED, RETOLD, CHATTER, CASES = "train", "scripted", "retold", "chatter", "cases"
_EPOCH = datetime.fromisoformat("2026-03-01T12:00:00+03:00")
_DICE = re.compile(r"(?<!\\)##(\d+)d(\d+)##")
Entry = dict[str, Any]


@dataclass(frozen=True)
class Thread:
    name: str
    rulebook: str
    start: Any
    trips: dict[str, str | None]
    # As the contract's games have them. Only a post with a `plain` twin is studied.
    entries: Sequence[Entry]
    # A part of the corpus, or `CASES`.
    source: str = TRAIN
    # Other posts that might stand in a post's place, by its number.
    retold: Mapping[int, Sequence[Entry]] = field(default_factory=dict)

    @property
    def is_corpus(self) -> bool:
        """False for a rule case, whose twins are only as plain as the grammar needs."""
        return self.source != CASES

    @property
    def plot(self) -> str:
        """Games that have the same twins in other writers' words begin with the same name."""
        return self.name[:3] if self.is_corpus else self.name

    def posts(self, *, plain: bool, entries: Sequence[Entry] = ()) -> list[Post]:
        posts, minute = [], 0
        for number, entry in enumerate(entries or self.entries, 1):
            minute = entry.get("minute", minute + 1)
            text, private = entry["text"], entry.get("private")
            if plain:
                text, private = entry.get("plain", text), entry.get("plain_private", private)
            shapes = zip(_DICE.findall(text), entry.get("rolls", ()), strict=False)
            rolls = [
                {"dice": "d".join(one), "faces": faces, "total": sum(faces)}
                for one, faces in shapes
            ]
            posts.append(
                {
                    "id": number,
                    "time": (_EPOCH + timedelta(minutes=minute)).isoformat(),
                    "name": entry.get("name", entry["by"]),
                    "trip": entry.get("trip", self.trips.get(entry["by"])) or None,
                    "text": text,
                    "private": private or None,
                    "files": entry.get("files", 0),
                    "rolls": rolls,
                }
            )
        document = json.dumps({"format": "adjudicator-thread/1", "posts": posts})
        return list(read_posts(split_page(document.encode()), Options(UTC)))


def games(rulebook: str, part: str) -> list[Thread]:
    folder = FIXTURES / "corpus" / rulebook / part
    found = {file.name.partition(".")[0]: game(file) for file in sorted(folder.glob("*.game.toml"))}
    retold: dict[str, dict[int, list[Entry]]] = {name: {} for name in found}
    for file in sorted(folder.glob("*.retold.toml")):
        for told in _document(file)["post"]:
            post = found[told["game"]].entries[told["number"] - 1]
            retold[told["game"]].setdefault(told["number"], []).extend(_retellings(post, told))
    return [replace(thread, source=part, retold=retold[name]) for name, thread in found.items()]


def chatter() -> list[str]:
    return list(_document(FIXTURES / "corpus" / "chatter.toml")["text"])


def _retellings(post: Entry, told: Entry) -> Iterator[Entry]:
    """They mean what the post means, unless they have a twin of their own."""
    signed: Entry = {key: post[key] for key in ("by", "trip", "rolls", "files") if key in post}
    if "plain" in told:
        signed["rolls"] = told.get("rolls", [])
    if "by" in told:
        signed["name"] = told["by"]
    for text in told.get("text", ()):
        yield signed | {"text": text, "plain": told.get("plain", post.get("plain"))}
    for text in told.get("private", ()):
        twin = told.get("plain", post.get("plain_private"))
        yield signed | {"text": "", "plain": "", "private": text, "plain_private": twin}


def game(file: Path) -> Thread:
    spec, start = _document(file), None
    if "start" in spec:
        start = _document(file.parent / spec["start"])
    trips = {"GM": GM_TRIP, **spec.get("trips", {})}
    return Thread(file.name, spec["rulebook"], start, trips, spec["post"])


def cases(rulebook: str) -> Iterator[Thread]:
    """Each post of a rule case is its own twin: the grammar's reading of it is the right one."""
    for file in sorted((FIXTURES / "cases" / rulebook).rglob("*.toml")):
        document = _document(file)
        for case in document["case"]:
            entries = [post | {"plain": post["text"]} for post in case["posts"]]
            base = case.get("base", document.get("base"))
            yield _on_base(f"{file.stem}: {case['name']}", rulebook, base, case, entries)
    yield from _wordings(rulebook)


def _wordings(rulebook: str) -> Iterator[Thread]:
    folder = FIXTURES / "reading" / rulebook
    for file in sorted(set(folder.glob("*.toml")) - {folder / "scenes.toml"}):
        scenes = _document(folder / "scenes.toml")
        for case in _document(file)["case"]:
            scene, rolls = scenes[case.get("scene", "plain")], case.get("rolls", [])
            plain = case["means"] in ("", UNCLEAR)
            twin = case["means"] if plain else _posted(case["means"], rolls)
            for says in (*case.get("says", ()), *case.get("asked", ())):
                post = {"by": scene["by"], "text": _posted(says, rolls), "plain": twin}
                post |= {"rolls": rolls} | {key: scene[key] for key in ("trip",) if key in scene}
                entries = [*scene.get("posts", ()), post]
                yield _on_base(f"{file.stem}: {says}", rulebook, "metro-five", scene, entries)


def _posted(text: str, rolls: Sequence[Sequence[int]]) -> str:
    text = text if "[b]" in text or text.startswith(">") else f"[b]{text}[/b]"
    shapes = ["##1d2##" if len(faces) == 1 else f"##{len(faces)}d10##" for faces in rolls]
    return text if "##" in text else " ".join([text, *shapes])


def _on_base(name: str, rulebook: str, base: str, case: Entry, entries: list[Entry]) -> Thread:
    start = _document(FIXTURES / "cases" / "bases" / f"{base}.json")
    for path, value in case.get("set", {}).items():
        *parents, last = path.split(".")
        node = start
        for key in parents:
            node = node.setdefault(key, {})
        node[last] = value
    cast = start.get("factions") or start.get("players") or {}
    trips = {post["by"]: post["trip"] for post in entries[::-1] if "trip" in post}
    trips |= {"GM": GM_TRIP} | {player: one.get("trip") for player, one in cast.items()}
    return Thread(name, rulebook, start, trips, entries, CASES)


def _document(file: Path) -> Any:
    return (json.loads if file.suffix == ".json" else tomllib.loads)(file.read_text("utf-8"))
