"""Which models we use, pinned to the byte."""

from dataclasses import dataclass
from pathlib import Path

DIMENSIONS = 384  # of each model's states
WEIGHTS = Path(__file__).with_name("weights")


@dataclass(frozen=True, slots=True, kw_only=True)
class Model:
    use: str
    repository: str
    revision: str
    files: tuple[tuple[str, str], ...]  # each name with its SHA-256, the weights first
    megabytes: int
    longest: int = 256  # tokens; the rest of a text is cut off
    eight_bit: bool = False  # whether the graph that is built from its weights multiplies in eight bits

    @property
    def name(self) -> str:
        return f"{self.repository.partition('/')[2]}@{self.revision[:8]}"


@dataclass(frozen=True, slots=True)
class Adapter:
    """What fine-tuning added to a model for one task. It ships with the package, and `training/` rebuilds it."""

    task: str
    model: Model

    @property
    def file(self) -> Path:
        return WEIGHTS / f"{self.task}.safetensors"


EMBEDDER = Model(
    use="embedding",
    repository="Xenova/all-MiniLM-L6-v2",
    revision="751bff37182d3f1213fa05d7196b954e230abad9",
    files=(
        ("onnx/model_quantized.onnx", "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"),
        ("tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
    ),
    megabytes=24,
)
RERANKER = Model(
    use="reranking",
    repository="cross-encoder/ms-marco-MiniLM-L6-v2",
    revision="233902d25c440f23af6f7d6e94d2946bac0bee0a",
    files=(
        ("model.safetensors", "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"),
        ("config.json", "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc"),
        ("tokenizer.json", "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66"),
    ),
    megabytes=92,
    eight_bit=True,
)
ENTAILER = Model(
    use="entailment",
    repository="cross-encoder/nli-deberta-v3-xsmall",
    revision="a150876415327c80daeff35ca6f68f5ed8cf5c24",
    files=(
        ("model.safetensors", "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9"),
        ("config.json", "8d9f07bf7ba54a6fc3b1962483056f94c39dcf188db4cf61843e1c88f94b2342"),
        ("tokenizer.json", "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964"),
    ),
    megabytes=292,
)
MODELS = (EMBEDDER, RERANKER, ENTAILER)
