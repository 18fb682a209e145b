"""The cards as play uses them: plain values that any front end can show or send."""

from dataclasses import dataclass

from .powers import PROTECTIVE, Power

FORMS = ("thing", "yours", "deed", "words")
# A juror may like one of these ways of speaking, or any theme of the prompts.
MANNERS = ("brevity", "long-words", "alliteration", "harmony", "directness")


@dataclass(frozen=True)
class Prompt:
    name: str
    """The words that an insult must contain."""
    form: str = "words"
    """How it fits a sentence: "a damp sock" is a thing, "your beard" yours, and "herding cats" a deed."""
    themes: tuple[str, ...] = ()
    quip: str = ""
    """A punchline, to follow the name and a colon."""
    padding: bool = False


@dataclass(frozen=True)
class Item:
    name: str
    text: str
    rule: str
    powers: tuple[Power, ...]
    optional: bool
    protected: bool

    @property
    def single_use(self) -> bool:
        """Such an item never returns to the deck, or a game could go on for ever."""
        return any(power.effect in (*PROTECTIVE, "hand") for power in self.powers)


@dataclass(frozen=True)
class Wizard:
    name: str
    called: str
    text: str
    style: str
    rule: str
    powers: tuple[Power, ...]
    voice: str
    """A section of prompts/slap_voices.toml."""
    manner: str
    taste: str


@dataclass(frozen=True)
class CardSet:
    wizards: tuple[Wizard, ...]
    pile: tuple[Prompt | Item, ...]
    """The state holds places in these two."""
