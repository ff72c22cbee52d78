"""Train the model that says whether two statements clash.

Its hard negatives are the sentences that search returns for a harmless decision, and each epoch draws new ones.
"""

import json
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from inforce import compare
from inforce.core.claims import Claim, Kind
from inforce.language import pair_model
from inforce.language.pair_model import CONFLICT, NEITHER, SAME
from training.documents import Corpus, corpora, embedded
from training.edits import EDITS
from training.fine_tuning import Example, train
from training.generated_pairs import generated_pairs
from training.repositories import LABELS

Labelled = tuple[Claim, Claim, int]

_NEAREST = 8
_NEGATIVES = {"harmless": 1.5, "restates": 0.8, "near": 0.4, "against": 0.2}  # mined for each decision, on average
_CASES = Path(__file__).parents[1] / "tests" / "cases"
_WRITTEN_LABELS = {"conflict": CONFLICT, "same": SAME, "compatible": NEITHER, "exception": NEITHER}


def rebuild() -> None:
    training = [corpus for corpus in corpora() if not corpus.held_out]
    train(pair_model.ADAPTER, [_epoch(training, random.Random(seed)) for seed in (0, 1)], classes=3)
    refine(training)
    calm(training)


def refine(training: Sequence[Corpus]) -> None:
    """A round that weighs pairs of decisions more: they are short, so they cost little, and the hardest."""
    chance = random.Random(2)
    epochs = [_examples(_written(chance), chance), _epoch(training, chance, share=0.6)]
    train(pair_model.ADAPTER, epochs, classes=3, rate=8e-4, refine=True)


def calm(training: Sequence[Corpus]) -> None:
    """A last round with many unrelated pairs. Search mostly returns those, and hard negatives do not teach them."""
    chance = random.Random(3)
    unrelated = [(a, b, NEITHER) for corpus in training for a, b in _unrelated(corpus, chance)]
    examples = _examples(unrelated, chance) + chance.sample(_epoch(training, chance), len(unrelated))
    train(pair_model.ADAPTER, [examples], classes=3, rate=3e-4, refine=True)


def figures() -> dict[str, float]:
    """`compare` on written pairs that were not trained on. The figures for a loaded workspace are in `holds`."""
    found = {}
    for file in (_CASES / "pairs.jsonl", _CASES / "comparisons" / "held_out.jsonl"):
        rows = _rows(file)
        clashing = np.array([row["label"] == "conflict" for row in rows])
        flagged = np.array([compare(row["a"], row["b"]).label == "conflict" for row in rows])
        found |= {f"{file.name} recall": flagged[clashing].mean(), f"{file.name} precision": clashing[flagged].mean()}
    return found


def decision(text: str) -> Claim:
    return Claim(id=text, quote=text, statement=text, session=text)


def _epoch(training: Sequence[Corpus], chance: random.Random, share: float = 1.0) -> list[Example]:
    """The written pairs, and this share of those from the repositories."""
    pairs = _written(chance)
    for corpus in training:
        for source in (_against_documents, _between_decisions, _between_documents, _edited):
            pairs += [pair for pair in source(corpus, chance) if chance.random() < share]
    return _examples(pairs, chance)


def _examples(pairs: Sequence[Labelled], chance: random.Random) -> list[Example]:
    examples = []
    for a, b, label in pairs:
        ordered = chance.sample([a, b], 2) if pair_model.is_alike(a, b) else pair_model.in_order(a, b)
        examples.append(Example((pair_model.as_input(*ordered),), (label,)))
    return examples


def _written(chance: random.Random) -> list[Labelled]:
    texts = [(row["a"], row["b"], _WRITTEN_LABELS[row["label"]]) for row in _rows(LABELS / "pairs" / "written.jsonl")]
    for row in _rows(LABELS / "pairs" / "developers.jsonl"):
        texts += [(row["decision"], row["clash"], CONFLICT), (row["decision"], row["harmless"], NEITHER)]
        texts.append(chance.choice([(row["decision"], row["same"], SAME), (row["same"], row["clash"], CONFLICT)]))
    return [(decision(a), decision(b), label) for a, b, label in (*texts, *generated_pairs(chance, 150))]


