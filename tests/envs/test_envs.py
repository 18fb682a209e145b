import copy
import hashlib
import pickle
import subprocess
import sys
from functools import partial

import gymnasium
import numpy as np
import pytest
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv

from wizardkit.agents import load_bot
from wizardkit.core import IllegalMoveError, WizardkitError
from wizardkit.envs import aec_env, sb3_vec_env

NAME = "wizardkit.envs:wizardkit/Bidding-v0"
make = partial(gymnasium.make, NAME)
make_vec = partial(gymnasium.make_vec, NAME)


def last_legal(observations, masks):
    return masks.shape[-1] - 1 - masks[..., ::-1].argmax(axis=-1)


def play_out(env):
    """The rest of the episode, as (observation, reward, terminated, truncated, info) for each step."""
    steps = []
    while not steps or not any(steps[-1][2:4]):
        steps.append(env.step(last_legal(None, env.unwrapped.action_masks())))
    return steps


def trace(steps):
    return [(observation.tobytes(), *rest[:3]) for observation, *rest in steps]


def test_observations_are_flat_float32_with_named_slices_and_one_shape_for_every_table():
    envs = [make(players=players) for players in range(2, 7)]
    assert all(env.observation_space == envs[0].observation_space for env in envs)
    observation, info = envs[0].reset(seed=0)
    encoding = envs[0].unwrapped.encoding
    assert observation.dtype == np.float32 and observation.shape == (encoding.observation_size,)
    assert sum(len(observation[part]) for part in encoding.slices.values()) == len(observation)
    lore = info["action_mask"].sum() - 1
    assert observation[encoding.locate("me", "lore")] == observation.view(encoding.layout)[0].me.lore
    assert observation[encoding.locate("me", "lore")] == pytest.approx(lore / 10)


@pytest.mark.slow
def test_the_learner_is_asked_every_kind_of_question_and_always_has_a_choice():
    env, rng = make_vec(128, opponents="heuristic"), np.random.default_rng(0)
    observations, info = env.reset(seed=0)
    asked, ended = 0, np.zeros(128, bool)
    for _ in range(1500):
        masks = info["action_mask"]
        assert masks[~ended].sum(axis=1).min() >= 2
        asked += observations[:, env.unwrapped.encoding.slices["question"]].sum(axis=0)
        observations, _, terminated, truncated, info = env.step((rng.random(masks.shape) * masks).argmax(axis=1))
        ended = terminated | truncated
        assert not info["illegal_action"].any()
    assert len(asked) == 6 and asked.min() > 0


def test_the_observation_remembers_the_last_auction():
    env = make(opponents=last_legal)
    env.reset(seed=1)
    layout = env.unwrapped.encoding.layout
    for _ in range(5):
        observation, *_ = env.step(0)
    seen = observation.view(layout)[0]
    assert seen.rival_last_bids[0].bids[0] >= 0.5 and seen.rivals[0].mean_bid_by_role.max() > 0


def test_the_reward_is_the_result_and_shaping_adds_the_margin_gained():
    plain, shaped = make(opponents=last_legal), make(opponents=last_legal, shaping=2.0)
    results = set()
    for seed in range(10):
        start = plain.reset(seed=seed)[0].view(plain.unwrapped.encoding.layout)[0]
        shaped.reset(seed=seed)
        *earlier, last = play_out(plain)
        rewards = [step[1] for step in play_out(shaped)]
        assert not any(step[1] for step in earlier) and any(rewards[:-1])
        assert last[4]["is_success"] == (last[1] == 1)
        before, after = (seen.me.score - seen.threat.score for seen in (start, last[0].view(start.dtype)[0]))
        assert sum(rewards) == pytest.approx(last[1] + 2 * (after - before) * 10 / 25, abs=1e-4)
        results.add(last[1])
    assert results >= {1, -1}


def test_the_turn_cap_is_a_truncation():
    env = make(rules={"turn_limit": 1})
    env.reset(seed=0)
    assert play_out(env)[-1][1:4] == (0, False, True)
    vec = sb3_vec_env("bidding", 1, rules={"turn_limit": 1})
    vec.reset()
    while not (step := vec.step(np.array([0])))[2]:
        pass
    assert step[3][0]["TimeLimit.truncated"] and step[3][0]["terminal_observation"].any()
    aec = aec_env("bidding", rules={"turn_limit": 1})
    aec.reset(seed=0)
    while not any(aec.last()[2:4]):
        aec.step(0)
    assert aec.last()[1:4] == (0, False, True)


@pytest.mark.parametrize("action", [40, -1, 63, 64, 10**6])
def test_an_illegal_action_forfeits_or_raises_if_strict(action):
    env, strict, aec = make(), make(strict=True), aec_env("bidding")
    for each in (env, strict, aec):
        each.reset(seed=0)
    _, reward, terminated, _, info = env.step(action)
    assert (reward, terminated, info["illegal_action"]) == (-1, True, True)
    aec.step(action)
    assert aec.last()[1:] == (-1, True, False, {"illegal_action": True})
    with pytest.raises(IllegalMoveError, match=f"Action {action} is illegal"):
        strict.step(action)
    assert not strict.step(0)[2]


def test_there_is_one_warning_when_most_episodes_are_forfeits():
    env = sb3_vec_env("bidding", 8)
    env.reset()
    with pytest.warns(UserWarning, match="forfeited by an illegal action") as warned:
        for _ in range(20):
            env.step(np.full(8, 40))
    assert len(warned) == 1


