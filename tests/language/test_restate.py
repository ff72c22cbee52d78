import pytest
from hypothesis import given
from hypothesis import strategies as st

from inforce.core.documents import Passage
from inforce.documents.reader import read
from inforce.language.restate import restate
from inforce.language.restatement_guard import objection


@pytest.mark.parametrize(
    ("markdown", "statement"),
    [
        ("Use the [travel form](https://example.com/f) **first**.", "Use the travel form first."),
        ("The rollback window is fixed. It is 43 minutes.", "The rollback window is 43 minutes."),
        ("We offer a meal allowance. It's $40 a day.", "The meal allowance is $40 a day."),
        ("In the EU, the window is longer. It is 43 minutes.", "In the EU, the window is 43 minutes."),
        ("Access tokens are signed. They expire after 10 minutes.", "Access tokens expire after 10 minutes."),
        ("You must never:\n\n- share passwords", "You must never: share passwords"),
        ("For contractors:\n\n- Leave is 10 days.", "For contractors: Leave is 10 days."),
        ("| Setting | Value |\n|--|--|\n| Rollback window | 43 minutes |", "Rollback window: 43 minutes"),
        ("| Plan | Seats | Price |\n|--|--|--|\n| Free | 3 | - |", "Plan: Free; Seats: 3"),
        ("# Guide\n\n## Uploads\n\nThe limit is 10 MB.", "Uploads: The limit is 10 MB."),
        ("# FAQ\n\nHow big may a video be? Up to 10 MB.", "How big may a video be? Up to 10 MB."),
        ("The window is fixed. It is wise to ask first.", "It is wise to ask first."),
        ("Employees must keep receipts. They must be itemised.", "They must be itemised."),
        ("The window is longer in the EU. It is 43 minutes.", "It is 43 minutes."),
        ("The window is fixed.\n\nIt is 43 minutes.", "It is 43 minutes."),
        ("Some notes:\n\n- Leave is 10 days.", "Leave is 10 days."),
        ("# Guide\n\n## Uploads\n\nVideos are limited to 10 MB.", "Videos are limited to 10 MB."),
    ],
)
def test_restates_the_last_sentence_or_leaves_it(markdown, statement):
    document = read(markdown.encode(), "page.md")
    previous, passage = [None, *document.passages][-2:]
    restated, context = restate(passage, previous, document.header.title)
    assert restated == statement
    assert objection(restated, [passage.quote, *context]) is None


texts = (
    st.lists(
        st.sampled_from(["It", "IT'S", "They", "is", "5", "|", " | ", ":", "The cap", "`"]) | st.text(max_size=3),
        min_size=1,
    )
    .map(" ".join)
    .filter(str.strip)
)


@given(texts, texts, texts)
def test_any_passage_gets_a_statement(quote, before, lead):
    assert restate(Passage(quote=quote, line=2, lead=lead), Passage(quote=before, line=1), lead)[0]
