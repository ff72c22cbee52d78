"""A scratch project, driven through the real command and its hooks."""

import json
import subprocess
import sys
import time
import uuid
from pathlib import Path

from inforce import home
from speed.timing import run
from tests import load

INFORCE = Path(sys.executable).with_name("inforce")


class Project:
    def __init__(self, root, decisions=0, command=INFORCE):
        self.root, self.command = root, command
        root.mkdir(exist_ok=True)
        if decisions:
            subprocess.run([sys.executable, load.__file__, str(decisions), root / "notes"], check=True)
        self.run("init")

    def run(self, *arguments, **options):
        return run([self.command, *arguments], cwd=self.root, **options)

    def hook(self, event, session=None, **fields):
        payload = {"session_id": session or uuid.uuid4().hex, "cwd": str(self.root), "hook_event_name": event, **fields}
        done = self.run("hook", "claude-code", stdin=json.dumps(payload))
        if "degraded" in done.output:
            raise RuntimeError(f"A degraded hook is quick for the wrong reason: {done.output}")
        return done

    def prompt(self, text, session=None):
        return self.hook("UserPromptSubmit", session, prompt=text)

    def write(self, text, session=None, name="runbook.md"):
        call = {"file_path": str(self.root / name), "content": text}
        return self.hook("PreToolUse", session, tool_name="Write", tool_input=call)

    def shell(self, command):
        return self.hook("PreToolUse", tool_name="Bash", tool_input={"command": command})

    def seconds_to_hold(self, decision):
        """From the prompt that decides until a write of that decision is denied, or warned of."""
        session, start = f"decides {decision}", time.perf_counter()
        self.prompt(f"Decision: {decision}", session)
        return time.perf_counter() - start if "hold" in self.write(decision, session).output else float("inf")

    def stop_worker(self):
        self.run("pause")
        self.run("resume")

    def worker_megabytes(self):
        workspace = self._id()
        listed = subprocess.check_output(["ps", "-ww", "-A", "-o", "rss=,args="], text=True).splitlines()
        return max(int(line.split()[0]) for line in listed if "inforce.worker" in line and workspace in line) / 1024

    def store_bytes(self):
        return sum(file.stat().st_size for file in Path(home.workspace_folder(self._id())).glob(f"{home.STORE_FILE}*"))

    def _id(self):
        return json.loads(self.run("init", "--json").output)["id"]