def test_a_callable_opponent_is_asked_in_batches():
    sizes = []

    def policy(observations, masks):
        sizes.append(len(observations))
        return masks.argmax(axis=1)

    env = make_vec(64, opponents=policy)
    env.reset(seed=0)
    for _ in range(5):
        env.step(np.zeros(64, int))
    assert sizes[:5] == [64] * 5


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (lambda _, masks: [62] * len(masks), "action 62, which its mask forbids"),
        (lambda *_: None, "one whole number"),
        (lambda _, masks: (masks.argmax(1), None), "returned a tuple"),
        (lambda _: 0, "must take"),
    ],
)
def test_a_broken_opponent_is_an_error(policy, message):
    env = make(opponents=policy)
    env.reset(seed=0)
    with pytest.raises(WizardkitError, match=message):
        play_out(env)


def test_each_seat_can_have_its_own_opponent():
    asked = []
    env = make(players=3, opponents=["random", lambda _, masks: asked.append(1) or masks.argmax(axis=1)])
    env.reset(seed=0)
    assert play_out(env) and asked
    with pytest.raises(WizardkitError, match="one for each of 3"):
        make(players=4, opponents=["random", "random"])


@pytest.mark.parametrize("opponents", ["random", "heuristic", "champion"])
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))], ids=["copy", "pickle"])
def test_a_copy_made_mid_game_plays_on_alike_and_apart(clone, opponents):
    env = make(opponents=opponents, players=3)
    env.reset(seed=5)
    for _ in range(12):
        env.step(0)
    twin = clone(env)
    assert trace(play_out(env)) == trace(play_out(twin))
    assert (env.reset()[0] == twin.reset()[0]).all()


def test_the_vector_and_pettingzoo_faces_survive_pickling():
    for env in (make_vec(4), sb3_vec_env("bidding", 4)):
        env.reset()
        twin = pickle.loads(pickle.dumps(env))
        assert all((env.step(np.zeros(4, int))[0] == twin.step(np.zeros(4, int))[0]).all() for _ in range(30))
    aec = aec_env("bidding")
    aec.reset()
    twin = pickle.loads(pickle.dumps(aec))
    for _ in range(30):
        aec.step(0), twin.step(0)
    assert (aec.last()[0]["observation"] == twin.last()[0]["observation"]).all()


def test_a_seed_gives_the_same_games_in_every_face():
    singles = [make() for _ in range(3)]
    vector, stable = make_vec(3), sb3_vec_env("bidding", 3)
    assert type(vector).__module__.startswith("wizardkit")
    vector.reset(seed=7), stable.seed(7), stable.reset()
    expected = []
    for seed, env in enumerate(singles, 7):
        env.reset(seed=seed)
        expected.append([step[:2] for step in play_out(env)] + [(env.reset()[0], 0)])
    for index in range(max(map(len, expected))):
        observations, rewards, *_ = vector.step(last_legal(None, vector.unwrapped.action_masks()))
        their_observations, their_rewards, dones, infos = stable.step(last_legal(None, get_action_masks(stable)))
        for row, steps in enumerate(expected):
            if index < len(steps):
                assert (observations[row] == steps[index][0]).all() and rewards[row] == steps[index][1]
            if index < len(steps) - 1:
                theirs = infos[row]["terminal_observation"] if dones[row] else their_observations[row]
                assert (theirs == steps[index][0]).all() and their_rewards[row] == steps[index][1]


@pytest.mark.slow
def test_another_process_plays_the_same_game_without_loading_torch():
    program = f"""
import hashlib, sys, gymnasium, wizardkit.envs
env = gymnasium.make({NAME!r})
digest = hashlib.sha256(env.reset(seed=11)[0])
for _ in range(30):
    digest.update(env.step(0)[0])
print(digest.hexdigest(), "torch" in sys.modules or "transformers" in sys.modules)
"""
    env = make()
    digest = hashlib.sha256(env.reset(seed=11)[0])
    for _ in range(30):
        digest.update(env.step(0)[0])
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.split() == [digest.hexdigest(), "False"]


@pytest.mark.slow
def test_it_works_under_subproc_vec_env():
    local, remote = sb3_vec_env("bidding", 2), SubprocVecEnv([make, make], start_method="spawn")
    try:
        local.seed(3), remote.seed(3)
        assert (local.reset() == remote.reset()).all()
        for _ in range(150):
            actions = last_legal(None, get_action_masks(remote))
            assert (local.step(actions)[0] == remote.step(actions)[0]).all()
    finally:
        remote.close()


def test_text_rendering_shows_the_learners_view():
    env = make(render_mode="ansi")
    env.reset(seed=0)
    assert "Seat 0 (you)" in env.render() and "To decide: bid, starting with" in env.render()


def test_a_loaded_bot_can_be_an_opponent():
    env = make(opponents=load_bot("bidding", "heuristic"))
    env.reset(seed=0)
    assert play_out(env)[-1][1] == -1


def test_stable_baselines3_can_make_it_by_name_and_gymnasium_can_call_for_masks():
    assert get_action_masks(make_vec_env("wizardkit/Bidding-v0", 2)).shape == (2, 63)
    env = make_vec(3)
    masks = env.reset(seed=0)[1]["action_mask"]
    assert (np.stack(env.call("action_masks")) == masks).all()
