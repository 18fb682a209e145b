"""A model that has stopped answering: nobody waits for it again until it has written a line in the background."""

import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic

from ..core import WizardkitError
from ..prompts import Message
from .backends import Model, ModelError, OverBudgetError, Profile, Request, UnavailableError

_FIRST_PAUSE, _LONGEST_PAUSE = 1.0, 8.0
# A model may manage the trial and still be too slow for the table. Each time in a row, it is left for longer.
_RELAPSE_FACTOR, _LONGEST_REST = 8, 600.0
# Trials may cost money, so they stop when nobody is playing.
_IDLE_SECONDS = 3600

Trial = Callable[[], None]
"""Has the model write a line. It raises `ModelError` if it does not."""


class Outage:
    """How one model is faring, for every table that shares it."""

    def __init__(self, name: str, notify: Callable[[str], None]) -> None:
        self._name, self._notify = name, notify
        self.reason: str | None = None
        """Why the model last failed, until it answers."""
        self.recoveries = 0
        self._trial: Trial | None = None
        self._is_trying = self._has_answered = False
        self._rest, self._wanted_at = _FIRST_PAUSE, monotonic()
        self._changed = threading.Condition()

    @contextmanager
    def asking(self, trial: Trial, *, remote: bool) -> Iterator[None]:
        """Around one request. While the model is away, it fails at once."""
        with self._changed:
            self._wanted_at = monotonic()
            if self._trial:
                self._start_trying(0)
                raise UnavailableError(self.reason or "")
        try:
            yield
        except OverBudgetError:
            raise
        except ModelError as error:
            # A server that is restarting may deny that it has the model. One that has never had it is believed.
            if isinstance(error, UnavailableError) or (remote and error.lasting and self._has_answered):
                raise UnavailableError(self._begin(str(error), trial)) from None
            if not error.lasting:
                self.reason = str(error)
            raise
        except GeneratorExit:  # The caller has heard enough.
            self._answered()
            raise
        self._answered()

    def end(self) -> None:
        with self._changed:
            was_on, self.reason, self._trial = self.reason is not None, None, None
            self.recoveries += was_on
            self._changed.notify_all()
        if was_on:
            self._notify(f"{self._name} is answering again, and takes over from the next line.")

    def _answered(self) -> None:
        self._has_answered, self._rest = True, _FIRST_PAUSE
        self.end()

    def _begin(self, reason: str, trial: Trial) -> str:
        """Requests that were already on their way fail too, and are given the first one's reason."""
        with self._changed:
            if not self._trial:
                self.reason, self._trial = reason, trial
                self._start_trying(self._rest)
                self._rest = min(self._rest * _RELAPSE_FACTOR, _LONGEST_REST)
            return self.reason or reason

    def _start_trying(self, pause: float) -> None:
        if not self._is_trying:
            self._is_trying = True
            # Not `in_background`, whose threads are waited for at exit.
            threading.Thread(target=self._keep_trying, args=[pause], name="wizardkit-outage", daemon=True).start()

    def _keep_trying(self, pause: float) -> None:
        while trial := self._next_trial(pause):
            try:
                trial()
            except WizardkitError as error:
                # Any other complaint is about the trial itself, and costs the table no wait.
                if isinstance(error, UnavailableError) or (isinstance(error, ModelError) and error.lasting):
                    pause = min(max(2 * pause, _FIRST_PAUSE), _LONGEST_PAUSE)
                    continue
            self.end()

    def _next_trial(self, pause: float) -> Trial | None:
        with self._changed:
            self._changed.wait_for(lambda: not self._trial, pause)
            self._is_trying = bool(self._trial) and monotonic() - self._wanted_at < _IDLE_SECONDS
            return self._trial if self._is_trying else None


class Watched:
    """A model whose every request goes through its `Outage`."""

    def __init__(self, model: Model, outage: Outage, trial: Trial) -> None:
        self._model, self._outage, self._trial = model, outage, trial

    @property
    def name(self) -> str:
        return self._model.name

    @property
    def profile(self) -> Profile:
        return self._model.profile

    def prepare(self, messages: Sequence[Message]) -> None:
        self._model.prepare(messages)

    def write(self, request: Request) -> Generator[str, None, None]:
        with self._outage.asking(self._trial, remote=self.profile.remote):
            yield from self._model.write(request)

    def choose(self, request: Request, options: Sequence[str]) -> str | None:
        with self._outage.asking(self._trial, remote=self.profile.remote):
            return self._model.choose(request, options)
