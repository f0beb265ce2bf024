"""The types in which a position without turns is written. Its dataclasses are its forms."""

from __future__ import annotations

from typing import Annotated

from adjudicator.kit.shapes import Among, between

LARGEST = 10**6

Name = Annotated[str, Among("players")]
Whole = Annotated[int, between(0, LARGEST)]
Signed = Annotated[int, between(-LARGEST, LARGEST)]
Positive = Annotated[int, between(1, LARGEST)]
Amount = Annotated[float, between(0, LARGEST)]
