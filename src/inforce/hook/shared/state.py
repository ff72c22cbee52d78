"""The files through which the hooks and the worker of one workspace talk."""

import os
import time

from inforce import files, home

FOLDER = "hooks-1"  # the number is the format of every file below it
REVISION = 15  # of what a snapshot holds; one from another release is made again
# The worker's jobs, and the fault that a hook records when it has waited in vain.
CAPTURE, REFRESH, EXCHANGE, LATE = "capture", "refresh", "exchange", "waiting"
DOCUMENTS, TASKS = "documents", "tasks"
_FAULT_LASTS = {LATE: 30}


class HookState:
    def __init__(self, workspace_folder: str) -> None:
        self.workspace_folder = workspace_folder
        self.folder = os.path.join(workspace_folder, FOLDER)
        self.queue = self.path("inbox")
        self.unread = self.path("unread")  # turns on which capture failed, for `inforce sync` to try again
        self.sessions = self.path("sessions")
        self.memories = self.path("memories")  # the few lines of each journal that hooks read back
        self.snapshots = self.path("snapshots")
        self.checkouts = self.path("checkouts")  # one file for each, touched by every event there
        self.denials = self.path("denials")
        self.allowances = self.path("allowances")
        self.faults = self.path("faults")  # one file for each job that the worker cannot do
        self.changes = self.path("changes")  # grows by one byte with each write to the log
        self.exchanged = self.path("exchanged")  # touched after each attempt to hear from the team server
        self.caller = self.path("caller")  # the session that last called a tool of the MCP server
        self.worker_lock = self.path("worker.lock")
        self.queue_lock = self.path("inbox.lock")
        self.snapshot_lock = self.path("snapshots.lock")
        self.store = os.path.join(workspace_folder, home.STORE_FILE)
        self.paused = os.path.join(workspace_folder, "paused")

    def path(self, *parts: str) -> str:
        return os.path.join(self.folder, *parts)

    def snapshot(self, root: str) -> str:
        return os.path.join(self.snapshots, f"{home.checkout_id(root)}.db")

    def stamps(self, root: str) -> str:
        """The file of what is known of a checkout's documents. It is outside the hooks' folder, for `ask` too."""
        return os.path.join(self.workspace_folder, "stamps-1", home.checkout_id(root))

    def reading_lock(self, root: str) -> str:
        """The file that is locked while a checkout's documents are read."""
        return f"{self.stamps(root)}.lock"

    def change_count(self) -> int:
        try:
            return os.stat(self.changes).st_size
        except FileNotFoundError:
            return 0

    def marker(self, root: str) -> str:
        return os.path.join(self.checkouts, home.checkout_id(root))

    def mark_active(self, root: str) -> None:
        marker = self.marker(root)
        try:
            os.utime(marker)
        except FileNotFoundError:
            files.write_private(marker, root)

    def active_roots(self, within: float) -> list[str]:
        markers = [os.path.join(self.checkouts, name) for name in files.names(self.checkouts)]
        return [files.read(marker) for marker in markers if files.age(marker) < within]

    def pause(self) -> None:
        """Turn the hooks off. Returns once the worker has gone."""
        files.write_private(self.paused, "")
        with files.Lock(self.worker_lock, patience=10):
            pass

    def fault(self, *jobs: str) -> str:
        """What stops these jobs, or any, with its cure. A fault that is not renewed is over."""
        paths = [os.path.join(self.faults, job) for job in jobs or files.names(self.faults)]
        lasting = (path for path in paths if files.is_recent(path, _FAULT_LASTS.get(os.path.basename(path), 5)))
        return next(map(files.read, lasting), "")

    def set_fault(self, job: str, message: str) -> None:
        files.write_private(os.path.join(self.faults, job), message)

    def clear_fault(self, job: str) -> None:
        files.remove(os.path.join(self.faults, job))


def circumstances(root: str) -> str:
    """What a snapshot depends on besides the log: the release, the date, the settings and the rulings file."""
    paths = [os.path.join(root, name) for name in (home.SETTINGS_FILE, home.RULINGS_FILE)]
    stats = [os.stat(path) for path in paths if os.path.exists(path)]
    return " ".join([time.strftime(f"{REVISION} %Y-%m-%d"), *(f"{stat.st_mtime_ns}:{stat.st_size}" for stat in stats)])


def seconds(variable: str, default: float) -> float:
    try:
        return min(max(0.0, float(os.environ[variable])), 1e6)
    except (KeyError, ValueError):
        return default


def idle_seconds() -> float:
    return seconds("INFORCE_IDLE_SECONDS", 90)
