import os
import random
import sqlite3
from contextlib import closing, suppress

import pytest

from inforce import InforceError
from inforce.worker.snapshot.refresh import refresh_fully
from tests.agents.support import RENAME, hold, state_of
from tests.conftest import write_files

TEXTS = [RENAME, "A Guest Pass must expire after 7 days.", "Files in src/api/ must have tests."]
TEXTS += [f"The {name} window is {n} minutes." for name in ("rollback", "deploy") for n in (5, 16, 43)]
WHOLE_TABLES = (
    "claims",
    "named",
    "pages",
    "folders",
    "scopes",
    "stamps",
    "held_terms",
    "notes",
    "explained",
    "involved",
    "renames",
    "guarded",
    "cues",
)


def contents(path):
    queries = [
        "SELECT value FROM meta WHERE key IN ('ranked', 'pages', 'holds', 'guarded')",
        *(f"SELECT * FROM {table}" for table in WHOLE_TABLES),
    ]
    with closing(sqlite3.connect(path)) as database:
        return {query: set(database.execute(query)) for query in queries}


def change_something(workspace, chance):
    claims = [claim.id for claim in workspace.claims()]
    kind = chance.choice(["document", "decide", "accept", "reject", "pin", "resolve", "undo"] if claims else ["decide"])
    if kind == "document":
        header = chance.choice(["", "", "Status: Draft\n\n", "Status: Deprecated\n\n"])
        write_files(workspace.root, {f"docs/{chance.randrange(2)}.md": header + "\n\n".join(chance.sample(TEXTS, 2))})
        workspace.ingest(["docs"])
    elif kind == "decide":
        workspace.decide(chance.choice(TEXTS), session=chance.choice("AB"))
    elif kind == "resolve":
        for conflict in workspace.conflicts()[:1]:
            workspace.resolve(conflict.id, [chance.choice(conflict.claims).id])
    elif kind == "undo":
        with suppress(InforceError):
            workspace.undo()
    else:
        getattr(workspace, kind)(chance.choice(claims))


@pytest.mark.parametrize("seed", range(4))
def test_a_snapshot_kept_up_step_by_step_equals_one_made_afresh(make_workspace, no_models, seed):
    workspace, chance = make_workspace(), random.Random(seed)
    path = state_of(workspace).snapshot(str(workspace.root))
    for _ in range(25):
        change_something(workspace, chance)
        refresh_fully(workspace._checkout)
        kept_up = contents(path)
        os.rename(path, f"{path}.kept")
        refresh_fully(workspace._checkout)
        assert kept_up == contents(path)
        os.replace(f"{path}.kept", path)


def test_a_hold_does_not_wait_for_checks_to_be_derived_again(make_workspace, no_models, monkeypatch):
    workspace = make_workspace({"AGENTS.md": "Never use `lodash`.\n"})

    def checks():
        refresh_fully(workspace._checkout)
        with closing(sqlite3.connect(state_of(workspace).snapshot(str(workspace.root)))) as database:
            return database.execute("SELECT kind, pattern FROM checks").fetchall()

    assert checks() == [("dependency", "lodash")]
    monkeypatch.setattr("inforce.checks.listing.derived", lambda *_, **__: pytest.fail("derived again"))
    monkeypatch.setattr("inforce.checks.listing._firm_rules", {})
    hold(workspace)
    assert checks() == [("dependency", "lodash")]
    workspace.reject(workspace.claims("lodash")[0].id)
    assert checks() == []
