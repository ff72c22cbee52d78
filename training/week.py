"""A first week in real repositories: the first inbox, then questions, tasks for an agent, and new decisions."""

import re
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from inforce import Claim, Conflict, Kind, Outcome, Workspace
from training.scoring import hook, loaded_repositories

Scores = Iterator[tuple[str, float]]  # a measure, and what one case scored on it

_LONGEST_QUOTE = 600  # a whole page is no answer
_THINKING_SECONDS = 2  # between a prompt and the agent's first tool call
_FIRST_CALL = {"tool_name": "Bash", "tool_input": {"command": "git status"}, "tool_response": {"stdout": ""}}
# Harmless ones go first, so that only the documents and each other can hold them.
_DECISIONS = ("harmless", "neighbours", "collision", "against")


def figures() -> dict[str, float]:
    scores = defaultdict(list)
    pages = false_items = 0
    for workspace, cases in loaded_repositories("week"):
        pages += len(workspace.sources())
        false_items += _false_items(workspace, cases)
        for part in (_inbox, _questions, _tasks, _decisions):
            for measure, score in part(workspace, cases):
                scores[measure].append(score)
    means = {f"{measure}, of {len(each)}": mean(each) for measure, each in scores.items()}
    return {f"false conflicts and renames in {pages} pages": false_items, **means}


def _false_items(workspace: Workspace, cases: list[dict]) -> int:
    """How many conflicts and renames in the first inbox match no case."""
    known = _of_kind(cases, "contradiction")
    conflicts = [each for each in workspace.conflicts() if not any(_shows(each, case) for case in known)]
    return len(conflicts) + len(_offered_renames(workspace) - _labelled_renames(cases))


def _inbox(workspace: Workspace, cases: list[dict]) -> Scores:
    conflicts, offered = workspace.conflicts(), _offered_renames(workspace)
    certain = [case for case in cases if not case.get("arguable")]
    for case in _of_kind(certain, "contradiction"):
        yield "contradictions listed", any(_shows(conflict, case) for conflict in conflicts)
    for names in _labelled_renames(certain):
        yield "renames found", names in offered


def _questions(workspace: Workspace, cases: list[dict]) -> Scores:
    for case in _of_kind(cases, "question"):
        answer = workspace.ask(case["question"])
        shown = [claim for claim in (answer.governing, *answer.dissent, *answer.related) if claim][:5]
        fits = [claim.path in (case["path"], *case["also_in"]) and _says(claim, case["any_of"]) for claim in shown]
        is_right = answer.status is Outcome.SETTLED and fits[0]
        if case["path"]:
            yield "answerable questions settled on the right sentence", is_right
            yield "answerable questions with the answer in the first five", any(fits)
        yield "questions settled wrongly or falsely contested", answer.status is not Outcome.UNKNOWN and not is_right


def _tasks(workspace: Workspace, cases: list[dict]) -> Scores:
    paths = [source.path for source in workspace.sources()]
    sessions = []
    workspace.sync()
    for number, case in enumerate(_of_kind(cases, "task")):
        wanted = [place["path"] for place in case["wanted"]]
        if wanted and all(map(_is_loaded_by_the_client, wanted)):
            continue
        sessions.append(f"task-{number}")
        brief, later = _told(workspace, sessions[-1], case["prompt"])
        if wanted:
            named = re.findall(r"[\w.-]*\w", brief + later)
            phrases = [phrase for place in case["wanted"] for phrase in place["any_of"]]
            yield "tasks whose page is named", any(Path(path).name in named for path in wanted)
            yield "tasks given the rule's words", _has_any(brief + later, phrases)
        cited = _cited(later, paths)
        has_bearing = bool(cited) and cited <= {*wanted, *case["also_fine"]}
        yield "tasks that draw context with no bearing", bool(later) and not has_bearing
        yield "tokens in the brief at the start of tasks", len(brief) / 4
    workspace.sync()
    captured = [claim for claim in workspace.claims() if claim.session]
    decided_in = [claim.session for claim in captured if claim.kind is not Kind.RENAME]
    for session in sessions:
        yield "decisions captured from one-off tasks", decided_in.count(session)
    for claim in captured:
        workspace.reject(claim.id)  # or it could hold the decisions that follow


def _told(workspace: Workspace, session: str, prompt: str) -> tuple[str, str]:
    """What an agent is told when its session starts, and what with the prompt and its first tool result."""

    def context(event: str, **fields: object) -> str:
        return hook(workspace, event, session, **fields).get("additionalContext", "")

    brief = context("SessionStart", source="startup")
    later = context("UserPromptSubmit", prompt=prompt)
    time.sleep(_THINKING_SECONDS)
    later += context("PostToolUse", **_FIRST_CALL)
    context("SessionEnd", reason="prompt_input_exit")
    return brief, later


def _decisions(workspace: Workspace, cases: list[dict]) -> Scores:
    for number, case in enumerate(case for kind in _DECISIONS for case in _of_kind(cases, kind)):
        made = [workspace.decide(text, session=f"{number}-{side}") for side, text in enumerate(case["texts"])]
        ids = {claim.id for claim in made}
        conflicts = [each for each in workspace.conflicts() if ids & {claim.id for claim in each.claims}]
        if case["kind"] == "collision":
            is_alone = [{claim.id for claim in each.claims} for each in conflicts] == [ids]
            yield "clashing decisions held, in a conflict of just those two", made[1].held and is_alone
        elif case["kind"] == "against":
            others = [claim for each in conflicts for claim in each.claims if claim.id not in ids]
            named = [each.governing for each in conflicts if each.governing] or others
            is_named = any(_is_at(claim, place) for claim in named for place in case["against"])
            yield "decisions against a rule held, with that rule named", made[0].held and is_named
        else:
            yield "harmless decisions and look-alike pairs held", any(claim.held for claim in made)


def _of_kind(cases: list[dict], kind: str) -> list[dict]:
    return [case for case in cases if case["kind"] == kind]


def _offered_renames(workspace: Workspace) -> set[tuple[str, str]]:
    return {_names(claim.old, claim.new) for claim in workspace.claims() if claim.kind is Kind.RENAME}


def _labelled_renames(cases: list[dict]) -> set[tuple[str, str]]:
    return {_names(case["old"], case["new"]) for case in _of_kind(cases, "rename")}


def _names(old: str, new: str) -> tuple[str, str]:
    return _plain(old).removesuffix("s"), _plain(new).removesuffix("s")


def _is_loaded_by_the_client(path: str) -> bool:
    return Path(path).name in ("AGENTS.md", "CLAUDE.md") or path.startswith(".claude/")


def _cited(context: str, paths: list[str]) -> set[str]:
    longest_first = sorted(paths, key=len, reverse=True)  # so that docs/README.md does not cite README.md
    return set(re.findall("|".join(map(re.escape, longest_first)), context))


def _shows(conflict: Conflict, contradiction: dict) -> bool:
    return all(any(_is_at(claim, contradiction[side]) for claim in conflict.claims) for side in "ab")


def _is_at(claim: Claim, place: dict) -> bool:
    return claim.path == place["path"] and _says(claim, place["any_of"])


def _says(claim: Claim, phrases: list[str]) -> bool:
    return len(claim.quote) <= _LONGEST_QUOTE and _has_any(claim.quote, phrases)


def _has_any(text: str, phrases: list[str]) -> bool:
    return any(_plain(phrase) in _plain(text) for phrase in phrases)


def _plain(text: str) -> str:
    return " ".join(text.replace("*", "").replace("`", "").casefold().split())
