"""The wordings of a game's forms.ru.toml, filled with sample details."""

from dataclasses import replace
from itertools import permutations

from adjudicator.kit.reader import Text


def wordings(forms, form, samples, groups=(), rivals=()):
    """With all its details, with the fewest, with each optional part alone, and with each value.

    `samples` has the values of a slot or of a kind. An order needs the details in `groups`,
    though they are optional, and those in `rivals` only stand in place of another.
    """
    values = {
        slot.name: samples.get(slot.name) or samples.get(slot.kind) or forms.choices[slot.kind]
        for slot in form.slots
    }
    full = {name: some[0] for name, some in values.items()}
    needed = {slot.name for slot in form.slots if not slot.optional} | set(groups)
    least = {name: one for name, one in full.items() if name in needed}
    found = [{name: one for name, one in full.items() if name not in rivals}, least]
    for part in form.parts:
        names = [piece.name for piece in part.pieces if not isinstance(piece, str)]
        alone = least | {name: full[name] for name in names}
        found += [alone | {name: one} for name in names for one in values[name]]
    return list(dict.fromkeys(map(form.worded, found)))


def reader(table, by, *rolls):
    """Words to the grammar's reading of them, as that player's next post."""
    replay = table.order(by, "…", *rolls).replay()
    judge = replay.game.judge
    message = judge.court.messages[str(len(table.posts))]
    return lambda words: judge.reader.read(Text(replace(message, words=words), words))


def pairs(every, joint, fit_together=lambda first, second: True):
    """Each form before each other, both with all their details and both with the fewest."""
    for (first, ones), (second, others) in permutations(every.items(), 2):
        if fit_together(first, second):
            for one, other in zip((ones * 2)[:2], (others * 2)[:2], strict=True):
                yield one, other, one + joint + other
