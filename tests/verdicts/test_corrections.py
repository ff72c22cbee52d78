"""Dismissing a misreading, and recording the right decision."""

import io

import pytest

from inforce import Action, Check, CheckKind, InforceError, Motion, Workspace
from inforce.cli import review
from inforce.core.claims import Speaker, Wording
from inforce.core.event_bodies import Said
from inforce.core.events import EventKind
from inforce.ledger import rulings_file, session_context
from tests.conftest import write_files
from tests.helpers import claim, recorded_ago, rollback, states

pytestmark = pytest.mark.usefixtures("no_models")
QUESTION = "What is the production rollback window?"
RIGHT = "The production rollback window is 25 minutes."
RENAME = "Rename Shift Memo to Activity Brief."


@pytest.fixture
def clash(make_workspace):
    workspace = make_workspace()
    rollback(workspace, 43, "a"), rollback(workspace, 16, "b")
    return workspace, workspace.conflicts()[0].id


@pytest.fixture
def renamed(make_workspace):
    workspace = make_workspace({"notes/a.md": RENAME, "notes/b.md": RENAME})
    return workspace, workspace.claims()[0].id


def said(workspace, id, quote, session, **circumstances):
    wording = Wording(quote=quote, statement=quote)
    record(workspace, Said(claim=id, wording=wording, session=session, speaker=Speaker.PERSON, **circumstances))
    return workspace.claim(id)


def record(workspace, body):
    workspace._checkout.record([workspace._checkout.event(EventKind.DECIDED, body)])


def in_force(workspace):
    return [each.quote for each in workspace.decisions()]


def test_a_dismissed_conflict_lifts_its_holds_rules_nothing_and_lasts(clash):
    workspace, conflict = clash
    before = states(workspace)
    workspace.dismiss(conflict, reason="two systems")
    assert [(each.state, each.held) for each in workspace.decisions()] == [("proposed", False)] * 2
    with pytest.raises(InforceError, match="already dismissed"):
        workspace.dismiss(conflict)
    workspace.undo()
    assert states(workspace) == before
    workspace.dismiss(conflict)
    assert not rollback(workspace, 16, "c").held
    assert rollback(workspace, 99, "d").held


def test_a_dismissed_rename_is_an_ordinary_sentence_in_every_copy(renamed):
    workspace, id = renamed
    waiting = workspace.review()
    assert ([each.id for each in waiting.renames], len(waiting.copies[id])) == ([id], 1)
    workspace.accept(id)
    workspace.dismiss(id)
    assert {(each.kind, each.state, each.old) for each in workspace.claims()} == {("remark", "standing", None)}
    assert workspace.check("File a Shift Memo.") == workspace.review().renames == []
    workspace.undo()
    assert len(workspace.check("File a Shift Memo.")) == 1


def test_a_dismissed_capture_stays_out_until_it_is_handed_in_as_a_decision(make_workspace):
    workspace, quote = make_workspace(), "Always run the tests first."
    workspace.dismiss(said(workspace, "aaaa", quote, "a", captured=True).id)
    assert said(workspace, "bbbb", quote, "b", captured=True).state == "superseded"
    assert workspace.decisions() == workspace.review().proposals == []
    assert said(workspace, "aaaa", quote, "a").state == "proposed"


def test_a_dismissal_counts_though_the_clock_was_set_back(make_workspace):
    workspace = make_workspace()
    with recorded_ago(hours=-2):
        decision = rollback(workspace, 43, "a")
    workspace.dismiss(decision.id)
    assert workspace.decisions() == []


def test_a_sentence_of_a_document_cannot_be_dismissed(make_workspace):
    workspace = make_workspace({"docs/a.md": RIGHT})
    with pytest.raises(InforceError, match="reject or amend"):
        workspace.dismiss(workspace.claims()[0].id)


