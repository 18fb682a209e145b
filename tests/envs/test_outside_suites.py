"""The libraries' own checks, unchanged. They ignore masks, so most of their episodes are forfeits."""

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test
from stable_baselines3.common import env_checker

from wizardkit.envs import aec_env

NAMES = {"bidding": "wizardkit/Bidding-v0", "duel": "wizardkit/WordDuel-v0"}
TABLES = [("bidding", 2, "heuristic"), ("bidding", 6, "random"), ("bidding", 3, "champion"), ("duel", 2, "champion")]


@pytest.mark.parametrize(("game", "players", "opponents"), TABLES)
def test_gymnasium_check_env(game, players, opponents):
    check_env(gymnasium.make(NAMES[game], players=players, opponents=opponents).unwrapped)


@pytest.mark.parametrize("game", NAMES)
def test_stable_baselines3_check_env(game):
    env_checker.check_env(gymnasium.make(NAMES[game], render_mode="ansi"), skip_render_check=False)


@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize(("game", "players"), [("bidding", 2), ("bidding", 5), ("duel", 2)])
def test_pettingzoo_api_test(game, players):
    api_test(aec_env(game, players=players), num_cycles=1000)


@pytest.mark.parametrize(("game", "players"), [("bidding", 3), ("duel", 2)])
def test_pettingzoo_seed_and_render_tests(game, players):
    seed_test(lambda: aec_env(game, players=players))
    render_test(lambda render_mode: aec_env(game, render_mode=render_mode))
