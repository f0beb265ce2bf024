"""`export`: the game's record without its secrets."""

from __future__ import annotations

from dataclasses import replace

from adjudicator import __version__
from adjudicator.core.errors import CannotRunError
from adjudicator.core.record import Entry, LoggedPost, Record, Route
from adjudicator.core.replay import Replay
from adjudicator.core.verdicts import Status
from adjudicator.intake.addresses import Addresses
from adjudicator.intake.bundle import Bundle
from adjudicator.session import Session


def bundle(session: Session) -> Bundle:
    config = session.config
    if not session.rulebook.played_in_the_open:
        raise CannotRunError(
            f"A game of {config.rulebook} rests on secrets, so players cannot replay it. "
            "Publish `adjudicator verify --html`; after the game, `check-rolls` checks the dice."
        )
    whole = session.replay()
    record = _public(whole)
    public = Replay(session.rulebook, record)
    if public.game.position() != whole.game.position():
        raise CannotRunError(
            "The position rests on a ruling about a private message, which a bundle cannot hold. "
            "Withdraw it (`adjudicator rule --list`, `rule --undo N`) and rule in the open instead."
        )
    return Bundle(
        __version__,
        config.rulebook,
        record,
        config.options,
        Addresses(config, session.store).threads,
        {label: verdict.status.value for label, verdict in public.verdicts.items()},
        public.game.position(),
    )


def _public(replay: Replay) -> Record:
    """Field by field, so that whatever a record comes to hold stays out until named here."""
    record = replay.record
    inbox = [one for one in replay.messages.values() if one.route is Route.INBOX]
    about_inbox = {label for message in inbox for label in message.consent.given_in}
    in_force = {ruling.label for ruling in replay.rulings if ruling.outcome} - about_inbox
    entries: list[Entry] = []
    for entry in record.entries:
        if not isinstance(entry, LoggedPost):
            entries.append(entry)
        elif entry.route is Route.THREAD:
            edited = entry.edited and replace(entry.edited, private=None)
            entries.append(replace(entry, post=replace(entry.post, private=None), edited=edited))
        elif entry.route is Route.RULING and entry.label in in_force:
            outcomes = replay.verdicts[entry.label].outcomes
            told = all(one.status is Status.ACCEPTED and not one.secret for one in outcomes)
            entries.append(entry if told else replace(entry, why=""))
    kept = {entry.label for entry in entries if isinstance(entry, LoggedPost)}
    return Record(
        record.start,
        record.settings,
        entries,
        bold_orders=record.bold_orders,
        start_after=record.start_after,
        withdrawn=frozenset(one for one in record.withdrawn if one[0] in kept),
        zone=record.zone,
        language=record.language,
    )
