import pytest

from wizardkit.core import IllegalMoveError, WizardkitError
from wizardkit.games import new_game
from wizardkit.games.interface import is_visible


def test_there_are_two_duellists_and_the_judge_has_a_seat_of_its_own(duel):
    with pytest.raises(WizardkitError, match="takes 2 players"):
        new_game("duel", 3)
    game = duel("flame bolt", judge="people")
    game.play("flame bolt")
    assert game.waiting == (2, "ruling") and game.asked.shared and not game.game.view(2).hand


def test_each_wizard_draws_ten_hidden_words_and_either_may_start():
    games = [new_game("duel", 2, seed=seed) for seed in range(8)]
    assert {game.pending()[0].seat for game in games} == {0, 1}
    draws = [event for event in games[0].opening if event["type"] == "draw"]
    assert len({word for event in draws for word in event["words"]}) == 20
    for seat, event in enumerate(draws):
        assert sorted(event["words"]) == sorted(word.word for word in games[0].view(seat).hand)
        assert not is_visible(event, [1 - seat])


@pytest.mark.parametrize(
    ("spell", "kind"),
    [
        ("cheese bolt", "attack"),
        ("hurl cheese", "attack"),
        ("exploding cheese", "attack"),
        ("cheese wall", "defence"),
        ("exploding wall", "defence"),
        ("wall of bees", "defence"),
        ("hurl a wall", "attack"),
        ("hide behind bees", "defence"),
        ("cheese golem", "trick"),
        ("giant cheese", "trick"),
        ("cheese net", "hindrance"),
        ("bolt of sticky cheese", "attack"),
    ],
)
def test_one_word_can_serve_in_any_kind_of_spell(duel, spell, kind):
    game = duel(
        "cheese bolt hurl exploding wall bee hide golem giant net" if "sticky" not in spell else "bolt sticky cheese"
    )
    game.play(spell)
    assert game.last("ruling")["kind"] == kind


@pytest.mark.parametrize("spell", ["a bolt", "the bolts of", "flame dragon", "bolt of bolts"])
def test_a_spell_needs_two_different_words_from_the_hand(duel, spell):
    game = duel("flame bolt")
    before = game.game.snapshot()
    with pytest.raises(IllegalMoveError):
        game.play(spell)
    assert game.game.snapshot() == before


def test_order_matters_and_a_rejected_spell_costs_nothing_but_is_seen(duel):
    game = duel("giant bolt")
    hand = game.hand(0)
    assert game.play("bolt giant") == ["cast", "ruling", "rejected"]
    assert game.hand(0) == hand and game.waiting == (0, "turn") and not game.discards
    rival = game.game.view(1)
    assert rival.rulebook.names_in(rival.table.wizards[0].shown) == ["bolt", "giant"]
    assert "aimed" in game.play("giant bolt")
    assert game.game.view(1).table.wizards[0].shown.count == 0


def test_linking_words_and_endings_are_free_and_do_not_count(duel):
    game = duel("flame wall bee bolt", "cheese shield", particular_answers=False)
    game.play("The BOLTS of all the flaming, and then some!", "pass")
    assert game.last("cast")["words"] == ["bolt", "flame"]
    assert game.play("a shield made of cheeses")[-2:] == ["block", "turn"]


@pytest.mark.parametrize("answer", ["cheese wall", "rain golem", {"dodge": "cheese wall rain golem"}])
def test_words_are_discarded_whatever_becomes_of_the_spell_and_are_not_replaced(duel, answer):
    game = duel("flame bolt", "cheese wall rain golem")
    game.play("flame bolt", "pass")
    assert not game.discards
    game.play(answer)
    assert {"flame", "bolt"} < game.discards and game.waiting == (1, "turn")
    assert len(game.hand(0)) == 8 and len(game.hand(1)) == 12 - len(game.discards)


def test_a_target_may_cast_too_but_the_first_attack_to_land_ends_the_duel(duel):
    game = duel("flame bolt", "cheese cannon")
    game.play("flame bolt", "pass", "cheese cannon")
    assert [spell.target for spell in game.game.view(0).queue] == [1, 0] and game.waiting == (1, "answer")
    game.play("pass")
    assert game.winners == [0]


