import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inforce.documents.reader import read
from inforce.renames.finding import find_renames, renames_in
from inforce.renames.stance import backed_name
from tests import load

LINES = Path(__file__).with_name("rename_rulings.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.replace("\\n", "\n") for line in LINES if not line.startswith("# ")]


def found(text):
    return [(rename.old, rename.new) for rename in find_renames(read(text.encode(), "ruling.md").passages)]


def test_rulings_are_recognised_and_never_with_the_wrong_names():
    rulings = [case for case in CASES if "<<" in case]
    missed = []
    for case in rulings:
        names = found(re.sub("<<|>>|{{|}}", "", case))
        assert names in ([], [(re.search("<<(.*?)>>", case)[1], re.search("{{(.*?)}}", case)[1])]), case
        missed += [] if names else [case]
    assert len(missed) <= len(rulings) * 0.05, missed


def test_near_misses_are_no_renames():
    assert [case for case in CASES if "<<" not in case and found(case)] == []


def test_ordinary_decisions_are_no_renames():
    assert found("\n".join(f"- {statement}" for statement in load.statements(2000))) == []
    assert found(" ".join(load.statements(2000, seed=1))) == []


def test_one_sentence_can_hold_two_renames():
    assert sorted(found("Rename Tip Jar to Gift Fund and Job Board to Career Hub.")) == [
        ("Job Board", "Career Hub"),
        ("Tip Jar", "Gift Fund"),
    ]


def test_each_item_of_a_list_is_its_own_rename():
    text = "We are renaming these:\n\n- Tip Jar → Gift Fund\n- Job Board → Career Hub\n"
    assert found(text) == [("Tip Jar", "Gift Fund"), ("Job Board", "Career Hub")]
    assert found(text.replace("We are renaming", "We might rename")) == []


def test_the_quote_spans_only_the_sentences_that_hold_the_names():
    (rename,) = renames_in("Hello. Stop saying Tip Jar. It's Gift Fund. Thanks.")
    assert (rename.first, rename.last, rename.quote) == (1, 2, "Stop saying Tip Jar. It's Gift Fund.")


def test_names_under_different_headings_do_not_pair():
    assert found("## A\n\nStop saying Tip Jar.\n\n## B\n\nIt's Gift Fund.") == []


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("The canonical name is Shift Memo.", "Shift Memo"),
        ("Shift Memo is the canonical term for the end-of-day note.", "Shift Memo"),
        ("The canonical name for the end-of-day note is shift memo.", "Shift Memo"),
        ("Shift Memo is canonical.", "Shift Memo"),
        ("The rename never landed.", "Shift Memo"),
        ("The rename never landed, we still say Shift Memo.", "Shift Memo"),
        ("The rename of Shift Memo to Activity Brief never landed.", "Shift Memo"),
        ("The Activity Brief rename was reverted; keep using Shift Memo.", "Shift Memo"),
        ("The switch to Activity Brief never happened.", "Shift Memo"),
        ("Reality check: the rename to Activity Brief never landed, and we all still say Shift Memo.", "Shift Memo"),
        ("The Activity Brief name never caught on; tickets say Shift Memo.", "Shift Memo"),
        ("Nobody says Activity Brief, it's still Shift Memo.", "Shift Memo"),
        ("Activity Brief never stuck.", "Shift Memo"),
        ("Shift Memo never caught on, so it is now called Activity Brief.", "Activity Brief"),
        ("It is still called Shift Memo, not Activity Brief.", "Shift Memo"),
        ("We will not rename Shift Memo to Activity Brief.", "Shift Memo"),
        ("Shift Memo is now Activity Brief.", "Activity Brief"),
        ("The official name is Activity Brief.", "Activity Brief"),
        ("We call it Activity Brief.", "Activity Brief"),
        ("Write a Shift Memo before you clock out.", None),
        ("Fixed a crash in the Shift Memo editor, which is still slow.", None),
        ("The Shift Memo export never shipped.", None),
        ("Is it still called Shift Memo?", None),
        ("The rename of Tip Jar never landed.", None),
        ("The canonical name is Tip Jar.", None),
    ],
)
def test_the_name_a_sentence_backs(sentence, name):
    assert backed_name(sentence, "Shift Memo", "Activity Brief") == name


def test_a_position_can_be_read_without_knowing_the_names():
    assert backed_name("The canonical name is Tip Jar.") == "Tip Jar"
    assert backed_name("Empty the Tip Jar daily.") is None


WORDS = ["Tip", "Jar", "rename", "to", "is", "now", "call", "the", "and", "of", "name", "not", "s/", *"\"'*|→.,(?:`"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=14).map(" ".join))
def test_any_text_can_be_read(text):
    assert all(rename.old != rename.new and rename.old and rename.new for rename in renames_in(text))
    assert backed_name(text, "Tip", "Jar") in ("Tip", "Jar", None)


def test_a_title_can_be_the_ruling():
    assert found("# Rename Lab Queue to Sample Tracker\n\nStatus: Accepted") == [("Lab Queue", "Sample Tracker")]


def test_technical_prose_that_contrasts_two_identifiers_is_no_rename():
    text = "The counter is called `epoch_tag`, rather than `epoch`, to remind callers to compare it only for equality"
    assert found(f"{text} and never for order.") == []
