import subprocess
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

from inforce.ledger.checkout import Checkout
from inforce.page_views.views import PageViews

POLICY = "# Logging Policy\n\nApplication logs are kept for 30 days.\n\nEvery service exposes a health endpoint.\n"


def claim(workspace, words):
    (found,) = [each for each in workspace.claims() if words in each.quote]
    return found


def rollback(workspace, minutes, session):
    return workspace.decide(f"The production rollback window is {minutes} minutes.", session=session)


def states(workspace):
    return {each.id: (each.state, each.held, each.path, each.line) for each in workspace.claims()}


def git(root, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *identity, *map(str, arguments)], cwd=root, check=True, capture_output=True)


def commit_all(root):
    if not (root / ".git").exists():
        git(root, "init", "--initial-branch=main")
    git(root, "add", "--all")
    git(root, "commit", "--message=change")


def files_holding(folder, text):
    return [path for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes().lower()]


@contextmanager
def recorded_ago(**interval):
    """Whatever is recorded in the block is dated this much earlier."""
    stamp = Checkout.event

    def earlier(checkout, kind, body, time=None):
        return stamp(checkout, kind, body, datetime.now(UTC) - timedelta(**interval))

    with patch.object(Checkout, "event", earlier):
        yield


def page_views(workspace):
    return PageViews(workspace._checkout)
