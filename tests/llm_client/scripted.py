"""A local HTTP server that gives scripted responses and keeps the requests."""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SILENCE = object()


@dataclass
class Response:
    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


def says(content, finish_reason="stop", **more):
    content = content if isinstance(content, str | None) else json.dumps(content)
    choice = {"message": {"content": content, **more}, "finish_reason": finish_reason}
    return Response({"choices": [choice], "usage": {"prompt_tokens": 7, "completion_tokens": 3}})


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        self.body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        self.server.requests.append(self)
        script = self.server.script
        response = script.pop(0) if len(script) > 1 else script[0]
        if response is SILENCE:
            self.server.closing.wait()
            return
        response = response(self) if callable(response) else response
        data = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        self.send_response(response.status)
        for name, value in {**response.headers, "Content-Length": len(data)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else data)

    do_GET = do_HEAD = do_POST = answer  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def serving(*script):
    """The last response is repeated."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.script, server.requests, server.closing = list(script), [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
