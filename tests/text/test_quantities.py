import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inforce.text.quantities import find_quantities
from inforce.text.quantities.units import OPENING_WORDS, words_in


def one(text):
    (quantity,) = find_quantities(text)
    return quantity


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("18 minutes", "1080 seconds"),
        ("1h30m", "for an hour and a half"),
        ("TIMEOUT_MS=500", "half a second"),
        ("LIMIT_PER_MINUTE = 100", "100 requests"),
        ("net 30", "thirty (30) days"),
        ("12 months", "annually"),
        ("twice a year", "every 6 months"),
        ("5 business days", "one week"),
        ("2 GB", "2048 MB"),
        ("2 GB", "2000 MB"),
        ("$1,200", "1.2k USD"),
        ("5 cents", "$0.05"),
        ("$10 a month", "$120/yr"),
        ("10 rps", "600 requests per minute"),
        ("25%", "0.25"),
        ("150 basis points", "1,5 per cent"),
        ("two hundred and fifty", "250"),
        ("2pm", "14:00"),
        ("quarter to ten", "9:45"),
        ("0 5 * * *", "5 a.m."),
        ("March 3rd, 2027", "2027-03-03"),
        ("3 March", "2027-03-03"),
        ("3/4/2027", "3 April 2027"),
        ("Mon-Fri", "Monday to Friday"),
        ("2 kg", "2000 g"),
    ],
)
def test_one_value_in_two_spellings(a, b):
    assert one(a).equals(one(b))
    assert one(b).equals(one(a))
    assert not one(a).excludes(one(b))


@pytest.mark.parametrize(
    ("a", "b", "excluded"),
    [
        ("43 minutes", "16 min", True),
        ("at least 8", "at least 12", True),
        ("up to $50", "no more than $75", True),
        ("at least 5", "at most 3", True),
        ("between 100 and 500", "2000", True),
        ("Python 3.9", "Python 3.11", True),
        ("at least 7 days", "at most 31 days", False),
        ("under $40k", "$32,000", False),
        ("Node 18 or newer", "Node 22", False),
        ("Python 3.11", "v3.11.7", False),
        ("at least once a year", "every 90 days", False),
        ("by 30 September", "12 August", False),
        ("$50", "€60", False),
        ("30 minutes", "30 MB", False),
    ],
)
def test_exclusion(a, b, excluded):
    assert one(a).excludes(one(b)) is one(b).excludes(one(a)) is excluded


@pytest.mark.parametrize(
    ("text", "bound"),
    [
        ("Never keep them longer than 31 days", "ceiling"),
        ("Keep them longer than 31 days", "floor"),
        ("We support Python back to 3.9", "floor"),
        ("Go back to 30 minutes", "exact"),
        ("The maximum size of an upload is 5 MB", "ceiling"),
        ("Use 5 MB as the upload limit", "ceiling"),
        ("There is a cap; the default is 5 MB", "exact"),
        ("Ask no later than 2 weeks before launch", "floor"),
        ("width -> 320", "exact"),
        ("3-5 business days", "range"),
    ],
)
def test_bounds(text, bound):
    assert one(text).bound == bound


@pytest.mark.parametrize("text", ["p95", "SHA-256", "issue #42", "no one may", "one of us", "annual leave", "we may"])
def test_digits_and_words_that_measure_nothing(text):
    assert find_quantities(text) == []


def test_a_change_is_no_range():
    assert [found.text for found in find_quantities("Raise it from 30 to 60 seconds")] == ["30", "60 seconds"]


PIECES = [
    *sorted(OPENING_WORDS),
    *sorted(words_in("0 1 07 12 30 2027 1.5 1,000 9:30 3.11.7 ٣ ² - / _ = . % * to and past times m days")),
]


@settings(derandomize=True, max_examples=600, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(PIECES) | st.text(max_size=3), st.sampled_from([" ", " ", ""])), max_size=9))
def test_any_text_gives_ordered_spans_that_can_be_compared(pieces):
    text = "".join(piece + gap for piece, gap in pieces)
    found = find_quantities(text)
    ends = [end for quantity in found for end in (quantity.start, quantity.end)]
    assert ends == sorted(ends)
    for a in found:
        assert a.text == text[a.start : a.end]
        assert all(a.excludes(b) == b.excludes(a) and a.equals(b) == b.equals(a) for b in found)


def test_it_is_light_enough_for_the_hook():
    probe = "import sys, inforce.text.quantities; print({'dataclasses', 'typing', 'decimal'} & sys.modules.keys())"
    command = [sys.executable, "-S", "-c", f"import sys; sys.path = {sys.path!r}; {probe}"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip() == "set()"


def test_an_adverb_after_a_number_is_no_unit():
    assert [each.unit for each in find_quantities("make it 10 instead, or 12 again, with 3 workers")] == [
        "",
        "",
        "worker",
    ]
