"""Work off the backlog: make new claims searchable, then scan them for conflicts.

Every claim is indexed before it is scanned, so of two processes that decide at once, at least one sees the other.
"""

from collections.abc import Sequence

from inforce import models
from inforce.conflicts import judging
from inforce.conflicts.keys import new_keys
from inforce.conflicts.scan import reading_budget, scan
from inforce.core.claims import Claim
from inforce.core.clashes import paired_ids
from inforce.core.event_bodies import Compared, Pair
from inforce.core.events import EventKind
from inforce.core.identity import short_id
from inforce.core.results import Label
from inforce.indexing.prefetch import Embedding
from inforce.language import index_text
from inforce.ledger.checkout import Checkout
from inforce.ledger.progress import Progress, in_batches, silent
from inforce.ledger.view import View
from inforce.models import catalogue
from inforce.second_opinion import assist
from inforce.store.store import Store, commit_size
from inforce.text import words

_AT_ONCE = 2000
_SMALL_BACKLOG = 200
_REVISION = f"{words.REVISION}.{index_text.REVISION}.{judging.REVISION}:"


def settle(checkout: Checkout, progress: Progress = silent) -> None:
    with Embedding() as embedding:
        settle_with(checkout, progress, embedding)


def settle_with(checkout: Checkout, progress: Progress, embedding: Embedding) -> None:
    """Finish all queued work, and redo what another release, another embedding model or none has indexed."""
    store = checkout.store
    unembedded = store.search.without_vector(catalogue.EMBEDDER.name)
    stale = set(store.backlog.signed_without(_REVISION))
    if unembedded and models.embedder():
        stale.update(unembedded)
    if stale:
        with store.transaction():
            store.backlog.redo(sorted(stale))
    _work_off(checkout, store.backlog.waiting(), progress, embedding)


def settle_soon(checkout: Checkout, claims: Sequence[str] = ()) -> None:
    """Finish these claims now, and the rest too unless a large ingest is under way."""
    backlog = checkout.store.backlog
    due = backlog.waiting().keys()
    if not due:
        return
    with backlog.lock:
        waiting = backlog.waiting()
        if due.isdisjoint(waiting):  # another thread did it meanwhile, and what came since has its own
            return
        if len(waiting) > _SMALL_BACKLOG:
            waiting = {claim: waiting[claim] for claim in claims if claim in waiting}
        with Embedding() as embedding:
            _work_off(checkout, waiting, silent, embedding)


def _work_off(checkout: Checkout, waiting: dict[str, int], progress: Progress, embedding: Embedding) -> None:
    if not waiting:
        return
    store = checkout.store
    signatures: dict[str, str] = {}
    for batch in in_batches(list(waiting), commit_size(len(waiting), _AT_ONCE), "Indexing", progress):
        scanned = store.backlog.signatures(batch)
        changed = [c for c in checkout.view().everything().claims(batch) if scanned.get(c.id) != _signature(c)]
        signatures |= {claim.id: _signature(claim) for claim in changed}
        embedding.expect(map(index_text.embeddable_text, changed))
        _index(checkout, changed)
    for batch in in_batches(list(waiting), _AT_ONCE, "Comparing", progress):
        view = checkout.view().everything()
        changed = view.claims(claim for claim in batch if claim in signatures)
        _store_vectors(checkout, changed, embedding)
        found = _compare(checkout, view, changed, reading_budget(len(waiting))) if changed else []
        with store.transaction():
            recorded = {(p.a, p.b): p.label for p in store.records.pairs_with(paired_ids(found))}
            if checkout.joined:  # a laptop may lack the models, so only the server ends a conflict
                found = [pair for pair in found if recorded.get((pair.a, pair.b)) is not Label.CONFLICT]
            pairs = tuple(pair for pair in found if recorded.get((pair.a, pair.b)) is not pair.label)
            if pairs:
                store.append([checkout.event(EventKind.COMPARED, Compared(pairs=pairs))])
            store.backlog.finish({claim: waiting[claim] for claim in batch}, {c.id: signatures[c.id] for c in changed})
    checkout.announce()


def _index(checkout: Checkout, claims: list[Claim]) -> None:
    if not claims:
        return
    terms = {claim.id: index_text.searchable_text(claim) for claim in claims}
    store = checkout.store
    keys = new_keys(store.postings, claims)
    with store.transaction():
        store.search.put_terms(terms)
        store.postings.add(keys)
        _drop_erased(store, claims)


def _store_vectors(checkout: Checkout, claims: list[Claim], embedding: Embedding) -> None:
    if embedded := embedding.of([index_text.embeddable_text(claim) for claim in claims]):
        model, vectors = embedded
        with checkout.store.transaction():
            checkout.store.search.put_vectors(model, [claim.id for claim in claims], vectors)
            _drop_erased(checkout.store, claims)


def _drop_erased(store: Store, claims: list[Claim]) -> None:
    """Take out of the indexes any of these claims that was erased since it was read."""
    if erased := sorted(store.erasure().claims & {claim.id for claim in claims}):
        store.search.remove(erased)
        store.postings.remove(erased)


def _compare(checkout: Checkout, view: View, claims: list[Claim], budget: float) -> list[Pair]:
    results = scan(checkout.store, view, claims, budget)
    # A new heading, scope or method can end a conflict, and the scan reports only those that it finds.
    stored = {(pair.a, pair.b) for pair in checkout.store.records.pairs_with([claim.id for claim in claims])}
    known = {claim.id: claim for claim in view.claims(side for pair in (*stored, *results) for side in pair)}
    unfound = sorted((a, b) for a, b in stored - results.keys() if a in known and b in known)
    results |= zip(unfound, judging.judge([(known[a], known[b]) for a, b in unfound]), strict=True)
    reviewed = {ids: assist.second_opinion(known[ids[0]], known[ids[1]], found) for ids, found in results.items()}
    return [Pair(a=a, b=b, label=found.label, reason=found.reason) for (a, b), found in sorted(reviewed.items())]


def _signature(claim: Claim) -> str:
    """A digest that changes with anything that indexing or comparing looks at."""
    source = claim.source
    about = (source.path, source.title, source.scope, source.globs, source.effective, source.expires) if source else ()
    return _REVISION + short_id(claim.statement, claim.kind, claim.headings, *about)
