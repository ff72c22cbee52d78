"""The user's own Claude Code or Codex as a language model: one headless turn, with no tools and no hooks."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from inforce import home
from inforce.core.errors import LanguageModelError
from inforce.files import write_whole
from inforce.llm_client.messages import Reply, json_object
from inforce.text.printable import printable_line

PROGRAMS = {"claude-code": "claude", "codex": "codex"}

# Codex has no one switch for its tools. It still lists `exec`, which refuses to run without `code_mode_host`.
_CODEX_FEATURES = (
    *("hooks", "plugins", "apps", "shell_tool", "code_mode_host", "view_image", "image_generation"),
    *("multi_agent", "goals", "sleep_tool", "model_catalog_lookup"),
)


@dataclass(frozen=True, slots=True)
class Agent:
    client: str  # a key of PROGRAMS
    model: str  # empty for the client's own default
    timeout: float
    daily_calls: int


def ask_agent(agent: Agent, instructions: str, text: str) -> Reply:
    """The agent's reply. The call counts against the day's, whether or not a reply comes."""
    executable = shutil.which(PROGRAMS[agent.client])
    if executable is None:
        raise LanguageModelError(
            f"`{PROGRAMS[agent.client]}` is not on PATH; install it, or run `inforce model --clear`."
        )
    _count_call(agent)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # so no project's files are loaded
        program = _Program(agent, executable, folder, time.monotonic() + agent.timeout)
        model = [f"--model={agent.model}"] if agent.model else []
        turn = _claude_turn if agent.client == "claude-code" else _codex_turn
        return Reply(text=turn(program, model, instructions, text))


def calls_today() -> int:
    try:
        return int(json.loads(_calls_file().read_bytes())[date.today().isoformat()])
    except (OSError, ValueError, LookupError, TypeError):
        return 0


def _count_call(agent: Agent) -> None:
    from filelock import FileLock

    try:
        with FileLock(_calls_file().with_suffix(".lock"), timeout=agent.timeout):
            made = calls_today()
            if made >= agent.daily_calls:
                raise LanguageModelError(
                    f"Today's {made} calls to {agent.client} are used up; raise --daily-calls for more."
                )
            write_whole(_calls_file(), json.dumps({date.today().isoformat(): made + 1}))
    except OSError as error:
        raise LanguageModelError(
            f"Calls to {agent.client} cannot be counted in {_calls_file()}; make it writable."
        ) from error


def _calls_file() -> Path:
    return Path(home.data_folder(), "language-model", "calls.json")


@dataclass(frozen=True, slots=True)
class _Program:
    agent: Agent
    executable: str
    folder: str
    deadline: float

    def run(self, *arguments: str, given: str = "") -> str:
        """Its standard output."""
        # Hooks that an administrator manages cannot be switched off, and must not start the client again.
        variables = os.environ | {"INFORCE_LLM_URL": "off"}
        variables.pop("CLAUDECODE", None)  # set inside a session, where some releases refuse to start another
        try:
            with subprocess.Popen(
                [self.executable, *arguments],
                cwd=self.folder,
                env=variables,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,
            ) as process:
                try:
                    output, errors = process.communicate(given, self.deadline - time.monotonic())
                finally:
                    _stop(process)
        except subprocess.TimeoutExpired as error:
            raise self.failure(f"took more than {self.agent.timeout:g} seconds; raise the timeout") from error
        except OSError as error:
            raise self.failure(f"could not be started ({error.strerror})") from error
        if process.returncode:
            said = printable_line(f"{errors} {output}")[-200:]
            raise self.failure(f"failed ({said}); check that it is signed in and up to date")
        return output

    def failure(self, what: str) -> LanguageModelError:
        return LanguageModelError(f"`{PROGRAMS[self.agent.client]}` {what}.")


def _stop(process: "subprocess.Popen[str]") -> None:
    """End it with its children: npm's launchers run the real client as one."""
    if process.poll() is not None:
        return
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    else:
        os.killpg(process.pid, signal.SIGKILL)


def _claude_turn(program: _Program, model: list[str], instructions: str, text: str) -> str:
    prompt = Path(program.folder, "instructions.txt")
    prompt.write_text(instructions, encoding="utf-8")
    return program.run(
        *("--print", "--output-format=text", "--no-session-persistence", f"--system-prompt-file={prompt}", *model),
        *("--safe-mode", "--strict-mcp-config", "--tools="),
        given=text,
    )


def _codex_turn(program: _Program, model: list[str], instructions: str, text: str) -> str:
    disabled = [f"--disable={feature}" for feature in _CODEX_FEATURES]
    try:
        servers = [server["name"] for server in json.loads(program.run(*disabled, "mcp", "list", "--json"))]
    except (ValueError, LookupError, TypeError) as error:
        raise program.failure("did not list its MCP servers; update it") from error
    no_servers = ",".join(f"{json.dumps(name)}={{enabled=false}}" for name in servers)
    settings = ['web_search="disabled"', "agents.enabled=false", f"mcp_servers={{{no_servers}}}"]
    output = program.run(
        *("exec", "--json", "--ephemeral", "--skip-git-repo-check", "--sandbox=read-only", *model, *disabled),
        *(f"--config={setting}" for setting in settings),
        "-",
        given=f"{instructions}\n\n{text}",
    )
    items = [(json_object(line) or {}).get("item", {}) for line in output.split("\n")]
    return next((str(item["text"]) for item in reversed(items) if item.get("type") == "agent_message"), "")
