from contextlib import ExitStack, closing

import numpy as np
import psycopg
import pytest

from inforce.core.errors import StoreError
from inforce.store.postgres import Postgres
from inforce.store.store import Store
from tests.postgres import free_port
from tests.store.events import WORKSPACE, decided, erased

pytestmark = pytest.mark.postgres


def test_the_pool_outlives_a_restart_and_a_cut_transaction_leaves_nothing(postgres):
    with closing(Postgres(postgres.new_database())) as database:
        store = Store(database, WORKSPACE)
        store.append([decided("kept")])
        with pytest.raises(StoreError, match="not answering"), store.transaction():
            store.append([decided("cut")])
            postgres.restart()
        store.append([decided("after")])
        assert sorted(store.records.claim_ids()) == ["after", "kept"]
        assert store.log.verify() is None


def test_an_outage_is_reported_and_then_forgotten(postgres):
    with closing(Postgres(postgres.new_database(), patience=0)) as database:
        postgres.stop()
        try:
            with pytest.raises(StoreError, match="not answering"):
                database.run("SELECT 1")
        finally:
            postgres.start()
        database._patience = 30
        assert database.run("SELECT 1") == [(1,)]


def test_one_replica_at_a_time_has_a_job(postgres):
    url = postgres.new_database()
    with closing(Postgres(url)) as first, closing(Postgres(url)) as second:
        with first.job(1) as taken, second.job(1) as taken_again, second.job(2) as another:
            assert (taken, taken_again, another) == (True, False, True)
        with second.job(1) as taken:
            assert taken


def test_an_erased_text_leaves_the_tables_files(postgres_database):
    store, text = Store(postgres_database, WORKSPACE), "Quillfeather's salary is 90,000."

    def files():
        postgres_database.run("CHECKPOINT")
        sql = "SELECT pg_read_binary_file(pg_relation_filepath(?))"
        return b"".join(postgres_database.run(sql, table)[0][0] for table in ("events", "readings"))

    store.append([decided("a1", text)])
    store.append([erased("a1", text)])
    assert b"Quillfeather" in files()
    postgres_database.shred()
    assert b"Quillfeather" not in files()


def test_jobs_cannot_take_every_connection(postgres_database):
    with ExitStack() as stack:
        taken = [stack.enter_context(postgres_database.job(key)) for key in range(40)]
        assert any(taken) and postgres_database.run("SELECT 1") == [(1,)]


@pytest.mark.parametrize("url", ["postgresql://ann:hunter2@127.0.0.1:{}/x", "postgresql://ann:hunter2@[broken/{}"])
def test_a_bad_address_is_explained_without_its_password(url):
    with pytest.raises(StoreError, match="URL") as refusal:
        Postgres(url.format(free_port()))
    assert "hunter2" not in str(refusal.value)


def test_a_user_who_may_not_add_pgvector_is_told_what_to_ask_for(postgres):
    url = postgres.new_database()
    name = url.rpartition("/")[2]
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE ROLE {name} LOGIN; ALTER DATABASE {name} OWNER TO {name}")
        with closing(Postgres(url.replace("postgres@", f"{name}@"))) as database:
            with pytest.raises(StoreError, match="CREATE EXTENSION vector"):
                Store(database, WORKSPACE)
            admin.execute("CREATE EXTENSION vector")
            assert Store(database, WORKSPACE).append([decided("a1")])


def test_a_role_that_cannot_rewrite_the_tables_is_told_that_the_text_stays(postgres):
    url = postgres.new_database()
    name = url.rpartition("/")[2]
    with closing(Postgres(url)) as owners:
        Store(owners, WORKSPACE)
        owners.run(
            f"CREATE ROLE {name} LOGIN; GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO {name}"
        )
        with closing(Postgres(url.replace("postgres@", f"{name}@"))) as users:
            assert "until the tables' owner runs VACUUM FULL" in users.shred()
        assert owners.shred() == ""


def test_an_older_transaction_that_keeps_the_text_on_disk_is_named(postgres, monkeypatch):
    monkeypatch.setattr("inforce.store.postgres._SHRED_SECONDS", 0.1)

    def is_on_disk():
        database.run("CHECKPOINT")
        return database.run("SELECT position('bluebird' IN pg_read_binary_file(pg_relation_filepath('events'))) > 0")[
            0
        ][0]

    with closing(Postgres(url := postgres.new_database())) as database:
        Store(database, WORKSPACE).append([decided("a1")])
        database.run("UPDATE events SET actor = 'bluebird'")
        with psycopg.connect(url) as report:
            report.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1")
            database.run("UPDATE events SET actor = ''")
            warning = database.shred()
            assert is_on_disk() and "older transaction" in warning
        assert database.shred() == "" and not is_on_disk()


def test_pgvector_is_found_in_a_schema_off_the_search_path(postgres):
    url = postgres.new_database()
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute('CREATE SCHEMA "Add-ons"; CREATE EXTENSION vector SCHEMA "Add-ons"')
    with closing(Postgres(url)) as database:
        search, vectors = Store(database, WORKSPACE).search, np.eye(2, 384, dtype=np.float32)
        search.put_terms({"a1": "one", "a2": "two"})
        search.put_vectors("model", ["a1", "a2"], vectors)
        assert search.nearest("model", vectors[1], 1)[0][0] == "a2"
