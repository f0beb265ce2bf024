"""What the config tells the adapters."""

from __future__ import annotations

import re
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo


@dataclass(frozen=True, slots=True)
class ForumLayout:
    """CSS selectors. All but `post` and `next` are looked for inside a post."""

    post: str
    author: str
    text: str
    time: str
    time_format: str | None = None
    name: str | None = None
    private: str | None = None
    quote: str | None = None
    # The post element's attribute whose digits are the post's lasting number.
    id_attribute: str | None = None
    # The link to the thread's next page.
    next: str | None = None


@dataclass(frozen=True, slots=True)
class Options:
    timezone: tzinfo = UTC
    trust_rolls: bool = False
    # In place of the adapter's own: the element that wraps a roll, and the text inside it.
    roll_selector: str | None = None
    roll_pattern: re.Pattern[str] | None = None
    # Beside those: what the GM has confirmed as a roll, as `Typable.server_markup` names it.
    roll_markup: tuple[str, ...] = ()
    # A line that starts with this counts as bold.
    order_mark: str | None = None
    forum: ForumLayout | None = None
    # Whether 01-02-2026 is in February; None leaves it to the date's form.
    day_first: bool | None = None
    # When a saved page was served, for times like "Today, 12:00"; None is now.
    served: datetime | None = None
