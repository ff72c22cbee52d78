"""What the tasks that score the whole product share. No recipe reads their cases: `test_sets/README.md` lists them."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from inforce import Workspace
from training.repositories import read_file, rows_of, write_files

TEST_SETS = Path(__file__).with_name("test_sets")


def loaded_repositories(task: str) -> Iterator[tuple[Workspace, list[dict]]]:
    """For each of the task's repositories, a workspace that has ingested its files, and its cases."""
    for file in sorted((TEST_SETS / task).glob("*.jsonl")):
        header, *cases = rows_of(file)
        with new_workspace() as workspace:
            files = ((path, read_file(header["repository"], header["commit"], path)) for path in header["files"])
            write_files(workspace.root, files)
            workspace.ingest([workspace.root])
            yield workspace, cases


@contextmanager
def new_workspace() -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "init", "--quiet", "--initial-branch=main", folder], check=True)
        with Workspace.create(folder) as workspace:
            yield workspace


def hook(workspace: Workspace, event: str, session: str, **fields: object) -> dict[str, str]:
    """What the hook answers to this event of Claude Code."""
    payload = {"hook_event_name": event, "session_id": session, "cwd": str(workspace.root), **fields}
    printed = subprocess.check_output(
        [sys.executable, "-m", "inforce", "hook", "claude-code"],
        input=json.dumps(payload).encode(),
        cwd=workspace.root,
        env=os.environ | {"INFORCE_IDLE_SECONDS": "8"},  # its worker should not outlive the run for long
    )
    return json.loads(printed or "{}").get("hookSpecificOutput", {})
