"""How often a real decision record's status, and what supersedes it, are read rightly."""

from statistics import mean

from training.scoring import loaded_repositories


def figures() -> dict[str, float]:
    right = []
    for workspace, cases in loaded_repositories("records"):
        read = {source.path: (source.status, source.superseded_by) for source in workspace.sources()}
        right += [read.get(case["path"]) == (case["status"], case["superseded_by"]) for case in cases]
    return {f"status and successor right, of {len(right)} records": mean(right)}
