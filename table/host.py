"""What a game brings to a table, whichever screen shows it: its AI seats, its pace and its advice."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from ..agents.names import for_rules
from ..core.errors import UnknownBotError, WizardkitError, unknown_name
from ..core.settings import load_settings
from ..games.interface import Decision, Event, Move, Setup
from ..games.spec import GameSpec
from ..narrator import SCRIPTED, Narrator, Usage
from ..prompts import Prompts
from .coaching import Coach
from .talk import Talk
from .world import World

if TYPE_CHECKING:
    from ..agents.bots import BotSpec
    from ..agents.interface import Agent

PERSON = "you"
DEFAULT_AI = "ai"
LANGUAGE_MODEL = "llm"

Narration = Mapping[str, Any] | None
"""Keywords for a table's `Narrator`, such as `base_url`, `style`, `lore` and `notify`."""


class Host:
    """Each table makes one, and it loads nothing until asked. As it stands, it seats bots and never pauses."""

    coach: ClassVar[type[Coach[Any]] | None] = None
    talk: ClassVar[type[Talk] | None] = None
    keeps_secrets: ClassVar[bool] = True
    """Whether people who share a screen must pass it between turns."""
    has_last_word: ClassVar[bool] = False
    """Whether people may take an AI's line back, to have it retold or to edit it."""
    has_story: ClassVar[bool] = False
    """Whether `wizardkit story` can make a keepsake of its saves."""
    skippable: ClassVar[tuple[str, ...]] = ()
    """The kinds of decision that a person may leave to the AI for a `stretch`."""
    detours: ClassVar[tuple[Move, ...]] = ()
    """The moves after which a seat comes back to the same question, and so to whatever it had half typed."""

    def __init__(
        self, spec: GameSpec, setup: Setup, seats: Sequence[str], model: str | None = None, narration: Narration = None
    ) -> None:
        self.spec, self.setup, self.watched, self.seed, self.model = spec, setup, PERSON in seats, setup.seed, model
        self.player: Callable[[int], str] = lambda seat: ""
        """The name of the person in a seat, at a table that knows its people's names."""
        self.usage = Usage()
        """Of every model at the table, so that they share one cap."""
        self.narration = {**(narration or {}), "usage": self.usage, "remember": True}
        self.prompts = Prompts(load_settings(prompts=self.narration.get("prompts")).prompts if self.talk else None)
        if self.talk:
            self.prompts.phrases(self.talk.lines_file)  # A broken file is refused before the game begins.

    def agents(self, seats: Sequence[str]) -> "dict[int, Agent]":
        """An AI for every seat that is not a person's. It is asked again whenever a seat changes hands."""
        return {seat: self.agent(name) for seat, name in enumerate(seats) if name != PERSON}

    def agent(self, name: str) -> "Agent":
        """The AI for a seat with that name."""
        default = "champion" if "champion" in self.spec.bots else "random"
        try:
            return self.seated(self._for_rules(default if name == DEFAULT_AI else name))
        except UnknownBotError as error:
            raise WizardkitError(f"{error} A seat can also be {PERSON} or {DEFAULT_AI}.") from error

    def seated(self, bot: "BotSpec") -> "Agent":
        from ..agents.bots import BotAgent

        return BotAgent(self.spec.name, bot, model=self.model, **self.narration)

    def adviser(self) -> "Agent":
        """Who gives people ideas, and plays what they skip."""
        from ..agents.bots import sure_champion

        if "champion" not in self.spec.bots:
            return self.agent(DEFAULT_AI)
        return self.seated(sure_champion(self.spec.name, self._for_rules("champion")))

    def _for_rules(self, bot: str) -> str:
        return for_rules(self.spec.name, bot, self.setup.options)

    def allows_undo(self, people: Collection[int]) -> bool:
        """Only alone: with company, going back would use what the others have since shown."""
        return len(people) == 1

    def has_ideas(self, decision: Decision) -> bool:
        """Whether a person may ask the adviser."""
        return "champion" in self.spec.bots and not decision.prose

    def starts_with_idea(self, decision: Decision) -> bool:
        """Whether a person is shown the adviser's draft without asking for it."""
        return False

    def needs_model(self, view: Any, decision: Decision) -> bool:
        """Whether an AI's answer may be slow, and must wait its turn for a model that tables share."""
        return decision.prose

    def pauses_after(self, event: Event, people: Collection[int]) -> bool:
        """Whether people get a chance to answer this part of an AI's move before an AI speaks again."""
        return False

    def time_limit(self, view: Any, decision: Decision) -> float | None:
        """The seconds that a person has to answer, if a timer is running."""
        return None

    def stretch(self, view: Any, kind: str) -> object:
        """What the decisions that are skipped together have in common. One with None is asked, and ends no skip."""
        return kind

    def routine_move(self, view: Any, decision: Decision) -> Move | None:
        """A skipped decision's move, if it needs no adviser."""
        return None

    def rules(self) -> str:
        """In Markdown, as this table plays them, and then a list of its house rules."""
        chosen = self.setup.options
        rules = self.spec.rules_text(chosen) or f"{self.spec.title} has no written rules."
        changes = "".join(
            f"\n- {each.name.replace('_', ' ')}: {each.in_words(chosen[each.name])}"
            for each in self.spec.described_options()
            if not each.main and chosen.get(each.name, each.default) != each.default
        )
        return rules + (f"\n## Changed for this game\n{changes}" if changes else "")

    @property
    def world(self) -> World:
        if not self.spec.narrated:
            return World()
        return World(lore=self.narrator.lore, language=self.narrator.settings.language)

    @property
    def trouble(self) -> str | None:
        """A sentence that every screen shows, for as long as a model is failing this table."""
        return self.narrator.trouble if self.spec.narrated else None

    @cached_property
    def narrator(self) -> Narrator:
        """The table's one narrator. If its model fails, play goes on with scripted lines."""
        narrator = Narrator(self.model, seed=self.seed, keep_going=True, **self.narration)
        narrator.check_language()
        return narrator


