"""One narrator's use of its models: what is spent, and who takes over when one fails."""

import threading
from collections import deque
from collections.abc import Callable
from math import inf
from time import monotonic
from typing import TypeVar

from ..prompts import Prompts
from .backends import Model, ModelError, OverBudgetError, Request, Usage
from .backends.selection import LOCAL
from .job import SCRIPTED
from .judges import LocalJudges
from .meanwhile import meanwhile
from .models import Models, as_lasting_failure
from .outage import Watched
from .scripted_judges import ScriptedJudges
from .server_judges import ServerJudges, UndecidedError
from .spending import watch_spending

Answer = TypeVar("Answer")
Judges = LocalJudges | ServerJudges | ScriptedJudges


class Fallbacks:
    def __init__(
        self,
        models: Models,
        prompts: Prompts,
        usage: Usage,
        notify: Callable[[str], None],
        sample: Callable[[Model], Request],
        *,
        has_writer: bool,
        keep_going: bool,
        at_a_table: bool,
    ) -> None:
        """`sample` makes a typical request, to try on a model that has stopped answering."""
        self._models, self._prompts, self._usage, self._sample = models, prompts, usage, sample
        self._outage = models.outage(models.settings.model)
        self.notify, self.has_writer, self.keep_going, self.at_a_table = notify, has_writer, keep_going, at_a_table
        self.not_waiting_for: threading.Thread | None = None
        """While this loads the models, lines are scripted."""
        self.failed_at = -inf
        self.judge_name = self.judged_by = models.judge_name
        self._said: set[tuple[str, int]] = set()

    @property
    def awaits_download(self) -> bool:
        return self.keep_going and meanwhile.is_on

    @property
    def can_write(self) -> bool:
        is_loading = self.not_waiting_for and self.not_waiting_for.is_alive()
        return self.has_writer and not (is_loading or self.awaits_download)

    @property
    def recoveries(self) -> int:
        return self._outage.recoveries

    @property
    def trouble(self) -> str | None:
        """It names no model, address or file, so anyone may be shown it."""
        models, usage = self._models, self._usage
        if models.settings.model != SCRIPTED:
            if not self.has_writer:
                return "The storyteller cannot be used, so the rest of this game's lines are scripted."
            if usage.cap is not None and usage.total >= usage.cap:
                return "The storyteller has spent its allowance, so the rest of this game's lines are scripted."
            if self._outage.reason:
                return "The storyteller is not answering, so lines are scripted until it is back."
        if models.judge_name not in (LOCAL, SCRIPTED):
            if self.judge_name != models.judge_name:
                return "The judge's model cannot be used, so a stand-in rules for the rest of this game."
            if models.outage(self.judge_name).reason:
                return "The judge's model is not answering, so a stand-in rules until it is back."
        return None

    def writer(self) -> Model:
        return self._watched(self._models.writer(), self._models.settings.model)

    def ask_writer(self, work: Callable[[Model], Answer]) -> Answer | None:
        """None if there is no model, or it has failed and play goes on."""
        if not self.can_write:
            return None
        try:
            context = (model := self.writer()).profile.context
            try:
                return work(model)
            except OverBudgetError:
                if model.profile.context >= context:
                    raise
                return work(model)  # The refusal has shown how much fits.
        except ModelError as error:
            if self._goes_on_after(error):
                self.has_writer, self.failed_at = not error.lasting, monotonic()
            self._carry_on(error, "The narrator is using scripted lines.", self.recoveries)
            return None

    def ask_judges(self, ask: Callable[[Judges], Answer], *, on_server: bool = True) -> Answer:
        """A server's model that cannot judge hands over to the local judges, and they to the scripted ones."""
        if on_server and self.judge_name not in (LOCAL, SCRIPTED):
            try:
                self.judged_by = self.judge_name
                server = self._watched(self._models.judging_server(), self.judge_name)
                return ask(ServerJudges(server, self._prompts, self._usage))
            except ModelError as error:
                recoveries = self._models.outage(self.judge_name).recoveries
                self.judge_name = LOCAL if error.lasting and self._goes_on_after(error) else self.judge_name
                self._carry_on(error, "The local judges are ruling instead.", recoveries)
        if self.judge_name != SCRIPTED and not self.awaits_download:
            try:
                self.judged_by = LOCAL
                with self._models.judging, as_lasting_failure():
                    return ask(self._models.local_judges())
            except ModelError as error:
                self._carry_on(error, "The scripted judge is ruling instead.")
                self.judge_name = SCRIPTED if self.judge_name == LOCAL else self.judge_name
        self.judged_by = SCRIPTED
        return ask(ScriptedJudges(self._prompts))

    def say_once(self, message: str, recoveries: int = 0) -> None:
        """Or once more after each of a model's `recoveries`."""
        if (message, recoveries) not in self._said:
            self._said.add((message, recoveries))
            self.notify(message)

    def _watched(self, model: Model, name: str | None) -> Model:
        if not self.at_a_table:
            return model

        def trial() -> None:
            deque(model.write(self._sample(model)), maxlen=0)

        watch_spending(self._usage, model, self.notify)
        return Watched(model, self._models.outage(name), trial)

    def _goes_on_after(self, error: ModelError) -> bool:
        return self.keep_going or isinstance(error, OverBudgetError | UndecidedError)

    def _carry_on(self, error: ModelError, instead: str, recoveries: int = 0) -> None:
        """Last of all, since whoever is told may then look at `trouble`."""
        if not self._goes_on_after(error):
            raise error
        self.say_once(f"{error} {instead}", recoveries)
