"""What all clients share: isolation, script steps, the stand-in model and the runner."""

from __future__ import annotations

import contextlib
import fcntl
import json
import os
import shlex
import shutil
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import threading
import uuid
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, ClassVar, Self

Json = dict[str, Any]
DUMMY_KEY = "dummy-key"

_KEY_HEADERS = ("x-api-key", "x-goog-api-key", "Authorization")
_OWNER = "RIG_SCRATCH"  # inherited by all that a rig's client starts
_OUTER_NAMESPACE, _OUTER_USER = "RIG_OUTER_NETNS", "RIG_OUTER_USER"
_SIOCGIFFLAGS, _SIOCSIFFLAGS, _IFF_UP = 0x8913, 0x8914, 0x1
_IFREQ = struct.Struct("16sH22x")


def isolate() -> None:
    """Re-execute this process in a new network namespace that has only loopback.

    Call it first: everything before the call runs again. Not from a conftest.py, where
    pytest has already redirected the output: use `python -m tests.rig -m pytest` instead.
    """
    if _OUTER_NAMESPACE not in os.environ:
        unshare = ["unshare", "--net", *([] if os.geteuid() == 0 else ["--map-root-user"])]
        try:
            subprocess.run([*unshare, "true"], capture_output=True, text=True, check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            why = getattr(error, "stderr", "").strip() or error
            sys.exit(f"rig: cannot make a network namespace, so no client was started: {why}")
        os.environ[_OUTER_NAMESPACE] = os.readlink("/proc/self/ns/net")
        if os.geteuid() != 0:
            os.environ[_OUTER_USER] = f"--map-user={os.geteuid()} --map-group={os.getegid()}"
        sys.stdout.flush()
        os.execvp("unshare", [*unshare, sys.executable, *sys.orig_argv[1:]])
    _require_isolation()
    if not _flags("lo") & _IFF_UP:
        with socket.socket() as sock:
            fcntl.ioctl(sock, _SIOCSIFFLAGS, _IFREQ.pack(b"lo", _flags("lo") | _IFF_UP))
    if user := os.environ.pop(_OUTER_USER, None):
        # Root was needed only to raise loopback. Codex names a folder in /tmp after the user id.
        sys.stdout.flush()
        os.execvp("unshare", ["unshare", *user.split(), sys.executable, *sys.orig_argv[1:]])


def _flags(interface: str) -> int:
    with socket.socket() as sock:
        reply = fcntl.ioctl(sock, _SIOCGIFFLAGS, _IFREQ.pack(interface.encode(), 0))
    return int(_IFREQ.unpack(reply)[1])


def isolated() -> bool:
    """Whether this process is in a namespace made by isolate(), with nothing up but loopback."""
    outer = os.environ.get(_OUTER_NAMESPACE)
    if outer is None or outer == os.readlink("/proc/self/ns/net"):
        return False
    return not any(_flags(name) & _IFF_UP for _, name in socket.if_nameindex() if name != "lo")


def _require_isolation() -> None:
    if not isolated():
        raise RuntimeError("not in a loopback-only network namespace: call isolate() or use `python -m tests.rig`")


@dataclass(frozen=True)
class Write:
    """The model writes a whole file; a relative path is taken from the project root."""

    path: str | Path
    text: str


@dataclass(frozen=True)
class Shell:
    """The model runs a shell command."""

    command: str


@dataclass(frozen=True)
class Call:
    """The model calls a tool by the client's own name for it (edits, MCP tools)."""

    tool: str
    input: Json | str


@dataclass(frozen=True)
class Say:
    """The model answers in text, which ends the turn unless a stop hook continues it."""

    text: str


Step = Write | Shell | Call | Say


@dataclass(frozen=True)
class Run:
    """The record of one turn."""

    status: int
    session: str | None  # pass to Rig.run to continue the conversation
    requests: list[Json]  # bodies of the conversation's model requests, in order
    tool_results: list[str]  # what the model was told, one for each answered tool step
    unplayed: list[Step]  # steps the client never asked for
    stdout: str
    stderr: str

    @property
    def sent(self) -> str:
        """All text the model was sent. On resume this includes the earlier turns."""
        return text_of(self.requests)


def text_of(value: Any) -> str:
    """Join every string found in a JSON value, except the "type" tags."""
    if isinstance(value, dict):
        value = [item for key, item in value.items() if key != "type"]
    if isinstance(value, list):
        return "\n".join(filter(None, map(text_of, value)))
    return value if isinstance(value, str) else ""


def json_lines(text: str) -> Iterator[Json]:
    """Yield the JSON objects of a client's event stream, skipping any other line."""
    for line in text.split("\n"):
        if line.startswith("{"):
            with contextlib.suppress(ValueError):
                yield json.loads(line)


def write_json(path: Path, value: Json) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, indent=2) + "\n", encoding="utf-8")