def test_amending_a_conflict_is_one_event_that_undo_takes_back_whole(clash):
    workspace, conflict = clash
    before, checkout = states(workspace), workspace._checkout
    decided = checkout.store.log.last(EventKind.DECIDED)
    right = workspace.amend(conflict, RIGHT, reason="asked on-call")
    assert (right.state, workspace.ask(QUESTION).governing.id, in_force(workspace)) == ("accepted", right.id, [RIGHT])
    assert (len(workspace.predecessors(right.id)), workspace.conflicts()) == (2, [])
    assert (len(workspace.verdicts()), checkout.store.log.last(EventKind.DECIDED)) == (1, decided)
    workspace.undo()
    assert (states(workspace), len(workspace.conflicts()[0].claims)) == (before, 2)


def test_an_amendment_holds_a_later_decision_and_can_be_amended(clash):
    workspace, conflict = clash
    first = workspace.amend(conflict, RIGHT)
    assert rollback(workspace, 99, "c").held
    second = workspace.amend(first.id, RIGHT.replace("25", "99"))
    assert (workspace.claim(first.id).replaced_by, workspace.conflicts()) == (second.id, [])


def test_corrected_names_are_enforced_here_and_from_the_rulings_file(renamed):
    workspace, id = renamed
    corrected = workspace.amend(id, old="Memo", new="Brief")
    assert (corrected.id, corrected.quote, workspace.fix("File a Memo.")) == (id, RENAME, "File a Brief.")
    workspace.export_rulings()
    assert [(each.old, each.new) for each in rulings_file.accepted(workspace.root)[0]] == [("Memo", "Brief")]
    workspace.undo()
    assert (workspace.claim(id).old, workspace.claim(id).state) == ("Shift Memo", "standing")


def test_corrections_reach_a_clone_by_the_rulings_file(clash, tmp_path, monkeypatch):
    workspace, conflict = clash
    workspace.amend(conflict, RIGHT)
    monkeypatch.setenv("INFORCE_HOME", str(tmp_path / "other home"))
    write_files(
        tmp_path,
        {file.name: file.read_bytes() for file in [workspace.export_rulings(), workspace.root / "inforce.toml"]},
    )
    clone = Workspace.create(tmp_path)
    assert in_force(clone) == [RIGHT]
    clone.undo()
    assert RIGHT not in [each.quote for each in clone.claims()]


def test_several_motions_are_one_verdict(clash, cli):
    workspace, conflict = clash
    others = [workspace.decide(text, session="c").id for text in ("Invoices are due in 30 days.", "Use uv.")]
    before = states(workspace)
    assert len(cli("dismiss", conflict, *others, "--json", cwd=workspace.root).json) == 4
    assert (len(workspace.decisions()), workspace.conflicts()) == (2, [])
    workspace.undo()
    assert states(workspace) == before
    with pytest.raises(InforceError, match="both for and against"):
        workspace.rule([Motion(Action.ACCEPT, others[0]), Motion(Action.REJECT, others[0])])
    assert cli("reject", others[0], "ffff", cwd=workspace.root).status == 2
    assert states(workspace) == before


def test_saying_that_both_hold_does_not_keep_a_deleted_sentence_in_force(make_workspace):
    workspace = make_workspace({"policies/a.md": RIGHT, "policies/b.md": RIGHT.replace("25", "40")})
    (conflict,) = workspace.conflicts()
    workspace.resolve(conflict.id, keep=[each.id for each in conflict.claims])
    (workspace.root / "policies/b.md").unlink()
    workspace.ingest()
    assert in_force(workspace) == [RIGHT]


def test_whatever_is_accepted_is_a_rule(make_workspace):
    workspace = make_workspace(
        {"adr/0001-x.md": "# 1. X\n\n## Context\n\nBuilds are slow.\n\n## Decision\n\nWe use uv.\n"}
    )
    background = claim(workspace, "slow")
    assert (background.kind, workspace.accept(background.id).kind) == ("background", "decision")
    assert background.quote in in_force(workspace)


