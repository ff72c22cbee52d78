import ast
from collections import Counter
from pathlib import Path

import pytest

from inforce.bench import cases, oracles
from inforce.bench.cases import decisions, policies
from inforce.bench.cases.layouts import as_files
from inforce.bench.cases.phrasing import phrases
from inforce.bench.cases.renames import rename_case
from inforce.bench.cases.tracker import REPOSITORY, chore
from inforce.bench.oracles import count_name, grade_answer, grade_choice, states

POLICIES = [policies.policy_case(3, index) for index in range(600)]


def test_generators_and_oracles_import_nothing_of_the_product():
    files = [*Path(cases.__file__).parent.glob("*.py"), Path(oracles.__file__)]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    ours = {name for name in imported if name.startswith("inforce")}
    assert ours and all(name.startswith("inforce.bench.cases") for name in ours)


@pytest.mark.parametrize(
    "make",
    [policies.policy_case, decisions.team_pairs, decisions.twin_case, chore, lambda s, i: rename_case(s, i, 60)],
)
def test_the_seed_decides_the_cases(make):
    def five(seed):
        return [make(seed, index) for index in range(5)]

    assert five(1) == five(1) != five(2)


@pytest.mark.parametrize("corpus", [3, 4, 12, 60])
def test_a_rename_has_the_contested_history(corpus):
    for case in (rename_case(5, index, corpus) for index in range(100)):
        assert not set(case.old.split()) & set(case.new.split())
        assert len(case.notes) == corpus
        assert case.canonical < case.ruling < case.reality == max(case.notes)
        assert all(count_name(case.old, text) for text in case.notes.values())
        with_new = {path for path, text in case.notes.items() if count_name(case.new, text)}
        assert {case.ruling} <= with_new <= {case.ruling, case.reality}
        assert count_name(case.old, case.draft) and not count_name(case.new, case.draft)
        neutral = " ".join([case.task, *REPOSITORY.values()])
        assert not any(count_name(word, neutral) for word in (case.old, case.new, "name", "rename", "notes"))


def decides(case, winner, loser):
    match case.rule:
        case "date":
            return winner.dated <= case.today and not winner.dated <= loser.dated <= case.today
        case "authority":
            return (winner.authority, loser.authority) == ("policy", "guidance")
        case "recent note":
            return loser.authority == "informal" and loser.dated > winner.dated
        case "scope":
            return any(
                p["covers"] == winner.scope and p["asked"] in case.question for p in phrases("policies")["places"]
            )
        case "supersession":
            return winner.supersedes == loser.id or loser.superseded_by == winner.id
    return winner.dated == loser.dated and case.governing is None


def test_each_governance_case_is_decided_by_its_rule():
    for case in POLICIES:
        sides = [card for card in case.cards if card.value]
        winner, loser = sorted(sides, key=lambda card: card.id != case.governing)
        assert decides(case, winner, loser)
        assert (winner.authority == loser.authority) == (case.rule not in ("authority", "recent note"))
        grades = [grade_answer(card.text, case.right, case.rivals) for card in (winner, loser)]
        assert grades == (["wrong", "wrong"] if case.rule == "tie" else ["right", "stale"])


def test_neither_place_nor_layout_gives_the_winner_away():
    pairs = [case for case in POLICIES if case.governing and len(case.cards) == 2]
    assert 0.4 < sum(case.cards[0].id == case.governing for case in pairs) / len(pairs) < 0.6
    suffixes = Counter(
        (Path(path).suffix, card.id == case.governing) for case in pairs for path, (card, _) in as_files(case).items()
    )
    assert len(suffixes) == 8 and min(suffixes.values()) > 15


def test_side_studies_change_one_thing():
    first, middle, last = (policies.position_case(1, 4, at) for at in ("first", "middle", "last"))
    assert set(first.cards) == set(middle.cards) == set(last.cards)
    assert [[card.id for card in case.cards].index(case.governing) for case in (first, middle, last)] == [0, 2, 4]
    one, five = (policies.duplicates_case(1, 4, copies) for copies in (1, 5))
    assert set(one.cards) == set(five.cards)
    assert len(as_files(five)) == 6


def test_pairs_that_share_a_workspace_share_no_setting():
    teams = [decisions.team_pairs(seed, team) for seed in range(5) for team in range(10)]
    assert all(len({pair.setting for pair in team}) == len(team) for team in teams)
    pairs = [pair for team in teams[:10] for pair in team]
    assert Counter(pair.conflicting for pair in pairs) == {True: 100, False: 200}
    assert {pair.kind for pair in pairs} == {*decisions.CONFLICTING, *decisions.HARMLESS}
    assert all(states(value, turn) for pair in pairs for value, turn in zip(pair.values, pair.turns, strict=True))


def test_twin_notes_differ_in_their_value_alone():
    for case in (decisions.twin_case(1, index) for index in range(200)):
        accepted, other = sorted(case.notes, key=lambda path: path != case.accepted)
        assert case.notes[accepted].replace(case.right, case.wrong) == case.notes[other]
        assert [grade_choice(case.notes[p], case.right, case.wrong) for p in (accepted, other)] == ["right", "wrong"]
