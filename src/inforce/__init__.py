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
    from inforce.core.results import Answer, Comparison, Conflict, Finding, Label, Outcome, PrecedenceStep
    from inforce.core.rulings import Ruling
    from inforce.core.sources import Authority, Source, Status
    from inforce.doctor.parts import Diagnosis
    from inforce.erasure.erase import EraseReport
    from inforce.ingest.intake import FileProblem, IngestReport
    from inforce.install.installing import InstallReport
    from inforce.language.compare import compare
    from inforce.ledger.claim_history import History, HistoryStep
    from inforce.ledger.membership import TeamError
    from inforce.ledger.sessions import Session, SessionHealth
    from inforce.models.model_settings import LocalModel
    from inforce.register.branch import EndedRule
    from inforce.register.entries import Grouping, RegisterEntry, RegisterFilter, RegisterGroup
    from inforce.register.register import Register
    from inforce.store.roles import Role
    from inforce.team.joining import JoinReport
    from inforce.verdicts.review import EditedClaim, Review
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
    "EditedClaim",
    "EndedRule",
    "Enforced",
    "EraseReport",
    "FileFinding",
    "FileProblem",
    "Finding",
    "Grouping",
    "History",
    "HistoryStep",
    "Hooks",
    "InforceError",
    "IngestReport",
    "InstallReport",
    "JoinReport",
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
    "PrecedenceStep",
    "ProjectChecker",
    "Register",
    "RegisterEntry",
    "RegisterFilter",
    "RegisterGroup",
    "Review",
    "Role",
    "Ruling",
    "Session",
    "SessionHealth",
    "Source",
    "Speaker",
    "State",
    "Status",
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
    "core.results": "Answer Comparison Conflict Finding Label Outcome PrecedenceStep",
    "core.rulings": "Ruling",
    "core.sources": "Authority Source Status",
    "erasure.erase": "EraseReport",
    "ingest.intake": "IngestReport FileProblem",
    "install.installing": "InstallReport",
    "language.compare": "compare",
    "ledger.claim_history": "History HistoryStep",
    "ledger.membership": "TeamError",
    "models.model_settings": "LocalModel",
    "register.branch": "EndedRule",
    "register.entries": "RegisterEntry RegisterFilter RegisterGroup Grouping",
    "register.register": "Register",
    "ledger.sessions": "SessionHealth Session",
    "store.roles": "Role",
    "team.joining": "JoinReport",
    "verdicts.review": "EditedClaim Review",
    "worker.jobs": "SyncReport",
    "workspace": "Workspace",
}


def __getattr__(name: str) -> object:
    for module, names in _NAMES_IN.items():
        if name in names.split():
            from importlib import import_module

            return getattr(import_module(f"inforce.{module}"), name)
    raise AttributeError(f"module 'inforce' has no attribute {name!r}")
