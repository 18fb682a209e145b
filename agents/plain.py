"""Seats for any game, from nothing but the `Game` interface."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from numpy.random import Generator

from ..core.errors import IllegalMoveError
from ..core.text import one_line
from ..games.catalog import game_spec
from ..games.interface import Decision, Event, Game, Move
from .abilities import Forgiven
from .interface import Agent, ask


class RandomAgent:
    def __init__(self, game: str) -> None:
        self._kind = game_spec(game).game_class

    def move(self, view: Any, decision: Decision, rng: Generator) -> Move:
        if decision.options:
            return decision.options[rng.integers(len(decision.options))]
        return self._kind.compose(view, decision, rng)


class ListedMoves:
    """Puts a view and its options to a language model as they are. It composes a move only if none is listed."""

    dressing = " "
    """What to trim from an answer. A minus sign or a brace may be part of a move."""

    def __init__(self, game: str) -> None:
        self._random = RandomAgent(game)

    def is_forced(self, view: Any, decision: Decision) -> bool:
        return len(decision.options) == 1

    def position(self, view: Any, decision: Decision) -> str:
        return f"You are seat {decision.seat}, and your decision is: {decision.kind}.\nYou see:\n{_in_words(view)}"

    def changed_rules(self, view: Any) -> Mapping[str, Any]:
        return {}

    def choices(self, view: Any, decision: Decision) -> list[str]:
        own = "a line of your own" if decision.prose else "a move of your own that the rules allow, as JSON"
        return [one_line(_in_words(move)) for move in decision.options] or [own]

    def read(self, answer: str, view: Any, decision: Decision) -> Move:
        if not decision.options:
            with suppress(ValueError):
                return answer.strip('"“”') if decision.prose else json.loads(answer, parse_constant=str)
            return answer
        listed = list(zip(self.choices(view, decision), decision.options, strict=True))
        said = re.sub(rf"(?i)^{re.escape(decision.kind)}\b:? *", "", answer)
        for form in (str, _bare):
            for text in (answer, said):
                if len(found := [move for words, move in listed if form(words) == form(text)]) == 1:
                    return found[0]
        raise IllegalMoveError("Answer with one of the listed moves, word for word.")

    def default(self, view: Any, decision: Decision, rng: Generator) -> Move:
        return decision.options[0] if decision.options else ask(self._random, view, decision, rng)


def take_turn(game: Game[Any], agent: Agent, decision: Decision, rng: Generator) -> list[Event]:
    move = ask(agent, game.view(decision.seat), decision, rng)
    try:
        return game.play(decision.seat, move)
    except IllegalMoveError as error:
        if isinstance(agent, Forgiven):
            return game.play(decision.seat, agent.instead(game.view(decision.seat), decision, rng))
        raise IllegalMoveError(f"The bot {type(agent).__name__} made an illegal move, {move!r:.60}. {error}") from error


def public_parts(value: object) -> Any:
    """What an object of no known type holds."""
    if hasattr(value, "tolist"):  # from NumPy
        return value.tolist()
    names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
    return {name: getattr(value, name) for name in names if not name.startswith("_")}


def _in_words(value: object) -> str:
    """As Python prints it, but with the contents of any object that would print only its address."""
    if type(value) is dict:
        return f"{{{', '.join(f'{key}: {_in_words(part)}' for key, part in value.items())}}}"
    if type(value) is list or type(value) is tuple:
        return f"[{', '.join(map(_in_words, value))}]"
    return _in_words(public_parts(value)) if str(value) == object.__repr__(value) else str(value)


def _bare(words: str) -> str:
    """Without the case, quotes and brackets, which a model seldom copies exactly."""
    return re.sub(r"[\s\"'“”{}\[\](),:]+", " ", words.casefold()).strip(" .!_>$")
