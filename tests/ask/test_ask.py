import json
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from inforce import InforceError
from tests import load
from tests.conftest import write_files

CASES = Path(__file__).parents[1] / "cases"
HOTEL = "What is the hotel limit?"
TODAY = date(2026, 7, 1)


def policy(title, body, *header):
    return "\n".join([f"# {title} Policy\n", *(header or ["Effective: 1 January 2026"]), "", body, ""])


def hotel(amount):
    return f"The hotel limit is ${amount} per night."


def paths(claims):
    return {claim.path for claim in claims}


@pytest.fixture(params=["with models", "rules alone"])
def either_way(request):
    if request.param == "rules alone":
        request.getfixturevalue("no_models")


def test_one_policy_beats_sixty_stale_copies_and_reports_them_all(make_workspace, either_way):
    wordings = [hotel(150), "Hotels are capped at $150 a night.", "the hotel limit is $150 a night btw"]
    stale = {f"notes/trip-{n}.md": f"# Trip {n}\n\n{wordings[n % 3]}\n" for n in range(60)}
    answer = make_workspace({**stale, "policies/travel.md": policy("Travel", hotel(210))}).ask(HOTEL, TODAY)
    assert (answer.governing.path, answer.governing.line, answer.rule) == ("policies/travel.md", 5, "authority")
    assert paths(answer.dissent) == set(stale)


def test_a_regional_rule_wins_only_inside_its_region(make_workspace, either_way):
    workspace = make_workspace(
        {
            "policies/travel.md": policy("Travel", hotel(210)),
            "policies/eu.md": policy("EU Travel", hotel(260), "Applies to: EU", "Effective: 1 May 2024"),
        }
    )
    for inside in (workspace.ask(f"I'm in France. {HOTEL}", TODAY), workspace.ask(HOTEL, TODAY, scope="Berlin")):
        assert (inside.governing.path, inside.rule) == ("policies/eu.md", "scope")
        assert paths(inside.dissent) == {"policies/travel.md"}
    for outside in (workspace.ask(f"I'm in Japan. {HOTEL}", TODAY), workspace.ask(HOTEL, TODAY)):
        assert (outside.governing.path, outside.rule, outside.dissent) == ("policies/travel.md", "uncontested", [])
        assert any("Another rule covers EU" in note for note in outside.notes)


def test_a_department_in_a_title_is_no_scope_unless_a_rule_for_everyone_stands_beside_it(make_workspace):
    department = {"policies/engineering.md": policy("Engineering", hotel(260))}
    beside_a_peer = make_workspace({**department, "policies/travel.md": policy("Travel", hotel(210))})
    assert beside_a_peer.ask(HOTEL, TODAY).status == "contested"
    write_files(beside_a_peer.root, {"policies/travel.md": policy("Company", hotel(210))})
    beside_a_peer.ingest()
    assert beside_a_peer.ask(HOTEL).governing.path == "policies/travel.md"


def test_a_row_answers_by_its_tables_caption_and_its_neighbours_are_no_dissent(make_workspace):
    rows = "|Environment|Range|\n|-|-|\n|Staging|10.2.0.0/16|\n|Production|10.3.0.0/16|\n|Test|10.9.0.0/16|"
    workspace = make_workspace({"net.md": policy("Network", f"Each VPC has these IP addresses:\n\n{rows}")})
    answer = workspace.ask("What IP address range does the staging VPC use?", TODAY)
    assert (answer.governing.quote, answer.dissent) == ("|Staging|10.2.0.0/16|", [])


def test_a_rule_for_everyone_answers_for_a_place_that_it_does_not_name(make_workspace):
    workspace = make_workspace({"warranty.md": policy("Warranty", "Our products carry a warranty of 36 months.")})
    assert workspace.ask("How long is the warranty in the Lisbon office?", TODAY).status == "settled"


