"""`sync --rejudge` and `sync --undo`: the list of changes, and the question."""

from __future__ import annotations

from typing import TYPE_CHECKING

from adjudicator.cli.terminal import agrees, tell

if TYPE_CHECKING:
    from adjudicator.app.session import Session


def list_changes(changes: list[str]) -> None:
    heading = "This changes:" if changes else "No verdict and no value changes."
    tell([heading, *(f"  {change}" for change in changes)])


def run(session: Session, *, undo: bool, dry_run: bool, yes: bool) -> None:
    from adjudicator.app import rejudging

    def agree(changes: list[str]) -> bool:
        list_changes(changes)
        return not dry_run and (yes or not changes or agrees())

    if not (rejudging.undo if undo else rejudging.rejudge)(session, agree):
        tell(["Nothing was changed."])
    elif undo:
        tell(["The game is as it was before the rejudging. Put the config back as it was, too."])
    else:
        tell(["The game was judged again. To take that back: adjudicator sync --undo"])
