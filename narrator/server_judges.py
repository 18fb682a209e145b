"""Rulings and votes by a server's model, which can only pick from fixed options."""

from collections.abc import Sequence

from ..prompts import Prompts
from .backends import Model, ModelError, Request, Usage
from .judges.ruling import KINDS, Ruling, Vote, make_ruling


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
        counters = self._ask("counter", ("yes", "no"), spell=spell, against=against) == "yes" if against else None
        return make_ruling(True, kind, counters, strict=strict)

    def vote(self, a: str, b: str) -> Vote:
        """Models favour a position, so an insult wins only if it wins in both."""
        forward = self._ask("vote", ("first", "second"), first=a, second=b)
        backward = self._ask("vote", ("first", "second"), first=b, second=a)
        return "tie" if forward == backward else "a" if forward == "first" else "b"

    def meets(self, objective: str, spell: str, told: str) -> bool:
        facts = {"objective": objective, "spell": spell, "told": told, "style": ""}
        return self._ask("objective", ("yes", "no"), **facts) == "yes"

    def _ask(self, job: str, options: Sequence[str], **facts: object) -> str:
        request = Request(self._prompts.conversation(job, facts), max_tokens=24, temperature=0, usage=self._usage)
        if choice := self._server.choose(request, options):
            return choice
        raise UndecidedError(f"{self._server.name} did not pick one of the options.")
