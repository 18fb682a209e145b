"""From a bot's name to the bot, and from a bot to a seat at a table."""

import importlib
import os
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, cast

import numpy as np

from ..core.errors import UnknownBotError, WizardkitError, unknown_name
from ..games.catalog import game_spec
from ..games.dice import DICE
from ..games.engine import EncodedView, scratch_copy
from ..games.interface import Decision, Move
from ..games.spec import GameSpec
from .competitions import competition
from .interface import Agent, Bot, Builtin, Policy, ask, seed_bot
from .levels import level_bot
from .listening import Listener, told
from .matches import consult
from .names import BOT_FILE_NAME, CLASS_PATH, LEVELS
from .plain import RandomAgent

BotSpec: TypeAlias = str | os.PathLike[str] | Bot


def load_bot(game: str, bot: BotSpec, **narration: Any) -> Bot:
    """A bot from a name, a training folder, a bot file or `package.module:Class`. A policy or agent is kept as it is.

    `narration` holds keywords of `Narrator`, such as `model` and `base_url`, for the `llm` bot.
    """
    spec = game_spec(game)
    found = bot if isinstance(bot, Builtin | Agent) or callable(bot) else _found_bot(spec, bot, narration)
    if spec.ai is None and not isinstance(found, Agent):
        raise WizardkitError(f"{spec.title} has no policies. A bot for it needs move(view, decision, rng).")
    return found


def load_agent(game: str, bot: BotSpec, **narration: Any) -> Agent:
    """Any bot that `load_bot` takes, with one way to ask it: `move(view, decision, rng)`."""
    return BotAgent(game, bot, **narration)


def _found_bot(spec: GameSpec, bot: object, narration: Mapping[str, Any]) -> Bot:
    if not isinstance(bot, str | os.PathLike):
        raise WizardkitError(f"A bot is a name, a path or a policy(observations, masks), not {bot!r:.60}.")
    if isinstance(bot, str) and (named := _named_bot(spec, bot, narration)):
        return named
    path = Path(bot).expanduser()
    if bot and os.path.exists(path):  # noqa: PTH110 (Path.exists raises on an overlong name)
        engine = competition(spec.name).engine
        from .bot_file import read_bot  # loads torch

        return read_bot(path / BOT_FILE_NAME if path.is_dir() else path, engine)
    if CLASS_PATH.fullmatch(str(bot)):
        return _import_bot(str(bot))
    if len(path.parts) > 1 or path.suffix:
        raise WizardkitError(f"There is no bot file or training folder at {path}. Check the path.")
    trained = [*LEVELS, *competition(spec.name).sparring, "a training folder", "a bot file"] if spec.ai else []
    known = dict.fromkeys([*spec.bot_versions(), "llm", *trained, "package.module:Class"])
    raise UnknownBotError(str(unknown_name("bot", str(bot), known)))


def _named_bot(spec: GameSpec, name: str, narration: Mapping[str, Any]) -> Bot | None:
    game, (base, at, detail) = spec.name, name.partition("@")
    if base == "llm":
        from .llm import LanguageModelSeat

        narration = {**narration, **({"model": detail} if detail else {})}
        return LanguageModelSeat(game, narration, BotAgent(game, "heuristic" if spec.bots else "random"))
    version = spec.bot_versions().get(base, "")
    match version.rpartition("-")[0]:
        case "archmage":
            from .archmage import Archmage

            return Archmage(game, detail, version)
        case _ if at:
            return None
        case "random":
            return Builtin() if spec.ai else RandomAgent(game)
        case "heuristic":
            return Builtin(competition(game).heuristic_weights(version))
        case "champion":
            return competition(game).champion(version)
    if not spec.ai:
        return None
    contest, (level, versioned, edition) = competition(game), name.partition("-v")
    if level in LEVELS and (not versioned or edition in map(str, spec.editions)):
        return level_bot(contest, level, versioned + edition)
    return contest.sparring[name](contest) if name in contest.sparring else None


class BotAgent(Listener):
    """Seats a bot at a table: it answers a decision one action at a time."""

    def __init__(self, game: str, bot: BotSpec, **narration: Any) -> None:
        self._game = game
        self.bot = load_bot(game, bot, **narration)

    def move(self, view: EncodedView, decision: Decision, rng: np.random.Generator) -> Move:
        if not (game_spec(self._game).ai and (isinstance(self.bot, Builtin) or callable(self.bot))):
            return ask(told(cast(Agent, self.bot), self.heard, self.table_rules), view, decision, rng)
        seed_bot(self.bot, int(rng.integers(2**31)))
        draft = scratch_copy(view)
        while (move := draft.choose(self._action(self.bot, draft, rng))) is None:
            pass
        return move

    def _action(self, bot: Builtin | Policy, view: EncodedView, rng: np.random.Generator) -> int:
        if not isinstance(bot, Builtin):
            return int(consult(bot, *view.encode())[0])
        if bot.weights is None:
            return int(rng.choice(np.flatnonzero(view.encode()[1])))
        dice = np.array([(rng.integers(2**63),)], DICE)
        return competition(self._game).builtins.choice(view, bot.weights, dice)


@cache
def sure_champion(game: str, name: str = "champion") -> Policy:
    """The champion without its dice, for hints."""
    champion = competition(game).champion(name)
    return lambda observations, masks: champion.weigh(observations, masks)[0].argmax(axis=1)


def _import_bot(class_path: str) -> Policy | Agent:
    module_name, class_name = class_path.split(":")
    module_name = module_name.removesuffix(".py")
    # An installed command does not look in the current folder, which is where a user's bot usually is.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        found: Any = getattr(importlib.import_module(module_name), class_name)
        bot: Policy | Agent = found() if isinstance(found, type) else found
    except Exception as error:
        raise WizardkitError(f"Cannot load the bot {class_path}: {type(error).__name__}: {error}.") from error
    if not (callable(bot) or isinstance(bot, Agent)):
        raise WizardkitError(
            f"The bot {class_path} needs a method __call__(observations, masks) or move(view, decision, rng)."
        )
    return bot
