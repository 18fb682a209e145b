"""The ways to name a bot."""

import re

BOT_NAMES = ("random", "heuristic", "champion")
BOT_FILE_NAME = "bot.safetensors"
CLASS_PATH = re.compile(r"[A-Za-z_][\w.]*:[A-Za-z_]\w*")
