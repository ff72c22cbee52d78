from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inforce.text.dates import find_dates


@settings(derandomize=True, database=None)
@given(
    st.dates(date(1990, 1, 1), date(2060, 1, 1)),
    st.sampled_from(
        [
            "%Y-%m-%d",
            "%Y/%m/%d",
            "%Y%m%d",
            "%d %B %Y",
            "%B %d, %Y",
            "%d-%b-%y",
            "%a, %d %b %Y",
            "%b. %d %Y",
            "%Y年%m月%d日",
        ]
    ),
)
def test_every_spelling_gives_the_same_day(day, spelling):
    assert [(written.first, written.last) for written in find_dates(day.strftime(spelling))] == [(day, day)]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("from 25/12/2026", "2026-12-25", "2026-12-25"),
        ("from 12/25/26", "2026-12-25", "2026-12-25"),
        ("04/04/2026", "2026-04-04", "2026-04-04"),
        ("am 3. März 2026", "2026-03-03", "2026-03-03"),
        ("in February 2028", "2028-02-01", "2028-02-29"),
        ("Q4 2026", "2026-10-01", "2026-12-31"),
    ],
)
def test_period_covered(text, first, last):
    (written,) = find_dates(text)
    assert (str(written.first), str(written.last)) == (first, last)


@pytest.mark.parametrize(
    ("text", "start"), [("1–30 June 2026", "2026-06-01"), ("15 December to 5 January 2027", "2026-12-15")]
)
def test_the_start_of_a_range_borrows_from_its_end(text, start):
    assert str(find_dates(text)[0].first) == start


@pytest.mark.parametrize("text", ["03/04/2026", "3.4.2026", "03-04-26"])
def test_an_ambiguous_date_has_two_readings_and_no_day(text):
    (written,) = find_dates(text)
    assert (written.ambiguous, written.first, len(written.meanings)) == (True, None, 2)


@pytest.mark.parametrize("text", ["10.1.2020.4", "v1.2.2026", "31 February 2026", "you may 12 times", "2026-13-01"])
def test_no_date(text):
    assert find_dates(text) == []
