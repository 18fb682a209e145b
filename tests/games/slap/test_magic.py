"""Items, and each effect that abilities and items are made of."""

import pytest

ITEMS = [
    {"name": "Applause", "powers": "votes 1"},
    {"name": "Book", "powers": "draw 2"},
    {"name": "Bribe", "powers": "votes 1", "optional": True},
    {"name": "Coin", "powers": "votes 1", "protected": True},
    {"name": "Goat", "powers": "destroy"},
    {"name": "Imp", "powers": "destroy; draw 1"},
    {"name": "Decoy", "powers": "loss: dodge 1"},
]


@pytest.fixture
def holding(fight):
    return lambda first, second=(), **setup: fight(items=ITEMS, **setup).stage(holding=(first, second))


def played(game):
    return {event["card"]: event["destroyed_by"] for event in game.of("item")}


def bonuses(game):
    return [side.bonus for side in game.view(2).duellists]


def slaps(game):
    return [player.slaps for player in game.view(0).players[:2]]


def test_every_item_held_must_be_played(holding):
    game = holding(["Applause", "Book"])
    assert played(game) == {"Applause": "", "Book": ""} and not game.view(0).items
    assert {decision.kind for decision in game.pending()} == {"insult"}


@pytest.mark.parametrize("chosen", [[], ["Bribe"]])
def test_an_optional_item_may_be_kept_and_is_chosen_before_any_is_shown(holding, chosen):
    game = holding(["Bribe"], ["Book"])
    assert [(each.seat, each.options) for each in game.pending()] == [(0, ([], ["Bribe"]))] and not played(game)
    game.play(0, chosen)
    assert list(played(game)) == [*chosen, "Book"] and len(game.view(0).items) == 1 - len(chosen)


def test_a_destroyer_takes_the_rivals_played_items_and_nothing_else(holding):
    game = holding(["Goat", "Book"], ["Applause", "Coin", "Bribe"])
    game.play(1, [])
    assert played(game) == {"Goat": "", "Book": "", "Applause": "Goat", "Coin": ""}
    assert bonuses(game) == [0, 1] and [item.name for item in game.view(1).items] == ["Bribe"]


def test_two_destroyers_destroy_each_other(holding):
    game = holding(["Goat"], ["Imp"])
    assert played(game) == {"Goat": "Imp", "Imp": "Goat"} and not game.of("power")


def test_a_destroyer_with_nothing_to_hit_is_wasted(holding):
    game = holding(["Goat"]).lose(1)
    assert "Goat" in game.context.names(game.state.discards)


def test_a_destroying_ability_waits_for_something_to_hit_and_runs_out(fight):
    game = fight(powers=["destroy x1"], items=ITEMS)
    assert played(game.stage(holding=([], ["Coin"]))) == {"Coin": ""}
    assert played(game.stage(holding=([], ["Book"]))) == {"Book": "Wizard 0"}
    assert played(game.stage(holding=([], ["Applause"]))) == {"Applause": ""}


def test_a_protective_item_leaves_the_game(holding):
    game = holding(["Decoy"]).lose(0)
    assert slaps(game) == [0, 0] and "Decoy" in game.context.names(game.state.spent)


@pytest.mark.parametrize(
    ("power", "prompts"),
    [("draw 2", [8, 6]), ("steal 2", [8, 4]), ("discard 3", [6, 3]), ("draw 3; steal 3", [10, 5])],
)
def test_powers_move_cards_up_to_a_hand_of_ten(fight, power, prompts):
    game = fight(items=[{"name": "Item", "powers": power}]).stage(holding=(["Item"], []))
    assert [len(game.names(seat)) for seat in (0, 1)] == prompts
    assert all(event["seen_by"] == [event["seat"]] for event in game.of("deal") + game.of("lost"))


def test_swap_exchanges_prompts(fight):
    game = fight(items=[{"name": "Hat", "powers": "swap"}])
    before = game.names(0), game.names(1)
    game.stage(holding=(["Hat"], []))
    assert (game.names(1), game.names(0)) == before


def test_burden_lengthens_only_the_rivals_opening_insult(fight):
    game = fight(powers=["burden 1"]).stage().insult().vote(2).insult()
    assert [len(event["cards"]) for event in game.of("insult")] == [3, 4, 1, 1]


def test_an_item_can_enlarge_a_hand_for_good(fight):
    game = fight(items=[{"name": "Sleeves", "powers": "hand 2"}]).stage(holding=(["Sleeves"], [])).lose(0)
    assert len(game.names(0)) == len(game.stage().lose(1).names(0)) == 8


def test_rummage_finds_an_item(fight):
    game = fight(powers=["win: rummage 1"], items=ITEMS)
    game.state.deck.insert(0, game.fetch("Book"))
    assert [item.name for item in game.stage().lose(1).view(0).items] == ["Book"]


@pytest.mark.parametrize(
    ("power", "before", "against_first", "after"),
    [
        ("votes 1", (0, 0), 2, [0, 1]),
        ("votes -1", (0, 0), 2, [1, 0]),
        ("tie: votes 1", (0, 0), 2, [0, 1]),
        ("tie: votes 2", (0, 0), 3, [1, 0]),
        ("win: sting 1", (0, 0), 1, [0, 2]),
        ("rout: sting 1", (0, 0), 1, [0, 1]),
        ("rout: sting 2", (0, 1), 0, [0, 3]),
        ("loss: sting 1", (0, 1), 4, [1, 2]),
        ("loss: sting 2", (2, 2), 4, [3, 2]),
        ("loss: dodge 1 x1", (2, 0), 4, [2, 0]),
        ("win: heal 2 x1", (1, 0), 0, [0, 1]),
    ],
)
def test_powers_change_votes_and_slaps(fight, power, before, against_first, after):
    assert slaps(fight(powers=[power]).stage(slaps=before).insult().vote(against_first)) == after


@pytest.mark.parametrize(("when", "acts"), [("behind", [1, 0, 0, 0]), ("ahead", [0, 1, 0, 0]), ("brink", [0, 0, 0, 1])])
def test_a_power_waits_for_its_moment(fight, when, acts):
    game = fight(powers=[f"{when}: votes 1"])
    assert [bonuses(game.stage(slaps=score))[0] for score in [(1, 0), (0, 1), (1, 1), (2, 2)]] == acts


def test_an_item_is_used_before_an_ability_and_an_ability_runs_out(fight):
    game = fight(powers=["loss: dodge 1 x1"], items=ITEMS)
    assert game.stage(holding=(["Decoy"], [])).lose(0).view(0).players[0].uses_left == (1,)
    assert slaps(game.stage().lose(0)) == [0, 0]
    assert slaps(game.stage().lose(0)) == [1, 0]
