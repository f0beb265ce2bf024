"""`export`: the game's record without its secrets."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from adjudicator import __version__
from adjudicator.app import build_id
from adjudicator.app.addresses import Addresses
from adjudicator.app.bundle import Bundle
from adjudicator.app.session import Session
from adjudicator.engine import admission
from adjudicator.engine.glossary import Glossary
from adjudicator.engine.history import ClosedTurn
from adjudicator.engine.record import Entry, LoggedPost, Record, Route
from adjudicator.engine.replay import Replay
from adjudicator.engine.verdicts import Status
from adjudicator.errors import CannotRunError
from adjudicator.store import roll_markup
from parsers.post import Post


def bundle(session: Session) -> Bundle:
    config, rulebook = session.config, session.rulebook
    if not rulebook.played_in_the_open:
        raise CannotRunError(
            f"A game of {config.rulebook} rests on secrets, so players cannot replay it. "
            "Publish `adjudicator verify --html`; after the game, `check-rolls` checks the dice."
        )
    whole = session.replay()
    record, position = _public(whole), whole.game.position()
    public = Replay(rulebook, record)
    if public.game.position() not in (position, Replay(rulebook, whole.record).game.position()):
        raise CannotRunError(
            "The position rests on a ruling about a private message, which a bundle cannot hold. "
            "Withdraw it (`adjudicator rule --list`, `rule --undo N`) and rule in the open instead."
        )
    tries = (Replay(rulebook, _after(turn, whole, record)) for turn in _later_starts(whole))
    agreeing = (
        public
        if _agrees(public, whole)
        else next((one for one in tries if _agrees(one, whole)), None)
    )
    judged = agreeing or whole
    return Bundle(
        __version__,
        build_id.digest() if agreeing else None,
        config.rulebook,
        agreeing.record if agreeing else record,
        roll_markup.applied(session.store, config.options),
        Addresses(config, session.store).threads,
        {label: judged.verdicts[label].status.value for label in public.verdicts},
        position,
    )


def _agrees(public: Replay, whole: Replay) -> bool:
    start = public.ruling_index.places.get(public.record.start_after or "", -1)
    judged = (one for one in public.verdicts.values() if one.place > start)
    return public.game.position() == whole.game.position() and all(
        one.status is whole.verdicts[one.label].status for one in judged if not one.by_gm
    )


def _later_starts(whole: Replay) -> Iterator[ClosedTurn]:
    """Turns that another release judged may not come out the same, so players start after them."""
    migrated = whole.record.format_1_until
    older = [one for one in whole.turns if one.version != __version__ or one.seen <= migrated]
    yield from older[-1:]
    yield from whole.turns[-1:]


def _after(turn: ClosedTurn, whole: Replay, record: Record) -> Record:
    checkpoint, places = whole.history.checkpoint(turn), whole.ruling_index.places
    start = Glossary(checkpoint.taught).added_to(checkpoint.settled_position())
    earlier = whole.ruling_index.entries[: checkpoint.place]
    changes = [one for one in earlier if not isinstance(one, LoggedPost)]
    entries = [one for one in record.entries if not any(one is change for change in changes)]
    posts = (one.label for one in entries[::-1] if isinstance(one, LoggedPost))
    return replace(
        record,
        start=admission.added_to(start, checkpoint.most_players),
        settings=[record.settings, *changes][-1],
        entries=entries,
        start_after=next(label for label in posts if places[label] <= checkpoint.place),
    )


def _public(replay: Replay) -> Record:
    """Field by field, so that whatever a record comes to hold stays out until named here."""
    record, ruling_index = replay.record, replay.ruling_index
    inbox = (label for label in ruling_index.about if ruling_index.post(label).route is Route.INBOX)
    about_inbox = {given_in for label in inbox for given_in in ruling_index.of(label).given_in}
    in_force = {one.label for one in replay.rulings if one.outcome is not None} - about_inbox
    entries: list[Entry] = []
    for entry in record.entries:
        if not isinstance(entry, LoggedPost):
            entries.append(entry)
            continue
        skips = tuple(skip.label for skip, _ in ruling_index.overtaking(entry.label))
        old = entry.label in ruling_index.spoken and ruling_index.is_of_format_1(entry)
        entry = replace(entry, format_1=old, overtaken_by=skips, made=None)
        if entry.route is Route.THREAD:
            entries.append(_public_post(entry, ruling_index.text_of(entry)[0]))
        elif entry.route is Route.RULING and entry.label in in_force:
            outcomes = replay.verdicts[entry.label].outcomes
            told = all(one.status is Status.ACCEPTED and not one.secret for one in outcomes)
            entries.append(replace(entry, why=entry.why if told else "", logged=0))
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


def _public_post(entry: LoggedPost, counted: Post) -> LoggedPost:
    edited = entry.edited and replace(entry.edited, private=None)
    # The GM accepted one edit, and the post was edited again.
    superseded = edited and counted is not entry.post and counted is not entry.edited
    edits = ((0, replace(counted, private=None)), (1, edited)) if edited and superseded else ()
    post = replace(entry.post, private=None)
    return replace(entry, post=post, edited=edited, edits=edits, logged=0)
