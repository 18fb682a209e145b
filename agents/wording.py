"""A game's decisions as a language model is asked them."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic

from numpy.random import Generator

from ..core.errors import IllegalMoveError
from ..core.text import one_line
from ..games.interface import Decision, Event, Move, Setup, ViewT
from ..games.knowledge import public_parts
from ..games.spec import GameSpec
from ..narrator.prose import tidy
from ..narrator.transcript import Entry, Transcript, Weight
from .interface import ask
from .listening import Heard
from .plain import RandomAgent
from .umpire import Umpire

_ABOUT_THE_TABLE = ("world", "reseated")


class Wording(Generic[ViewT]):
    """As it stands, it gives any game's views, events and options as they are. A subclass improves on any part."""

    goal: ClassVar[str] = "You play to win."
    umpire: ClassVar[type[Umpire]] = Umpire
    dressing: ClassVar[str] = " "
    """What to trim from an answer. A minus sign or a brace may be part of a move."""

    def __init__(self, spec: GameSpec) -> None:
        self.spec = spec

    def is_forced(self, view: ViewT, decision: Decision) -> bool:
        return len(decision.options) == 1 and not decision.prose

    def options(self, view: ViewT, setup: Setup | None) -> Mapping[str, Any]:
        return setup.options if setup else {}

    def settings(self, view: ViewT, setup: Setup | None) -> Mapping[str, Any]:
        """What the written rules leave open, or have otherwise."""
        if setup is None:
            return {}
        labels = {each.name: f"{each.name} ({each.label})" for each in self.spec.described_options()}
        options = {labels.get(name, name): value for name, value in setup.options.items()}
        return {"the number of players": setup.players, **options}

    def history(self, view: ViewT, heard: Heard) -> Transcript:
        return Transcript(lambda: _entries(heard()))

    def position(self, view: ViewT, decision: Decision) -> str:
        """All that the decision needs, even if the history has been cut."""
        return f"You are seat {decision.seat}, and your decision is: {decision.kind}.\nYou see:\n{_in_words(view)}"

    def names(self, view: ViewT) -> list[str]:
        """Of the players, which the screen lets pass."""
        return []

    def label(self, view: ViewT, decision: Decision, move: Move) -> str:
        return one_line(_in_words(move))

    def choices(self, view: ViewT, decision: Decision) -> list[str]:
        """Each listed move, or the form of one to compose."""
        listed = [self.label(view, decision, move) for move in decision.options]
        if decision.prose:
            return [*filter(None, listed), "a line of your own"]
        return listed or ["a move of your own that the rules allow, as JSON"]

    def read(self, answer: str, view: ViewT, decision: Decision) -> Move:
        """One that means no legal move raises `IllegalMoveError`, as far as the view can show that."""
        listed = [(self.label(view, decision, move), move) for move in decision.options]
        said = re.sub(rf"(?i)^{re.escape(decision.kind)}\b:? *", "", answer)
        for form in (str, bare):
            for text in (answer, said):
                if len(found := [move for words, move in listed if form(words) == form(text)]) == 1:
                    return found[0]
        if decision.prose:
            return tidy(answer)
        if listed:
            raise IllegalMoveError("Answer with one of the listed moves, word for word.")
        with suppress(ValueError):
            return json.loads(answer, parse_constant=str)
        return answer

    def default(self, view: ViewT, decision: Decision, rng: Generator) -> Move:
        """After illegal answers. It is the most passive move, and never a good one, which would flatter the model."""
        return decision.options[0] if decision.options else ask(RandomAgent(self.spec.name), view, decision, rng)


class EngineWording(Wording[ViewT]):
    """For a game with compiled rules, whose view holds its options and its legal actions."""

    dressing = "_\"'“”.!{}$>- "

    def is_forced(self, view: Any, decision: Decision) -> bool:
        return bool(view.encode()[1].sum() == 1)

    def options(self, view: Any, setup: Setup | None) -> Mapping[str, Any]:
        return dict(view.rulebook.options.model_dump())

    def settings(self, view: Any, setup: Setup | None) -> Mapping[str, Any]:
        return dict(view.rulebook.options.model_dump(exclude_defaults=True))


def bare(words: str) -> str:
    """Without the case, quotes and brackets, which a model seldom copies exactly."""
    return re.sub(r"[\s\"'“”{}\[\](),:]+", " ", words.casefold()).strip(" .!_>$")


def _entries(events: Sequence[Event]) -> Iterator[Entry]:
    for event in events:
        facts = {key: value for key, value in event.items() if key not in ("type", "seen_by")}
        if event["type"] not in _ABOUT_THE_TABLE and (facts or event["type"] != "start"):
            details = f" {_in_words(facts)}" * bool(facts) + " (secret)" * ("seen_by" in event)
            yield Entry(one_line(f"{event['type']}{details}"), weight=Weight.STORY)


def _in_words(value: object) -> str:
    """As Python prints it, but with the contents of any object that would print only its address."""
    if type(value) is dict:
        return f"{{{', '.join(f'{key}: {_in_words(part)}' for key, part in value.items())}}}"
    if type(value) is list or type(value) is tuple:
        return f"[{', '.join(map(_in_words, value))}]"
    return _in_words(public_parts(value)) if str(value) == object.__repr__(value) else str(value)
