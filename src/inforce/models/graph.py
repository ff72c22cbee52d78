"""Write an ONNX graph layer by layer from safetensors weights.

Eight-bit products are twice as quick, but they scale activations by the largest, and a few dwarf the rest. A ranking
bears the rounding. The chances that hold a decision would not, so that model has only its table of words in eight bits.
"""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper
from safetensors.numpy import load_file

_PARTS = ("weight", "bias")
_RUNTIME_OPERATORS = "com.microsoft"
_LARGEST_FACTOR = 63  # past this, AVX2 clips the sums that later processors keep whole


class Graph:
    """Methods take and return the names of values."""

    def __init__(self, weights: Path, epsilon: float, eight_bit: bool) -> None:
        self.weights: dict[str, NDArray[Any]] = load_file(weights)
        self.epsilon, self.eight_bit = epsilon, eight_bit
        self._names = (f"v{number}" for number in count())
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[ValueInfoProto] = []

    def tokens(self, name: str) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]))
        return self.op("Squeeze", name, self.constant([0]))

    def constant(self, value: ArrayLike) -> str:
        array = np.asarray(value)
        kind = np.float32 if array.dtype.kind == "f" else array.dtype
        self._constants.append(numpy_helper.from_array(array.astype(kind), next(self._names)))
        return self._constants[-1].name

    def op(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = next(self._names)
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def lookup(self, layer: str, indexes: str) -> str:
        table, scales = _eight_bit(self.weights[f"{layer}.weight"])
        rows = self.op("Cast", self.op("Gather", self.constant(table), indexes), to=TensorProto.FLOAT)
        return self.op("Mul", rows, self.op("Gather", self.constant(scales), indexes))

    def dense(self, layer: str, value: str) -> str:
        return self.op("Gemm", value, *self._weight_and_bias(layer), transB=1)

    def adapted(self, name: str, layers: Sequence[str], value: str) -> str:
        """The layers side by side, plus a low-rank correction whose two matrices are inputs of the graph."""
        weight, bias = (np.concatenate([self.weights[f"{layer}.{part}"] for layer in layers]) for part in _PARTS)
        if self.eight_bit:
            frozen = self.op("Add", self._eight_bit_product(value, weight), self.constant(bias))
        else:
            frozen = self.op("Gemm", value, self.constant(weight), self.constant(bias), transB=1)
        down, up = f"{name}.down", f"{name}.up"
        self._inputs.append(helper.make_tensor_value_info(down, TensorProto.FLOAT, [weight.shape[1], f"{name}.rank"]))
        self._inputs.append(helper.make_tensor_value_info(up, TensorProto.FLOAT, [f"{name}.rank", weight.shape[0]]))
        return self.op("Gemm", self.op("MatMul", value, down), up, frozen)

    def columns(self, value: str, parts: int) -> list[str]:
        outputs = [next(self._names) for _ in range(parts)]
        self._nodes.append(helper.make_node("Split", [value], outputs, axis=1, num_outputs=parts))
        return outputs

    def normalise(self, layer: str, value: str) -> str:
        return self.op("LayerNormalization", value, *self._weight_and_bias(layer), epsilon=self.epsilon)

    def finish(self, names: list[str]) -> bytes:
        outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in names]
        graph = helper.make_graph(self._nodes, "model", self._inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME_OPERATORS, 1)]
        return bytes(helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString())

    def _eight_bit_product(self, value: str, weight: NDArray[Any]) -> str:
        """Each token has its own scale, so that one with a huge activation does not coarsen the rest."""
        rows, scales = _eight_bit(weight, _LARGEST_FACTOR)
        largest = self.op("ReduceMax", self.op("Abs", value), self.constant([1]))
        factors = self.op("Div", value, largest), self.constant(rows.T), self.constant(scales[:, 0])
        return self.op("Mul", self.op("DynamicQuantizeMatMul", *factors, domain=_RUNTIME_OPERATORS), largest)

    def _weight_and_bias(self, layer: str) -> list[str]:
        return [self.constant(self.weights[f"{layer}.{part}"]) for part in _PARTS]


def _eight_bit(rows: NDArray[Any], largest: int = 127) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    scales = np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-8).astype(np.float32) / largest
    scaled = rows / scales
    return scaled.round(out=scaled).astype(np.int8), scales
