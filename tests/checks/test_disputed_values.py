"""Model-labelled lines: does each state the first side's value, on its subject?"""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from inforce import Label, compare
from inforce.text.check_matcher.values.disputed import Value
from inforce.text.check_matcher.values.sides import describe
from inforce.text.negation_words import FORBIDDEN, FORBIDDEN_AFTER_BE, OUT_OF_BOUNDS
from inforce.text.syntax import SourceText

CASES = {
    ("Let's set the rollback window to 16 minutes.", "We decided that the rollback window is 43 minutes."): (
        [
            "The rollback window is 16 minutes.",
            "Rollback window: 16 min",
            "rollback_window: 16m",
            "ROLLBACK_WINDOW_MINUTES = 16",
            "const rollbackWindowSeconds = 960;",
            '{"rollbackWindow": "16 minutes"}',
            "| Rollback window | 16 minutes |",
            "Roll back within 16 minutes.",
            "You have sixteen minutes to roll back a failed deploy.",
            "We keep a 16-minute rollback window.",
            "## Rollback window\n\n16 minutes",
            "## Rollback\n\nWindow: 16 minutes",
            "rollback:\n  enabled: true\n  window: 16m",
            "[rollback]\nwindow_minutes = 16",
            "After each release the rollback window stays open for\n16 minutes.",
            "Cache TTL: 43 seconds, rollback window: 16 minutes",
            "- **Rollback window:** 16 minutes",
            "The rollback window is no more than 16 minutes.",
            "Rollback window = 16",
            "The rollback window is 16 minutes and cannot be changed.",
            "A rollback window of 16 minutes must not be exceeded.",
            "ROLLBACK_WINDOW = env.WINDOW ?? 16 * 60",
            "# Runbook\n\nRollback: 16 minutes",
            "If a deploy fails, operators have 16 minutes to roll back.",
            "The rollback window was set to 16 minutes.",
            "rollback_window: PT16M",
            "To avoid outages, the rollback window is 16 minutes.",
            "Set the rollback window to 16 minutes to avoid outages.",
            "Roll back within 16 minutes without asking.",
            "The rollback window is 16 minutes when no canary runs.",
            "The rollback window is approx. 16 minutes.",
            "The rollback window shouldn't exceed 16 minutes.",
            "const RollbackWindow = 16 * time.Minute",
            "export const ROLLBACK_WINDOW_MS = 16 * 60 * 1000;",
            "ROLLBACK_WINDOW = 16 * 60",
            "ROLLBACK_WINDOW = datetime.timedelta(seconds=960)",
            "Duration rollbackWindow = Duration.ofMinutes(16);",
            "const ROLLBACK_WINDOW: Duration = Duration::from_secs(960);",
        ],
        [
            "The rollback window is 43 minutes.",
            "The cache TTL is 16 minutes.",
            "The deploy window is 16 minutes.",
            "Maintenance window: 16 min",
            "The rollback drill takes 16 minutes.",
            "## Rollback window\n\nThe cache TTL is 16 minutes.",
            "## Rollback window\n\nCache: 16 minutes",
            "Rollback window: 30 minutes, cache TTL: 16 minutes",
            "The rollback window is 43 minutes. Standup lasts 16 minutes.",
            "The rollback window is either 16 or 43 minutes.",
            "The rollback window is not 16 minutes.",
            "A rollback window of 16 minutes was rejected.",
            "The rollback window is 16 hours.",
            "A rollback window of 16 minutes is not allowed.",
            "Never configure a rollback window of 16 minutes.",
            "The rollback window used to be 16 minutes.",
            "We cut the rollback window down from 16 minutes.",
            "The rollback window is neither 20 minutes nor 16 minutes.",
            "It is clear that a rollback window of 16 minutes is not allowed.",
            "| Rollback window of 16 minutes | banned |",
            "ROLLBACK_WINDOW_RETRIES = 16",
            "```\nif rollback_window == 16: rollback_window += 16\n```",
            "The rollback window is 160 minutes.",
            "During the rollback window, health checks run every 16 minutes.",
            "16. Check the rollback window.",
            "The rollback window is described in section 16.",
            "The rollback window covers 16 services.",
            "16 minutes",
            "Rollback window: on hold (16 vs 43 minutes)",
            "The rollback window was 16 minutes.",
            "ROLLBACK_WINDOW = 16 * 3600",
            "ROLLBACK_WINDOW = timedelta(hours=16)",
            "const RollbackWindow = 16 * time.Second",
            "If a deploy fails, the cache TTL is 16 minutes.",
            "Rollback window: TBD\nCoffee break: 16 minutes",
        ],
    ),
    ("Balfor's request timeout is 5 seconds.", "Requests to Balfor time out after 30s."): (
        [
            "Balfor request timeout: 5s",
            "# Balfor\n\nrequest_timeout = 5",
            "Calls to Balfor time out after five seconds.",
        ],
        [
            "Denkar's request timeout is 5 seconds.",
            "Requests to Denkar time out after 5 seconds.",
            "# Denkar\n\nrequest_timeout = 5",
            "Balfor's health check interval is 5 seconds.",
        ],
    ),
    ("We will use Kafka for the job queue.", "The job queue runs on RabbitMQ."): (
        ["job_queue: kafka", "The job queue is Kafka.", "Jobs are queued in Kafka.", "## Job queue\n\nKafka"],
        [
            "import kafka",
            "The job queue is RabbitMQ.",
            "Analytics events go to Kafka.",
            "The job queue moved from Kafka to RabbitMQ.",
            "Do not use Kafka for the job queue.",
            "Stop using Kafka for the job queue.",
            "Kafka is ruled out for the job queue.",
        ],
    ),
    ("The upload limit for the billing service is 25 MB.", "The billing service's upload limit is 10 MB."): (
        ["Billing uploads are limited to 25 MB.", "upload_limit: 25MB"],
        ["The upload limit for search is 25 MB.", "The billing service has 25 MB of cache."],
    ),
    ("Failed webhooks get 5 retries.", "Failed webhooks get 3 retries."): (
        ["WEBHOOK_RETRIES = 5", "We retry failed webhooks 5 times."],
        ["DATABASE_RETRIES = 5", "There are 5 webhooks.", "WEBHOOK_RETRIES = 3"],
    ),
    ("The API rate limit is 100 requests per minute.", "The API rate limit is 300 requests per minute."): (
        ["API rate limit: 100 req/min"],
        ["API rate limit: 300 req/min", "The API logs 100 errors per minute."],
    ),
    ("The login ban lasts 16 days.", "The login ban lasts 43 days."): (
        ["Login ban: 16 days"],
        ["A login ban of 16 days is unacceptable."],
    ),
    ("Contractors may access production data.", "Contractors must not access production data."): (
        ["Contractors can access production data."],
        [
            "Contractors must never access production data.",
            "Contractors may access staging data.",
            "Contractors are barred from accessing production data.",
        ],
    ),
}


