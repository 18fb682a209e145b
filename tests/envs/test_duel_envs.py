import copy
import pickle
from functools import partial

import gymnasium
import numpy as np
import pytest
from stable_baselines3.common.vec_env import SubprocVecEnv

from wizardkit.core.grids import as_csv
from wizardkit.envs import aec_env, sb3_vec_env
from wizardkit.games.duel.words import FORMAT
from wizardkit.training import arena, train

NAME = "wizardkit.envs:wizardkit/WordDuel-v0"
make = partial(gymnasium.make, NAME)


def play_out(env):
    rng, steps = np.random.default_rng(0), []
    while not steps or not steps[-1][2]:
        observation, *rest = env.step(rng.choice(np.flatnonzero(env.unwrapped.action_masks())))
        steps.append((observation.tobytes(), *rest[:3]))
    return steps


def test_the_learner_takes_every_kind_of_action_and_gets_every_result():
    env, rng = gymnasium.make_vec(NAME, 128, opponents="random"), np.random.default_rng(0)
    masks, taken, results = env.reset(seed=0)[1]["action_mask"], np.zeros(env.single_action_space.n), set()
    ended = np.zeros(128, bool)
    for _ in range(200):
        assert masks[~ended].sum(axis=1).min() >= 2
        actions = (rng.random(masks.shape) * masks).argmax(axis=1)
        taken[actions] += 1
        _, rewards, ended, truncated, info = env.step(actions)
        masks, results = info["action_mask"], results | set(rewards[ended].tolist())
        assert not (info["illegal_action"].any() or truncated.any() or rewards[~ended].any())
    assert all(taken[part].any() for part in env.unwrapped.encoding.actions.values())
    assert sorted(results) == pytest.approx([-1, -0.7, 1])


@pytest.mark.parametrize(("stalemate", "reward"), [("bolder", 0), ("draw", -0.7)])
def test_a_draw_counts_nothing_unless_the_rules_reward_waiting(stalemate, reward):
    env = aec_env("duel", rules={"stalemate": stalemate})
    env.reset(seed=0)
    env.step(0), env.step(0)
    assert list(env.rewards.values()) == pytest.approx([reward, reward]) and all(env.terminations.values())


@pytest.mark.parametrize("opponents", ["heuristic", "champion"])
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))], ids=["copy", "pickle"])
def test_a_copy_made_mid_spell_plays_on_alike(clone, opponents):
    env = make(opponents=opponents, render_mode="ansi")
    env.step(np.flatnonzero(env.reset(seed=5)[1]["action_mask"])[1])
    assert "(building: " in env.render()
    assert play_out(clone(env)) == play_out(env)


@pytest.mark.slow
def test_another_process_plays_the_same_duels():
    local, remote = (
        sb3_vec_env("duel", 1),
        SubprocVecEnv([partial(gymnasium.make, NAME.replace("v0", "v1"))], start_method="spawn"),
    )
    try:
        local.seed(3), remote.seed(3)
        assert (local.reset() == remote.reset()).all()
        for _ in range(60):
            actions = local.action_masks().shape[1] - 1 - local.action_masks()[:, ::-1].argmax(axis=1)
            assert (local.step(actions)[0] == remote.step(actions)[0]).all()
    finally:
        remote.close()


def test_the_bots_are_ranked_as_documented_even_with_a_users_own_words(tmp_path):
    header, *rows = as_csv(FORMAT.as_rows(FORMAT.own)).splitlines()
    (tmp_path / "words.csv").write_text("\n".join([header, *(f"mega{row}" for row in rows[::2])]))
    for cards in (None, tmp_path / "words.csv"):
        for bots, share in ((["heuristic", "random"], 0.85), (["champion", "heuristic"], 0.55)):
            better, worse = arena("duel", bots, games=600, cards=cards).results
            assert better.win_rate > share * (better.win_rate + worse.win_rate)


@pytest.mark.slow
def test_a_short_run_of_self_play_beats_random(tmp_path):
    train("duel", tmp_path, steps=60_000, opponents=["self"], games_at_once=128, imitation=1.0)
    trained, random = arena("duel", [tmp_path, "random"], games=400).results
    assert trained.low > random.high
