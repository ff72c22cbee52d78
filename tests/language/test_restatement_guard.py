import pytest
from hypothesis import given
from hypothesis import strategies as st

from inforce import InforceError
from inforce.language.restatement_guard import objection

UNFAITHFUL = [
    ("Provided tests pass, hotfixes skip review.", "Hotfixes skip review."),
    ("The typical review takes 2 days.", "The review takes 2 days."),
    ("Absent a waiver, laptops are encrypted.", "Laptops are encrypted."),
    ("Should the canary fail, we roll back.", "We roll back."),
    ("With few exceptions, PRs need two reviews.", "PRs need two reviews."),
    ("Aside from hotfixes, releases are weekly.", "Releases are usually weekly."),
    ("This quarter the budget is $500.", "The budget is $500."),
    ("We aim to reply within 2 days.", "We reply within 2 days."),
    ("We rarely deploy on Fridays.", "We deploy on Fridays."),
    ("New hires get 10 days of leave.", "Leave is 10 days."),
    ("Most services use Postgres.", "Services use Postgres."),
    ("Some teams deploy daily.", "Teams deploy daily."),
    ("We tend to squash commits.", "We squash commits."),
    ("Submit receipts before the trip.", "Submit receipts after the trip."),
    ("The rollback window is 31 minutes by default.", "The rollback window is 31 minutes in all regions."),
    ("The rollback window is 31 minutes by default.", "The rollback window is 31 minutes."),
    ("We usually deploy on Tuesdays.", "We deploy on Tuesdays."),
    ("Use Redis for now.", "Use Redis."),
    ("Refunds take 5 days unless the card has expired.", "Refunds usually take 5 days."),
    ("Deploys need approval.", "All deploys need approval."),
    ("Deploys need approval.", "Deploys always need approval."),
    ("All deploys need approval.", "All deploys need approval everywhere."),
    ("The window is 31 minutes in all regions.", "The window is 31 minutes."),
    ("In the EU the window is 43 minutes.", "The window is 43 minutes."),
    ("In the EU the window is 43 minutes.", "In the US the window is 43 minutes."),
    ("The staging timeout is 5 minutes.", "The production timeout is 5 minutes."),
    ("The window is 43 minutes.", "The production window is 43 minutes."),
    ("Gold members get 10% off for annual renewals.", "Gold members get 10% off."),
    ("If the canary fails, we roll back.", "We roll back."),
    ("If the canary fails, we roll back.", "If the build fails, we roll back."),
    ("We ship when QA signs off.", "We ship unless QA signs off."),
    ("Do not deploy on Fridays.", "Deploy on Fridays."),
    ("We deploy on Fridays.", "We never deploy on Fridays."),
    ("The window is 43 minutes.", "The window is 34 minutes."),
    ("The window is 43 minutes.", "The window is 43 seconds."),
    ("The window is 43 minutes.", "The window is 43."),
    ("The window is 43.", "The window is 43 minutes."),
    ("The fee is $5.", "The fee is €5."),
    ("The fee is $5 per month.", "The fee is $5 per year."),
    ("The fee is $5 per month.", "The fee is $5."),
    ("PRs need at least 2 reviewers.", "PRs need at most 2 reviewers."),
    ("PRs need at least 2 reviewers.", "PRs need 2 reviewers."),
    ("Each plan has 5 seats.", "Each plan has 5 projects."),
    ("The trial is 14 days and the grace period is 3 days.", "The trial is 3 days and the grace period is 14 days."),
    ("We use PostgreSQL for the ledger.", "We use MySQL for the ledger."),
    ("Staff may work remotely.", "Staff must work remotely."),
    ("Only admins can delete projects.", "Admins can delete projects."),
    ("Contractors get 10 days of leave.", "Employees get 10 days of leave."),
    ("Contractors get 10 days of leave.", "Leave is 10 days."),
    ("Payment is due in 10 business days.", "Payment is due in 10 days."),
    ("The limit is 5 MB.", "The limit is 5 GB."),
    ("The window is about 30 minutes.", "The window is 30 minutes."),
    ("The rollback window is 30 minutes.", "The deploy timeout is 30 minutes."),
    ("The window is 31 minutes.", "The window is 31 minutes for each region."),
    ("Alice owns billing.", "Bob owns billing."),
    ("The checkout service timeout is 5 seconds.", "The timeout is 5 seconds."),
    ("Standup is at 10:00 UTC.", "Standup is at 10:00."),
    ("The window is 31 minutes.", "The window is 31 minutes with no exceptions."),
    ("Typically, the window is 31 minutes.", "The window is 31 minutes."),
    ("Logs are kept for 30 days, except audit logs.", "Logs are kept for 30 days by default."),
    ("Caching is enabled.", "Caching is disabled."),
    ("Managers approve, and interns do not approve.", "Managers do not approve, and interns approve."),
    ("In December the stipend is $300.", "The stipend is $300."),
    ("The default window is 31 minutes.", "The window is 31 minutes."),
]
FAITHFUL = [
    ("Our usual notice is 4 weeks.", "Notice is usually 4 weeks."),
    ("Provided that tests pass, hotfixes skip review.", "Hotfixes skip review if tests pass."),
    ("Should the canary fail, we roll back.", "We roll back if the canary fails."),
    ("Aside from hotfixes, releases are weekly.", "Releases are weekly, except for hotfixes."),
    ("Most services use Postgres.", "Services usually use Postgres."),
    ("Currently the cap is $50.", "For now, the cap is $50."),
    ("The rollback window is 31 minutes by default.", "The default rollback window is 31 minutes."),
    ("The rollback window is 31 minutes by default.", "By default, the rollback window is 31 minutes."),
    ("ok let's make the rollback window 31 min by default", "The rollback window is usually 31 minutes."),
    ("The window is 31 minutes unless overridden.", "The window defaults to 31 minutes."),
    ("The window is 18 minutes.", "The window is 1080 seconds."),
    ("Leave is ten days.", "Leave is 10 days."),
    ("In the EU it's 43 minutes for the rollback window", "The rollback window is 43 minutes in the European Union."),
    ("We'll go with Postgres for the ledger.", "The ledger uses PostgreSQL."),
    ("Don't deploy on Fridays.", "Deploys on Fridays are forbidden."),
    ("Never log tokens.", "Tokens must not be logged."),
    ("No, the trial is 21 days.", "The trial is 21 days."),
    ("eh, trial is gonna be 21 days, done deal", "The trial lasts 21 days."),
    ("If the canary fails, we roll back.", "We roll back when the canary fails."),
    ("PRs need at least two reviewers.", "Pull requests need a minimum of 2 reviewers."),
    ("All deploys need approval.", "Every deploy needs approval."),
    ("All deploys need approval.", "Deploys need approval."),
    ("From now on, standup is at 9:30.", "Standup is at 9:30."),
    ("Decision: the prod rollback window is 22 minutes.", "The production rollback window is 22 minutes."),
    ("Let's cap uploads at 50 MB.", "Uploads are limited to 50 MB."),
    ("Let's cap uploads at 50 MB.", "The upload limit is 50 MB."),
    ("We keep logs for 30 days.", "Log retention is 30 days."),
    ("Use Redis for now.", "For the time being, we use Redis."),
    ("The trial is 14 days and the grace period is 3 days.", "The grace period is 3 days and the trial is 14 days."),
    ("Set the rollback window to 43 minutes.", "The rollback window is 43 minutes."),
    ("It's 43 minutes.", "The rollback window is 43 minutes."),
    ("Make it 16.", "The limit is 16."),
    ("We agreed on Zod for validation.", "Validation uses Zod."),
    ("The timeout should be 30 seconds.", "The timeout is 30 seconds."),
    ("For the record, the fee is $5 a month.", "The fee is $5 per month."),
    ("Going forward the data team owns events.", "The data team owns events."),
    ("We settled on tabs.", "Indentation uses tabs."),
    ("Tokens expire after 10 minutes.", "The token lifetime is 10 minutes."),
    ("We usually deploy on Tuesdays.", "Deploys normally happen on Tuesdays."),
]
PIECES = [
    "in the EU",
    "for",
    "all",
    "by default",
    "unless",
    "if",
    "not",
    "5",
    "minutes",
    "$3",
    "and",
    ";",
    ":",
    "|",
    "The",
]
sentences = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=14).map(" ".join)


