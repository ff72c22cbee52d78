"""Once the log has dropped a text, take it out of every other file that inforce wrote."""

import shutil
from pathlib import Path

from inforce.core.errors import InforceError
from inforce.hook.shared.state import HookState
from inforce.ledger import rulings_file, snapshots
from inforce.ledger.erasure import queued_turns
from inforce.ledger.view import View
from inforce.store.store import Store

TURNS_FOLDER = "turns"  # each session's last few turns


def remove_traces(store: Store, folder: Path, root: Path | None, view: View) -> list[str]:
    """Returns a warning for each place that may still have the text."""
    state = HookState(str(folder))
    queued_turns.forget_erased(state, store.erasure().fingerprints)
    shutil.rmtree(folder / TURNS_FOLDER, ignore_errors=True)
    snapshots.purge(state)
    warnings = [store.database.shred()]
    if root and (root / rulings_file.NAME).exists():
        try:
            contents = rulings_file.read(root)
            rulings_file.write(root, store, view, contents)
            warnings.append(contents.damage and f"{rulings_file.NAME} was written again without its damaged lines.")
        except InforceError as error:
            warnings.append(f"The erased text may still be in {rulings_file.NAME}. {error}")
    return [warning for warning in warnings if warning]
