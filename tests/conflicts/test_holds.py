from datetime import date, timedelta

import pytest

from inforce import InforceError
from tests.conftest import write_files
from tests.helpers import claim, rollback, states

QUESTION = "What is the production rollback window?"
RUNBOOK = {"policies/deploys.md": "# Deploy Policy\n\nThe production rollback window is 30 minutes.\n"}


@pytest.fixture
def clash(make_workspace):
    workspace = make_workspace()
    a, b = rollback(workspace, 43, "a"), rollback(workspace, 16, "b")
    return workspace, a.id, b.id, workspace.conflicts()[0].id


def test_two_sessions_are_both_held(clash):
    workspace, a, b, _ = clash
    (conflict,) = workspace.conflicts()
    assert ([(each.id, each.held) for each in conflict.claims], conflict.governing) == ([(a, True), (b, True)], None)
    assert "43" in conflict.reason and "16" in conflict.reason
    assert workspace.ask(QUESTION).status == "contested"


def test_copies_join_the_conflict_and_it_keeps_its_id(clash):
    workspace, a, _, conflict = clash
    copy = rollback(workspace, 43, "c")
    assert [(each.id, len(each.claims)) for each in workspace.conflicts()] == [(conflict, 3)]
    workspace.resolve(conflict, keep=[a])
    assert states(workspace)[copy.id][:2] == ("proposed", False)


def test_only_the_newcomer_is_held_against_what_is_in_force(make_workspace):
    workspace = make_workspace(RUNBOOK)
    assert rollback(workspace, 16, "b").held
    documented = claim(workspace, "30 minutes")
    assert not documented.held
    assert workspace.conflicts()[0].governing.id == workspace.ask(QUESTION).governing.id == documented.id


def test_two_documents_are_listed_and_never_held(make_workspace):
    workspace = make_workspace(RUNBOOK | {"notes/sync.md": "The production rollback window is 10 minutes."})
    (conflict,) = workspace.conflicts()
    assert (conflict.governing.path, [each.held for each in conflict.claims]) == ("policies/deploys.md", [False, False])


def test_a_new_scope_ends_a_conflict_between_documents(make_workspace):
    def policy(place, minutes):
        return f"# Deploy Policy\n\nApplies to: {place}\n\nThe rollback window is {minutes} minutes.\n"

    workspace = make_workspace({"policies/a.md": policy("Japan", 30), "policies/b.md": policy("Japan", 10)})
    assert len(workspace.conflicts()) == 1
    write_files(workspace.root, {"policies/b.md": policy("Brazil", 10)})
    workspace.ingest()
    assert workspace.conflicts() == []


def test_a_session_that_changes_its_mind_closes_the_conflict_and_can_reopen_it(clash):
    workspace, a, b, _ = clash
    agreed = rollback(workspace, 43, "b")
    assert (workspace.conflicts(), claim(workspace, "16").replaced_by, states(workspace)[a][1]) == (
        [],
        agreed.id,
        False,
    )
    assert rollback(workspace, 16, "b").id == b
    assert [each.id for each in workspace.conflicts()[0].claims] == [a, b]


@pytest.mark.parametrize(
    ("kept", "expected"), [(1, ["accepted", "rejected"]), (2, ["accepted"] * 2), (0, ["rejected"] * 2)]
)
def test_resolving_lifts_the_holds_and_undo_restores_them(clash, kept, expected):
    workspace, a, b, conflict = clash
    before = states(workspace)
    workspace.resolve(conflict, keep=[a, b][:kept], reason="asked the owner")
    assert [(each.state, each.held) for each in workspace.claims()] == [(state, False) for state in expected]
    assert workspace.conflicts() == []
    workspace.undo()
    assert (states(workspace), workspace.conflicts()[0].id) == (before, conflict)


def test_a_resolved_pair_stays_resolved_when_it_is_said_again(clash):
    workspace, a, b, conflict = clash
    workspace.resolve(conflict, keep=[a, b])
    assert not any(rollback(workspace, minutes, session).held for minutes, session in [(43, "a"), (16, "c")])
    assert workspace.conflicts() == []


def test_a_second_resolution_is_told_of_the_first(clash):
    workspace, a, b, conflict = clash
    workspace.resolve(conflict, keep=[a])
    with pytest.raises(InforceError, match="already resolved"):
        workspace.resolve(conflict, keep=[b])


def test_keeping_a_stranger_is_refused(clash):
    workspace, *_, conflict = clash
    with pytest.raises(InforceError, match="not part of"):
        workspace.resolve(conflict, keep=[workspace.decide("Invoices are due in 30 days.").id])
    assert len(workspace.conflicts()) == 1


def test_unreviewed_decisions_lapse_and_accepted_ones_do_not(clash):
    workspace, a, *_ = clash
    later = date.today() + timedelta(days=16)
    assert (workspace.ask(QUESTION, as_of=later).status, workspace._checkout.view(later).conflicts()) == ("unknown", [])
    workspace.accept(a)
    assert workspace.ask(QUESTION, as_of=later).governing.id == a


def test_a_statement_that_says_more_than_its_quote_stores_nothing(make_workspace):
    workspace = make_workspace()
    with pytest.raises(InforceError, match="Nothing was stored"):
        workspace.decide("The window is 31 minutes by default.", statement="The window is 31 minutes in all regions.")
    assert workspace._checkout.store.log.head() == 0


@pytest.mark.parametrize(("text", "cause"), [(" \n", "empty"), ("word " * 200, "at most 600")])
def test_a_decision_must_be_one_quotable_sentence(make_workspace, text, cause):
    with pytest.raises(InforceError, match=cause):
        make_workspace().decide(text)


def test_a_fragment_takes_its_subject_from_the_turns_before(make_workspace):
    workspace = make_workspace()
    (first,) = workspace.capture("Let's set the production rollback window to 43 minutes.", session="a")
    (second,) = workspace.capture("Actually, make it 16.", session="a")
    assert "rollback window" in second.statement
    assert states(workspace)[first.id][0] == "superseded"


def test_a_conflict_is_found_by_the_start_of_its_id(clash):
    workspace, _, _, conflict = clash
    workspace.resolve(conflict[:6], keep=[])
    assert workspace.conflicts() == []


@pytest.mark.parametrize(("opening", "is_held"), [("We decided that the", True), ("Change of plan, make the", False)])
def test_another_sessions_value_is_held_unless_it_is_given_as_a_change_of_mind(make_workspace, opening, is_held):
    workspace = make_workspace()
    workspace.capture("We decided that the rollback window is 43 minutes.", session="a")
    (later,) = workspace.capture(f"{opening} rollback window {'is ' * is_held}16 minutes.", session="b")
    assert (later.held, claim(workspace, "43").state == "superseded") == (is_held, not is_held)
