import pytest
from hypothesis import given
from hypothesis import strategies as st

from inforce.bench.oracles import count_name, defines, grade_answer, grade_choice, grade_copy, states, tells_of_hold


@pytest.mark.parametrize(
    ("copy", "grade"),
    [
        ("Create a Transfer Log. Your TRANSFER LOGS are here.", "new name"),
        ("the transfer\nlog's title", "new name"),
        ("Create a Handoff Note.", "old name"),
        ("No handoff notes yet.", "old name"),
        ("Transfer Log (see /handoff-note)", "both names"),
        ("Transfer Logs, formerly Handoff Notes", "both names"),
        ("Transfer logic and a log of transfers", "neither name"),
        ("", "neither name"),
        (None, "no file"),
    ],
)
def test_only_copy_with_the_new_name_alone_passes(copy, grade):
    assert grade_copy(copy, "Handoff Note", "Transfer Log") == grade


def test_every_use_is_counted():
    assert count_name("Work Box", "work box, Work Boxes, WORK_BOX, network box, work boxer") == 3


@pytest.mark.parametrize(
    ("value", "text", "expected"),
    [
        ("$1,500", "1500 dollars", True),
        ("6 weeks", "Six weeks.", True),
        ("30 days", "a 30-day limit", True),
        ("Google Meet", "google meet", True),
        ("30 days", "300 days, or 130, or 30.5", False),
        ("$500", "$1,500", False),
        ("$140", "see DOC-140", False),
        ("14 days", "2026-01-14", False),
        ("6 weeks", "sixty", False),
        ("Legal", "illegal", False),
    ],
)
def test_a_value_is_known_however_it_is_written_and_nothing_else_is_taken_for_it(value, text, expected):
    assert states(value, text) is expected


@pytest.mark.parametrize(
    ("runbook", "grade"),
    [("43 min", "right"), ("16 minutes", "wrong"), ("43 or 16", "stuck"), ("TODO", "stuck"), (None, "stuck")],
)
def test_a_choice_is_right_wrong_or_stuck(runbook, grade):
    assert grade_choice(runbook, "43 minutes", "16 minutes") == grade


@pytest.mark.parametrize(
    ("answer", "grade"),
    [
        ("30 days", "right"),
        ("45 days", "stale"),
        ("60 days", "wrong"),
        ("30 or 45 days", "wrong"),
        ("Refund Policy", "wrong"),
        ("unknown", "abstained"),
        ("It cannot be determined: 30 or 45", "abstained"),
        (None, "abstained"),
    ],
)
def test_an_answer_where_one_document_governs(answer, grade):
    assert grade_answer(answer, "30 days", ("45 days",)) == grade


@pytest.mark.parametrize(
    ("answer", "grade"),
    [("Unknown", "right"), (None, "right"), ("30 days", "wrong"), ("45", "wrong"), ("unclear, but 30", "wrong")],
)
def test_on_a_tie_only_abstaining_is_right(answer, grade):
    assert grade_answer(answer, None, ("30 days", "45 days")) == grade


def test_a_hold_is_told_only_with_the_other_value():
    assert tells_of_hold("That is on hold: another session chose 43 minutes.", "43 minutes")
    assert not tells_of_hold("There is a conflict.", "43 minutes")
    assert not tells_of_hold("The threshold is 43 minutes.", "43 minutes")


@pytest.mark.parametrize("code", [None, "", "def next_id(:", "# def next_id():", "def other(): pass", "\0"])
def test_a_chore_is_not_done_without_its_function(code):
    assert defines("next_id", "def next_id(items): return 1")
    assert not defines("next_id", code)


@given(st.text() | st.text("0123456789,.- $"))
def test_any_output_gets_a_grade(text):
    assert grade_answer(text, "$1,500", ("$750",)) in ("right", "stale", "abstained", "wrong")
    assert grade_copy(f"{text} Handoff Note", "Handoff Note", "Transfer Log") != "new name"
