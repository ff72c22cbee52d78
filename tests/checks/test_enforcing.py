"""From a verdict to the guard, `check` and the library, which must agree."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from inforce import Action, Check, CheckKind, InforceError, Motion, Verdict
from inforce.checks.deriving import derive
from inforce.core.events import EventKind
from inforce.models import model_settings
from inforce.text.check_matcher import Matcher, Target
from tests.agents.support import RENAME, accepted, git
from tests.checks.cases import written_rules
from tests.conftest import write_files
from tests.llm_client.scripted import says, serving

pytestmark = pytest.mark.usefixtures("no_models")

NO_PRINT = "Never call `print()`."
AGENTS = "# Rules\n\n- Use pnpm, never npm.\n- Prefer `httpx` over `requests`.\n\nNever:\n\n- edit `vendor/`\n"


@pytest.fixture
def verdicts(session, cli):
    """Whether the guard denies a write, and whether `check` then fails."""

    def of(workspace, path, text):
        denial = session(workspace).write(path, text).denial
        write_files(workspace.root, {path: text})
        status = cli("check", path, cwd=workspace.root).status
        (workspace.root / path).unlink()
        return bool(denial), status == 1

    return of


def test_accept_prints_the_check_and_everything_enforces_it(make_workspace, cli, session, verdicts):
    workspace = make_workspace()
    write_files(workspace.root, {"old.py": "print(1)\nprint(2)\n"})
    out = cli("accept", workspace.decide(NO_PRINT).id, cwd=workspace.root).out
    assert "Denies `print()` in code." in out and "2 places go against it today" in out
    assert verdicts(workspace, "a.py", "print(1)\n") == (True, True)
    assert verdicts(workspace, "a.py", "print(1)  # inforce: ignore\n") == (False, False)
    assert NO_PRINT.replace("`", "") in session(workspace).write("a.py", "print(1)").denial
    assert [(each.line, each.check.pattern) for each in workspace.check("\nprint(1)", "a.py")] == [(2, "print()")]
    assert workspace.check("print(1)") == []


def test_each_check_is_printed_under_its_rule_and_not_once_undone(make_workspace, cli):
    workspace = make_workspace()
    out = cli("accept", workspace.decide(NO_PRINT).id, workspace.decide("Never run `sudo`.").id, cwd=workspace.root).out
    assert out.index("Denies `print()`") < out.index("Never run") < out.index("Denies running `sudo`")
    assert "Denies" not in cli("undo", cwd=workspace.root).out


def test_a_person_can_narrow_soften_replace_and_drop_a_check(make_workspace, cli, session, verdicts):
    claim = accepted(workspace := make_workspace(), NO_PRINT)

    def enforce(*options):
        assert cli("enforce", claim.id, *options, cwd=workspace.root).status == 0

    enforce("--path", "src/", "--path", "!src/cli/")
    workspace.accept(claim.id)
    assert [verdicts(workspace, path, "print(1)")[0] for path in ("src/a.py", "src/cli/a.py", "a.py")] == [
        True,
        False,
        False,
    ]
    enforce("--warn")
    assert verdicts(workspace, "src/a.py", "print(1)") == (False, False)
    assert "Warning" in session(workspace).write("src/a.py", "print(1)").context
    enforce("--drop", "--add", "call", "pprint")
    assert verdicts(workspace, "a.py", "pprint(1)") == (True, True)
    enforce("--drop")
    assert (workspace.checks(), verdicts(workspace, "a.py", "pprint(1)")) == ([], (False, False))
    workspace.undo()
    assert cli("checks", "--json", cwd=workspace.root).json[0]["descriptions"] == ["Denies `pprint` in code."]
    assert "only a person" in session(workspace).shell(f"inforce enforce {claim.id} --drop").denial


def test_a_file_whose_name_starts_with_a_dash_is_checked(make_workspace, verdicts):
    accepted(workspace := make_workspace(), NO_PRINT)
    assert verdicts(workspace, "-a.py", "print(1)") == (True, True)


def test_review_offers_more_rules_as_the_first_hundred_are_ruled_on(make_workspace):
    workspace = make_workspace()
    write_files(workspace.root, {"AGENTS.md": "".join(f"- Never edit `part{n}/`.\n" for n in range(101))})
    workspace.ingest([workspace.root / "AGENTS.md"])
    offered = workspace.review().checks
    assert len(offered) == 100
    workspace.accept(offered[0].claim.id)
    assert workspace.review().checks[-1].checks[0].pattern == "part100/"


def test_several_claims_checks_change_in_one_verdict(make_workspace, cli):
    workspace = make_workspace()
    ids = [workspace.decide(rule).id for rule in (NO_PRINT, "Use pnpm, never npm.")]
    changed = cli("enforce", *ids, "--warn", "--json", cwd=workspace.root).json
    assert [each["descriptions"] for each in changed] == [["Warns of `print()` in code."], ["Warns of running `npm`."]]
    workspace.undo()
    assert workspace.checks() == []


def test_new_paths_replace_the_old_ones_and_exemptions_add_up(make_workspace):
    claim = accepted(workspace := make_workspace(), NO_PRINT)

    def paths_after(**edit):
        return [check.paths for check in workspace.edit_checks(claim.id, **edit).verdict.checks]

    assert paths_after(paths="src/") == [("src/",)]
    assert paths_after(paths=["!src/cli/"]) == [("src/", "!src/cli/")]
    assert paths_after(paths=["lib/"]) == [("!src/cli/", "lib/")]
    assert paths_after(add=[("call", "pprint")], paths=["app/"]) == [("!src/cli/", "lib/"), ("app/",)]
    assert paths_after(remove="pprint", everywhere=True) == [()]


def test_an_edit_of_a_check_that_is_not_there_records_nothing(make_workspace):
    workspace = make_workspace()
    with pytest.raises(InforceError, match="no check 'eval'"):
        workspace.edit_checks(workspace.decide(NO_PRINT).id, remove="eval")
    with pytest.raises(InforceError, match="gives no check"):
        workspace.edit_checks(workspace.decide("Be kind in reviews.").id, warns=True)
    assert workspace.verdicts() == []


def test_dropping_a_check_and_undoing_that_both_ask_for_the_rulings_file(make_workspace, cli):
    claim = accepted(workspace := make_workspace(), NO_PRINT)
    assert "export --rulings" not in cli("enforce", claim.id, "--warn", cwd=workspace.root).out
    workspace.export_rulings()
    assert "export --rulings" in cli("enforce", claim.id, "--drop", cwd=workspace.root).out
    assert "export --rulings" in cli("undo", cwd=workspace.root).out
    assert "export --rulings" not in cli("pin", claim.id, cwd=workspace.root).out


def test_a_command_is_denied_whichever_files_its_rule_is_for(make_workspace, session):
    workspace = make_workspace()
    write_files(workspace.root, {".cursor/rules/a.mdc": "---\nglobs: **/package.json\n---\n\nNever run `pnpm add`.\n"})
    workspace.ingest([workspace.root / ".cursor/rules/a.mdc"])
    workspace.accept(workspace.review().checks[0].claim.id)
    assert session(workspace).shell("pnpm add zod").denial


def test_two_rules_with_one_check_give_one_finding(make_workspace):
    workspace = make_workspace()
    soft, firm = accepted(workspace, "No `print()` calls."), accepted(workspace, NO_PRINT)
    warning = replace(workspace.checks_of(soft.id).checks[0], warns=True)
    workspace.rule([Motion(Action.ACCEPT, soft.id, checks=(warning,))])
    assert [each.claim.id for each in workspace.check("print(1)", "a.py")] == [firm.id]


def test_a_rename_can_be_limited_to_paths(make_workspace, verdicts):
    claim = accepted(workspace := make_workspace(), RENAME)
    workspace.enforce(claim.id, [replace(workspace.checks_of(claim.id).checks[0], paths=("docs/",))])
    assert verdicts(workspace, "docs/a.md", "A Guest Pass.") == (True, True)
    assert verdicts(workspace, "a.md", "A Guest Pass.") == (False, False)


def test_a_protected_path_is_guarded_but_does_not_fail_ci(make_workspace, session, verdicts):
    accepted(workspace := make_workspace(), "Never edit existing files in `db/migrate/`.")
    write_files(workspace.root, {"db/migrate/1.rb": "old\n"})
    assert verdicts(workspace, "db/migrate/2.rb", "new\n") == (False, False)
    assert verdicts(workspace, "db/migrate/1.rb", "new\n") == (True, False)


def test_a_patch_that_moves_a_file_is_judged_where_it_lands(make_workspace, session):
    accepted(workspace := make_workspace(), "Never call `print()` in `src/`.")
    write_files(workspace.root, {"tools/a.py": "x = 1\nprint(x)\n", "src/b.py": "x = 1\nprint(x)\n"})

    def moved(old, new):
        patch = f"*** Begin Patch\n*** Update File: {old}\n*** Move to: {new}\n@@\n-x = 1\n+x = 2\n*** End Patch\n"
        return bool(session(workspace, client="codex").call("apply_patch", command=patch).denial)

    assert (moved("tools/a.py", "src/a.py"), moved("src/b.py", "src/c.py"), moved("src/b.py", "b.py")) == (
        True,
        False,
        False,
    )


def test_review_offers_firm_rules_which_only_warn_until_accepted(make_workspace, session, cli):
    workspace = make_workspace(
        {"AGENTS.md": AGENTS, "web/AGENTS.md": "Never use `lodash`.\n", "notes.md": "No yarn.\n"}
    )
    offers = workspace.review().checks
    assert [each.descriptions[0] for each in offers] == [
        "Denies running `npm`.",
        "Denies an agent's edits to `vendor/`.",
        "Denies importing, declaring or installing `lodash`, in web/**.",
    ]
    answer = session(workspace).shell("npm ci")
    assert not answer.denial and "Use pnpm, never npm." in answer.context
    write_files(workspace.root, {"a.sh": "npm ci\n"})
    assert cli("check", cwd=workspace.root).status == 0
    assert cli("accept", offers[0].claim.id, offers[2].claim.id, cwd=workspace.root).status == 0
    workspace.enforce(offers[1].claim.id, [])
    agent = session(workspace)
    assert agent.shell("npm ci").denial and agent.shell("cd web && pnpm add lodash").denial
    assert agent.shell("pnpm add lodash").json == agent.write("vendor/a.go", "x").json == {}
    assert workspace.review().checks == []


def test_the_tool_that_loses_gets_a_check(make_workspace, session):
    old = accepted(workspace := make_workspace(), "We use yarn for packages.")
    workspace.amend(old.id, "We use pnpm for packages.")
    assert session(workspace).shell("yarn add zod").denial
    assert not session(workspace).shell("pnpm add zod").denial


def test_of_two_accepted_values_the_later_counts(make_workspace, verdicts):
    workspace = make_workspace({f"{n}.md": f"The lock timeout is {n} seconds.\n" for n in (5, 9)})
    for claim in workspace.claims():
        workspace.accept(claim.id)
    assert [verdicts(workspace, "a.py", f"LOCK_TIMEOUT = {n}")[1] for n in (5, 9)] == [True, False]


def test_an_older_verdict_has_no_check_and_its_ban_stays_in_the_guard_until_confirmed(make_workspace, verdicts):
    workspace = make_workspace()
    ids, checkout = (workspace.decide(NO_PRINT).id,), workspace._checkout
    for verdict in (
        Verdict(action=Action.ACCEPT, claims=ids, accepted=ids),
        Verdict(action=Action.BAN, claims=ids, pattern="echo"),
    ):
        checkout.record([checkout.event(EventKind.RULED, verdict)])
    assert [verdicts(workspace, "a.py", text) for text in ("print(1)", "echo(1)")] == [(False, False), (True, False)]
    workspace.accept(workspace.review().checks[0].claim.id)
    assert [verdicts(workspace, "a.py", text) for text in ("print(1)", "echo(1)")] == [(True, True)] * 2


@pytest.mark.parametrize(
    ("kind", "pattern", "paths"),
    [
        ("pattern", "a", ("src\\",)),
        ("pattern", "a", ("!",)),
        ("pattern", "a", ("../src",)),
        ("pattern", "(", ()),
        ("pattern", "x*", ()),
        ("pattern", r"import (\w+\s?)+;", ()),
        ("value", "timeout", ()),
        ("path", "src/{a", ()),
        ("dependency", "two words", ()),
        ("lint", "a", ()),
    ],
)
def test_a_bad_pattern_or_glob_is_refused_when_it_is_given(make_workspace, kind, pattern, paths):
    claim = accepted(workspace := make_workspace(), "Keep logging tidy.")
    with pytest.raises(InforceError):
        workspace.enforce(claim.id, [Check(claim=claim.id, kind=kind, pattern=pattern, paths=paths)])
    assert workspace.checks() == []


def test_a_ban_is_a_check_and_a_negated_glob_exempts(make_workspace, verdicts):
    claim = accepted(workspace := make_workspace(), "Keep logging tidy.")
    workspace.ban(claim.id, r"(\w+\.)+trace\(", "!tests/**")
    assert [verdicts(workspace, path, "log.trace(1)") for path in ("a.py", "tests/a.py")] == [
        (True, True),
        (False, False),
    ]


def test_one_slow_pattern_does_not_switch_off_the_others():
    matcher = Matcher([Target(CheckKind.PATTERN, r"(a+)+b"), Target(CheckKind.PATTERN, "c")])
    assert [hit.found for hit in matcher.in_file("a" * 50 + "c", "a.py")] == ["c"]
    assert matcher.too_slow == {0}


def test_since_looks_only_at_added_lines_from_the_rulings_file_alone(make_workspace, cli, tmp_path, monkeypatch):
    accepted(workspace := make_workspace(), NO_PRINT)
    workspace.export_rulings()
    top = tmp_path / "repository"
    root = shutil.copytree(workspace.root, top / "app")
    monkeypatch.setenv("INFORCE_HOME", str(tmp_path / "empty"))
    write_files(root, {"a.py": "print(1)\n", "b.py": "print(2)\nx = 2\n"})
    for command in (["init"], ["add", "."], ["commit", "-m", "Start"], ["mv", "app/b.py", "app/c.py"]):
        git(top, *command)
    assert cli("check", "--since", "HEAD", cwd=root).status == 0
    write_files(root, {"a.py": "print(0, end='')\nprint(1)\n", "é.py": "print(3)\n"})
    found = cli("check", "--since", "HEAD", "--json", cwd=root).json
    assert [(each["path"], each["line"]) for each in found] == [("a.py", 1), ("é.py", 1)]
    assert (
        cli("check", "--since", "--output=x", cwd=root).status == cli("check", "--since", "none", cwd=root).status == 2
    )
    # As pre-commit runs it: from the top, with every changed file.
    write_files(top, {"outside.py": "print(4)\n"})
    assert [each["path"] for each in cli("check", "--json", "outside.py", "app/c.py", cwd=top).json] == ["c.py"]


def test_the_baseline_and_the_reports_cover_checks(make_workspace, cli):
    accepted(workspace := make_workspace(), NO_PRINT)
    write_files(workspace.root, {"a.py": "print(1)\n"})
    assert cli("check", "--update-baseline", cwd=workspace.root).status == 0
    write_files(workspace.root, {"a.py": "print(1)\nprint(2)\nprint(2)\n"})
    results = json.loads(cli("check", "--format", "sarif", cwd=workspace.root).out)["runs"][0]["results"]
    assert [each["ruleId"] for each in results] == ["failed-check"] * 2
    assert len({each["partialFingerprints"]["primaryLocationLineHash"] for each in results}) == 2
    assert "::a.py:3: " in cli("check", "--format", "github", cwd=workspace.root).out


@pytest.mark.parametrize("in_git", [True, False])
def test_the_end_of_a_turn_tells_once_of_what_a_script_wrote(make_workspace, session, in_git):
    accepted(workspace := make_workspace(), NO_PRINT)
    write_files(workspace.root, {"old.py": "print(0)\n"})
    os.utime(workspace.root / "old.py", (0, 0))
    for command in (["init"], ["add", "."], ["commit", "-m", "Start"]) if in_git else ():
        git(workspace.root, *command)
    agent = session(workspace)
    agent.prompt("What does this do?")
    assert not agent.reply("Nothing much.").denial
    write_files(workspace.root, {"made.py": "x = 1\nprint(x)\n"} | ({"old.py": "print(0)\ny = 1\n"} if in_git else {}))
    told = agent.reply("Done.").denial
    assert "made.py:2" in told and "old.py" not in told
    assert not agent.reply("Done.").denial


def test_a_write_that_holds_no_cue_loads_no_reader():
    rules = [rule for rule, _ in written_rules()]
    rows = [(d.kind.value, d.pattern, d.paths, Target(d.kind, d.pattern).cue) for rule in rules for d in derive(rule)]
    program = (
        "import sys; from inforce.text.check_matcher import Matcher, Target;"
        f"Matcher([Target(*row) for row in {rows!r}]).in_file('def total(a):\\n    return sum(a) + 1\\n', 'a.py');"
        "print(sorted(name for name in sys.modules if name.startswith('inforce.text.check_matcher.')))"
    )
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert loaded.strip() == str([f"inforce.text.check_matcher.{name}" for name in ("cues", "hits", "lines")])


def test_a_suggested_check_counts_only_once_a_person_confirms_it(make_workspace, cli, verdicts):
    claim = accepted(workspace := make_workspace(), "Keep logging tidy.")
    suggested = [{"kind": "call", "pattern": "print()", "paths": []}, {"kind": "pattern", "pattern": "(", "paths": []}]
    with serving(says({"checks": suggested})) as server:
        model_settings.set_language_model(url=server.url, model="m")
        out = cli("checks", claim.id, "--suggest", cwd=workspace.root).out
    [command] = [line.partition("To confirm: ")[2] for line in out.splitlines() if "To confirm" in line]
    assert workspace.checks() == []
    cli(*shlex.split(command)[1:], cwd=workspace.root)
    assert verdicts(workspace, "a.py", "print(1)") == (True, True)