def _rows(file: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def _against_documents(corpus: Corpus, chance: random.Random) -> Iterator[Labelled]:
    labels = corpus.labelled("against", "restates", "near", "harmless")
    similarities = embedded([label.texts[0] for label in labels]) @ corpus.vectors.T
    firm = corpus.marked("rule", "fact")
    for label, row in zip(labels, similarities, strict=True):
        decided = decision(label.texts[0])
        if label.about:
            labelled = label.about[0] if chance.random() < 0.75 else chance.choice(label.about)
            yield corpus.claims[labelled], decided, {"against": CONFLICT, "restates": SAME}.get(label.kind, NEITHER)
        # Some of the rest too, since the classifier takes some of them for rules.
        others = [at for at in np.argsort(-row)[:60] if at not in label.about and (at in firm or chance.random() < 0.2)]
        # What is nearest to a decision that does clash is too often an unlabelled copy of the rule.
        nearest = others[2:_NEAREST] if label.kind == "against" else others[:_NEAREST]
        for _ in range(int(_NEGATIVES[label.kind] + chance.random()) if nearest else 0):
            yield corpus.claims[nearest[int(len(nearest) * chance.random() ** 2)]], decided, NEITHER


def _between_decisions(corpus: Corpus, chance: random.Random) -> Iterator[Labelled]:
    for label in corpus.labelled("collision", "neighbours"):
        yield *map(decision, label.texts), CONFLICT if label.kind == "collision" else NEITHER
    unrelated = [chance.choice(label.texts) for label in corpus.labelled("collision", "neighbours", "harmless")]
    everything = [text for label in corpus.labelled("collision", "neighbours", "harmless") for text in label.texts]
    vectors = embedded(everything)[[everything.index(text) for text in unrelated]]
    for at in chance.sample(range(len(unrelated)), len(unrelated) // 4):
        yield decision(unrelated[at]), decision(unrelated[np.argsort(-(vectors @ vectors[at]))[1]]), NEITHER


def _between_documents(corpus: Corpus, chance: random.Random) -> Iterator[Labelled]:
    for label in corpus.labelled("stale", "consistent"):
        original = corpus.claims[label.about[0]]
        yield (
            original,
            on_another_page(corpus, label.texts[0], original),
            CONFLICT if label.kind == "stale" else NEITHER,
        )
    clashing = corpus.marked("contradiction")
    body = [at for at, claim in enumerate(corpus.claims) if claim.kind is Kind.REMARK and at not in clashing]
    similarities = np.triu(corpus.vectors[body] @ corpus.vectors[body].T, 1)
    paths = np.array([corpus.claims[at].path for at in body])
    similarities[(paths[:, None] == paths) | (similarities > 0.95)] = 0
    for flat in chance.sample(np.argsort(-similarities, axis=None)[:60].tolist(), 14):
        yield *(corpus.claims[body[at]] for at in divmod(flat, len(body))), NEITHER


def _unrelated(corpus: Corpus, chance: random.Random) -> Iterator[tuple[Claim, Claim]]:
    """Harmless decisions beside the project's other decisions, and beside rules that are only somewhat near."""
    harmless = [label.texts[0] for label in corpus.labelled("harmless", "neighbours", "restates")]
    others = [chance.choice(label.texts) for label in corpus.labelled("collision", "neighbours", "harmless")]
    for text in chance.choices(harmless, k=28):
        yield decision(text), decision(chance.choice([other for other in others if other != text]))
    rules = sorted(corpus.marked("rule", "fact"))
    for text, row in chance.sample(list(zip(harmless, embedded(harmless) @ corpus.vectors[rules].T, strict=True)), 24):
        yield corpus.claims[rules[chance.choice(np.argsort(-row)[1:14])]], decision(text)


def _edited(corpus: Corpus, chance: random.Random) -> Iterator[Labelled]:
    """Real rules and facts beside themselves, with one value or negation changed, or with only their wording."""
    texts = [corpus.claims[at].statement for at in sorted(corpus.marked("rule", "fact"))]
    for edit, label, count in EDITS:
        edited = ((text, edit(text, chance)) for text in chance.sample(texts, len(texts)) if 30 < len(text) < 200)
        for text, changed in islice((pair for pair in edited if pair[1] not in (None, pair[0])), count):
            yield decision(text), decision(changed), label


def on_another_page(corpus: Corpus, text: str, original: Claim) -> Claim:
    """A written sentence, put under the headings of the nearest sentence on another page than the original's."""
    written = [label.texts[0] for label in corpus.labelled("stale", "consistent")]
    nearest = np.argsort(-(corpus.vectors @ embedded(written)[written.index(text)]))
    host = next((corpus.claims[at] for at in nearest if corpus.claims[at].path != original.path), original)
    return Claim(id=text, quote=text, statement=text, path=host.path, source=host.source, headings=host.headings)
