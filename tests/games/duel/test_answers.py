import pytest

from wizardkit.core import IllegalMoveError


def attacked(duel, spell, hand, first=None, **rules):
    """With no particular answers, so that only lengths and elements decide."""
    game = duel(first or spell, hand, particular_answers=False, **rules)
    game.play(spell, "pass")
    return game


def test_only_the_target_is_asked(duel):
    game = attacked(duel, "flame bolt", "", first="flame bolt cheese wall")
    assert game.waiting == (1, "answer")
    with pytest.raises(IllegalMoveError, match="nothing to decide"):
        game.game.play(0, {"cast": "cheese wall"})


def test_any_defence_blocks_an_attack_but_a_hindrance_needs_a_relevant_one(duel):
    assert "block" in attacked(duel, "flame bolt", "giant wall").play("giant wall")
    game = attacked(duel, "tiny net", "giant wall polite hedge")
    assert game.play("giant wall")[-1] == "barrier" and game.waiting == (1, "answer")
    assert {"spend": 0} not in game.asked.options
    assert game.play("polite hedge")[-2:] == ["block", "turn"]


def test_being_stuck_lasts_and_makes_dodging_dearer(duel):
    game = attacked(duel, "tiny net", "", first="tiny net flame bolt")
    assert game.play("pass") == ["landed", "turn"]
    game.play("pass", "flame bolt", "pass")
    with pytest.raises(IllegalMoveError, match="costs 6 words, and you named 4"):
        game.dodge(4)
    assert game.dodge(6) == ["dodge", "turn"]


def test_being_exposed_makes_attacks_longer_and_does_not_stack(duel):
    game = duel("tiny fog polite curse flame bolt", "giant wall")
    game.play("tiny fog", "polite curse", "pass", "pass", "pass", "pass", "flame bolt", "pass", "giant wall")
    assert game.last("block")["left"] == 1


def test_fire_backfires_on_a_wizard_in_flammable_rope(duel):
    game = attacked(duel, "flammable rope", "flame bolt cheese cannon")
    game.play("pass")
    assert game.last("landed")["unsafe"] == ["fire", "ice", "beast"]
    assert game.play("flame bolt", "cheese cannon")[2::3] == ["backfire", "aimed"]
    game.play("pass", "pass")
    assert game.winners == [0]


def test_a_defence_on_ones_own_turn_removes_hindrances(duel):
    game = attacked(duel, "tiny net", "giant wall")
    game.play("pass")
    assert game.game.state.table.wizards[1].stuck
    assert game.play("giant wall")[-1] == "freed" and not game.game.state.table.wizards[1].stuck


@pytest.mark.parametrize(
    "move",
    [
        {"deflect": "flame bolt", "with": "cheese"},
        {"deflect": "bolt", "with": "cheese wall"},
        {"deflect": "wall", "with": "cheese"},
        {"deflect": "bolt", "with": "dragon"},
        {"deflect": "bolt"},
        {"deflect": 1, "with": None},
    ],
)
def test_a_deflect_swaps_one_word_of_the_spell_for_one_from_the_hand(duel, move):
    with pytest.raises(IllegalMoveError):
        attacked(duel, "flame bolt", "cheese wall").play(move)


def test_a_deflect_into_nonsense_is_refused_and_the_word_comes_back_seen(duel):
    game = attacked(duel, "flame bolt", "giant")
    assert game.play({"deflect": "bolt", "with": "giant"}) == ["swap", "ruling", "rejected"]
    view = game.game.view(0)
    assert "giant" in game.hand(1) and view.phrase(view.queue[0]) == "flame bolt"
    assert view.rulebook.names_in(view.table.wizards[1].shown) == ["giant"]


def test_a_deflect_can_make_a_spell_harmless_and_it_is_still_the_casters(duel):
    game = attacked(duel, "flame bolt", "teapot", deflect_disarms=True)
    assert game.play({"deflect": "bolt", "with": "teapot"}) == ["swap", "ruling", "deflect", "turn"]
    view = game.game.view(1)
    assert [view.phrase(spell) for spell in view.standing(0)] == ["a flaming teapot"] and not view.standing(1)
    assert game.discards == {"flame", "bolt", "teapot"}


