"""From a user's own stable-baselines3 model to a bot file."""

import os
import warnings
from pathlib import Path
from typing import Any

from stable_baselines3.common.torch_layers import FlattenExtractor
from torch import nn

from ..agents.bot_file import read_metadata, write_bot
from ..agents.competitions import competition
from ..agents.networks import ACTIVATIONS, Perceptron
from ..core.errors import WizardkitError
from ..core.outputs import Output

_OTHERWISE = "Wrap it in a class with __call__(observations, masks), and name that as package.module:Class."


def save_bot(model: Any, path: str | os.PathLike[str], *, game: str) -> None:
    """Save a MaskablePPO, PPO or A2C model with an `MlpPolicy` as a bot that `play` and `arena` accept."""
    engine, policy = competition(game).engine, getattr(model, "policy", None)
    extractor = getattr(policy, "pi_features_extractor", None)
    if policy is None or type(extractor) is not FlattenExtractor or policy.activation_fn not in ACTIVATIONS.values():
        raise WizardkitError(f"save_bot takes an actor-critic model with the standard MlpPolicy. {_OTHERWISE}")
    if (normalizer := model.get_vec_normalize_env()) is not None and normalizer.norm_obs:
        raise WizardkitError(f"This model expects observations scaled by VecNormalize. {_OTHERWISE}")
    # A model loaded from a zip has lost its environment, but keeps this trace of VecNormalize.
    if normalizer is None and getattr(model, "_last_original_obs", None) is not None:
        warning = f"This model had VecNormalize. If that scaled observations, the bot will play badly. {_OTHERWISE}"
        warnings.warn(warning, stacklevel=2)
    layers = [layer for layer in (*policy.mlp_extractor.policy_net, policy.action_net) if isinstance(layer, nn.Linear)]
    sizes = [int(layers[0].in_features), *(int(layer.out_features) for layer in layers)]
    if (sizes[0], sizes[-1]) != (engine.encoding.observation_size, engine.encoding.action_count):
        raise WizardkitError(f"This model's observations or actions are not those of {game}. {_OTHERWISE}")
    network = Perceptron(sizes, policy.activation_fn.__name__)
    network.layers.load_state_dict(nn.ModuleList(layers).state_dict())
    architecture = {"name": "mlp", "sizes": sizes, "activation": policy.activation_fn.__name__}
    Output(Path(path), is_own=_was_saved_here).check()
    write_bot(
        Path(path), network.state_dict(), architecture, engine, f"{type(model).__name__}, {model.num_timesteps} steps"
    )


def _was_saved_here(path: Path) -> bool:
    """A bot that `train` made has another architecture."""
    try:
        return '"name": "mlp"' in read_metadata(path, "bot file").get("architecture", "")
    except WizardkitError:
        return False
