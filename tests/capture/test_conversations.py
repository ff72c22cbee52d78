"""What a turn means after the turns before it: follow-ups, answers, changes of mind and repeats."""

import pytest

from inforce.capture import picked_options
from inforce.capture.queued_turns import capture_turn
from inforce.ledger.checkout import Checkout

WINDOW = "The production rollback window is 43 minutes."
PAGE = "the max page size is 100"
AGENT = "agent: "


@pytest.fixture
def workspace(make_workspace):
    return make_workspace()


def say(workspace, *turns, session="a"):
    """The statements captured from the last turn."""
    for turn in turns:
        role = "assistant" if turn.startswith(AGENT) else "user"
        claims = workspace.capture(turn.removeprefix(AGENT), role, session)
    return [claim.statement for claim in claims]


def in_force(workspace):
    return [claim.statement for claim in workspace.claims() if claim.state == "proposed"]


@pytest.mark.parametrize(
    ("turns", "statement"),
    [
        ([WINDOW, "Make it 16"], "The production rollback window is 16 minutes."),
        ([WINDOW, "agent: Done. I updated 2 files.", "no wait, 16"], "The production rollback window is 16 minutes."),
        ([WINDOW, "Make it 16.", "No, make it 1 hour."], "The production rollback window is 1 hour."),
        ([WINDOW, "Change it to 16, not 43."], "The production rollback window is 16 minutes, not 43."),
        ([WINDOW, "hmm no, go back to 30"], "The production rollback window is 30 minutes."),
        ([WINDOW, "Make the window 16 and update the runbook."], "The production rollback window is 16 minutes."),
        ([PAGE, "agent: I set the page size to 100.", "thanks", "hmm no make it 200"], "The max page size is 200."),
        ([PAGE, "Hmm, that's a bit too low for us. Make it 200."], "The max page size is 200."),
        ([PAGE, "change of plan, make it 200"], "The max page size is 200."),
        ([PAGE, "scrap that, make it 200"], "The max page size is 200."),
        ([f"{WINDOW} No wait, make it 16."], "The production rollback window is 16 minutes."),
        (["agent: Is the rollback window 20 or 30 minutes?", "Make it 16."], "The rollback window is 16 minutes."),
        (["agent: Is the rollback window 20 or 30 minutes?", "30 minutes"], "The rollback window is 30 minutes."),
        ([PAGE, "agent: I changed 2 files and added 3 tests.", "no, make it 20"], "The max page size is 20."),
        (["agent: How long do you want the trial period to be?", "21 days"], "The trial period is 21 days."),
        (["agent: I've set the upload limit to 1,000 files.", "bump it to 2,500"], "The upload limit is 2,500 files."),
        (["The lock timeout is 9 seconds by default.", "Make it 5."], "The lock timeout is 5 seconds by default."),
        (["We'll use PostgreSQL for the ledger.", "Actually, use MySQL instead."], "We'll use MySQL for the ledger."),
        (["We'll use Redis for jobs.", "no, use SQS, not Redis"], "We'll use SQS for jobs, not Redis."),
        (["We'll use Redis for jobs.", "hmm no, SQS instead"], "We'll use SQS for jobs."),
        (["We'll use Redis for jobs.", "actually, switch to SQS"], "We'll use SQS for jobs."),
        (["We'll use Redis for jobs.", "actually, switch to kafka"], "We'll use kafka for jobs."),
        (["We'll use npm for installs.", "actually, switch to pnpm"], "We'll use pnpm for installs."),
        (["We'll use tabs for indents.", "actually, use spaces"], "We'll use spaces for indents."),
        (["Decision: max retries is 7.", "Correction: max retries is 9."], "max retries is 9."),
        (["agent: Shall I set the retention period to 60 days?", "Yes, do it."], "The retention period is 60 days."),
        (["The rollback window is too long at 43 minutes. Make it 16."], "The rollback window is 16 minutes."),
    ],
)
def test_a_follow_up_takes_its_subject_and_is_all_that_stays_in_force(workspace, no_models, turns, statement):
    assert say(workspace, *turns) == [statement]
    assert in_force(workspace) == [statement]


def test_the_model_follows_a_change_in_other_words(workspace):
    assert say(workspace, PAGE, "ugh, 250 would be saner actually, go with that") == ["The max page size is 250."]


def test_a_change_for_one_scope_leaves_the_default_in_force(workspace, no_models):
    say(workspace, "The lock timeout is 9 seconds by default.", "In the EU, make it 5.")
    assert in_force(workspace) == [
        "The lock timeout is 9 seconds by default.",
        "The lock timeout is 5 seconds in the EU.",
    ]


