"""Telling a designer which of their cards the screen stops, since the AI will steer clear of them."""

from collections.abc import Sequence
from typing import Any

from ..core.sheets import some_of
from ..games.card_format import CardFormat
from ..narrator.judges import screen_text


def about_stopped_cards(form: CardFormat[Any], cards: Sequence[Any]) -> list[str]:
    """A note, if there are any. Cards that cannot come as a plain list are never narrated."""
    stopped = [name for name in map(form.name_of, cards) if form.listed_as and not screen_text(name)]
    advice = "People can play them, but the AI avoids them and the narrator will not repeat them"
    return [f"The screen stops these cards: {some_of(stopped, most=20)}. {advice}."] if stopped else []
