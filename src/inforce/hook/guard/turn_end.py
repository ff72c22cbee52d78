"""When an agent's turn ends: check the files that changed during it, which catches what its scripts wrote."""

import os
import time

from inforce import files
from inforce.hook.context.quoting import quoted, wrapped
from inforce.hook.events import HookOutput
from inforce.hook.guard import findings
from inforce.hook.guard.changes import LARGEST_FILE, Change
from inforce.hook.guard.findings import Breach
from inforce.hook.guard.writes import SEEN, explained, mark_of
from inforce.hook.hook_run import HookRun
from inforce.hook.shared import journal, quick_json
from inforce.hook.shared.snapshot import DENY, Snapshot
from inforce.text.fingerprints import BASELINE, fingerprint

_SECONDS = 3.0  # what is not read by then is left to `inforce check`
_MOST_FILES = 200
_MOST_PLACES = 10


def on_turn_end(hook: HookRun) -> HookOutput:
    """A denial, which sends the agent back to work, if the turn left a breach that was not reported before."""
    entries = journal.entries(hook.journal.path)
    prompts = [entry for entry in entries if entry[1] == "prompted"] or entries[:1]
    snapshot = hook.snapshot(lambda turn, age: False) if prompts else None
    if snapshot is None or not findings.has_verdicts(snapshot):
        return HookOutput()
    seen = {mark for _, step, detail in entries if step == SEEN for mark in detail.split()}
    found = [each for each in _breaches(hook.root, snapshot, float(prompts[-1][0])) if mark_of(*each) not in seen]
    if not found:
        return HookOutput()
    hook.journal.add((SEEN, " ".join(mark_of(*each) for each in found)))
    places = ", ".join(quoted(f"{path}:{breach.number}") for path, breach in found[:_MOST_PLACES])
    more = f" and {len(found) - _MOST_PLACES} more, which `inforce check` lists" if found[_MOST_PLACES:] else ""
    ending = f"At {places}{more}. Mend what you or your scripts wrote. If it is not yours, or is meant, tell the user."
    return HookOutput(denial=wrapped([*explained(hook, snapshot, found, "Changed in this turn"), ending]))


def _breaches(root: str, snapshot: Snapshot, start: float) -> list[tuple[str, Breach]]:
    from inforce.hook.guard.changed_files import ChangedFiles  # it loads `subprocess`

    deadline, found = time.monotonic() + _SECONDS, []
    changed, checks = ChangedFiles(root, start, _SECONDS), findings.Checks(snapshot)

    def enforced(path: str, before: str, text: str) -> list[Breach]:
        """Only what `inforce check` would fail."""
        breaches = findings.breaches(snapshot, Change(path, before, text), path, checks, values=False)
        return [each for each in breaches if each.is_verdict and findings.mode_of(snapshot, each) == DENY]

    for path in changed.paths()[:_MOST_FILES]:
        if time.monotonic() > deadline:
            break
        text = files.read(os.path.join(root, path), LARGEST_FILE)
        if "\0" not in text and enforced(path, "", text):
            brought_in = enforced(path, changed.before(path), text)
            found += [(path, breach) for breach in _beyond_baseline(root, path, brought_in)]
    return found


def _beyond_baseline(root: str, path: str, found: list[Breach]) -> list[Breach]:
    lines = files.read(os.path.join(root, BASELINE)).split("\n")
    try:
        entries = [quick_json.loads(line) for line in lines if quick_json.dumps(path) in line]
        covered = {mark for entry in entries if entry["path"] == path for mark in entry["uses"]}
    except (ValueError, LookupError, TypeError):
        return found
    return [breach for breach in found if fingerprint(breach.found, breach.line) not in covered]
