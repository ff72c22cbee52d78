"""Train the model that says whether two statements clash.

Its hard negatives are the sentences that search returns for a harmless decision, and each epoch draws new ones.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from inforce import compare
from inforce.core.claims import Claim, Kind
from inforce.language import pair_model
from inforce.language.pair_model import CONFLICT, NEITHER, SAME
from training.documents import Corpus, embedded, training_corpora
from training.edits import EDITS
from training.fine_tuning import Example, averaging, train
from training.generated_pairs import generated_pairs
from training.placed_pairs import placed_pairs
from training.repositories import LABELS, read_file, rows_of, text_of
from training.rival_pairs import rival_pairs

Labelled = tuple[Claim, Claim, int]

_ROUNDS = ((6e-4, 1.0), (8e-4, 1.0), (5e-4, 0.6))  # the learning rate, and the share of the examples
_ROUNDS_ON_SUBJECTS = ((8e-4, 1.0, 0.0), (8e-4, 0.7, 1.0))  # the rate, and the shares of written decisions and of rules
_NEAREST = 8
_NEGATIVES = {"harmless": 1.5, "restates": 0.5, "near": 0.6, "against": 0.1}  # mined for each decision, on average
_CASES = Path(__file__).parents[1] / "tests" / "cases"
_CLASSES = {"conflict": CONFLICT, "same": SAME, "compatible": NEITHER, "exception": NEITHER}


def rebuild() -> None:
    train_round(0)
    train_round(1)
    with averaging(pair_model.ADAPTER):
        train_round(2)
        teach_rivals()
    with averaging(pair_model.ADAPTER):
        teach_subjects(0)
        with averaging(pair_model.ADAPTER):
            teach_subjects(1)
    with averaging(pair_model.ADAPTER, share=0.25):
        teach_places()


def train_round(number: int) -> None:
    """One pass over the labels with fresh negatives, starting from the round before."""
    rate, share = _ROUNDS[number]
    training = training_corpora()
    epoch = _epoch(training, random.Random(number), share)
    train(pair_model.ADAPTER, [epoch], classes=3, rate=rate, refine=number > 0)


def teach_rivals() -> None:
    """A short round, with a sample of the rest so that it is not forgotten."""
    chance, training = random.Random(len(_ROUNDS)), training_corpora()
    rivals = [(decision(a), decision(b), label) for a, b, label in rival_pairs(chance, 1500)]
    epoch = _examples(rivals, chance) + _epoch(training, chance, share=0.07)
    train(pair_model.ADAPTER, [epoch], classes=3, rate=3e-4, refine=True)


def teach_subjects(number: int) -> None:
    """A round on telling a subject in other words from its sibling, with decisions that differ in little else."""
    rate, share_of_written, share_of_rules = _ROUNDS_ON_SUBJECTS[number]
    chance, training = random.Random(f"subjects {number}"), training_corpora()
    pairs = [(decision(a), decision(b), label) for a, b, label in rival_pairs(chance, 500)]
    for row in rows_of(LABELS / "pairs" / "decoys.jsonl"):
        first, same = (row["same"], row["decision"]) if chance.random() < 0.3 else (row["decision"], row["same"])
        if chance.random() < share_of_written:
            pairs += _contrasted(decision(first), row["clash"], row["decoy"], same, chance)
    for corpus in training:
        for label in corpus.labelled("against"):
            if len(label.texts) > 1 and chance.random() < share_of_rules:
                pairs += _contrasted(corpus.claims[label.about[0]], *label.texts, chance)
    epoch = _examples(pairs, chance) + _epoch(training, chance, share=0.3)
    train(pair_model.ADAPTER, [epoch], classes=3, rate=rate, refine=True)


def teach_places() -> None:
    """A short round on titles, with a sample of the rest so that it is not forgotten."""
    chance, training = random.Random("places"), training_corpora()
    epoch = _examples(list(placed_pairs(chance, 500)), chance) + _epoch(training, chance, share=0.05)
    train(pair_model.ADAPTER, [epoch], classes=3, rate=3e-4, refine=True)


def figures() -> dict[str, float]:
    """`compare` on pairs that were not trained on. The figures for a loaded workspace are in `holds`."""
    sets = {file.name: _labelled(file) for file in (_CASES / "pairs.jsonl", _CASES / "comparisons" / "held_out.jsonl")}
    found = {}
    for name, pairs in (sets | {"sentences that teams changed": changed_sentences(held_out=True)}).items():
        clashing = np.array([label == CONFLICT for _, _, label in pairs])
        flagged = np.array([compare(a.statement, b.statement).label == "conflict" for a, b, _ in pairs])
        found |= {f"{name}: recall": flagged[clashing].mean(), f"{name}: precision": clashing[flagged].mean()}
    return found


@cache
def changed_sentences(held_out: bool) -> list[Labelled]:
    """Sentences from the repositories' histories, each before and after an edit."""

    def sentence(row: dict, commit: str, start: int, end: int) -> Claim:
        return decision(text_of(read_file(row["repository"], commit, row["path"]))[start:end])

    rows = [row for row in rows_of(LABELS / "pairs" / "changed.jsonl") if row["held_out"] == held_out]
    return [(sentence(row, *row["old"]), sentence(row, *row["new"]), _CLASSES[row["label"]]) for row in rows]


