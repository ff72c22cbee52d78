from contextlib import ExitStack, closing

import pytest

from inforce.store.postgres import Postgres
from inforce.store.sqlite import Sqlite
from inforce.store.store import Store
from tests.store.events import WORKSPACE


@pytest.fixture
def connect(database_url, tmp_path):
    """Each call connects afresh, as another process would. On SQLite each workspace has its own file."""
    with ExitStack() as stack:

        def connected(workspace=WORKSPACE):
            database = Postgres(database_url) if database_url else Sqlite(tmp_path / f"{workspace}.db")
            return stack.enter_context(closing(database))

        yield connected


@pytest.fixture
def store(connect):
    return Store(connect(), WORKSPACE)