def test_replacing_things_on_a_schedule_is_a_rule_and_no_header(make_workspace):
    rule = "IT replaces each laptop after 36 months."
    workspace = make_workspace({"laptops.md": policy("Laptop", rule)})
    assert [claim.kind for claim in workspace.claims() if claim.quote == rule] == ["decision"]


def test_a_role_that_both_rules_name_makes_neither_an_exception(make_workspace):
    files = {
        "old.md": policy("Gift", "A lawyer's opinion is needed after 20 days.", "Effective: 1 January 2024"),
        "new.md": policy("Gift", "After 10 days the case must be backed by a lawyer's opinion."),
    }
    assert make_workspace(files).ask("After how many days is a lawyer's opinion needed?").governing.path == "new.md"


def test_a_sibling_setting_is_no_answer(make_workspace):
    workspace = make_workspace({"parking.md": policy("Parking", "Parking fines must be paid within 20 days.")})
    assert workspace.ask("How long do I have to pay a library fine?", TODAY).status == "unknown"


def test_with_no_default_a_scoped_rule_answers_unless_the_question_is_from_elsewhere(make_workspace):
    workspace = make_workspace({"policies/india.md": policy("Travel", hotel(90), "Applies to: India")})
    assert workspace.ask(HOTEL).notes == ["Stated only for: India."]
    assert workspace.ask(HOTEL, scope="Spain").status == "unknown"


def test_a_note_is_no_default_to_a_policy_that_names_its_readers(make_workspace):
    files = {"policies/sales.md": policy("Sales Team Travel", hotel(210)), "notes/trip.md": hotel(300)}
    answer = make_workspace(files).ask(HOTEL, TODAY)
    assert (answer.governing.path, paths(answer.dissent)) == ("policies/sales.md", {"notes/trip.md"})


def test_equal_policies_are_contested_until_a_person_rules(make_workspace, either_way):
    workspace = make_workspace({"a.md": policy("Travel", hotel(210)), "b.md": policy("Expenses", hotel(260))})
    answer = workspace.ask(HOTEL, TODAY)
    assert (answer.status, answer.governing, paths(answer.dissent)) == ("contested", None, {"a.md", "b.md"})
    before = datetime.now(UTC)
    workspace.accept(answer.dissent[1].id)
    ruled = workspace.ask(HOTEL)
    assert (ruled.governing.id, ruled.rule) == (answer.dissent[1].id, "verdict")
    assert workspace.ask(HOTEL, known_at=before).status == "contested"


def test_the_nearest_sentence_is_not_an_answer(make_workspace, either_way):
    answer = make_workspace({"a.md": policy("Travel", hotel(210))}).ask("What is the limit for a rental car?")
    assert (answer.status, answer.governing, answer.dissent) == ("unknown", None, [])


def test_the_answer_follows_the_day_asked_about(make_workspace):
    workspace = make_workspace(
        {
            "old.md": policy("Travel", hotel(150), "Effective: 1 January 2024"),
            "summer.md": policy("Summer Travel", hotel(300), "Effective: 1 June 2025", "Expires: 31 August 2025"),
            "changes.md": policy("Changes", "From 1 March 2027, the hotel limit is $240 per night."),
        }
    )
    days = ["2023-01-01", "2025-08-31", "2025-09-01", "2027-02-28", "2027-03-01"]
    governing = [workspace.ask(HOTEL, day).governing for day in days]
    assert [claim and claim.path for claim in governing] == [None, "summer.md", "old.md", "old.md", "changes.md"]


def test_a_date_in_the_question_chooses_the_day_unless_one_is_given(make_workspace, either_way):
    workspace = make_workspace(
        {
            "old.md": policy("Travel", hotel(150), "Effective: 1 January 2023"),
            "new.md": policy("Trips", hotel(210), "Effective: 1 January 2025"),
        }
    )
    answer = workspace.ask("What was the hotel limit in 2024?")
    assert (answer.governing.path, answer.as_of) == ("old.md", date(2024, 12, 31))
    assert workspace.ask("What was the hotel limit in 2024?", TODAY).governing.path == "new.md"


