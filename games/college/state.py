"""Everything that changes during a game. Cards are their numbers in the set. Nothing here grows without limit."""

from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from .cards import Symbol

NOBODY = -1
Standing = Literal["enrolled", "expelled", "dead"]


class Step(NamedTuple):
    """Something still to do: a question for a seat, or a piece of the rules' own work."""

    kind: str
    seat: int = NOBODY


class Disc(NamedTuple):
    colour: str
    symbol: Symbol


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Pile(Record):
    deck: list[int] = []
    discards: list[int] = []


class Wizard(Record):
    name: str = ""
    face: int | None = None
    colours: list[str] = []
    spells: list[int] = []
    items: list[int] = []
    typed_spells: list[str] = []
    """Spells from the boxed game, known by name alone."""
    discs: list[Disc] = []
    standing: Standing = "enrolled"
    staying: bool = False
    """Whether the player keeps this character for the next year."""
    lately: list[str] = []
    """The cards used most recently, the latest last."""
    mishaps: list[tuple[str, Symbol]] = []
    """The latest miscasts and overcasts, by card, so that a Resolver need not tell the same joke again."""


class Objective(Record):
    text: str
    met: bool = False


class Change(Record):
    """What one spell did."""

    caster: int
    symbol: Symbol
    cards: list[str]
    target: str
    text: str


class Scene(Record):
    """The event in play, and what the story has made of it."""

    card: int | None = None
    major: bool = True
    title: str
    text: str
    place: str = ""
    objectives: list[Objective] = []
    cast: list[str] = []
    """The people and things that are there to be hit."""
    newcomers: list[str] = []
    """Those of them that the players brought in."""
    details: list[str] = []
    changes: list[Change] = []
    twists_used: list[int] = []
    round: int = 0
    rounds: int = 1
    last_resolver: int = NOBODY
    spoken: int = 0
    """How many lines the details, or the Aftermath, have had so far."""

    @property
    def standing(self) -> list[int]:
        """The numbers of the objectives that are not met."""
        return [number for number, objective in enumerate(self.objectives) if not objective.met]


class Turn(Record):
    caster: int
    text: str = ""
    cards: list[str] = []
    target: str = ""
    objective: int | None = None
    plain: bool = False
    """The spell is no more than its first card used on its target, so the card's own phrases describe it."""
    groundwork: bool = False
    """The Caster has said that it is only a first step."""
    wild: int | None = None
    """The Spell drawn by a random incantation."""
    disc: Disc | None = None
    told: str = ""
    """What the Resolver said."""
    verdict: int | Literal["none"] | None = None
    """The objective that those words say is met, if the script wrote them."""
    proposed: bool = False
    """Whether the table has already been asked, this turn, to end the event."""


class State(Record):
    agenda: list[Step] = []
    shuffles: int = 0
    """With the seed, this is the random generator's state."""
    year: int = 0
    term: int = 0
    reader: int = 0
    wizards: list[Wizard]
    spells: Pile = Pile()
    items: Pile = Pile()
    majors: list[int] = []
    """Face down, in the order that they will be played. So are the Minor Events."""
    minors: list[int] = []
    played: list[int] = []
    """The events so far."""
    bag: list[Disc] = []
    offer: list[int] = []
    """The cards that a player has drawn and is choosing from."""
    visited: list[str] = []
    """Where this Term's events took place."""
    scene: Scene | None = None
    turn: Turn | None = None
    ballots: dict[int, int] = {}
    """Sealed answers, by seat."""
    lines: dict[str, int] = {}
    """How many lines of each kind have been spoken, which lets an AI seat vary its own without a memory."""
