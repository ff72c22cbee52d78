from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inforce.ask.candidates import Candidate
from inforce.ask.question import read_question
from inforce.ask.relations import differ
from inforce.core.claims import Claim


def answers(question, *sentences):
    return [Candidate(read_question(question), Claim(id=text, quote=text, statement=text), 0.0) for text in sentences]


@pytest.mark.parametrize(
    ("question", "one", "other", "expected"),
    [
        ("How long is a sabbatical?", "After a $500 fee, it lasts six weeks.", "It lasts 42 days.", False),
        ("How long is a sabbatical?", "After a $500 fee, it lasts six weeks.", "It lasts eight weeks.", True),
        ("What's the card limit?", "The limit was £2,000 and is now £3,000.", "The limit is £2,000.", True),
        ("What do I get after 5 years?", "After 5 years you get $250.", "Five years earn $300.", True),
        ("Which database do we use?", "We use PostgreSQL.", "The database is MySQL.", True),
        ("Who approves overtime?", "It is approved by your manager.", "It is approved by the director.", True),
        ("What do I log in with?", "Staff log in with a hardware key.", "Staff log in with a password.", True),
        ("Which database do we use?", "We use PostgreSQL.", "PostgreSQL runs on RDS.", False),
    ],
)
def test_two_answers_differ_by_the_value_that_is_asked_for(no_models, question, one, other, expected):
    assert differ(*answers(question, one, other)) is expected


@pytest.mark.parametrize(
    ("question", "subject"),
    [
        ("I'm based in Spain. How long is probation?", "How long is probation?"),
        ("As a contractor, when are expenses due?", "when are expenses due?"),
        ("We're having a baby. How long is leave?", "We're having a baby. How long is leave?"),
    ],
)
def test_only_a_clause_that_places_the_asker_is_left_out_of_the_search(question, subject):
    read = read_question(question)
    assert (read.subject, read.situation) == (subject, question)


@pytest.mark.parametrize(
    ("question", "subject", "day"),
    [
        ("What was the limit in 2024?", "What is the limit?", date(2024, 12, 31)),
        ("As of 3 March 2025, what was the limit?", "what is the limit?", date(2025, 3, 3)),
        ("What was the limit in February 2024?", "What is the limit?", date(2024, 2, 29)),
        (f"What is the limit in {date.today().year}?", "What is the limit?", date.today()),
        ("Do we split files in 2048 byte chunks?", "Do we split files in 2048 byte chunks?", None),
        ("Is the 2024 edition allowed?", "Is the 2024 edition allowed?", None),
    ],
)
def test_a_date_in_the_question_is_the_day_asked_about(question, subject, day):
    read = read_question(question)
    assert (read.subject, read.day) == (subject, day)


pieces = st.sampled_from(["how long", "what", "is", "I'm in Spain", ", ", ". ", "?", "$5", "time off", "年假", "Who"])
texts = st.lists(pieces | st.text(max_size=8), max_size=10).map(" ".join)


@given(texts, texts, texts)
def test_whether_two_answers_differ_does_not_depend_on_their_order(question, one, other):
    a, b = answers(question, one, other)
    assert differ(a, b) == differ(b, a)
