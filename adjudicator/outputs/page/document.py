"""The page's file. Players' text is only ever data in it, and one script alone may run."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from html import escape

from adjudicator.outputs.page.maps import Maps
from adjudicator.text import resources
from adjudicator.text.phrases import Catalogue, say
from parsers.markup import printable

GENERATOR = "adjudicator-page/1"
_BLANK = re.compile(r"\{\{([a-z_]+)\}\}")


def html(contents: Mapping[str, object], maps: Maps | None, catalogue: Catalogue) -> str:
    script = '"use strict";\n' + "\n".join(map(_file, ("seal.js", "page-map.js", "page.js")))
    data = json.dumps(_printable(contents), ensure_ascii=False, separators=(",", ":"))
    parts = {
        "generator": GENERATOR,
        "language": catalogue.language,
        "style": _file("page.css"),
        "script": script,
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "data": data.replace("<", "\\u003c"),
        "maps": maps.packed() if maps else "",
    }

    def filled(blank: re.Match[str]) -> str:
        name = blank[1]
        return parts[name] if name in parts else escape(catalogue.text(say(f"page.{name}")))

    return _BLANK.sub(filled, _file("page.html"))


def _file(name: str) -> str:
    # A checkout on Windows may have other line ends, and browsers hash a script with plain ones.
    return resources.text("adjudicator.outputs", name).replace("\r\n", "\n")


def _printable(value: object) -> object:
    if isinstance(value, Mapping):
        return {printable(key): _printable(one) for key, one in value.items()}
    if isinstance(value, list):
        return list(map(_printable, value))
    return printable(value) if isinstance(value, str) else value
