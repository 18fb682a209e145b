import pytest
from numpy.random import default_rng

from wizardkit.agents.college.tactics import plan_spell, settles
from wizardkit.games import new_game
from wizardkit.games.college.state import Disc
from wizardkit.narrator.college.memory import still_here


@pytest.fixture
def library():
    """Geese in the Library, with seat 1 about to cast and holding just these Spells."""

    def start(*spells, round=2):
        game = new_game("college", 3, seed=1)
        context = game.context
        context.state.majors[0] = context.number_of("Geese in the Library")
        while (decision := game.pending()[0]).kind != "cast":
            game.play(decision.seat, "" if decision.prose else decision.options[0])
        context.state.wizards[1].spells = [context.number_of(name) for name in spells]
        context.scene.round = round
        return game

    return start


def plans(game):
    made = (plan_spell(game.view(1), default_rng(seed)) for seed in range(40))
    return {(plan.cards[0].name, plan.target) for plan in made}


def draw(game, symbol, move):
    state = game.context.state
    state.bag.append(Disc(state.wizards[0].colours[0], symbol))
    game.play(1, move)


def test_each_card_goes_to_the_objective_that_it_suits(library):
    assert plans(library("Foghorn", "Marshmallow Landing")) == {
        ("Foghorn", "the geese"),
        ("Marshmallow Landing", "the librarian"),
    }


def test_a_harsh_card_is_kept_off_whoever_is_to_be_rescued(library):
    game = library("Thunder Clap", round=1)
    assert "the librarian" not in {target for _, target in plans(game)}
    game.play(1, {"overrule": "objective", "number": 0, "met": True})
    assert {target for _, target in plans(game)} <= set(game.view(1).event.things)


def test_an_ai_caster_only_lays_the_ground_for_the_main_objective_in_round_one(library):
    for round, paced, groundwork in [(1, True, True), (2, True, False), (1, False, False)]:
        plan = plan_spell(library("Foghorn", round=round).view(1), default_rng(0), paced=paced)
        assert (plan.objective, plan.groundwork) == (0, groundwork)


@pytest.mark.parametrize(("groundwork", "settled"), [(True, None), (False, 0)])
def test_a_good_spell_meets_even_the_last_objective_in_round_one_unless_it_is_only_groundwork(
    library, groundwork, settled
):
    game = library("Foghorn", round=1)
    game.play(1, {"overrule": "objective", "number": 1, "met": True})
    draw(game, "cast", {"text": "I cast Foghorn on the geese", "groundwork": groundwork})
    assert settles(game.view(0)) == settled


@pytest.mark.parametrize("spell", ["I cast Good as New on the geese", "I cast Foghorn on the chandelier"])
def test_a_clean_cast_of_the_wrong_card_or_at_the_wrong_target_meets_nothing(library, spell):
    game = library("Foghorn", "Good as New")
    draw(game, "cast", spell)
    assert settles(game.view(0)) is None


@pytest.mark.parametrize(("spell", "settled"), [("Foghorn", 0), ("Good as New", None)])
def test_an_overcast_of_the_right_card_needs_no_luck(library, spell, settled):
    game = library(spell)
    draw(game, "overcast", f"I cast {spell} on the geese")
    assert settles(game.view(0)) == settled


@pytest.mark.parametrize(
    ("spell", "symbol", "target", "stays"),
    [
        ("Trapdoor", "cast", "the chandelier", False),
        ("Trapdoor", "miscast", "the chandelier", True),
        ("Jellify", "cast", "the chandelier", True),
        ("Trapdoor", "cast", "the geese", True),
    ],
)
def test_what_a_spell_sends_away_is_gone_unless_an_objective_still_needs_it(library, spell, symbol, target, stays):
    game = library(spell)
    draw(game, symbol, f"I cast {spell} on {target}")
    game.play(0, "So it goes.")
    assert (target in still_here(game.view(0))) is stays
