"""The types in which a position without turns is written. Its dataclasses are its forms."""

from __future__ import annotations

from typing import Annotated, TypeVar

from adjudicator.engine.record import Json
from adjudicator.kit import documents
from adjudicator.kit.documents import Table
from adjudicator.kit.shapes import Among, between

T = TypeVar("T")
LARGEST = 10**6

Name = Annotated[str, Among("players")]
Whole = Annotated[int, between(0, LARGEST)]
Signed = Annotated[int, between(-LARGEST, LARGEST)]
Positive = Annotated[int, between(1, LARGEST)]
Amount = Annotated[float, between(0, LARGEST)]


def load(kind: type[T], top: Table) -> T:
    return top.load(kind)


def dump(value: object) -> Json:
    return documents.dump(value)
