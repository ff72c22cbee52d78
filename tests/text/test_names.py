import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inforce.text.retired_names import NameMatcher, edited, edits_for, mentions, same_name

MEMO = ("Shift Memo", "Activity Brief")
HUDDLE = ("Huddle", "Open Call")


def rewrite(text, uses):
    return edited(text, edits_for(text, uses))


def fixed(text, *pairs, identifiers=True, path=""):
    uses = NameMatcher(pairs or [MEMO]).find(text, path)
    return rewrite(text, [use for use in uses if identifiers or not use.code])


@pytest.mark.parametrize(
    ("pair", "before", "after"),
    [
        (MEMO, "A Shift Memo, a shift memo, A SHIFT MEMO.", "An Activity Brief, an activity brief, AN ACTIVITY BRIEF."),
        (MEMO, "Shift memos' owners; the Shift Memo’s text", "Activity briefs' owners; the Activity Brief’s text"),
        (MEMO, "a\n**Shift\r\n  Memo**", "an\n**Activity\r\n  Brief**"),
        (MEMO, "# Title\r\rthe shift\rmemo", "# Title\r\rthe activity\rbrief"),
        (MEMO, "> the shift\n> memo", "> the activity\n> brief"),
        (MEMO, "# one shift\n# memo each", "# one activity\n# brief each"),
        (MEMO, "a <b>Shift\xa0Memo</b>, _Shift Memo_", "an <b>Activity\xa0Brief</b>, _Activity Brief_"),
        (MEMO, "Option A Shift Memo", "Option A Activity Brief"),
        (MEMO, "per-Shift Memo costs, Shift Memo(s)", "per-Activity Brief costs, Activity Brief(s)"),
        (MEMO, 'print("one\\nShift Memo")', 'print("one\\nActivity Brief")'),
        (MEMO, "getShiftMemosById shift_memo2 SHIFT_MEMOS", "getActivityBriefsById activity_brief2 ACTIVITY_BRIEFS"),
        (MEMO, "X-Shift-Memo: XMLShiftMemo", "X-Activity-Brief: XMLActivityBrief"),
        (MEMO, "İİ Shift Memo，写Shift Memo吧", "İİ Activity Brief，写Activity Brief吧"),
        (HUDDLE, "huddle_id, startHuddle, MAX_HUDDLES", "open_call_id, startOpenCall, MAX_OPEN_CALLS"),
        (HUDDLE, "/api/huddles/1 --huddle huddleId", "/api/open-calls/1 --open-call openCallId"),
        (HUDDLE, 'const huddle = new Huddle("Huddle");', 'const openCall = new OpenCall("Open Call");'),
        (HUDDLE, "def end(huddle):\n    # End a huddle.", "def end(open_call):\n    # End an open call."),
        (HUDDLE, "class Huddle:\n    huddle.stop()", "class OpenCall:\n    open_call.stop()"),
        (HUDDLE, "<h1>Huddle</h1> <Huddle />", "<h1>Open Call</h1> <OpenCall />"),
        (("Open Call", "Huddle"), "an open\ncall, openCallId", "a huddle, huddleId"),
        (("C++", "Rust"), "C++'s build, c++ and C, C#, C+++", "Rust's build, rust and C, C#, C+++"),
        (("C", "Zig"), "C but not C++ or C#", "Zig but not C++ or C#"),
        ((".NET Bridge", "Interop Layer"), "a .NET Bridge", "an Interop Layer"),
        (("Q&A Board", "FAQ Hub"), "a Q&A board, two Q&A Boards", "an FAQ hub, two FAQ Hubs"),
        (("PTO", "Flex Leave"), "Take PTO. PTO_DAYS, getPTODays", "Take Flex Leave. FLEX_LEAVE_DAYS, getFlexLeaveDays"),
        (("Pull Request", "MR"), "a pull request, two Pull Requests", "an MR, two MRs"),
        (("Point of Contact", "Liaison"), "two Points of Contact", "two Liaisons"),
        (("Contact", "Person"), "the Contacts' names", "the People's names"),
        (("Person", "Member"), "People, and the people's names", "Members, and the members' names"),
        (("Rooms", "Spaces"), "a Room, two rooms", "a Space, two spaces"),
        (("Saved Items", "Favourites"), "one saved item", "one favourite"),
        (("Dashboard", "Insights"), "Dashboards", "Insights"),
        (("Inbox", "User Queue"), "an inbox, Inboxes", "a user queue, User Queues"),
        (("Tier 1", "Basic"), "Tier 1, Tier 10, Tier 1.5", "Basic, Tier 10, Tier 1.5"),
        (("Check-In", "Arrival Form"), "a Check-In, check_in, checkIn", "an Arrival Form, arrival_form, arrivalForm"),
        (
            ("QuickPay", "Fast Transfer"),
            "QuickPay, quick_pay, a quick pay rise",
            "Fast Transfer, fast_transfer, a quick pay rise",
        ),
        (("getUser", "fetchUser"), "getUser(); get user input", "fetchUser(); get user input"),
        (("whitelist", "allow list"), "Whitelist it in a whitelist", "Allow list it in an allow list"),
        (("shift memo", "activity brief"), "a Shift Memo", "an Activity Brief"),
        (
            ("Brief", "Activity Brief"),
            "a Brief, an Activity Brief, activity_briefs",
            "an Activity Brief, an Activity Brief, activity_briefs",
        ),
        (("Github", "GitHub"), "Github, GitHub, github", "GitHub, GitHub, github"),
        (("Café Menu", "Menu Board"), "CAFÉ MENUS", "MENU BOARDS"),
        (("工单", "任务"), "请创建工单。", "请创建任务。"),
    ],
)
def test_a_fix_keeps_the_form(pair, before, after):
    assert fixed(before, pair) == after


