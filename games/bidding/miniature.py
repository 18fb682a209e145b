"""The miniature: a bidding game so small that a best response can be worked out exactly."""

from math import factorial

from .cards import Card

CARDS = tuple(
    Card(name=name, fate=fate)
    for fate, name in enumerate(("Tiny Charm", "Small Charm", "Middling Charm", "Big Charm", "Enormous Charm"), 1)
)
PLAYERS, OPENING_HAND, OFFERS, INCOME, TURNS = 2, 1, 1, 3, 2
DEALS = factorial(len(CARDS)) * PLAYERS  # Either can be the starter.
RULES = """This is the miniature, which has these rules in place of any below that differ. Five cards are worth 1 to 5
Fate, and each of two wizards is dealt one in secret. There are two turns, with 3 Lore a turn and one card on offer.
There is no Magic: at the end every card in a hand scores, and then the most Lore wins."""