@pytest.mark.parametrize(
    "turns",
    [
        ["Write a function that returns 5 items.", "Make it 16"],
        ["Fix the padding on the header.", "Make it 16"],
        ["Fix the padding on the header.", "scrap that"],
        ["agent: I can do:\n1. the docs\n2. the tests\nWhich one?", "2"],
        ["agent: How many rows do you want in the sample?", "16"],
        ["agent: Shall I run the 3 failing tests?", "yes"],
        ["agent: Done. I also made the sidebar 300px wide.", "hmm no make it 200"],
        ["agent: Done. I'll run the tests with 4 workers.", "no, make it 2"],
        ["agent: Done. Now I'll start on the views.", "scrap that"],
        ["2"],
        ["maybe make it 16"],
        ["make it faster"],
        ["the build took 16 minutes"],
        ["scrap that file and start again"],
        ["forget what I said about the logo"],
    ],
)
def test_unrelated_text_changes_nothing(workspace, turns):
    assert say(workspace, WINDOW, *turns) == []
    assert in_force(workspace) == [WINDOW]


@pytest.mark.parametrize(
    "turns",
    [
        ["Decision: the retry limit is 7.", "sorry, port should be 9000"],
        ["Decision: the retry limit is 7.", "no, I meant issue 12"],
        ["Decision: the retry limit is at least 7.", "Correction: the retry limit is at most 9."],
        ["We'll use Redis for jobs.", "no wait, make it blue"],
        ["We'll use Redis for jobs.", "use pnpm instead of npm"],
        ["We'll use Redis for jobs.", "actually, switch to main"],
        ["We'll use Redis for jobs.", "no wait, switch to HEAD"],
        ["We'll use Redis for jobs.", "actually, use grep"],
        ["We'll use pnpm for installs.", "actually use develop instead"],
        ["Decision: use tabs for indents.", "no, change to fix-login instead"],
        ["We'll use Redis for jobs.", "agent: Shall I search with rg or find?", "no, use grep"],
        ["We'll use Redis for jobs. Now find all the call sites.", "actually use grep instead"],
        ["Never use moment for dates.", "change of plan, never use dayjs for dates"],
    ],
)
def test_a_correction_of_something_else_leaves_the_decision_in_force(workspace, turns):
    say(workspace, *turns)
    assert workspace.claims()[0].state == "proposed"


def test_a_later_session_changes_a_choice_in_a_whole_sentence(workspace, no_models):
    say(workspace, "Always use pnpm for installs.", "Always use Vitest for tests.")
    say(workspace, "Change of plan. Use bun for installs.", session="b")
    assert in_force(workspace) == ["Always use Vitest for tests.", "Use bun for installs."]


@pytest.mark.parametrize(
    ("rule", "change"),
    [
        ("Always use ruff for formatting.", "change of plan, black instead of ruff"),
        ("Always use ruff for formatting.", "actually let's use black instead of ruff"),
        ("Decision: max retries is 3.", "hmm no, make max retries 5"),
        ("Never squash commits on merge.", "I changed my mind. Always squash commits on merge."),
    ],
)
def test_a_later_session_reverses_a_rule_with_no_hold(workspace, rule, change):
    say(workspace, rule)
    assert say(workspace, change, session="b") == in_force(workspace)
    assert len(in_force(workspace)) == 1 and not workspace.conflicts()


@pytest.mark.parametrize("words", ["no, use npm instead of pnpm", "change of plan, never commit the installs folder"])
def test_a_later_session_that_speaks_of_something_else_leaves_a_rule(workspace, words):
    say(workspace, "Always use pnpm for installs.")
    say(workspace, words, session="b")
    assert workspace.claims()[0].state == "proposed"


def test_a_follow_up_that_fits_two_decisions_or_none_is_passed_over(workspace, no_models):
    assert say(workspace, "The trial period is 14 days. The grace period is 3 days.", "Make it 16") == []
    assert say(workspace, WINDOW, session="b")
    assert say(workspace, "Make it 16", session="c") == say(workspace, "scrap that", session="c") == []
    assert say(workspace, f"{PAGE}. Now give the header 12 more pixels.", "Make it 16", session="d") == []
    assert len(in_force(workspace)) == 4


def test_a_later_session_changes_a_decision_by_naming_it(workspace, no_models):
    say(workspace, WINDOW)
    said = say(workspace, "change of plan, make the rollback window 16", session="b")
    assert said == ["The production rollback window is 16 minutes."]


@pytest.mark.parametrize("words", ["scrap that", "Hmm no, scratch that.", "eh, forget i said that"])
def test_a_decision_is_taken_back_and_returns_when_said_again(workspace, words):
    assert say(workspace, WINDOW, "agent: Understood.", words) == []
    assert in_force(workspace) == []
    say(workspace, WINDOW, session="b")
    assert [claim.state for claim in workspace.claims()] == ["proposed"]


@pytest.mark.parametrize("words", ["forget what I said about the rollback window", "scrap the rollback window rule"])
def test_a_later_session_takes_back_a_decision_by_naming_it(workspace, words):
    say(workspace, WINDOW, PAGE)
    say(workspace, words, session="b")
    assert in_force(workspace) == [PAGE]


def test_neither_an_agent_nor_a_turn_takes_back_what_is_not_theirs(workspace, no_models):
    say(workspace, WINDOW, "agent: Scratch that.")
    assert in_force(workspace) == [WINDOW]
    workspace.accept(workspace.claims()[0].id)
    say(workspace, "scrap that")
    assert [claim.state for claim in workspace.claims()] == ["accepted"]


