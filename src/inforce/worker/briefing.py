"""The brief outside a hook."""

from contextlib import closing, suppress

from inforce.core.errors import InforceError, StoreError
from inforce.hook import clients
from inforce.hook.context.brief import Brief
from inforce.hook.events import START, HookEvent
from inforce.hook.shared.snapshot import open_snapshot
from inforce.hook.shared.state import HookState
from inforce.ingest import freshness
from inforce.ledger.checkout import Checkout
from inforce.worker.snapshot.refresh import refresh_fully


def brief(checkout: Checkout, client_name: str, *, whole: bool) -> str:
    """What a new session of this client is told. ``whole`` has no budget, and leaves out no instruction file."""
    if client_name not in clients.NAMES:
        raise InforceError(f"There is no client {client_name!r}; choose one of {', '.join(clients.NAMES)}.")
    client, root = clients.named(client_name), str(checkout.root)
    freshness.catch_up_quickly(checkout)
    with suppress(OSError, StoreError):  # in an agent's sandbox, the last snapshot will do
        refresh_fully(checkout)
    snapshot, _ = open_snapshot(HookState(str(checkout.folder)).snapshot(root))
    if snapshot is None:
        raise StoreError("The brief has not been made yet, and cannot be from here; run `inforce sync` in a terminal.")
    with closing(snapshot):
        loaded = {} if whole else client.instructions(root, HookEvent(START, "", "", root))
        return Brief(snapshot, loaded, client.size, whole=whole).text([])
