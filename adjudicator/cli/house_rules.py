"""`house-rule`: the rules that the GM and the players invent."""

from __future__ import annotations

from pathlib import Path

import click

from adjudicator.cli import options
from adjudicator.cli.opening import synced
from adjudicator.cli.terminal import agrees, can_ask, show, tell

_NUMBER = click.IntRange(1, 999_999)


@click.group("house-rule")
def house_rule() -> None:
    """Make the referee run a rule of your own."""


@house_rule.command()
@click.argument("name", required=False)
@options.offline
@click.pass_obj
def templates(config: Path, name: str | None, offline: bool) -> None:
    """List the ready rules and their blanks, or print one."""
    from adjudicator.app import house_rules

    with synced(config, offline=offline) as session:
        show(house_rules.listed_templates(session, name))


@house_rule.command()
@click.argument("given", metavar="[FILE | TEMPLATE [BLANK=VALUE]...]", nargs=-1)
@click.option("--rule", type=_NUMBER, metavar="N", help="The rule that it carries out or replaces.")
@click.option("--yes", is_flag=True, help="Enter it without asking.")
@click.option("--dry-run", is_flag=True, help="Show it, and record nothing.")
@options.why
@options.offline
@click.pass_obj
def add(
    config: Path,
    given: tuple[str, ...],
    rule: int | None,
    yes: bool,
    dry_run: bool,
    why: str,
    offline: bool,
) -> None:
    """Tell a rule back, show what it would do, and enter it."""
    from adjudicator.app import house_rules

    name = given[0] if given and ("=" not in given[0] or Path(given[0]).is_file()) else None
    with synced(config, offline=offline) as session:
        source = house_rules.source_of(session, name, given[bool(name) :], rule)
        proposed = house_rules.propose(session, source, rule)
        show(proposed.lines)
        if not dry_run and (yes or (can_ask() and agrees())):
            show(house_rules.enter(session, proposed, why))
        else:
            tell(["Nothing was recorded. Repeat it with --yes to enter the rule."])


@house_rule.command("show")
@click.argument("number", type=_NUMBER, required=False)
@options.offline
@click.pass_obj
def show_rules(config: Path, number: int | None, offline: bool) -> None:
    """List the house rules in force, or print one's text to edit."""
    from adjudicator.app import house_rules

    with synced(config, offline=offline) as session:
        lines = [house_rules.text_of(session, number)] if number else house_rules.listed(session)
    show(lines)
    tell([] if lines else ["No house rule is in force."])


@house_rule.command()
@click.argument("number", type=_NUMBER)
@options.why
@options.offline
@click.pass_obj
def repeal(config: Path, number: int, why: str, offline: bool) -> None:
    """Repeal a house rule from here on."""
    from adjudicator.app import house_rules

    with synced(config, offline=offline) as session:
        show(house_rules.repeal(session, number, why))
