import numpy as np
import pytest

from wizardkit.agents.competitions import competition
from wizardkit.agents.interface import Builtin
from wizardkit.core import IllegalMoveError, WizardkitError
from wizardkit.core.statistics import wilson_interval
from wizardkit.training import arena
from wizardkit.training.ratings import Meeting, ratings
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


def test_an_agent_may_use_numpys_numbers_and_is_told_what_its_method_must_take():
    class Splitter:
        def move(self, view, decision, rng):
            return np.full(5, view.me.lore // 5) if decision.kind == "bid" else decision.options[-1]

    class Forgetful:
        def move(self, view, decision):
            return "pass"

    assert arena("bidding", [Splitter(), "random"], games=4).games == 4
    with pytest.raises(WizardkitError, match=r"Forgetful.move must take \(view, decision, rng\)"):
        arena("bidding", [Forgetful(), "random"], games=2)


def test_the_json_has_results_in_argument_order_and_repeats_for_a_seed(command):
    arguments = ("arena", "bidding", "random", "heuristic", "random", "--games", 1100, "--json", "--seed")
    (result,), again, other = (command(*arguments, seed).records for seed in (1, 1, 2))
    assert [result] == again != other
    assert (
        list(result) == ["games", "draw_rate", "first_seat_win_rate", "results", "cross_table"]
        and result["games"] == 1100
    )
    assert [each["bot"] for each in result["results"]] == ["random", "heuristic", "random"]
    assert all(each["low"] <= each["win_rate"] <= each["high"] for each in result["results"])
    assert result["draw_rate"] + sum(each["win_rate"] for each in result["results"]) == pytest.approx(1)
    assert 0.28 < result["first_seat_win_rate"] < 0.39


def test_the_interval_is_wilsons():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_ratings_recover_known_strengths_and_their_intervals_cover_them():
    rng, truth, covered = np.random.default_rng(0), np.array([-150.0, 0, 150]), 0
    for _ in range(40):
        pairs = [(0, 1), (0, 2), (1, 2)]
        wins = [rng.binomial(200, 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400))) for a, b in pairs]
        rated = ratings([Meeting(pair, (won, 200 - won), 0) for pair, won in zip(pairs, wins, strict=True)], 3)
        covered += sum(low <= true <= high < low + 80 for true, (_, low, high) in zip(truth, rated, strict=True))
    assert 105 <= covered < 120
    assert ratings([Meeting((0, 1), (0, 0), 50)], 2)[0][0] == 0 > ratings([Meeting((0, 1), (0, 50), 0)], 2)[0][2]


def test_more_bots_than_seats_meet_in_pairs_with_a_plot(command, refused, tmp_path):
    bots = ("random", "heuristic", "beginner")
    (result,) = command("arena", "duel", *bots, "--games", 601, "--plot", tmp_path / "p.png", "--json").records
    random, heuristic, beginner = (each["rating"] for each in result["results"])
    assert result["games"] == 601 and random < beginner < heuristic
    assert (
        result["cross_table"][1][0] == pytest.approx(1 - result["cross_table"][0][1])
        and result["cross_table"][1][0] > 0.9
    )
    assert (tmp_path / "p.png").read_bytes().startswith(b"\x89PNG")
    assert "v 3" in command("arena", "bidding", *bots, "--pairs", "--games", 6).out
    assert "one for each pair" in refused("arena", "duel", *bots, "--games", 2)


def test_the_number_of_cores_does_not_change_the_result(monkeypatch):
    results = []
    for cores in (1, 3):
        monkeypatch.setattr("wizardkit.training.workers.usable_cores", lambda cores=cores: cores)
        results.append(arena("duel", ["champion", "heuristic"], games=1100, seed=2))
    assert results[0] == results[1]


class Miser:
    def __init__(self, bid=0):
        self.bid = bid

    def move(self, view, decision, rng):
        return [self.bid] * 5 if decision.kind == "bid" else decision.options[-1]


def test_an_agent_that_answers_whole_decisions_can_enter():
    assert arena("bidding", [Miser(), "heuristic"], games=4).results[1].win_rate == 1
    with pytest.raises(IllegalMoveError, match=r"Miser made an illegal move, \[.*\]\. Those bids add up to 50"):
        arena("bidding", [Miser(10), "heuristic"], games=2)


def test_the_arena_refuses_a_bad_table(refused):
    assert "2 to 64 bots" in refused("arena", "bidding", "random")
    assert "Unknown bot" in refused("arena", "bidding", "random", "gandalf")
    assert "--games" in refused("arena", "bidding", "random", "random", "--games", 0)


@pytest.mark.slow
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
