"""Hiccups, an example plug-in. This module is imported for menus, so the game itself is only named here."""

from wizardkit.games import GameSpec, RulesOptions, option


class Options(RulesOptions):
    bottles: int = option(9, "Bottles on the shelf", "Two of them are Hiccups.", bounds=(5, 20))
    sniffs: int = option(2, "Sniffs for each wizard", "After that, a wizard's nose is worn out.", bounds=(0, 5))


SPEC = GameSpec(
    name="hiccups",
    title="Hiccups",
    about="The labels have fallen off the potions. Drink them anyway.",
    seats=range(2, 5),
    game="hiccups.game:HiccupsGame",
    rules="hiccups:rules.md",
    options=Options,
)
