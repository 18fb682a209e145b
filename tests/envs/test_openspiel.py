import pickle

import numpy as np
import pytest

from wizardkit.core import WizardkitError
from wizardkit.envs import openspiel_game

pyspiel = pytest.importorskip("pyspiel")
SHORT = {"bidding": {"fate_to_win": 12, "turn_limit": 3}, "duel": {}}


@pytest.mark.parametrize(("name", "players"), [("bidding", 3), ("duel", 2)])
def test_it_passes_openspiels_own_test(name, players):
    game = openspiel_game(name, players, SHORT[name])
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
    assert pickle.loads(pickle.dumps(game)).num_players() == players
    assert pyspiel.load_game(f"wizardkit_{name}").num_players() == 2


@pytest.mark.parametrize("name", SHORT)
def test_openspiels_search_plays_a_whole_game_from_information_states(name):
    from open_spiel.python.algorithms.ismcts import ISMCTSBot

    game, rng = openspiel_game(name, rules=SHORT[name]), np.random.RandomState(0)
    state, bot, keys = game.new_initial_state(), ISMCTSBot(game, game.evaluator(seed=0), 2.0, 4, random_state=rng), []
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
            continue
        player, keys = state.current_player(), [*keys, state.information_state_string()]
        other = state.resample_from_infostate(player, rng.random)
        assert (other.information_state_string(), other.legal_actions()) == (keys[-1], state.legal_actions())
        assert other.observation_tensor() == state.observation_tensor() and not other.history()
        state.apply_action(bot.step(state))
    assert len(set(keys)) == len(keys) and sum(state.returns()) == 0


def test_a_game_with_no_engine_is_refused():
    with pytest.raises(WizardkitError, match="no compiled engine"):
        openspiel_game("college")
