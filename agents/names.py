"""The ways to name a bot."""

import os
import re
from pathlib import Path

BOT_NAMES = ("random", "heuristic", "champion")
BOT_FILE_NAME = "bot.safetensors"
CLASS_PATH = re.compile(r"[A-Za-z_][\w.]*:[A-Za-z_]\w*")


def anchored(bot: str) -> str:
    """A bot's path in full, so that a save or run that names it can be resumed from any folder."""
    is_path = bot and bot not in BOT_NAMES and os.path.exists(bot)  # noqa: PTH110
    return str(Path(bot).resolve()) if is_path else bot
