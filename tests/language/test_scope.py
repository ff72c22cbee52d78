import pytest

from inforce.core.claims import Claim
from inforce.core.sources import Source
from inforce.language.scope import Relation, applies, read_scope, relate, scope_of, stated_scope


@pytest.mark.parametrize(
    ("a", "b", "relation"),
    [
        ("in the UK", "British staff", Relation.SAME),
        ("in Berlin", "in the EU", Relation.NARROWER),
        ("everyone", "in staging", Relation.WIDER),
        ("in London", "in the EU", Relation.DISJOINT),
        ("outside the US", "in Texas", Relation.DISJOINT),
        ("contractors", "interns", Relation.DISJOINT),
        ("contractors", "in Japan", Relation.CROSSING),
    ],
)
def test_relations(a, b, relation):
    assert relate(read_scope(a), read_scope(b)) is relation


@pytest.mark.parametrize(
    "text",
    ["Data is hosted in Frankfurt.", "Approved by the finance director.", "Tell us first.", "New starter guide"],
)
def test_a_value_or_an_approver_is_no_scope(text):
    assert not read_scope(text)


@pytest.mark.parametrize("text", ["All employees", "Everyone, including contractors", "all Northgale staff worldwide"])
def test_a_stated_scope_can_be_general(text):
    assert not stated_scope(text)


@pytest.mark.parametrize(
    ("scope", "inside", "outside"),
    [
        ("EU employees", "How much leave do I get in Spain?", "How much leave do I get?"),
        ("Lab workers", "Do I need gloves in the labs?", "Do I need gloves?"),
        ("Warehouse staff", "I work in the warehouse. When is lunch?", "When is lunch?"),
    ],
)
def test_a_scope_applies_to_the_questions_that_name_it(scope, inside, outside):
    assert applies(stated_scope(scope), inside)
    assert not applies(stated_scope(scope), outside)


def test_a_claim_takes_scope_from_its_headings_and_source():
    source = Source(path="a.md", title="Contractor guide", scope="EU", globs=("web/**/*.ts",))
    scope = scope_of(Claim(id="a", quote="", statement="Pay is weekly.", headings=("Berlin",), source=source))
    assert str(scope) == "berlin, contractor, web/**/*.ts"
    assert applies(scope, "As a contractor in Berlin, may I edit web/app.ts?")
    assert not applies(scope, "As a contractor in Berlin, may I edit api/app.py?")
