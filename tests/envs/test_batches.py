import multiprocessing

import gymnasium
import numpy as np
import pytest

import wizardkit.envs  # noqa: F401
from wizardkit.core import WizardkitError

pytestmark = pytest.mark.filterwarnings("ignore:.*(forfeited|out of date)")


def trajectory(name, games, steps, all_compiled=True, **keywords):
    """Mostly legal play, with a forfeit now and then."""
    env, rng = gymnasium.make_vec(name, games, **keywords), np.random.default_rng(0)
    env._learners.matches.all_compiled = all_compiled
    observations, info = env.reset(seed=0)
    seen = [observations]
    for _ in range(steps):
        chances = rng.random(info["action_mask"].shape) * (info["action_mask"] | (rng.random((games, 1)) < 0.01))
        *arrays, info = env.step(chances.argmax(axis=1))
        seen += [*arrays, *(info[key] for key in ("action_mask", "illegal_action", "is_success"))]
    return seen


def same(ours, theirs):
    return all(np.array_equal(*pair) for pair in zip(ours, theirs, strict=True))


@pytest.mark.parametrize(
    ("name", "keywords"),
    [
        ("wizardkit/Bidding-v0", {"players": 3, "rules": {"turn_limit": 5, "fate_to_win": 12}, "shaping": 1.0}),
        ("wizardkit/WordDuel-v0", {"opponents": "random", "max_episode_steps": 15}),
    ],
)
def test_the_compiled_step_is_the_same_as_the_step_for_outside_opponents(name, keywords):
    compiled = trajectory(name, 70, 60, **keywords)
    assert same(compiled, trajectory(name, 70, 60, all_compiled=False, **keywords))
    assert all(np.any(compiled[place::7]) for place in range(1, 8))


def threads_agree():
    return same(*(trajectory("wizardkit/Bidding-v0", 1200, 6, threads=threads) for threads in (1, 3)))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_threads_change_nothing_even_after_a_fork():
    assert threads_agree()
    if "fork" in multiprocessing.get_all_start_methods():
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply_async(threads_agree).get(120)
    with pytest.raises(WizardkitError, match="threads must be at least 1"):
        gymnasium.make_vec("wizardkit/Bidding-v0", 2, threads=0)