class StoryHost(Host, ABC):
    """For a game of words. An AI keeps nothing between moves, so one plays every seat of the same name."""

    model_choices: ClassVar[tuple[str, ...]]
    """The kinds of decision, besides prose, that a model may be asked to make."""

    @abstractmethod
    def new_player(self, narrator: Narrator, *, any_model_chooses: bool) -> "Agent": ...

    def agents(self, seats: Sequence[str]) -> "dict[int, Agent]":
        for name in seats:
            if name not in (known := (PERSON, DEFAULT_AI, LANGUAGE_MODEL, "llm@MODEL")) and not name.startswith("llm@"):
                raise unknown_name(f"seat for {self.spec.title}", name, known)
        self._any_llm = any(name.startswith(LANGUAGE_MODEL) for name in seats)
        return super().agents(seats)

    def agent(self, name: str) -> "Agent":
        if name not in self._players:
            narrator = self.narrator if name == DEFAULT_AI else self._narrator_for_llm(name.partition("@")[2])
            self._players[name] = self.new_player(narrator, any_model_chooses=name != DEFAULT_AI)
        return self._players[name]

    def needs_model(self, view: Any, decision: Decision) -> bool:
        may_choose = self._any_llm or self.narrator.models.may_be_capable
        return decision.prose or (may_choose and decision.kind in self.model_choices)

    @cached_property
    def _players(self) -> "dict[str, Agent]":
        return {}

    def _narrator_for_llm(self, model: str) -> Narrator:
        narrator = self.narrator.with_model(model, seed=self.seed) if model else self.narrator
        narrator.check_language()
        if narrator.settings.model == SCRIPTED:
            narrator.say_once("scripted is no model, so the llm seat is played by the code's tactics.")
        return narrator


def default_seats(spec: GameSpec) -> list[str]:
    return [PERSON, *[DEFAULT_AI] * (spec.usual_seats - 1)]


def people_in(seats: Sequence[str]) -> list[int]:
    return [seat for seat, name in enumerate(seats) if name == PERSON]
