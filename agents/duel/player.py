"""A bot at a table, where people may reject a spell that the grammar accepts."""

from typing import Any

from numpy.random import Generator

from ...games.duel.actions import DODGE
from ...games.duel.view import View
from ...games.engine import scratch_copy
from ...games.interface import Decision, Move
from ...games.piles import cards_in
from ..bots import BotAgent, BotSpec
from ..interface import Agent


class DuelPlayer:
    """Bots learn under the grammar, so left to themselves they would try a rejected spell again and again."""

    def __init__(self, bot: BotSpec, **narration: Any) -> None:
        self._bot = BotAgent("duel", bot, **narration)

    def move(self, view: View, decision: Decision, rng: Generator) -> Move:
        if isinstance(self._bot.bot, Agent) and not getattr(self._bot.bot, "keeps_to_grammar", False):
            return self._bot.move(view, decision, rng)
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
