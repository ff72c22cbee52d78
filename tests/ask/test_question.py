import pytest
from hypothesis import given
from hypothesis import strategies as st

from inforce.ask.evidence import examine
from inforce.ask.hypothesis import as_statement
from inforce.ask.question import read_question
from inforce.ask.wanted import values_in
from inforce.core.claims import Claim


@pytest.mark.parametrize(
    ("question", "sentence", "value"),
    [
        ("How long is a sabbatical?", "After a $500 fee, a sabbatical lasts six weeks.", "six weeks"),
        ("How much is the bonus?", "The bonus for two hires is $3,000.", "$3,000"),
        ("How often are keys rotated?", "Keys of 256 bits are rotated every 90 days.", "90 days"),
        ("What's the card limit?", "The limit was £2,000 and is now £3,000.", "£3,000"),
        ("What do I get after 5 years?", "After 5 years you get $250.", "$250"),
        ("When is payday?", "Salaries are paid on the 25th.", "25th"),
    ],
)
def test_the_value_is_of_the_sort_that_the_question_wants(question, sentence, value):
    _, found = values_in(sentence, read_question(question).wanted, question)
    assert [quantity.text for quantity in found] == [value]


@pytest.mark.parametrize(
    ("question", "gist"),
    [
        ("I'm based in Spain. How long is probation?", "How long is probation?"),
        ("As a contractor, when are expenses due?", "when are expenses due?"),
        ("We're having a baby. How long is leave?", "We're having a baby. How long is leave?"),
    ],
)
def test_only_a_clause_that_places_the_asker_is_left_out_of_the_search(question, gist):
    read = read_question(question)
    assert (read.gist, read.situation) == (gist, question)


@pytest.mark.parametrize(
    ("question", "statement"),
    [
        ("How long is paternity leave?", "paternity leave is X."),
        ("What's the hotel limit?", "the hotel limit is X."),
        ("Who approves overtime?", "X approves overtime."),
        ("Can I work when ill?", "I can work when ill."),
    ],
)
def test_a_question_and_its_answer_make_a_statement(question, statement):
    assert as_statement(question, "X") == statement


pieces = st.sampled_from(["how long", "what", "is", "I'm in Spain", ", ", ". ", "?", "$5", "time off", "年假", "Who"])
texts = st.lists(pieces | st.text(max_size=8), max_size=10).map(" ".join)


@given(texts, texts)
def test_any_text_can_be_weighed_against_any_question(question, sentence):
    read = read_question(question)
    candidate = examine(read, Claim(id="a", quote=sentence, statement=sentence))
    assert 0 <= candidate.signs["covered"] <= 1 + 1e-9
    assert as_statement(read.asking, "X").endswith(".")
