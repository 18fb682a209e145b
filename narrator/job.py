"""What a writing job asks for, and what comes back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from .transcript import Transcript

SCRIPTED = "scripted"
CLAUSE_END = r"[;:(]|, (?:and|but|so|only|which|where|while|yet|each)\b| ?[—–]| - "


@dataclass(frozen=True)
class Line:
    text: str
    author: str
    """The name of the model that wrote it, or "scripted"."""
    rejected: tuple[str, ...] = ()
    """Why each earlier draft was thrown away."""
    model_share: float = 0.0
    """The share of its words that the model chose. The rest are an outline's or the script's."""
    own_words: str = field(default="", repr=False, compare=False)
    """Those that the model chose."""

    @property
    def scripted(self) -> bool:
        return self.author == SCRIPTED

    def __str__(self) -> str:
        return self.text


class Critic(Protocol):
    """What a job can consult while its line is being written."""

    def choose(self, job: "Job", options: Sequence[str], *, temperature: float = 0.0, opening: str = "") -> str | None:
        """As `Narrator.choose`."""

    def likeness(self, text: str, others: Sequence[str]) -> list[float]:
        """How near in meaning each of `others` is to `text`, up to 1. Empty if that cannot be known."""


@dataclass(frozen=True)
class Blank:
    """A gap in an outline that the model fills."""

    until: str | None = None
    """A pattern at which to stop early. With one, the blank has no closing punctuation; without, it ends a sentence."""
    temperature: float = 0.7
    max_tokens: int = 40
    avoid: frozenset[str] = frozenset()
    accepts: Callable[[str, Mapping[str, str]], bool] | None = None
    """Given the model's words and the earlier blanks' by name. Refused words are drawn again, which is cheap."""
    restates: bool = False
    """It retells a player's words, so it may repeat itself or an earlier line, and is cut short if it runs on."""
    composed: Callable[[Critic, Mapping[str, str]], tuple[str, str]] | None = None
    """Fills the blank by code instead, given the earlier ones. It returns the words, and any that the model chose."""


@dataclass(frozen=True)
class Draft:
    text: str
    blanks: Mapping[str, str] = field(default_factory=dict)
    """What the model put in each blank, if it followed an outline."""

    @property
    def own_words(self) -> str:
        return " ".join(filter(None, self.blanks.values())) if self.blanks else self.text

    @property
    def model_share(self) -> float:
        return min(len(self.own_words.split()) / len(self.text.split()), 1.0)


@dataclass(frozen=True)
class Candidate:
    """One way for a line to go on."""

    blanks: Mapping[str, str]
    earlier_blanks: Mapping[str, str]
    likelihoods: Sequence[float]
    """The log-probability of each of the model's tokens, where that is known."""
    heard_before: float
    """The share of the model's wording that the table knows already."""


Ranker = Callable[[Candidate, Critic], float]
"""Scores a candidate. One that gets 0 or more is good enough, so no more are written. Minus infinity is never kept."""

Check = Callable[[Draft], str | None]
"""Says what is wrong with a draft, or returns None."""


@dataclass(frozen=True)
class Job:
    """One line to write or one choice to make, from the files NAME.jinja and NAME.toml in prompts/.

    `facts` fill the template and the {placeholders} of the phrases. `sections` picks tables of the phrases.
    An outline's blanks are [sentence], [clause] and whichever `blanks` names.
    """

    name: str
    facts: Mapping[str, Any] = field(default_factory=dict)
    sections: Sequence[str] = ()
    checks: Sequence[Check] = ()
    blanks: Mapping[str, Blank] = field(default_factory=dict)
    sentences: int = 3
    """The most that a model without an outline may write."""
    names: Sequence[str] = ()
    """The players whom the line may mention. The screen takes these for names, however they are spelt."""
    english_checks: Sequence[Check] = ()
    """These go by English words, so they are left out when the table has another language."""
    transcript: Transcript | None = None
    stand_in: str | None = None
    """The scripted line, for a job that makes its own."""
    rankers: Mapping[str, Ranker] = field(default_factory=dict)
    """For each list whose phrases compete."""
    seed: int | None = None
    """With one, the answer depends on nothing that the narrator did before, and any thread may ask for it."""

    def invented(self, draft: Draft) -> str:
        """The part of `draft` that the model made up."""
        made_up = (text for name, text in draft.blanks.items() if not self.blanks.get(name, Blank()).restates)
        return " ".join(made_up) if draft.blanks else draft.text