class Rig(ABC):
    """One client, one project and one scratch HOME. Use it as a context manager.

    The client inherits nothing from this process's environment. `env` adds to or replaces
    the few variables it gets, and `path` puts directories at the front of its PATH.
    """

    name: ClassVar[str]  # the executable; <NAME>_BIN overrides the search of PATH
    key_variable: ClassVar[str]  # where the client looks for its API key

    def __init__(
        self,
        project: str | Path,
        env: Mapping[str, str] | None = None,
        path: Iterable[str | Path] = (),
    ) -> None:
        _require_isolation()
        binary = self.locate()
        if binary is None:
            raise FileNotFoundError(f"put {self.name} on PATH or set {self.name.upper()}_BIN")
        self.binary = binary
        self.project = Path(project).resolve()
        self._scratch = tempfile.TemporaryDirectory(prefix="rig-", ignore_cleanup_errors=True)
        self.home, tmp = Path(self._scratch.name, "home"), Path(self._scratch.name, "tmp")
        self.home.mkdir()
        tmp.mkdir()
        self._model = _StandIn(self)
        runtimes = [Path(p).parent for p in (sys.executable, shutil.which("node")) if p]
        self.env = {
            "PATH": os.pathsep.join(map(str, [*path, *runtimes, "/usr/bin", "/bin"])),
            "HOME": str(self.home),
            "TMPDIR": str(tmp),
            "LANG": "C.UTF-8",
            _OWNER: self._scratch.name,
            self.key_variable: DUMMY_KEY,
            **self.configure(f"http://127.0.0.1:{self._model.server_port}"),
            **(env or {}),
        }
        # Codex runs commands in a login shell, where /etc/profile resets PATH.
        profile = f'export PATH={shlex.quote(self.env["PATH"])}:"$PATH"\n'
        (self.home / ".profile").write_text(profile, encoding="utf-8")
        threading.Thread(target=self._model.serve_forever, daemon=True).start()

    @classmethod
    def locate(cls) -> str | None:
        found = shutil.which(os.environ.get(f"{cls.name.upper()}_BIN", cls.name))
        return found and os.path.abspath(found)

    def run(
        self,
        prompt: str,
        steps: Sequence[Step] = (),
        session: str | None = None,
        *,
        cwd: str | Path = ".",
        args: Sequence[str] = (),
        timeout: float = 120,
    ) -> Run:
        """Play one turn: the model takes `steps` in order, then says "Done.".

        Turns may overlap, each in its own thread: every turn gets its own dummy key, by
        which the stand-in finds its script.
        """
        key = f"{DUMMY_KEY}-{uuid.uuid4().hex}"
        script = self._model.scripts[key] = _Script(list(steps), [], [])
        try:
            argv, env = self.arguments(session, args), {self.key_variable: key}
            done = self.cli(*argv, stdin=prompt, cwd=cwd, env=env, timeout=timeout)
        finally:
            del self._model.scripts[key]
        results = dict(pair for body in script.requests for pair in self.tool_results(body))
        ids = (e.get("session_id") or e.get("sessionId") or e.get("thread_id") for e in json_lines(done.stdout))
        return Run(
            status=done.returncode,
            session=next(filter(None, ids), None),
            requests=script.requests,
            tool_results=[v for i in script.call_ids for k, v in results.items() if i in k],
            unplayed=script.steps,
            stdout=done.stdout,
            stderr=done.stderr,
        )

    def cli(
        self,
        *args: str,
        stdin: str = "",
        cwd: str | Path = ".",
        env: Mapping[str, str] | None = None,
        timeout: float = 120,
    ) -> subprocess.CompletedProcess[str]:
        """Run any client command in the same isolation, e.g. `cli("mcp", "list")`."""
        argv, pipe = [self.binary, *args], subprocess.PIPE
        with subprocess.Popen(
            argv, cwd=self.project / cwd, env={**self.env, **(env or {})},
            stdin=pipe, stdout=pipe, stderr=pipe,
            encoding="utf-8", errors="replace", start_new_session=True,
        ) as client:  # fmt: skip
            try:
                out, err = client.communicate(stdin, timeout)
            except BaseException:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(client.pid, signal.SIGKILL)
                raise
        return subprocess.CompletedProcess(argv, client.returncode, out, err)

    def close(self) -> None:
        """End what the client left running (commands, a hook's worker) and delete the HOME."""
        mark, here = os.fsencode(f"{_OWNER}={self._scratch.name}"), os.readlink("/proc/self/ns/net")
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                ours = os.readlink(process / "ns/net") == here
                if ours and mark in (process / "environ").read_bytes().split(b"\0"):
                    os.kill(int(process.name), signal.SIGKILL)
        self._model.shutdown()
        self._model.server_close()
        self._scratch.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @abstractmethod
    def configure(self, url: str) -> dict[str, str]:
        """Point the scratch HOME at the stand-in; return the variables the client needs."""

    @abstractmethod
    def arguments(self, session: str | None, extra: Sequence[str]) -> list[str]:
        """The command line for one headless turn that reads its prompt from stdin."""

    @abstractmethod
    def as_call(self, step: Write | Shell) -> Call:
        """Express a portable step as a call of this client's own tool."""

    @abstractmethod
    def events(self, step: Call | Say, call_id: str) -> list[Json]:
        """The server-sent events of one model response."""

    @abstractmethod
    def tool_results(self, body: Json) -> Iterator[tuple[str, str]]:
        """The (call id, text) of each tool result in a request."""

    def is_conversation(self, body: Json) -> bool:
        """False for side requests (titles, summaries), which must not use up a step."""
        return bool(body.get("tools"))


