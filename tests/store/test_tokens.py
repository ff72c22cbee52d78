from datetime import timedelta

import pytest

from inforce.core.errors import InforceError, NotFoundError
from inforce.store.roles import Role
from inforce.store.store import Store
from inforce.store.tokens import AccessTokens, Grant, workspace_of
from tests.store.events import OTHER_WORKSPACE, WORKSPACE


@pytest.fixture
def tokens(store):
    return AccessTokens(store, WORKSPACE)


def test_a_token_is_stored_hashed_and_opens_one_workspace(store, tokens, connect):
    token = tokens.create("Ana Lima", Role.WRITER)
    assert (tokens.check(token), workspace_of(token)) == (Grant("Ana Lima", Role.WRITER), WORKSPACE)
    assert token.rpartition("_")[2] not in repr(store.database.run("SELECT * FROM tokens"))
    assert AccessTokens(Store(connect(OTHER_WORKSPACE), OTHER_WORKSPACE), OTHER_WORKSPACE).check(token) is None


def test_revoking_ends_the_sessions_too_and_frees_the_name(tokens):
    token, others = tokens.create("ann", Role.OWNER), tokens.create("bob", Role.READER)
    session = tokens.lend(tokens.check(token), timedelta(hours=1))
    assert [issued.name for issued in tokens.named()] == ["ann", "bob"]
    tokens.revoke("ann")
    assert [bool(tokens.check(each)) for each in (token, session, others)] == [False, False, True]
    with pytest.raises(NotFoundError):
        tokens.revoke("ann")
    assert tokens.check(tokens.create("ann", Role.READER)).role is Role.READER


def test_a_lent_token_expires(tokens):
    assert tokens.check(tokens.lend(Grant("ann", Role.OWNER), timedelta(seconds=-1))) is None


def test_a_name_is_plain_and_has_one_token(tokens):
    tokens.create("ann", Role.READER)
    for name in ("ann", "", "bob (via ann)", "two\nlines", "x" * 65):
        with pytest.raises(InforceError):
            tokens.create(name, Role.OWNER)
