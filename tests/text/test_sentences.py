import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inforce.text.markup import plain_text
from inforce.text.sentences import split


@pytest.mark.parametrize(
    "sentences",
    [
        ["The cap is $1.50 on v2.1.", "Ask Dr. Lee, e.g. by mail.", "why?", "no idea!"],
        ["Staff in the U.S. get 10 days.", "So do those in the U.K.", "The rest get 20."],
        ["See No. 5 and Sept. 3.", "The answer is no.", "Use Plan B.", "It works."],
        ["Pens, paper, etc. are free.", "So are cups, etc.", "Desks close at 5 p.m. ET."],
        ['He asked "why?" and left.', '"Stop."', "**Really?**", "Yes."],
        ["1. Use Node.js.", "Requests go to HR.", "Timeouts are 50 ms.", "Retries are 3."],
        ["年假为十五天。", "请提前申请！", "「はい。」と答える。"],
    ],
)
def test_split(sentences):
    assert split(" ".join(sentences)) == sentences


def test_a_wrap_is_no_end_but_a_blank_line_or_an_item_is():
    assert split("Use\ntabs\n\nRules:\n- one\n- two") == ["Use tabs", "Rules:", "- one", "- two"]


@settings(derandomize=True, database=None)
@given(st.text('aB1 .!?\n`[]()"。」'))
def test_nothing_is_lost(text):
    assert "".join("".join(split(text)).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("quote", "words"),
    [
        ("Use **[the *new* form](https://example.org/a_(b))** &amp; `git`.", "Use the new form & git."),
        ('Ask in {% slack_channel "it" %} or [here]({% page "/it/" %}).', "Ask in it or here."),
        ("See :pep:`8`, `the guide <https://example.org>`_ and :func:`len`.", "See PEP 8, the guide and len."),
        ("See link:guide.adoc[the guide]. <b>Now</b>", "See the guide. Now"),
        ("Use `<code>`, `*a*`, `**/*`, `_`, ``a`b`` or **`[x](y)`**.", "Use <code>, *a*, **/*, _, a`b or [x](y)."),
        ("Keep logs for ~~7~~ <del>14</del> 30 days.", "Keep logs for 30 days."),
        ('See {ref}`the guide <guide>` <Badge text="new" /> in <Term>a <Name></Term>.', "See the guide in a <Name>."),
        ("Keep snake_case_names, __init__, *.py, src/**/*.ts, a[0][1] and 2 * 3 < 7.", None),
    ],
)
def test_plain_text(quote, words):
    assert plain_text(quote) == (words or quote)


@pytest.mark.parametrize("rename", ['Rename "Go! Mail" to "v2. Inbox".', "Rename “Why? Board” to “Answers.”"])
def test_the_names_in_a_quoted_rename_end_no_sentence(rename):
    assert split(f"We met. {rename} Tell everyone.") == ["We met.", rename, "Tell everyone."]
