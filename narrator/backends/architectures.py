"""Which models can be converted for onnxruntime, and how their architectures differ."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ...core.text import listed, one_line

BLOCK = 32
"""The weights that share a scale."""
_FAMILIES = {
    "llama": "Llama",
    "smollm3": "SmolLM3",
    "qwen2": "Qwen2",
    "qwen3": "Qwen3",
    "mistral": "Mistral",
    "phi3": "Phi-3",
    "gemma3_text": "Gemma 3",
}
_ROTATIONS = ("default", "linear", "dynamic", "llama3", "yarn", "longrope")
_UNUSUAL = ("attn_logit_softcapping", "final_logit_softcapping", "use_bidirectional_attention")


class Layer(NamedTuple):
    rotation: str | None
    """A key of `Architecture.rotations`, unless the layer knows nothing of position."""
    window: int | None
    """How many of the latest tokens it sees, if not all."""


class Architecture:
    """Read from a folder's configuration. Raises `OSError` or `ValueError` if transformers cannot read that."""

    def __init__(self, source: Path) -> None:
        from transformers import AutoConfig

        self._source = source
        self._whole: Any = AutoConfig.from_pretrained(source, trust_remote_code=False)
        self.config: Any = self._whole.get_text_config()
        self.is_gemma = self.config.model_type == "gemma3_text"

    def obstacle(self) -> str | None:
        """Why it cannot be converted. A setting that the graph would ignore must be refused here."""
        config = self.config
        if config.model_type not in _FAMILIES or self._whole.model_type not in (config.model_type, "gemma3"):
            return f"it is a {self._whole.model_type} model, not one like {listed(list(_FAMILIES.values()), 'or')}"
        if getattr(self._whole, "quantization_config", None):
            return "its weights are already quantized"
        if not any(self._source.glob("model*.safetensors")):
            return "it has no safetensors weights"
        unusual = [name for name in _UNUSUAL if getattr(config, name, None)]
        unusual += [
            f"{each['rope_type']} rope" for each in self.rotations.values() if each["rope_type"] not in _ROTATIONS
        ]
        unusual += [self.activation] * (self.activation not in ("silu", "gelu_pytorch_tanh"))
        if unusual:
            return f"it uses {one_line(str(unusual[0])):.60}"
        widths = config.hidden_size, config.intermediate_size, config.num_attention_heads * self.head_size
        turned = self.head_size, *map(self.rotated_size, self.rotations)
        if any(width % BLOCK for width in widths) or any(size % 16 for size in turned):
            return f"its layers' widths are not multiples of {BLOCK}, or its heads' of 16"
        return None

    @property
    def activation(self) -> str:
        return str(self.config.hidden_activation if self.is_gemma else self.config.hidden_act)

    @property
    def head_size(self) -> int:
        config = self.config
        return int(getattr(config, "head_dim", None) or config.hidden_size // config.num_attention_heads)

    @property
    def is_tied(self) -> bool:
        return bool(self._whole.tie_word_embeddings)

    @property
    def rotations(self) -> dict[str, dict[str, Any]]:
        """Gemma has one for each type of layer. The others have one, with no name."""
        return dict(self.config.rope_parameters) if self.is_gemma else {"": self.config.rope_parameters}

    def rotated_size(self, rotation: str) -> int:
        share = self.rotations[rotation].get("partial_rotary_factor", 1) if self.config.model_type == "phi3" else 1
        return int(self.head_size * share)

    @property
    def longest_context(self) -> int:
        """Beyond its original context, longrope turns every position differently."""
        first = [each for each in self.rotations.values() if each["rope_type"] == "longrope"]
        return int(first[0]["original_max_position_embeddings"] if first else self.config.max_position_embeddings)

    def layer(self, number: int) -> Layer:
        config = self.config
        if config.model_type in ("llama", "mistral", "phi3"):
            return Layer("", None if config.model_type == "llama" else config.sliding_window)
        kind = config.layer_types[number]
        rotation = (
            None if config.model_type == "smollm3" and not config.no_rope_layers[number] else kind * self.is_gemma
        )
        return Layer(rotation, config.sliding_window if kind == "sliding_attention" else None)

    def end_tokens(self) -> list[int]:
        """A chat model ends its turn with a token that its tokenizer may not call special."""
        ends = getattr(self._whole, "eos_token_id", None)
        with suppress(OSError, ValueError, LookupError):
            ends = json.loads((self._source / "generation_config.json").read_bytes())["eos_token_id"]
        return [ends] if isinstance(ends, int) else list(ends or ())


def can_convert(source: Path) -> bool:
    try:
        return Architecture(source).obstacle() is None
    except (OSError, ValueError):
        return False
