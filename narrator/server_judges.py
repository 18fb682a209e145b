"""Rulings and votes by a server's model, whose replies are only ever matched against what it was offered."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from ..prompts import Prompts
from .backends import Model, ModelError, Request, Usage
from .judges.ruling import KINDS, Pair, Ruling, Vote, make_ruling, pairs_in

_WORDS_IN_A_REQUEST, _TOKENS_FOR_A_WORD = 20, 30


class UndecidedError(ModelError):
    """The model answered, but not with one of the options."""


class ServerJudges:
    def __init__(self, server: Model, prompts: Prompts, usage: Usage) -> None:
        self._server = server
        self._prompts = prompts
        self._usage = usage

    def judge(self, spell: str, against: str | None = None, strict: bool = False) -> Ruling:
        kind = self._ask("judge", ("nonsense", *KINDS), spell=spell, strict=strict)
        if kind == "nonsense":
            return make_ruling(False, "trick", False if against else None, strict=strict)
        counters = self._counters(spell, against) if against else None
        return make_ruling(True, kind, counters, strict=strict)

    def answers_among(self, new: Sequence[str], old: Sequence[str]) -> list[Pair]:
        known, pairs = {*new, *old}, []
        for start in range(0, len(new), _WORDS_IN_A_REQUEST):
            asked = new[start : start + _WORDS_IN_A_REQUEST]
            messages = self._prompts.conversation("answers", {"words": [*new, *old], "asked": asked})
            request = Request(
                messages, max_tokens=_TOKENS_FOR_A_WORD * (len(asked) + 1), temperature=0, usage=self._usage
            )
            reply = "".join(deque(self._server.write(request), maxlen=1))
            if not (found := pairs_in(reply.splitlines())) and "none" not in reply.lower():
                raise UndecidedError(f"{self._server.name} did not say which words answer which.")
            pairs += [pair for pair in found if known.issuperset(pair) and not set(asked).isdisjoint(pair)]
        return pairs

    def vote(self, a: str, b: str) -> Vote:
        """Models favour a position, so an insult wins only if it wins in both."""
        forward = self._ask("vote", ("first", "second"), first=a, second=b)
        backward = self._ask("vote", ("first", "second"), first=b, second=a)
        return "tie" if forward == backward else "a" if forward == "first" else "b"

    def meets(self, objective: str, spell: str, told: str) -> bool:
        facts = {"objective": objective, "spell": spell, "told": told, "style": ""}
        return self._ask("objective", ("yes", "no"), **facts) == "yes"

    def _counters(self, spell: str, against: str) -> bool:
        """A model is apt to say yes to any two things that belong together, so it is then asked which one wins."""
        if self._ask("counter", ("yes", "no"), spell=spell, against=against) == "no":
            return False
        with suppress(UndecidedError):
            return self._ask("counter_winner", ("first", "second"), first=spell, second=against) == "first"
        return True

    def _ask(self, job: str, options: Sequence[str], **facts: object) -> str:
        request = Request(self._prompts.conversation(job, facts), max_tokens=24, temperature=0, usage=self._usage)
        if choice := self._server.choose(request, options):
            return choice
        raise UndecidedError(f"{self._server.name} did not pick one of the options.")
