"""Names for things, shared by the terminal and the keepsakes."""

from ...games.college.speech import PERSON

SYMBOL_NAMES = {"miscast": "Miscast", "wrong-target": "Wrong target", "cast": "Cast", "overcast": "Overcast"}
SYMBOL_ADVICE = {
    "miscast": "It fails, half works or backfires.",
    "wrong-target": "It works, on the wrong person, thing or place.",
    "cast": "It works, and you add something new to the story.",
    "overcast": "It works far too well.",
}
MODE_NAMES = {
    "standard": "Standard Game",
    "standard-plus": "Standard Game+",
    "epic": "Epic Game",
    "campaign": "Campaign",
    "companion": "Companion",
}
TITLE = "Wizard Community College"


def credit(author: str) -> str:
    """What follows a line. A model's name is in the save and the keepsake."""
    return "(scripted)" if author == "scripted" else "" if author == PERSON else "(AI)"
