"""What was in force on a day does not change with what happens after it."""

import random
from datetime import date, datetime, timedelta

import pytest

from tests.conftest import write_files
from tests.helpers import claim, page_views, recorded_ago

pytestmark = pytest.mark.usefixtures("no_models")
QUESTION = "What is the rollback window?"


def sentence(minutes):
    return f"The rollback window is {minutes} minutes."


def policy(effective, minutes):
    return f"# Deploy Policy\n\nEffective: {effective}\n\n{sentence(minutes)}\n"


POLICIES = {"policies/a.md": policy("2023-01-01", 30), "policies/b.md": policy("2025-01-01", 45)}


def answer(workspace, day):
    found = workspace.ask(QUESTION, as_of=day)
    return int(found.governing.quote.split()[-2]) if found.governing else found.status


def ago(days):
    return date.today() - timedelta(days=days)


@pytest.fixture
def policies(make_workspace):
    return make_workspace(POLICIES)


def years(workspace):
    return [answer(workspace, day) for day in (date(2022, 6, 1), date(2024, 6, 1), date(2025, 6, 1), None)]


def test_keeping_the_later_policy_ends_the_earlier_and_does_not_erase_it(policies):
    policies.resolve(policies.conflicts()[0].id, keep=[claim(policies, "45").id])
    assert years(policies) == ["unknown", 30, 45, 45]


@pytest.mark.parametrize("change", ["accepted decision", "amendment", "edit", "move and edit"])
def test_what_happens_today_counts_from_today(policies, change):
    if change == "accepted decision":
        policies.accept(policies.decide(sentence(60)).id)
    elif change == "amendment":
        policies.amend(policies.conflicts()[0].id, sentence(60))
    else:
        if change == "move and edit":
            (policies.root / "policies/b.md").rename(policies.root / "policies/c.md")
            policies.ingest()
        write_files(policies.root, {claim(policies, "45").path: policy("2025-01-01", 60)})
        policies.ingest()
    assert years(policies) == ["unknown", 30, 45, 60]


def test_an_edit_that_states_its_day_counts_from_that_day(make_workspace):
    workspace = make_workspace({"policies/a.md": policy("2023-01-01", 30)})
    write_files(workspace.root, {"policies/a.md": policy("2025-01-01", 45)})
    workspace.ingest()
    assert years(workspace) == ["unknown", 30, 45, 45]


def test_a_dated_note_counts_from_its_date(make_workspace):
    workspace = make_workspace({"notes/2025-03-02-sync.md": sentence(20)})
    assert years(workspace) == ["unknown", "unknown", 20, 20]


def test_a_decision_that_names_its_last_day_is_not_listed_after_it(make_workspace):
    workspace = make_workspace()
    workspace.decide(f"Deployments are frozen until {ago(1)}.", session="a")
    current = workspace.decide(f"Hiring is paused until {ago(-1)}.", session="b")
    assert workspace.decisions() == [current]


def test_a_verdict_that_was_undone_never_counted(policies):
    with recorded_ago(days=5):
        policies.accept(claim(policies, "30").id)
    assert [answer(policies, ago(days)) for days in (6, 4)] == [45, 30]
    policies.undo()
    assert answer(policies, ago(4)) == 45


def act(rng, workspace):
    """One verdict, edit, deletion or decision."""
    minutes, page = rng.choice([15, 20, 30, 45]), rng.choice("ab")
    claims, conflicts = workspace.claims("minutes"), workspace.conflicts()
    match rng.choice(["edit", "delete", "decide", "accept", "reject", "resolve", "amend"]):
        case "edit":
            write_files(workspace.root, {f"policies/{page}.md": policy(f"202{3 if page == 'a' else 5}-01-01", minutes)})
            workspace.ingest()
        case "delete" if len(workspace.sources()) > 1:
            (workspace.root / f"policies/{page}.md").unlink()
            workspace.ingest()
        case "accept" | "reject" as verdict:
            getattr(workspace, verdict)(rng.choice(claims).id)
        case "resolve" if conflicts:
            workspace.resolve(conflicts[0].id, keep=[rng.choice(conflicts[0].claims).id])
        case "amend":
            workspace.amend(rng.choice(claims).id, sentence(minutes))
        case _:
            workspace.decide(sentence(minutes), session=rng.choice("ab"))


@pytest.mark.parametrize("seed", range(6))
def test_each_day_keeps_the_answer_that_it_ended_with(make_workspace, seed):
    rng = random.Random(seed)
    with recorded_ago(days=12):
        workspace = make_workspace(POLICIES)
    answers = {date(2024, 6, 1): 30, ago(11): 45}
    for days in range(10, 0, -1):
        with recorded_ago(days=days):
            act(rng, workspace)
        answers[ago(days)] = answer(workspace, None)
    assert {day: answer(workspace, day) for day in answers} == answers


def drawn_on(timeline, day):
    """What the timeline has in force at the end of a day."""
    starts = [
        each.start.astimezone().date() if isinstance(each.start, datetime) else each.start for each in timeline.periods
    ]
    begun = [period for period, start in zip(timeline.periods, starts, strict=True) if start is None or start <= day]
    return (begun[-1].status, begun[-1].claims if begun[-1].status == "settled" else []) if begun else ("unknown", [])


@pytest.mark.parametrize("seed", range(8))
def test_after_any_verdicts_undos_and_edits_each_day_agrees_with_the_timeline(make_workspace, seed):
    rng = random.Random(seed)
    with recorded_ago(days=12):
        workspace = make_workspace(POLICIES)
    for days in range(10, 0, -1):
        with recorded_ago(days=days):
            if workspace._checkout.view().rulings.in_effect and rng.random() < 0.3:
                workspace.undo()
            else:
                act(rng, workspace)
    timeline = page_views(workspace).timeline(QUESTION)
    for day in [date(2022, 6, 1), date(2024, 6, 1), date(2025, 6, 1), *map(ago, range(13))]:
        found = workspace.ask(QUESTION, as_of=day)
        assert drawn_on(timeline, day) == (found.status, [found.governing.id] if found.governing else []), day
