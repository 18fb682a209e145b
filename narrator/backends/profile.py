"""What differs between models, as frozen data."""

from dataclasses import dataclass
from typing import Literal

Level = Literal["small", "plain", "capable"]
Reasoning = Literal["unknown", "none", "marked", "unopened"]

# SmolLM3-3B's whole lines are fluent, but lose blind to the same model within outlines.
CAPABLE_PARAMETERS = 6e9
ROOMY_CONTEXT = 8192


@dataclass(frozen=True)
class Profile:
    level: Level = "capable"
    """`small` gets examples and outlines, `plain` only examples, and `capable` the whole transcript."""
    context: int = ROOMY_CONTEXT
    """In tokens, for the prompt and the reply together."""
    prefill: bool = False
    """It goes on from a request's `opening`."""
    remote: bool = False
    paid: bool = False
    """Its tokens may cost money."""
    parameters: float | None = None
    reasoning: Reasoning = "unknown"
    """`marked` reasoning is hidden, kept apart or in tags. `unopened` looks like an answer until its closing tag."""
    hushed_by: frozenset[str] = frozenset()
    """The parameters of a request that ask it not to think."""
    rejects: frozenset[str] = frozenset()
    """Parameters, `parameter=value` for one value of one, and `system` for a system turn."""
    greedy: bool = False
    """It ignores the temperature unless it is asked to sample."""

    @property
    def capable(self) -> bool:
        return self.level == "capable"

    @property
    def large(self) -> bool:
        """Capable, and not only because a setting says so."""
        return self.capable and level_for("auto", self.parameters) == "capable"

    @property
    def reasons(self) -> bool:
        return self.reasoning in ("marked", "unopened")

    @property
    def outlined(self) -> bool:
        return self.level == "small" and self.prefill


def level_for(setting: Level | Literal["auto"], parameters: float | None) -> Level:
    """A model that hides its size is a hosted one, and those are large."""
    if setting != "auto":
        return setting
    return "small" if parameters is not None and parameters < CAPABLE_PARAMETERS else "capable"
