import json
from contextlib import ExitStack
from dataclasses import replace

import pytest

from inforce.core.claims import Claim, State, Wording
from inforce.core.errors import InforceError
from inforce.core.results import Comparison, Label
from inforce.models import model_settings
from inforce.second_opinion import assist
from tests.llm_client.scripted import Response, says, serving

QUOTE = "ok the rollback window is gonna be 31 minutes by default"
WORDING = Wording(quote=QUOTE, statement=QUOTE)
PAIR = [Claim(id=text, quote=text, statement=text) for text in ("We indent with tabs.", "Code uses spaces.")]
POSSIBLE = Comparison(Label.POSSIBLE, "they may differ")


@pytest.fixture
def language_model(monkeypatch):
    monkeypatch.setattr(assist, "_paused_until", {})
    with ExitStack() as stack:

        def start(*script):
            server = stack.enter_context(serving(*script))
            model_settings.set_language_model(url=server.url, model="m")
            return server

        yield start


def test_off_by_default():
    assert assist.restated(WORDING) == (WORDING, None)
    assert assist.second_opinion(*PAIR, POSSIBLE) == POSSIBLE


def test_a_faithful_statement_is_stored(language_model, make_workspace):
    language_model(says({"statement": "The default rollback window is 31 minutes."}))
    claim = make_workspace().decide(QUOTE, session="a")
    assert (claim.quote, claim.statement, claim.state) == (
        QUOTE,
        "The default rollback window is 31 minutes.",
        "proposed",
    )


def test_an_unfaithful_statement_falls_back_and_is_recorded(language_model, make_workspace, cli):
    language_model(says({"statement": "The rollback window is 31 minutes in all regions."}))
    workspace = make_workspace()
    assert workspace.decide(QUOTE).statement == QUOTE
    assert json.dumps('it drops "by default"') in cli("export", cwd=workspace.root).out


@pytest.mark.parametrize(
    "response", [says({"statement": "The window"}, "length"), says("Sure!"), says({"statement": 3})]
)
def test_a_broken_reply_is_no_result_and_no_rejection(language_model, response):
    language_model(response)
    assert assist.restated(WORDING) == (WORDING, None)


def test_a_failing_server_is_reported_once_and_left_alone(language_model, caplog):
    server = language_model(Response(status=401))
    assert [assist.restated(WORDING) for _ in range(3)] == [(WORDING, None)] * 3
    assert (len(server.requests), caplog.text.count("check the key")) == (1, 1)


@pytest.mark.parametrize(
    ("labels", "outcome"),
    [
        (["conflict"], "conflict"),
        (["conflict", "compatible"], "possible"),
        (["compatible"], "possible"),
        (["accepted"], "possible"),
    ],
)
def test_a_conflict_needs_both_orders(language_model, labels, outcome):
    language_model(*(says({"reason": "tabs are not spaces", "label": label}) for label in labels))
    assert assist.second_opinion(*PAIR, POSSIBLE).label == outcome


@pytest.mark.parametrize(
    ("response", "outcome"),
    [
        (says({"reason": "other files", "label": "compatible"}), "possible"),
        (says({"reason": "tabs are not spaces", "label": "conflict"}), "conflict"),
        (says({"reason": "cannot tell", "label": "unsure"}), "conflict"),
        (Response(status=401), "conflict"),
    ],
)
def test_only_a_plain_veto_stops_a_hold(language_model, response, outcome):
    language_model(response)
    decided = replace(PAIR[0], session="a", state=State.PROPOSED)
    assert assist.second_opinion(decided, PAIR[1], Comparison(Label.CONFLICT, "they differ")).label == outcome


def test_a_clash_between_documents_holds_nothing_and_is_not_sent(language_model):
    server = language_model(says({"reason": "other files", "label": "compatible"}))
    assert assist.second_opinion(*PAIR, Comparison(Label.CONFLICT, "they differ")).label == "conflict"
    assert server.requests == []


@pytest.mark.parametrize(("wrong", "kept"), [([1], [1]), ([], [0, 1]), ([0, 9, "1", True], [0, 1]), ("all", [0, 1])])
def test_captures_may_be_vetoed(language_model, wrong, kept):
    language_model(says({"wrong": wrong}))
    assert assist.upheld_captures(PAIR, "a turn") == [PAIR[index] for index in kept]


@pytest.mark.parametrize(("number", "chosen"), [(2, PAIR[1]), (0, None), (3, PAIR[0]), (-1, PAIR[0]), ("2", PAIR[0])])
def test_the_model_picks_an_answer_or_declines(language_model, number, chosen):
    language_model(says({"passage": number}))
    assert assist.chosen_answer("Tabs or spaces?", PAIR, PAIR[0]) == chosen


def test_secrets_are_not_sent(language_model):
    server = language_model(says({"wrong": [], "passage": 1}))
    secret = "ghp_" + "a1B2" * 9
    assist.upheld_captures(PAIR, f"the token is {secret}")
    assist.chosen_answer(f"Is {secret} valid?", PAIR, None)
    assert [secret in json.dumps(request.body) for request in server.requests] == [False, False]


def test_a_cut_off_reply_is_reported_and_not_paid_for_again(language_model, caplog):
    server = language_model(says("", "length"))
    assert [assist.chosen_answer("Tabs?", PAIR, PAIR[0]) for _ in range(2)] == [PAIR[0]] * 2
    assert (len(server.requests), "cut off" in caplog.text) == (1, True)


def test_checks_are_suggested_only_by_a_working_model(language_model):
    with pytest.raises(InforceError, match="No language model"):
        assist.proposed_checks(PAIR[0])
    language_model(says({"checks": [{"kind": "call", "pattern": "eval", "paths": ["src/**"]}, "junk"]}))
    assert assist.proposed_checks(PAIR[0]) == [("call", "eval", ("src/**",))]
