from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inforce.core.claims import Claim, State
from inforce.core.precedence import Relations, weigh, why_not_in_force
from inforce.core.sources import Authority, Source, Status

TODAY = date(2026, 7, 1)
EARLY, LATE, FUTURE = date(2024, 1, 1), date(2026, 1, 1), date(2027, 1, 1)
POLICY, GUIDANCE, INFORMAL = Authority.POLICY, Authority.GUIDANCE, Authority.INFORMAL


def claim(name, value, authority=POLICY, state=State.STANDING, held=False, **source):
    origin = Source(path=f"{name}.md", authority=authority, **source)
    return Claim(id=name, quote=value, statement=value, state=state, held=held, path=origin.path, line=1, source=origin)


def disagree(one, other):
    return one.statement != other.statement


def narrower(one, other):
    return one.source.scope != other.source.scope and one.source.scope.startswith(other.source.scope)


PLAIN = Relations(disagree, narrower)
WITH_EXCEPTIONS = Relations(disagree, narrower, narrower)


@pytest.mark.parametrize(
    ("winner", "loser", "rule", "reason"),
    [
        ({}, {"state": State.REJECTED}, "verdict", "rejected"),
        ({}, {"state": State.SUPERSEDED, "superseded_by": "a.md"}, "supersession", "superseded by a.md"),
        ({}, {"partly_superseded_by": ("a.md",)}, "supersession", "this part is superseded by a.md"),
        ({}, {"expires": LATE}, "date", "expired"),
        ({"authority": GUIDANCE}, {"effective": FUTURE}, "date", "not in force until 2027-01-01"),
        ({}, {"state": State.PROPOSED, "status": Status.PROPOSED}, "uncontested", "draft"),
        ({"authority": INFORMAL, "state": State.ACCEPTED}, {}, "verdict", "accepted"),
        ({"effective": EARLY}, {"authority": INFORMAL, "effective": LATE}, "authority", "outranked by policy"),
        ({}, {"authority": GUIDANCE, "scope": "eu"}, "authority", "outranked by policy"),
        ({"scope": "eu", "effective": EARLY}, {"effective": LATE}, "scope", "narrower"),
        ({"effective": LATE}, {"effective": EARLY}, "date", "took effect on 2024-01-01"),
        ({}, {"authority": INFORMAL, "held": True}, "authority", "held"),
    ],
)
def test_each_rule_names_its_winner_and_says_why_the_other_lost(winner, loser, rule, reason):
    answer = weigh([claim("b", "ten", **loser), claim("a", "five", **winner)], PLAIN, TODAY)
    assert (answer.status, answer.governing.id, answer.rule) == ("settled", "a", rule)
    assert [each.id for each in answer.dissent] == ["b"]
    assert reason in answer.reasons["b"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"effective": LATE}, {"effective": LATE}),
        ({"effective": LATE}, {}),
        ({"authority": INFORMAL, "effective": LATE}, {"authority": INFORMAL, "effective": EARLY}),
        ({"held": True}, {"held": True}),
        ({"partly_superseded_by": ("b.md",)}, {"partly_superseded_by": ("a.md",)}),
    ],
)
def test_equals_that_disagree_are_contested(one, other):
    answer = weigh([claim("a", "five", **one), claim("b", "ten", **other)], PLAIN, TODAY)
    assert (answer.status, answer.governing, answer.rule) == ("contested", None, None)
    assert {each.id for each in answer.dissent} == {"a", "b"}


def test_an_exception_removes_an_accepted_default_only_with_as_much_authority():
    default = claim("default", "five", state=State.ACCEPTED)
    assert weigh([default, claim("eu", "ten", scope="eu")], WITH_EXCEPTIONS, TODAY).governing.id == "eu"
    assert weigh([default, claim("eu", "ten", GUIDANCE, scope="eu")], WITH_EXCEPTIONS, TODAY).governing.id == "default"


def test_a_source_is_in_force_on_its_first_and_last_day():
    assert why_not_in_force(claim("a", "five", effective=TODAY, expires=TODAY), TODAY) is None


def test_with_nothing_in_force_the_answer_is_unknown_and_shows_what_lapsed():
    answer = weigh([claim("a", "five", expires=LATE)], PLAIN, TODAY)
    assert (answer.status, [each.id for each in answer.dissent]) == ("unknown", ["a"])


def test_a_conflict_has_a_winner_only_if_precedence_gives_one():
    assert weigh([claim("a", "five"), claim("b", "ten", GUIDANCE)], Relations(disagree), TODAY).governing.id == "a"
    assert weigh([claim("a", "five"), claim("b", "ten")], Relations(disagree), TODAY).governing is None


traits = st.fixed_dictionaries(
    {
        "value": st.sampled_from(["five", "ten", "twenty"]),
        "authority": st.sampled_from(Authority),
        "state": st.sampled_from([State.STANDING] * 4 + list(State)),
        "held": st.sampled_from([False] * 5 + [True]),
        "effective": st.sampled_from([None, EARLY, EARLY, LATE, LATE, FUTURE]),
        "expires": st.sampled_from([None, None, LATE, FUTURE]),
        "scope": st.sampled_from(["", "", "eu", "eu/france"]),
        "partly_superseded_by": st.sampled_from([(), (), (), ("c0.md",), ("c1.md",)]),
    }
)
piles = st.lists(traits, min_size=1, max_size=6).map(lambda rows: [claim(f"c{n}", **r) for n, r in enumerate(rows)])
relations = st.sampled_from([PLAIN, WITH_EXCEPTIONS])
seeded = settings(derandomize=True, max_examples=300, deadline=None)


@seeded
@given(piles, relations, st.randoms(use_true_random=False))
def test_order_changes_nothing(claims, related, random):
    assert weigh(random.sample(claims, len(claims)), related, TODAY) == weigh(claims, related, TODAY)


@seeded
@given(piles, relations, st.data())
def test_copies_change_nothing(claims, related, data):
    originals = data.draw(st.lists(st.sampled_from(claims), max_size=8))
    copies = [replace(original, id=f"{original.id}-{n}") for n, original in enumerate(originals)]

    def gist(answer):
        dissent = {each.id.partition("-")[0]: answer.reasons[each.id] for each in answer.dissent}
        return answer.status, answer.rule, answer.governing and answer.governing.id.partition("-")[0], dissent

    assert gist(weigh([*copies, *claims], related, TODAY)) == gist(weigh(claims, related, TODAY))


@seeded
@given(piles, relations)
def test_only_a_claim_in_force_governs(claims, related):
    if governing := weigh(claims, related, TODAY).governing:
        assert governing.state not in (State.REJECTED, State.SUPERSEDED)
        assert not governing.held
        assert (governing.source.effective or TODAY) <= TODAY <= (governing.source.expires or TODAY)


@seeded
@given(piles, relations)
def test_every_loser_is_reported_with_a_reason(claims, related):
    answer = weigh(claims, related, TODAY)
    assert set(answer.reasons) == {each.id for each in answer.dissent}
    if answer.governing:
        assert {each.id for each in answer.dissent} == {c.id for c in claims if disagree(c, answer.governing)}


@seeded
@given(piles, relations, traits)
def test_a_rejected_claim_changes_no_outcome(claims, related, extra):
    before = weigh(claims, related, TODAY)
    after = weigh([*claims, claim("extra", **extra | {"state": State.REJECTED})], related, TODAY)
    assert (after.status, after.governing) == (before.status, before.governing)
