"""A bot at a table, where people may reject a spell that the grammar accepts."""

import os
import re
from typing import Any, Self

from numpy.random import Generator

from ...games.duel.actions import DODGE
from ...games.duel.state import ASK_ANSWER, ASK_TURN, ATTACK
from ...games.duel.view import View
from ...games.engine import scratch_copy
from ...games.interface import Decision, Move, Setup
from ...games.piles import cards_in
from ..bots import BotAgent, BotSpec
from ..interface import Agent
from ..listening import Heard, Listener
from .showmanship import declaim, invent_attack, long_shot

_INVENTIVE = re.compile(r"(?:master|champion|archmage)(?:-v\d+)?(?:@.*)?")
_CHANCE_OF_INVENTING = 0.5


class DuelPlayer(Listener):
    """Says a bot's spells as a wizard would. If a `model_judges`, the top levels also try some inventions on it."""

    def __init__(self, bot: BotSpec, *, model_judges: bool = False, **narration: Any) -> None:
        self._bot = BotAgent("duel", bot, **narration)
        self._declaims = isinstance(bot, str | os.PathLike)  # A hint is a line to type, so that stays plain.
        self._invents = model_judges and isinstance(bot, str) and bool(_INVENTIVE.fullmatch(bot))
        self._plain: tuple[tuple[int, object], Move] | None = None
        """What an invention stands in for, and when. There is one a turn at most."""

    def having_heard(self, heard: Heard, setup: Setup | None = None) -> Self:
        """Only a bot that listens needs a copy. Any other may have an invention to remember."""
        if not isinstance(self._bot.bot, Listener):
            return self
        player = super().having_heard(heard, setup)
        player._bot = self._bot.having_heard(heard, setup)
        return player

    def move(self, view: View, decision: Decision, rng: Generator) -> Move:
        if isinstance(self._bot.bot, Agent) and not getattr(self._bot.bot, "keeps_to_grammar", False):
            return self._bot.move(view, decision, rng)
        moment = int(view.table.turn), view.hand
        if self._plain and self._plain[0] == moment and view.table.rejections == 1:
            return self._said(self._plain[1], view, rng)
        move = self._by_grammar(view, decision, rng)
        may_invent = self._invents and view.rulebook.options.judge == "narrator" and not view.table.rejections
        has_tried = self._plain is not None and self._plain[0][0] == view.table.turn
        if may_invent and not has_tried and (invention := _invention(move, view, rng)):
            self._plain = moment, move
            return self._said(invention, view, rng)
        return self._said(move, view, rng)

    def _said(self, move: Move, view: View, rng: Generator) -> Move:
        match move:
            case {"cast": list(names)} if self._declaims:
                return {"cast": declaim(view.words_cast(names), view, rng) or names}
        return move

    def _by_grammar(self, view: View, decision: Decision, rng: Generator) -> Move:
        """Bots learn under the grammar, so left to themselves they would try a rejected spell again and again."""
        rejected = set(view.rulebook.names_in(view.table.wizards[view.seat].shown))
        set_aside: list[str] = []
        while (tried := _words_tried(move := self._bot.move(_without(view, set_aside), decision, rng))) and (
            set(tried) <= rejected
        ):
            set_aside.append(tried[-1])
        if set_aside and move == "pass" and view.allows(DODGE):  # The words set aside can still pay for a Dodge.
            dodging = _without(view, [])
            return dodging.choose(DODGE) or self._bot.move(dodging, decision, rng)
        return move


def _invention(move: Move, view: View, rng: Generator) -> Move | None:
    """Only where a refusal costs nothing: the same words can be cast plainly next, or the duel is lost anyway."""
    match move:
        case {"cast": names} if view.secrets.question == ASK_TURN and rng.random() < _CHANCE_OF_INVENTING:
            return (line := invent_attack(view.words_cast(names), view)) and {"cast": line}
        case "pass" if view.secrets.question == ASK_ANSWER and view.queue[0].kind == ATTACK:
            return (words := long_shot(view)) and {"cast": [word.word for word in words]}
    return None


def _words_tried(move: Move) -> Any:
    match move:
        case {"cast": words}:
            return words
        case {"with": word}:
            return [word]
    return []


def _without(view: View, names: list[str]) -> View:
    """A copy of the view, with those words missing from the hand."""
    other = scratch_copy(view)
    if names:
        hand = other.secrets.hand
        kept = [number for number in cards_in(hand) if view.rulebook.words[number].word not in names]
        hand.cards[: len(kept)], hand["count"] = kept, len(kept)
        other.encode()  # works out again which actions are legal
    return other
