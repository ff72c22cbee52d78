"""Who is held, what one conflict takes in, and what resolving it leaves alone."""

import random

import pytest

from inforce import Label, Workspace
from inforce.core.claims import Speaker, Wording
from inforce.core.event_bodies import Compared, Pair, Said
from inforce.core.events import EventKind
from inforce.hook.shared.journal import Journal
from inforce.hook.shared.state import HookState
from tests.helpers import claim, recorded_ago, rollback

pytestmark = pytest.mark.usefixtures("no_models")
SETTINGS = ["rollback window", "session lifetime", "bake time"]


def sentence(setting, minutes):
    return f"The {setting} is {minutes} minutes."


def judged(workspace, decisions, conflicts):
    """Records decisions, each in a session of its own, and exactly these pairs of them as conflicts."""
    checkout = workspace._checkout
    for id, quote in decisions.items():
        said = Said(claim=id, wording=Wording(quote=quote, statement=quote), session=id, speaker=Speaker.PERSON)
        checkout.record([checkout.event(EventKind.DECIDED, said)])
    pairs = tuple(Pair(a=a, b=b, label=Label.CONFLICT, reason=f"{a} against {b}") for a, b in conflicts)
    checkout.record([checkout.event(EventKind.COMPARED, Compared(pairs=pairs))])
    checkout.store.backlog.finish(checkout.store.backlog.waiting(), {})
    return [[each.id for each in conflict.claims] for conflict in workspace.conflicts()]


def test_a_sentence_on_two_subjects_does_not_join_their_conflicts(make_workspace):
    workspace = make_workspace()
    both = "The production rollback window is 30 minutes and the production bake time is 10 minutes."
    window, bake = sentence("production rollback window", 45), sentence("production bake time", 45)
    found = judged(workspace, {"aaaa": both, "bbbb": window, "cccc": bake}, [("aaaa", "bbbb"), ("aaaa", "cccc")])
    assert found == [["aaaa", "bbbb"], ["aaaa", "cccc"]]
    workspace.resolve(workspace.conflicts()[0].id, keep=["aaaa"])
    assert (workspace.claim("bbbb").state, workspace.claim("cccc").held) == ("rejected", True)


def test_two_wordings_of_one_side_are_in_one_conflict(make_workspace):
    decisions = {"aaaa": sentence("rollback window", 43), "bbbb": sentence("rollback window", 16)}
    decisions["cccc"] = "We have a window of 43 minutes for a rollback."
    assert judged(make_workspace(), decisions, [("aaaa", "bbbb"), ("bbbb", "cccc")]) == [["aaaa", "bbbb", "cccc"]]


def test_copies_that_were_never_compared_are_held_and_ruled_out_too(make_workspace, cli):
    workspace = make_workspace()
    copies = {f"aaa{number}": sentence("rollback window", 43) for number in range(8)}
    found = judged(
        workspace, copies | {"bbbb": sentence("rollback window", 16)}, [(f"aaa{n}", "bbbb") for n in range(3)]
    )
    assert found == [[*copies, "bbbb"]]
    assert "conflict: aaa0 against bbbb" in cli("show", "aaa7", "bbbb", cwd=workspace.root).out
    workspace.resolve(workspace.conflicts()[0].id, keep=["bbbb"])
    assert {workspace.claim(id).state for id in copies} == {"rejected"}


def test_a_decision_against_several_documents_is_one_conflict_under_the_strongest(make_workspace):
    window = "production rollback window"
    workspace = make_workspace(
        {"notes/a.md": f"Our {window} is 30 minutes.", "policies/b.md": f"# Deploy Policy\n\n{sentence(window, 30)}"}
    )
    rollback(workspace, 16, "a")
    (conflict,) = workspace.conflicts()
    assert (len(conflict.claims), conflict.governing.path) == (3, "policies/b.md")


def test_a_person_changes_their_own_decision_once_its_session_has_been_quiet_for_an_hour(make_workspace, cli):
    workspace = make_workspace()
    with recorded_ago(minutes=61):
        earlier = rollback(workspace, 43, "a")
    told = cli("decide", sentence("production rollback window", 16), "--session", "b", cwd=workspace.root).out
    assert "replaces your earlier decision" in told
    assert (workspace.claim(earlier.id).replaced_by, workspace.conflicts()) == (claim(workspace, "16").id, [])


@pytest.mark.parametrize(
    "case", ["too soon", "decided since", "prompted since", "another person", "an agent", "accepted"]
)
def test_otherwise_the_later_decision_is_held(make_workspace, case):
    workspace = make_workspace()
    speaker = Workspace.open(workspace.root, actor="someone else") if case == "another person" else workspace
    with recorded_ago(minutes=50 if case == "too soon" else 200):
        say = speaker.propose if case == "an agent" else speaker.decide
        earlier = say(sentence("production rollback window", 43), session="a")
    if case == "decided since":
        workspace.decide("Invoices are due in 30 days.", session="a")
    if case == "prompted since":
        Journal(HookState(str(workspace._checkout.folder)), "a").add(("prompted", "codex"))
    if case == "accepted":
        workspace.accept(earlier.id)
    assert rollback(workspace, 16, "b").held


def test_a_correction_wins_though_the_clock_was_set_back(make_workspace):
    workspace = make_workspace()
    rollback(workspace, 43, "a")
    with recorded_ago(hours=2):
        correction = rollback(workspace, 16, "a")
    assert [each.id for each in workspace.decisions()] == [correction.id]


@pytest.mark.parametrize("seed", range(8))
def test_after_resolving_the_kept_side_governs_and_nothing_unrelated_has_changed(make_workspace, seed):
    rng = random.Random(seed)

    def stated(setting):
        return sentence(setting, rng.choice([15, 30, 45]))

    pages = [f"{rng.choice(['policies', 'docs', 'notes'])}/{number}.md" for number in range(rng.randint(2, 12))]
    workspace = make_workspace({page: "\n\n".join(map(stated, rng.sample(SETTINGS, 2))) for page in pages})
    for _ in range(8):
        workspace.decide(stated(rng.choice(SETTINGS)), session=rng.choice("abc"))
    conflicts = workspace.conflicts()
    assert conflicts
    for conflict in conflicts:
        (setting,) = {setting for setting in SETTINGS for each in conflict.claims if setting in each.quote}
        unrelated = [each for each in workspace.claims() if setting not in each.quote]
        kept = rng.choice(conflict.claims)
        workspace.resolve(conflict.id, keep=[kept.id])
        assert workspace.ask(f"What is the {setting}?").governing.id == kept.id
        live = [c for c in workspace.claims(setting) if c.state not in ("rejected", "superseded")]
        assert {(each.quote, each.held) for each in live} == {(kept.quote, False)}
        assert [each for each in workspace.claims() if setting not in each.quote] == unrelated
    assert workspace.conflicts() == []
