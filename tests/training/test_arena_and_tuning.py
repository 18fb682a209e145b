import numpy as np
import pytest

from wizardkit.agents.competitions import competition
from wizardkit.agents.interface import Builtin
from wizardkit.training import arena
from wizardkit.training.measuring import wilson_interval
from wizardkit.training.tuning import Tuning, tune


def eager(observations, masks):
    return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)


def eager_twin(observations, masks):
    return eager(observations, masks)


@pytest.mark.parametrize("players", [2, 3])
def test_every_bot_takes_every_seat_on_the_same_deals(players):
    """So bots that play alike and without chance must finish exactly level."""
    result = arena("bidding", [eager, *[eager_twin] * (players - 1)], games=60, rules={"turn_limit": 5})
    assert len({each.win_rate for each in result.results}) == 1 and result.results[0].win_rate > 0


def test_the_json_has_results_in_argument_order_and_repeats_for_a_seed(command):
    arguments = ("arena", "bidding", "random", "heuristic", "random", "--games", 1100, "--json", "--seed")
    (result,), again, other = (command(*arguments, seed).records for seed in (1, 1, 2))
    assert [result] == again != other
    assert list(result) == ["games", "draw_rate", "first_seat_win_rate", "results"] and result["games"] == 1100
    assert [each["bot"] for each in result["results"]] == ["random", "heuristic", "random"]
    assert all(each["low"] <= each["win_rate"] <= each["high"] for each in result["results"])
    assert result["draw_rate"] + sum(each["win_rate"] for each in result["results"]) == pytest.approx(1)
    assert 0.28 < result["first_seat_win_rate"] < 0.39


def test_the_interval_is_wilsons():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_the_arena_refuses_a_bad_table(refused):
    assert "2 to 6 players" in refused("arena", "bidding", "random")
    assert "Unknown bot" in refused("arena", "bidding", "random", "gandalf")
    assert "--games" in refused("arena", "bidding", "random", "random", "--games", 0)


def test_tuning_improves_a_poor_start_and_stops_when_it_cannot(monkeypatch):
    guess = competition("bidding").first_guess
    monkeypatch.setitem(guess, "boldness", (-4.0, 2.0))
    start, news = np.array([first for first, _ in guess.values()]), []
    tuning = Tuning(
        candidates=12, games_per_candidate=40, generations_per_round=3, trial_games=400, margin=0.1, patience=1
    )
    tuned = tune("bidding", tuning, lambda _, line: news.append(line))
    assert arena("bidding", [Builtin(tuned), Builtin(start)], games=400, seed=9).results[0].win_rate > 0.6
    assert "1 rounds without" in news[-1]