def test_a_rule_said_again_is_one_claim_and_is_renewed(workspace, no_models):
    [first] = workspace.capture("Always use uv for installs.", session="a")
    [again] = workspace.capture("again, always use uv for installs!!", session="b")
    assert (again.id, again.quote, again.times_said) == (first.id, first.quote, 2)
    assert again.recorded > first.recorded
    assert len(workspace.claims()) == 1


def test_one_value_for_two_subjects_is_two_claims(workspace):
    for subject in ("rollback window", "session timeout"):
        workspace.capture(f"We decided that the {subject} is 43 minutes.", session=subject)
    assert [claim.times_said for claim in workspace.claims()] == [1, 1]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (WINDOW, WINDOW.replace("43", "16")),
        (WINDOW, WINDOW.replace("production", "staging")),
        ("Always use tabs, not spaces.", "Always use spaces, not tabs."),
        ("Always squash merges.", "Never squash merges."),
    ],
)
def test_a_different_rule_is_no_repeat(workspace, first, second):
    say(workspace, first)
    assert say(workspace, second, session="b") == [second]


QUESTIONS = """A few questions first:

1. Should sessions be stored in Redis or in Postgres?
2. Do you want me to run the tests now?
3. **Which queue should the mailer use?**
   a) SQS
   b) RabbitMQ
"""


def test_numbered_answers_take_their_subjects_from_the_questions(workspace):
    assert say(workspace, AGENT + QUESTIONS, "1. the former\n2. yes\n3. b") == [
        "Sessions should be stored in Redis.",
        "The mailer should use RabbitMQ as the queue.",
    ]


@pytest.mark.parametrize("answer", ["1 postgres\n2 yes\n3 b", "#1: the latter, #3: b", "1) the latter 3B"])
def test_answers_are_numbered_in_many_ways_and_a_later_list_is_no_question(workspace, answer):
    assert say(workspace, f"{AGENT}{QUESTIONS}\nNext steps:\n1. Add the model\n2. Add the view", answer) == [
        "Sessions should be stored in Postgres.",
        "The mailer should use RabbitMQ as the queue.",
    ]


@pytest.mark.parametrize(
    ("question", "answer", "statement"),
    [
        ("Should the log be JSON lines or CSV?", "the latter", "The log is CSV."),
        ("Should we use GitHub Actions or Buildkite?", "the former", "We use GitHub Actions."),
        ("Should we use OAuth or API keys?", "the former", "We use OAuth."),
        ("Should notes be kept in the store or in a plain file?", "the former", "Notes should be kept in the store."),
        ("Should mail be sent eagerly or lazily?", "the latter", "Mail should be sent lazily."),
        ("Should we use local storage or cookies?", "the latter", "Should we use local storage or cookies? cookies"),
        ("Should we use short or long timeouts?", "the former", None),
    ],
)
def test_a_side_of_a_question_is_taken_whole(question, answer, statement):
    statements = [
        picked_options.worded(each).statement for each in picked_options.answers_in(f"1. {answer}", f"1. {question}")
    ]
    assert statements == ([statement] if statement else [])


@pytest.mark.parametrize(("labels", "answer"), [("12", "2 please"), ("12", "let's go with option 2"), ("AB", "b")])
def test_a_label_picks_from_the_agents_list(workspace, labels, answer):
    options = f"\n{labels[0]}. MySQL\n{labels[1]}. **PostgreSQL** - the team knows it"
    said = say(workspace, f"{AGENT}Which database should the orders service use?{options}", answer)
    assert said == ["The orders service should use PostgreSQL as the database."]


@pytest.mark.parametrize("models", ["on", "off"])
def test_a_pick_in_the_question_dialog_is_the_persons_decision(workspace, monkeypatch, models):
    if models == "off":
        monkeypatch.setenv("INFORCE_MODELS", "off")
    checkout = Checkout.open(workspace.root)
    pick = "Which database should the orders service use?\nPostgreSQL (Recommended)"
    [claim] = capture_turn(checkout, pick, "pick", "a", ())
    assert (claim.quote, claim.speaker) == ("PostgreSQL", "person")
    assert claim.statement == "The orders service should use PostgreSQL as the database."
    assert capture_turn(checkout, "Should I push the branch now?\nYes", "pick", "a", ()) == []


@pytest.mark.parametrize(
    ("question", "answer", "change", "new"),
    [
        ("Which test runner do you want for the frontend?", "Vitest", "change of plan, use Jest", "Jest"),
        ("How many retries should the uploader make?", "3", "hmm no make it 5", "5"),
    ],
)
def test_a_pick_that_is_stated_with_its_question_can_be_changed(workspace, question, answer, change, new):
    workspace.capture(f"{question}\n{answer}", "pick", "a")
    assert say(workspace, change) == in_force(workspace) == [f"{question} {new}."]


def test_a_name_replaces_no_yes_or_no(workspace):
    [claim] = workspace.capture("Should rejected outputs be kept on disk?\nNo", "pick", "a")
    say(workspace, "actually use Redis instead")
    assert claim.statement in in_force(workspace)
