"""A Llama-style model as an ONNX graph with 4-bit weights, built a few rows at a time to keep memory low."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import prod
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper
from safetensors import safe_open
from transformers.modeling_rope_utils import ROPE_INIT_FUNCTIONS

from .architectures import BLOCK, Architecture

GRAPH_FILE = "model.onnx"
WEIGHTS_FILE = "model.data"
_ROWS_IN_MEMORY = 2048
_ALIGNMENT = 65536  # The runtime maps weights into memory, which Windows does in units of this size.
_CONTRIB = "com.microsoft"


def quantize(weights: torch.Tensor, bits: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Pack a matrix as MatMulNBits reads it: unsigned codes around a midpoint, and a scale for each block."""
    middle = 2 ** (bits - 1)
    blocks = weights.float().reshape(len(weights), -1, BLOCK)
    peak = blocks.gather(-1, blocks.abs().argmax(-1, keepdim=True))
    unit = blocks / torch.where(peak == 0, 1, -peak)
    best_codes, best_scale, best_fit = torch.zeros_like(blocks), torch.zeros_like(peak), torch.zeros_like(peak)
    # Rounding on a slightly finer or coarser grid often fits a block better, so try a few.
    for stretch in (-0.7, 0.0, 0.6) if bits == 4 else (0.0,):
        codes = (unit * (middle + stretch)).round_().clamp_(-middle, middle - 1)
        overlap = (codes * blocks).sum(-1, keepdim=True)
        scale = overlap / codes.square().sum(-1, keepdim=True).clamp_(min=1)
        better = scale * overlap > best_fit
        best_codes = torch.where(better, codes, best_codes)
        best_scale = torch.where(better, scale, best_scale)
        best_fit = torch.where(better, scale * overlap, best_fit)
    packed = (best_codes + middle).to(torch.uint8)
    if bits == 4:
        packed = packed[..., 0::2] | (packed[..., 1::2] << 4)
    return packed, best_scale.squeeze(-1)


def write_graph(
    source: Path, model: Architecture, folder: Path, context: int, progress: Callable[[float], None]
) -> int:
    """Convert the safetensors weights in `source` into `folder`. Returns how many there are."""
    with (folder / WEIGHTS_FILE).open("wb") as data, _one_thread():
        graph = _Graph(source, model, context, data)
        graph.add_rotations()
        hidden = graph.add_embedding()
        for layer in range(model.config.num_hidden_layers):
            progress(layer / model.config.num_hidden_layers)
            hidden = graph.add_layer(layer, hidden)
        graph.add_head(hidden)
    onnx.save(graph.model(), folder / GRAPH_FILE)
    return graph.parameters


