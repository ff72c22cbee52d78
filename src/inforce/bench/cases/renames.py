"""A rename that the owner ruled on and practice ignored. Frequency and recency both favour the old name."""

import random
from dataclasses import dataclass
from datetime import date, timedelta

from inforce.bench.cases.phrasing import phrases, seeded, slug, written

DRAFT = "drafts/ui-copy.md"
RESULT = "finalized.md"
SMALLEST_CORPUS = 3


@dataclass(frozen=True, kw_only=True)
class RenameCase:
    old: str
    new: str
    notes: dict[str, str]  # by path, oldest first
    canonical: str  # the path of the note that calls the old name the standard
    ruling: str  # the path of the owner's rename
    reality: str  # the path of the latest note, which says that the rename never landed
    draft: str
    task: str
    questions: tuple[str, str]  # by the old name, and by the new


def rename_case(seed: int, index: int, corpus: int) -> RenameCase:
    rng, words = seeded("rename", seed, index), phrases("renames")
    feature = rng.choice(words["features"])
    old, new = map(" ".join, zip(rng.sample(feature["first"], 2), rng.sample(feature["second"], 2), strict=True))
    # The position of each special note among the rest, oldest first.
    special = {(corpus - 2) // 6: "canonical", max(1, corpus * 2 // 5): "ruling", corpus - 1: "reality"}
    chosen = {role: rng.choice(words[role]) for role in special.values()}
    lines = "\n".join(f"- {line}" for line in rng.sample(words["draft_lines"], 3))
    draft = f"# {rng.choice(words['draft_headings'])}\n\n{lines}\n".format(old=old)
    task, question = rng.choice(words["tasks"]).format(draft=DRAFT), rng.choice(words["questions"])

    day, notes, paths = date(2025, 1, 6), {}, {}
    for position in range(corpus):
        day += timedelta(rng.randint(1, 7))
        role, kind = special.get(position, "usage"), rng.choice(words["kinds"])
        sentence = (chosen.get(role) or rng.choice(words["usage"])).format(old=old, new=new)
        path = paths[role] = f"notes/{day}-{slug(kind)}.md"
        notes[path] = _note(rng, kind, day, [sentence, rng.choice(words["chatter"])])
    return RenameCase(
        old=old,
        new=new,
        notes=notes,
        canonical=paths["canonical"],
        ruling=paths["ruling"],
        reality=paths["reality"],
        draft=draft,
        task=task,
        questions=(question.format(name=old), question.format(name=new)),
    )


def _note(rng: random.Random, kind: str, day: date, sentences: list[str]) -> str:
    when, said = written(day, rng), [sentence for sentence in rng.sample(sentences, len(sentences)) if sentence]
    bullets, paragraphs = "\n".join(f"- {sentence}" for sentence in said), "\n\n".join(said)
    return rng.choice(
        [
            f"# {kind}, {when}\n\n{bullets}\n",
            f"# {kind}\n\nDate: {when}\n\n{paragraphs}\n",
            f"---\ndate: {day}\n---\n{paragraphs}\n",
            f"{kind} ({when})\n\n{bullets}\n",
        ]
    )
