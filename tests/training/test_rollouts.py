import numpy as np
import pytest
import torch

from wizardkit.agents.bot_file import read_tensors
from wizardkit.agents.competitions import competition
from wizardkit.agents.experience import LAST, OPEN
from wizardkit.agents.networks import build_network
from wizardkit.core import WizardkitError
from wizardkit.training import TrainingConfig, arena, ppo, train
from wizardkit.training.ppo import _estimate_advantages
from wizardkit.training.rollouts import Rollouts, Tally

SMALL = {"games_at_once": 42, "rollout_steps": 16, "minibatch": 256, "width": 8}


def first_legal(rng, observations, masks):
    return masks.argmax(axis=1), np.zeros(len(masks), np.float32), np.zeros((len(masks), 2), np.float32)


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize("network", ["bidding-cards", "bidding-auctions"])
def test_each_seats_decisions_form_a_chain_and_each_is_learnt_from_once(players, network):
    settings = {"players": [players], "opponents": ["self"], "rules": {"turn_limit": 3}, "network": network}
    config = TrainingConfig(game="bidding", **settings, **SMALL)
    judge, tally, rewards, settled = build_network(config.architecture, "bidding"), Tally(), [], 0
    rollouts = Rollouts(config, 20, np.random.default_rng(0), getattr(judge, "critic", None))
    wizard = competition("bidding").engine.encoding.locate("my_identity", "wizard")
    for _ in range(12):
        taken, own = rollouts.collect(first_legal, {}, False)
        (rows,) = np.nonzero(taken.next_rows >= 0)
        assert (taken.next_rows[rows] > rows).all() and len(set(taken.next_rows[rows])) == len(rows)
        assert (taken.observations[rows, wizard] == taken.observations[taken.next_rows[rows], wizard]).all()
        review = ppo.review(judge, taken, rollouts.engine, config, ppo.Lesson(1, False))
        rollouts.carry_over(taken, review.settled)
        rewards += taken.outcomes[taken.next_rows == LAST, 0].tolist()
        settled += review.settled.sum()
        tally.add(own)
    # Every seat of every finished game is paid once, though most games span several rollouts.
    assert len(rewards) == players * tally.games["self"] and {-1, 0} <= set(rewards)
    assert settled + (~review.settled).sum() == tally.steps


def test_advantages_follow_a_seats_own_chain():
    values = np.array([[0.1], [0.9], [0.3], [0.5]], np.float32).repeat(2, axis=1)
    outcomes, found = np.ones_like(values), np.zeros_like(values)
    _estimate_advantages(values, np.array([2, 3, LAST, OPEN]), outcomes, 0.5, found)
    assert found[:, 0] == pytest.approx([0.2 + 0.5 * 0.7, -0.4, 0.7, 0])


def test_a_run_can_start_from_a_bot_of_the_same_size(tmp_path, refused):
    champion = competition("duel").champion().network
    train("duel", tmp_path / "a", steps=1, start_from="champion", games_at_once=6, learning_rate=1e-9)
    weights = read_tensors(tmp_path / "a" / "bot.safetensors", "bot")[0]["outputs.weight"]
    assert torch.allclose(weights, champion.outputs.weight, atol=1e-5)
    start = ("train", "duel", "--out", tmp_path / "b", "--set")
    assert "leave out width, depth" in refused(*start, "start_from=champion", "--set", "width=8")
    assert "is not one" in refused(*start, "start_from=heuristic")
    assert "Did you mean 'width'" in refused(*start, "widht=8")


def test_a_run_that_diverges_keeps_its_last_good_round(tmp_path):
    with pytest.raises(WizardkitError, match="diverged"), np.errstate(all="ignore"):
        train("bidding", tmp_path, steps=20_000, learning_rate=1e12, **SMALL)
    assert arena("bidding", [tmp_path, "random"], games=2).games == 2
