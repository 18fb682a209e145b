"""Running a converted model on onnxruntime. Reading is the slow part, so what has been read is kept.

Each job's fixed prefix is kept on disk, where later runs find it too. What followed it the last time, usually the
scene, is kept in memory.
"""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from ..background import stop_if_exiting
from .base import Usage
from .conversion import Manifest
from .local import Scores, common_length
from .onnx_graph import GRAPH_FILE

_CHUNK = 64
_SHORTEST_PREFIX = 32
_PREFIXES_ON_DISK = 16
_TAIL_TOKENS_IN_MEMORY = 800


class OnnxRuntime:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.context = manifest.context
        self.end_tokens: set[int] = set()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        # Threads that spin while they wait nearly halve the speed when anything else is running.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(folder / GRAPH_FILE, options, ["CPUExecutionProvider"])
        # Keys and values of every layer. The graph updates them in place.
        shape = (2 * manifest.layers, 1, manifest.heads, manifest.context, manifest.head_size)
        self._memory = np.zeros(shape, np.float32)
        self._binding = self._session.io_binding()
        self._buffers = [onnxruntime.OrtValue.ortvalue_from_numpy(part) for part in self._memory]
        for index, buffer in enumerate(self._buffers):
            self._binding.bind_ortvalue_input(f"past.{index}", buffer)
            self._binding.bind_ortvalue_output(f"present.{index}", buffer)
        self._prefix_folder = folder / "prefixes"
        self._prefix: tuple[int, ...] | None = None
        self._tokens: list[int] = []
        self._tails: dict[tuple[int, ...], tuple[list[int], NDArray[np.float32]]] = {}

    def read(self, tokens: Sequence[int], fixed: int, usage: Usage) -> Scores:
        prefix = tuple(tokens[:fixed]) if fixed >= _SHORTEST_PREFIX else ()
        if prefix != self._prefix:
            self._switch_to(prefix, usage)
        # A lone token takes another path through the runtime and rounds differently, so at least two are read.
        del self._tokens[max(len(prefix), min(common_length(self._tokens, tokens), len(tokens) - 2)) :]
        return self._feed(tokens[len(self._tokens) :], usage)

    def append(self, token: int) -> Scores:
        return self._run([token])

    def _switch_to(self, prefix: tuple[int, ...], usage: Usage) -> None:
        tail, remembered = self._tails.pop(prefix, ([], self._memory[..., :0, :]))
        self._keep_tail()
        self._prefix, self._tokens = None, []
        if prefix and not self._load_prefix(prefix):
            self._feed(prefix, usage)
            self._save_prefix(prefix)
        self._memory[..., len(prefix) : len(prefix) + len(tail), :] = remembered
        self._prefix, self._tokens = prefix, [*prefix, *tail]

    def _keep_tail(self) -> None:
        if self._prefix is not None:
            span = slice(len(self._prefix), len(self._tokens))
            self._tails[self._prefix] = self._tokens[span], self._memory[..., span, :].copy()
        while sum(len(tokens) for tokens, _ in self._tails.values()) > _TAIL_TOKENS_IN_MEMORY:
            del self._tails[next(iter(self._tails))]

    def _prefix_file(self, prefix: tuple[int, ...]) -> Path:
        return self._prefix_folder / f"{hashlib.sha256(repr(prefix).encode()).hexdigest()[:24]}.safetensors"

    def _load_prefix(self, prefix: tuple[int, ...]) -> bool:
        path = self._prefix_file(prefix)
        try:
            with safe_open(path, "pt") as file:
                torch.from_numpy(self._memory)[..., : len(prefix), :] = file.get_tensor("memory")
        except (OSError, SafetensorError, RuntimeError):
            return False
        with suppress(OSError):
            path.touch()
        return True

    def _save_prefix(self, prefix: tuple[int, ...]) -> None:
        exact = torch.from_numpy(self._memory)[..., : len(prefix), :]
        rounded = exact.half().contiguous()
        exact.copy_(rounded)  # So that this run writes just what a run that loads the file would.
        path = self._prefix_file(prefix)
        draft = path.with_suffix(f".{os.getpid()}.part")
        with suppress(OSError, SafetensorError):  # A full or read-only disk only costs time.
            self._prefix_folder.mkdir(exist_ok=True)
            save_file({"memory": rounded}, draft)
            draft.replace(path)
            for old in sorted(self._prefix_folder.iterdir(), key=os.path.getmtime)[:-_PREFIXES_ON_DISK]:
                old.unlink()

    def _feed(self, tokens: Sequence[int], usage: Usage) -> Scores:
        usage.read += len(tokens)
        for chunk in np.array_split(np.array(tokens), -(-len(tokens) // _CHUNK)):
            stop_if_exiting()
            scores = self._run(chunk.tolist())
        return scores

    def _run(self, tokens: list[int]) -> Scores:
        length = len(self._tokens) + len(tokens)
        self._binding.bind_cpu_input("tokens", np.array([tokens], np.int64))
        self._binding.bind_cpu_input("last_position", np.array([length - 1], np.int32))
        self._binding.bind_cpu_input("length", np.array(length, np.int32))
        self._binding.bind_output("logits")
        self._session.run_with_iobinding(self._binding)
        self._tokens += tokens
        return np.array(self._binding.get_outputs()[-1].numpy()[0])
