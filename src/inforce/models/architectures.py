"""BERT and DeBERTa-v3 as graphs over one unpadded text, so they need no batch axis and no mask."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from inforce.models.graph import Graph

Config = Mapping[str, Any]
Attention = Callable[[str, str], str]  # from a layer's name and its input to the values that its heads attend to

_BY_HEAD = [1, 0, 2]  # head, token, feature
_BY_HEAD_TRANSPOSED = [1, 2, 0]


def build(weights: Path, config: Config, longest: int, taps: Sequence[int]) -> bytes:
    """The first output is the head's. A second holds the states of the tapped layers, side by side."""
    graph = Graph(weights, config["layer_norm_eps"])
    family = config["model_type"].partition("-")[0]
    ids = graph.tokens("input_ids")
    length = graph.op("Size", ids)
    hidden = graph.lookup(f"{family}.embeddings.word_embeddings", ids)
    if family == "deberta":
        attention = _relative_attention(graph, config, length, longest)
    else:
        attention = _plain_attention(graph, config)
        hidden = _with_places(graph, hidden, length)
    hidden = graph.normalise(f"{family}.embeddings.LayerNorm", hidden)
    states = []
    for number in range(config["num_hidden_layers"]):
        hidden = _layer(graph, f"{family}.encoder.layer.{number}", hidden, attention)
        states.append(hidden)
    tapped = [graph.op("Concat", *(states[number] for number in taps), axis=1)] if taps else []
    return graph.finish([_head(graph, family, hidden), *tapped])


def _with_places(graph: Graph, words: str, length: str) -> str:
    places = graph.op("Range", graph.constant(0), length, graph.constant(1))
    for name, indexes in (("position", places), ("token_type", graph.tokens("token_type_ids"))):
        table = graph.constant(graph.weights[f"bert.embeddings.{name}_embeddings.weight"])
        words = graph.op("Add", words, graph.op("Gather", table, indexes))
    return words


def _layer(graph: Graph, layer: str, hidden: str, attention: Attention) -> str:
    def merged(part: str, value: str, residual: str) -> str:
        projected = graph.dense(f"{layer}.{part}.dense", value)
        return graph.normalise(f"{layer}.{part}.LayerNorm", graph.op("Add", projected, residual))

    hidden = merged("attention.output", attention(f"{layer}.attention.self", hidden), hidden)
    return merged("output", graph.op("Gelu", graph.dense(f"{layer}.intermediate.dense", hidden)), hidden)


def _head(graph: Graph, family: str, hidden: str) -> str:
    pooler, activation = ("pooler.dense", "Gelu") if family == "deberta" else ("bert.pooler.dense", "Tanh")
    first = graph.op("Gather", hidden, graph.constant([0]))
    return graph.exact_dense("classifier", graph.op(activation, graph.exact_dense(pooler, first)))


def _plain_attention(graph: Graph, config: Config) -> Attention:
    def attend(layer: str, hidden: str) -> str:
        query = _split(graph, config, graph.dense(f"{layer}.query", hidden), _BY_HEAD)
        key = _split(graph, config, graph.dense(f"{layer}.key", hidden), _BY_HEAD_TRANSPOSED)
        return _mix(graph, config, [graph.op("MatMul", query, key)], graph.dense(f"{layer}.value", hidden))

    return attend


def _relative_attention(graph: Graph, config: Config, length: str, longest: int) -> Attention:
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
    embedded = _distance_embeddings(graph, config, longest)

    def against_distances(tokens: str, projection: str, chosen: str) -> str:
        table = embedded @ graph.weights[f"{projection}.weight"].T + graph.weights[f"{projection}.bias"]
        rows = _split(graph, config, graph.op("Gather", graph.constant(table), in_reach), _BY_HEAD_TRANSPOSED)
        return graph.op("GatherElements", graph.op("MatMul", tokens, rows), chosen, axis=2)

    def attend(layer: str, hidden: str) -> str:
        query = _split(graph, config, graph.dense(f"{layer}.query_proj", hidden), _BY_HEAD)
        key = _split(graph, config, graph.dense(f"{layer}.key_proj", hidden), _BY_HEAD)
        terms = [
            graph.op("MatMul", query, graph.op("Transpose", key, perm=[0, 2, 1])),
            against_distances(query, f"{layer}.key_proj", by_query),
            graph.op("Transpose", against_distances(key, f"{layer}.query_proj", by_key), perm=[0, 2, 1]),
        ]
        return _mix(graph, config, terms, graph.dense(f"{layer}.value_proj", hidden))

    return attend


def _distance_embeddings(graph: Graph, config: Config, longest: int) -> NDArray[Any]:
    """One row for each distance from 1 - longest to longest - 1. Far distances share rows, on a logarithmic scale."""
    buckets = config["position_buckets"]
    near = buckets // 2
    distance = np.arange(1 - longest, longest)
    growth = np.log(np.maximum(abs(distance), near) / near) / np.log((config["max_position_embeddings"] - 1) / near)
    bucket = np.where(abs(distance) <= near, distance, np.sign(distance) * (np.ceil(growth * (near - 1)) + near))
    weights = {name.removeprefix("deberta.encoder."): value for name, value in graph.weights.items()}
    rows = weights["rel_embeddings.weight"][bucket.astype(int) + buckets]
    rows = (rows - rows.mean(axis=1, keepdims=True)) / np.sqrt(rows.var(axis=1, keepdims=True) + graph.epsilon)
    return np.asarray(rows * weights["LayerNorm.weight"] + weights["LayerNorm.bias"])


def _split(graph: Graph, config: Config, value: str, order: list[int]) -> str:
    heads = graph.op("Reshape", value, graph.constant([0, config["num_attention_heads"], -1]))
    return graph.op("Transpose", heads, perm=order)


def _mix(graph: Graph, config: Config, terms: list[str], values: str) -> str:
    features = config["hidden_size"] // config["num_attention_heads"]
    scores = graph.op("Mul", graph.op("Sum", *terms), graph.constant((features * len(terms)) ** -0.5))
    mixed = graph.op("MatMul", graph.op("Softmax", scores), _split(graph, config, values, _BY_HEAD))
    return graph.op("Reshape", graph.op("Transpose", mixed, perm=_BY_HEAD), graph.constant([0, -1]))
