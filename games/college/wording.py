"""Names for things, shared by the terminal, the web table and the keepsakes."""

from ..interface import Event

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
SPOKEN = ("introduction", "detail", "cast", "resolution", "aftermath", "epilogue")
"""The events that are lines of the story."""


def round_title(event: Event) -> str:
    """Empty for an event's only round."""
    return "" if event["of"] == 1 else f"Round {event['round']}" + (f" of {event['of']}" if event["of"] else "")