def test_a_sessions_decision_ends_on_the_day_that_it_names(make_workspace, no_models):
    workspace = make_workspace()
    last = date.today() + timedelta(days=2)
    workspace.decide(f"Deploys are frozen until {last}.", session="one")
    statuses = [workspace.ask("Are deploys frozen?", day).status for day in (last, last + timedelta(days=1))]
    assert statuses == ["settled", "unknown"]


def test_an_answer_comes_with_its_list_or_paragraph_and_no_more(make_workspace, no_models, cli):
    ranges = "The office uses these address ranges:\n\n- 10.1.0.0/16\n- 10.2.0.0/16"
    text = f"# Network\n\nCables are blue.\n\n{ranges}\n\nRouters restart on Sundays. It takes a minute.\n"
    workspace = make_workspace({"network.md": text})
    passage = workspace.ask("Which address ranges does the office use?").governing.passage
    assert passage == "The office uses these address ranges:\n10.1.0.0/16\n10.2.0.0/16"
    assert (
        workspace.ask("When do routers restart?").governing.passage == "Routers restart on Sundays. It takes a minute."
    )
    assert "It takes a minute." in cli("ask", "When do routers restart?", cwd=workspace.root).out


def test_with_no_sure_answer_the_nearest_passages_say_whether_they_are_in_force(make_workspace, no_models, cli):
    old = policy("Lodging", hotel(150), "Status: Superseded")
    workspace = make_workspace({"new.md": policy("Travel", hotel(210)), "old.md": old})
    shown = cli("ask", "What is the limit for a hotel minibar or spa?", cwd=workspace.root).out.splitlines()
    assert shown[0].startswith("Unknown")
    assert [line.endswith("  in force") for name in ("new.md", "old.md") for line in shown if name in line] == [
        True,
        False,
    ]


def test_a_records_decision_outranks_its_context_and_other_records_add_no_notes(make_workspace, either_way):
    record = "# 2. Sessions\n\n## Status\n\nAccepted\n\n## Context\n\nSessions are stored in Redis.\n\n## Decision\n\n"
    other = "# 1. Cookies\n\n## Status\n\nPartly superseded\n\n## Decision\n\nSession cookies are signed.\n"
    files = {"adr/0002-sessions.md": f"{record}Sessions will be stored in PostgreSQL.\n", "adr/0001-cookies.md": other}
    answer = make_workspace(files).ask("Where are sessions stored?")
    assert (answer.governing.quote, answer.notes) == ("Sessions will be stored in PostgreSQL.", [])


def test_a_rejected_record_says_that_it_was_considered(make_workspace, either_way):
    record = "# 7. Use of Mesh Atlas\n\n## Status\n\nRejected\n\n## Decision\n\nWe will not adopt Mesh Atlas.\n"
    answer = make_workspace({"adr/0007-mesh-atlas.md": record}).ask("Can we use Mesh Atlas?")
    assert (answer.status, [claim.quote for claim in answer.dissent]) == ("unknown", ["We will not adopt Mesh Atlas."])
    assert "considered and rejected" in answer.notes[0]
    assert "adr/0007-mesh-atlas.md" in answer.notes[0]


def test_a_partly_superseded_record_never_answers_without_its_caveat(make_workspace):
    record = "# 3. Networks\n\n## Status\n\nPartly superseded\n\n## Decision\n\nEach VPC has 3 public subnets.\n"
    answer = make_workspace({"adr/0003-networks.md": record}).ask("How many public subnets does a VPC have?")
    assert answer.governing.caveat
    assert any("superseded" in note for note in answer.notes)


def test_an_accepted_sentence_that_was_edited_governs_with_the_new_text_beside_it(make_workspace):
    workspace = make_workspace({"a.md": policy("Travel", hotel(210))})
    accepted = workspace.accept(workspace.ask(HOTEL).governing.id)
    write_files(workspace.root, {"a.md": policy("Travel", hotel(260))})
    workspace.ingest()
    answer = workspace.ask(HOTEL)
    assert (answer.governing.id, [claim.quote for claim in answer.dissent]) == (accepted.id, [hotel(260)])
    assert any(hotel(260) in note for note in answer.notes)


