"""The models behind a narrator, each loaded once, when first needed."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from ..core import WizardkitError
from ..core.settings import Settings
from .backends import Model, ModelError
from .backends.function import FunctionModel, TextFunction
from .backends.profile import level_for
from .backends.selection import LOCAL, SERVER_PREFIX, open_writer
from .backends.writers import default_writer_called
from .downloads import switch_off_telemetry
from .job import SCRIPTED
from .judges import LocalJudges, screen_text
from .judges.ruling import Form
from .outage import Outage

if TYPE_CHECKING:
    from .backends.server import Server


class Models:
    """Several narrators can share one of these, from any threads."""

    def __init__(self, settings: Settings, notify: Callable[[str], None], function: TextFunction | None = None) -> None:
        """With a `function`, that is the model, and `settings` has only its name."""
        self.settings = settings
        self.notify = notify
        self._writer: Model | None = None
        self.judge_name = judge_name(settings)
        if function is not None:
            self._writer = FunctionModel(function, level_for(settings.profile, None))
            self.judge_name = self.judge_name if settings.judge_model else self._writer.name
        if SERVER_PREFIX in (settings.model, settings.judge_model):
            raise WizardkitError("Put the model's name after openai:, as in openai:llama3.2.")
        self._server: Server | None = None
        self._judges, self._judges_are_loaded = LocalJudges(notify), False
        self._screen_is_partial = False
        self._outages: dict[str, Outage] = {}
        self._loading_writer = threading.Lock()
        self.judging = threading.RLock()
        """Held while the local judges are in use."""

    def with_settings(self, settings: Settings, function: TextFunction | None = None) -> "Models":
        """Another writer beside the same local judges."""
        other = Models(settings, self.notify, function)
        other._judges, other.judging, other._outages = self._judges, self.judging, self._outages
        return other

    @property
    def may_be_capable(self) -> bool:
        """Without loading anything: the default models are known to be small."""
        model, profile = self.settings.model or LOCAL, self.settings.profile
        is_small = model == LOCAL or default_writer_called(model)
        return model != SCRIPTED and (profile == "capable" or (profile == "auto" and not is_small))

    def writer(self) -> Model:
        with self._loading_writer, as_lasting_failure():
            self._writer = self._writer or open_writer(self.settings, self.notify)
            return self._writer

    def outage(self, name: str | None) -> Outage:
        """Of the model with that name in the settings."""
        name = name or LOCAL
        return self._outages.setdefault(name, Outage(name, self.notify))

    def judging_server(self) -> Model:
        if self.judge_name == self.settings.model:
            return self.writer()
        from .backends.server import Server

        self._server = self._server or Server(self.judge_name.removeprefix(SERVER_PREFIX), self.settings, self.notify)
        return self._server

    def local_judges(self) -> LocalJudges:
        with self.judging, as_lasting_failure():
            if not self._judges_are_loaded:
                switch_off_telemetry()
                self._judges.load()
                self._judges_are_loaded = True
            return self._judges

    def allows(self, text: str) -> bool:
        """The full screen, or its word lists alone if its model cannot be had."""
        if not self._screen_is_partial:
            try:
                with self.judging:
                    return self.local_judges().allows(text)
            except ModelError as error:
                self._screen_is_partial = True
                self.notify(f"The screen is using only its word lists. {error}")
        return screen_text(text)

    def form(self, card: str) -> Form:
        """Without the judges, a card is taken for something said, since any words can be quoted."""
        if not self._screen_is_partial:
            with suppress(ModelError), self.judging:
                return self.local_judges().form(card)
        return "saying"

    def likeness(self, text: str, others: Sequence[str]) -> list[float]:
        """How near in meaning each of `others` is to `text`. Empty if the screen's model cannot be had."""
        if not self._screen_is_partial:
            with suppress(ModelError), self.judging:
                return self.local_judges().likeness(text, others)
        return []


@contextmanager
def as_lasting_failure() -> Iterator[None]:
    """A model that cannot be loaded now, for want of a network or a disk, is not worth trying for every line."""
    try:
        yield
    except WizardkitError as error:
        raise ModelError(str(error), lasting=True) from error


def screen_name(settings: Settings) -> str:
    """The local judges screen every line, unless no model is in use at all."""
    return SCRIPTED if settings.model == judge_name(settings) == SCRIPTED else LOCAL


def judge_name(settings: Settings) -> str:
    """Unless another is named, a server's model judges for itself, and so does `scripted`."""
    name = settings.judge_model or settings.model or LOCAL
    if name in (LOCAL, SCRIPTED) or name.startswith(SERVER_PREFIX):
        return name
    if settings.judge_model:
        raise WizardkitError(f"Unknown judge model {name[:80]!r}. Choose from: local, scripted, openai:NAME.")
    return LOCAL
