import pickle

import numpy as np
import pytest

from wizardkit.core import IllegalMoveError, WizardkitError
from wizardkit.envs import aec_env, self_play_env


def legal(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=1)


@pytest.mark.parametrize(("game", "players", "rules"), [("bidding", 3, {"fate_to_win": 6}), ("duel", 2, {})])
def test_every_seat_acts_and_is_paid_when_its_game_ends(game, players, rules):
    env, slow = (self_play_env(game, 16, players=players, rules=rules) for _ in range(2))
    slow._batch.matches.all_compiled = False
    now, _, rng, acted, ends = env.reset(seed=3), slow.reset(seed=3), np.random.default_rng(0), set(), 0
    for _ in range(120):
        acted |= set(now.seats.tolist())
        assert (env.state().reshape(16, players, -1)[np.arange(16), now.seats] == now.observations).all()
        assert (env.view(5).encode()[0] == now.observations[5]).all() and (now.masks.sum(axis=1) > 1).all()
        before, kept, actions = now, pickle.dumps(now), legal(now.masks, rng)
        now = env.step(actions)
        assert all(np.array_equal(*pair) for pair in zip(now, slow.step(actions), strict=True))
        assert pickle.dumps(before) == kept and not now.rewards[~now.done].any()
        assert set(now.rewards[now.done].max(axis=1, initial=-1)) <= {0, 1}
        ends += int((now.rewards.sum(axis=1) == 2 - players)[now.done].sum())
    assert acted == set(range(players)) and ends > 8
    twin, actions = pickle.loads(pickle.dumps(env)), legal(now.masks, rng)
    assert (twin.step(actions).observations == env.step(actions).observations).all()
    assert env.state_space.contains(env.state()[0])


def test_an_illegal_action_costs_the_seat_its_game_or_raises():
    env, strict = self_play_env("bidding", 2), self_play_env("bidding", 2, strict=True)
    with pytest.raises(WizardkitError, match="reset"):
        env.step([0, 0])
    env.reset(seed=0), strict.reset(seed=0)
    after = env.step([0, 999])
    assert (after.done.tolist(), after.rewards.tolist()) == ([False, True], [[0, 0], [-1, 0]])
    for action in (999, -1, 40):
        with pytest.raises(IllegalMoveError, match="game 1"):
            strict.step([0, action])
    with pytest.raises(WizardkitError, match="no compiled engine"):
        self_play_env("slap", 2)


def test_pettingzoos_state_holds_every_seats_observation():
    env = aec_env("bidding", players=3)
    env.reset(seed=0)
    assert (env.state() == np.concatenate([env.observe(agent)["observation"] for agent in env.agents])).all()
    assert env.state_space.contains(env.state())
