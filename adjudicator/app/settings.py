"""Changing the config from a form: its general keys, and the game's `[rules]`."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from adjudicator.app import sheets, terms
from adjudicator.app.session import Session
from adjudicator.config import editing
from adjudicator.config.config_file import Config
from adjudicator.engine.forms import Setting
from adjudicator.engine.record import Json
from adjudicator.text.phrases import LANGUAGES, say

_NETWORK = ("proxy", "user_agent", "cookies")


def general(config: Config) -> list[tuple[Setting, Json]]:
    """Each with its present value."""
    options = config.options
    known: list[tuple[str, Json, Json, tuple[str, ...]]] = [
        ("game.gm", [], list(config.settings.gm), ()),
        ("game.language", "ru", config.language, LANGUAGES),
        ("board.timezone", "", str(options.timezone), ()),
        ("board.orders", "bold", "bold" if config.bold_orders else "plain", ("bold", "plain")),
        ("board.order_mark", "", options.order_mark or "", ()),
        ("board.trust_rolls", False, options.trust_rolls, ()),
        ("board.post_limit", 0, config.post_limit or 0, ()),
        ("board.bump_limit", 0, config.bump_limit or 0, ()),
        ("reports.overdue_hours", 24, config.overdue_hours, ()),
    ]
    return [
        (Setting(name, say(f"desk.setting.{name}"), usual, choices), value)
        for name, usual, value, choices in known
    ]


def network(config: Config) -> list[tuple[Setting, Json]]:
    """These may hold passwords. The cookies are those for the game's board."""
    given = config.network
    values = given.proxy, given.user_agent, given.cookies.get(_host(config))
    return [
        (Setting(f"network.{name}", say(f"desk.setting.network.{name}"), ""), value or "")
        for name, value in zip(_NETWORK, values, strict=True)
    ]


def rules(session: Session) -> list[tuple[Setting, Json]]:
    given = session.config.settings.rules
    return [
        (one._replace(name=f"rules.{one.name}"), given.get(one.name, one.usual))
        for one in session.rulebook.settings_form(given)
    ]


def shown(value: Json) -> str:
    if isinstance(value, list):
        return ", ".join(map(shown, value))
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)


def change(session: Session, typed: Mapping[str, str]) -> list[Setting]:
    """Write those that differ, unless one is wrong. The next sync logs and announces them."""
    config = session.config
    offered = *general(config), *network(config), *rules(session)
    changed = [
        (one, typed[one.name].strip())
        for one, value in offered
        if typed.get(one.name, shown(value)).strip() != shown(value)
    ]
    playable = partial(terms.proposed, store=session.store, rejudge=False)
    with editing.edited(config.path, playable) as document:
        for setting, text in changed:
            _set(document, setting, text, config)
    return [setting for setting, _ in changed]


def _set(document: Any, setting: Setting, text: str, config: Config) -> None:
    section, _, name = setting.name.partition(".")
    table, value = document.setdefault(section, {}), _value(text, setting.usual)
    if setting.name == "network.cookies":
        table, name = table.setdefault(name, {}), _host(config)
    if section == "rules" or not text:
        editing.remove(table, name)
    if text and (section != "rules" or value != setting.usual):
        table[name] = value


def _value(text: str, like: Json) -> Json:
    if isinstance(like, list):
        return [_value(one.strip(), like[0] if like else "") for one in text.split(",")]
    if isinstance(like, bool):
        return text == "yes"
    return text if isinstance(like, str) else sheets.number(text)


def _host(config: Config) -> str:
    return urlsplit(config.threads[-1]).hostname or ""
