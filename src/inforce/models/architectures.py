"""BERT and DeBERTa-v3 as graphs over one unpadded text, so they need no batch axis and no mask."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from inforce.models.catalogue import Model
from inforce.models.graph import Graph

Config = Mapping[str, Any]
Scores = Callable[[str, str, str], list[str]]  # from a layer's name, queries and keys to the terms of its attention

_BY_HEAD = [1, 0, 2]  # head, token, feature
_BY_HEAD_TRANSPOSED = [1, 2, 0]
_SWAPPED = [0, 2, 1]


def build(weights: Path, config: Config, model: Model) -> bytes:
    """The outputs are the published head's logits, and the first token's last state, which an adapter's head reads."""
    graph = Graph(weights, config["layer_norm_eps"], model.eight_bit)
    family = family_of(config)
    ids = graph.tokens("input_ids")
    length = graph.op("Size", ids)
    hidden = graph.lookup(f"{family}.embeddings.word_embeddings", ids)
    if family == "deberta":
        scores = _relative_scores(graph, config, length, model.longest)
    else:
        scores = _plain_scores(graph)
        hidden = _with_places(graph, hidden, length)
    hidden = graph.normalise(f"{family}.embeddings.LayerNorm", hidden)
    for number in range(config["num_hidden_layers"]):
        hidden = _layer(graph, config, number, hidden, scores)
    return graph.finish([_head(graph, family, hidden), hidden])


def _with_places(graph: Graph, words: str, length: str) -> str:
    places = graph.op("Range", graph.constant(0), length, graph.constant(1))
    for name, indexes in (("position", places), ("token_type", graph.tokens("token_type_ids"))):
        table = graph.constant(graph.weights[f"bert.embeddings.{name}_embeddings.weight"])
        words = graph.op("Add", words, graph.op("Gather", table, indexes))
    return words


def family_of(config: Config) -> str:
    return str(config["model_type"]).partition("-")[0]


def adapted_layers(config: Config, number: int) -> dict[str, list[str]]:
    """The four places in one layer that an adapter corrects, each with the published layers that it covers."""
    layer = f"{family_of(config)}.encoder.layer.{number}"
    suffix = "_proj" if family_of(config) == "deberta" else ""
    return {
        f"{number}.attend": [f"{layer}.attention.self.{part}{suffix}" for part in ("query", "key", "value")],
        f"{number}.merge": [f"{layer}.attention.output.dense"],
        f"{number}.widen": [f"{layer}.intermediate.dense"],
        f"{number}.narrow": [f"{layer}.output.dense"],
    }


def _layer(graph: Graph, config: Config, number: int, hidden: str, scores: Scores) -> str:
    layer = f"{family_of(config)}.encoder.layer.{number}"
    attend, merge, widen, narrow = adapted_layers(config, number).items()
    query, key, value = (_split(graph, config, part) for part in graph.columns(graph.adapted(*attend, hidden), 3))
    attended = _mix(graph, config, scores(f"{layer}.attention.self", query, key), value)
    if number == config["num_hidden_layers"] - 1:  # the heads read only the first token
        attended, hidden = (graph.op("Gather", states, graph.constant([0])) for states in (attended, hidden))
    hidden = graph.op("Add", graph.adapted(*merge, attended), hidden)
    hidden = graph.normalise(f"{layer}.attention.output.LayerNorm", hidden)
    wide = graph.op("Gelu", graph.adapted(*widen, hidden))
    return graph.normalise(f"{layer}.output.LayerNorm", graph.op("Add", graph.adapted(*narrow, wide), hidden))


def _head(graph: Graph, family: str, first: str) -> str:
    pooler, activation = ("pooler.dense", "Gelu") if family == "deberta" else ("bert.pooler.dense", "Tanh")
    return graph.dense("classifier", graph.op(activation, graph.dense(pooler, first)))


def _plain_scores(graph: Graph) -> Scores:
    return lambda _layer, query, key: [graph.op("MatMul", query, graph.op("Transpose", key, perm=_SWAPPED))]


def _relative_scores(graph: Graph, config: Config, length: str, longest: int) -> Scores:
    """Token i's score for token j adds two terms for the distance i - j: one from i's query, one from j's key."""
    one = graph.constant(1)
    places = graph.op("Range", graph.constant(0), length, one)
    distances = graph.op("Sub", graph.op("Unsqueeze", places, graph.constant([1])), places)
    columns = graph.op("Add", distances, graph.op("Sub", length, one))
    every_head = graph.constant([config["num_attention_heads"], 1, 1])
    by_query = graph.op("Expand", columns, every_head)
    by_key = graph.op("Expand", graph.op("Transpose", columns), every_head)
    nearest = graph.op("Sub", graph.constant(longest), length)
    in_reach = graph.op("Range", nearest, graph.op("Add", graph.constant(longest - 1), length), one)
    embedded = distance_embeddings(graph.weights, config, longest)

    def against_distances(tokens: str, projection: str, chosen: str) -> str:
        table = embedded @ graph.weights[f"{projection}.weight"].T + graph.weights[f"{projection}.bias"]
        rows = _split(graph, config, graph.op("Gather", graph.constant(table), in_reach), _BY_HEAD_TRANSPOSED)
        return graph.op("GatherElements", graph.op("MatMul", tokens, rows), chosen, axis=2)

    def scores(layer: str, query: str, key: str) -> list[str]:
        return [
            graph.op("MatMul", query, graph.op("Transpose", key, perm=_SWAPPED)),
            against_distances(query, f"{layer}.key_proj", by_query),
            graph.op("Transpose", against_distances(key, f"{layer}.query_proj", by_key), perm=_SWAPPED),
        ]

    return scores


def distance_embeddings(weights: Mapping[str, NDArray[Any]], config: Config, longest: int) -> NDArray[Any]:
    """One row for each distance from 1 - longest to longest - 1. Far distances share rows, on a logarithmic scale."""
    buckets, epsilon = config["position_buckets"], config["layer_norm_eps"]
    near = buckets // 2
    distance = np.arange(1 - longest, longest)
    growth = np.log(np.maximum(abs(distance), near) / near) / np.log((config["max_position_embeddings"] - 1) / near)
    bucket = np.where(abs(distance) <= near, distance, np.sign(distance) * (np.ceil(growth * (near - 1)) + near))
    weights = {name.removeprefix("deberta.encoder."): value for name, value in weights.items()}
    rows = weights["rel_embeddings.weight"][bucket.astype(int) + buckets]
    rows = (rows - rows.mean(axis=1, keepdims=True)) / np.sqrt(rows.var(axis=1, keepdims=True) + epsilon)
    return np.asarray(rows * weights["LayerNorm.weight"] + weights["LayerNorm.bias"])


def _split(graph: Graph, config: Config, value: str, order: Sequence[int] = _BY_HEAD) -> str:
    heads = graph.op("Reshape", value, graph.constant([0, config["num_attention_heads"], -1]))
    return graph.op("Transpose", heads, perm=order)


def _mix(graph: Graph, config: Config, terms: list[str], values: str) -> str:
    features = config["hidden_size"] // config["num_attention_heads"]
    scores = graph.op("Mul", graph.op("Sum", *terms), graph.constant((features * len(terms)) ** -0.5))
    mixed = graph.op("MatMul", graph.op("Softmax", scores), values)
    return graph.op("Reshape", graph.op("Transpose", mixed, perm=_BY_HEAD), graph.constant([0, -1]))