@dataclass
class _Script:
    steps: list[Step]
    requests: list[Json]
    call_ids: list[str]


class _StandIn(ThreadingHTTPServer):
    def __init__(self, rig: Rig) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.rig = rig
        self.scripts: dict[str, _Script] = {}  # of the turns in progress, by API key

    def respond(self, key: str, body: Json) -> list[Json]:
        script = self.scripts.get(key, _Script([], [], []))
        call_id = f"call_{uuid.uuid4().hex}"
        step: Step = Say("Done.")
        if self.rig.is_conversation(body):
            script.requests.append(body)
            if script.steps:
                step = script.steps.pop(0)
        if isinstance(step, Write | Shell):
            step = self.rig.as_call(step)
        if isinstance(step, Call):
            script.call_ids.append(call_id)
        return self.rig.events(step, call_id)


class _Handler(BaseHTTPRequestHandler):
    server: _StandIn

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        if not (body.get("stream") or "alt=sse" in self.path):
            self.send_error(404, "the stand-in only serves streamed responses")
            return
        key = next(filter(None, map(self.headers.get, _KEY_HEADERS)), "").removeprefix("Bearer ")
        stream = "".join(
            (f"event: {event['type']}\n" if "type" in event else "") + f"data: {json.dumps(event)}\n\n"
            for event in self.server.respond(key, body)
        ).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(stream)))
        self.end_headers()
        self.wfile.write(stream)

    def log_message(self, format: str, *args: Any) -> None:
        pass
