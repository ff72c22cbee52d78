import pytest
from hypothesis import given
from hypothesis import strategies as st

from inforce.capture.finding import find_decisions
from inforce.capture.turn import passages
from inforce.core.documents import LONGEST_QUOTE
from tests.capture.labelled import recall_and_precision, shared_turns, turns

DECISION = "Decision: the rollback window is 43 minutes."
WINDOW = "The production rollback window is 43 minutes."


def statements(text, role="user", earlier=()):
    return [wording.statement for wording in find_decisions(text, role, earlier)]


def test_figures():
    recall, precision = recall_and_precision(shared_turns())
    assert recall >= 0.90
    assert precision >= 0.95


def test_figures_on_held_out_turns():
    recall, precision = recall_and_precision(turns("held_out"))
    assert recall >= 0.85
    assert precision >= 0.92


def test_figures_without_models(no_models):
    recall, precision = recall_and_precision(shared_turns() + turns("held_out"))
    assert recall >= 0.80
    assert precision >= 0.90


@pytest.mark.parametrize("tag", ["task-notification", "hook_context", "system-reminder", "inforce"])
def test_injected_text_is_never_captured(tag):
    assert statements(f'<{tag} id="1">\n<{tag}>x</{tag}>\n{DECISION}\n</{tag}>') == []
    assert statements(f"<{tag}>\n{DECISION}") == []
    assert statements(f"<{tag}>Decision: fees are $5.</{tag}>{DECISION}") == ["The rollback window is 43 minutes."]


@pytest.mark.parametrize(
    "frame", ["```\n{}\n```", "~~~text\n{}", "> {}", "    {}", "ERROR {}", "Translate this:\n\n{}"]
)
def test_pasted_text_is_not_captured(frame):
    assert statements(frame.format("All deploys must be approved from now on.")) == []


def test_an_agent_does_not_decide_by_repeating():
    said = "Understood, the production rollback window will be {} minutes from now on."
    told = f"<inforce>\n- {WINDOW}\n</inforce>"
    assert statements(said.format(43), "assistant", [WINDOW]) == statements(said.format(43), "assistant", [told]) == []
    assert statements(said.format(16), "assistant", [WINDOW])
    assert statements(said.format(43), "assistant", ["Should the production rollback window be 43 minutes?"])
    assert statements("That is on hold: inforce found a conflict. " + said.format(16), "assistant") == []


@pytest.mark.parametrize(
    ("earlier", "text", "statement"),
    [
        ([WINDOW], "Make it 16", "The production rollback window is 16 minutes."),
        ([WINDOW, "Done. I updated 2 files."], "no wait, 16", "The production rollback window is 16 minutes."),
        ([WINDOW, "Make it 16."], "No, make it 1 hour.", "The production rollback window is 1 hour."),
        ([WINDOW], "Change it to 16, not 43.", "The production rollback window is 16 minutes, not 43."),
        ([WINDOW], "Make the window 16 and update the runbook.", "The production rollback window is 16 minutes."),
        (["Is the rollback window 20 or 30 minutes?"], "Make it 16.", "The rollback window is 16 minutes."),
        (["How long do you want the trial period to be?"], "Let's go with 21 days.", "The trial period is 21 days."),
        (["I've set the upload limit to 1,000 files."], "bump it to 2,500", "The upload limit is 2,500 files."),
        (["The lock timeout is 9 seconds by default."], "Make it 5.", "The lock timeout is 5 seconds by default."),
        (
            ["The lock timeout is 9 seconds by default."],
            "In the EU, make it 5.",
            "The lock timeout is 5 seconds in the EU.",
        ),
        (["We'll use PostgreSQL for the ledger."], "Actually, use MySQL instead.", "We'll use MySQL for the ledger."),
        (["Shall I set the retention period to 60 days?"], "Yes, do it.", "The retention period is 60 days."),
        ([], "The rollback window is too long at 43 minutes. Make it 16.", "The rollback window is 16 minutes."),
    ],
)
def test_a_follow_up_takes_its_subject_from_before(earlier, text, statement):
    assert statements(text, earlier=earlier) == [statement]


@pytest.mark.parametrize(
    ("earlier", "text"),
    [
        ([], "Make it 16"),
        ([WINDOW, "Write a function that returns 5 items."], "Make it 16"),
        ([WINDOW, "Fix the padding on the header."], "Make it 16"),
        (["The trial period is 14 days. The grace period is 3 days."], "Make it 16"),
        ([WINDOW], "Could we make it 16?"),
        ([WINDOW], "maybe make it 16"),
        (["Shall I run the 3 failing tests?"], "yes"),
    ],
)
def test_a_doubtful_follow_up_is_passed_over(earlier, text):
    assert statements(text, earlier=earlier) == []


def test_a_follow_up_replaces_the_sessions_own_decision(make_workspace):
    workspace = make_workspace()
    workspace.capture(WINDOW, session="a")
    workspace.capture("Actually, make it 16.", session="a")
    assert {claim.statement: claim.state for claim in workspace.claims()} == {
        WINDOW: "superseded",
        "The production rollback window is 16 minutes.": "proposed",
    }


def test_renames():
    [rename] = find_decisions("Thanks. We're renaming Project Heron to Atlas. Can you fix the docs?", "user", [])
    assert (rename.kind, rename.old, rename.new) == ("rename", "Project Heron", "Atlas")
    assert statements("Rename the `tmp` variable to `buffer`.") == []
    assert statements("I renamed `tmp` to `buffer`.", "assistant") == []


def test_the_end_of_a_huge_turn_is_read():
    assert statements("The job ran and the row was read.\r\n" * 5000 + DECISION) == [
        "The rollback window is 43 minutes."
    ]


PIECES = [
    "\n",
    "\n\n",
    "- ",
    "1. ",
    "# ",
    "|",
    "```",
    "**",
    ": ",
    ". ",
    "?",
    "<inforce>",
    "make it 16",
    DECISION,
    " in the EU ",
]
messy = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=12).map("".join)


@given(messy, messy, st.sampled_from(["user", "assistant"]))
def test_any_turn_is_read_and_quoted_verbatim(text, before, role):
    for found in [*passages(text), *find_decisions(text, role, [before])]:
        assert 0 < len(found.quote) <= LONGEST_QUOTE
        assert all(word in text for word in found.quote.split())


def test_a_declared_decision_is_captured_whatever_its_subject():
    assert statements("We decided that the lunch break is 43 minutes.") == ["The lunch break is 43 minutes."]
    assert statements("I've decided that I need 10 minutes for a coffee.") == []
