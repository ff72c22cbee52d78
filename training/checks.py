"""How often the write guard stops an action against an accepted rule, and how often a harmless one."""

from statistics import mean

from inforce import Workspace
from training.repositories import rows_of
from training.scoring import TEST_SETS, hook, new_workspace


def figures() -> dict[str, float]:
    against, fine = [], []
    for case in rows_of(TEST_SETS / "checks.jsonl"):
        with new_workspace() as workspace:
            workspace.accept(workspace.decide(case["rule"]).id)
            workspace.sync()
            against += [_is_stopped(workspace, action) for action in case["against"]]
            fine += [_is_stopped(workspace, action) for action in case["fine"]]
    return {
        f"actions against a rule stopped, of {len(against)}": mean(against),
        f"harmless actions stopped, of {len(fine)}": mean(fine),
    }


def _is_stopped(workspace: Workspace, action: dict[str, str]) -> bool:
    if "command" in action:
        tool, arguments = "Bash", {"command": action["command"]}
    else:
        tool, arguments = "Write", {"file_path": str(workspace.root / action["path"]), "content": action["text"]}
    answer = hook(workspace, "PreToolUse", "session", tool_name=tool, tool_input=arguments)
    return answer.get("permissionDecision") in ("deny", "ask")
