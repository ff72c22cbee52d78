import json
from contextlib import ExitStack

import pytest

from inforce.core.claims import Claim, Wording
from inforce.core.results import Comparison, Label
from inforce.models import model_settings
from inforce.second_opinion import assist
from tests.models.chat.scripted import Response, says, serving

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
