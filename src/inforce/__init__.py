"""inforce records which decision is in force, answers with it, and shows what still disagrees.

The names in ``__all__`` are the public library. Every submodule is private.
"""

# The hook imports this file on every prompt, so it loads nothing, not even typing, until a name is used.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from inforce.checks.listing import Enforced
    from inforce.checks.project import CheckReport, FileFinding, ProjectChecker
    from inforce.controls.hooks import Hooks
    from inforce.controls.models import LanguageModelInUse, Models
    from inforce.core.checks import Check, CheckKind
    from inforce.core.claims import Claim, Kind, Speaker, State, Wording
    from inforce.core.errors import (
        AlreadyRuledError,
        InforceError,
        LanguageModelError,
        NewerFormatError,
        NotFoundError,
        StoreError,
        UnreadableError,
    )
    from inforce.core.event_bodies import Action, Amendment, CorrectedNames, Succession, Verdict
    from inforce.core.motions import Motion
    from inforce.core.results import Answer, Comparison, Conflict, Finding, Label, Outcome, Rule
    from inforce.core.rulings import Ruling
    from inforce.core.sources import Authority, Source, Status
    from inforce.doctor.parts import Diagnosis
    from inforce.erasure.erase import EraseReport
    from inforce.ingest.intake import IngestReport, Problem
    from inforce.install.installing import InstallReport
    from inforce.language.compare import compare
    from inforce.ledger.claim_history import History, Step
    from inforce.ledger.membership import TeamError
    from inforce.ledger.sessions import Health, Session
    from inforce.models.model_settings import LocalModel
    from inforce.register.branch import Ended
    from inforce.register.entries import Entry, Filter, Group, Grouping
    from inforce.register.register import Register
    from inforce.store.roles import Role
    from inforce.team.joining import Joined
    from inforce.verdicts.review import Edit, Review
    from inforce.worker.jobs import SyncReport
    from inforce.workspace import Workspace

__all__ = [
    "Action",
    "AlreadyRuledError",
    "Amendment",
    "Answer",
    "Authority",
    "Check",
    "CheckKind",
    "CheckReport",
    "Claim",
    "Comparison",
    "Conflict",
    "CorrectedNames",
    "Diagnosis",
    "Edit",
    "Ended",
    "Enforced",
    "Entry",
    "EraseReport",
    "FileFinding",
    "Filter",
    "Finding",
    "Group",
    "Grouping",
    "Health",
    "History",
    "Hooks",
    "InforceError",
    "IngestReport",
    "InstallReport",
    "Joined",
    "Kind",
    "Label",
    "LanguageModelError",
    "LanguageModelInUse",
    "LocalModel",
    "Models",
    "Motion",
    "NewerFormatError",
    "NotFoundError",
    "Outcome",
    "Problem",
    "ProjectChecker",
    "Register",
    "Review",
    "Role",
    "Rule",
    "Ruling",
    "Session",
    "Source",
    "Speaker",
    "State",
    "Status",
    "Step",
    "StoreError",
    "Succession",
    "SyncReport",
    "TeamError",
    "UnreadableError",
    "Verdict",
    "Wording",
    "Workspace",
    "compare",
]

_NAMES_IN = {
    "checks.listing": "Enforced",
    "checks.project": "CheckReport FileFinding ProjectChecker",
    "doctor.parts": "Diagnosis",
    "controls.hooks": "Hooks",
    "controls.models": "LanguageModelInUse Models",
    "core.event_bodies": "Action Amendment CorrectedNames Succession Verdict",
    "core.checks": "Check CheckKind",
    "core.claims": "Claim Kind Speaker State Wording",
    "core.errors": (
        "AlreadyRuledError InforceError LanguageModelError NewerFormatError NotFoundError StoreError UnreadableError"
    ),
    "core.motions": "Motion",
    "core.results": "Answer Comparison Conflict Finding Label Outcome Rule",
    "core.rulings": "Ruling",
    "core.sources": "Authority Source Status",
    "erasure.erase": "EraseReport",
    "ingest.intake": "IngestReport Problem",
    "install.installing": "InstallReport",
    "language.compare": "compare",
    "ledger.claim_history": "History Step",
    "ledger.membership": "TeamError",
    "models.model_settings": "LocalModel",
    "register.branch": "Ended",
    "register.entries": "Entry Filter Group Grouping",
    "register.register": "Register",
    "ledger.sessions": "Health Session",
    "store.roles": "Role",
    "team.joining": "Joined",
    "verdicts.review": "Edit Review",
    "worker.jobs": "SyncReport",
    "workspace": "Workspace",
}


def __getattr__(name: str) -> object:
    for module, names in _NAMES_IN.items():
        if name in names.split():
            from importlib import import_module

            return getattr(import_module(f"inforce.{module}"), name)
    raise AttributeError(f"module 'inforce' has no attribute {name!r}")
