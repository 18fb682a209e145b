import pytest

from wizardkit.core import IllegalMoveError
from wizardkit.games.interface import is_visible


def ruled(game, kind, counters=False):
    return game.play(game.game.view(2).case().ruled(kind, counters, "So there.", "people").model_dump())


@pytest.mark.parametrize("words", [1, 5])
def test_both_wizards_draw_what_was_agreed(duel, words):
    game = duel()
    assert game.play({"offer": words}, "accept") == ["offer", "breather", "draw", "draw"]
    assert [len(game.hand(seat)) for seat in (0, 1)] == [10 + words] * 2 and game.waiting == (0, "turn")
    assert set(game.last("draw")["words"]) < set(game.hand(1)) and not is_visible(game.last("draw"), [0])


def test_a_breather_can_be_offered_under_attack_and_cancels_nothing(duel):
    game = duel("flame bolt")
    game.play("flame bolt", "pass", {"offer": 2})
    assert game.waiting == (0, "breather")
    game.play("accept")
    assert game.waiting == (1, "answer") and len(game.hand(1)) == 12


def test_an_offer_is_public_can_be_refused_and_cannot_be_repeated(duel):
    game = duel()
    assert game.play({"offer": 3}, "pass") == ["offer", "refusal"] and is_visible(game.last("offer"), [1])
    assert len(game.hand(0)) == len(game.hand(1)) == 10
    with pytest.raises(IllegalMoveError):
        game.play({"offer": 1})


@pytest.mark.parametrize(("rules", "offers"), [({}, False), ({"breather_words": 11}, True)])
def test_breathers_give_ten_words_in_all_unless_that_is_lifted(duel, rules, offers):
    game = duel("flame bolt", **rules)
    game.play({"offer": 5}, "accept", "flame bolt", "pass", {"offer": 5}, "accept")
    game.dodge(4)
    assert ({"offer": 1} in game.asked.options) == offers and {"offer": 2} not in game.asked.options


def test_an_empty_hand_is_no_loss_and_two_passes_in_a_row_are_a_draw(duel):
    game = duel(".", "cheese golem")
    game.play("pass", "cheese golem", "pass", "pass", {"offer": 1}, "accept", "pass")
    assert game.waiting == (0, "turn")
    game.play("pass")
    assert game.winners == []


def test_three_rejections_leave_no_more_tries_until_the_next_turn(duel):
    game = duel("giant bolt")
    game.play(*["bolt giant"] * 3)
    with pytest.raises(IllegalMoveError, match="After 3 rejected"):
        game.play("giant bolt")
    assert game.play("pass", {"offer": 1}, "accept", "pass", "giant bolt")[-1] == "aimed"


def test_a_judge_can_accept_what_the_grammar_cannot_and_the_words_give_the_effect(duel):
    game = duel("cannon fog", judge="people")
    game.play("cannon of fog")
    assert not game.asked.options[0]["sense"]
    assert ruled(game, "hindrance") == ["ruling", "hindrance"]
    game.play("pass", "pass")
    assert game.game.state.table.wizards[1].exposed


def test_a_judge_can_grant_a_counter_but_only_to_an_answer(duel):
    game = duel("giant bolt", "tiny teapot", judge="people")
    game.play("giant bolt")
    game.play({"sense": True, "kind": "attack", "counters": True})
    assert not game.last("ruling")["counters"]
    game.play("pass", "tiny teapot")
    assert ruled(game, "trick", counters=True) == ["ruling", "counter", "turn"]


@pytest.mark.parametrize(
    "ruling",
    ["attack", {"sense": True}, {"sense": True, "kind": "hindrance"}, {"sense": False, "counters": True}, {"win": 0}],
)
def test_a_broken_ruling_is_refused(duel, ruling):
    game = duel("giant bolt", judge="people")
    game.play("giant bolt")
    with pytest.raises(IllegalMoveError, match="not a ruling"):
        game.play(ruling)


def test_the_same_spell_gets_the_same_ruling_all_game_even_after_a_restore(duel):
    game = duel("giant bolt", judge="narrator")
    game.play("giant bolt")
    ruled(game, "")
    game.game.restore(game.game.snapshot())
    assert game.play("a giant, bolting") == ["cast", "ruling", "rejected"]


@pytest.mark.parametrize("judge", ["grammar", "narrator"])
def test_people_can_each_overrule_a_ruling_once(duel, judge):
    game = duel("bolt giant", "tiny wall", judge=judge)
    assert "overrule" not in game.asked.options
    game.play("bolt giant")
    if judge == "narrator":
        assert not game.asked.shared
        ruled(game, "")
    assert game.play("overrule") == ["overruled"] and game.asked.shared
    assert ruled(game, "attack") == ["ruling", "aimed"] and game.game.view(1).table.wizards[0].shown.count == 0
    assert "overrule" not in game.asked.options
    game.play("pass", "overrule")
    assert ruled(game, "trick") == ["ruling", "trick"] and game.waiting == (0, "turn")
