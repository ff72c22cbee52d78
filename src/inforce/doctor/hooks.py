"""Checks every part and the installed hooks, then sends real events through every hop."""

from collections.abc import Iterator
from pathlib import Path

from inforce import home
from inforce.controls.hooks import Hooks
from inforce.core.errors import InforceError
from inforce.doctor import rehearsal
from inforce.doctor.parts import Diagnosis, diagnose
from inforce.hook import clients
from inforce.install.installing import hook_problem, installed_clients, outdated_installs

_NEEDED_BY_THE_REST = ("workspace", "store")


def examine(folder: str) -> Iterator[Diagnosis]:
    """A diagnosis of each part, the hooks and each hop. Those that need a broken part are left out."""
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
    installed = installed_clients(root)
    if not installed:
        with_plugins = " or ".join(client.title for client in clients.every() if client.has_plugin)
        return f"not installed, unless by the {with_plugins} plugin"
    notes = filter(None, (clients.named(name).doctor_note for name in installed))
    detail = "; ".join([f"installed for {', '.join(installed)}", *notes])
    commands = outdated_installs(root)
    if not commands:
        return detail
    blocked = " and ".join(client.title for client in clients.every() if client.blocked_by_missing_hook)
    return detail, (
        f"They are from an earlier release; run {' and '.join(f'`{command}`' for command in commands)} again. "
        f"Until then they miss some events, and would block {blocked} if inforce were moved or removed."
    )
