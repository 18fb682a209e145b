"""`llm`: a language model that plays from the rules and a text view. Its illegal answers are counted."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from importlib.resources import files
from typing import Any

from numpy.random import Generator

from ..core.errors import IllegalMoveError
from ..core.text import one_line
from ..games.interface import Decision, Move
from ..narrator import SCRIPTED, Narrator
from ..narrator.backends import OverBudgetError, Request
from ..prompts import Prompts
from .competitions import competition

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
_DRESSING = "_\"'“”.!{}$>- "


class LanguageModelSeat:
    plays_alone = True

    def __init__(self, game: str, narration: Mapping[str, Any]) -> None:
        """`narration` holds the `model` and any other keywords of a `Narrator`."""
        self._game, self._narration, self._contest = game, dict(narration), competition(game)
        self._narrator = Narrator(**narration)
        self._prompts = Prompts(self._narrator.settings.prompts)
        self.counts: Counter[str] = Counter()
        """Its "answers", the "illegal" ones among them, and the moves "defaulted" after every try was illegal."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._game, {key: each for key, each in self._narration.items() if key != "notify"})

    @property
    def model(self) -> str:
        return SCRIPTED if self._narrator.settings.model == SCRIPTED else self._narrator.models.writer().name

    def move(self, view: Any, decision: Decision, rng: Generator) -> Move:
        llm_moves, mistakes = self._contest.llm_moves, list[dict[str, str]]()
        if view.encode()[1].sum() == 1:
            return llm_moves.default(view, decision)
        if self.model == SCRIPTED or self._table_has_spent_its_cap():
            from .bots import BotAgent

            return BotAgent(self._game, "heuristic").move(view, decision, rng)
        for _ in range(TRIES):
            if mistakes and self._table_has_spent_its_cap():
                break
            reply = self._ask(view, decision, mistakes, int(rng.integers(2**31)))
            self.counts["answers"] += 1
            for answer in _readings(reply):
                try:
                    move = llm_moves.read(answer, view, decision)
                    view.actions_for(move)
                except IllegalMoveError as error:
                    mistake = {"answer": answer, "problem": str(error)}
                else:
                    return move
            self.counts["illegal"] += 1
            mistakes.append(mistake)
        # The most passive move, and never a good or a random one, which would flatter the model.
        self.counts["defaulted"] += 1
        return llm_moves.default(view, decision)

    def _table_has_spent_its_cap(self) -> bool:
        """At a table, play goes on. A measurement stops instead, since the moves would not be the model's."""
        try:
            if "usage" in self._narration:
                self._narrator.usage.check_cap()
        except OverBudgetError as error:
            self._narrator.say_once(f"{error} The heuristic plays the llm seat.")
            return True
        return False

    def _ask(self, view: Any, decision: Decision, mistakes: list[dict[str, str]], seed: int) -> str:
        writer, engine = self._narrator.model(), self._contest.engine
        facts = {
            "rules": files(f"wizardkit.games.{self._game}").joinpath("rules.md").read_text("utf-8").splitlines(),
            "changes": view.rulebook.options.model_dump(exclude_defaults=True),
            "position": engine.describe(view).splitlines(),
            "choices": self._contest.llm_moves.choices(view, decision),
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


def _readings(reply: str) -> list[str]:
    """The move as written, then with more and more of a remark cut from its end, since a card's name may look like one.

    It follows the last of the clearest cues or, with no cue, is the last line.
    """
    text = re.sub(r"[*`]|</?[a-z]+>|\\(?:boxed|text)\{", "", reply).replace("\uff1a", ":")
    cues = next(filter(None, (list(cue.finditer(text)) for cue in _CUES)), None)
    after = text[cues[-1].end() :] if cues else text
    lines = [line for line in (one_line(each).strip(_DRESSING) for each in after.splitlines()) if line] or [""]
    line = (lines[0] if cues else lines[-1])[:_LONGEST_ANSWER]
    return [line, *(line[: remark.start()].strip(_DRESSING) for remark in reversed(list(_REMARK.finditer(line))))]