def test_spells_cast_together_are_answered_one_by_one_and_share_no_word(duel):
    game = duel("flame bolt cheese cannon", "giant wall tiny shield")
    game.play("flame bolt")
    with pytest.raises(IllegalMoveError, match="'flame' is not in your hand"):
        game.play("flame cannon")
    game.play("cheese cannon", "pass", "giant wall")
    assert game.last("block")["incoming"]["words"] == ["flame", "bolt"] and game.waiting == (1, "answer")
    game.play("tiny shield")
    assert game.last("block")["incoming"]["words"] == ["cheese", "cannon"] and game.waiting == (1, "turn")


@pytest.mark.parametrize(
    ("moves", "winner"), [([], 1), (["flame bolt", "pass"], 0), ([{"offer": 1}], 0)], ids=["turn", "answer", "breather"]
)
def test_a_wizard_can_walk_away_at_any_question(duel, moves, winner):
    game = duel("flame bolt")
    game.play(*moves, "resign")
    assert game.winners == [winner]


def test_a_target_may_take_an_attack_that_it_could_answer_and_loses(duel):
    game = duel("flame bolt", "cheese wall")
    assert game.play("flame bolt", "pass", "pass")[-2:] == ["landed", "end"] and game.winners == [0]


def test_the_losers_fate_is_narrated_before_the_end(duel):
    game = duel("flame bolt")
    game.play("flame bolt", "pass")
    assert [event["type"] for event in game.game.play(1, "pass")] == ["move", "landed"]
    assert game.waiting == (2, "narration") and game.asked.prose
    *_, fate, end = game.game.play(2, "Ash.\x1b")
    assert (fate["text"], fate["by"], end["type"], end["winners"]) == ("Ash.", "person", "end", [0])


def test_a_trick_stays_on_the_table_and_attacks_once_from_its_owners_next_turn(duel):
    game = duel("giant cheese golem", deflect_kept=False)
    assert game.play("giant cheese golem")[-1] == "trick" and game.discards == {"giant", "cheese", "golem"}
    assert {"spend": 0} not in game.asked.options
    game.play("pass", "pass", {"spend": 0})
    assert not game.game.view(0).standing(0)
    game.play("pass")
    with pytest.raises(IllegalMoveError, match="nothing to swap"):
        game.play({"deflect": "golem", "with": game.hand(1)[0]})
    game.dodge(6)
    assert game.last("dodge")["incoming"]["kind"] == "attack"


def test_a_trick_blocks_once_it_is_ready_and_a_barrier_blocks_at_once(duel):
    game = duel("cheese golem giant wall", "flame bolt tiny cannon")
    game.play("cheese golem", "giant wall")
    assert not [move for move in game.asked.options if "spend" in move]
    game.play("pass", "flame bolt", "pass")
    assert [move for move in game.asked.options if "spend" in move] == [{"spend": 1}]
    game.play({"spend": 1}, "pass", "tiny cannon", "pass")
    assert game.play({"spend": 0}) == ["block", "turn"] and len(game.hand(0)) == 6


def test_a_fifth_standing_spell_has_no_room(duel):
    game = duel("giant golem tiny statue polite choir ancient butler cheese puppet", opening_words=10)
    game.play("giant golem", "tiny statue", "polite choir", "ancient butler", "cheese puppet")
    assert game.last("rejected")["why"] == "no-room" and len(game.hand(0)) == 2


def test_the_house_limits_can_be_lifted(duel):
    hand = "hurl giant flame bolt frozen bee cheese cannon"
    with pytest.raises(IllegalMoveError, match="at most 6"):
        duel(hand, opening_words=20).play(hand)
    assert "cast" in duel(hand, spell_words=8, opening_words=20).play(hand)
    volley = ("hurl a giant flaming bolt of frozen bees", "cheese cannon")
    with pytest.raises(IllegalMoveError, match="first turn allows 6"):
        duel(hand).play(*volley)
    assert duel(hand, opening_words=20).play(*volley).count("aimed") == 2
    assert duel("", hand).play("pass", *volley).count("aimed") == 2
