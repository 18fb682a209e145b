"""Asking a language model for a move: the prompt, and the reading of its reply.

The `llm` seat and the text environment both use this, so a policy that has learned in one can play in the other.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..core.errors import IllegalMoveError
from ..core.text import one_line
from ..games.interface import Decision, Move, Setup
from ..games.spec import GameSpec
from ..narrator import Narrator
from ..narrator.backends.profile import ROOMY_CONTEXT
from ..narrator.backends.reasoning import without_reasoning
from ..narrator.judges import without_names
from ..narrator.transcript import Excerpt, tokens_in
from ..prompts import Message, as_one_text
from .listening import Heard
from .wording import Wording

TRIES = 2
CUE = "MOVE:"
HISTORY_TOKENS = 1500
_LONGEST_ANSWER, _LONGEST_LINE = 200, 1000
# "Why this move:" is no cue while there is a better one.
_CUES = [
    re.compile(r"(?im)(?:^|[.!?] )[^\w\n]{0,20}_{0,3}(?:(?:my|the|final|best|chosen) ){0,5}(?<!why )move[_ ]*:"),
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


@dataclass(frozen=True)
class Mistake:
    answer: str
    problem: str


class Interview:
    def __init__(self, spec: GameSpec, narrator: Narrator, history: int = HISTORY_TOKENS) -> None:
        """The narrator has the prompt files and the screen. `history` is in tokens."""
        self._spec, self._narrator, self._history = spec, narrator, history
        self.wording: Wording[Any] = spec.subclass("text", Wording)(spec)

    def prompt(
        self,
        view: Any,
        decision: Decision,
        heard: Heard,
        setup: Setup | None,
        mistakes: Sequence[Mistake] = (),
        room: int = ROOMY_CONTEXT,
    ) -> list[Message]:
        """The history is cut so that it all fits in `room` tokens."""
        wording, prompts = self.wording, self._narrator.prompts
        facts = {
            "goal": wording.goal,
            "rules": self._spec.rules_text(wording.options(view, setup)).splitlines(),
            "changes": wording.settings(view, setup),
            "position": wording.position(view, decision).splitlines(),
            "choices": wording.choices(view, decision),
            "mistakes": mistakes,
        }
        bare = prompts.conversation("player", facts | {"history": []})
        history = self.history(view, heard, room - tokens_in(as_one_text(bare)))
        return prompts.conversation("player", facts | {"history": history.splitlines()})

    def history(self, view: Any, heard: Heard, room: int = ROOMY_CONTEXT) -> str:
        room = min(room, self._history)
        excerpt = self.wording.history(view, heard).fitted(room) if room > 0 else Excerpt()
        return self._narrator.prompts.text("transcript", {**vars(excerpt), "lore": []})

    def read(self, reply: str, view: Any, decision: Decision) -> Move | Mistake:
        line = _line_in(reply, self.wording.dressing * (not decision.prose))
        answers = [line[:_LONGEST_LINE]] if decision.prose else _readings(line, self.wording.dressing)
        for answer in answers:
            try:
                if not answer:
                    raise IllegalMoveError(f"Put your move after {CUE}")
                move = self.wording.read(answer, view, decision)
                if (decision.prose or isinstance(move, str)) and move not in decision.options:
                    self._screen(answer, view, decision)
            except IllegalMoveError as error:
                mistake = Mistake(answer[:_LONGEST_ANSWER], str(error))
            else:
                return move
        return mistake

    def _screen(self, answer: str, view: Any, decision: Decision) -> None:
        if decision.free_form and not self._narrator.screen(without_names(answer, self.wording.names(view))):
            raise IllegalMoveError("Say something that is fit for a family game.")


def _line_in(reply: str, dressing: str) -> str:
    """What follows the last of the clearest cues or, with no cue, the last line."""
    text = re.sub(r"[*`]|</?[a-z]+>|\\(?:boxed|text)\{", "", without_reasoning(reply)).replace("\uff1a", ":")
    cues = next(filter(None, (list(cue.finditer(text)) for cue in _CUES)), None)
    after = text[cues[-1].end() :] if cues else text
    lines = [line for line in (one_line(each).strip(dressing) for each in after.splitlines()) if line] or [""]
    return lines[0] if cues else lines[-1]


def _readings(line: str, dressing: str) -> list[str]:
    """The move as written, then with more and more of a remark cut off, since a card's name may look like one."""
    line = line[:_LONGEST_ANSWER]
    return [line, *(line[: remark.start()].strip(dressing) for remark in reversed(list(_REMARK.finditer(line))))]
