"""From a bot's name to the bot, and from a bot to a seat at a table."""

import importlib
import os
import sys
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from ..core.errors import WizardkitError, unknown_name
from ..games.dice import DICE
from ..games.engine import EncodedView
from ..games.interface import Decision, Move
from .competitions import competition
from .interface import Bot, Builtin, Policy, seed_bot
from .matches import consult
from .names import BOT_FILE_NAME, BOT_NAMES, CLASS_PATH

BotSpec: TypeAlias = str | os.PathLike[str] | Bot


def load_bot(game: str, bot: BotSpec) -> Bot:
    """A bot from a name, a training folder, a bot file, `package.module:Class`, or a policy, which is kept as it is."""
    contest = competition(game)
    if isinstance(bot, Builtin) or callable(bot):
        return bot
    if not isinstance(bot, str | os.PathLike):
        raise WizardkitError(f"A bot is a name, a path or a policy(observations, masks), not {bot!r:.60}.")
    if bot == "random":
        return Builtin()
    if bot == "heuristic":
        return Builtin(contest.heuristic_weights())
    path = contest.champion_file if bot == "champion" else Path(bot).expanduser()
    if bot and os.path.exists(path):  # noqa: PTH110 (Path.exists raises on an overlong name)
        from .bot_file import read_bot  # loads torch

        return read_bot(path / BOT_FILE_NAME if path.is_dir() else path, contest.engine)
    if CLASS_PATH.fullmatch(str(bot)):
        return _import_policy(str(bot))
    if len(path.parts) > 1 or path.suffix:
        raise WizardkitError(f"There is no bot file or training folder at {path}. Check the path.")
    raise unknown_name("bot", str(bot), [*BOT_NAMES, "a training folder", "a bot file", "package.module:Class"])


class BotAgent:
    """Seats a bot at a table: it answers a decision one action at a time."""

    def __init__(self, game: str, bot: BotSpec) -> None:
        self._game = game
        self._bot = load_bot(game, bot)

    def move(self, view: EncodedView, decision: Decision, rng: np.random.Generator) -> Move:
        seed_bot(self._bot, int(rng.integers(2**31)))
        while (move := view.choose(self._action(view, rng))) is None:
            pass
        return move

    def _action(self, view: EncodedView, rng: np.random.Generator) -> int:
        if not isinstance(self._bot, Builtin):
            return int(consult(self._bot, *view.encode())[0])
        if self._bot.weights is None:
            return int(rng.choice(np.flatnonzero(view.encode()[1])))
        dice = np.array([(rng.integers(2**63),)], DICE)
        return competition(self._game).heuristic_choice(view, self._bot.weights, dice)


def _import_policy(class_path: str) -> Policy:
    module_name, class_name = class_path.split(":")
    # An installed command does not look in the current folder, which is where a user's bot usually is.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        found: Any = getattr(importlib.import_module(module_name), class_name)
        policy: Policy = found() if isinstance(found, type) else found
    except Exception as error:
        raise WizardkitError(f"Cannot load the bot {class_path}: {type(error).__name__}: {error}.") from error
    if not callable(policy):
        raise WizardkitError(f"The bot {class_path} needs a method __call__(self, observations, masks).")
    return policy
