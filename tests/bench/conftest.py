import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class ScriptedModel(ThreadingHTTPServer):
    """An OpenAI-compatible endpoint on loopback. It tests plumbing: its scores are no model's.

    ``script`` takes a request and gives text, a (tool, arguments) call, an HTTP status, or ``...`` for a cut-off reply.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.keys = [], set()
        self.script = lambda request: '{"answer": "unknown", "conflict": true}'
        self.flags = ["--endpoint", f"http://127.0.0.1:{self.server_port}/v1", "--model", "scripted"]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.keys.add(self.headers["Authorization"])
        step = self.server.script(request)
        message = {"content": step if isinstance(step, str) else ""}
        if isinstance(step, tuple):
            message["tool_calls"] = [{"id": "call", "function": {"name": step[0], "arguments": json.dumps(step[1])}}]
        choice = {"message": message, "finish_reason": "length" if step is ... else "stop"}
        usage = {"prompt_tokens": len(json.dumps(request["messages"])) // 4, "completion_tokens": 1}
        self.send_response(step if isinstance(step, int) else 200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [choice], "usage": usage}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def model():
    with ScriptedModel() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def bench(cli, out):
    """Runs a suite and returns its summary, with its raw records added."""

    def run(suite, *flags):
        result = cli("bench", suite, "--out", out, "--json", *flags)
        assert result.status == 0, result.err
        lines = (out / result.json["run"] / "records.jsonl").read_text(encoding="utf-8").splitlines()
        return result.json | {"records": [json.loads(line) for line in lines if line.endswith("}}")]}

    return run
