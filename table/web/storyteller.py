"""The one model that every table shares, and the queue for it."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Condition
from typing import Any

from ...core.errors import WizardkitError
from ...narrator import SCRIPTED, Narrator
from ...narrator.judges import without_names

Notify = Callable[[str], None]


class Storyteller:
    def __init__(
        self,
        model: str | None,
        notify: Notify,
        *,
        lore: Sequence[str] = (),
        language: str | None = None,
        **settings: Any,
    ) -> None:
        """`settings` are further keywords for `Narrator`. Nothing is loaded until a table needs it."""
        self.model, self._settings = model, settings
        self.listeners = [notify]
        """Told of downloads and failures."""
        self._narrator = Narrator(model, keep_going=True, notify=self.notify, language=language, **settings)
        self._lore, self._language = list(lore), language
        self._line: deque[object] = deque()
        self._moved = Condition()

    @property
    def scripted(self) -> bool:
        return self._narrator.settings.model == SCRIPTED

    @property
    def narration(self) -> dict[str, Any]:
        """For a `Table`, whose narrator then has its own memory and these models."""
        return {**self._settings, "notify": self.notify, "models": self._narrator.models}

    def world(self, lore: Sequence[str], language: str) -> dict[str, Any]:
        """For a new `Table`: what its host typed, with what the server was started with. A save has its own."""
        return {"lore": list(dict.fromkeys([*self._lore, *lore])), "language": language or self._language}

    def judge(self) -> Narrator:
        """For work that belongs to no table."""
        return self._narrator.for_table()

    def notify(self, message: str) -> None:
        for listener in self.listeners:
            listener(message)

    def check_typed(self, texts: list[str], names: list[str]) -> None:
        """`names` are those of the people at the table, and of anyone who asks for a seat."""
        if not all(self._narrator.screen(without_names(text, names)) for text in texts):
            raise WizardkitError("The host has typed text screened, and that did not pass. Try other words.")

    @contextmanager
    def turn(self) -> Iterator[None]:
        """First come, first served, for a whole line. A lock alone would let one busy table starve the rest."""
        place = object()
        with self._moved:
            self._line.append(place)
            self._moved.wait_for(lambda: self._line[0] is place)
        try:
            yield
        finally:
            with self._moved:
                self._line.popleft()
                self._moved.notify_all()
