"""Checks every part and the installed hooks, then sends real events through every hop."""

from collections.abc import Iterator
from pathlib import Path

from inforce import home
from inforce.controls.hooks import Hooks
from inforce.core.errors import InforceError
from inforce.doctor import rehearsal
from inforce.doctor.parts import Diagnosis, diagnose
from inforce.install.installing import hook_problem, installed_clients, outdated_installs

_NEEDED_BY_THE_REST = ("workspace", "store")


def examine(folder: str) -> Iterator[Diagnosis]:
    """Parts that need a broken one are left out."""
    for found in diagnose(folder):
        yield found
        if found.name in _NEEDED_BY_THE_REST and not found.ok:
            return
    root = Path(home.find_root(folder) or folder)
    yield Diagnosis.of("hooks", lambda: _hooks(root))
    yield Diagnosis.of("worker", lambda: rehearsal.reach_worker(root))
    yield from (Diagnosis(*hop) for hop in rehearsal.two_sessions())


def _hooks(root: Path) -> str | tuple[str, str]:
    if Hooks(root).is_paused():
        raise InforceError("The hooks are paused; run `inforce resume`.")
    if problem := hook_problem(root):
        raise InforceError(problem)
    clients = installed_clients(root)
    if not clients:
        return "not installed, unless by the Claude Code plugin"
    detail = f"installed for {', '.join(clients)}"
    if "codex" in clients:
        detail += "; Codex runs them only once you have trusted them with /hooks"
    commands = outdated_installs(root)
    if not commands:
        return detail
    return detail, (
        f"They are from an earlier release; run {' and '.join(f'`{command}`' for command in commands)} again. "
        "Until then they miss some events, and would block Gemini CLI and Copilot CLI if inforce were moved or removed."
    )
