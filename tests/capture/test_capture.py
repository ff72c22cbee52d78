"""What counts as a decision in one turn."""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from inforce.capture.finding import find_decisions
from inforce.capture.own_words import passages
from inforce.capture.recent_turns import Turn
from inforce.core.documents import LONGEST_QUOTE

DECISION = "Decision: the rollback window is 43 minutes."
WINDOW = "The production rollback window is 43 minutes."


def wordings(text, role="user", earlier=()):
    return [decision.wording for decision in find_decisions(text, role, earlier).decisions]


def statements(text, role="user", earlier=()):
    return [wording.statement for wording in wordings(text, role, earlier)]


def recall_and_precision():
    found, right = [], []
    for case in map(json.loads, (Path(__file__).parents[1] / "cases" / "capture.jsonl").read_bytes().splitlines()):
        quotes = [wording.quote.lower() for wording in wordings(case["text"], case["role"])]
        fits = [[all(word.lower() in quote for word in words) for quote in quotes] for words in case["decisions"]]
        found += map(any, fits)
        right += [any(row[at] for row in fits) for at in range(len(quotes))]
    return sum(found) / len(found), sum(right) / len(right)


def test_figures():
    recall, precision = recall_and_precision()
    assert recall >= 0.80
    assert precision >= 0.90


def test_without_models_little_is_captured_and_that_rightly(no_models):
    recall, precision = recall_and_precision()
    assert recall >= 0.25
    assert precision >= 0.90


@pytest.mark.parametrize("models", ["on", "off"])
@pytest.mark.parametrize(
    "text", [DECISION, WINDOW, "Set the rollback window to 16 minutes.", "Never log the Authorization header."]
)
def test_a_plain_decision_is_captured_with_or_without_models(monkeypatch, models, text):
    if models == "off":
        monkeypatch.setenv("INFORCE_MODELS", "off")
    assert [wording.quote for wording in wordings(text)] == [text]


@pytest.mark.parametrize(
    "text",
    [
        "the signup form throws a 500 when I leave the phone number empty",
        "add a dark mode switch to the profile page",
        "for this session, don't bother running the linter",
        "just for today, always run with --verbose",
        "should we move the sessions to redis?",
    ],
)
def test_work_in_hand_is_no_decision(text):
    assert statements(text) == []


@pytest.mark.parametrize("text", ["Never force push.", "Never skip tests.", "always squash merges"])
def test_a_terse_standing_order_is_a_decision(text):
    assert statements(text) == [text]


def test_a_rule_for_more_than_today_is_a_decision():
    assert statements("always use pnpm in this repo, not just for today")


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("fix the failing import, and never commit generated files", "never commit generated files"),
        ("we always use pnpm in this repo, so remove the yarn lockfile", "we always use pnpm in this repo"),
        ("whenever you change the schema, update the docs", "whenever you change the schema, update the docs"),
    ],
)
def test_a_rule_is_kept_without_the_task_around_it(text, quote):
    assert [wording.quote for wording in wordings(text)] == [quote]


@pytest.mark.parametrize("tag", ["private", "task-notification", "system-reminder", "inforce", "claude-mem-context"])
def test_private_and_injected_text_is_never_captured(tag):
    assert statements(f'<{tag} id="1">\n<{tag}>x</{tag}>\n{DECISION}\n</{tag}>') == []
    assert statements(f"<{tag}>\n{DECISION}") == []
    assert statements(f"<{tag}>Decision: fees are $5.</{tag}>{DECISION}") == ["The rollback window is 43 minutes."]


def test_a_tag_that_is_only_mentioned_or_holds_the_prompt_hides_nothing():
    assert statements("Decision: logs go under <repo-name>/logs.") == ["logs go under <repo-name>/logs."]
    assert statements(f"<user_query>{DECISION}</user_query>") == ["The rollback window is 43 minutes."]


def test_private_text_is_kept_in_no_file(make_workspace, scratch_home, no_models):
    make_workspace().capture(f"{DECISION} Also <private>the Lisbon office closes", session="a")
    kept = b"".join(file.read_bytes() for file in scratch_home.rglob("*") if file.is_file())
    assert b"rollback window" in kept
    assert b"Lisbon" not in kept


@pytest.mark.parametrize(
    "frame",
    [
        "```\n{}\n```",
        "~~~text\n{}",
        "> {}",
        "    {}",
        "ERROR {}",
        "│ {} │",
        "here is the output:\nnpm WARN deprecated\n{}\nwhat is wrong?",
        "Translate this:\n\n{}",
        "This session is being continued from a previous conversation.\n{}",
    ],
)
def test_pasted_text_is_not_captured(frame):
    assert statements(frame.format("All deploys must be approved from now on.")) == []


def test_a_specification_is_passed_over_but_a_declared_list_is_not(no_models):
    rules = [f"- Never log the {name} header." for name in "abcdefghij"]
    assert len(statements("\n".join(rules[:3]))) == 3
    assert statements("\n".join(rules)) == []
    assert len(statements("\n".join(["Decisions from today:", *rules]))) == 10


def test_an_agent_does_not_decide_by_repeating():
    said = "Decision: the production rollback window will be {} minutes from now on."
    assert statements(said.format(43), "assistant", [Turn(WINDOW)]) == []
    assert statements(said.format(16), "assistant", [Turn(WINDOW)])
    assert statements(said.format(43), "assistant", [Turn("Should the production rollback window be 43 minutes?")])
    assert statements("That is on hold: inforce found a conflict. " + said.format(16), "assistant") == []


def test_renames():
    [rename] = wordings("Thanks. We're renaming Project Heron to Atlas. Can you fix the docs?")
    assert (rename.kind, rename.old, rename.new) == ("rename", "Project Heron", "Atlas")
    assert statements("Rename the `tmp` variable to `buffer`.") == []
    assert statements("I renamed `tmp` to `buffer`.", "assistant") == []


def test_the_end_of_a_huge_turn_is_read():
    text = "The job ran and the row was read.\r\n" * 5000 + DECISION
    assert statements(text) == ["The rollback window is 43 minutes."]


def test_a_declared_decision_is_captured_whatever_its_subject():
    assert statements("We decided that the lunch break is 43 minutes.") == ["The lunch break is 43 minutes."]
    assert statements("I've decided that I need 10 minutes for a coffee.") == []


PIECES = [
    *("\n", "\n\n", "- ", "1. ", "# ", "|", "```", "**", ": ", ". ", "?", " or ", "<inforce>", " in the EU "),
    *("make it 16", "scrap that", "the former", "yes", ", and fix it", DECISION),
]
messy = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=12).map("".join)


@settings(suppress_health_check=list(HealthCheck))
@given(messy, messy, st.sampled_from(["user", "assistant", "pick"]), st.booleans())
def test_any_turn_is_read_and_quoted_verbatim(no_models, text, before, role, by_agent):
    for found in [*passages(text), *wordings(text, role, [Turn(before, by_agent, {"a": WINDOW})])]:
        assert 0 < len(found.quote) <= LONGEST_QUOTE
        assert all(word in text for word in found.quote.split())
