import runpy
from pathlib import Path

import pytest


@pytest.mark.slow
def test_the_example_teaches_a_tiny_model_to_answer_legally(plug_in):
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers
    from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

    plug_in()
    words = ["?", "</s>", "1", "2", "3", "hat", "toad", "pond", "wand", "soup"]
    splitter = Tokenizer(models.WordLevel({word: number for number, word in enumerate(words)}, "?"))
    splitter.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=splitter, eos_token="</s>")
    tokenizer.chat_template = "{{ messages[-1].content }}"
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(words), **sizes))
    train = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "text_rl.py"))["train"]
    legal = [share for _, share in train(model, tokenizer, "toads", steps=24, length=2, learning_rate=0.02)]
    assert sum(legal[:3]) / 3 < 0.5 and sum(legal[-3:]) / 3 > 0.8