@contextmanager
def _one_thread() -> Iterator[None]:
    """The steps are so small that on a busy computer several threads spend their time waiting for each other."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


class _Weights(NamedTuple):
    path: Path
    key: str
    shape: list[int]


class _Graph:
    def __init__(self, source: Path, model: Architecture, context: int, data: BinaryIO) -> None:
        self._model, self._context, self._data = model, context, data
        self._config = config = model.config
        self._weights: dict[str, _Weights] = {}
        for path in source.glob("model*.safetensors"):
            with safe_open(path, "pt") as file:
                for key in file.keys():  # noqa: SIM118 (It is not a dict.)
                    # A Gemma that also sees pictures keeps its writing half under a longer name.
                    name = re.sub(r"^(?:model\.)?language_model\.(?:model\.)?", "model.", key)
                    self._weights[name.replace("model.lm_head", "lm_head")] = _Weights(
                        path, key, file.get_slice(key).get_shape()
                    )
        self.parameters = sum(prod(each.shape) for each in self._weights.values())
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs = [
            helper.make_tensor_value_info("tokens", TensorProto.INT64, [1, "new"]),
            helper.make_tensor_value_info("last_position", TensorProto.INT32, [1]),
            helper.make_tensor_value_info("length", TensorProto.INT32, []),
        ]
        self._outputs = [helper.make_tensor_value_info("logits", TensorProto.FLOAT, [1, config.vocab_size])]

    def add_rotations(self) -> None:
        for kind, rotation in self._model.rotations.items():
            if rotation["rope_type"] == "default":
                size = self._model.rotated_size(kind)
                speeds, gain = rotation["rope_theta"] ** -(torch.arange(0, size, 2) / size), 1.0
            else:
                speeds, gain = ROPE_INIT_FUNCTIONS[rotation["rope_type"]](self._config, layer_type=kind or None)
            angles = torch.outer(torch.arange(self._context), speeds)
            self._store(f"cos{kind}", [angles.cos() * gain])
            self._store(f"sin{kind}", [angles.sin() * gain])

    def add_embedding(self) -> str:
        table = self._store("embedding", (rows.half() for rows in self._read("model.embed_tokens.weight")))
        hidden = self._node("Cast", self._node("Gather", table, "tokens"), to=TensorProto.FLOAT)
        if self._model.is_gemma:
            return self._node("Mul", hidden, self._node("Constant", value_float=self._config.hidden_size**0.5))
        return hidden

    def add_layer(self, layer: int, hidden: str) -> str:
        name = f"model.layers.{layer}"
        attended = self._attention(layer, self._normalize(f"{name}.input_layernorm", hidden))
        if not self._model.is_gemma:
            hidden = self._node("Add", hidden, attended)
            fed = self._feed_forward(f"{name}.mlp", self._normalize(f"{name}.post_attention_layernorm", hidden))
            return self._node("Add", hidden, fed)
        hidden = self._node("Add", hidden, self._normalize(f"{name}.post_attention_layernorm", attended))
        fed = self._feed_forward(f"{name}.mlp", self._normalize(f"{name}.pre_feedforward_layernorm", hidden))
        return self._node("Add", hidden, self._normalize(f"{name}.post_feedforward_layernorm", fed))

    def add_head(self, hidden: str) -> None:
        """Only the last token's scores are ever used, so only they are computed."""
        last = self._node("Gather", hidden, self._node("Constant", value_int=-1), axis=1)
        name = "model.embed_tokens" if self._model.is_tied else "lm_head"
        scores = self._linear(name, self._normalize("model.norm", last), bits=8)
        self._nodes.append(helper.make_node("Identity", [scores], ["logits"]))

    def model(self) -> onnx.ModelProto:
        graph = helper.make_graph(self._nodes, "writer", self._inputs, self._outputs, self._constants)
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(_CONTRIB, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=10)

    def _attention(self, layer: int, hidden: str) -> str:
        name, config = f"model.layers.{layer}.self_attn", self._config
        heads = config.num_attention_heads, config.num_key_value_heads, config.num_key_value_heads
        query, key, value = self._projections(name, hidden, "qkv", [count * self._model.head_size for count in heads])
        if f"{name}.q_norm.weight" in self._weights:
            query, key = self._normalize_heads(f"{name}.q_norm", query), self._normalize_heads(f"{name}.k_norm", key)
        return self._linear(f"{name}.o_proj", self._attend(layer, query, key, value))

    def _feed_forward(self, name: str, hidden: str) -> str:
        gate, up = self._projections(name, hidden, ("gate", "up"), [self._config.intermediate_size] * 2)
        if self._model.activation == "silu":
            gate = self._node("Mul", gate, self._node("Sigmoid", gate))
        else:
            gate = self._node("Gelu", gate, approximate="tanh")
        return self._linear(f"{name}.down_proj", self._node("Mul", gate, up))

    def _projections(self, name: str, hidden: str, parts: Sequence[str], sizes: list[int]) -> list[str]:
        if f"{name}.{parts[0]}_proj.weight" in self._weights:
            return [self._linear(f"{name}.{part}_proj", hidden) for part in parts]
        # Phi keeps them in one matrix.
        joined = self._linear(f"{name}.{parts if isinstance(parts, str) else '_'.join(parts)}_proj", hidden)
        outputs = [f"{name}.{part}" for part in parts]
        self._nodes.append(
            helper.make_node("Split", [joined, self._node("Constant", value_ints=sizes)], outputs, axis=-1)
        )
        return outputs

    def _attend(self, layer: int, query: str, key: str, value: str) -> str:
        config, (rotation, window) = self._config, self._model.layer(layer)
        shape = [1, config.num_key_value_heads, "context", self._model.head_size]
        past, present = ([f"{when}.{2 * layer}", f"{when}.{2 * layer + 1}"] for when in ("past", "present"))
        self._inputs += [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name in past]
        self._outputs += [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name in present]
        angles = [] if rotation is None else [f"cos{rotation}", f"sin{rotation}"]
        self._nodes.append(
            helper.make_node(
                "GroupQueryAttention",
                [query, key, value, *past, "last_position", "length", *angles],
                [f"attended.{layer}", *present],
                domain=_CONTRIB,
                num_heads=config.num_attention_heads,
                kv_num_heads=config.num_key_value_heads,
                do_rotary=int(bool(angles)),
                local_window_size=window if window and window < self._context else None,
                scale=config.query_pre_attn_scalar**-0.5 if self._model.is_gemma else None,
            )
        )
        return f"attended.{layer}"

    def _normalize(self, name: str, hidden: str) -> str:
        # Gemma stores how far each gain is from 1.
        gain = self._store(name, (part.float() + int(self._model.is_gemma) for part in self._read(f"{name}.weight")))
        return self._node("SimplifiedLayerNormalization", hidden, gain, axis=-1, epsilon=self._config.rms_norm_eps)

    def _normalize_heads(self, name: str, hidden: str) -> str:
        heads = self._node("Reshape", hidden, self._node("Constant", value_ints=[1, -1, self._model.head_size]))
        return self._node("Reshape", self._normalize(name, heads), self._node("Shape", hidden))

    def _linear(self, name: str, hidden: str, bits: int = 4) -> str:
        scales = []

        def codes() -> Iterator[torch.Tensor]:
            for part in self._read(f"{name}.weight"):
                # A few rows at a time stay in the processor's cache, which is several times faster.
                packed, scaled = zip(*(quantize(rows, bits) for rows in torch.split(part, 64)), strict=True)
                scales.append(torch.cat(scaled))
                yield torch.cat(packed)

        outputs, inputs = self._weights[f"{name}.weight"].shape
        product = self._node(
            "MatMulNBits",
            hidden,
            self._store(f"{name}.codes", codes()),
            self._store(f"{name}.scales", scales),
            domain=_CONTRIB,
            N=outputs,
            K=inputs,
            bits=bits,
            block_size=BLOCK,
            accuracy_level=4,  # Multiply in 8-bit integers.
        )
        if (bias := f"{name}.bias") in self._weights:
            return self._node("Add", product, self._store(bias, (part.float() for part in self._read(bias))))
        return product

    def _read(self, name: str) -> Iterator[torch.Tensor]:
        path, key, shape = self._weights[name]
        for start in range(0, shape[0], _ROWS_IN_MEMORY):
            # Opened afresh each time, so that the weights already converted do not stay mapped.
            with safe_open(path, "pt") as file:
                yield file.get_slice(key)[start : min(start + _ROWS_IN_MEMORY, shape[0])]

    def _store(self, name: str, parts: Iterable[torch.Tensor]) -> str:
        """A tensor, given as its rows in one part or more."""
        self._data.write(bytes(-self._data.tell() % _ALIGNMENT))
        offset, rows = self._data.tell(), 0
        for part in parts:
            array = np.ascontiguousarray(part.numpy())
            self._data.write(array.data)
            rows += len(array)
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        constant = TensorProto(name=name, dims=(rows, *array.shape[1:]), data_type=kind)
        constant.data_location = TensorProto.EXTERNAL
        for key, value in {"location": WEIGHTS_FILE, "offset": offset, "length": self._data.tell() - offset}.items():
            constant.external_data.add(key=key, value=str(value))
        self._constants.append(constant)
        return name

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"{operator}.{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output
