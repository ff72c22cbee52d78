from tests.agents.conftest import real_session, session

__all__ = ["real_session", "session"]
