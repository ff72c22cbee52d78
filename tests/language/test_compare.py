import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inforce import compare
from inforce.core.claims import Claim, Kind
from inforce.core.sources import Source
from inforce.language.compare import answers_differ, compare_claims

CASES = Path(__file__).parents[1] / "cases"


def pairs_in(name):
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


def recall_and_precision(name):
    outcomes = [(p["label"] == "conflict", compare(p["a"], p["b"]).label == "conflict") for p in pairs_in(name)]
    hits = outcomes.count((True, True))
    return hits / (hits + outcomes.count((True, False))), hits / (hits + outcomes.count((False, True)))


@pytest.mark.parametrize(
    ("name", "least_recall", "least_precision"),
    [("pairs.jsonl", 0.85, 0.96), ("comparisons/held_out.jsonl", 0.85, 0.96)],
)
def test_labelled_pairs(name, least_recall, least_precision):
    recall, precision = recall_and_precision(name)
    assert recall >= least_recall
    assert precision >= least_precision


def test_with_no_model_only_what_code_can_prove_is_a_conflict(no_models):
    recall, precision = recall_and_precision("comparisons/held_out.jsonl")
    assert recall > 0
    assert precision == 1
    assert compare("Orders are stored in Postgres.", "Orders are stored in MySQL.").label == "compatible"


def check(a, b, label, reason):
    found = compare(a, b)
    assert (found.label, compare(b, a)) == (label, found)
    assert reason in found.reason


@pytest.mark.parametrize(
    ("a", "b", "label", "reason"),
    [
        ("The rollback window is 43 minutes.", "rollback window: 16 min", "conflict", '"43 minutes" against "16 min"'),
        ("Passwords need at least 8 characters.", "Passwords need 12 characters or more.", "conflict", "a floor of"),
        ("Interns may deploy.", "Interns must not deploy.", "conflict", "one permits what the other rules out"),
        ("The TTL is 5s. The pool size is 10.", "The pool size is 20.", "conflict", '"pool size"'),
        ("The bake time is 18 minutes.", "Bake time: 1080 seconds", "same", '"1080 seconds" is "18 minutes"'),
        ("The TTL is 31 minutes by default.", "In the EU the TTL is 43 minutes.", "exception", "EU"),
        ("Staging runs 2 replicas.", "Production runs 8 replicas.", "compatible", "separate scopes"),
        ("Keep logs at least 7 days.", "Keep logs at most 31 days.", "compatible", "can both be met"),
        ("The timeout for Vantor is 5s.", "For Kelmar, the timeout is 9s.", "compatible", "the other does not name"),
        ("Stage 1 is approved.", "Stage 2 is approved.", "compatible", "no clash can be shown"),
        ("No deploys on Fridays.", "No deploys on Sundays.", "compatible", "no clash can be shown"),
        ("Orders under $40 pay $6.", "Orders over $40 pay $0.", "compatible", "no clash can be shown"),
        ("Die Frist ist 3 Tage und nicht mehr.", "Die Frist ist 5 Tage und nicht mehr.", "compatible", "not compared"),
    ],
)
def test_code_gives_a_label_and_a_reason(no_models, a, b, label, reason):
    check(a, b, label, reason)


@pytest.mark.parametrize(
    ("a", "b", "label", "reason"),
    [
        ("The window is 31 minutes in all regions.", "In the EU the window is 43 minutes.", "conflict", '"31 minutes"'),
        ("Orders are stored in Postgres.", "Orders are stored in MySQL.", "conflict", '"MySQL" against "Postgres"'),
        ("Priya owns billing.", "Billing is owned by Tomasz.", "conflict", '"Tomasz" against "Priya"'),
        ("Access tokens last 1 hour.", "Refresh tokens last 30 days.", "compatible", "both can hold"),
        ("Until March 31 a seat is $12.", "From April 1 a seat is $15.", "compatible", "both can hold"),
        ("We support Python 3.11.", "We support Python 3.12.", "compatible", "both can hold"),
    ],
)
def test_the_model_reads_what_code_leaves_open(a, b, label, reason):
    check(a, b, label, reason)


