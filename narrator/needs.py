"""What must be downloaded before a narrator can work, and what its user has said to that."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..core import WizardkitError
from ..core.files import write_atomically
from ..core.paths import config_folder
from ..core.settings import Settings
from .backends.selection import LOCAL, SERVER_PREFIX, local_name, make_ready, ready_folder, runtime_for
from .backends.writers import has_onnx
from .downloads import cached_model, download_size, fetch_model
from .job import SCRIPTED
from .judges.readers import INFERENCE_MODEL, JUDGES_MODELS
from .models import judge_name, screen_name

Use = Literal["lines", "rulings", "screen"]


@dataclass(frozen=True)
class Needs:
    settings: Settings
    writer: str | None
    """The local one, if one is used."""
    judges: list[str]
    """Those that are missing. The judge of objectives is fetched when a game first asks for it."""

    @classmethod
    def of(cls, settings: Settings, use: Use = "lines") -> "Needs":
        writes = use == "lines" and settings.model != SCRIPTED and not (settings.model or "").startswith(SERVER_PREFIX)
        judged = (judge_name if use == "rulings" else screen_name)(settings) == LOCAL
        judges = [name for name in JUDGES_MODELS if judged and name != INFERENCE_MODEL and not cached_model(name)]
        return cls(settings, local_name(settings) if writes else None, judges)

    def downloads(self) -> dict[str, float]:
        """Their sizes, by name."""
        name = self.writer
        writers = [name] if name and not (cached_model(name) or self.writer_is_ready()) else []
        return {name: download_size(name) for name in (*writers, *self.judges)}

    def writer_is_ready(self) -> bool:
        name, setting = self.writer, self.settings.runtime
        # The first test spares most games the time to look for a GPU.
        if not name or (setting != "transformers" and has_onnx() and ready_folder(name, "onnx")):
            return True
        return bool(ready_folder(name, runtime_for(name, setting)))

    def meet(self, notify: Callable[[str], None]) -> None:
        for name in self.judges:
            fetch_model(name, notify)
        if self.writer:
            make_ready(self.writer, self.settings.runtime, notify)


def answers() -> dict[str, bool]:
    """Whether each model that has been asked about may be downloaded. A damaged file only means asking again."""
    try:
        return dict(json.loads(_answers_file().read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def remember(names: Iterable[str], agreed: bool) -> None:
    with suppress(WizardkitError):  # A read-only folder must not stop the game.
        write_atomically(_answers_file(), json.dumps(answers() | dict.fromkeys(names, agreed), indent=2))


def _answers_file() -> Path:
    return config_folder() / "downloads.json"
