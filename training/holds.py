"""How the product holds decisions in the held-out repositories, with their labelled pages loaded."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from inforce import Claim, Workspace
from training.documents import Corpus, Label, held_out_corpora, labelled_files, loaded

# Harmless ones go first, so that only the documents and each other can hold them.
_IN_ORDER = ("harmless", "restates", "neighbours", "collision", "near", "against")


def figures() -> dict[str, float]:
    count = Counter[str]()
    for corpus in held_out_corpora():
        with (
            tempfile.TemporaryDirectory() as folder,
            loaded(labelled_files(corpus.repository), Path(folder)) as workspace,
        ):
            count.update(pages=len(workspace.sources()), listed=len(workspace.conflicts()))
            for label, held in decided(corpus, workspace):
                count.update({label.kind: 1, f"{label.kind} held": held})

    def share(*kinds: str) -> float:
        return sum(count[f"{kind} held"] for kind in kinds) / sum(count[kind] for kind in kinds)

    return {
        "harmless decisions and look-alike pairs held": share("harmless", "restates", "neighbours"),
        "decisions written to look like a clash held": share("near"),
        "collisions held": share("collision"),
        "decisions against a rule held, with that rule named": share("against"),
        "conflicts between documents in 100 pages": 100 * count["listed"] / count["pages"],
    }


def decided(corpus: Corpus, workspace: Workspace) -> Iterator[tuple[Label, bool]]:
    """Each label, and whether its decision was held: against the right side, if the label names one."""
    for number, label in enumerate(label for kind in _IN_ORDER for label in corpus.labelled(kind)):
        made = [workspace.decide(text, session=f"{number}-{side}") for side, text in enumerate(label.texts)]
        ids = {claim.id for claim in made}
        conflicts = [each for each in workspace.conflicts() if ids & {claim.id for claim in each.claims}]
        others = [claim for each in conflicts for claim in each.claims if claim.id not in ids]
        if label.kind == "against":
            yield label, any(_is_same(claim, corpus.claims[at]) for claim in others for at in label.about)
        elif label.kind == "collision":
            yield label, made[1].held and not others
        else:
            yield label, any(claim.held for claim in made)


def _is_same(ingested: Claim, labelled: Claim) -> bool:
    return (ingested.path, ingested.line) == (labelled.path, labelled.line)