def harmless_variants(count):
    """Another setting, one value in other units, and a default with its carve-out."""
    draw = random.Random(0)
    names = [
        *("rollback window", "staging deploy timeout", "drain timeout", "token refresh interval", "CI job timeout"),
        *("account lockout duration", "idle session timeout", "canary bake time", "incident response target"),
    ]
    forms = ["The {} is {}", "{}: {}", "We settled on {1} for the {0}", "Change the {} to {}", "Our {} will be {}"]
    defaults = ["By default, {}.", "{}, unless stated otherwise.", "{} by default.", "As a rule, {}."]
    limits = ["In the EU, {}.", "{} for enterprise customers.", "For the Osprey project, {}.", "{} on weekends."]
    for number in range(count):
        (name, other), (x, y) = draw.sample(names, 2), draw.sample(range(3, 60), 2)
        first, second = draw.choices(forms, k=2)
        a = first.format(name, f"{x} minutes")
        if number % 3 == 0:
            yield a, second.format(other, f"{y} {draw.choice(['minutes', 'seconds'])}")
        elif number % 3 == 1:
            yield a, second.format(name, draw.choice([f"{x * 60} seconds", f"{x * 60_000:,} ms", f"{x * 60}s"]))
        else:
            yield draw.choice(defaults).format(a), draw.choice(limits).format(second.format(name, f"{y} minutes"))


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("We're going with MongoDB for the orders database.", "The analytics database will be DynamoDB."),
        ("The dashboard framework is React.", "We have settled on Vue as the marketing site framework."),
        ("The recovery time objective is 2 hours.", "Make the recovery point objective 8 hours."),
        ("We have settled on Engineering as the changelog owner.", "The roadmap owner will be Support."),
    ],
)
def test_settings_that_share_only_their_noun_raise_no_alarm(a, b):
    assert compare(a, b).label != "conflict"


def test_harmless_variants_raise_no_alarm():
    assert [pair for pair in harmless_variants(300) if compare(*pair).label == "conflict"] == []


def claim(statement, title="", headings=(), **source):
    path = f"{title}.md"
    origin = Source(path=path, title=title, **source)
    return Claim(id=statement, quote=statement, statement=statement, path=path, headings=headings, source=origin)


THREE, FOUR = "There are three rounds of interviews.", "There are four rounds of interviews."


@pytest.mark.parametrize(
    ("a", "b", "label"),
    [
        (claim(THREE, "Hiring policy"), claim(FOUR, "Recruiting guide"), "conflict"),
        (claim(THREE, "Backend Engineer"), claim(FOUR, "Senior Frontend Engineer"), "exception"),
        (claim(THREE, "Hiring policy"), claim(FOUR, "Hiring interns"), "exception"),
        (claim(THREE, "Hiring", scope="UK staff"), claim(FOUR, "Recruiting", scope="US staff"), "compatible"),
        (
            claim("The limit is $50.", "Costs", ("Meals",)),
            claim("The limit is $200.", "Trips", ("Hotels",)),
            "compatible",
        ),
        (claim("Logs are kept 7 days.", "Atlas runbook"), claim("Logs are kept 9 days.", "Vega runbook"), "compatible"),
        (
            claim("Indent with tabs.", "A", globs=("*.go",)),
            claim("Indent with spaces.", "B", globs=("*.py",)),
            "compatible",
        ),
    ],
)
def test_a_claim_is_read_in_its_place(a, b, label):
    assert compare_claims(a, b).label == compare_claims(b, a).label == label


@pytest.mark.parametrize(
    ("old", "new", "label"),
    [("atlas", "Orion", "conflict"), ("Atlas", "vega", "same"), ("Juno", "Orion", "compatible")],
)
def test_renames(old, new, label):
    first = Claim(id="a", quote="", statement="", kind=Kind.RENAME, old="Atlas", new="Vega")
    second = Claim(id="b", quote="", statement="", kind=Kind.RENAME, old=old, new=new)
    assert compare_claims(first, second).label == label


def test_answers_to_one_question():
    assert answers_differ("Meals are capped at $50.", "You can spend up to $60 on food.") is True
    assert answers_differ("Meals are capped at $50.", "You can spend up to 50 dollars on food.") is False
    assert answers_differ("Ask reception.", "Bring a towel.") is None


WORDS = sorted({word for pair in pairs_in("pairs.jsonl") for word in f"{pair['a']} {pair['b']}".split()})
TEXTS = st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=8).map(" ".join)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(TEXTS, TEXTS, TEXTS)
def test_any_two_texts_compare_alike_either_way_round(shared, a, b):
    a, b = f"{shared} {a}", f"{b} {shared}"
    assert compare(a, b) == compare(b, a)
    assert compare(a, b).reason
    assert compare(a, a).label not in ("conflict", "possible")
