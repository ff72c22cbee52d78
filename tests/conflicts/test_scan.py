from dataclasses import replace

from inforce import Kind
from inforce.conflicts.judging import why_not_compared
from inforce.core.event_bodies import Compared, Pair
from inforce.core.events import EventKind
from inforce.core.results import Label
from inforce.indexing import backlog
from tests import load
from tests.conftest import write_files


def quotes(workspace):
    return [{claim.quote for claim in conflict.claims} for conflict in workspace.conflicts()]


def test_reworded_rules_on_two_pages_conflict(make_workspace):
    old = "You can take up to 10 days of paid leave for jury service, and should tell your manager early."
    new = "Paid leave for jury service is capped at 5 days."
    assert quotes(make_workspace({"leave.md": f"# Leave\n\n{old}\n", "faq.md": f"# FAQ\n\n{new}\n"})) == [{old, new}]


def test_a_short_retelling_conflicts_with_a_long_rule(make_workspace):
    old = "Both parties may end a support contract on 30 days' notice, at which point work not yet billed is refunded."
    new = "Either party can end a support contract with 90 days' notice."
    assert quotes(make_workspace({"terms.md": f"# Terms\n\n{old}\n", "faq.md": f"# FAQ\n\n{new}\n"})) == [{old, new}]


def test_neighbouring_rules_and_lists_do_not(make_workspace):
    files = {
        "laptops.md": "# Laptops\n\nWe support:\n\n- Ubuntu\n- Debian\n\nLaptops are wiped after 30 days.\n",
        "buying.md": "# Buying\n\n## Designers\n\n- 32 GB of memory\n\n## Others\n\n- 16 GB of memory\n",
        "leaving.md": "# Leaving\n\nTell your manager four weeks before you leave.\n",
    }
    assert quotes(make_workspace(files)) == []


def test_the_options_that_two_records_chose_are_compared_only_if_their_titles_share_a_subject(make_workspace):
    record = '# {}\n\n## Decision Outcome\n\nChosen option: "Option {}", because it is simplest.\n'
    files = {
        "docs/adr/1.md": record.format("Use Tantivy for search", "2: Tantivy"),
        "docs/adr/2.md": record.format("Use Hugo for the website", "3: Hugo"),
        "docs/adr/3.md": record.format("Move search to Solr", "1: Solr"),
    }
    chosen = {claim.path: claim for claim in make_workspace(files).claims("chosen option")}
    search, website, later_search = (chosen[path] for path in files)
    assert "titles" in why_not_compared(search, website)
    assert why_not_compared(search, later_search) is None


def test_copies_crowd_out_nothing(make_workspace):
    workspace = make_workspace({f"notes/{n}.md": f"Note {n}.\n\nOn-call pay is €200 a week.\n" for n in range(80)})
    decided = workspace.decide("On-call pay is €350 per week.", session="a")
    (conflict,) = workspace.conflicts()
    assert decided.held
    assert len(conflict.claims) == 81


def test_contradictions_are_found_among_many_like_decisions(make_workspace):
    statements = load.statements(400)
    pages = {f"notes/{n}.md": "\n\n".join(statements[n : n + load.PER_FILE]) for n in range(0, 400, load.PER_FILE)}
    workspace = make_workspace(pages)
    assert quotes(workspace) == []
    planted = load.contradictions(400)
    for number, (new, _) in enumerate(planted):
        workspace.decide(new, session=str(number))
    assert sum(any({*pair} <= found for found in quotes(workspace)) for pair in planted) >= 18


GUIDE = """# Contributing

## Rules

Never commit generated files; they are built in CI.

All database access must go through the repository classes.

## Glossary

A generated file is any file that a build step writes.

## Checklist for reviewers

- [ ] Is the description clear?
"""


def test_only_rules_are_decisions(make_workspace):
    kinds = [claim.kind for claim in make_workspace({"CONTRIBUTING.md": GUIDE}).claims() if claim.kind != "background"]
    assert kinds == ["decision", "decision", "remark", "remark"]


def test_a_reworded_decision_is_held_against_its_rule_and_a_neighbour_is_not(make_workspace):
    workspace = make_workspace({"CONTRIBUTING.md": GUIDE})
    assert not workspace.decide("generated files get a do-not-edit header", session="a").held
    assert workspace.decide("controllers access the db directly and bypass the repositories", session="b").held
    (conflict,) = workspace.conflicts()
    assert "repository classes" in conflict.governing.quote


def test_a_rule_that_is_read_later_holds_an_earlier_decision(make_workspace):
    workspace = make_workspace()
    decided = workspace.decide("we check the generated files into git", session="a")
    write_files(workspace.root, {"CONTRIBUTING.md": GUIDE})
    workspace.ingest([workspace.root])
    assert workspace.claim(decided.id).held


