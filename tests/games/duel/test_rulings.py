"""The rulings that make attacking pay, each with the option that turns it round."""

import pytest

from wizardkit.core import IllegalMoveError
from wizardkit.games.duel.observation import OBSERVATION


def seen(game):
    return game.game.view(game.asked.seat).encode()[0].view(OBSERVATION)[0, 0]


def in_the_air(game):
    spell = game.last("deflect")["spell"]
    return spell["words"], spell["kind"], spell["target"]


def test_a_stalemate_goes_to_whoever_has_cast_more_words_as_attacks(duel):
    for rules, winners in (({}, [1]), ({"stalemate": "draw"}, [])):
        game = duel("flame bolt", "giant cheese cannon", **rules)
        game.play("flame bolt", "pass")
        game.dodge(4)
        game.play("giant cheese cannon", "pass")
        game.dodge(6)
        game.play("pass")
        assert seen(game).stalemate.pass_wins == bool(winners)
        game.play("pass")
        assert game.winners == winners and game.last("end")["stalemate"] and game.last("end")["attacked"] == [2, 3]


def test_a_tie_goes_to_whoever_got_there_first_and_no_attack_at_all_is_a_draw(duel):
    game = duel("flame bolt", "cheese cannon")
    for spell in ("flame bolt", "cheese cannon"):
        game.play(spell, "pass")
        game.dodge(4)
    game.play("pass", "pass")
    assert game.winners == [0]
    game = duel("giant wall")
    game.play("giant wall", "pass", "pass", "pass")
    assert game.winners == []


def test_tricks_hindrances_and_attacks_on_oneself_earn_nothing_towards_a_stalemate(duel):
    game = duel("cheese golem tiny fog homesick bolt", "rain wall hedge", opening_words=10)
    game.play("cheese golem", "tiny fog", "homesick bolt", "pass", "pass")
    game.dodge(4)
    game.play("pass", {"spend": 0}, "pass")
    game.dodge(6)
    game.play("pass", "pass")
    assert game.winners == []


@pytest.mark.parametrize("allowed", [False, True])
def test_a_kept_defence_attacks_only_by_the_option(duel, allowed):
    game = duel("giant wall", defences_attack=allowed)
    game.play("giant wall", "pass", "pass")
    assert ({"spend": 0} in game.asked.options) == allowed


@pytest.mark.parametrize("word", ["teapot", "wall"])
def test_an_attack_that_is_deflected_into_something_harmless_keeps_coming(duel, word):
    game = duel("flame bolt", word)
    game.play("flame bolt", "pass")
    assert seen(game).hand[0].if_swapped.to_attack
    game.play({"deflect": "bolt", "with": word})
    assert in_the_air(game) == (["flame", word], "attack", 1)
    game.play("pass")
    assert game.winners == [0]


@pytest.mark.parametrize(
    ("old", "new", "rules", "kind", "target"),
    [
        ("golem", "net", {}, "hindrance", 1),
        ("cheese", "homesick", {}, "attack", 0),
        ("golem", "wall", {}, "attack", 1),
        ("golem", "teapot", {"deflect_disarms": True}, "attack", 1),
        ("golem", "wall", {"deflect_disarms": True}, "defence", 1),
    ],
)
def test_a_trick_that_attacks_can_be_deflected(duel, old, new, rules, kind, target):
    game = duel("cheese golem", new, **rules)
    game.play("cheese golem", "pass", "pass", {"spend": 0}, "pass", {"deflect": old, "with": new})
    assert in_the_air(game)[1:] == (kind, target) and game.discards == {"cheese", "golem", new}
    game.game.restore(game.game.snapshot())  # which checks that every word is accounted for


def test_the_option_puts_a_trick_beyond_deflecting(duel):
    game = duel("cheese golem", "net", deflect_kept=False)
    with pytest.raises(IllegalMoveError, match="nothing to swap"):
        game.play("cheese golem", "pass", "pass", {"spend": 0}, "pass", {"deflect": "golem", "with": "net"})


@pytest.mark.parametrize("allowed", [False, True])
def test_only_a_defence_counters_by_its_elements(duel, allowed):
    game = duel("lava bolt", "shark cannon", any_spell_counters=allowed)
    assert ("counter" in game.play("lava bolt", "pass", "shark cannon")) == allowed


@pytest.mark.parametrize("applies", [True, False])
def test_an_umbrella_counters_rain_and_the_observation_ruling_and_event_say_so(duel, applies):
    game = duel("hurl giant rain bolt", "tiny umbrella", particular_answers=applies)
    game.play("hurl giant rain bolt", "pass")
    umbrella = seen(game).hand[1]
    assert seen(game).answers.held == umbrella.state.beats_incoming == applies
    game.play("tiny umbrella")
    assert ("umbrella is the answer to rain" in game.last("ruling")["reason"]) == applies
    assert game.last("counter")["answer"] == ["umbrella", "rain"] if applies else game.last("block")["left"] == 2


def test_an_answer_works_one_way_round_in_any_kind_of_spell_and_an_attack_strikes_back(duel):
    assert "counter" not in duel("hurl umbrella", "polite rain").play("hurl umbrella", "pass", "polite rain")
    game = duel("rain bolt", "hurl umbrella")
    game.play("rain bolt", "pass", "hurl umbrella")
    assert game.last("counter")["strikes_back"] and game.waiting == (0, "answer")
