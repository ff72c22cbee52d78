"""Random operations on SQLite, PostgreSQL and a short reference model, which must all agree."""

import random
import uuid
from dataclasses import dataclass, field

import pytest

from inforce import Workspace
from inforce.capture.decide import decide
from inforce.ingest.intake import take_in
from inforce.ledger.checkout import Checkout
from inforce.store.sqlite import Sqlite
from inforce.store.store import Store
from inforce.transfer import export_file
from inforce.verdicts import giving

SETTINGS = ["rollback window", "session lifetime"]
VALUES = [15, 30, 45]
PATHS, SESSIONS = ["policies/a.md", "policies/b.md"], ["one", "two", "three"]


def sentence(setting, value):
    return f"The {setting} is {value} minutes."


class Resolution(dict):
    pass


@dataclass
class Reference:
    """A claim is (origin, setting, value), where the origin is a path or a session."""

    files: dict = field(default_factory=dict)
    said: list = field(default_factory=list)  # oldest first
    verdicts: list = field(default_factory=list)  # each maps claims to states

    def ruled(self):
        return {claim: state for verdict in self.verdicts for claim, state in verdict.items()}

    def is_rejected_outright(self, claim):
        last = next((verdict for verdict in reversed(self.verdicts) if claim in verdict), {})
        return last.get(claim) == "rejected" and not isinstance(last, Resolution)

    def states(self):
        states = {claim: "standing" for claims in self.files.values() for claim in claims}
        states |= dict.fromkeys(self.said, "proposed") | self.ruled()
        for age, claim in enumerate(self.said):
            later = [
                other
                for other in self.said[age + 1 :]
                if other[:2] == claim[:2] and not self.is_rejected_outright(other)
            ]
            if later and states[claim] == "proposed":
                states[claim] = "superseded"
        return states

    def conflicts(self):
        live = [claim for claim, state in self.states().items() if state not in ("rejected", "superseded")]
        groups = [frozenset(claim for claim in live if claim[1] == setting) for setting in SETTINGS]
        return {group for group in groups if len({value for *_, value in group}) > 1}

    def in_force(self):
        disputed = {claim for group in self.conflicts() for claim in group}
        states = self.states().items()
        return {(c, s, s == "proposed" and c in disputed) for c, s in states if s != "superseded"}, self.conflicts()


def key(claim):
    setting, _, value = claim.quote.removeprefix("The ").partition(" is ")
    return claim.path or claim.session, setting, int(value.split()[0])


def in_force(checkout):
    view = checkout.view()
    claims = {(key(claim), claim.state, claim.held) for claim in view.all_claims() if claim.state != "superseded"}
    return claims, {frozenset(map(key, conflict.claims)) for conflict in view.conflicts()}


def id_of(checkout, wanted):
    return next(claim.id for claim in checkout.view().all_claims() if key(claim) == wanted)


def write(rng, reference):
    path = rng.choice(PATHS)
    claims = reference.files[path] = [(path, setting, rng.choice(VALUES)) for setting in SETTINGS]
    text = "\n\n".join(sentence(*claim[1:]) for claim in claims)
    return lambda checkout: take_in(checkout, {path: text.encode})


def delete(rng, reference):
    gone = [path for path in [rng.choice(PATHS)] if reference.files.pop(path, None)]
    return lambda checkout: take_in(checkout, {}, gone)


def say(rng, reference):
    claim = rng.choice(SESSIONS), rng.choice(SETTINGS), rng.choice(VALUES)
    reference.said = [*(other for other in reference.said if other != claim), claim]
    return lambda checkout: decide(checkout, sentence(*claim[1:]), claim[0])


def rule(rng, reference):
    """Documents are only rejected: what accepting an edited sentence does is tested apart."""
    if not reference.states():
        return say(rng, reference)
    claim = rng.choice(sorted(reference.states()))
    accepting = claim[0] in SESSIONS and rng.random() < 0.5
    copies = [other for other, state in reference.states().items() if other[1:] == claim[1:] and state == "proposed"]
    rejected = [claim, *copies] if claim[0] in SESSIONS else [claim]
    reference.verdicts.append({claim: "accepted"} if accepting else dict.fromkeys(rejected, "rejected"))
    return lambda checkout: (Workspace.accept if accepting else Workspace.reject)(
        Workspace(checkout), id_of(checkout, claim)
    )


def resolve(rng, reference):
    if not reference.conflicts():
        return say(rng, reference)
    group = rng.choice(sorted(map(sorted, reference.conflicts())))
    kept = [claim for claim in [rng.choice(group)] if claim[0] in SESSIONS]
    losers = [claim for claim in group if not kept or claim[2] != kept[0][2]]
    reference.verdicts.append(Resolution(dict.fromkeys(kept, "accepted") | dict.fromkeys(losers, "rejected")))

    def apply(checkout):
        conflict = next(each for each in checkout.view().conflicts() if key(each.claims[0]) in group)
        Workspace(checkout).resolve(conflict.id, [id_of(checkout, claim) for claim in kept])

    return apply


def undo(rng, reference):
    return giving.undo if reference.verdicts and reference.verdicts.pop() else say(rng, reference)


def replay(rng, reference):
    return lambda checkout: checkout.store.rebuild()


def empty_checkout(database):
    workspace = str(uuid.uuid4())
    return Checkout(Store(database, workspace), workspace, None, "owner")


@pytest.mark.postgres
@pytest.mark.parametrize("seed", range(6))
def test_both_databases_agree_with_the_reference(seed, tmp_path, postgres_database, no_models):
    rng, reference = random.Random(seed), Reference()
    checkouts = [empty_checkout(Sqlite(tmp_path / "store.db")), empty_checkout(postgres_database)]
    for step in range(40):
        operation = rng.choice([write, delete, say, say, say, rule, resolve, undo, replay])
        apply = operation(rng, reference)
        for checkout in checkouts:
            apply(checkout)
            assert in_force(checkout) == reference.in_force(), (step, operation.__name__)
    for source, database in zip(checkouts, [postgres_database, Sqlite(tmp_path / "copy.db")], strict=True):
        copy = empty_checkout(database)
        export_file.load(copy, "".join(export_file.export(source)).encode(), "export")
        assert (in_force(copy), copy.store.log.verify()) == (reference.in_force(), None)
