"""Real histories through ``check --since``, with every check that review offers accepted.

``python -m training.replay [OWNER/NAME ...]`` lists each check and finding, to be read.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

from inforce import Action, Motion, Workspace
from inforce.checks.listing import Enforced
from inforce.documents.folder_names import is_instruction_file
from training.repositories import CACHE

COMMITS = 200


@dataclass(frozen=True)
class History:
    repository: str
    head: str
    # Model-labelled: commits, each with how many of its findings broke their rule. Any other finding counts as wrong.
    real: str = ""
    left_out: str = ""  # a glob of generated files that run to megabytes


HISTORIES = (
    History(
        "desplega-ai/agent-swarm",
        "59fbeda2cb8c70aa5fcb585690412a410ee61906",
        real="eeaa7cfe:2 f4991672:6",
        left_out="modelsdev-cache.json",
    ),
    History("KingInYellows/yellow-plugins", "00967bd6d530d8a660f4f3d98b1495186c234e17", real="acf9b07c:1"),
    History("gitrdunhq/caliper", "bc0abbc4381109172426a182af0f5963f010e547", real="29357b14:1"),
    History("cloudflare/workers-sdk", "f8308360283f97d33e188aee2e19c1ef9c09524a"),
    History(
        "langfuse/langfuse",
        "62751446149b702b419a9292ddfc2280cdf74b8c",
        real="a7fa476e:8 bc4f4d80:1 9ddb1cc4:1 b49d8c5f:2",
    ),
    History(
        "triggerdotdev/trigger.dev", "b082e44389337dc6505d590737a6df70867cc8f4", real="c0b84595:8 90e8bd5c:4 9409ddf9:1"
    ),
    History(
        "vercel/ai-chatbot",
        "9d5d8a3ea7968522a37ab1cc145a6c0ef8a9dd2e",
        real="b1da8606:4 f2320bf3:2 02dde68e:3 1e539b65:2 7402af0a:1 1fd23029:2 a159b77f:1 a07a3aad:1 47a630fd:2 "
        "81f909ac:1 76804269:4 085f4a8a:4 38527ff9:12 50bd4604:3 bb03c516:3 9778631d:5",
    ),
    History(
        "elie222/inbox-zero",
        "4f70dcefc55c65f2664ec27a19e118003138fb5f",
        real="f75dc120:1 195c1a03:10 c0017cf1:11 f6ede346:1 b95e4d56:1 30d6949e:5 b929b198:4 5ba3f86d:4 ac124669:2 "
        "6a09878b:3 fba8119e:1 8aa610f9:8 d41cb61f:2 5112dc39:4 1328bc57:2",
    ),
)


def figures() -> dict[str, float]:
    measured: dict[str, float] = {}
    for history in HISTORIES:
        offers, found = replayed(history)
        labelled = dict(label.split(":") for label in history.real.split())
        real = {commit: min(len(findings), int(labelled.get(commit, 0))) for commit, findings in found.items()}
        counts = {
            "rules with checks": len(offers),
            f"commits flagged, of {COMMITS}": len(found),
            "findings": sum(map(len, found.values())),
            "real findings": sum(real.values()),
            "commits wrongly flagged": sum(real[commit] < len(findings) for commit, findings in found.items()),
        }
        measured |= {f"{history.repository}: {name}": count for name, count in counts.items()}
    return measured


def replayed(history: History) -> tuple[list[Enforced], dict[str, list[str]]]:
    """What review offers at the head, and the findings of each commit that has any."""
    # Checks use no model, and an instruction file's rules are offered however a model would classify them.
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, INFORCE_MODELS="off"):
        root = Path(folder)
        _git(root, "clone", "--quiet", "--shared", "--no-checkout", str(_clone_of(history.repository)), ".")
        if history.left_out:
            _git(root, "sparse-checkout", "set", "--no-cone", "/*", f"!{history.left_out}")
        _git(root, "checkout", "--quiet", history.head)
        offers = _accept_offers(root)
        return offers, dict(_flagged(root, history.head))


def _accept_offers(root: Path) -> list[Enforced]:
    """Of the instruction files and contributing guides. Other pages take long to ingest, and review offers few."""
    tracked = _git(root, "ls-files", "-z").split("\0")
    pages = [root / path for path in tracked if is_instruction_file(path) or path.endswith("CONTRIBUTING.md")]
    with Workspace.create(root) as workspace:
        workspace.ingest([page for page in pages if page.is_file()])
        offers = workspace.review().checks
        workspace.rule([Motion(Action.ACCEPT, offer.claim.id) for offer in offers])
    return offers


def _flagged(root: Path, head: str) -> Iterator[tuple[str, list[str]]]:
    checker = Workspace.checker(root)
    for commit in _git(root, "rev-list", "--first-parent", f"--max-count={COMMITS}", head).split():
        _git(root, "checkout", "--quiet", "--force", commit)
        findings = [
            f"{each.path}:{each.line}: {each.check and each.check.pattern}: {_line(each.file, each.line)}"
            for each in checker.check(since=f"{commit}^").findings
        ]
        if findings:
            yield commit[:8], findings


def _line(file: Path, number: int) -> str:
    return file.read_text("utf-8", "replace").split("\n")[number - 1].strip()


def _clone_of(repository: str) -> Path:
    """A whole bare clone, made on first use. The clones that labels are read from lack the files of other commits."""
    clone = CACHE / "histories" / repository.replace("/", "+")
    if not clone.exists():
        subprocess.run(["git", "clone", "--quiet", "--bare", f"https://github.com/{repository}.git", clone], check=True)
    return clone.resolve()


def _git(root: Path, *arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=root, encoding="utf-8")


def _list_findings(history: History) -> None:
    offers, found = replayed(history)
    print(f"{history.repository}: {len(offers)} rules with checks, {len(found)} commits flagged")
    for offer in offers:
        print(f"{offer.claim.path}: {offer.rule}\n    {' '.join(offer.descriptions)}")
    for commit, findings in found.items():
        print(*(f"{commit} {finding}" for finding in findings), sep="\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["INFORCE_HOME"] = home
        for each in HISTORIES:
            if each.repository in sys.argv[1:] or not sys.argv[1:]:
                _list_findings(each)
