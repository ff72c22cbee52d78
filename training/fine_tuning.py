"""Train one adapter. A run that is stopped resumes from its checkpoint, and a finished one is not repeated."""

import os
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256

import torch
from filelock import FileLock
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from inforce.models.catalogue import Adapter
from inforce.models.inference import Network, Text
from inforce.models.loading import load
from training.encoder import Encoder
from training.repositories import CACHE

_TEXTS_A_STEP = 32
_PASSES_A_STEP = 4
_STEPS_A_CHECKPOINT = 40
_WARM_UP = 0.06


@dataclass(frozen=True, slots=True)
class Example:
    """Texts that are judged in one step, such as a question's candidates, each with its class."""

    texts: tuple[Text, ...]
    labels: tuple[int, ...]


Loss = Callable[[Tensor, Tensor], Tensor]  # from one example's logits and labels to a sum over its texts


def classification(logits: Tensor, labels: Tensor) -> Tensor:
    return functional.cross_entropy(logits, labels, reduction="sum", label_smoothing=0.02)


def ranking(logits: Tensor, labels: Tensor) -> Tensor:
    """For one logit a text: a text labelled 1 should outscore the rest and zero, and zero should if there is none."""
    scores = functional.pad(logits[:, 0], (0, 1))
    wanted = torch.cat([labels.bool(), ~labels.any()[None]])
    among = scores.logsumexp(0) - scores[wanted].logsumexp(0)
    alone = functional.binary_cross_entropy_with_logits(logits[:, 0], labels.float())
    return (among + alone) * len(labels) / 2


def train(
    adapter: Adapter,
    epochs: Sequence[Sequence[Example]],
    classes: int,
    loss: Loss = classification,
    rate: float = 6e-4,
    refine: bool = False,
) -> None:
    """Write the adapter's file. Each epoch has its own examples, so that a recipe can draw fresh negatives.

    With ``refine``, training starts from the weights that the file has.
    """
    network = load(adapter.model)
    if network is None:
        raise SystemExit(f"The {adapter.model.use} model is needed; run `inforce model --download`.")
    torch.manual_seed(0)
    steps = [step for number, examples in enumerate(epochs) for step in _steps(examples, random.Random(number))]
    recipe = sha256(repr((adapter.model, steps, classes, loss.__name__, rate)).encode()).hexdigest()[:12]
    checkpoint = CACHE / f"{adapter.task}-{recipe}.pt"
    with one_at_a_time():
        encoder = Encoder(adapter.model, classes)
        optimiser = torch.optim.AdamW(encoder.parameters(), weight_decay=0.01, fused=True)
        done = 0
        if refine:
            encoder.load_adapter(load_file(adapter.file))
        if checkpoint.exists():
            done, weights, moments = torch.load(checkpoint)
            encoder.load_state_dict(weights)
            optimiser.load_state_dict(moments)
        losses, started = [], time.monotonic()
        for number, step in enumerate(steps[done:], done + 1):
            progress = number / (len(steps) + 1)
            optimiser.param_groups[0]["lr"] = rate * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
            losses.append(_learn(encoder, optimiser, network, step, loss))
            if number % _STEPS_A_CHECKPOINT == 0 or number == len(steps):
                torch.save((number, encoder.state_dict(), optimiser.state_dict()), checkpoint.with_suffix(".draft"))
                checkpoint.with_suffix(".draft").replace(checkpoint)
                mean, seconds, losses = sum(losses) / len(losses), time.monotonic() - started, []
                print(f"{adapter.task}: step {number} of {len(steps)}, loss {mean:.3f}, {seconds:.0f} s", flush=True)
        save_file(encoder.adapter_weights(), adapter.file)


@contextmanager
def averaging(adapter: Adapter, share: float = 0.5) -> Iterator[None]:
    """Keep only a share of the block's change to the weights. Such a mean raises fewer false alarms than either end."""
    before = {name: weights.clone() for name, weights in load_file(adapter.file).items()}  # the file is mapped
    yield
    save_file({name: before[name].lerp(after, share) for name, after in load_file(adapter.file).items()}, adapter.file)


def one_at_a_time() -> FileLock:
    """The lock that every training holds, since two on the same cores would slow each other several times over."""
    torch.set_num_threads(int(os.environ.get("INFORCE_TRAINING_THREADS") or torch.get_num_threads()))
    CACHE.mkdir(parents=True, exist_ok=True)
    return FileLock(CACHE / "training.lock")


def _steps(examples: Sequence[Example], chance: random.Random) -> list[list[Example]]:
    steps: list[list[Example]] = [[]]
    for example in chance.sample(examples, len(examples)):
        if sum(len(each.texts) for each in steps[-1]) >= _TEXTS_A_STEP:
            steps.append([])
        steps[-1].append(example)
    return steps


def _learn(
    encoder: Encoder, optimiser: torch.optim.Optimizer, network: Network, step: list[Example], loss: Loss
) -> float:
    logits = _logits(encoder, network, [text for example in step for text in example.texts])
    by_example = logits.split([len(example.texts) for example in step])
    total = sum(loss(rows, torch.tensor(example.labels)) for rows, example in zip(by_example, step, strict=True))
    optimiser.zero_grad()
    (total / len(logits)).backward()
    torch.nn.utils.clip_grad_norm_(encoder.parameters(), 1.0)
    optimiser.step()
    return total.item() / len(logits)


def _logits(encoder: Encoder, network: Network, texts: list[Text]) -> Tensor:
    """Texts of like length pass together, so that little time goes on padding."""
    tokens = [network.tokens(text) for text in texts]
    ids = [torch.from_numpy(each["input_ids"][0]) for each in tokens]
    types = [torch.from_numpy(each.get("token_type_ids", each["input_ids"] * 0)[0]) for each in tokens]
    order = torch.tensor([len(row) for row in ids]).argsort(stable=True)
    passes = []
    for rows in order.chunk(_PASSES_A_STEP):
        columns = [ids[row] for row in rows], [types[row] for row in rows], [ids[row] * 0 for row in rows]
        passes.append(
            encoder(*(pad_sequence(column, True, pad) for column, pad in zip(columns, (0, 0, 1), strict=True)))
        )
    return torch.cat(passes)[order.argsort()]
