"""Setting up, pairing, going out and winning."""

from collections import Counter
from itertools import pairwise

import pytest

from wizardkit.core import IllegalMoveError, WizardkitError
from wizardkit.games import new_game
from wizardkit.games.slap import Item, Prompt


def seated(names, seed=1):
    game = new_game("slap", len(names), seed=seed)
    return game, [event for seat, name in enumerate(names) for event in game.play(seat, name)]


@pytest.mark.parametrize("players", [3, 11])
def test_it_takes_four_to_ten(players):
    assert [len(new_game("slap", count).view(0).players) for count in (4, 10)] == [4, 10]
    with pytest.raises(WizardkitError, match="4 to 10"):
        new_game("slap", players)


def test_each_seat_chooses_a_different_wizard_of_fourteen():
    game = new_game("slap", 4)
    [first] = game.pending()
    assert len(set(first.options)) == 14
    game.play(0, first.options[3])
    assert set(game.pending()[0].options) == set(first.options) - {first.options[3]}
    with pytest.raises(IllegalMoveError):
        game.play(1, first.options[3])


def test_hands_of_six_come_from_one_pile_unless_an_ability_says_otherwise():
    game, events = seated(["Sergeant Hexley", "Mags Pockets", "Granny Nettle", "Aldous Fernwhisper"])
    assert [len(event["cards"]) for event in events if event["type"] == "deal"][:4] == [6, 9, 5, 6]
    kinds = [type(game.context.cards.pile[card]) for card in game.context.state.deck]
    assert set(kinds) == {Prompt, Item}
    assert sum(one is not other for one, other in pairwise(kinds)) > 20


@pytest.mark.parametrize(("given", "seconds"), [({}, 0), ({"timer": "true"}, 60), ({"timer": "90"}, 90)])
def test_the_timer_is_optional_and_the_same_for_all(given, seconds):
    game = new_game("slap", 4, rules=given)
    assert {game.view(seat).timer for seat in range(4)} == {seconds}


@pytest.mark.parametrize("rules", [{"timer": "soon"}, {"timer": -1}, {"timer": 10**9}, {"timer": "²"}, {"timr": 5}])
def test_a_bad_rule_is_refused(rules):
    with pytest.raises(WizardkitError, match="timer"):
        new_game("slap", 4, rules=rules)


def test_every_pairing_comes_up(fight):
    firsts = Counter(tuple(fight(4, seed).pair) for seed in range(120))
    assert len(firsts) == 12 and max(firsts.values()) < 25


@pytest.mark.parametrize("players", range(4, 11))
def test_rounds_pair_off_whoever_is_still_in(fight, players):
    game = fight(players, seed=players).finish()
    standing, rested, duelled, due = set(range(players)), None, [], []
    for event in game.events:
        if event["type"] == "round":
            assert duelled == due
            due, duelled = event["duels"], []
            drawn = [seat for pair in due for seat in pair]
            assert len(drawn) == len(set(drawn)) == len(standing) // 2 * 2
            assert standing - set(drawn) == {event["sits_out"]} - {None}
            assert rested in (None, drawn[0])
            rested = event["sits_out"]
        elif event["type"] == "duel":
            duelled.append(event["seats"])
        elif event["type"] == "out":
            standing.remove(event["seat"])
    assert (game.of("round")[0]["sits_out"] is not None) == players % 2
    assert game.events[-1]["type"] == "end" and game.events[-1]["winners"] == list(standing)
    assert 3 * (players - 1) <= game.events[-1]["duels"] <= 3 * players - 1


def test_the_third_slap_puts_a_wizard_out_and_discards_its_hand(fight):
    game = fight().stage(slaps=(1, 2)).lose(0)
    assert not game.of("out")
    game.stage(slaps=(2, 2)).lose(0)
    assert [event["seat"] for event in game.of("out")] == [0]
    assert game.view(0).players[0].out and game.view(0).players[0].cards == 0


def test_a_wizard_who_is_out_still_votes(fight):
    game = fight(4).stage(slaps=(2, 0)).lose(0)
    assert [decision.seat for decision in game.insult().pending()] == [0, 1]


def test_the_last_two_duel_until_one_is_left(fight):
    game = fight(4)
    while len(game.context.standing) > 2:
        game.lose(max(game.pair))
    assert game.context.standing == [0, 1]
    game.stage(slaps=(0, 0))
    game.state.pairs = []
    for loser in (0, 1, 0, 1, 1):
        game.lose(loser)
    assert game.events[-1]["winners"] == [0] and not game.pending()


def test_an_ability_or_an_item_raises_one_wizards_limit(fight):
    game = fight(powers=["limit 1"], items=[{"name": "Beard", "powers": "limit 2"}])
    game.stage(holding=([], ["Beard"]), slaps=(2, 2)).lose(0)
    assert [player.limit for player in game.view(0).players] == [4, 5, 3, 3, 3, 3]
    assert not game.of("out")
    assert game.stage(slaps=(3, 0)).lose(0).of("out")