@pytest.mark.parametrize(
    "text",
    [
        "makeshift memo, shift memory, night-shift memo, shift.memo, shift, memo",
        "- Shift\n- Memo\n\nshift\n\nmemo\n## Shift\nMemo",
        "https://example.com/shift-memo?a=shift_memo and <www.example.com/ShiftMemo>",
        "[help](https://example.com/a_(b)/shift-memo) shift-memo@example.com ops@shift-memo.example.com",
        "Activity Brief (formerly Shift Memo) is here.",
        "This screen, previously known as the Shift Memo, is here.",
        'We renamed "Shift Memo" to "Activity Brief" in May.',
        "Shift Memos are now Activity Briefs.",
        "Say Activity Brief, not Shift Memo.",
        "| Shift Memo → Activity Brief |",
        "Shift Memo was renamed last year.",
        "The old name was Shift Memo.",
        "A Shift Memo <!-- inforce: ignore -->",
        "# inforce: ignore-next-line\nshift_memo = 1",
        "inforce: ignore-start\n\nShift Memo\n\ninforce: ignore-end",
        "Shift Memo\n\n<!-- inforce: ignore-file -->",
        "# Changelog\n\n## 1.0\n\n- Added the Shift Memo.",
    ],
)
def test_what_is_left_alone(text):
    assert NameMatcher([MEMO]).find(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "You can rename a Shift Memo from the sidebar.",
        "Attach the Shift Memo to the Activity Brief.",
        "It was renamed Activity Brief. Open a Shift Memo.",
        "Your Shift Memo is now ready.",
        "[Shift Memo](https://example.com/shift-memo)",
        "See https://example.com, then write a Shift Memo.",
        "inforce: ignore-next-line\nShift Memo\nShift Memo",
        "## Changelog\n\nShift Memo\n\n## Use\n\nShift Memo",
    ],
)
def test_a_pass_reaches_no_further_than_it_should(text):
    assert len(NameMatcher([MEMO]).find(text)) == 1


@pytest.mark.parametrize(
    ("path", "uses"), [("CHANGELOG.md", 0), ("docs/release-notes/1.md", 0), ("HISTORY.rst", 0), ("changes.py", 1)]
)
def test_changelogs_are_known_by_name(path, uses):
    assert len(NameMatcher([MEMO]).find("Added the Shift Memo.", path)) == uses


@pytest.mark.parametrize(
    "code",
    [
        "`Shift Memo`",
        "shift_memo and shiftMemo and ShiftMemo",
        "/help/shift-memo, docs/shift-memo.md and [it](shift-memo)",
        "```\nShift Memo\n```",
        "~~~sh\n```\nShift Memo\n~~~",
        "Run::\n\n    Shift Memo\n",
        "Run:\n\n    shift memo --all\n",
        '<a class="shift-memo">',
        "<code>Shift Memo</code>",
        "--shift-memo",
    ],
)
def test_prose_alone_is_fixed_by_default(code):
    assert fixed(f"{code}\n\nA Shift Memo.", identifiers=False) == f"{code}\n\nAn Activity Brief."
    assert "memo" not in fixed(code).lower()


