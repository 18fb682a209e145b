"""What every back end takes and gives."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from ...core import WizardkitError
from ...prompts import Message
from .profile import Profile


class ModelError(WizardkitError):
    """A model could not be loaded or did not answer. Trying again cannot mend a `lasting` one."""

    def __init__(self, message: str, *, lasting: bool = False) -> None:
        super().__init__(message)
        self.lasting = lasting


class UnavailableError(ModelError):
    """The server is down, stuck or turning everyone away, so another request now would fare no better."""


class OverBudgetError(ModelError):
    """The prompt does not fit the model, or the token cap is spent. Play goes on with scripted lines."""


@dataclass
class Usage:
    """Tokens so far. A local model counts only those that it did not have cached."""

    read: int = 0
    written: int = 0
    cap: int | None = None
    reported: int = field(default=0, repr=False, compare=False)
    """How far the notices about spending have got."""

    def __str__(self) -> str:
        return f"{self.total:,}{f' of {self.cap:,}' if self.cap else ''} tokens"

    @property
    def total(self) -> int:
        return self.read + self.written

    def check_cap(self) -> None:
        if self.cap is not None and self.total >= self.cap:
            raise OverBudgetError(f"The cap of {self.cap:,} tokens is spent.")


@dataclass(frozen=True)
class Request:
    """All the messages but the last are the job's fixed prefix, which local models cache."""

    messages: Sequence[Message]
    opening: str = ""
    max_tokens: int = 120
    temperature: float = 0.7
    seed: int = 0
    avoid: frozenset[str] = frozenset()
    """Words that a local model is steered away from."""
    speakers: Sequence[str] = ()
    """The names that the messages show as `Name: text`, by which a reply that runs on is cut."""
    watched: bool = False
    """Somebody is reading along, so a server is asked to stream."""
    may_think: bool = False
    """A reasoning model on a server is left to reason, for an answer that is worth the wait."""
    usage: Usage = field(default_factory=Usage)
    likelihoods: list[float] = field(default_factory=list, compare=False)
    """A local model adds the log-probability of each token that it writes."""


class Model(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def profile(self) -> Profile:
        """A server's is replaced as more is learned of it, so read it afresh."""

    def prepare(self, messages: Sequence[Message]) -> None:
        """Read ahead, so that a request that starts the same way is answered sooner."""

    def write(self, request: Request) -> Generator[str, None, None]:
        """Yield the whole reply so far, without the opening, each time it grows."""

    def choose(self, request: Request, options: Sequence[str]) -> str | None:
        """One of `options`, or None if the model will not pick one."""
