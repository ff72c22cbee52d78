import io

import pytest

from inforce.models.model_settings import language_model
from tests.llm_client.scripted import says, serving


def test_shows_the_local_models(cli, monkeypatch):
    shown = cli("model", "--download", "--json").json
    assert ({model["state"] for model in shown["local"]}, shown["language_model"]) == ({"ready"}, None)
    monkeypatch.setenv("INFORCE_MODELS", "off")
    assert "ready" not in cli("model").out


def test_sets_tests_and_clears(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("s3cret\n"))
    with serving(says({"statement": "The trial is 21 days."})) as server:
        result = cli("model", "--url", server.url, "--name", "m", "--key", "--test")
    assert "The trial is 21 days." in result.out
    assert server.requests[0].headers["Authorization"] == "Bearer s3cret"
    assert "s3cret" not in result.out + cli("model", "--json").out
    assert cli("model", "--timeout", "5", "--json").json["language_model"]["timeout"] == 5
    assert cli("model", "--clear", "--json").json["language_model"] is None


def test_a_key_stays_with_its_server(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("s3cret\n"))
    cli("model", "--url", "https://one.example/v1", "--name", "m", "--key")
    monkeypatch.setenv("INFORCE_LLM_MODEL", "other")
    assert (language_model().model, language_model().key) == ("other", "s3cret")
    monkeypatch.setenv("INFORCE_LLM_URL", "https://two.example/v1")
    assert language_model().key == ""
    monkeypatch.setenv("INFORCE_LLM_URL", "off")
    assert language_model() is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--url", "one.example", "--name", "m"], "needs a URL"),
        (["--url", "https://one.example:x", "--name", "m"], "needs a URL"),
        (["--url", "https://one.example"], "no name"),
        (["--url", "https://one.example", "--name", "m", "--timeout", "nan"], "timeout"),
        (["--agent", "codex", "--url", "https://one.example"], "signs in by itself"),
        (["--agent", "codex", "--daily-calls", "0"], "above 0"),
        (["--daily-calls", "5"], "Only an agent"),
        (["--test"], "No language model"),
    ],
)
def test_refuses_bad_settings(cli, arguments, cause):
    result = cli("model", *arguments)
    assert (result.status, cause in result.err, language_model()) == (2, True, None)


def test_damaged_settings_can_be_cleared(cli, scratch_home):
    cli("model", "--url", "https://one.example", "--name", "m")
    (scratch_home / "language-model" / "settings.json").write_bytes(b"{")
    assert "--clear" in cli("model").err
    assert cli("model", "--clear").status == 0


def test_an_agent_and_a_server_take_each_others_place(cli, monkeypatch):
    cli("model", "--url", "https://one.example", "--name", "m")
    shown = cli("model", "--agent", "codex", "--json").json["language_model"]
    assert (shown["agent"], shown["url"], shown["name"]) == ("codex", None, "")
    assert "0 of 7 calls today" in cli("model", "--daily-calls", "7").out
    monkeypatch.setenv("INFORCE_LLM_URL", "off")
    assert language_model() is None
    monkeypatch.delenv("INFORCE_LLM_URL")
    assert cli("model", "--url", "https://one.example", "--name", "m", "--json").json["language_model"]["agent"] is None
