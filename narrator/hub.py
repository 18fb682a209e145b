"""Bringing a model's files into the Hugging Face cache, so that an interruption loses nothing.

huggingface_hub's own downloads start afresh in a file with a new name, and leave that behind if they are killed.
"""

import hashlib
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

import huggingface_hub as hub
from filelock import FileLock, Timeout
from huggingface_hub import constants, file_download, utils
from huggingface_hub.errors import HfHubHTTPError

from ..core import WizardkitError
from ..core.files import write_atomically
from ..core.text import describe_size
from .locks import waiting_for
from .pins import PINS

# Repositories often hold the same weights in other formats too. These files are all that loading needs.
_NEEDED = [
    "model*.safetensors",
    "model.safetensors.index.json",
    "config.json",
    "generation_config.json",
    "tokenizer*",
    "special_tokens_map.json",
    "added_tokens.json",
    "chat_template.jinja",
    "vocab.json",
    "vocab.txt",
    "merges.txt",
]
_SECONDS_BETWEEN_NOTICES = 10
# The library holds this much in memory before it writes, and by default an interruption would lose 10 MB.
constants.DOWNLOAD_CHUNK_SIZE = 2**16


class _File(NamedTuple):
    name: str
    size: int
    blob: Path
    """Named after its content."""

    @property
    def part(self) -> Path:
        return self.blob.with_name(f"{self.blob.name}.incomplete")

    @property
    def arrived(self) -> int:
        with suppress(FileNotFoundError):
            return (self.blob if self.blob.exists() else self.part).stat().st_size
        return 0


class Download:
    def __init__(self, name: str) -> None:
        """Asks the hub what there is to fetch."""
        self._name = name
        info = _look_up(name)
        self._commit = Path(str(info.sha)).name
        self._root = Path(constants.HF_HUB_CACHE, file_download.repo_folder_name(repo_id=name, repo_type="model"))
        self._folder = self._root / "snapshots" / self._commit
        listed = [file.rfilename for file in info.siblings or () if Path(file.rfilename).name == file.rfilename]
        wanted = list(utils.filter_repo_objects(listed, allow_patterns=_NEEDED))  # type: ignore[attr-defined]
        if not any(map(_is_weights, wanted)):
            raise WizardkitError(f"{name} has no safetensors weights. Run it in a server and use --model openai:NAME.")
        # Weights come last, so a folder that has them has everything.
        missing = [file for file in sorted(wanted, key=_is_weights) if not (self._folder / file).exists()]
        self._files = [self._describe(file) for file in missing]
        self.size = sum(file.size for file in self._files)
        self._noticed = 0, monotonic()

    def run(self, notify: Callable[[str], None]) -> Path:
        for folder in (self._folder, self._root / "blobs"):
            folder.mkdir(parents=True, exist_ok=True)
        self._remove_leftovers()
        left = self.size - sum(file.arrived for file in self._files)
        if shutil.disk_usage(self._root).free < left:
            raise WizardkitError(
                f"{self._name} needs {describe_size(left)} free in {self._root.parent}. "
                "Make room, or point HF_HOME elsewhere."
            )
        pin = PINS.get(self._name)
        if pin and pin.revision != self._commit:
            notify(f"This hub lacks the revision of {self._name} that wizardkit was tested with. Using its latest.")
        amount = describe_size(self.size)
        amount = amount if left == self.size else f"the last {describe_size(left)} of {amount}"
        notify(
            f"Downloading {self._name} ({amount}), once. It resumes if stopped. To do without, add --model scripted."
        )
        for file in self._files:
            self._fetch(file, notify)
        if not pin or pin.revision != self._commit:
            write_atomically(self._root / "refs" / "main", self._commit)
        notify(f"Downloaded {self._name}.")
        return self._folder

    def _describe(self, file: str) -> _File:
        found = hub.get_hf_file_metadata(self._url(file), timeout=constants.HF_HUB_ETAG_TIMEOUT)
        if not found.etag or found.size is None:
            raise ConnectionError("Something other than the hub has answered.")
        return _File(file, found.size, self._root / "blobs" / Path(found.etag).name)

    def _fetch(self, file: _File, notify: Callable[[str], None]) -> None:
        target = self._folder / file.name
        with waiting_for(self._lock(file.blob), f"Waiting for another download of {self._name}.", notify):
            if not (target.exists() or file.blob.exists()):
                resumed = file.arrived > 0
                self._receive(file, notify)
                if resumed and not _is_sound(file):
                    file.part.unlink()
                    self._receive(file, notify)
                file.part.replace(file.blob if file_download.are_symlinks_supported(self._root) else target)
        hub.hf_hub_download(self._name, file.name, revision=self._commit)  # Only links it.

    def _receive(self, file: _File, notify: Callable[[str], None]) -> None:
        def report() -> None:
            tenths = 10 * sum(each.arrived for each in self._files) // self.size
            if self._noticed[0] < tenths < 10 and monotonic() > self._noticed[1] + _SECONDS_BETWEEN_NOTICES:
                self._noticed = tenths, monotonic()
                notify(f"Downloading: {tenths * 10}% of {describe_size(self.size)}")

        class Progress(utils.tqdm):  # type: ignore[name-defined,misc]
            """Lines, since a bar would be drawn across the game."""

            def __init__(self, *_: Any, **__: Any) -> None:
                super().__init__(disable=True)

            def update(self, _: int) -> None:
                report()

        with file.part.open("ab") as stream:
            if stream.tell() > file.size:
                stream.truncate(stream.seek(0))
            file_download.http_get(
                self._url(file.name),
                stream,
                resume_size=stream.tell(),
                expected_size=file.size,
                headers=utils.build_hf_headers() | {"Accept-Encoding": "identity"},  # type: ignore[attr-defined]
                tqdm_class=Progress,
            )

    def _remove_leftovers(self) -> None:
        """Parts that nothing can resume, and that no running program holds."""
        for part in set((self._root / "blobs").glob("*.incomplete")) - {file.part for file in self._files}:
            with suppress(Timeout), self._lock(part).acquire(blocking=False):
                part.unlink(missing_ok=True)

    def _lock(self, blob: Path) -> FileLock:
        """The one that huggingface_hub takes."""
        return FileLock(self._root.parent / ".locks" / self._root.name / f"{blob.name.partition('.')[0]}.lock")

    def _url(self, file: str) -> str:
        return hub.hf_hub_url(self._name, file, revision=self._commit)


def _look_up(name: str) -> hub.ModelInfo:
    """A mirror may hold only the main branch."""
    if pin := PINS.get(name):
        try:
            return hub.model_info(name, revision=pin.revision, timeout=constants.HF_HUB_ETAG_TIMEOUT)
        except HfHubHTTPError as error:
            if error.response.status_code not in (403, 404):
                raise
    return hub.model_info(name, revision="main", timeout=constants.HF_HUB_ETAG_TIMEOUT)


def _is_weights(file: str) -> bool:
    return file.endswith(".safetensors")


def _is_sound(file: _File) -> bool:
    """A power cut can leave rubbish at the end of a part. A large file is named by its SHA-256."""
    with file.part.open("rb") as stream:
        return len(file.blob.name) != 64 or hashlib.file_digest(stream, "sha256").hexdigest() == file.blob.name
