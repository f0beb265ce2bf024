"""The maps of many turns. They differ little, so each line of their SVG is kept once."""

from __future__ import annotations

import base64
import gzip
import json
from collections.abc import Sequence
from typing import Any


class Maps:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        # Each map as runs of consecutive lines: the first and how many.
        self.frames: dict[str, list[list[int]]] = {}

    def add(self, name: str, svg: str) -> None:
        runs: list[list[int]] = []
        for line in svg.split("\n"):
            number = self._numbers.setdefault(line, len(self._numbers))
            if runs and sum(runs[-1]) == number:
                runs[-1][1] += 1
            else:
                runs.append([number, 1])
        self.frames[name] = runs

    def svg(self, name: str) -> str:
        lines = list(self._numbers)
        return "\n".join(one for at, count in self.frames[name] for one in lines[at : at + count])

    def in_order(self, names: Sequence[str]) -> Maps:
        """Named by their places. A turn's own key is made from its secrets too."""
        ordered = Maps()
        ordered._numbers = self._numbers
        ordered.frames = {
            str(at): self.frames[one] for at, one in enumerate(names) if one in self.frames
        }
        return ordered

    def stored(self) -> dict[str, Any]:
        return {"lines": list(self._numbers), "frames": self.frames}

    @classmethod
    def loaded(cls, stored: dict[str, Any]) -> Maps:
        maps = cls()
        maps._numbers = {line: number for number, line in enumerate(stored["lines"])}
        maps.frames = dict(stored["frames"])
        return maps

    def packed(self) -> str:
        """As the page's script unpacks them."""
        text = json.dumps(self.stored(), ensure_ascii=False).encode(errors="replace")
        return base64.b64encode(gzip.compress(text, 6, mtime=0)).decode()
