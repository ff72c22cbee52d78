import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inforce.text.quantities.tokens import Tokens
from inforce.text.words import placed, split, terms


@pytest.mark.parametrize(
    "forms",
    [
        "approve approves approved approving approval",
        "policy policies Policy's",
        "rotate rotated rotation",
        "resign resigning resignation",
        "reimburse reimbursed reimbursement",
        "travel travelling traveled",
        "keep kept keeps",
        "café CAFE ｃａｆｅ",
    ],
)
def test_the_forms_of_a_word_share_a_term(forms):
    assert len(set(terms(forms))) == 1


def test_different_words_stay_apart():
    assert len(set(terms("C C++ C# note not status state"))) == 7


def test_a_number_parts_from_its_unit():
    assert terms("the 401k") == terms("a 401(k)") == ["401", "k"]


@pytest.mark.parametrize(
    ("word", "sentence"),
    [
        ("有給休暇", "有給休暇は年20日です。"),
        ("年假", "员工每年有15天年假。"),
        ("휴가", "연차 휴가는 15일입니다"),
        ("отпуск", "Отпуск: 28 дней"),
    ],
)
def test_a_word_is_found_in_a_sentence_in_any_script(word, sentence):
    assert terms(word)
    assert set(terms(word)) <= set(terms(sentence))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text())
def test_no_term_holds_query_syntax(text):
    for term in terms(text):
        assert term
        assert all(letter.isalnum() or not letter.isascii() for letter in term)


def test_importing_it_loads_nothing_that_the_hook_cannot_afford():
    code = "import sys; before = set(sys.modules); import inforce.text.words; print(*set(sys.modules) - before)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {name.partition(".")[0] for name in loaded} == {"inforce"}


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.sampled_from("ab1 2,.:_-'é\u0301ह\u093f*⚠\ufe0f\n")) | st.text())
def test_every_view_has_the_same_words(text):
    assert [text[start:end] for _, start, end in placed(text)] == split(text)
    tokens = Tokens(text)
    assert split(" ".join(tokens.written(at) for at in range(len(tokens.words)))) == [
        run for word in split(text) for run in re.split(r"(\d+)", word) if run
    ]


def test_an_emoji_is_no_part_of_the_word_after_it():
    assert terms("⚠️Deprecated") == terms("deprecated")


def test_tokens_keep_a_number_whole_and_marks_apart():
    assert Tokens("**p95** ≤ 1,500.5ms, v2.").words == ["p", "95", "≤", "1,500.5", "ms", ",", "v", "2", "."]
