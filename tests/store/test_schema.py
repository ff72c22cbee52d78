import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from inforce.core.errors import StoreError
from inforce.store import schema
from inforce.store.store import Store
from tests.store.events import WORKSPACE, decided


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def add(sql):
        folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        (folder / "900_next.sql").write_text(sql, "utf-8")
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return add


def test_processes_that_start_together_agree_on_one_workspace(connect):
    with ThreadPoolExecutor(4) as pool:
        stores = list(pool.map(lambda database: Store(database, WORKSPACE), [connect() for _ in range(4)]))
    assert len({(store.number, store.instance) for store in stores}) == 1


def test_an_upgrade_keeps_the_log(store, connect, next_release):
    store.append([decided("a1")])
    next_release("CREATE TABLE extra (note TEXT);\n")
    upgraded = Store(connect(), WORKSPACE)
    assert upgraded.database.has_table("extra")
    assert (upgraded.log.head(), upgraded.log.verify()) == (1, None)


def test_a_failed_upgrade_changes_nothing(store, connect, next_release):
    next_release("CREATE TABLE extra (note TEXT);\nSELECT * FROM nowhere;\n")
    with pytest.raises(StoreError):
        Store(connect(), WORKSPACE)
    assert not store.database.has_table("extra")


def test_a_store_from_a_newer_release_is_refused(store, connect):
    store.database.run("INSERT INTO schema_version VALUES (900)")
    with pytest.raises(StoreError, match="newer inforce"):
        Store(connect(), WORKSPACE)
