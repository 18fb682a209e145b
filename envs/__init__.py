"""Gymnasium, PettingZoo and stable-baselines3 faces of the competitive games. Importing this registers them."""

from collections.abc import Callable, Mapping
from importlib.util import find_spec
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any

import gymnasium
from gymnasium.envs.registration import ENV_ID_RE, EnvSpec

from ..core.errors import WizardkitError, warn_once
from ..games.catalog import game_specs

if TYPE_CHECKING:
    from .aec import WizardAECEnv
    from .openspiel import WizardGame
    from .sb3 import WizardVecEnv
    from .self_play import SelfPlayEnv
    from .text import TextEnv

__all__ = ["aec_env", "openspiel_game", "sb3_vec_env", "self_play_env", "text_env"]

for _spec in game_specs("ai"):
    for _id, _keywords in _spec.environments.items():
        if _id in gymnasium.registry or not ENV_ID_RE.fullmatch(_id):
            warn_once(f"The environment id {_id!r} of {_spec.title} is left out, because it is taken or malformed.")
            continue
        gymnasium.register(
            _id,
            entry_point=f"{__name__}.single:WizardEnv",
            vector_entry_point=f"{__name__}.vector:WizardVectorEnv",
            # A user's `rules` would replace the id's, where they should go on top of them.
            kwargs={"game": _spec.name, **_keywords, "id_rules": _keywords.get("rules")},
        )


def aec_env(game: str, **keywords: Any) -> "WizardAECEnv":
    """A PettingZoo environment. Keywords: `players`, `strict`, `rules`, `cards`, `judge`, `model`, `render_mode`."""
    from .aec import WizardAECEnv

    return WizardAECEnv(game, **keywords)


def sb3_vec_env(game: str, n_envs: int, **keywords: Any) -> "WizardVecEnv":
    """A stable-baselines3 `VecEnv`, with the same keywords as `gymnasium.make`."""
    from .sb3 import WizardVecEnv

    return WizardVecEnv(game, n_envs, **keywords)


def self_play_env(game: str, n: int, players: int = 2, **keywords: Any) -> "SelfPlayEnv":
    """`n` games with the caller in every seat. Keywords: `strict`, `rules`, `cards`, `judge`, `model`, `threads`."""
    from .self_play import SelfPlayEnv

    return SelfPlayEnv(game, n, players=players, **keywords)


def openspiel_game(
    game: str, players: int = 2, rules: Mapping[str, Any] | None = None, cards: str | PathLike[str] | None = None
) -> "WizardGame":
    """A `pyspiel.Game`. From then on, `pyspiel.load_game("wizardkit_NAME")` finds it too."""
    if not find_spec("pyspiel"):
        raise WizardkitError("This needs OpenSpiel. In wizardkit's folder, run: pip install '.[openspiel]'")
    from .openspiel import load

    return load(game, players, dict(rules or {}), fspath(cards or ""))


def text_env(game: str, model: str | Callable[[str], str] | None = None, **keywords: Any) -> "TextEnv":
    """A Gymnasium environment for any game, whose observations are prompts and whose actions are replies.

    `model` writes and judges for the other seats. Keywords: `players`, `seat`, `opponents`, `rules`, `cards`, `judge`,
    `history`, `penalty`, `strict`, `max_episode_steps`, `render_mode`, and those of `Narrator`.
    """
    from .text import TextEnv

    env = TextEnv(game, model, **keywords)
    made_from = {"game": game, "model": model, **keywords}
    env.spec = EnvSpec("wizardkit/Text-v0", f"{__name__}.text:TextEnv", kwargs=made_from)
    return env
