"""inforce records which decision is in force, answers with it, and shows what still disagrees.

The names in ``__all__`` are the public library. Every submodule is private.
"""

# The hook imports this file on every prompt, so it loads nothing, not even typing, until a name is used.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from inforce.core.claims import Claim
    from inforce.core.errors import InforceError
    from inforce.core.results import Answer, Comparison, Conflict, Finding
    from inforce.core.sources import Source
    from inforce.language.compare import compare
    from inforce.workspace import Workspace

__all__ = ["Answer", "Claim", "Comparison", "Conflict", "Finding", "InforceError", "Source", "Workspace", "compare"]

_HOMES = {
    "Answer": "core.results",
    "Claim": "core.claims",
    "Comparison": "core.results",
    "Conflict": "core.results",
    "Finding": "core.results",
    "InforceError": "core.errors",
    "Source": "core.sources",
    "Workspace": "workspace",
    "compare": "language.compare",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'inforce' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"inforce.{_HOMES[name]}"), name)
