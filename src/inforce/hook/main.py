"""``inforce hook CLIENT``. Whatever goes wrong, the client carries on: this never blocks a prompt and never hangs."""

import os
import sys
import time

from inforce import files, home
from inforce.hook import clients, events
from inforce.hook.clients.base import Client, text_in
from inforce.hook.events import HookEvent, HookOutput
from inforce.hook.shared import quick_json
from inforce.hook.shared.state import HookState, seconds
from inforce.hook.watchdog import Watchdog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from inforce.hook.hook_run import HookRun

LARGEST_INPUT = 32 * 2**20
_INPUT_SECONDS = 3.0
_DEADLINE_SECONDS = 7.0
_DAY = 24 * 3600


def run(argv: list[str]) -> int:
    if not argv or argv[0] not in clients.NAMES:
        sys.stderr.write(f"inforce hook needs one of {', '.join(clients.NAMES)}; run `inforce install CLIENT` again.\n")
        return 0
    client, watchdog = clients.named(argv[0]), Watchdog()
    try:
        return _serve(client, watchdog, waking="--wake" in argv)
    except Exception as error:  # a traceback, or any other status, would be the client's problem
        sys.stderr.write(f"inforce hook failed ({type(error).__name__}); run `inforce doctor`.\n")
        _print(client.write("", None, HookOutput()))
        return 0
    finally:
        watchdog.disarm()


def _serve(installed: Client, watchdog: Watchdog, *, waking: bool) -> int:
    watchdog.arm(_INPUT_SECONDS, lambda: _report(installed, "", "The client sent no complete hook input."))
    data = sys.stdin.buffer.read(LARGEST_INPUT + 1)
    while sys.stdin.buffer.read(2**20):  # a client that cannot finish writing reports a failed hook
        pass
    try:
        payload = quick_json.loads(data.decode("utf-8", "replace").removeprefix("\ufeff"))
        client = installed.sender(payload)
        name, event = client.event_name(payload), client.read(payload)
    except (ValueError, RecursionError, LookupError, AttributeError, TypeError):
        cause = "is over 32 MB" if len(data) > LARGEST_INPUT else f"is not the JSON that {installed.name} sends"
        if not waking:
            _report(installed, "", f"A hook's input {cause}, so it was skipped.")
        return 0
    if event and waking:
        watchdog.disarm()
        return _wake(client, event)
    deadline = _DEADLINE_SECONDS + seconds("INFORCE_WAIT_SECONDS", 0)
    watchdog.arm(
        deadline, lambda: _report(client, name, "A hook ran out of time, and was skipped. Run `inforce doctor`.")
    )
    if event:
        event.installation = files.digest(f"{installed.name} {sys.argv[0]} {installed.plugin_folder()}")
    _print(client.write(name, event, _respond(client, event) if event else HookOutput()))
    return 0


def _respond(client: Client, event: HookEvent) -> HookOutput:
    hook = _hook_run(client, event)
    if isinstance(hook, HookOutput):
        return hook
    output = HookOutput()
    try:
        hook.begin()
        output = _handle(hook)
        hook.finish()
    except Exception as error:
        hook.problem = _explained(hook, error)
    try:
        output.notice = hook.notice() or output.notice
    except OSError:
        output.notice = _once(hook.root, hook.problem or "")
    hook.close()
    return output


def _hook_run(client: Client, event: HookEvent) -> "HookRun | HookOutput":
    """The run for this event, or else the output that says why inforce does nothing here."""
    root = home.find_root(event.folder)
    file = home.native_path(text_in(event.arguments, "file_path") or text_in(event.arguments, "path"))
    if os.path.isabs(file):
        # The agent may have left the project's folder, or work in several at once.
        files_root = home.find_root(file.replace("\0", ""))
        if files_root and (root is None or home.workspace_id(files_root) != home.workspace_id(root)):
            root = files_root
    workspace = root and home.workspace_id(root)
    if root and workspace and home.is_attached(root, workspace):
        from inforce.hook.hook_run import HookRun

        state = HookState(home.workspace_folder(workspace))
        return HookOutput() if os.path.exists(state.paused) else HookRun(client, event, root, state)
    if event.kind not in (events.START, events.PROMPT):
        return HookOutput()
    if root is None:
        notice = "inforce does nothing here, as there is no workspace; `inforce init` at the project's root makes one."
        return HookOutput(notice=notice if _is_new(f"{event.folder} {notice}", float("inf")) else "")
    if workspace is None:
        return HookOutput(notice=_once(root, f"{home.SETTINGS_FILE} has no valid id; restore it from version control."))
    return HookOutput(notice=_once(root, f"This clone has no store yet; run `inforce init` in {root}."))


def _handle(hook: "HookRun") -> HookOutput:
    if hook.event.kind == events.BEFORE_TOOL:
        from inforce.hook.guard.writes import on_tool_call

        return on_tool_call(hook)
    if hook.event.kind == events.AFTER_TOOL:
        from inforce.hook.handlers.tools import on_tool_done

        return on_tool_done(hook)
    from inforce.hook.handlers import turns

    return turns.HANDLERS[hook.event.kind](hook)


def _wake(client: Client, event: HookEvent) -> int:
    from inforce.hook.handlers.wake import watch

    hook = _hook_run(client, event)
    message = "" if isinstance(hook, HookOutput) else watch(hook)
    if not message:
        return 0
    sys.stderr.buffer.write(message.encode())
    return client.wake_status


def _explained(hook: "HookRun", error: Exception) -> str:
    import sqlite3

    from inforce.hook.shared.snapshot import DAMAGED

    if isinstance(error, OSError):
        return f"Cannot use {error.filename or hook.state.folder}: {error.strerror}. Run `inforce doctor`."
    if isinstance(error, sqlite3.DatabaseError) and getattr(error, "sqlite_errorcode", 0) != sqlite3.SQLITE_BUSY:
        hook.discard_snapshot()
        return DAMAGED
    return f"A hook failed ({type(error).__name__}), and was skipped. Run `inforce doctor`."


def _once(folder: str, problem: str) -> str:
    """The notice of a problem that arose outside any session. Empty if it was given in the last day."""
    return f"inforce is degraded. {problem}" if _is_new(f"{folder} {problem}", _DAY) else ""


def _is_new(notice: str, every: float) -> bool:
    name = files.digest(notice)
    marker = os.path.join(home.data_folder(), "notices", name)
    try:
        if files.age(marker) < every:
            return False
        files.write_private(marker, "")
    except OSError:
        import tempfile

        marker = os.path.join(tempfile.gettempdir(), f"inforce-{name}-{int(time.time() // _DAY)}")
        try:
            os.mkdir(marker)
        except OSError:
            return False
    return True


def _report(client: Client, name: str, problem: str) -> None:
    _print(client.write(name, None, HookOutput(notice=_once(os.getcwd(), problem))))


def _print(answer: dict[str, object]) -> None:
    if answer:
        sys.stdout.write(quick_json.dumps(answer) + "\n")
        sys.stdout.flush()
