"""One narrator's use of its models: what is spent, and who takes over when one fails."""

import threading
from collections.abc import Callable
from math import inf
from time import monotonic
from typing import TypeVar

from ..prompts import Prompts
from .backends import Model, ModelError, OverBudgetError, Usage
from .backends.selection import LOCAL, SERVER_PREFIX
from .job import SCRIPTED
from .judges import LocalJudges
from .meanwhile import meanwhile
from .models import Models, as_lasting_failure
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
        *,
        has_writer: bool,
        keep_going: bool,
        at_a_table: bool,
    ) -> None:
        self._models, self._prompts, self._usage = models, prompts, usage
        self.notify, self.has_writer, self.keep_going, self.at_a_table = notify, has_writer, keep_going, at_a_table
        self.not_waiting_for: threading.Thread | None = None
        """While this loads the models, lines are scripted."""
        self.failed_at = -inf
        self.judge_name = self.judged_by = models.judge_name
        self._said: set[str] = set()

    @property
    def awaits_download(self) -> bool:
        return self.keep_going and meanwhile.is_on

    @property
    def can_write(self) -> bool:
        is_loading = self.not_waiting_for and self.not_waiting_for.is_alive()
        return self.has_writer and not (is_loading or self.awaits_download)

    def watched(self, model: Model) -> Model:
        if self.at_a_table:
            watch_spending(self._usage, model, self.notify)
        return model

    def ask_writer(self, work: Callable[[Model], Answer]) -> Answer | None:
        """None if there is no model, or it has failed and play goes on."""
        if not self.can_write:
            return None
        try:
            context = (model := self.watched(self._models.writer())).profile.context
            try:
                return work(model)
            except OverBudgetError:
                if model.profile.context >= context:
                    raise
                return work(model)  # The refusal has shown how much fits.
        except ModelError as error:
            self._carry_on(error, "The narrator is using scripted lines.")
            self.has_writer, self.failed_at = not error.lasting, monotonic()
            return None

    def ask_judges(self, ask: Callable[[Judges], Answer], *, on_server: bool = True) -> Answer:
        """A server's model that cannot judge hands over to the local judges, and they to the scripted ones."""
        if on_server and self.judge_name.startswith(SERVER_PREFIX):
            try:
                self.judged_by = self.judge_name
                return ask(ServerJudges(self.watched(self._models.judging_server()), self._prompts, self._usage))
            except ModelError as error:
                self._carry_on(error, "The local judges are ruling instead.")
                self.judge_name = LOCAL if error.lasting else self.judge_name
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

    def say_once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self.notify(message)

    def _carry_on(self, error: ModelError, instead: str) -> None:
        if not (self.keep_going or isinstance(error, OverBudgetError | UndecidedError)):
            raise error
        self.say_once(f"{error} {instead}")