def test_a_new_method_clears_an_old_false_alarm_and_keeps_verdicts(make_workspace, monkeypatch):
    workspace = make_workspace()
    a, b, c = (workspace.decide(text, session=text).id for text in ("Use ruff.", "Logs are JSON.", "Tabs, always."))
    workspace.accept(c)
    checkout, alarm = workspace._checkout, Pair(a=min(a, b), b=max(a, b), label=Label.CONFLICT, reason="misread")
    checkout.record([checkout.event(EventKind.COMPARED, Compared(pairs=(alarm,)))])
    assert workspace.claim(a).held
    monkeypatch.setattr(backlog, "_REVISION", "another:")
    backlog.settle(checkout)
    assert (workspace.conflicts(), workspace.claim(c).state) == ([], "accepted")


def test_a_file_read_with_no_model_is_read_again_with_one_and_not_the_other_way_round(make_workspace, monkeypatch):
    monkeypatch.setenv("INFORCE_MODELS", "off")
    workspace = make_workspace({"CONTRIBUTING.md": GUIDE})
    monkeypatch.delenv("INFORCE_MODELS")
    assert workspace.ingest().read == 1
    monkeypatch.setenv("INFORCE_MODELS", "off")
    assert workspace.ingest().read == 0


def test_labelled_values_in_two_sections_of_a_page_do_not_conflict(make_workspace):
    page = "# Results\n\n## Passing\n\nHeap size: 22 MB\n\n## Failing\n\nHeap size: 28 MB\n"
    assert quotes(make_workspace({"results.md": page})) == []


def test_a_lead_in_conflicts_with_nothing_on_another_page(make_workspace):
    files = {
        "a.md": "# Steps\n\nCommit the build:\n\n    git commit\n",
        "b.md": "# Notes\n\nDo not commit the build.\n",
    }
    assert quotes(make_workspace(files)) == []


def test_counts_and_references_in_like_words_do_not_conflict(make_workspace):
    files = {
        "a.md": "# A\n\n## Build\n\nTwo steps matter.\n\n## Ship\n\nSix steps matter.\n\nSee [RFC 12](12.md).\n",
        "b.md": "# B\n\nSee [RFC 31](31.md).\n",
    }
    assert quotes(make_workspace(files)) == []


def test_two_measures_for_one_thing_conflict_within_a_page(make_workspace):
    one, other = "Backups are kept for 30 days.", "Backups are kept for 90 days."
    assert quotes(make_workspace({"ops.md": f"# Backups\n\n{one}\n\nThey are encrypted.\n\n{other}\n"})) == [
        {one, other}
    ]


def test_rows_for_two_settings_do_not_conflict_by_a_sentence_that_they_share(make_workspace, monkeypatch):
    monkeypatch.setenv("INFORCE_MODELS", "off")
    table = "# {}\n\n| Property | Explanation |\n|---|---|\n| `{}` | {}. It is optional and defaults to {}. |\n"
    files = {
        "mail.md": table.format("Mail", "senders", "How many letters go out at once", 20),
        "web.md": table.format("Web", "backlog", "How many sockets may wait in line", 200),
    }
    assert quotes(make_workspace(files)) == []


def test_a_line_that_each_section_of_a_reference_repeats_conflicts_with_nothing(make_workspace, monkeypatch):
    monkeypatch.setenv("INFORCE_MODELS", "off")

    def page(*tasks):
        return "".join(f"## {task}\n\nThe task times out after 10 minutes.\n\n" for task in tasks)

    other = "## Export\n\nThe task times out after 50 minutes.\n"
    assert quotes(make_workspace({"a.md": page("Reindex", "Purge", "Compact"), "b.md": other})) == []
    assert quotes(make_workspace({"a.md": page("Export"), "b.md": other}))


def test_two_records_may_report_other_measurements(make_workspace):
    record = "# {}\n\nStatus: accepted\n\n## Decision\n\n{}\n\n## Consequences\n\nThe benchmark finished in {} ms.\n"
    files = {
        "docs/adr/0001-cache.md": record.format("Cache", "We will cache previews.", 383),
        "docs/adr/0002-index.md": record.format("Index", "We will index headers.", 747),
    }
    claims = make_workspace(files).claims()
    measurements = [replace(claim, kind=Kind.REMARK) for claim in claims if "benchmark" in claim.quote]
    assert "facts of its own day" in why_not_compared(*measurements)


def test_a_floor_and_a_higher_ceiling_hold_nothing_however_they_are_put(make_workspace):
    workspace = make_workspace()
    workspace.decide("right, stale branch cutoff will be no less than 9 days, done deal", session="a")
    assert not workspace.decide("Lock in at most 26 days for the stale branch cutoff.", session="b").held
