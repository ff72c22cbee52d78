"""What ``make test`` runs: fetch the outside programs that some tests drive, then run every test that can run.

Where a program cannot be had, its tests are left out and named. In CI that is a failure.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.postgres import AS_ROOT

TOOLS = Path(__file__).resolve().parent.parent / ".tools"
CLIENTS = {
    "claude": "@anthropic-ai/claude-code@2.1.358",
    "codex": "@openai/codex@0.177.3",
    "gemini": "@google/gemini-cli@0.72.0",
    "copilot": "@github/copilot@1.0.102",
}


def succeeds(*command):
    return bool(shutil.which(command[0])) and subprocess.run(command, check=False).returncode == 0


def put_on_path(folder):
    os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"


def has_pgvector():
    if not (shutil.which("initdb") and shutil.which("pg_config")):
        return False
    shared = subprocess.check_output(["pg_config", "--sharedir"], text=True).strip()
    return Path(shared, "extension", "vector.control").exists()


def postgres():
    # Root runs the server as another user, who may not be able to reach the checkout.
    folder = Path("/var/cache/inforce-tests/postgres") if AS_ROOT else TOOLS / "postgres"
    put_on_path(folder / "bin")
    install = ("micromamba", "create", "-qy", "-p", str(folder), "-c", "conda-forge", "postgresql", "pgvector")
    return has_pgvector() or (succeeds(*install) and has_pgvector())


def browser():
    return bool(shutil.which("chromium"))


def clients():
    folder = TOOLS / "clients"
    put_on_path(folder / "node_modules" / ".bin")
    installed = all((folder / "node_modules" / ".bin" / program).exists() for program in CLIENTS)
    return succeeds(sys.executable, "-m", "tests.rig", "-c", "pass") and (
        installed or succeeds("npm", "install", "--silent", "--prefix", str(folder), *CLIENTS.values())
    )


NEEDS = {
    postgres: "PostgreSQL with pgvector, or micromamba to fetch it",
    browser: "chromium",
    clients: "npm, and Linux network namespaces",
}


def main():
    missing = {have.__name__: need for have, need in NEEDS.items() if not have()}
    put_on_path(Path(sys.executable).parent)
    notes = [f"Left out the `{mark}` tests, which need {need}." for mark, need in missing.items()]
    if missing and os.environ.get("CI"):
        sys.exit("\n".join(notes))
    # The client tests have no network, and parallel tests should not each wait for a download.
    passed = succeeds(sys.executable, "-m", "inforce", "model", "--download")
    selection = " and ".join(f"not {mark}" for mark in {*missing, "clients"})
    passed &= succeeds(sys.executable, "-m", "pytest", "-n", "auto", "--maxprocesses", "4", "-m", selection)
    if "clients" not in missing:
        passed &= succeeds(sys.executable, "-m", "tests.rig", "-m", "pytest", "-m", "clients")
    print(*notes, sep="\n")
    return not passed


if __name__ == "__main__":
    sys.exit(main())
