from datetime import date, datetime

import pytest

from inforce import Action, Motion
from inforce.page_views import timeline as timelines
from tests.conftest import write_files
from tests.helpers import page_views

pytestmark = pytest.mark.usefixtures("no_models")

QUESTION = "What is the hotel limit?"


def limit(dollars):
    return f"The hotel limit is ${dollars} a night."


def policy(dollars, header):
    return f"---\n{header}\n---\n\n# Travel policy\n\n{limit(dollars)}\n"


def drawn(workspace):
    """Each period's start, with "recorded" for a time, its quotes, and whether it is the present one."""
    found = timelines.timeline(workspace._checkout, QUESTION)
    quotes = {shown.claim.id: shown.claim.quote for shown in found.claims}
    return [
        ("recorded" if isinstance(p.start, datetime) else p.start, sorted(map(quotes.get, p.claims)), p.is_now)
        for p in found.periods
    ]


def test_stated_dates_give_the_past_a_gap_and_the_future(make_workspace):
    files = {
        "policies/old.md": policy(100, "effective: 2019-01-01\nexpires: 2019-12-31"),
        "policies/present.md": policy(150, "effective: 2021-01-01\nexpires: 9999-12-31"),
        "policies/next.md": policy(200, "effective: 2100-01-01"),
    }
    assert drawn(make_workspace(files)) == [
        (date(2019, 1, 1), [limit(100)], False),
        (date(2020, 1, 1), [], False),
        (date(2021, 1, 1), [limit(150)], True),
        (date(2100, 1, 1), [limit(200)], False),
    ]


def test_an_undated_page_is_not_said_to_have_come_before_the_policy(make_workspace):
    workspace = make_workspace({"policies/travel.md": policy(150, "effective: 2021-01-01"), "notes/trip.md": limit(90)})
    assert drawn(workspace) == [(date(2021, 1, 1), [limit(150)], True)]
    assert [aside.excerpt.claim.quote for aside in page_views(workspace).timeline(QUESTION).undated] == [limit(90)]


def test_decisions_and_verdicts_count_from_when_they_were_recorded(make_workspace):
    workspace = make_workspace()
    first, second = workspace.decide(limit(100), "one"), workspace.decide(limit(120), "two")
    workspace.resolve(workspace.conflicts()[0].id, keep=[second.id], reason="Prices rose")
    assert drawn(workspace) == [
        ("recorded", [limit(100)], False),
        ("recorded", [limit(100), limit(120)], False),
        ("recorded", [limit(120)], True),
    ]
    assert "Prices rose" in timelines.timeline(workspace._checkout, QUESTION).periods[-1].displaced[first.id]


def test_each_edit_of_a_sentence_starts_a_period(make_workspace):
    workspace = make_workspace({"handbook/travel.md": limit(100)})
    for dollars in (120, 140):
        write_files(workspace.root, {"handbook/travel.md": limit(dollars)})
        workspace.ingest([workspace.root])
    assert drawn(workspace) == [
        (None, [limit(100)], False),
        ("recorded", [limit(120)], False),
        ("recorded", [limit(140)], True),
    ]


def test_a_long_history_is_cut_to_its_latest_changes_and_says_so(make_workspace, monkeypatch):
    monkeypatch.setattr(timelines, "MOST_MOMENTS", 2)
    years = {f"policies/{year}.md": policy(year - 1900, f"effective: {year}-01-01") for year in (2018, 2019, 2020)}
    workspace = make_workspace(years)
    assert [start.year for start, _, _ in drawn(workspace)] == [2019, 2020]
    assert timelines.timeline(workspace._checkout, QUESTION).is_cut


def test_a_topic_with_no_claims_has_no_periods(make_workspace):
    assert drawn(make_workspace({"notes/plants.md": "Water the plants weekly."})) == []


def test_a_superseded_record_is_drawn_even_if_it_repeats_the_value(make_workspace):
    record = "# {}. Hotels\n\nStatus: {}\nDate: {}-01-01\n\n## Context\n\nWhy.\n\n## Decision\n\n{}\n"
    files = {
        "docs/adr/0001-a.md": record.format(1, "Superseded by ADR 2", 2019, limit(150)),
        "docs/adr/0002-b.md": record.format(2, "Superseded by ADR 3", 2020, "Hotels may cost at most $120 a night."),
        "docs/adr/0003-c.md": record.format(3, "Accepted", 2021, limit(150)),
    }
    workspace = make_workspace(files)
    periods = drawn(workspace)
    assert [start.year for start, _, _ in periods] == [2019, 2020, 2021]
    for start, quotes, _ in periods:
        answer = workspace.ask(QUESTION, start)
        assert quotes == ([answer.governing.quote] if answer.governing else [])


def test_a_verdict_that_was_undone_leaves_the_policies_their_periods(make_workspace):
    policies = {f"policies/{year}.md": policy(year - 1900, f"effective: {year}-01-01") for year in (2019, 2021)}
    workspace = make_workspace({**policies, "notes/trip.md": limit(90)})
    ids = {claim.quote: claim.id for claim in workspace.claims()}
    wrong = workspace.rule([Motion(Action.ACCEPT, ids[limit(90)])])
    workspace.accept(ids[limit(121)])
    workspace.undo(wrong.id)
    assert drawn(workspace) == [(date(2019, 1, 1), [limit(119)], False), (date(2021, 1, 1), [limit(121)], True)]


def test_a_verdict_breaks_a_tie_from_its_own_day_and_an_earlier_answer_says_so(make_workspace):
    tied = {f"policies/{dollars}.md": policy(dollars, "effective: 2019-01-01") for dollars in (100, 120)}
    workspace = make_workspace(tied)
    workspace.resolve(workspace.conflicts()[0].id, keep=[workspace.claims("120")[0].id])
    assert drawn(workspace) == [(date(2019, 1, 1), [limit(100), limit(120)], False), ("recorded", [limit(120)], True)]
    earlier = page_views(workspace).answer(QUESTION, date(2020, 1, 1))
    assert earlier.status == "contested" and f"ruled on this on {date.today()}" in earlier.notes[-1]


def test_a_decision_that_states_its_last_day_ends_then_and_a_question_can_name_the_day(make_workspace):
    workspace = make_workspace({"policies/2019.md": policy(100, "effective: 2019-01-01\nexpires: 2019-12-31")})
    frozen = "The hotel limit is $120 a night until 10 January 2100."
    workspace.accept(workspace.decide(frozen).id)
    assert drawn(workspace)[-2:] == [("recorded", [frozen], True), (date(2100, 1, 11), [], False)]
    shown = page_views(workspace).answer("What was the hotel limit in 2019?")
    assert (shown.as_of.year, shown.governing.claim.quote) == (2019, limit(100))
