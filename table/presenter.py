"""A game's way of talking to people in a terminal."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, ClassVar, Generic

from rich.console import RenderableType
from rich.text import Text

from .. import games
from ..games.interface import Decision, Event, Move, Setup, ViewT
from .host import people_in
from .layout import credited, indented, plain


@dataclass(frozen=True)
class Aside:
    """An answer to a typed line that is not a move, such as a card's description."""

    reply: RenderableType


@dataclass(frozen=True)
class AskForIdea:
    """An answer to a typed line that asks the AI to suggest the move: a `draft` of prose, or else a `hint`."""

    wish: Any = None
    """For an `Adviser`."""


class Presenter(ABC, Generic[ViewT]):
    """Turns events and views into text, and typed lines into moves. It never sees the game itself."""

    game: ClassVar[str]
    help: str
    keeps_secrets: ClassVar[bool] = True
    """Whether the screen must be cleared when the keyboard is passed from one person to another."""
    has_prose: ClassVar[bool] = False
    """Whether the game has lines said aloud."""
    has_last_word: ClassVar[bool] = False
    """Whether people may take an AI's line back, with retell, edit and mine."""
    plays_to_the_room: ClassVar[bool] = False
    """Whether people who share a keyboard all watch the screen between their secret turns."""
    skippable: ClassVar[tuple[str, ...]] = ()
    """The kinds of decision that a person may leave to the AI with `skip`, until they have one of another kind."""

    def __init__(self, setup: Setup, seats: Sequence[str]) -> None:
        self.setup = setup
        self.seats = list(seats)

    @property
    def people(self) -> Collection[int]:
        return people_in(self.seats)

    @abstractmethod
    def name(self, seat: int) -> str: ...

    @abstractmethod
    def tell(self, event: Event) -> RenderableType | None:
        """Called once for each event, in order. A replay has nothing else to go on."""

    @abstractmethod
    def show(self, view: ViewT, decision: Decision) -> RenderableType:
        """What a person needs in order to decide, ending with the question."""

    @abstractmethod
    def read(self, line: str, view: ViewT, decision: Decision) -> Move | Aside | AskForIdea:
        """The move that `line` means. One that means nothing raises `IllegalMoveError`, and is asked for again."""

    def rules(self) -> str:
        """The rules in Markdown."""
        rules = (files(games) / self.game / "rules.md").read_text(encoding="utf-8")
        changes = "".join(f"\n- {name.replace('_', ' ')}: {value}" for name, value in self.changed_rules().items())
        return rules + (f"\n## Changed for this game\n{changes}" if changes else "")

    def changed_rules(self) -> Mapping[str, Any]:
        """The options that make this game differ from its rules page."""
        return {}

    def already_chosen(self, view: ViewT, decision: Decision) -> Move | None:
        """The next move, if an earlier line held several."""
        return None

    def command(self, line: str, view: ViewT) -> Move | Aside | None:
        """What `line` means if it is one of the game's commands for any moment, such as a look at the score."""
        return None

    def words(self, move: Move) -> str:
        """A prose move's text, for a person to edit."""
        return str(move["text"])

    def draft(self, move: Move) -> RenderableType:
        """A prose move that has been suggested and not yet made."""
        return indented(credited(plain(move["text"], "italic"), by=move["by"]))

    def hint(self, view: ViewT, decision: Decision, move: Move) -> RenderableType:
        """Any other move that has been suggested, for the person to type."""
        return Text(str(move))

    def starts_with_idea(self, decision: Decision) -> bool:
        """Whether a person is shown the AI's draft without asking for it."""
        return False

    def pauses_after(self, event: Event) -> bool:
        """Whether people get a chance to answer this part of an AI's move before an AI speaks again."""
        return False

    def time_limit(self, view: ViewT, decision: Decision) -> float | None:
        """The seconds that a person has to answer, if a timer is running."""
        return None

    def out_of_time(self, line: str, view: ViewT, decision: Decision) -> Move:
        """The move that is made when the timer runs out with `line` typed."""
        return decision.options[0]
