"""llama.cpp's server on loopback, with a model small enough to answer in a second or two."""

import json
import shutil
import signal
import socket
import subprocess
import time
from contextlib import closing, suppress
from http.client import HTTPConnection

import gguf
import pytest
from safetensors import safe_open

from wizardkit.narrator.downloads import fetch_model

TINY = "HuggingFaceTB/SmolLM2-135M-Instruct"


def write_gguf(folder, path):
    """llama.cpp's builds come without its converter, and this one model needs little of it."""
    config, tokenizer, chat = (
        json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    out = gguf.GGUFWriter(path, "llama")
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    out.add_block_count(config["num_hidden_layers"])
    out.add_context_length(config["max_position_embeddings"])
    out.add_embedding_length(config["hidden_size"])
    out.add_feed_forward_length(config["intermediate_size"])
    out.add_head_count(heads["q_proj"])
    out.add_head_count_kv(heads["k_proj"])
    out.add_layer_norm_rms_eps(config["rms_norm_eps"])
    out.add_rope_freq_base(config["rope_theta"])

    numbers, special = tokenizer["model"]["vocab"], {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(numbers, key=numbers.get)
    out.add_tokenizer_model("gpt2")
    out.add_tokenizer_pre("smollm")
    out.add_token_list(tokens)
    out.add_token_types([gguf.TokenType.CONTROL if each in special else gguf.TokenType.NORMAL for each in tokens])
    out.add_token_merges(tokenizer["model"]["merges"])
    out.add_bos_token_id(config["bos_token_id"])
    out.add_eos_token_id(config["eos_token_id"])
    out.add_chat_template(chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    with safe_open(folder / "model.safetensors", "pt") as weights:
        for name in weights.keys():  # noqa: SIM118
            array = weights.get_tensor(name).float().numpy()
            if count := heads.get(name.split(".")[-2]):  # llama.cpp rotates neighbours, and transformers halves.
                array = array.reshape(count, 2, -1, array.shape[1]).swapaxes(1, 2).reshape(array.shape)
            kind = gguf.GGMLQuantizationType["Q8_0" if array.ndim == 2 else "F32"]
            out.add_tensor(names.get_name(name, [".weight"]), gguf.quantize(array, kind), raw_dtype=kind)
    out.write_header_to_file()
    out.write_kv_data_to_file()
    out.write_tensors_to_file()
    out.close()


class LlamaServer:
    def __init__(self, model, log):
        self._model, self._log = model, log
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        self.url, self._process = f"http://127.0.0.1:{self._port}/v1", None

    def run(self):
        """Starts it, or wakes it, and waits until it is ready."""
        if self._process is None:
            options = f"--host 127.0.0.1 --port {self._port} --offline --no-webui --threads 1 --parallel 1 -c 4096"
            with self._log.open("w") as log:
                command = ["llama-server", "--model", self._model, *options.split()]
                self._process = subprocess.Popen(command, stdout=log, stderr=log)
        self._process.send_signal(signal.SIGCONT)
        while True:
            assert self._process.poll() is None, self._log.read_text()
            with suppress(OSError), closing(HTTPConnection("127.0.0.1", self._port, timeout=5)) as connection:
                connection.request("GET", "/health")
                if connection.getresponse().status == 200:
                    return
            time.sleep(0.05)

    def freeze(self):
        """Its port still takes connections, as a stuck server's does."""
        self._process.send_signal(signal.SIGSTOP)

    def kill(self):
        if process := self._process:
            self._process = None
            process.kill()
            process.wait()


@pytest.fixture(scope="package")
def llama_server(request, tmp_path_factory):
    if not (shutil.which("llama-server") and hasattr(signal, "SIGSTOP")):
        pytest.skip("These need llama.cpp's llama-server on the PATH, such as from conda-forge, and not Windows.")
    model = request.config.cache.mkdir("models") / "smollm2-135m.gguf"
    if not model.exists():
        write_gguf(fetch_model(TINY, print), draft := model.with_suffix(".part"))
        draft.rename(model)
    server = LlamaServer(model, tmp_path_factory.mktemp("llama") / "log.txt")
    yield server
    server.kill()


@pytest.fixture
def llama(llama_server):
    llama_server.run()
    return llama_server
