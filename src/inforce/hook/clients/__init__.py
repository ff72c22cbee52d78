"""One file for each agent client: its hook JSON, the instructions that it loads, and where it is installed."""

from inforce.hook.clients.base import Client

NAMES = ("claude-code", "codex", "gemini", "cursor", "copilot")


def named(name: str) -> Client:
    """The client with one of ``NAMES``. Only its own file is loaded."""
    module = __import__(f"{__name__}.{name.replace('-', '_')}", fromlist=["CLIENT"])
    client: Client = module.CLIENT
    return client


def every() -> list[Client]:
    return [named(name) for name in NAMES]
