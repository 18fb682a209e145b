import numpy as np
import pytest

from wizardkit.agents import load_agent, lookahead, playouts
from wizardkit.core import WizardkitError
from wizardkit.games import new_game


def first_legal(observations, masks):
    return masks.argmax(axis=1)


@pytest.mark.parametrize("name", ["bidding", "duel"])
def test_playouts_start_from_games_or_views_under_any_bot(name, monkeypatch):
    monkeypatch.setattr(lookahead, "_GAMES_AT_ONCE", 50)
    game = new_game(name, 2, seed=0)
    before, rewards = game.snapshot(), playouts([game, game.view(0), game.view(1)], 40, ["heuristic", "random"], seed=1)
    assert rewards.shape == (3, 40, 2) and (rewards.mean(axis=1)[:, 0] > 0.7).all() and not rewards.sum()
    assert playouts(game.view(0), 20, [first_legal, "heuristic"], seed=0)[:, 1].mean() > 0.5
    assert playouts(game, 2, load_agent(name, "beginner"), seed=0).shape == (2, 2)
    world = game.view(0).imagine(np.random.default_rng(0))
    ours, theirs = (playouts(each.view(0), 40, seed=2) for each in (game, world))
    assert (ours == theirs).all() and ours.std() and game.snapshot() == before


def test_a_game_with_no_engine_is_played_out_one_move_at_a_time():
    rewards = playouts(new_game("slap", 4, seed=0).view(1), 2, seed=0)
    assert np.sort(rewards).tolist() == [[-1, -1, -1, 1]] * 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (lambda game: ({"my": "view"},), "start from a Game"),
        (lambda game: (game, 0), "at least 1"),
        (lambda game: (game, 1, ["random"] * 3), "one for each of 2"),
        (lambda game: ([game, new_game("bidding", 3)],), "the same game, players"),
    ],
)
def test_bad_playouts_are_refused(arguments, message):
    with pytest.raises(WizardkitError, match=message):
        playouts(*arguments(new_game("bidding", 2)))


@pytest.mark.parametrize("bot", ["random", "heuristic", "beginner", "champion", "archmage@16", first_legal])
def test_any_bot_is_asked_for_its_move_in_one_way(bot):
    game = new_game("bidding", 2, seed=0)
    view, decision = game.view(0), game.pending()[0]
    assert game.play(0, load_agent("bidding", bot).move(view, decision, np.random.default_rng(0)))
    assert view.decision() == decision and not view.secrets["bids"].any()


def test_an_added_game_gets_what_needs_no_code_of_its_own(plug_in):
    plug_in("", toads="ToadsGame")
    game = new_game("toads", 2, seed=0)
    twin, key = game.clone(), game.information_state(0)
    twin.play(0, twin.pending()[0].options[0])
    assert twin.information_state(0) != key == game.information_state(0)
    assert set(playouts(game, 20, seed=0)[:, 0]) == {-1, 1}
    with pytest.raises(WizardkitError, match="Give ToadsGame a class method imagined"):
        game.imagined(game.view(0), np.random.default_rng(0))