def states(sides, text):
    if not (description := describe(sides[0], sides[1:])):
        return False
    return any(Value(**description).in_source(SourceText(text, "notes.md")))


@pytest.mark.parametrize(("sides", "text"), [(sides, text) for sides, (yes, _) in CASES.items() for text in yes])
def test_the_value_is_found_however_it_is_written(sides, text):
    assert states(sides, text)


@pytest.mark.parametrize(("sides", "text"), [(sides, text) for sides, (_, no) in CASES.items() for text in no])
def test_other_subjects_and_text_about_the_value_pass(sides, text):
    assert not states(sides, text)


@given(st.text(alphabet="rolback wind16*()_:=#|.,\n\t-é", max_size=80), st.text(max_size=60))
def test_any_text_can_be_read(text, statement):
    assert states((statement, "The rollback window is 43 minutes."), text) in (True, False)
    assert not states(next(iter(CASES)), text.replace("6", ""))


SUBJECTS = ["rollback window", "request timeout", "cache lifetime"]
SIXTEEN_MINUTES = ["16 minutes", "960 seconds", "sixteen minutes"]
AMOUNTS = [*SIXTEEN_MINUTES, "16 hours", "20 minutes"]
STATING = [
    "The {} is {}.",
    "Set the {} to {}.",
    "The {} must be {}.",
    "The {} must be no more than {}.",
]
NOT_STATING = [
    "The {} is not {}.",
    "The {} isn't {}.",
    "The {} is no longer {}.",
    "The {} must be more than {}.",
    "The {} must exceed {}.",
    "A {} of {} is not allowed.",
    "A {} of {} shouldn't be used.",
    "A {} of {} can't be used.",
    "A {} of {} should be avoided.",
    "{} of {}: not allowed",
    *(f"{verb} a {{}} of {{}}." for verb in ("Never use", "Don't use", "Avoid", "Stop using", "We disallow")),
    "Under no circumstances use a {} of {}.",
    *(f"A {{}} of {{}} is {phrase}." for phrase in (*FORBIDDEN, *FORBIDDEN_AFTER_BE, *OUT_OF_BOUNDS)),
]


def both_readings(held_subject, line):
    """Whether the guard takes the line to state the held 16 minutes, and whether ``compare`` does."""
    held, rival = (f"The {held_subject} is {minutes} minutes." for minutes in (16, 43))
    sides_with_it = compare(line, rival).label is Label.CONFLICT and compare(line, held).label is not Label.CONFLICT
    return states((held, rival), line), sides_with_it


@given(*map(st.sampled_from, (SUBJECTS, SUBJECTS, AMOUNTS, STATING + NOT_STATING)))
@pytest.mark.usefixtures("no_models")
@settings(suppress_health_check=list(HealthCheck))
def test_the_guard_and_compare_agree_on_whether_a_line_states_a_held_value(held_subject, subject, amount, form):
    expected = subject == held_subject and amount in SIXTEEN_MINUTES and form in STATING
    assert both_readings(held_subject, form.format(subject, amount)) == (expected, expected)


@pytest.mark.parametrize("form", STATING + NOT_STATING)
@pytest.mark.usefixtures("no_models")
def test_both_read_each_form_alike_with_the_held_subject_and_value(form):
    expected = form in STATING
    assert both_readings("rollback window", form.format("rollback window", "16 minutes")) == (expected, expected)
