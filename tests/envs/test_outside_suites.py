"""The libraries' own checks, unchanged. They ignore masks, so most of their episodes are forfeits."""

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test
from stable_baselines3.common import env_checker

from wizardkit.envs import aec_env


@pytest.mark.parametrize(("players", "opponents"), [(2, "heuristic"), (6, "random"), (3, "champion")])
def test_gymnasium_check_env(players, opponents):
    check_env(gymnasium.make("wizardkit/Bidding-v0", players=players, opponents=opponents).unwrapped)


def test_stable_baselines3_check_env():
    env_checker.check_env(gymnasium.make("wizardkit/Bidding-v0", render_mode="ansi"), skip_render_check=False)


@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize("players", [2, 5])
def test_pettingzoo_api_test(players):
    api_test(aec_env("bidding", players=players), num_cycles=1000)


def test_pettingzoo_seed_and_render_tests():
    seed_test(lambda: aec_env("bidding", players=3))
    render_test(lambda render_mode: aec_env("bidding", render_mode=render_mode))
