"""Gymnasium's and stable-baselines3's own options, which must work as they do in those libraries' own classes."""

import pickle
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

from wizardkit.core import IllegalMoveError, WizardkitError
from wizardkit.envs import aec_env, sb3_vec_env

NAME = "wizardkit/Bidding-v0"
make_vec = partial(gymnasium.make_vec, NAME)


class Counting:
    def __init__(self):
        self.batches = []

    def __call__(self, observations, masks):
        self.batches.append(len(masks))
        return masks.argmax(axis=1)


@pytest.mark.parametrize("name", [NAME, "wizardkit/WordDuel-v0"])
@pytest.mark.parametrize("mode", [None, "vector_entry_point", "sync"])
def test_the_action_space_samples_with_the_mask_as_it_is_given(name, mode):
    env = gymnasium.make_vec(name, 3, mode, strict=True) if mode else gymnasium.make(name, strict=True)
    env.action_space.seed(0)
    info = env.reset(seed=0)[1]
    for _ in range(40):
        assert info["action_mask"].dtype == bool
        *_, terminated, _, info = env.step(env.action_space.sample(mask=info["action_mask"]))
        if not mode and terminated:
            info = env.reset()[1]


def test_so_do_the_other_faces():
    stable, aec = sb3_vec_env("bidding", 1), aec_env("bidding")
    stable.reset(), aec.reset()
    masks = [stable.reset_infos[0]["action_mask"], aec.last()[0]["action_mask"]]
    for space, mask in zip((stable.action_space, aec.action_space(aec.agent_selection)), masks, strict=True):
        assert space == gymnasium.spaces.Discrete(63) and all(mask[space.sample(mask)] for _ in range(20))


def assert_same_info(ours, theirs):
    for key in (key for key in theirs if not key.startswith("_")):
        present = theirs[f"_{key}"]
        if key == "final_info":
            assert_same_info(ours[key], theirs[key])
        else:
            assert ours[f"_{key}"][present].all()
            assert np.array_equal(np.stack(ours[key][present]), np.stack(theirs[key][present]))
    assert np.array_equal(ours.get("_final_obs"), theirs.get("_final_obs"))


@pytest.mark.parametrize("limit", [None, 7])
@pytest.mark.parametrize("mode", AutoresetMode)
def test_step_limits_and_restarts_match_gymnasiums_own_vector_environment(mode, limit):
    shared = {"max_episode_steps": limit, "shaping": 1.0, "rules": {"turn_limit": 3}}
    ours = make_vec(3, autoreset_mode=mode, **shared)
    theirs = make_vec(3, "sync", {"autoreset_mode": mode}, **shared)
    assert ours.metadata["autoreset_mode"] is mode and make_vec(1).metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    ours.action_space.seed(0), theirs.reset(seed=1)
    info, endings = ours.reset(seed=1)[1], 0
    for number in range(80):
        actions = ours.action_space.sample(info["action_mask"])
        actions[0] = 62 if number % 11 == 6 else actions[0]  # a forfeit
        (*mine, info), (*expected, their_info) = ours.step(actions), theirs.step(actions)
        assert all(map(np.array_equal, mine, expected))
        assert_same_info(info, their_info)
        endings += (ended := mine[2] | mine[3]).sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            with pytest.raises(WizardkitError, match="reset_mask"):
                ours.step(actions)
            observations, info = ours.reset(seed=number, options={"reset_mask": ended})
            assert np.array_equal(observations, theirs.reset(seed=number, options={"reset_mask": ended})[0])
    assert endings > 6


def test_a_step_limit_is_a_truncation_for_stable_baselines3_unless_the_game_ended():
    env = sb3_vec_env("bidding", 2, max_episode_steps=2)
    env.reset()
    assert not env.step(np.array([0, 0]))[2].any()
    assert [info["TimeLimit.truncated"] for info in env.step(np.array([0, 62]))[3]] == [True, False]


@pytest.mark.parametrize("keywords", [{"max_episode_steps": 0}, {"autoreset_mode": "sometimes"}])
def test_a_bad_option_is_named(keywords):
    with pytest.raises(WizardkitError, match=next(iter(keywords))):
        make_vec(2, **keywords)


def test_new_opponents_play_in_the_chosen_games_only():
    env, rival = sb3_vec_env("bidding", 5), Counting()
    env.reset()
    env.set_attr("opponents", rival, indices=[1, -1])
    assert env.get_attr("opponents") == ["heuristic", rival, "heuristic", "heuristic", rival]
    for _ in range(10):
        env.step(np.zeros(5, int))
    assert max(rival.batches) == 2
    with pytest.raises(WizardkitError, match="Unknown bot"):
        env.set_attr("opponents", "gandalf")
    assert pickle.loads(pickle.dumps(env)).get_attr("opponents", 0) == ["heuristic"]
    env.set_attr("opponents", "random")
    assert len(env.learners.matches.bots) == 2


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
def test_settings_that_are_set_play_as_those_that_were_given(mode):
    given, changed = make_vec(2, opponents="random", shaping=2.0), make_vec(2, mode)
    changed.set_attr("opponents", "random")
    for env in (given, changed):
        env.reset(seed=3)
    for number in range(60):
        if number == 30:
            changed.set_attr("shaping", [2.0, 0.0])
        expected, found = (env.step(np.zeros(2, int))[:2] for env in (given, changed))
        assert np.array_equal(expected[0], found[0])
        assert number < 30 or (expected[1][0] == found[1][0] and found[1][1] in (0, -1))
    assert changed.get_attr("shaping") == (2.0, 0.0)
    with pytest.raises(WizardkitError, match="make a new environment"):
        changed.set_attr("players", 3)


def test_strictness_and_a_callers_own_attributes_are_each_games_own():
    env = sb3_vec_env("bidding", 2)
    env.reset()
    env.set_attr("strict", True, indices=0)
    assert env.step(np.array([0, 62]))[2].tolist() == [False, True]
    with pytest.raises(IllegalMoveError):
        env.step(np.array([62, 0]))
    env.set_attr("stage", 1)
    env.set_attr("stage", 2, indices=1)
    assert env.get_attr("stage") == [1, 2] and not env.has_attr("other")
    with pytest.raises(WizardkitError, match="Leave out indices"):
        env.set_attr("render_mode", "ansi", indices=0)
