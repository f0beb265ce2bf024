"""Commands that add the GM's own entries to the log."""

from __future__ import annotations

from pathlib import Path

import click

from adjudicator.cli import options
from adjudicator.cli.opening import moment, synced
from adjudicator.cli.terminal import show, tell
from adjudicator.errors import CannotRunError


@click.command()
@click.argument("text", required=False)
@options.why
@click.option("--yes", is_flag=True, help="Go ahead despite a closed turn or an unread thread.")
@click.option("--dry-run", is_flag=True, help="Show the effects, and record nothing.")
@click.option("--list", "as_list", is_flag=True, help="Number every ruling. Holds secrets.")
@click.option("--undo", type=int, metavar="N", help="Withdraw that ruling of the list.")
@options.offline
@click.pass_obj
def rule(
    config: Path,
    text: str | None,
    why: str,
    yes: bool,
    dry_run: bool,
    as_list: bool,
    undo: int | None,
    offline: bool,
) -> None:
    """Record, list or withdraw a GM ruling."""
    from adjudicator.app import gm_entries, ruling_list

    if [text is not None, as_list, undo is not None].count(True) != 1:
        raise CannotRunError("rule needs one of: a ruling's text in quotes, --list, or --undo N.")
    with synced(config, offline=offline) as session:
        if text is not None:
            unread = offline or bool(session.synced.failures)
            answer = gm_entries.rule(session, text, why, yes=yes, dry_run=dry_run, unread=unread)
            show(answer.lines)
        elif undo is not None:
            show(gm_entries.undo(session, undo, why, yes=yes, dry_run=dry_run).lines)
        else:
            show(ruling_list.lines(session.replay()))
    tell(["This was a dry run: nothing was recorded."] * (dry_run and not as_list))


# A vote may well be "-1".
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("player")
@click.argument("text")
@click.option("--at", metavar="TIME", help="When it was received, as an ISO time; by default now.")
@options.offline
@click.pass_obj
def inbox(config: Path, player: str, text: str, at: str | None, offline: bool) -> None:
    """Record a private message that was received elsewhere."""
    from adjudicator.app import gm_entries

    with synced(config, offline=offline) as session:
        verdict, moved = gm_entries.inbox(session, player, text, moment(session, at))
    show(verdict)
    tell(f"Warning: this changes a closed turn: {change}." for change in moved)
