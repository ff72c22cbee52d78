from tests import load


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
    assert sum(any({*pair} <= found for found in quotes(workspace)) for pair in planted) >= 19
