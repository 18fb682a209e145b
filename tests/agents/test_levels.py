from itertools import pairwise

import numpy as np
import pytest

from wizardkit.agents.bots import BotAgent
from wizardkit.agents.competitions import competition
from wizardkit.agents.names import LEVELS
from wizardkit.games import new_game
from wizardkit.training import arena, levelling


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bidding", "duel"])
def test_each_level_beats_the_one_below_and_a_beginner_beats_random_play(game):
    assert competition(game).novice.keys() <= competition(game).first_guess.keys()
    for easier, harder in pairwise(["random", *list(LEVELS)[:-1]]):
        ours, theirs = arena(game, [harder, easier], games=400).results
        assert ours.rating_low > theirs.rating_high, (harder, easier)


def test_a_beginner_overpays_for_fate_where_the_heuristic_spreads_its_bids():
    def share_on_fate(bot):
        on_fate = total = 0
        for seed in range(60):
            game = new_game("bidding", 2, seed=seed)
            view = game.view(0)
            bids = BotAgent("bidding", bot).move(view, view.decision(), np.random.default_rng(seed))
            cards = [view.rulebook.cards[number] for number in view.table.market]
            on_fate += sum(bid for bid, card in zip(bids, cards, strict=True) if card.fate or card.worth)
            total += sum(bids)
        return on_fate / total

    assert share_on_fate("beginner") > max(share_on_fate("heuristic"), share_on_fate("random")) + 0.15


@pytest.mark.slow
def test_levelling_gives_settings_in_order_of_strength(monkeypatch):
    monkeypatch.setattr(levelling, "_SKILLS", (0.0, 0.5, 1.0))
    monkeypatch.setattr(levelling, "_LOOSENINGS", (3.0, 1.0))
    levels = levelling.space_levels("bidding", archmage_lead=50, games=60)
    skills = [level.skill for level in levels.values() if level.skill is not None]
    assert list(levels) == list(LEVELS)[:-1] and skills[0] == 0 and skills == sorted(set(skills)) and len(skills) > 2


def test_the_level_option_fills_the_ai_seats(command, refused):
    header = command("play", "bidding", "--seats", "ai,heuristic", "--level", "Beginner", "--json").records[0]
    assert header["seats"] == ["beginner", "heuristic"]
    assert "Did you mean 'beginner'" in refused("play", "duel", "--level", "begginer")
    assert "has no levels" in refused("play", "slap", "--level", "adept")
