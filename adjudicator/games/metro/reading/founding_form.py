"""Reading a founding post: a name, an ideology, a station and a colour, in any layout."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct

from adjudicator.engine.messages import Message
from adjudicator.games.metro.orders.order import CAPITAL
from adjudicator.games.metro.reading import vocabulary
from adjudicator.games.metro.state.position import Position
from adjudicator.reading import layout, nicknames
from adjudicator.reading.lexicon import Term
from adjudicator.reading.tokens import GAP

FIELDS = ("ideology", "station", "colour")
_GLUE = ("filler", "joint", "marker", "quote", "field", "link", "stop")


class Form(Struct):
    words: str
    # More than one where the post does not say which words are the name.
    names: list[str] = []
    # For each field, the terms that may give it.
    found: dict[str, list[Term]] = {}
    # Fields that have a label, whether or not its value was understood.
    labelled: set[str] = set()
    # Sentences that give other orders.
    rest: str = ""

    @property
    def name(self) -> str:
        return self.names[0]


def read(message: Message, position: Position) -> Form | None:
    text = message.words
    lexicon = vocabulary.lexicon(position)
    if not _is_founding(lexicon.read(text), message):
        return None
    form, strays, rest = Form(text), [], []
    terms = layout.with_abbreviations(layout.unlisted(lexicon.read(text, guess=True)), text)
    quoted, terms = _cut_quoted_name(terms)
    for piece in _pieces(terms, text):
        name, piece = _cut_name(piece)
        if name:
            titled = any(term.means("field", "name") for term in piece)
            form.names = [_spelt(name, text)] if titled or not form.names else form.names
        if any(term.means("marker") for term in piece):
            piece = nicknames.resolve(piece, text, lexicon, (), lambda one: one.kind == "station")
        form.labelled |= {label for term in piece for label in term.values("field")}
        unknown = [term for term in piece if not _kind(term) and not _is_glue(term)]
        labelled = any(term.means("field") or term.means("station", CAPITAL) for term in piece)
        labelled = labelled or _gives_a_field(piece)
        if not labelled and any(term.means("verb") or term.means("report") for term in piece[:1]):
            rest.append(text[piece[0].start : piece[-1].end])
        elif unknown and not labelled and not any(term.means("marker") for term in piece):
            strays.append(_spelt(piece, text))
        else:
            # An unknown word among the fields may be the one that seems to be missing.
            form.labelled |= set(FIELDS) if any(not term.senses for term in unknown) else set()
            for term in piece:
                if kind := _kind(term):
                    form.found.setdefault(kind, []).append(term)
    form.names = [_spelt(quoted, text)] if quoted else form.names or strays
    form.rest = "\n".join(rest)
    return form


def _is_founding(terms: Sequence[Term], message: Message) -> bool:
    if not any(sense.kind in ("field", "ideology") for term in terms for sense in term.senses):
        return False
    given = {_kind(term) for term in terms} - {None}
    labels = {label for term in terms for label in term.values("field")}
    if "found" in labels:
        return bool(given) or not any(term.means("stop", "question") for term in terms)
    if message.player:
        return "name" in labels and len(given) > 1
    return "name" in labels or ("ideology" in given and len(given) > 1)


def _gives_a_field(piece: Sequence[Term]) -> bool:
    """«Строй: сталинизм»: any label will do before one plain value."""
    return len(piece) > 2 and piece[-2].head == ":" and _kind(piece[-1]) in ("ideology", "colour")


def _kind(term: Term) -> str | None:
    if term.means("station", CAPITAL):
        return None
    return next((kind for kind in FIELDS if term.means(kind)), None)


def _is_glue(term: Term) -> bool:
    return term.means("station", CAPITAL) or any(term.means(kind) for kind in _GLUE)


def _pieces(terms: Sequence[Term], text: str) -> Iterator[list[Term]]:
    """One field each: cut at ends of lines, commas, dashes, bold stretches and labels."""
    piece: list[Term] = []
    quoted = False
    for term in terms:
        quoted = (quoted != term.means("quote")) and not term.means("stop", "line")
        awaits_value = bool(piece) and all(map(_is_glue, piece)) and not piece[-1].means("quote")
        dash = term.head in "—–" or (term.head == "-" and text[term.start - 1].isspace())
        if (
            term.head == GAP
            or dash
            or (term.means("stop", "line") and piece[-1:] and piece[-1].head == ":")
        ):
            ends = not awaits_value
        elif term.means("stop") or term.head in (",", "/", "|"):
            ends = True
        else:
            if not quoted and not awaits_value and set(term.values("field")) & {"name", *FIELDS}:
                yield from [piece] if piece else []
                piece = []
            piece.append(term)
            continue
        if ends and quoted:
            piece.append(term)
        elif ends and piece:
            yield piece
            piece = []
    yield from [piece] if piece else []


def _cut_quoted_name(terms: list[Term]) -> tuple[list[Term], list[Term]]:
    """A name in quotes right after its label is whole, whatever its words mean elsewhere."""
    if (
        terms[:1]
        and terms[0].means("field", "name")
        and [one.head for one in terms[1:3]] == [":", "«"]
    ):
        marks = [at for at, term in enumerate(terms) if term.head in ("«", "»")]
        if marks[1:] and terms[marks[1]].head == "»" and marks[1] > 3:
            return terms[3 : marks[1]], terms[marks[1] + 1 :]
    return [], terms


def _cut_name(piece: list[Term]) -> tuple[list[Term], list[Term]]:
    """The name, if the piece marks one by quotes or a label, and the rest of the piece."""
    quotes = [at for at, term in enumerate(piece) if term.means("quote")]
    labels = [at for at, term in enumerate(piece) if term.means("field")]
    label = piece[labels[-1]].values("field")[0] if labels else None
    if len(quotes) > 1 and label not in FIELDS:
        name = piece[quotes[0] + 1 : quotes[-1]]
        # In «фракция «Сокол»» the quotes hold the name, though a station has it too.
        if (
            label == "name"
            or quotes[0] - 1 in labels
            or not all(term.means("station") for term in name)
        ):
            return name, piece[: quotes[0]] + piece[quotes[-1] + 1 :]
    if label not in ("name", "faction", "found") or set(FIELDS) & {
        v for at in labels for v in piece[at].values("field")
    }:
        return [], piece
    start = labels[-1] + 1
    start += piece[start : start + 1] != [] and piece[start].head == ":"
    end = len(piece)
    if label != "name":
        # «Основываю фракцию Заря на Соколе»: the name stops where the station is brought in.
        station = next((at for at in range(start, end) if piece[at].means("station")), None)
        markers = [at for at in range(start, station or 0) if piece[at].means("marker")]
        end = markers[-1] if markers else end
    return piece[start:end], piece[:start] + piece[end:]


def _spelt(terms: Sequence[Term], text: str) -> str:
    return " ".join(text[terms[0].start : terms[-1].end].split())
