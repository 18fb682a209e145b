"""A Llama-style model as an ONNX graph with 4-bit weights, built one matrix at a time to keep memory low."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper
from safetensors import safe_open

GRAPH_FILE = "model.onnx"
WEIGHTS_FILE = "model.data"
BLOCK = 32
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


def write_graph(source: Path, config: Any, folder: Path, context: int, progress: Callable[[float], None]) -> None:
    """Convert the safetensors weights in `source`, whose transformers configuration is `config`, into `folder`."""
    with (folder / WEIGHTS_FILE).open("wb") as data, _one_thread():
        graph = _Graph(source, config, data)
        graph.add_rotations(context)
        hidden = graph.add_embedding()
        for layer in range(config.num_hidden_layers):
            progress(layer / config.num_hidden_layers)
            hidden = graph.add_layer(layer, hidden)
        graph.add_head(hidden)
    onnx.save(graph.model(), folder / GRAPH_FILE)


def head_size(config: Any) -> int:
    return int(getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads)


@contextmanager
def _one_thread() -> Iterator[None]:
    """The steps are so small that on a busy computer several threads spend their time waiting for each other."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


class _Graph:
    def __init__(self, source: Path, config: Any, data: BinaryIO) -> None:
        self._config = config
        self._data = data
        self._files: dict[str, Path] = {}
        for path in source.glob("model*.safetensors"):
            with safe_open(path, "pt") as file:
                self._files |= dict.fromkeys(file.keys(), path)
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs = [
            helper.make_tensor_value_info("tokens", TensorProto.INT64, [1, "new"]),
            helper.make_tensor_value_info("last_position", TensorProto.INT32, [1]),
            helper.make_tensor_value_info("length", TensorProto.INT32, []),
        ]
        self._outputs = [helper.make_tensor_value_info("logits", TensorProto.FLOAT, [1, config.vocab_size])]

    def add_rotations(self, context: int) -> None:
        size = head_size(self._config)
        speeds = self._config.rope_parameters["rope_theta"] ** -(torch.arange(0, size, 2) / size)
        angles = torch.outer(torch.arange(context), speeds)
        self._store("cos", angles.cos())
        self._store("sin", angles.sin())

    def add_embedding(self) -> str:
        table = self._store("embedding", self._read("model.embed_tokens").half())
        return self._node("Cast", self._node("Gather", table, "tokens"), to=TensorProto.FLOAT)

    def add_layer(self, layer: int, hidden: str) -> str:
        name = f"model.layers.{layer}"
        normal = self._normalize(f"{name}.input_layernorm", hidden)
        query, key, value = (self._linear(f"{name}.self_attn.{part}_proj", normal) for part in "qkv")
        attended = self._attend(layer, query, key, value)
        hidden = self._node("Add", hidden, self._linear(f"{name}.self_attn.o_proj", attended))
        normal = self._normalize(f"{name}.post_attention_layernorm", hidden)
        gate, up = (self._linear(f"{name}.mlp.{part}_proj", normal) for part in ("gate", "up"))
        gated = self._node("Mul", self._node("Mul", gate, self._node("Sigmoid", gate)), up)
        return self._node("Add", hidden, self._linear(f"{name}.mlp.down_proj", gated))

    def add_head(self, hidden: str) -> None:
        """Only the last token's scores are ever used, so only they are computed."""
        last = self._node("Gather", hidden, self._node("Constant", value_int=-1), axis=1)
        name = "model.embed_tokens" if self._config.tie_word_embeddings else "lm_head"
        scores = self._linear(name, self._normalize("model.norm", last), bits=8)
        self._nodes.append(helper.make_node("Identity", [scores], ["logits"]))

    def model(self) -> onnx.ModelProto:
        graph = helper.make_graph(self._nodes, "writer", self._inputs, self._outputs, self._constants)
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(_CONTRIB, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=10)

    def _attend(self, layer: int, query: str, key: str, value: str) -> str:
        config = self._config
        shape = [1, config.num_key_value_heads, "context", head_size(config)]
        past, present = ([f"{when}.{2 * layer}", f"{when}.{2 * layer + 1}"] for when in ("past", "present"))
        self._inputs += [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name in past]
        self._outputs += [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name in present]
        # SmolLM3 lists its layers, with 0 for those that know nothing of position.
        rotates = config.model_type != "smollm3" or bool(config.no_rope_layers[layer])
        self._nodes.append(
            helper.make_node(
                "GroupQueryAttention",
                [query, key, value, *past, "last_position", "length", *(("cos", "sin") if rotates else ())],
                [f"attended.{layer}", *present],
                domain=_CONTRIB,
                num_heads=config.num_attention_heads,
                kv_num_heads=config.num_key_value_heads,
                do_rotary=int(rotates),
            )
        )
        return f"attended.{layer}"

    def _normalize(self, name: str, hidden: str) -> str:
        gain = self._store(name, self._read(name).float())
        return self._node("SimplifiedLayerNormalization", hidden, gain, axis=-1, epsilon=self._config.rms_norm_eps)

    def _linear(self, name: str, hidden: str, bits: int = 4) -> str:
        weights = self._read(name)
        # A few rows at a time stay in the processor's cache, which is several times faster.
        codes, scales = zip(*(quantize(rows, bits) for rows in torch.split(weights, 64)), strict=True)
        return self._node(
            "MatMulNBits",
            hidden,
            self._store(f"{name}.codes", torch.cat(codes)),
            self._store(f"{name}.scales", torch.cat(scales)),
            domain=_CONTRIB,
            N=weights.shape[0],
            K=weights.shape[1],
            bits=bits,
            block_size=BLOCK,
            accuracy_level=4,  # Multiply in 8-bit integers.
        )

    def _read(self, name: str) -> torch.Tensor:
        # Opened afresh each time, so that the weights already converted do not stay mapped.
        with safe_open(self._files[f"{name}.weight"], "pt") as file:
            weights: torch.Tensor = file.get_tensor(f"{name}.weight")
        return weights

    def _store(self, name: str, tensor: torch.Tensor) -> str:
        array = np.ascontiguousarray(tensor.numpy())
        self._data.write(bytes(-self._data.tell() % _ALIGNMENT))
        constant = TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
        constant.data_location = TensorProto.EXTERNAL
        for key, value in {"location": WEIGHTS_FILE, "offset": self._data.tell(), "length": array.nbytes}.items():
            constant.external_data.add(key=key, value=str(value))
        self._data.write(array.data)
        self._constants.append(constant)
        return name

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"{operator}.{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output
