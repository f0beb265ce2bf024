from datetime import UTC, datetime

import pytest

from parsers.board import UnreadableError
from parsers.times import read_time, stated_zone

NOW = datetime(2019, 5, 27, 9, 0, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("26 May 2019, 4:34 pm", "05-26 16:34"),
        ("26 May 2019, 12:05 am", "05-26 00:05"),
        ("26 May 2019 12:05:10 PM", "05-26 12:05"),
        ("by Agent 007 » Sun May 26th, 2019 4:34pm", "05-26 16:34"),
        ("May 6, 2019 at 4:34 p.m.", "05-06 16:34"),
        ("05-06-2019, 04:34 PM", "05-06 16:34"),
        ("26-05-2019, 16:34", "05-26 16:34"),
        ("06.05.2019 16:34", "05-06 16:34"),
        ("16:34, 06.05.19", "05-06 16:34"),
        ("2019-05-06T16:34:00", "05-06 16:34"),
        ("6 мая 2019 г., 16:34", "05-06 16:34"),
        ("Пн май 06, 2019 4:34 pm", "05-06 16:34"),
        ("Пнд 2019 Май 6 16:34:00", "05-06 16:34"),
        ("06/05/19 Пнд 16:34:00", "05-06 16:34"),
        ("06/05/19 Пнд 16:34:00 №5", "05-06 16:34"),
        ("19/05/06(Mon)16:34", "05-06 16:34"),
        ("Вчера, 16:34", "05-26 16:34"),
        ("Today, 08:15 AM", "05-27 08:15"),
        ("5 minutes ago", "05-27 08:55"),
    ],
)
def test_a_time_as_a_page_prints_it(text, wanted):
    assert f"{read_time(text, UTC, now=NOW):%Y-%m-%d %H:%M}" == f"2019-{wanted}"


def test_the_config_may_say_that_the_day_is_first():
    assert read_time("05-06-2019, 04:34 PM", UTC, day_first=True).month == 6


@pytest.mark.parametrize("text", ["", "16:34", "26 May 2019", "31.02.2019 10:00", "3 weeks ago"])
def test_no_part_of_a_time_is_made_up(text):
    with pytest.raises(UnreadableError):
        read_time(text, UTC, now=NOW)


@pytest.mark.parametrize(
    ("foot", "hours"),
    [
        ("All times are GMT. The time now is 05:23 AM.", 0),
        ("All times are UTC - 5 hours [ DST ]", -4),
        ("All times are GMT +5.5.", 5.5),
        ("Часовой пояс: UTC+03:00", 3),
    ],
)
def test_the_zone_that_a_forum_states(foot, hours):
    assert stated_zone(foot).utcoffset(None).total_seconds() == hours * 3600
