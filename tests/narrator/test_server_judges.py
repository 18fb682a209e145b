import pytest

from wizardkit.narrator.models import Models
from wizardkit.narrator.scripted_judges import ScriptedJudges
from wizardkit.prompts import Prompts


@pytest.mark.parametrize(
    "reply", ['{"answer": "defence"}', "Defense.", "<think>An attack? No.</think>**defence**", "It is a defence spell."]
)
def test_a_verdict_is_read_whether_or_not_the_schema_was_obeyed(server, reply):
    narrator = server.narrator(reply, "Yes")
    ruling = narrator.judge("water wall", against="fireball")
    assert (ruling.sense, ruling.kind, ruling.counters, narrator.judged_by) == (True, "defence", True, "openai:grand")
    assert server.requests[1]["response_format"]["json_schema"]["schema"]["properties"]["answer"]["enum"] == [
        "yes",
        "no",
    ]


def test_nonsense_counters_nothing(server):
    ruling = server.narrator("nonsense").judge("of the the", against="fireball")
    assert (ruling.sense, ruling.counters, len(server.requests)) == (False, False, 1)


@pytest.mark.parametrize("reply", ["I win!", "It is not an attack.", "Either an attack or a trick.", None])
def test_a_model_that_picks_no_option_hands_over(server, monkeypatch, reply):
    monkeypatch.setattr(Models, "local_judges", lambda _: ScriptedJudges(Prompts()))
    narrator = server.narrator(reply)
    assert narrator.judge("ice wall").kind == "defence"
    assert (narrator.judged_by, len(server.requests)) == ("local", 2)
    assert "did not pick" in server.notices[0]


def test_a_model_that_favours_a_position_gives_a_tie(server):
    assert server.narrator("first").vote("You toad.", "You newt.") == "tie"


def test_a_real_preference_survives_either_order(server):
    narrator = server.narrator(
        lambda request: "first" if 'First: "toad' in request["messages"][-1]["content"] else "second"
    )
    assert (narrator.vote("toad", "newt"), narrator.vote("newt", "toad")) == ("a", "b")


def test_writer_and_judge_can_differ(server):
    narrator = server.narrator("attack", model="scripted", judge_model="openai:referee")
    assert narrator.resolve("Gust", "cast").scripted
    assert narrator.judge("goose cannon").kind == "attack"
    assert [request["model"] for request in server.requests] == ["referee"]


def test_a_preamble_is_not_a_vote(server):
    narrator = server.narrator("First, let me compare them. The second is better.", "Second", "First, by a mile.")
    assert (narrator.vote("You toad.", "You newt."), len(server.requests)) == ("b", 3)


def test_a_yes_is_overturned_if_it_is_the_attack_that_wins(server):
    assert not server.narrator("trick", "yes", "second").judge("rain", against="umbrella").counters
    assert 'First: "rain"' in server.requests[2]["messages"][-1]["content"]


def test_a_list_s_answers_are_asked_for_in_batches_and_kept_to_its_words(server):
    new = ["cat", *(f"blob{letter}" for letter in "abcdefghijklmnopqrstuvwx")]
    narrator = server.narrator("1. **Cat** beats mouse.\ncat beats tiger\numbrella beats rain", "None.")
    assert narrator.answers_among(new, ["mouse", "umbrella", "rain"]) == [("cat", "mouse")]
    assert len(server.requests) == 2
