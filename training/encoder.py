"""The product's encoders in PyTorch: frozen published weights, with trainable low-rank adapters and a head."""

import json
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from torch import Tensor, nn
from torch.nn import functional

from inforce.models.architectures import adapted_layers, distance_embeddings, family_of
from inforce.models.catalogue import Model

_RANK = 16
_SCALE = 2.0
_FROZEN_SHARE = 4  # the lowest quarter of the layers gets no adapter, which spares their backward pass


class _FrozenProduct(torch.autograd.Function):
    """Gradients pass back through eight-bit weights, which is twice as quick on a CPU and hardly turns them."""

    @staticmethod
    def forward(context, rows: Tensor, dense: "_Dense") -> Tensor:
        context.dense = dense
        return torch.ops.mkldnn._linear_pointwise(rows, dense.packed, dense.bias, "none", [], "")

    @staticmethod
    def backward(context, gradient: Tensor) -> tuple[Tensor, None]:
        scales = gradient.abs().amax(dim=-1, keepdim=True).clamp_min_(1e-20)
        return torch.ops.quantized.linear_dynamic(gradient / scales, context.dense.transposed, True).mul_(scales), None


class _Dense(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor, adapted: bool) -> None:
        super().__init__()
        self.packed, self.bias, self.adapted = torch.ops.mkldnn._reorder_linear_weight(weight, 1024), bias, adapted
        if adapted:
            columns = weight.T.contiguous()
            zeros = torch.zeros(len(columns), dtype=torch.long)
            eight_bit = torch.quantize_per_channel(columns, columns.abs().amax(dim=1) / 127, zeros, 0, torch.qint8)
            self.transposed = torch.ops.quantized.linear_prepack(eight_bit, None)
            self.down = nn.Parameter(torch.randn(weight.shape[1], _RANK) / (3 * weight.shape[1]) ** 0.5)
            self.up = nn.Parameter(torch.zeros(_RANK, weight.shape[0]))

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(0, 1).contiguous()
        product = _FrozenProduct.apply(rows, self)
        if self.adapted:
            product = torch.addmm(product, rows @ self.down, self.up, alpha=_SCALE)
        return product.unflatten(0, states.shape[:2])


