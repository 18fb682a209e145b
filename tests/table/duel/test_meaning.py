import re

import pytest

from wizardkit.agents.duel.wording import DuelWording
from wizardkit.games.duel.spec import SPEC
from wizardkit.games.duel.wording import describe_view
from wizardkit.table.duel.coach import DuelCoach

RAINED_ON = {"before": ["hurl rain", "pass"], "seats": ("heuristic", "you")}


def test_the_word_that_answers_is_marked_and_its_counter_is_told_as_that(sit_down):
    typed = ["answers", "tiny umbrella"]
    duel, screen = sit_down("hurl rain.", "tiny umbrella.", typed=typed, breather_words=0, **RAINED_ON)
    assert "umbrella (answers rain)" in screen and re.search("umbrella +answers rain, hail", screen)
    assert re.search("Counter +umbrella answers rain +> a tiny umbrella", screen)
    assert "A Counter: umbrella is the very thing for rain!" in screen
    assert re.search(r"umbrella”", next(event for event in duel.events if event["type"] == "narration")["text"])


@pytest.mark.parametrize("applies", [True, False])
def test_the_coach_and_the_llm_seat_speak_of_answers_only_where_they_apply(duel, applies):
    game = duel("hurl rain", "tiny umbrella", particular_answers=applies)
    game.play("hurl rain", "pass")
    view = game.game.view(1)
    assert (
        "Umbrella is the answer to rain" in DuelCoach(str).why(view, game.asked, {"cast": "tiny umbrella"})
    ) == applies
    assert ("answers the incoming rain" in describe_view(view)) == ("answers" in describe_view(view)) == applies


def test_whoever_could_end_the_duel_by_passing_is_told_how(sit_down):
    before = ["hurl rain", "pass", "tiny umbrella", "pass"]
    duel, screen = sit_down("hurl rain.", "tiny umbrella.", typed=[], before=before, breather_words=0)
    assert "attacked with 2, so would win a stalemate" in screen and "Passing now wins the duel" in screen
    assert DuelWording(SPEC).choices(duel.game.view(0), duel.asked)[0] == "pass, to win the duel"
    screen = sit_down("hurl rain.", "tiny umbrella.", typed=["pass"], before=before, breather_words=0)[1]
    assert "You win the duel by attacking with 2 words to 0!" in screen


def test_whoever_is_behind_is_warned_before_the_first_pass(sit_down):
    before = ["hurl rain", "pass", "tiny umbrella"]
    screen = sit_down("hurl rain.", "tiny umbrella", typed=[], before=before, seats=("heuristic", "you"))[1]
    assert "If you pass, your rival can win by passing too." in screen


def test_a_swap_that_sets_up_a_counter_is_offered_and_explained(sit_down):
    attacked = {"before": ["hurl bolt", "pass"], "seats": ("heuristic", "you")}
    _, screen = sit_down("hurl bolt", "rain tiny umbrella.", typed=["swap bolt for rain"], **attacked)
    assert re.search("Deflect +1 word; then umbrella answers rain +> swap ", screen)
    _, screen = sit_down(
        "giant bolt", "umbrella.", typed=["swap bolt for umbrella"], **attacked | {"before": ["giant bolt", "pass"]}
    )
    assert "It keeps coming all the same, as an Attack" in screen
