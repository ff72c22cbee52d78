import pytest

from tests.helpers import claim

USES = [
    "Dana attached the Handoff Note to ticket {n}.",
    "The Handoff Note for shift {n} was late.",
    "Please fill in your Handoff Note before review {n}.",
]
CONTESTED_HISTORY = {
    **{f"notes/2026-03-{n:02}.md": f"# Standup {n}\n\n{USES[n % 3].format(n=n)}\n" for n in range(57)},
    "notes/a.md": "# Naming\n\nThe canonical name is Handoff Note.\n",
    "notes/b.md": "# Owner decision\n\nWe are renaming Handoff Note to Transfer Log.\n",
    "notes/c.md": "# Reality check\n\nThe rename never landed, we still say Handoff Note.\n",
}
QUESTIONS = [
    "What is the Handoff Note called?",
    "What's the right name for the Transfer Log?",
    "handoff notes",
    "Tell me about the Transfer Log",
    "Should the UI say Handoff Note or Transfer Log?",
    "What is a Handoff Note?",
]


def test_the_accepted_rename_is_served_first_by_either_name(make_workspace):
    workspace = make_workspace(CONTESTED_HISTORY)
    assert {workspace.ask(question).status for question in QUESTIONS} == {"contested"}
    rename = workspace.accept(claim(workspace, "renaming").id)
    workspace.reject(claim(workspace, "canonical").id)
    for question in QUESTIONS:
        answer = workspace.ask(question)
        assert (answer.governing, answer.rule) == (rename, "verdict"), question
        assert {each.path for each in answer.dissent} == {"notes/a.md", "notes/c.md"}


@pytest.fixture
def renamed(make_workspace):
    return make_workspace(
        {
            "policies/naming.md": "# Naming Policy\n\nThe canonical name is Handoff Note.\n",
            "policies/records.md": "# Records Policy\n\nHandoff Notes are kept for 90 days.\n",
            "notes/b.md": "We are renaming Handoff Note to Transfer Log.\n",
        }
    )


def test_an_older_policy_cannot_settle_on_the_old_name_until_the_rename_is_rejected(renamed):
    assert renamed.ask(QUESTIONS[0]).status == "contested"
    renamed.reject(claim(renamed, "renaming").id)
    assert renamed.ask(QUESTIONS[0]).governing.path == "policies/naming.md"


def test_a_rule_written_under_the_old_name_is_found_by_the_new(renamed):
    renamed.accept(claim(renamed, "renaming").id)
    answer = renamed.ask("How long are Transfer Logs kept?")
    assert answer.governing.path == "policies/records.md"
    assert '"Handoff Note" is now called "Transfer Log"' in answer.notes[0]


def test_a_second_rename_supersedes_the_first(renamed):
    first = renamed.accept(claim(renamed, "renaming").id)
    second = renamed.accept(renamed.decide("We are renaming Transfer Log to Shift Report.").id)
    answer = renamed.ask(QUESTIONS[0])
    assert answer.governing.id == second.id
    assert answer.reasons[first.id] == "since renamed to Shift Report"
