"""A small project with something in it for every view."""

from inforce import Workspace
from tests.conftest import write_files


def record(title, header, context, decision):
    return f"# {title}\n\n{header}\n\n## Context\n\n{context}\n\n## Decision\n\n{decision}\n"


FILES = {
    "docs/adr/0004-log-retention.md": record(
        "ADR 4: Log retention",
        "Status: Superseded by ADR 11\nDate: 2022-03-14",
        "Incidents are often reported weeks after they happen.",
        "Application logs are kept for 180 days.",
    ),
    "docs/adr/0011-shorter-log-retention.md": record(
        "ADR 11: Shorter log retention",
        "Status: Superseded by ADR 19\nDate: 2023-09-01",
        "Storage has become our second largest cost.",
        "Application logs are kept for 90 days.",
    ),
    "docs/adr/0019-log-retention-and-privacy.md": record(
        "ADR 19: Log retention and privacy",
        "Status: Accepted\nDate: 2025-02-10",
        "Logs can hold personal data.",
        "Personal data is masked before it reaches the pipeline. Application logs are kept for 30 days. "
        "Anything needed for longer belongs in the audit trail.",
    ),
    "docs/handbook/on-call.md": "# On-call handbook\n\n## Investigating an incident\n\n"
    "Start from the Falcon dashboard and note the first failing request. Application logs are kept for 90 days. "
    "Export what the post-mortem needs before it expires.\n\n## Handover\n\nThe on-call shift lasts 7 days.\n\n"
    "Then ask `pager`.\n\n## Commands\n\n```sh\npager handover --to <name>\n```\n",
    "docs/handbook/naming.md": "# Naming\n\nCustomers kept confusing our two gateways. "
    "We renamed Falcon to Kestrel. The old domain redirects until the end of the year.\n",
    "docs/runbooks/deploy.md": "# Deploying\n\nDrain Falcon first. Then watch the Falcon error rate for a while.\n",
}
DECISIONS = [
    ("checkout-api", "The payment gateway timeout is 30 seconds."),
    ("mobile-app", "The payment gateway timeout is 10 seconds."),
    ("search", "We will use PostgreSQL for the job queue."),
    ("billing", "Invoices are numbered without gaps."),
]


def build(root):
    workspace = Workspace.create(root)
    write_files(workspace.root, FILES)
    workspace.ingest([workspace.root])
    for session, text in DECISIONS:
        workspace.decide(text, session)
    return workspace
