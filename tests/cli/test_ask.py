import pytest

POLICY = "# Travel Policy\n\nEffective: 1 January 2026\n\nThe **hotel limit** is $210 per night.\n"
QUESTION = "What is the hotel limit?"


@pytest.fixture
def root(make_workspace, no_models):
    stale = {f"wiki/{n}/trips.md": "The hotel limit is $150 per night.\n" for n in range(6)}
    return make_workspace({"policies/travel.md": POLICY, **stale}).root


def test_it_shows_the_sentence_its_place_the_rule_and_why_the_rest_lost(cli, root):
    result = cli("ask", QUESTION, "--as-of", "1 July 2026", cwd=root)
    lines = result.out.splitlines()
    assert (result.status, lines[:2]) == (0, ["In force on 2026-07-01", "  The hotel limit is $210 per night."])
    assert "policies/travel.md:5" in lines[2]
    assert "Rule: authority" in lines[3]
    assert (result.out.count("$150"), result.out.count("guidance, outranked by policy")) == (1, 4)
    assert "and 2 more claims" in result.out
    assert cli("ask", QUESTION, "--all", "--as-of", "2026-07-01", cwd=root).out.count("outranked by policy") == 6


def test_json_holds_every_copy(cli, root):
    answer = cli("ask", *QUESTION.split(), "--as-of", "2026-07-01", "--json", cwd=root).json
    assert (answer["status"], answer["governing"]["line"], len(answer["dissent"])) == ("settled", 5, 6)
    assert set(answer["reasons"]) == {claim["id"] for claim in answer["dissent"]}


def test_nothing_was_known_before_it_was_read(cli, root):
    assert cli("ask", QUESTION, "--known-at", "2020-01-01", cwd=root).out.startswith("Unknown")


def test_a_contested_answer_says_how_to_settle_it(cli, make_workspace, no_models):
    root = make_workspace({"a.md": "The hotel limit is $1 a night.", "b.md": "The hotel limit is $2 a night."}).root
    out = cli("ask", QUESTION, cwd=root).out
    assert out.startswith("Contested")
    assert all(text in out for text in ("a.md:1", "b.md:1", "inforce accept"))


def test_a_document_cannot_drive_the_terminal(cli, make_workspace, no_models):
    root = make_workspace({"a.txt": "The hotel limit is $210 per night \x1b[2J\u202ein all cities.\n"}).root
    out = cli("ask", QUESTION, cwd=root).out
    assert "$210" in out
    assert not {"\x1b", "\u202e"} & set(out)


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [("--as-of", "03/04/2026", "two ways"), ("--as-of", "soon", "not a day"), ("--known-at", "25:00", "not a time")],
)
def test_a_bad_date_is_refused_with_its_cause(cli, make_workspace, option, value, cause):
    result = cli("ask", QUESTION, option, value, cwd=make_workspace().root)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_an_empty_workspace_says_what_to_do(cli, make_workspace):
    assert "inforce ingest" in cli("ask", QUESTION, cwd=make_workspace().root).err