class Encoder(nn.Module):
    """Computes what the product's graph does, on padded batches."""

    def __init__(self, model: Model, classes: int) -> None:
        super().__init__()
        files = {name: hf_hub_download(model.repository, name, revision=model.revision) for name, _ in model.files}
        self.config = config = json.loads(Path(files["config.json"]).read_bytes())
        arrays = load_file(files["model.safetensors"])
        self.frozen = {name: torch.from_numpy(array) for name, array in arrays.items()}
        self.family, self.longest, self.layers = family_of(config), model.longest, config["num_hidden_layers"]
        self.places = {
            name: _Dense(*self._side_by_side(layers), adapted=number >= self.layers // _FROZEN_SHARE)
            for number in range(self.layers)
            for name, layers in adapted_layers(config, number).items()
        }
        self.adapters = nn.ModuleList(self.places.values())
        self.pooler = nn.Linear(config["hidden_size"], config["hidden_size"])
        self.classifier = nn.Linear(config["hidden_size"], classes)
        self._start_from_published_head()
        if self.family == "deberta":
            distances = torch.from_numpy(distance_embeddings(arrays, config, model.longest))
            self.distances = {
                layer: self._by_head(functional.linear(distances, *self._side_by_side([layer]))[None])
                for number in range(self.layers)
                for layer in adapted_layers(config, number)[f"{number}.attend"][:2]
            }

    def forward(self, ids: Tensor, types: Tensor, padding: Tensor) -> Tensor:
        embeddings = f"{self.family}.embeddings"
        hidden = self.frozen[f"{embeddings}.word_embeddings.weight"][ids]
        if self.family == "bert":
            hidden = hidden + self.frozen[f"{embeddings}.position_embeddings.weight"][: ids.shape[1]]
            hidden = hidden + self.frozen[f"{embeddings}.token_type_embeddings.weight"][types]
        hidden = self._normalise(f"{embeddings}.LayerNorm", hidden)
        mask = padding[:, None, None, :] * -1e9
        for number in range(self.layers):
            layer = f"{self.family}.encoder.layer.{number}"
            attended = self._attend(number, hidden, mask)
            if number == self.layers - 1:  # the head reads only the first token
                attended, hidden = attended[:, :1], hidden[:, :1]
            hidden = self.places[f"{number}.merge"](attended) + hidden
            hidden = self._normalise(f"{layer}.attention.output.LayerNorm", hidden)
            wide = functional.gelu(self.places[f"{number}.widen"](hidden))
            hidden = self._normalise(f"{layer}.output.LayerNorm", self.places[f"{number}.narrow"](wide) + hidden)
        return self.classifier(torch.tanh(self.pooler(functional.dropout(hidden[:, 0], 0.1, self.training))))

    def adapter_weights(self) -> dict[str, Tensor]:
        """What was trained, under the names that the product's graph and head use."""
        weights = {name: value for name, value in self.named_parameters() if not name.startswith("adapters")}
        for name, dense in self.places.items():
            if dense.adapted:
                weights |= {f"{name}.down": dense.down, f"{name}.up": dense.up * _SCALE}
        return {name: value.detach().half().contiguous() for name, value in weights.items()}

    def load_adapter(self, weights: dict[str, Tensor]) -> None:
        """The inverse of ``adapter_weights``."""
        self.load_state_dict({name: weights[name] for name in weights if not name[0].isdigit()}, strict=False)
        for name, dense in self.places.items():
            if dense.adapted:
                dense.load_state_dict({"down": weights[f"{name}.down"], "up": weights[f"{name}.up"].float() / _SCALE})

    def _attend(self, number: int, hidden: Tensor, mask: Tensor) -> Tensor:
        query, key, value = map(self._by_head, self.places[f"{number}.attend"](hidden).chunk(3, dim=-1))
        scores, terms = query @ key.mT, 1
        if self.family == "deberta":
            length = hidden.shape[1]
            in_reach = slice(self.longest - length, self.longest + length - 1)
            layers = adapted_layers(self.config, number)[f"{number}.attend"][:2]
            as_query, as_key = (self.distances[layer][:, :, in_reach] for layer in layers)
            columns = (torch.arange(length)[:, None] - torch.arange(length) + length - 1).expand_as(scores)
            scores = scores + (query @ as_key.mT).gather(-1, columns) + (key @ as_query.mT).gather(-1, columns.mT).mT
            terms = 3
        weights = torch.add(mask, scores, alpha=(query.shape[-1] * terms) ** -0.5).softmax(dim=-1)
        return (weights @ value).transpose(1, 2).flatten(2)

    def _start_from_published_head(self) -> None:
        pooler = "pooler.dense" if self.family == "deberta" else "bert.pooler.dense"
        for ours, theirs in ((self.pooler, pooler), (self.classifier, "classifier")):
            weight, bias = self._side_by_side([theirs])
            if weight.shape == ours.weight.shape:
                ours.load_state_dict({"weight": weight, "bias": bias})

    def _side_by_side(self, layers: list[str]) -> list[Tensor]:
        return [torch.cat([self.frozen[f"{layer}.{part}"] for layer in layers]) for part in ("weight", "bias")]

    def _normalise(self, layer: str, states: Tensor) -> Tensor:
        weight, bias = self.frozen[f"{layer}.weight"], self.frozen[f"{layer}.bias"]
        return functional.layer_norm(states, weight.shape, weight, bias, self.config["layer_norm_eps"])

    def _by_head(self, states: Tensor) -> Tensor:
        return states.unflatten(-1, (self.config["num_attention_heads"], -1)).transpose(1, 2)
