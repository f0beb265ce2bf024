"""Rulings, their withdrawal, and house rules: all that must rest on the draft that was seen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Flask, request
from flask.typing import ResponseReturnValue as Reply

from adjudicator.app import gm_entries, house_rules
from adjudicator.app.session import Session
from adjudicator.desk.context import AskFirst, Desk, field, insists, part
from adjudicator.desk.snapshots import NoAnswerError, StaleDraftError
from adjudicator.desk.wording import Wording
from adjudicator.kit.house import templates

_BLANK = "blank."


def add_to(app: Flask, desk: Desk) -> None:
    routes = _Ruling(desk)
    app.post("/rule")(routes.rule)
    app.post("/undo")(routes.undo)
    app.get("/house")(routes.house)
    app.post("/house")(routes.enter)
    app.post("/house/repeal")(routes.repeal)


class _Ruling:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._snapshots = desk, desk.snapshots

    def rule(self) -> Reply:
        def record(session: Session, **how: Any) -> gm_entries.Answer:
            unread = self._desk.watcher.health.unread
            return gm_entries.rule(session, request.form.get("text", ""), unread=unread, **how)

        return self._act(record, done="recorded")

    def undo(self) -> Reply:
        number = request.form.get("number", 0, int)
        return self._act(partial(gm_entries.undo, number=number), done="withdrawn")

    def house(self) -> Reply:
        with self._snapshots.current() as (session, snapshot):
            world = house_rules.world_of(snapshot.replay)
            in_force = [
                (number, told, house_rules.text_of(session, number))
                for number, told in zip(world.programs(), house_rules.listed(session), strict=True)
            ]
            t = self._desk.t(snapshot)
            return part("house", "house", t, in_force, templates.of(world), snapshot.rule_offers)

    def enter(self) -> Reply:
        def record(session: Session, why: str, **_: Any) -> gm_entries.Answer:
            number, source = self._rule_number(), "\n".join(field("source").splitlines())
            if not source:
                filled = (name for name in request.form if name.startswith(_BLANK) and field(name))
                blanks = [f"{name.removeprefix(_BLANK)}={field(name)}" for name in filled]
                source = house_rules.from_template(session, field("template"), blanks, number)
            proposed = house_rules.propose(session, source, number)
            self._desk.asking("house_rule")(proposed.lines)
            return gm_entries.Answer(house_rules.enter(session, proposed, why), [])

        return self._act(record, done="entered")

    def repeal(self) -> Reply:
        def record(session: Session, **how: Any) -> gm_entries.Answer:
            ruling = house_rules.repealing(session, self._rule_number() or 0)
            return gm_entries.rule(session, ruling, **how)

        return self._act(record, done="recorded")

    def _rule_number(self) -> int | None:
        number = request.form.get("rule", 0, int)
        return number if 0 < number < 10**6 else None

    def _act(self, action: Callable[..., gm_entries.Answer], done: str) -> Reply:
        self._desk.watcher.check_unless_down()
        with self._snapshots.current() as (_, snapshot):
            t = self._desk.t(snapshot)
        answers: list[gm_entries.Answer] = []

        def logged(session: Session, check: gm_entries.Check) -> None:
            review = None if insists() else partial(self._review, t)
            answers.append(
                action(session, why=field("why"), yes=insists(), check=check, review=review)
            )

        attempt = partial(self._snapshots.act, field("basis"), logged, field("answers"))
        if refusal := _refusal(attempt, t):
            return refusal
        with self._snapshots.current() as (_, snapshot):
            return part("notices", done, snapshot, t, answers[0].public)

    def _review(self, t: Wording, answer: gm_entries.Answer) -> None:
        """`seen` is the draft as it was when the post was opened: the page has moved on since."""
        if answer.reaches_others and field("seen"):
            self._snapshots.require(field("seen"))
        reaches = answer.reaches_others or answer.changes_closed_turn
        if field("preview") == "always" or (field("preview") and reaches):
            with self._snapshots.current() as (_, snapshot):
                hides = snapshot.keeps_secrets and "secret" not in request.form
            shown = answer, hides, "secret" in request.form, self._desk.watcher.health.unread
            raise AskFirst(part("notices", "preview", t, *shown))


def _refusal(attempt: Callable[[], None], t: Wording) -> Reply | None:
    try:
        attempt()
    except StaleDraftError as error:
        return part("notices", "stale", t, error.changes), 409
    except gm_entries.ClosedTurnError as error:
        return part("notices", "closed_turn", t, error.changes), 409
    except gm_entries.UnreadThreadError:
        return part("notices", "unread", t), 409
    except gm_entries.UnreadRulingError as error:
        return part("notices", "refused", t, error.reason or t("notice.no_ruling")), 422
    except NoAnswerError:
        return part("notices", "refused", t, t("notice.no_answer")), 422
    return None
