"""Dealing a short list's own cards ahead of ours, which only make up the numbers."""

from collections.abc import Collection, Sequence


def own_first(deck: Sequence[int], kind: Collection[int], padding: Collection[int], hands: Sequence[int]) -> list[int]:
    """A shuffled deck, whose top is its last card, with `padding` below the rest of its `kind`. Other kinds stay put.

    `hands` are the sizes of the first hands to be dealt, which share the own cards as if dealt round the table.
    """
    if not padding:
        return list(deck)
    cards = list(reversed(deck))
    turns = [turn for size in hands for turn in range(size)]
    places = [place for place, card in enumerate(cards) if card in kind]
    moving = sorted((cards[place] for place in places), key=lambda card: card in padding)
    places.sort(key=lambda place: turns[place] if place < len(turns) else len(turns))
    for place, card in zip(places, moving, strict=True):
        cards[place] = card
    return cards[::-1]
