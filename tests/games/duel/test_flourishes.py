import pytest

from wizardkit.core import IllegalMoveError

HAND = "frozen castle bee summon ball"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Drop a frozen castle on {rival}", "frozen castle"),
        ("I throw a ball of bees at {rival}'s head!", "ball bee"),
        ("hurl frozen bees at you", "frozen bee"),
        ("I'm going to fire a frozen ball at the enemy", "frozen ball"),
        ("I conjure up a bee castle, please", "bee castle"),
        ("I summon frozen bees", "summon frozen bee"),
        ("{rival} is flattened by a frozen ball", "frozen ball"),
    ],
)
def test_a_verb_that_is_not_held_is_a_flourish(duel, line, words):
    game = duel(HAND)
    game.play(line.format(rival=game.game.view(0).talk.names[1]))
    assert game.last("cast")["words"] == words.split() and game.last("ruling")["sense"]


def test_a_flourish_is_heard_but_has_no_say_with_the_judge(duel):
    game = duel(HAND, judge="people")
    game.play("i'll hurl a castle that is frozen at you")
    assert game.last("cast")["phrase"] == "I'll hurl a castle that is frozen at you"
    assert game.game.view(2).case().phrase == "castle that is frozen"


@pytest.mark.parametrize(
    ("line", "nearest"),
    [
        ("yeet a frozen castle", "a frozen castle"),
        ("fire ball of bees", "a ball of bees"),
        ("a frozen dragon casle", "a frozen castle"),
        ("bees, frozen by wasps", "frozen bees"),
        ("throw a castle", "a frozen castle"),
    ],
)
def test_a_refusal_shows_the_nearest_spell(duel, line, nearest):
    with pytest.raises(IllegalMoveError, match=f"nearest spell that you hold is “{nearest}”"):
        duel("frozen castle bee ball.").play(line)