def test_a_decision_that_is_said_again_is_one_item_at_the_top(make_workspace):
    workspace = make_workspace()
    first, second, third = (
        workspace.decide(f"Use {tool}.", session="a") for tool in ("uv", "tabs", "British spelling")
    )
    workspace.decide(second.quote, session="a")
    said(workspace, "cccc", third.quote, "b")
    assert [each.id for each in workspace.review().proposals] == [third.id, second.id, first.id]
    workspace.reject(third.id)
    assert [each.id for each in workspace.review().proposals] == [second.id, first.id]


def test_a_speaker_changes_and_takes_back_only_their_own_decisions(make_workspace):
    workspace = make_workspace()
    first = said(workspace, "aaaa", "Pages have 100 rows.", "a")
    said(Workspace.open(workspace.root, actor="someone else"), "cccc", "Use tabs.", "c", replaces=(first.id,))
    assert workspace.claim(first.id).state == "proposed"
    second = said(workspace, "bbbb", "Make it 200.", "b", replaces=(first.id,))
    assert workspace.claim(first.id).replaced_by == second.id
    record(workspace, session_context.taken_back(second.id, "b"))
    assert in_force(workspace) == ["Use tabs."]
    assert said(workspace, "bbbb", second.quote, "b").state == "proposed"


def test_one_amendment_takes_the_place_of_a_conflict_and_a_claim(clash):
    workspace, conflict = clash
    other, before = workspace.decide("Rollbacks need a ticket.", session="c").id, states(workspace)
    with pytest.raises(InforceError, match="one text"):
        workspace.rule([Motion(Action.AMEND, conflict, text=RIGHT), Motion(Action.AMEND, other, text="Ask Ops.")])
    workspace.rule([Motion(Action.AMEND, id, text=RIGHT) for id in (conflict, other)])
    assert in_force(workspace) == [RIGHT]
    workspace.undo()
    assert states(workspace) == before


def test_the_checks_of_several_claims_change_in_one_verdict(make_workspace):
    workspace = make_workspace()
    ids = [workspace.decide(f"Never use `{call}`.", session=call).id for call in ("console.log", "eval()")]
    workspace.accept(ids[0])
    checks = (Check(claim="", kind=CheckKind.COMMAND, pattern="npm"),)
    workspace.rule([Motion(Action.ACCEPT, id, checks=checks) for id in ids])
    assert [[check.pattern for check in each.checks] for each in workspace.checks()] == [["npm"], ["npm"]]
    workspace.undo()
    assert [check.pattern for each in workspace.checks() for check in each.checks] == ["console.log"]


def test_review_at_a_terminal_records_a_decision_and_edits_its_check(make_workspace, monkeypatch):
    workspace = make_workspace({"AGENTS.md": "Never use `console.log`."})
    keys = iter("+cc")
    monkeypatch.setattr("click.getchar", lambda: next(keys))
    typed = ["Ask before you publish.", "", "npm publish", "", "", "", "", "web/** '!web/old one/**'", ""]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed) + "\n"))
    review._interview(workspace)
    found = {check.pattern: check.paths for each in workspace.checks() for check in each.checks}
    assert found == {"console.log": ("web/**", "!web/old one/**"), "npm publish": ()}


def test_review_at_a_terminal_amends_dismisses_and_edits_names(clash, monkeypatch, capsys):
    workspace, _ = clash
    workspace.decide(RENAME, session="c"), workspace.decide("Never use console.log.", session="d")
    keys = iter("eed")
    monkeypatch.setattr("click.getchar", lambda: next(keys))
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{RIGHT}\nasked\nMemo\n\n\n\n"))
    review._interview(workspace)
    assert (in_force(workspace), workspace.fix("A Memo.")) == ([RIGHT, RENAME], "An Activity Brief.")
    assert capsys.readouterr().out.count("console.log") > 1  # its check was shown before any verdict
