"""The commands of the GM's routine, and the group that holds all commands."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from adjudicator import __version__
from adjudicator.cli import opening, options, rejudging
from adjudicator.cli.opening import moment, synced
from adjudicator.cli.terminal import can_ask, show, show_json, show_parts, tell
from adjudicator.errors import CannotRunError
from parsers.markup import printable


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--config", type=options.PATH, default="config.toml", help="The game's config file.")
@click.version_option(__version__)
@click.pass_context
def adjudicator(context: click.Context, config: Path) -> None:
    """A referee for play-by-post games. Start with `init`, then run `draft`."""
    context.obj = config


@adjudicator.command()
@click.argument("source", required=False)
@click.option("--demo", is_flag=True, help="Use a game that ships in the package; SOURCE names it.")
@click.option("--rulebook", default="metro", show_default=True, help="The game being played.")
@click.option("--gm", metavar="TRIP", help="The GM's trip or account; by default the opener's.")
@click.pass_obj
def init(config: Path, source: str | None, demo: bool, rulebook: str, gm: str | None) -> None:
    """Write a config for a thread's URL or a saved page."""
    from adjudicator.app import init
    from adjudicator.config import rulebooks

    if demo:
        init.from_demo(config, source or rulebook)
    elif source:
        notes = init.from_thread(config, source, rulebook, gm, _ask if can_ask() else None)
        tell([*(f"Warning: {note}." for note in notes), *rulebooks.find(rulebook).first_steps])
    else:
        raise CannotRunError("init needs a thread's URL, a saved page, or --demo.")
    tell([f"Wrote {config}. Next: adjudicator draft"])


def _ask(question: str, answers: Sequence[str], default: str) -> str:
    kind = click.Choice(answers) if answers else None
    return str(click.prompt(printable(question), printable(default), type=kind, err=True))


@adjudicator.command()
@click.option("--rejudge", is_flag=True, help="Apply the whole config from the game's beginning.")
@click.option("--undo", is_flag=True, help="Go back to the game as it was before --rejudge.")
@click.option("--dry-run", is_flag=True, help="Only list what --rejudge or --undo would change.")
@click.option("--yes", is_flag=True, help="Do not ask, even on a terminal.")
@click.pass_obj
def sync(config: Path, rejudge: bool, undo: bool, dry_run: bool, yes: bool) -> None:
    """Fetch the threads and store what is new."""
    from adjudicator.app.session import Session

    if (rejudge and undo) or (dry_run and not (rejudge or undo)):
        raise CannotRunError("Give one of --rejudge and --undo; --dry-run goes with either.")
    with Session.open(config) as session:
        if rejudge or undo:
            rejudging.run(session, undo=undo, dry_run=dry_run, yes=yes)
        else:
            session.sync()
        tell(f"Warning: {warning}" for warning in session.synced.warnings)
        if session.synced.failures:
            raise CannotRunError(" ".join(map(str, session.synced.failures)))
        if not (undo or dry_run):
            session.replay()
            show([session.synced.summary()])
            tell(f"Warning: {reminder}" for reminder in session.synced.reminders)


@adjudicator.command()
@click.option(
    "--out",
    type=options.PATH,
    metavar="DIR",
    help="Also write the parts, map and private notes there.",
)
@options.reads_game
def draft(config: Path, offline: bool, at: str | None, out: Path | None) -> None:
    """Print the GM's next post, ready to paste."""
    with synced(config, offline=offline) as session:
        if out:
            from adjudicator.app import outbox

            replay = session.replay(moment(session, at))
            drafted = session.draft(replay)
            outbox.write_draft(out, replay, drafted)
        else:
            drafted = session.quick_draft(moment(session, at))
    show_parts([*drafted.parts, *drafted.next_thread])
    tell(["", *drafted.asides] if drafted.asides else [])


@adjudicator.command()
@options.as_json
@options.reads_game
def state(config: Path, offline: bool, at: str | None, as_json: bool) -> None:
    """Show the position and a verdict per post. Holds secrets."""
    from adjudicator.outputs import state

    with synced(config, offline=offline) as session:
        replay = session.replay(moment(session, at))
        if as_json:
            show_json(state.as_json(replay))
        else:
            show(state.text(replay))


@adjudicator.command()
@options.as_json
@click.option("--html", is_flag=True, help="Print one self-contained page.")
@click.option("--new", is_flag=True, help="Only what no earlier --new run has reported.")
@click.option("--private", is_flag=True, help="Include findings that rest on a secret.")
@options.reads_game
def verify(
    config: Path, offline: bool, at: str | None, as_json: bool, html: bool, new: bool, private: bool
) -> None:
    """Report cheats, wrong sums, refusals and open questions. Exits 1 if there are any."""
    from adjudicator.app import verifying
    from adjudicator.app.session import Session
    from adjudicator.outputs import report, report_page

    if as_json and html:
        raise CannotRunError("verify prints one format at a time. Leave out --json or --html.")
    with Session.open(config) as session:
        result = session.sync(offline=offline)
        checked = verifying.verify(session, moment(session, at), private=private)
        found = verifying.unreported(session, checked.findings) if new else checked.findings
    # Cron mails whatever is printed, on either stream.
    silent = new and not found
    tell(f"Warning: {warning}" for warning in (*result.warnings, *result.reminders) if not silent)
    if as_json:
        show_json(report.as_json(found))
    elif html and not silent:
        show([report_page.page(found, checked.posts, session.catalogue)])
    elif not silent:
        show(report.text(found, checked.posts, session.catalogue))
    sys.exit(1 if found else 0)


@adjudicator.command()
@click.argument("post")
@options.reads_game
def explain(config: Path, offline: bool, at: str | None, post: str) -> None:
    """Show how a post was read, each rule applied, and the arithmetic."""
    from adjudicator.outputs import explain

    with synced(config, offline=offline) as session:
        show(explain.explain(session.replay(moment(session, at)), post))


@adjudicator.command()
@click.argument("rule", metavar="[ID]", required=False)
@click.option("--turn", type=int, help="As they stood when that turn opened.")
@options.offline
@click.pass_obj
def rules(config: Path, rule: str | None, turn: int | None, offline: bool) -> None:
    """Print the rules in force, or one of them, ready to post."""
    with synced(config, offline=offline) as session:
        show_parts(session.rules(rule, turn))


@adjudicator.command()
@click.argument("source")
@options.as_json
@click.pass_obj
def posts(path: Path, source: str, as_json: bool) -> None:
    """Print a thread as a transcript. Needs no config and stores nothing."""
    from adjudicator.config import config_file
    from parsers.boards import transcript

    read = opening.thread(source, *config_file.board_settings(path))
    document = transcript.write(read.posts, read.page.unread)
    if as_json:
        show_json(document)
    else:
        show(
            f"#{p['id']} {p['time']} {p['name']} {p['trip'] or ''}\n{p['text']}\n"
            for p in document["posts"]
        )
