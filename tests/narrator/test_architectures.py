"""The converter, on tiny models with random weights."""

import json

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer, models
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast

from wizardkit.core import WizardkitError
from wizardkit.core.settings import Settings
from wizardkit.narrator import Usage
from wizardkit.narrator.backends import conversion, onnx_graph, selection
from wizardkit.narrator.backends.onnx_runtime import OnnxRuntime

pytestmark = pytest.mark.slow

SHAPE = {
    "vocab_size": 96,
    "hidden_size": 64,
    "intermediate_size": 96,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "num_key_value_heads": 1,
    "max_position_embeddings": 128,
    "bos_token_id": 1,
    "eos_token_id": [2, 3],
    "pad_token_id": 0,
}
LLAMA_3 = {"rope_type": "llama3", "factor": 8.0, "low_freq_factor": 1.0, "high_freq_factor": 4.0}
LONGROPE = {"rope_type": "longrope", "short_factor": [1.5] * 24, "long_factor": [4.0] * 24}
ORIGINAL = {"original_max_position_embeddings": 48}
MIXED = {"layer_types": ["sliding_attention", "full_attention"], "sliding_window": 4}
GEMMA = {"head_dim": 16, "query_pre_attn_scalar": 32, "rope_scaling": {"rope_type": "linear", "factor": 8.0}, **MIXED}
PICTURES = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WIZARDKIT_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    monkeypatch.setattr("torch.backends.mps.is_available", lambda: False)
    monkeypatch.setattr(onnx_graph, "_ROWS_IN_MEMORY", 40)


def save_model(folder, kind, seed=0, **changes):
    """Its matrices lose nothing in 4 bits, so that any difference in the scores is the graph's."""
    torch.manual_seed(seed)
    if kind == "gemma3":
        config = AutoConfig.for_model(kind, text_config=SHAPE | changes, vision_config=PICTURES | {"image_size": 16})
    else:
        config = AutoConfig.for_model(kind, **SHAPE | changes)
    model = AutoModelForCausalLM.from_config(config).eval()
    for weights in model.parameters():
        if weights.dim() == 2:
            weights.data = torch.randint(-7, 8, weights.shape) / 40
            weights.data[:, ::32] = -8 / 40
        else:
            weights.data += torch.randn(weights.shape) / 4
    model.save_pretrained(folder)
    PreTrainedTokenizerFast(tokenizer_object=Tokenizer(models.BPE({"a": 0}, []))).save_pretrained(folder)
    return model


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("llama", {"rope_scaling": LLAMA_3 | ORIGINAL, "tie_word_embeddings": True}),
        ("llama", {"attention_bias": True, "mlp_bias": True}),
        ("smollm3", {"no_rope_layers": [1, 0]}),
        ("qwen2", {"use_sliding_window": True, **MIXED}),
        ("qwen3", {"head_dim": 48, "rope_scaling": {"rope_type": "yarn", "factor": 4.0, **ORIGINAL}}),
        ("mistral", {"sliding_window": 4}),
        ("phi3", {"num_key_value_heads": 2}),
        ("phi3", {"hidden_size": 128, "partial_rotary_factor": 0.75, "rope_scaling": LONGROPE, **ORIGINAL}),
        ("gemma3_text", GEMMA),
        ("gemma3", GEMMA),
    ],
)
def test_a_converted_model_scores_as_transformers_does(tmp_path, kind, changes):
    original, tokens = save_model(tmp_path / "model", kind, **changes), list(range(10, 50))
    assert selection.runtime_for(str(tmp_path / "model"), "auto") == "onnx"
    runtime = OnnxRuntime(*conversion.convert_once(str(tmp_path / "model"), print))
    scores = np.stack([runtime.read(tokens[:-3], 0, Usage()), *map(runtime.append, tokens[-3:])])
    expected = original(torch.tensor([tokens])).logits[0, -4:].detach().numpy()
    assert np.linalg.norm(scores - expected) / np.linalg.norm(expected) < 0.025


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"model_type": "gpt2"}, "it is a gpt2 model"),
        ({"quantization_config": {"quant_method": "gptq"}}, "already quantized"),
        ({"hidden_act": "relu"}, "it uses relu"),
        ({"intermediate_size": 100}, "not multiples of 32"),
    ],
)
def test_what_cannot_be_converted_is_refused_or_left_to_transformers(tmp_path, changes, reason):
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "llama", **SHAPE, **changes}))
    (tmp_path / "model.safetensors").touch()
    assert selection.runtime_for(str(tmp_path), "auto") == "transformers"
    with pytest.raises(WizardkitError, match=f"cannot be converted for onnxruntime: .*{reason}.*auto..$"):
        selection.open_writer(Settings(model=str(tmp_path), runtime="onnx"), print)


def test_a_folder_is_converted_again_when_its_model_is_replaced(tmp_path):
    def scores():
        return OnnxRuntime(*conversion.convert_once(str(tmp_path / "model"), print)).read([5, 6], 0, Usage())

    model = save_model(tmp_path / "model", "llama")
    first, manifest = scores(), conversion.converted(str(tmp_path / "model"))
    assert (manifest.parameters, manifest.end_tokens, manifest.context) == (model.num_parameters(), [2, 3], 128)
    save_model(tmp_path / "model", "llama", seed=1)
    assert not np.allclose(scores(), first)
