"""GitHub Copilot CLI, over the Anthropic Messages API."""

from collections.abc import Sequence

from .claude import ClaudeCode
from .core import Call, Shell, Write


class Copilot(ClaudeCode):
    name = "copilot"
    key_variable = "COPILOT_PROVIDER_API_KEY"

    def configure(self, url: str) -> dict[str, str]:
        return {
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_TYPE": "anthropic",
            "COPILOT_PROVIDER_BASE_URL": url,
            "COPILOT_MODEL": "claude-sonnet-4.5",
            "COPILOT_ALLOW_ALL": "true",  # also trusts the folder, so that its hooks and servers are loaded
        }

    def arguments(self, session: str | None, extra: Sequence[str]) -> list[str]:
        return ["--no-auto-update", "--output-format=json", *([f"--resume={session}"] if session else []), *extra]

    def as_call(self, step: Write | Shell) -> Call:
        if isinstance(step, Shell):
            return Call("bash", {"command": step.command, "description": "Run it", "initial_wait": 90})
        return Call("create", {"path": str(self.project / step.path), "file_text": step.text})
