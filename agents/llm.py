"""`llm`: a language model that plays from the rules, its view and its history. Its illegal answers are counted."""

from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from typing import Any, Self

from numpy.random import Generator

from ..games.catalog import game_spec
from ..games.interface import Decision, Move
from ..narrator import SCRIPTED, Narrator
from ..narrator.backends import OverBudgetError, Request, UnavailableError
from .interface import Agent
from .interview import CUE, TRIES, Interview, Mistake
from .listening import Listener

_TOKENS_FOR_LOCAL, _TOKENS_FOR_A_LINE, _TOKENS_FOR_SERVER = 32, 100, 600


class LanguageModelSeat(Listener):
    plays_alone = True

    def __init__(self, game: str, narration: Mapping[str, Any], stand_in: Agent) -> None:
        """`narration` holds the `model` and any other keywords of a `Narrator`. With no model, the stand-in plays."""
        self._spec, self._narration = game_spec(game), dict(narration)
        self._stand_in = stand_in
        self._narrator = Narrator(**narration)
        self._interview = Interview(self._spec, self._narrator)
        self.counts: Counter[str] = Counter()
        """Its "answers", the "illegal" ones among them, and the moves "defaulted" after every try was illegal."""

    def __reduce__(self) -> tuple[Any, ...]:
        narration = {key: each for key, each in self._narration.items() if key != "notify"}
        return type(self), (self._spec.name, narration, self._stand_in)

    def __copy__(self) -> Self:
        """It shares the loaded model and the counts."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    @property
    def model(self) -> str:
        return SCRIPTED if self._narrator.settings.model == SCRIPTED else self._narrator.models.writer().name

    def move(self, view: Any, decision: Decision, rng: Generator) -> Move:
        wording, mistakes = self._interview.wording, list[Mistake]()
        if wording.is_forced(view, decision):
            return wording.default(view, decision, rng)
        if self.model == SCRIPTED or self._table_has_spent_its_cap():
            return self._stand_in.move(view, decision, rng)
        for _ in range(TRIES):
            if mistakes and self._table_has_spent_its_cap():
                break
            try:
                reply = self._ask(view, decision, mistakes, int(rng.integers(2**31)))
            except UnavailableError as error:
                if "usage" not in self._narration:
                    raise
                self._hand_over(error)
                return self._stand_in.move(view, decision, rng)
            self.counts["answers"] += 1
            if not isinstance(move := self._interview.read(reply, view, decision), Mistake):
                return move
            self.counts["illegal"] += 1
            mistakes.append(move)
        self.counts["defaulted"] += 1
        return wording.default(view, decision, rng)

    def instead(self, view: Any, decision: Decision, rng: Generator) -> Move:
        """For when the game refuses a move that only it could check."""
        self.counts.update(("illegal", "defaulted"))
        return self._interview.wording.default(view, decision, rng)

    def _table_has_spent_its_cap(self) -> bool:
        """At a table, play goes on. A measurement stops instead, since the moves would not be the model's."""
        try:
            if "usage" in self._narration:
                self._narrator.usage.check_cap()
        except OverBudgetError as error:
            self._hand_over(error)
            return True
        return False

    def _hand_over(self, reason: Exception) -> None:
        stand_in = "heuristic" if self._spec.bots else "random bot"
        self._narrator.say_once(f"{reason} The {stand_in} plays the llm seat.", self._narrator.recoveries)

    def _ask(self, view: Any, decision: Decision, mistakes: list[Mistake], seed: int) -> str:
        profile = (writer := self._narrator.model()).profile
        local_room = _TOKENS_FOR_A_LINE if decision.prose else _TOKENS_FOR_LOCAL
        room = _TOKENS_FOR_SERVER if profile.remote else local_room
        self._narrator.usage.check_cap()
        request = Request(
            self._interview.prompt(view, decision, self.heard, self.table_rules, mistakes, profile.context - room),
            opening="" if profile.remote else CUE,
            max_tokens=room,
            seed=seed,
            may_think=True,
            usage=self._narrator.usage,
        )
        reply = ""
        with closing(writer.write(request)) as replies:
            for reply in replies:
                if request.opening and "\n" in reply.lstrip():
                    break
        return request.opening + reply
