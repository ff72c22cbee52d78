"""Each start is a fresh process with an empty cache, and a local stand-in for the hub."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download

from inforce.models.catalogue import EMBEDDER
from tests.llm_client.scripted import Response, serving

START = """
import sys
from inforce import models
models.embedder()
print("ready" if models.embedder() else "none", *{"huggingface_hub", "onnx"} & sys.modules.keys())
"""


@pytest.fixture(scope="module")
def hub():
    def response(request):
        name = request.path.partition(f"{EMBEDDER.revision}/")[2]
        data = Path(hf_hub_download(EMBEDDER.repository, name, revision=EMBEDDER.revision)).read_bytes()
        return Response(data, headers={"X-Repo-Commit": EMBEDDER.revision, "ETag": dict(EMBEDDER.files)[name]})

    return response


@pytest.fixture
def start(tmp_path):
    def run(server, **settings):
        clean = {name: value for name, value in os.environ.items() if not name.startswith(("HF_", "INFORCE_MODELS"))}
        environment = {**clean, "HF_HOME": str(tmp_path), "HF_ENDPOINT": server.url, **settings}
        done = subprocess.run([sys.executable, "-c", START], env=environment, capture_output=True, check=True)
        return done.stdout.decode().strip(), done.stderr.decode()

    return run


def test_downloads_once_and_repairs_damage(start, hub, tmp_path):
    with serving(hub) as server:
        outcome, notices = start(server)
        assert (outcome, "Downloading the embedding model" in notices) == ("ready", True)
        server.requests.clear()
        assert start(server) == ("ready", "")
        next(tmp_path.rglob("graph.onnx")).write_bytes(b"half")
        assert (start(server), server.requests) == (("ready", ""), [])
        for name in ("graph.onnx", "model_quantized.onnx"):
            next(tmp_path.rglob(name)).write_bytes(b"half")
        assert start(server)[0] == "ready"
        assert server.requests


def test_an_unreachable_hub_gives_one_notice_and_is_not_asked_again_soon(start):
    with serving(Response(status=503)) as server:
        for _ in range(2):
            outcome, notices = start(server)
            assert (outcome, len(notices.splitlines()), "inforce model --download" in notices) == ("none", 1, True)
    assert len(server.requests) == 1


def test_a_damaged_download_is_never_used(start):
    with serving(Response(b"portal", headers={"X-Repo-Commit": EMBEDDER.revision, "ETag": "1"})) as server:
        outcome, notices = start(server)
    assert (outcome, "arrived damaged" in notices) == ("none", True)


@pytest.mark.parametrize(("setting", "value"), [("INFORCE_MODELS", "off"), ("HF_HUB_OFFLINE", "1")])
def test_switched_off(start, hub, setting, value):
    with serving(hub) as server:
        outcome, notices = start(server, **{setting: value})
    assert (outcome, notices.count(setting), server.requests) == ("none", 1, [])
