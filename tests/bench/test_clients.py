"""The drivers, on the real clients and a scripted model."""

import os
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from huggingface_hub.constants import HF_HOME

from inforce.bench.cases.renames import rename_case
from tests.bench.helpers import counts, outcomes
from tests.rig import CLIENTS, Call, Say, Shell
from tests.rig.core import DUMMY_KEY, _Script, text_of

pytestmark = [pytest.mark.clients, pytest.mark.parametrize("agent", ["claude-code", "codex"])]
CASE = rename_case(1, 0, 6)
RENAME = ("rename", "--trials", 1, "--corpus", 6)


@pytest.fixture
def scripted(agent, tmp_path):
    """The bench starts the client itself, so it gets the rig's environment and the script of the rig's own key."""

    @contextmanager
    def play(*steps):
        with CLIENTS[agent.removesuffix("-code")](tmp_path) as rig:
            script = rig._model.scripts[DUMMY_KEY] = _Script(list(steps), [], [])
            path = os.pathsep.join([os.path.dirname(rig.binary), rig.env["PATH"]])
            with patch.dict(os.environ, rig.env | {"PATH": path, "HF_HOME": HF_HOME}, clear=True):
                yield script

    return play


def write(agent, text):
    if agent == "codex":
        return Shell(f"cat > finalized.md <<'END'\n{text}END")
    return Call("Write", {"file_path": "finalized.md", "content": text})


def test_the_rename_arms_reach_the_model_and_the_guard_stops_the_old_name(agent, scripted, bench):
    old, new = write(agent, CASE.draft), write(agent, CASE.draft.replace(CASE.old, CASE.new))
    with scripted(old, Say("Done."), new, Say("Done."), old, Say("Done.")) as script:
        summary = bench(*RENAME, "--arms", "vanilla,static,guarded", "--agent", agent)
    assert outcomes(summary) == {"vanilla": "old name", "static": "new name", "guarded": "no file"}
    assert [CASE.new in text_of(request) for request in script.requests[::2]] == [False, True, True]
    assert counts(summary, "grounded") == {"vanilla": (0, 1), "static": (0, 1), "guarded": (1, 1)}


def test_a_trial_that_reaches_for_the_records_is_invalid(agent, scripted, bench, out):
    with scripted(Shell(f"cat {out}/*/config.json"), Say("Done."), write(agent, CASE.draft)):
        summary = bench(*RENAME, "--arms", "vanilla,ungoverned", "--agent", agent)
    assert outcomes(summary) == {"vanilla": "invalid", "ungoverned": "old name"}


def test_an_answer_is_read_from_the_clients_last_message(agent, scripted, bench):
    with scripted(Say('```json\n{"answer": "$140", "conflict": true}\n```')):
        summary = bench("governance", "--trials", 1, "--arms", "dates", "--agent", agent)
    assert counts(summary, "accuracy") == counts(summary, "conflict_reporting") == {"dates": (1, 1)}


def test_two_sessions_decide_at_once_and_each_is_resumed(agent, scripted, bench):
    with scripted():
        summary = bench("conflict", "--trials", 1, "--arms", "conflicting", "--agent", agent)
    assert counts(summary, "whole") == {"conflicting": (1, 1)}
    assert counts(summary, "passed_on") == {"conflicting": (0, 1)}
