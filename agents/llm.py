"""`llm`: a language model that plays from the rules and a text view. Its illegal answers are counted."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from typing import Any

from numpy.random import Generator

from ..core.errors import IllegalMoveError
from ..core.text import one_line
from ..games.catalog import game_spec
from ..games.interface import Decision, Move
from ..narrator import SCRIPTED, Narrator
from ..narrator.backends import OverBudgetError, Request, UnavailableError
from ..prompts import Prompts
from .competitions import competition
from .interface import Agent
from .plain import ListedMoves

TRIES = 2
_CUE = "MOVE:"
_TOKENS_FOR_LOCAL, _TOKENS_FOR_SERVER = 32, 600
_LONGEST_ANSWER = 200
# "Why this move:" is no cue while there is a better one.
_CUES = [
    re.compile(r"(?im)(?:^|[.!?] )[^\w\n]*_*(?:(?:my|the|final|best|chosen) )*(?<!why )move[_ ]*:"),
    re.compile(r"(?<!THIS )\bMOVE[_ ]*:"),
    re.compile(r"(?i)(?<!this )(?<!that )\bmove(?: is)?[_ ]*:"),
]
# Never a bare space or comma, which would make a legal move out of the start of an illegal one.
_REMARK = re.compile(
    r"(?i)(?<=\S) ?[(\[](?![0-9 ,]+[)\]])| (?:-+|#|\||//|->|<-|→)|—| – |[.!;] (?![0-9])|[\"”'] "
    r"| [^\x00-\u2000\w]"  # An emoji.
    r"|,? (?:because|why|reason(?:ing)?|since|which|so that|in order to)\b|, (?:as|so|to|\w+ing) "
    r"|(?<=[0-9\]]),? (?!or\b|and\b)(?=[a-z]{2})"
)


class EngineMoves:
    """As `ListedMoves`, in the words of a game that has an engine."""

    dressing = "_\"'“”.!{}$>- "

    def __init__(self, game: str) -> None:
        self._contest = competition(game)
        self.choices = self._contest.llm_moves.choices

    def is_forced(self, view: Any, decision: Decision) -> bool:
        return bool(view.encode()[1].sum() == 1)

    def position(self, view: Any, decision: Decision) -> str:
        return self._contest.engine.describe(view)

    def changed_rules(self, view: Any) -> Mapping[str, Any]:
        return dict(view.rulebook.options.model_dump(exclude_defaults=True))

    def read(self, answer: str, view: Any, decision: Decision) -> Move:
        view.actions_for(move := self._contest.llm_moves.read(answer, view, decision))
        return move

    def default(self, view: Any, decision: Decision, rng: Generator) -> Move:
        return self._contest.llm_moves.default(view, decision)


class LanguageModelSeat:
    plays_alone = True

    def __init__(self, game: str, narration: Mapping[str, Any], stand_in: Agent) -> None:
        """`narration` holds the `model` and any other keywords of a `Narrator`. With no model, the stand-in plays."""
        self._spec, self._narration = game_spec(game), dict(narration)
        self._moves = EngineMoves(game) if self._spec.ai else ListedMoves(game)
        self._stand_in = stand_in
        self._narrator = Narrator(**narration)
        self._prompts = Prompts(self._narrator.settings.prompts)
        self.counts: Counter[str] = Counter()
        """Its "answers", the "illegal" ones among them, and the moves "defaulted" after every try was illegal."""

    def __reduce__(self) -> tuple[Any, ...]:
        narration = {key: each for key, each in self._narration.items() if key != "notify"}
        return type(self), (self._spec.name, narration, self._stand_in)

    @property
    def model(self) -> str:
        return SCRIPTED if self._narrator.settings.model == SCRIPTED else self._narrator.models.writer().name

    def move(self, view: Any, decision: Decision, rng: Generator) -> Move:
        moves, mistakes = self._moves, list[dict[str, str]]()
        if moves.is_forced(view, decision):
            return moves.default(view, decision, rng)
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
            for answer in _readings(reply, moves.dressing):
                try:
                    move = moves.read(answer, view, decision)
                    if not decision.options and isinstance(move, str) and not (move and self._narrator.screen(move)):
                        raise IllegalMoveError("Say something that is fit for a family game.")
                except IllegalMoveError as error:
                    mistake = {"answer": answer, "problem": str(error)}
                else:
                    return move
            self.counts["illegal"] += 1
            mistakes.append(mistake)
        # The most passive move, and never a good or a random one, which would flatter the model.
        self.counts["defaulted"] += 1
        return moves.default(view, decision, rng)

    def instead(self, view: Any, decision: Decision, rng: Generator) -> Move:
        """For when the game refuses a move that only it could check."""
        self.counts.update(("illegal", "defaulted"))
        return self._moves.default(view, decision, rng)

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

    def _ask(self, view: Any, decision: Decision, mistakes: list[dict[str, str]], seed: int) -> str:
        writer = self._narrator.model()
        facts = {
            "rules": self._spec.rules_text().splitlines(),
            "changes": self._moves.changed_rules(view),
            "position": self._moves.position(view, decision).splitlines(),
            "choices": self._moves.choices(view, decision),
            "mistakes": mistakes,
        }
        self._narrator.usage.check_cap()
        request = Request(
            self._prompts.conversation("player", facts),
            opening="" if writer.profile.remote else _CUE,
            max_tokens=_TOKENS_FOR_SERVER if writer.profile.remote else _TOKENS_FOR_LOCAL,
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


def _readings(reply: str, dressing: str) -> list[str]:
    """The move as written, then with more and more of a remark cut from its end, since a card's name may look like one.

    It follows the last of the clearest cues or, with no cue, is the last line.
    """
    text = re.sub(r"[*`]|</?[a-z]+>|\\(?:boxed|text)\{", "", reply).replace("\uff1a", ":")
    cues = next(filter(None, (list(cue.finditer(text)) for cue in _CUES)), None)
    after = text[cues[-1].end() :] if cues else text
    lines = [line for line in (one_line(each).strip(dressing) for each in after.splitlines()) if line] or [""]
    line = (lines[0] if cues else lines[-1])[:_LONGEST_ANSWER]
    return [line, *(line[: remark.start()].strip(dressing) for remark in reversed(list(_REMARK.finditer(line))))]