def test_held_decisions_are_contested_and_a_held_newcomer_loses(make_workspace):
    workspace = make_workspace({"a.md": policy("Travel", hotel(210))})
    newcomer = workspace.decide(hotel(500), session="one")
    answer = workspace.ask(HOTEL)
    assert (answer.governing.path, answer.dissent) == ("a.md", [newcomer])
    sides = {workspace.decide(f"The rollback window is {n} minutes.", session=f"s{n}").id for n in (15, 40)}
    answer = workspace.ask("How long is the rollback window?")
    assert (answer.status, {claim.id for claim in answer.dissent}) == ("contested", sides)


def test_what_only_an_agent_said_is_unconfirmed(make_workspace):
    workspace = make_workspace()
    workspace.capture("Decision: the cache TTL is 15 minutes.", role="assistant", session="one")
    answer = workspace.ask("What is the cache TTL?")
    assert "15 minutes" in answer.governing.quote
    assert "unconfirmed" in answer.notes[0]


@pytest.mark.parametrize(
    ("text", "question", "value"),
    [
        ("员工每年有15天年假。办公室九点开门。", "年假有多少天？", "15天"),
        ("有給休暇は年間20日です。交通費は全額支給します。", "有給休暇は何日ですか？", "20日"),
        ("Mitarbeiter haben 30 Urlaubstage pro Jahr. Die Kantine öffnet um 12.", "Wie viele Urlaubstage?", "30"),
    ],
)
def test_other_languages_are_answered(make_workspace, text, question, value):
    assert value in make_workspace({"a.md": text}).ask(question).governing.quote


@pytest.mark.parametrize("question", ['"', "what is it?", "NEAR(a b) OR *", "\ud800 limit", "a " * 900, "\0"])
def test_a_question_with_no_subject_or_with_query_syntax_is_unknown(make_workspace, no_models, question):
    assert make_workspace({"a.md": "Logs are kept for 30 days."}).ask(question).status == "unknown"


@pytest.mark.parametrize(
    ("arguments", "cause"), [((" ",), "empty"), (("why " * 600,), "2,000"), ((HOTEL, "soon"), "YYYY-MM-DD")]
)
def test_a_bad_request_names_its_cause(make_workspace, arguments, cause):
    with pytest.raises(InforceError, match=cause):
        make_workspace().ask(*arguments)


@pytest.mark.parametrize(("models", "least"), [("on", 23), ("off", 12)])
def test_near_identical_decisions_are_told_apart_by_name(make_workspace, monkeypatch, models, least):
    monkeypatch.setenv("INFORCE_MODELS", models)
    lines = "\n".join(f"- {statement}" for statement in load.statements(160, seed=3))
    workspace = make_workspace({"notes/decisions.md": lines})
    answers = [(workspace.ask(question), statement) for question, statement in load.questions(160, seed=3, count=25)]
    given = [(answer, statement) for answer, statement in answers if answer.status != "unknown"]
    assert [(a.governing and a.governing.quote, a.dissent) for a, _ in given] == [(right, []) for _, right in given]
    assert len(given) >= least


def test_the_policy_cases_meet_their_figures(make_workspace):
    cases = [json.loads(line) for line in (CASES / "policies.jsonl").read_text("utf-8").splitlines()]
    wrong, unreported = [], []
    for case in cases:
        workspace = make_workspace({document["path"]: document["text"] for document in case["documents"]})
        answer, expect = workspace.ask(case["question"], case["as_of"]), case["expect"]
        if (answer.status, answer.governing and answer.governing.path) != (expect["status"], expect["governing"]):
            wrong.append(case["id"])
        if paths(answer.dissent) != set(expect["dissent"]):
            unreported.append(case["id"])
    assert len(wrong) <= 0.05 * len(cases), wrong
    assert len(unreported) <= 0.05 * len(cases), unreported