@pytest.mark.parametrize(("quote", "statement"), UNFAITHFUL)
def test_rejects(quote, statement):
    assert objection(statement, [quote])


@pytest.mark.parametrize(("quote", "statement"), FAITHFUL)
def test_allows(quote, statement):
    assert objection(statement, [quote]) is None


@pytest.mark.parametrize(
    ("statement", "quotes", "reason"),
    [
        ("The window is 16 minutes.", ["Make it 16.", "The window is 43 minutes."], None),
        ("The window is 16 hours.", ["Make it 16.", "The window is 43 minutes."], 'it turns "16" into "16 hours"'),
        ("The window is 43 minutes.", ["Make it 16.", "The window is 43 minutes."], 'it drops "16"'),
        ("The window is 16 minutes.", ["Make it 16.", "The window is 43 minutes by default."], 'it drops "by default"'),
        (
            "The window is 16 minutes in the EU.",
            ["In the EU make it 16.", "The window is 43 minutes by default."],
            None,
        ),
        ("Logs are kept for 9 days.", ["Logs are kept for 9 days.", "In Canada:"], 'it drops the scope "Canada"'),
        ("Share passwords.", ["share passwords", "You must never:"], 'it drops the negation "never"'),
    ],
)
def test_judges_against_every_quote(statement, quotes, reason):
    assert objection(statement, quotes) == reason


@given(sentences, sentences, sentences)
def test_any_text_gets_an_answer_and_a_quote_stands_for_itself(statement, quote, context):
    assert objection(statement, [quote, context]) != ""
    assert objection(quote, [quote]) is None


def test_a_rejected_statement_stores_nothing(make_workspace):
    workspace = make_workspace()
    with pytest.raises(InforceError, match="by default"):
        workspace.decide("The window is 31 minutes by default.", statement="The window is 31 minutes in all regions.")
    assert workspace.claims() == []
