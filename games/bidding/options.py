"""The rules options. Each switch, when on, follows the letter of the printed game."""

from collections.abc import Iterator

from pydantic import Field

from ...core.text import counted
from ..options import Amendment, RulesOptions, option
from . import miniature


class Options(RulesOptions):
    fate_to_win: int = option(25, "Fate to win", "The Fate that wins the game.", bounds=(1, 1000))
    turn_limit: int = option(
        100,
        "Turn limit",
        "The most turns. The print has no limit, but two like-minded bots can tie for ever.",
        bounds=(1, 1000),
    )
    misprints_give_heka: bool = option(
        False,
        "Play the six misprinted cards as printed",
        "Sweet Music, Blight, Break Enchantment, Levitations, Predictions and Prophesy give their Heka instead of "
        "costing it. Nearly every other Fate card costs about its value, but Prophesy is then 7 Fate and 8 Heka for "
        "nothing.",
    )
    fate_every_turn: bool = option(
        False,
        "Permanent cards pay their Fate every turn",
        "A permanent card pays its Fate every turn. Faust then wins on turn 3 by doing nothing.",
    )
    worth_at_end: bool = option(
        False,
        "Count cards' worth only at the end",
        "Only Fate tokens end the game. Cards' worth is added afterwards, so the first to 25 can lose.",
    )
    instant_win: bool = option(
        False,
        "Win the moment the goal is reached",
        "The game ends the moment anyone reaches the goal, so whoever casts first that turn wins.",
    )
    miniature: bool = Field(False, repr=False)
    """A research game, which miniature.py describes."""

    def amendments(self) -> Iterator[Amendment]:
        if self.miniature:
            yield "Two to six wizards bid for cards and play them. The first to **25 Fate** wins.", miniature.RULES
        if self.worth_at_end:
            yield "The first to **25 Fate** wins.", "The game ends when somebody has gained **25 Fate**."
            yield (
                "adds it to your score for as long as the card stays in play.",
                "adds it to your score only at the end, if the card is still in play.",
            )
            yield "or more, the highest score wins", "or more, cards' worth is added. The highest score wins"
        if self.instant_win:
            yield "after everyone's Magic", "after every card, without waiting for the end of the turn"
        if self.fate_every_turn:
            yield "its Heka or Lore every turn", "its Heka, Lore or Fate every turn"
        if self.misprints_give_heka:
            yield (
                "before the cards that need it.",
                "before the cards that need it. Sweet Music, Blight, Break Enchantment, Levitations, Predictions and "
                "Prophesy give their Heka, as printed.",
            )
        yield "25 Fate", f"{self.fate_to_win} Fate"
        yield "100 turns", counted(self.turn_limit, "turn")
