"""Train the head that says whether a document's sentence is a rule."""

import json
import random
from collections.abc import Sequence
from itertools import groupby

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional

from inforce import models
from inforce.core.claims import Kind, Wording
from inforce.language import index_text, rule_model
from training.documents import Corpus, held_out_corpora, training_corpora
from training.fine_tuning import one_at_a_time
from training.repositories import LABELS

Row = tuple[Tensor, Tensor, float]  # token states, hashed features, and how much of a rule it is

_WIDTH, _EPOCHS, _BATCH = 128, 4, 64
_FACT = 0.4  # people go against stated facts too
_PLACES = [
    (f"{folder}{title.lower().replace(' ', '-') or 'page'}.md", title)
    for folder in ("", "docs/", "policies/", "notes/", "wiki/", "handbook/")
    for title in ("", "", "Operations Policy", "Team notes", "Runbook", "Limits", "FAQ", "Standards", "How we work")
]


class _Head(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokens, self.pools = nn.Linear(384, _WIDTH), nn.Linear(2 * _WIDTH, 1)
        self.features = nn.EmbeddingBag.from_pretrained(torch.zeros(rule_model.BUCKETS, 1), freeze=False, mode="sum")

    def forward(self, rows: Sequence[Row]) -> Tensor:
        lengths = torch.tensor([len(states) for states, _, _ in rows])
        hidden = self.tokens(torch.cat([states for states, _, _ in rows]).float()).relu()
        pools = torch.cat([torch.segment_reduce(hidden, way, lengths=lengths) for way in ("mean", "max")], dim=1)
        offsets = torch.tensor([0, *(len(features) for _, features, _ in rows[:-1])]).cumsum(0)
        by_form = self.features(torch.cat([features for _, features, _ in rows]), offsets)
        return (self.pools(functional.dropout(pools, 0.3, self.training)) + by_form)[:, 0]


def rebuild() -> None:
    rows = [row for corpus in training_corpora() for row in _rows(corpus)] + _written_rules()
    with one_at_a_time():
        head = _trained(rows)
    save_file({name: value.half() for name, value in head.state_dict().items()}, rule_model.FILE)


def figures() -> dict[str, float]:
    taken, rules, contradicted = [], [], []
    for corpus in held_out_corpora():
        marked = corpus.marked("rule")
        opposed = {label.about[0] for label in corpus.labelled("against")}
        taken += list(logits_of(corpus) > rule_model.RULE_ABOVE)
        rules += [at in marked for at in range(len(corpus.claims))]
        contradicted += [at in opposed for at in range(len(corpus.claims))]
    found = np.array(taken)
    return {
        "sentences taken for rules": found.mean(),
        "recall": found[rules].mean(),
        "precision": np.array(rules)[found].mean(),
        "recall of the rules that a decision goes against": found[contradicted].mean(),
    }


def logits_of(corpus: Corpus) -> np.ndarray:
    """What ingest gives each of the corpus's claims. Those outside a document's body get minus infinity."""
    found, states = np.full(len(corpus.claims), -np.inf), corpus.token_states()
    for places in _bodies(corpus):
        claims = [corpus.claims[at] for at in places]
        pools = np.array([rule_model.pooled(states[at].astype(np.float32)) for at in places])
        found[places] = rule_model.logits(claims, pools, claims[0].source.title, claims[0].path)
    return found


def _bodies(corpus: Corpus) -> list[list[int]]:
    body = (at for at, claim in enumerate(corpus.claims) if claim.kind is Kind.REMARK)
    return [list(places) for _, places in groupby(body, key=lambda at: corpus.claims[at].path)]


def _rows(corpus: Corpus) -> list[Row]:
    targets = dict.fromkeys(corpus.marked("fact"), _FACT) | dict.fromkeys(corpus.marked("rule", "against"), 1.0)
    states = corpus.token_states()

    def row(at: int) -> Row:
        claim = corpus.claims[at]
        features = rule_model.features(claim, claim.source.title, claim.path)
        return torch.from_numpy(states[at]), torch.tensor(features), targets.get(at, 0.0)

    return [row(at) for places in _bodies(corpus) for at in places]


def _written_rules() -> list[Row]:
    """Written rules, placed in policies and notes, since the repositories have few such pages."""
    chance = random.Random(0)
    pairs = map(json.loads, (LABELS / "pairs" / "written.jsonl").read_bytes().splitlines())
    rules = [pair["a"] for pair in pairs if pair["a"][0].isupper()]
    places = [chance.choice(_PLACES) for _ in rules]
    texts = [index_text.headed(rule, [title]) for rule, (_, title) in zip(rules, places, strict=True)]
    states = models.embedder().network.run(texts, lambda batch: batch[0])
    return [
        (
            torch.from_numpy(its).half(),
            torch.tensor(rule_model.features(Wording(quote=rule, statement=rule), title, path)),
            1.0,
        )
        for rule, (path, title), its in zip(rules, places, states, strict=True)
    ]


def _trained(rows: list[Row]) -> _Head:
    torch.manual_seed(0)
    head, chance = _Head(), random.Random(0)
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.1)
    batches = [rows[at : at + _BATCH] for _ in range(_EPOCHS) for at in _shuffled_starts(rows, chance)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=len(batches))
    for batch in batches:
        optimiser.zero_grad()
        functional.binary_cross_entropy_with_logits(head(batch), torch.tensor([row[2] for row in batch])).backward()
        optimiser.step()
        schedule.step()
    return head.eval()


def _shuffled_starts(rows: list[Row], chance: random.Random) -> range:
    chance.shuffle(rows)
    return range(0, len(rows), _BATCH)
