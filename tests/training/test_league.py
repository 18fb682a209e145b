import numpy as np
import pytest
import torch

from wizardkit.agents.bot_file import read_tensors
from wizardkit.agents.competitions import competition
from wizardkit.core import WizardkitError
from wizardkit.training import TrainingConfig, arena, exploit, train
from wizardkit.training.league import League, Roster, Veteran
from wizardkit.training.ppo import _estimate_advantages
from wizardkit.training.rollouts import LAST, OPEN, Rollouts, Tally

SMALL = {"games_at_once": 42, "rollout_steps": 16, "minibatch": 256, "width": 8}
QUICK_LEAGUE = {"steps_between_past_selves": 1500, "exploiter_life": 600, "pool_size": 4, "imitation": 0, **SMALL}


def first_legal(observations, masks):
    return masks.argmax(axis=1), np.zeros(len(masks), np.float32), np.zeros((len(masks), 2), np.float32)


def test_each_seats_decisions_form_a_chain_that_ends_in_its_own_result():
    config = TrainingConfig(game="bidding", players=[2, 5], opponents=["self"], rules={"turn_limit": 2}, **SMALL)
    rollouts, tally, rewards = Rollouts(config, np.random.default_rng(0)), Tally(), []
    wizard = competition("bidding").engine.encoding.locate("my_identity", "wizard")
    for _ in range(12):
        taken = rollouts.collect(first_legal, {}, False, tally)
        (rows,) = np.nonzero(taken.next_rows >= 0)
        assert (taken.next_rows[rows] > rows).all() and len(set(taken.next_rows[rows])) == len(rows)
        assert (taken.observations[rows, wizard] == taken.observations[taken.next_rows[rows], wizard]).all()
        rewards += taken.outcomes[taken.next_rows == LAST, 0].tolist()
    # Every seat of every finished game is paid once, though most games span several rollouts.
    two_seat_games = (tally.even_shares["self"] - tally.games["self"] / 5) / (1 / 2 - 1 / 5)
    assert len(rewards) == pytest.approx(2 * two_seat_games + 5 * (tally.games["self"] - two_seat_games))
    assert set(rewards) == {-1, 0, 1}


def test_advantages_follow_a_seats_own_chain():
    values = np.array([[0.1], [0.9], [0.3], [0.5]], np.float32).repeat(2, axis=1)
    outcomes, found = np.ones_like(values), np.zeros_like(values)
    _estimate_advantages(values, np.array([2, 3, LAST, OPEN]), outcomes, 0.5, found)
    assert found[:, 0] == pytest.approx([0.2 + 0.5 * 0.7, -0.4, 0.7, 0])


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bidding", "duel"])
def test_the_pool_fills_with_past_selves_and_exploiters_and_survives_a_resume(game, tmp_path):
    run = train(game, tmp_path, steps=9000, **QUICK_LEAGUE)
    names = [veteran.name for veteran in run.roster.pool]
    assert len(names) == 4 and {name.split("-")[0] for name in names} == {"self", "exploiter"}
    assert any(veteran.trouble != 0.5 for veteran in run.roster.pool)
    stored = {key.split("/")[0] for key in read_tensors(tmp_path / "checkpoint.safetensors", "checkpoint")[0]}
    assert stored == {"main", "exploiter", *names}
    assert train(game, tmp_path, resume=True, steps=3000).roster.past_selves > run.roster.past_selves


def test_the_most_troublesome_veteran_is_met_most():
    pool = [Veteran(name="mild", trouble=0.3), Veteran(name="fierce", trouble=0.6)]
    league = League(TrainingConfig(game="duel", **SMALL), Roster(pool=pool), 0)
    picks = [league._pick_veteran().name for _ in range(300)]
    assert 0 < picks.count("mild") < 45


def test_a_run_can_start_from_a_bot_of_the_same_size(tmp_path, refused):
    champion = competition("duel").champion().network
    train("duel", tmp_path / "a", steps=1, start_from="champion", games_at_once=6, learning_rate=1e-9)
    weights = read_tensors(tmp_path / "a" / "bot.safetensors", "bot")[0]["outputs.weight"]
    assert torch.allclose(weights, champion.outputs.weight, atol=1e-5)
    start = ("train", "duel", "--out", tmp_path / "b", "--set")
    assert "leave out width and depth" in refused(*start, "start_from=champion", "--set", "width=8")
    assert "is not one" in refused(*start, "start_from=heuristic")
    assert "Did you mean 'width'" in refused(*start, "widht=8")


def test_a_run_that_diverges_keeps_its_last_good_round(tmp_path):
    with pytest.raises(WizardkitError, match="diverged"), np.errstate(all="ignore"):
        train("bidding", tmp_path, steps=20_000, learning_rate=1e12, **SMALL)
    assert arena("bidding", [tmp_path, "random"], games=2).games == 2


@pytest.mark.slow
def test_an_exploiter_learns_to_beat_its_victim_and_can_be_kept(tmp_path, command):
    flags = ("--steps", 60_000, "--games", 300, "--set", "games_at_once=128", "--out", tmp_path, "--json")
    (result,) = command("exploit", "bidding", "random", *flags).records
    assert list(result) == ["exploiter_win_rate", "low", "high"]
    assert 0.7 < result["low"] <= result["exploiter_win_rate"] <= result["high"]
    assert (tmp_path / "bot.safetensors").exists()
    assert exploit("duel", "champion", steps=500, games=100, **SMALL).high < 0.3


def test_a_bot_that_cannot_be_exploited_is_refused_at_once(refused):
    assert "thinks too long" in refused("exploit", "bidding", "archmage")
    assert "Unknown bot" in refused("exploit", "duel", "gandalf")
    assert "Name the bot" in refused("exploit", "duel", "self")
    assert "--out" in refused("exploit", "duel", "random", "--resume")
