import pytest
from hypothesis import given
from hypothesis import strategies as st

from inforce.register.excerpts import readable
from inforce.register.highlights import changed, differing, naming, parts


def marked(text, spans):
    return [part.text for part in parts(text, spans) if part.marked]


@pytest.mark.parametrize(
    ("text", "rival", "reason", "expected"),
    [
        ("Keep 3 copies for 30 days.", "Keep 3 copies for 90 days.", "", ["30 days"]),
        ("Wait 1 hour, and retry 5 times.", "Wait 60 minutes, and retry 2 times.", "", ["5"]),
        ("🔒 Passwords last 90 days.", "Passwords last 1 year.", "", ["90 days"]),
        ("We use Amazon SQS for the job queue.", "We use Redis for the job queue.", "", ["Amazon SQS"]),
        ("Contractors must not access production.", "Contractors may access production.", "", ["must not"]),
        ("Contractors may access production.", "Contractors must not access production.", "", ["may"]),
        ("After long debate the queue is Kafka.", "The queue is Redis.", '"Kafka" against "Redis"', ["Kafka"]),
        ("Everyone works remotely.", "The office is mandatory.", "", []),
    ],
)
def test_only_what_differs_is_marked(text, rival, reason, expected):
    assert marked(text, differing(text, [rival], reason)) == expected


def test_a_value_is_marked_when_any_rival_has_another():
    text = "Logs are kept for 30 days."
    assert marked(text, differing(text, [text, "Logs are kept for 7 days."])) == ["30 days"]
    assert differing(text, [text]) == differing(text, []) == []


def test_an_edit_marks_every_change_and_a_rename_both_names():
    text = "A release should have a note!"
    assert marked(text, changed(text, "A release must have a note.")) == ["should", "!"]
    text = "Falcon is now Falcon Edge."
    assert marked(text, naming(text, "Falcon", "Falcon Edge")) == ["Falcon", "Falcon Edge"]


@pytest.mark.parametrize(
    ("before", "after"),
    [("हिन्दी", "हिन्दू"), ("cafe\u0301s", "cafe\u0301"), ("3.11", "3.12"), ("C++", "C#"), ("a_b", "a_c")],
)
def test_an_edit_marks_whole_words(before, after):
    text = f"Use {after} here."
    assert marked(text, changed(text, f"Use {before} here.")) == [after]


def test_markup_is_dropped_but_tags_are_kept():
    assert readable("Keep **30\n days** of [logs](logs.md).") == "Keep 30 days of logs."
    assert readable("Use <strong>, never <b>.") == "Use <strong>, never <b>."


sentences = st.lists(st.sampled_from(["30", "days", "not", "C++", "$5", ".", "é", "日志", "🔒", " ", "  "])).map(
    "".join
)


@given(sentences, sentences)
def test_marks_never_change_the_text(text, other):
    for spans in (differing(text, [other]), changed(text, other), naming(text, "days", "not days")):
        assert "".join(part.text for part in parts(text, spans)) == text
