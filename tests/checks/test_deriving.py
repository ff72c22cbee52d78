import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inforce import Check
from inforce.checks.deriving import derive
from inforce.checks.deriving.rival_tools import against_loser
from inforce.checks.validity import usable
from inforce.text import globs
from inforce.text.check_matcher import Matcher, Target, cues
from inforce.text.check_matcher.lines import Added
from tests.checks.cases import is_stopped, written_rules

RULES = dict(written_rules())


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_stops_what_goes_against_it_and_nothing_else(rule):
    assert bool(derive(rule)) == bool(RULES[rule])
    assert [action for is_against, action in RULES[rule] if is_stopped(rule, action) != is_against] == []


@pytest.mark.parametrize(
    ("winner", "loser", "patterns"),
    [
        ("We use pnpm for packages.", "We use yarn for packages.", {"yarn"}),
        ("HTTP calls are made with httpx.", "HTTP calls are made with requests.", {"requests"}),
        ("Use pnpm or yarn.", "Use yarn.", set()),
        ("Use yarn.", "Never use npm.", set()),
        ("Requests time out after 5 seconds.", "Requests time out after 9 seconds.", set()),
    ],
)
def test_only_a_tool_that_lost_is_ruled_out(winner, loser, patterns):
    assert {draft.pattern for draft in against_loser(winner, loser)} == patterns


@pytest.mark.parametrize(
    ("glob", "inside", "outside"),
    [
        ("vendor/", "a/vendor/b.go", "vendor"),
        ("/vendor", "vendor/b.go", "a/vendor/b.go"),
        ("src/*.py", "src/a.py", "src/b/a.py"),
        ("src/**/*.{js,ts}", "src/a.ts", "src/a.tsx"),
        ("a?[0-9].md", "docs/ab1.md", "docs/abc.md"),
        ("*a*a", "aa", "a"),
    ],
)
def test_globs_read_as_in_gitignore(glob, inside, outside):
    assert (globs.covers([glob], inside), globs.covers([glob], outside)) == (True, False)
    assert (globs.covers([f"!{glob}"], inside), globs.covers([f"!{glob}"], outside)) == (False, True)


WORDS = sorted({word for rule in RULES for word in rule.split()})
PIECES = sorted(
    {piece for actions in RULES.values() for _, each in actions for piece in each.get("text", "").split(" ")}
)
PATHS = sorted({each["path"] for actions in RULES.values() for _, each in actions if "path" in each})
EVERY_CHECK = Matcher([Target(draft.kind, draft.pattern) for rule in list(RULES)[:60] for draft in derive(rule)])


@given(
    st.lists(st.sampled_from(WORDS) | st.sampled_from(["Never", "use", "edit", "``", "()"]), max_size=8).map(" ".join)
)
def test_whatever_is_derived_can_be_enforced(sentence):
    for draft in derive(sentence):
        check = Check(claim="a", kind=draft.kind, pattern=draft.pattern, paths=draft.paths)
        assert usable(check) == check


@given(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join), st.sampled_from(PATHS))
def test_any_file_can_be_read_and_each_hit_is_where_it_says(text, path):
    for hit in EVERY_CHECK.in_file(text, path):
        assert text.split("\n")[hit.line - 1][hit.column - 1 :].startswith(hit.found.partition("\n")[0])


@pytest.mark.parametrize(
    ("rule", "is_offered"),
    [
        ("Plugins list files via the resolved source — never call `os.walk` directly.", False),
        ("Tests run through `make test`; never run `pytest` directly.", True),
        ("Don't use Object.prototype builtins directly.", False),
        ("Does not use `lodash`.", False),
        ("No `lint` script in this workspace.", False),
        ("The column width is `flex: 1 + minWidth`.", False),
    ],
)
def test_what_may_only_describe_or_bind_a_few_is_not_offered_unasked(rule, is_offered):
    assert any(not draft.is_guess for draft in derive(rule)) is is_offered


@pytest.mark.parametrize(
    ("text", "is_read"),
    [("BATCH_SIZE = 9", True), ("batch:\n  max: 9", True), ("import json\nsize = 9", False), ("batch = 9", False)],
)
def test_a_number_far_from_a_settings_name_loads_no_reader(text, is_read):
    lines = text.split("\n")
    near = cues.joined(cues.near_digits(lines, list(range(len(lines)))).lower())
    assert cues.is_in(Target("value", "import batch size = 5").cue, near) is is_read


def test_a_cue_hides_no_value_from_the_guard():
    patterns = sorted({draft.pattern for rule in RULES for draft in derive(rule) if draft.kind == "value"})
    files = [each for actions in RULES.values() for _, each in actions if re.search(r"[=:] ?\d", each.get("text", ""))]
    cued, uncued = (Matcher([Target("value", pattern, cue=cue) for pattern in patterns]) for cue in (None, ""))
    for file in files[::5]:
        guarded = cued.in_file(file["text"], file["path"], Added("", file["text"]))
        assert [hit.target for hit in guarded] == [hit.target for hit in uncued.in_file(file["text"], file["path"])]


def test_an_edit_to_one_step_of_a_continued_line_does_not_bring_in_the_others():
    before = "RUN apt-get update && \\\n    npm ci && \\\n    echo one\n"
    matcher = Matcher([Target("command", "npm")])
    assert [hit.line for hit in matcher.in_file(before, "Dockerfile")] == [2]
    after = before.replace("echo one", "echo two")
    assert matcher.in_file(after, "Dockerfile", Added(before, after)) == []


@pytest.mark.parametrize(
    ("after", "lines"),
    [
        ("total = round(eval(price, scope), 2)", []),
        ("total = round(\n    eval(price),\n)", []),
        ("total = eval(price) + eval(tax)", [1]),
        ("total = eval(price)\nsubtotal = round(eval(price))", [2]),
        ("name = eval(answer)", [1]),
    ],
)
def test_a_line_that_already_broke_a_rule_can_be_edited(after, lines):
    hits = Matcher([Target("call", "eval()")]).in_file(after, "a.py", Added("total = eval(price)", after))
    assert [hit.line for hit in hits] == lines


@pytest.mark.parametrize(
    ("text", "is_read"), [("import ent", True), ("ent.open()", True), ("a/ent_v2", True), ("client = entry", False)]
)
def test_a_package_inside_a_longer_word_loads_no_reader(text, is_read):
    assert cues.is_in(Target("dependency", "ent").cue, text) is is_read
