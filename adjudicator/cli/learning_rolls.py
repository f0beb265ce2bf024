"""`learn-roll`: the markup round the GM's own roll, what taking it changes, and the question."""

from __future__ import annotations

from pathlib import Path

import click

from adjudicator.cli import options, terminal
from adjudicator.cli.opening import synced
from adjudicator.cli.rejudging import list_changes
from adjudicator.cli.terminal import tell
from adjudicator.errors import CannotRunError


@click.command("learn-roll")
@click.argument("post", required=False)
@click.option("--undo", is_flag=True, help="Forget the markup that was learned last.")
@click.option("--dry-run", is_flag=True, help="Only show the markup and what would change.")
@click.option("--yes", is_flag=True, help="Do not ask. Needed off a terminal.")
@options.offline
@click.pass_obj
def learn_roll(
    config: Path, post: str | None, undo: bool, dry_run: bool, yes: bool, offline: bool
) -> None:
    """Take the markup round a roll in your own post as the board's roll."""
    from adjudicator.app import learning_rolls, rejudging
    from adjudicator.store import roll_markup

    def agree(changes: list[str]) -> bool:
        list_changes(changes)
        if not (dry_run or yes or terminal.can_ask()):
            raise CannotRunError("Nothing was changed. To go ahead, run it again with --yes.")
        return not dry_run and (yes or terminal.agrees())

    if post and undo:
        raise CannotRunError("--undo takes no post: it forgets the markup that was learned last.")
    with synced(config, offline=offline, remind=False) as session:
        # A game that has no posts is refused here, with the reason.
        session.record()
        known = roll_markup.in_force(session.store)
        if undo and not known:
            raise CannotRunError("This game has learned no roll, so there is nothing to undo.")
        if undo:
            markup, done = known[:-1], f"Text in {known[-1]} no longer counts as a roll."
        else:
            label, found = learning_rolls.offer(session.config, session.store, post)
            assert found.roll
            faces = ", ".join(map(str, found.roll.faces or ())) or "not shown"
            tell(
                [
                    f"The board served this in your post {label}:",
                    f"  {found.html}",
                    f"It reads as {found.roll.dice}: faces {faces}, total {found.roll.total}.",
                    f"No markup that players are known to have gives {found.markup}. Go ahead "
                    "only if you typed just the dice, and the board added the result.",
                ]
            )
            markup = (*known, found.markup)
            done = (
                f"A roll in {found.markup} now counts, in stored posts too. "
                "To take that back: adjudicator learn-roll --undo"
            )
        agreed = rejudging.with_roll_markup(session, markup, agree)
    tell([done if agreed else "Nothing was changed."])
