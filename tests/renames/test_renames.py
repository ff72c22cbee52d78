import re
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inforce.core.documents import Passage
from inforce.documents.reader import read
from inforce.models import model_settings
from inforce.renames.candidates import candidates
from inforce.renames.finding import find_renames, renames_in
from inforce.renames.stance import backed_name
from tests import load
from tests.llm_client.scripted import says, serving

LINES = Path(__file__).with_name("rename_rulings.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.replace("\\n", "\n") for line in LINES if not line.startswith("# ")]
HELD_OUT = CASES[::8]  # the model is trained on the rest
FILLER = "\n\n## Other\n\n" + "The service starts quickly. " * 20


@cache
def passages(text):
    return read(re.sub("<<|>>|{{|}}", "", text).encode(), "ruling.md").passages


def found(text):
    return [(rename.old, rename.new) for rename in find_renames(passages(text))]


def marked(case):
    return re.search("<<(.*?)>>", case)[1], re.search("{{(.*?)}}", case)[1]


def test_the_right_names_are_among_those_proposed():
    rulings = [case for case in CASES if "<<" in case]
    missed = [
        case
        for case in rulings
        if set(marked(case)) not in [{each.one.name, each.other.name} for each in candidates(passages(case))]
    ]
    assert len(missed) <= len(rulings) * 0.02, missed


def test_held_out_rulings_are_recognised():
    rulings = [case for case in HELD_OUT if "<<" in case]
    missed = [case for case in rulings if found(case) != [marked(case)]]
    assert len(missed) <= len(rulings) * 0.15, missed


def test_few_held_out_near_misses_are_taken_for_renames():
    near_misses = [case for case in HELD_OUT if "<<" not in case]
    invented = [case for case in near_misses if found(case)]
    assert len(invented) <= len(near_misses) * 0.06, invented


def test_without_models_nothing_is_misread(no_models):
    assert [case for case in CASES if found(case) not in ([], [marked(case)] if "<<" in case else [])] == []


@pytest.mark.parametrize(
    "text",
    [
        "Rename Tip Jar to Gift Fund.",
        "Tip Jar has been renamed to Gift Fund.",
        'The "Tip Jar" is now called "Gift Fund".',
        "Owner decision: Tip Jar is now Gift Fund.",
        "| Old name | New name |\n|---|---|\n| Tip Jar | Gift Fund |",
    ],
)
def test_without_models_a_plain_wording_is_read(no_models, text):
    assert found(text) == [("Tip Jar", "Gift Fund")]


@pytest.mark.parametrize("models", ["", "off"])
@pytest.mark.parametrize(
    "names",
    [
        ("Terms", "Terms and Conditions of Use for Business Customers"),
        ("Save/Load", "Files"),
        ("Old (beta)", "New"),
        ("Answer Board", "Q&A: Live"),
        ("Done. Next", "Why Not?"),
    ],
)
def test_the_quoted_form_is_always_read(monkeypatch, models, names):
    monkeypatch.setenv("INFORCE_MODELS", models)
    assert [(each.old, each.new) for each in renames_in('Rename "{}" to "{}".'.format(*names))] == [names]


def test_the_model_is_spared_ordinary_decisions():
    listed = passages("\n".join(f"- {statement}" for statement in load.statements(2000)))
    assert len(candidates(listed)) <= 10


def test_a_name_can_be_new_and_old_in_one_sentence(no_models):
    assert found("We rename `Batch` to `Job`, and `Job` to `Queue`.") == [("Batch", "Job"), ("Job", "Queue")]


def test_one_sentence_can_hold_two_renames():
    assert found("Rename Tip Jar to Gift Fund and Job Board to Career Hub.") == [
        ("Tip Jar", "Gift Fund"),
        ("Job Board", "Career Hub"),
    ]


def test_each_item_of_a_list_is_its_own_rename():
    text = "We are renaming these:\n\n- Tip Jar → Gift Fund\n- Job Board → Career Hub\n"
    assert found(text + FILLER) == [("Tip Jar", "Gift Fund"), ("Job Board", "Career Hub")]


@pytest.mark.parametrize("header", ["Legacy key | New key", "Old key (v1) | New key (v2)"])
def test_each_row_of_a_table_is_its_own_rename(header):
    rows = (
        "| `mail.host` | `smtp.server` | Same meaning |\n| `mail.from` | `smtp.sender` | |\n| `mail.fax` | — | Gone |"
    )
    text = f"# Upgrading\n\n## Settings\n\n| {header} | Notes |\n|---|---|---|\n{rows}"
    assert found(text + FILLER) == [("mail.host", "smtp.server"), ("mail.from", "smtp.sender")]


def test_a_table_of_states_renames_nothing():
    assert (
        found("# Jobs\n\n## States\n\n| From | To |\n|---|---|\n| `queued` | `started` |\n| `started` | `done` |") == []
    )


def test_release_notes_and_weighed_options_rule_nothing():
    for heading in ("v1.2.0 (2024-05-01)", "Considered options"):
        assert found(f'# Notes\n\n## {heading}\n\nRename "Tip Jar" to "Gift Fund".') == []


def test_a_document_retires_a_name_once():
    text = f"Tip Jar is now called Gift Fund.{FILLER}\n\nWe renamed Tip Jar to Gift Fund."
    assert found(text) == [("Tip Jar", "Gift Fund")]


def test_a_language_model_may_veto_any_but_the_quoted_form(no_models):
    text = 'Rename "Lab Queue" to "Tracker".\n\nRename Tip Jar to Gift Fund.\n\nRename Job Board to Career Hub.'
    with serving(says({"wrong": [1]})) as server:
        model_settings.set_language_model(url=server.url, model="m")
        assert found(text) == [("Lab Queue", "Tracker"), ("Job Board", "Career Hub")]
    assert len(server.requests) == 1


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
        ("In practice it is still the Shift Memo.", "Shift Memo"),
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


WORDS = ["Tip", "Jar", "rename", "to", "is", "now", "call", "the", "and", "of", "name", "not", "s/", *"\"'*|→.,(?:`"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=14).map(" ".join))
def test_any_text_can_be_read(text):
    proposed = candidates([Passage(quote=text, line=1), Passage(quote=text, line=1, lead="Old | New")])
    assert all(each.one.name and each.other.name and each.one.name != each.other.name for each in proposed)


def test_a_title_can_be_the_ruling():
    assert found("# Rename Lab Queue to Sample Tracker\n\nStatus: Accepted") == [("Lab Queue", "Sample Tracker")]


def test_technical_prose_that_contrasts_two_identifiers_is_no_rename():
    text = "The counter is called `epoch_tag`, rather than `epoch`, to remind callers to compare it only for equality"
    assert found(f"{text} and never for order.") == []