def test_a_deflect_can_soften_an_attack_into_a_hindrance(duel):
    game = attacked(duel, "flame bolt", "net")
    game.play({"deflect": "bolt", "with": "net"})
    assert len(game.game.view(1).queue) == 1 and game.play("pass") == ["landed", "turn"]


def test_a_deflect_can_open_the_way_to_a_counter_but_comes_only_once_and_first(duel):
    game = attacked(duel, "giant bolt", "flame rain wall teapot")
    game.play({"deflect": "giant", "with": "flame"})
    with pytest.raises(IllegalMoveError, match="only once"):
        game.play({"deflect": "bolt", "with": "teapot"})
    assert "counter" in game.play("wall of rain") and {"giant", "flame"} < game.discards
    game = attacked(duel, "hurl giant bolt", "cheese wall hide")
    game.play("cheese wall")
    with pytest.raises(IllegalMoveError, match="before you Block"):
        game.play({"deflect": "hurl", "with": "hide"})


def test_a_deflect_can_send_a_spell_back_and_its_caster_gets_every_answer(duel):
    game = attacked(duel, "giant bolt", "homesick", first="giant bolt cheese")
    game.play({"deflect": "giant", "with": "homesick"})
    assert game.waiting == (0, "answer")
    turned = game.game.snapshot()
    game.play("pass")
    assert game.winners == [1]
    game.game.restore(turned)
    game.play({"deflect": "homesick", "with": "cheese"})
    assert game.waiting == (1, "answer")
    with pytest.raises(IllegalMoveError, match="only once"):
        game.play({"deflect": "bolt", "with": game.hand(1)[-1]})


@pytest.mark.parametrize("block", ["cheese wall", "giant cheese wall"])
def test_a_block_as_long_as_the_spell_stops_it_and_nothing_carries_over(duel, block):
    game = attacked(duel, "flame bolt", "giant cheese wall")
    assert game.play(block)[-2:] == ["block", "turn"] and not game.game.view(1).standing(1)


def test_a_short_block_leaves_the_rest_to_be_dodged_or_to_land_in_full(duel):
    game = attacked(duel, "hurl giant flame bolt", "cheese wall tiny shield")
    game.play("cheese wall")
    assert game.last("block")["left"] == 2
    partly = game.game.snapshot()
    game.dodge(4)
    assert len(game.hand(1)) == 4 and game.waiting == (1, "turn")
    game.game.restore(partly)
    assert game.play("tiny shield")[-1] == "barrier"
    game.play("pass")
    assert game.winners == [0]


def test_the_exact_answer_cancels_a_longer_spell_and_a_near_miss_only_blocks(duel):
    game = attacked(duel, "hurl giant flame bolt", "rain wall")
    assert game.play("wall of rain")[-2:] == ["counter", "turn"]
    assert "water beats fire" in game.last("ruling")["reason"]
    game = attacked(duel, "flame bolt bee", "rain wall")
    game.play("wall of rain")
    assert game.last("block")["left"] == 1


def test_a_counter_that_is_an_attack_strikes_back(duel):
    game = attacked(duel, "flame bolt", "giant rain cannon", any_spell_counters=True)
    game.play("giant rain cannon")
    assert game.last("counter")["strikes_back"] and game.waiting == (0, "answer")
    assert game.dodge(6) == ["dodge", "turn"] and game.waiting == (1, "turn")


def test_a_dodge_drops_two_words_of_the_dodgers_choice_for_each(duel):
    game = attacked(duel, "flame bolt", "cheese wall net bee")
    game.play({"dodge": "cheese, walls, net and bees"})
    assert game.discards == {"flame", "bolt", "cheese", "wall", "net", "bee"}


def test_a_dodge_must_be_paid_in_full(duel):
    with pytest.raises(IllegalMoveError, match="costs 4 words, and you have 3"):
        attacked(duel, "flame bolt", "cheese net bee.").dodge(3)
    assert attacked(duel, "flame bolt", "cheese net bee wall.").dodge(4) == ["dodge", "turn"]
