"""The ways to name a bot."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from ..games.catalog import game_spec

LEVELS = {
    "beginner": "Makes every novice's mistake.",
    "apprentice": "Has started to learn from them.",
    "journeyman": "Knows the basics, and still slips.",
    "adept": "Plays soundly.",
    "master": "The champion: a trained network.",
    "archmage": "The champion, thinking ahead.",
}
"""Easiest first, evenly spaced by rating."""

SHIPPED = re.compile(r"(random|heuristic|champion|archmage)(?:-v([1-9][0-9]*))?")
"""A versioned name always means the same bot. The plain name means the game's latest."""

Named = TypeVar("Named")

BOT_FILE_NAME = "bot.safetensors"
CLASS_PATH = re.compile(r"[A-Za-z_][\w.]*:[A-Za-z_]\w*")


def anchored(bot: str) -> str:
    """A bot's path in full, so that a save or run that names it can be resumed from any folder."""
    is_path = bot and not (SHIPPED.fullmatch(bot) or bot in (*LEVELS, "llm")) and os.path.exists(bot)  # noqa: PTH110
    return str(Path(bot).resolve()) if is_path else bot


def for_rules(game: str, bot: Named, options: Mapping[str, Any]) -> Named | str:
    """Under the rules of an earlier edition, a plain name or a level means the bot that was made for them."""
    spec = game_spec(game)
    if not isinstance(bot, str) or (edition := spec.edition_of(options)) is None:
        return bot
    name, at, detail = bot.partition("@")
    return f"{name}-v{edition}{at}{detail}" if name in (*spec.bots, *LEVELS) else bot
