"""The mark on a line that no person wrote."""

from ..games.moves import BY_PERSON


def credit(author: str) -> str:
    """What follows a line. A model's name is in the save and the keepsake."""
    return "(scripted)" if author == "scripted" else "" if author == BY_PERSON else "(AI)"
