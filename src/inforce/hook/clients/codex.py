"""Codex."""

import os

from inforce import files
from inforce.hook.clients import base
from inforce.hook.clients.base import Client, SettingsFile, Setup
from inforce.hook.context import instructions
from inforce.hook.events import AFTER_TOOL, PROMPT, HookEvent
from inforce.hook.shared import quick_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from inforce.hook.clients.base import Json, Load

_ASKS_THE_PERSON = "request_user_input"
_REPLY_OPENS, _REPLY_CLOSES = "<send_user_message_question_reply>", "</send_user_message_question_reply>"
_NOTE, _NO_OPTION = "user_note: ", "None of the above"
_INSTRUCTION_BYTES = 32 * 1024  # for all the files together
# An MCP server is given only the variables that are listed.
_PASSED_ON = """INFORCE_HOME INFORCE_MODELS INFORCE_ACTOR INFORCE_TOKEN INFORCE_IDLE_SECONDS
    INFORCE_LLM_URL INFORCE_LLM_MODEL INFORCE_LLM_API INFORCE_LLM_KEY INFORCE_LLM_TIMEOUT
    XDG_DATA_HOME XDG_CACHE_HOME HF_HOME HF_HUB_CACHE HF_ASSETS_CACHE HF_HUB_OFFLINE HF_ENDPOINT HF_TOKEN
    HTTPS_PROXY HTTP_PROXY ALL_PROXY NO_PROXY https_proxy http_proxy all_proxy no_proxy
    SSL_CERT_FILE SSL_CERT_DIR REQUESTS_CA_BUNDLE"""


class Codex(Client):
    name = "codex"
    title = "Codex"
    optional_events = ("SubagentStart",)
    tool_names = Client.tool_names | {"exec_command": "Bash", "local_shell": "Bash"}
    argument_names = {"cmd": "command"}  # noqa: RUF012
    after_install = "Codex runs no hook until you trust it: start Codex and approve them with /hooks."
    doctor_note = "Codex runs them only once you have trusted them with /hooks"
    to_load_agents_md = "keep AGENTS.md under 32 KiB, with no AGENTS.override.md"

    def read(self, payload: "Json") -> HookEvent | None:
        event = super().read(payload)
        if event and event.kind == AFTER_TOOL and event.tool == _ASKS_THE_PERSON:
            event.picks = _picks(event)
        elif event and event.kind == PROMPT and event.text.startswith(_REPLY_OPENS):
            # The dialog that does not make the agent wait returns its result as a prompt.
            event.kind, event.picks = AFTER_TOOL, _later_picks(event.text)
        return event

    def size(self, context: str) -> int:
        return len(context.encode("utf-8", "replace"))

    def instructions(self, root: str, event: HookEvent) -> dict[str, str]:
        loaded, room = {}, _instruction_bytes(root)
        for folder in instructions.folders(root, event.folder):
            for path in instructions.found(folder, folder, "AGENTS.override.md", "AGENTS.md")[:1]:
                loaded[path] = files.read(path, room)
                room = max(0, room - os.path.getsize(path))
        return loaded

    def settings(self, setup: Setup) -> list[SettingsFile]:
        folder = os.path.join(setup.root, ".codex") if setup.project else _user_folder()
        matchers = {
            "PreToolUse": "Bash|apply_patch|mcp__inforce__.*",
            "PostToolUse": f"Bash|apply_patch|{_ASKS_THE_PERSON}",
            "SubagentStart": "",
        }
        return [
            SettingsFile(os.path.join(folder, "hooks.json"), base.hook_groups(setup.command, matchers)),
            SettingsFile(os.path.join(folder, "config.toml"), server=setup.server | {"env_vars": _PASSED_ON.split()}),
        ]

    def switched_off(self, root: str, load: "Load") -> tuple[str, str] | None:
        for feature in ("hooks", "codex_hooks"):
            path, enabled = base.last_setting(load, _config_files(root), "features", feature)
            if enabled is False:
                return path, f"features.{feature}"
        return None


def _picks(event: HookEvent) -> list[tuple[str, str]]:
    """Each question with its answer, which the result gives by the question's id."""
    try:
        answers = quick_json.loads(event.text)["answers"]
        answered = [asked for asked in event.arguments["questions"] if asked["id"] in answers]
        return [(base.text_in(asked, "question"), _answer(answers[asked["id"]]["answers"])) for asked in answered]
    except (ValueError, LookupError, TypeError, AttributeError):  # the dialog was dismissed
        return []


def _answer(parts: list[str]) -> str:
    """The option that was picked, or else the note that was typed in its place."""
    return next((part.removeprefix(_NOTE) for part in parts if part != _NO_OPTION), "")


def _later_picks(prompt: str) -> list[tuple[str, str]]:
    try:
        replies = quick_json.loads(prompt.removeprefix(_REPLY_OPENS).rpartition(_REPLY_CLOSES)[0].strip())
        return [(base.text_in(reply, "question"), base.text_in(reply, "answer")) for reply in replies]
    except (ValueError, TypeError):
        return []


def _instruction_bytes(root: str) -> int:
    """How much it loads: its own limit, or a lower one that is set. A TOML parser would double the hook's time."""
    lines = (
        line.partition("#")[0].partition("=") for path in _config_files(root) for line in files.read(path).split("\n")
    )
    limits = [value.strip().replace("_", "") for key, _, value in lines if key.strip() == "project_doc_max_bytes"]
    return min([_INSTRUCTION_BYTES, *(int(limit) for limit in limits if limit.isdecimal())])


def _config_files(root: str) -> list[str]:
    return [os.path.join(folder, "config.toml") for folder in (_user_folder(), os.path.join(root, ".codex"))]


def _user_folder() -> str:
    return base.user_folder("CODEX_HOME", ".codex")


CLIENT = Codex()