def decision(text: str) -> Claim:
    return Claim(id=text, quote=text, statement=text, session=text)


def _epoch(training: Sequence[Corpus], chance: random.Random, share: float) -> list[Example]:
    pairs = _written(chance) + changed_sentences(held_out=False)
    for corpus in training:
        for source in (_against_documents, _between_decisions, _between_documents, _unrelated, _edited):
            pairs += source(corpus, chance)
    return [example for example in _examples(pairs, chance) if chance.random() < share]


def _examples(pairs: Sequence[Labelled], chance: random.Random) -> list[Example]:
    """The pairs that share their first statement are one example, so that a step sees what tells them apart."""
    by_statement = defaultdict(list)
    for a, b, label in pairs:
        ordered = chance.sample([a, b], 2) if pair_model.is_alike(a, b) else pair_model.in_order(a, b)
        by_statement[a.statement].append((pair_model.as_input(*ordered), label))
    return [Example(*zip(*rows, strict=True)) for rows in by_statement.values()]


def _contrasted(first: Claim, clash: str, decoy: str, same: str, chance: random.Random) -> list[Labelled]:
    pairs = [(first, decision(clash), CONFLICT), (first, decision(decoy), NEITHER), (first, decision(same), SAME)]
    return pairs if chance.random() < 0.6 else pairs[:2]


def _written(chance: random.Random) -> list[Labelled]:
    texts = list(generated_pairs(chance, 150))
    for row in rows_of(LABELS / "pairs" / "developers.jsonl"):
        texts += [(row["decision"], row["clash"], CONFLICT), (row["decision"], row["harmless"], NEITHER)]
        texts.append(chance.choice([(row["decision"], row["same"], SAME), (row["same"], row["clash"], CONFLICT)]))
    return _labelled(LABELS / "pairs" / "written.jsonl") + [(decision(a), decision(b), label) for a, b, label in texts]


def _labelled(file: Path) -> list[Labelled]:
    return [(decision(row["a"]), decision(row["b"]), _CLASSES[row["label"]]) for row in rows_of(file)]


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


def _unrelated(corpus: Corpus, chance: random.Random) -> Iterator[Labelled]:
    """Harmless decisions beside other decisions, and beside rules that are only somewhat near, as search returns."""
    harmless = [label.texts[0] for label in corpus.labelled("harmless", "neighbours", "restates")]
    others = [chance.choice(label.texts) for label in corpus.labelled("collision", "neighbours", "harmless")]
    for text in chance.choices(harmless, k=20):
        yield decision(text), decision(chance.choice([other for other in others if other != text])), NEITHER
    rules = sorted(corpus.marked("rule", "fact"))
    for text, row in chance.sample(list(zip(harmless, embedded(harmless) @ corpus.vectors[rules].T, strict=True)), 24):
        yield corpus.claims[rules[chance.choice(np.argsort(-row)[1:14])]], decision(text), NEITHER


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
