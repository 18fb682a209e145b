import json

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


def in_the_air(game):
    view = game.game.view(0)
    return [view.phrase(spell) for spell in view.queue]


def test_any_ruling_of_a_volley_can_be_overruled_and_the_rest_of_it_stands(duel):
    game = duel("giant bolt flame ball hurl cheese", opening_words=10)
    game.play("giant bolt", {"offer": 2}, "accept", "flame ball", "hurl cheese", "pass")
    drawn, volley = game.hand(1), in_the_air(game)
    game.dodge(4)  # Answering the first does not accept the others.
    assert [each.phrase for each in game.game.view(1).talk.appealable] == volley
    game.play({"overrule": 0})
    assert game.game.view(2).case().phrase == volley[0]
    ruled(game, "")
    assert in_the_air(game) == volley[1:] and game.waiting == (0, "turn")
    assert {"giant", "bolt"} <= set(game.hand(0)) and game.hand(1) == drawn
    game.play({"overrule": 1})  # The caster may too.
    ruled(game, "trick")
    assert in_the_air(game) == volley[2:] and len(game.game.view(0).standing(0)) == 1


def test_a_later_spell_falls_if_the_overruled_one_now_spends_its_words(duel):
    game = duel("giant bolt flame ball")
    game.play("bolt giant", "giant bolt", "flame ball", {"overrule": 0})
    ruled(game, "attack")
    assert in_the_air(game) == ["bolt giant", "flame ball"]


def test_a_ruling_closes_to_whoever_plays_on_in_a_later_turn(duel):
    game = duel("giant bolt")
    game.play("giant bolt", "pass")
    game.dodge(4)
    assert game.waiting == (1, "turn") and "overrule" in game.asked.options
    game.play({"offer": 1}, "pass")
    for move in ("overrule", {"overrule": 0}, {"overrule": "first"}, {"overrule": -1}):
        with pytest.raises(IllegalMoveError, match="no such ruling"):
            game.play(move)


@pytest.mark.parametrize("judge", ["grammar", "people"])
def test_cancelling_a_question_leaves_the_duel_exactly_as_it_was(duel, judge):
    game = duel("giant bolt", judge=judge)
    before = game.game.snapshot()
    game.play("giant bolt")
    if judge == "grammar":
        game.play("pass")
        before = game.game.snapshot()
        game.play("overrule")
    game.game.restore(json.loads(json.dumps(game.game.snapshot())))
    assert game.play("cancel") == ["cancelled"] and game.game.snapshot() == before


def test_the_narrators_own_question_cannot_be_cancelled(duel):
    game = duel("giant bolt", judge="narrator")
    game.play("giant bolt")
    with pytest.raises(IllegalMoveError, match="needs a ruling"):
        game.play("cancel")


def test_the_latest_ruling_in_a_save_of_the_first_release_can_still_be_overruled(duel):
    game = duel("giant bolt")
    game.play("giant bolt")
    snapshot = game.game.snapshot()
    (latest,) = snapshot["minutes"].pop("decided")
    snapshot["minutes"] |= {"before_ruling": latest["before"], "may_overrule": [0, 1]}
    game.game.restore(snapshot)
    assert game.game.snapshot()["minutes"]["decided"] == [latest]
