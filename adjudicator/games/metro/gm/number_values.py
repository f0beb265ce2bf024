"""«Дешевле на 1т», «вдвое слабее», «3е 1о»: what the words do to a number."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from fractions import Fraction

from adjudicator.games.metro.gm import terms
from adjudicator.games.metro.gm.number_names import CUES
from adjudicator.games.metro.reading import vocabulary
from adjudicator.games.metro.state.goods import LETTERS, WORDS

_AMOUNT = re.compile(
    r"(?:(?P<sign>[-+−–×*=])\s?)?"
    r"(?P<size>[0-9]{1,6}(?:[.,][0-9]{1,6}(?![0-9,])|/[1-9][0-9]{0,5})?)(?![0-9])(?P<percent> ?%)?"
)
_SIGNS = {"+": "+", "-": "-", "−": "-", "–": "-", "=": "=", None: ""}
_FOLDS = (("3/2", "half_again"), ("2", "twofold"), ("3", "threefold"))
_LETTER_OF = {kind: letter for letter, kind in LETTERS.items()}


@dataclass
class Amount:
    # One of + - * =, or none.
    sign: str
    size: Fraction
    # A kind of goods, if one is named.
    kind: str = ""

    def text(self, *, signed: bool = False, unit: bool = True) -> str:
        size = f"{float(self.size):g}" if 1000 % self.size.denominator == 0 else str(self.size)
        return f"{'-' * (signed and self.sign == '-')}{size}{_LETTER_OF.get(self.kind, '') * unit}"


@dataclass
class Value:
    """`rest` is the text without it, which must name the number."""

    rest: str
    amounts: list[Amount] = field(default_factory=list)
    # 1 or -1 for «дороже» and «дешевле».
    way: int = 0
    # Words of the name that the change itself implies, such as a price by «дороже».
    implied: set[str] = field(default_factory=set)
    place: str = ""
    # «Вырастает до 3» sets the number, whatever its direction.
    is_exact: bool = False
    # «3т вместо 2т» leaves the rest of a price as it is.
    is_partial: bool = False

    def take(self, name: str) -> re.Match[str] | None:
        if found := CUES.pattern(name).search(self.rest):
            self.rest = terms.without(self.rest, found)
        return found


def read(text: str) -> Value | None:
    """`text` is folded and marked. None where its words contradict each other."""
    value = Value(re.sub(WORDS["law"]["times"], "*", text))
    former = value.take("cue.former")
    value.is_exact = bool(value.take("cue.to"))
    value.is_partial = value.is_exact or bool(former and len(_AMOUNT.findall(former[0])) == 1)
    if found := value.take("cue.place"):
        value.place = next(filter(None, found.groups()))
    for level in CUES.kinds("level"):
        value.place = level if value.take(f"level.{level}") else value.place
    ways = [name.split("-") for name in CUES.kinds("way") if value.take(f"way.{name}")]
    if len({way for way, _ in ways}) > 1:
        return None
    value.way = next((1 if way == "up" else -1 for way, _ in ways), 0)
    value.implied = {word for _, word in ways if word}
    if not _take_factor(value):
        return None
    if value.take("cue.free"):
        value.amounts.append(Amount("=", Fraction(0)))
        value.implied.add("price")
    times = value.take("cue.times")
    value.rest, amounts = cut_amounts(value.rest, value.way)
    for one in amounts:
        one.sign = "*" if times else one.sign
    value.amounts += amounts
    return value


def _take_factor(value: Value) -> bool:
    factors = [Fraction(n) for n, cue in _FOLDS if value.take(f"cue.{cue}")]
    if found := value.take("cue.factor"):
        factors.append(Fraction(found["n"].replace(",", ".")))
    if factors and not (value.way and all(factors)):
        return False
    factors = [one**value.way for one in factors]
    for parts, cue in ((2, "half"), (3, "third"), (4, "quarter")):
        if value.take(f"cue.{cue}"):
            factors.append(1 + Fraction(value.way or -1, parts))
    factors += [Fraction(2)] if value.take("cue.double") else []
    value.amounts += [Amount("*", one) for one in factors]
    return True


def cut_amounts(text: str, way: int = 0) -> tuple[str, list[Amount]]:
    """Each with the goods that follow it. A percentage becomes a factor or a share."""
    amounts: list[Amount] = []
    while found := _AMOUNT.search(text):
        one = Amount(_SIGNS.get(found["sign"], "*"), Fraction(found["size"].replace(",", ".")))
        after = text[found.end() :].lstrip()
        if found["percent"]:
            direction = {"+": 1, "-": -1}.get(one.sign, way)
            share = one.size / 100
            one = (
                Amount("*", max(1 + direction * share, Fraction(0)))
                if direction
                else Amount("", share)
            )
        elif after[:1] in LETTERS and not after[1:2].isalpha():
            one.kind, after = LETTERS[after[0]], after[1:]
        elif (unit := vocabulary.common().read(after[:40])[:1]) and unit[0].means("goods"):
            one.kind, after = unit[0].values("goods")[0], after[unit[0].end :]
        amounts.append(one)
        text = f"{text[: found.start()]} {after}"
    return text, amounts


def has_letter(kind: str) -> bool:
    return kind in _LETTER_OF