@pytest.mark.parametrize(
    ("path", "markup"),
    [
        ("a.md", "Note[^huddle], ask @huddle in #huddle, and see [[Huddle]]."),
        ("a.md", '--8<-- "huddle"\n\n::: huddle'),
        ("a.html", '<div\n  class="huddle">'),
        ("a.rst", "Use |huddle|.\n\n.. toctree::\n\n   huddle\n\n.. image:: a.png\n   :class: huddle"),
        ("a.adoc", ":huddle: 1\n\n[#huddle]\nSee <<huddle>>."),
    ],
)
def test_the_labels_of_markup_are_no_prose(path, markup):
    text = markup + "\n\nJoin the {}.\n"
    assert fixed(text.format("Huddle"), HUDDLE, identifiers=False, path=path) == text.format("Open Call")


@pytest.mark.parametrize("target", [".. _{}: https://example.org", ".. _`{}`: https://example.org", "{}\n========="])
def test_a_reference_changes_with_its_target_and_gets_backticks_for_a_second_word(target):
    after = fixed(f"See Huddle_.\n\n{target.format('Huddle')}", HUDDLE, identifiers=False, path="a.rst")
    assert after == f"See `Open Call`_.\n\n{target.format('Open Call')}"


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("a.go", "func f(a Huddle) // a Huddle", "func f(a OpenCall) // an Open Call"),
        ("a.rs", "fn f(x: &'a Huddle)", "fn f(x: &'a OpenCall)"),
        ("a.md", "Call `f(a Huddle)` with a `Huddle`.", "Call `f(a OpenCall)` with an `OpenCall`."),
    ],
)
def test_a_variable_is_no_article(path, before, after):
    assert fixed(before, HUDDLE, path=path) == after


def test_all_of_a_source_file_is_code():
    assert fixed("# A Shift Memo", path="app.py", identifiers=False) == "# A Shift Memo"


def test_renames_chain_and_can_be_reversed():
    chain = [("Memo", "Brief"), ("Brief", "Digest")]
    assert (
        fixed("Memo, Brief, Digest", *chain) == fixed("Memo, Brief, Digest", *chain[::-1]) == "Digest, Digest, Digest"
    )
    assert fixed("Memo, Brief, Digest", *chain, ("Digest", "Memo")) == "Memo, Memo, Memo"
    assert fixed("Memo", ("Memo", "Brief"), ("Memo", "Note")) == "Note"


def test_the_longest_name_wins():
    assert fixed("Shift Memo, Memo", ("Memo", "Note"), MEMO) == "Activity Brief, Note"


def test_lines_and_columns_count_from_one():
    uses = NameMatcher([MEMO]).find("\ufeffShift Memo\r\n\r\né shift memo, shift_memo")
    assert [(use.line, use.column) for use in uses] == [(1, 1), (3, 3), (3, 15)]


def test_mentions_and_sameness_ignore_form():
    assert mentions("formerly shift_memos", "Shift Memo")
    assert not mentions("shift memory", "Shift Memo")
    assert same_name("Saved Queries", "saved_query")
    assert not same_name("Saved Query", "Query")


PIECES = st.sampled_from([*"aA \n\r\t`'’_-/.#>@İ(+", "Shift", "shift", "Memo", "memos", "Huddle", "an ", "```", "://"])


@given(st.lists(PIECES, max_size=25).map("".join))
def test_uses_are_in_order_and_where_they_say(text):
    uses = NameMatcher([MEMO, HUDDLE]).find(text)
    assert all(text[use.start : use.end] == use.found for use in uses)
    assert all(a.end <= b.start for a, b in pairwise(uses))
    assert (rewrite(text, uses) == text) == (not uses)


@given(st.text("ab-_ '’+.sİ1B", max_size=6), st.text("ab-_ '’+.sİ1B", max_size=6), st.text("ab' s", max_size=4))
def test_any_name_can_be_matched_and_rewritten(old, new, beside):
    text = f"a {old} {beside}{old}_x {old.upper()}s'"
    uses = NameMatcher([(old, new)]).find(text)
    assert all(use.replacement in rewrite(text, uses) for use in uses)


def test_the_matcher_imports_nothing_heavy():
    script = (
        "import sys; before = set(sys.modules); from inforce.text.retired_names import NameMatcher;"
        "assert NameMatcher([('Memo', 'Brief')]).find('a Memo'); print(*set(sys.modules) - before)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"re", "typing", "dataclasses", "enum"} & set(loaded)


def test_a_brand_is_no_identifier():
    assert fixed("GitHub links to getHub.", ("Hub", "Portal")) == "GitHub links to getPortal."
    assert fixed("GitHub hosts it.", ("GitHub", "Forge")) == "Forge hosts it."
