"""A server that stops answering in the middle of a game, and comes back."""

import threading
import time

import pytest

from wizardkit.games import new_game
from wizardkit.narrator import Job, ModelError, outage
from wizardkit.narrator.background import in_background
from wizardkit.narrator.models import Models
from wizardkit.narrator.scripted_judges import ScriptedJudges
from wizardkit.prompts import Prompts
from wizardkit.table.table import Table

GOOD = ["The gust lifts the troll onto the roof.", "A kettle bursts into song and will not stop."]
HANG = {"text": GOOD[0], "pause": 5}
FAULTS = {
    "hang": HANG,
    "trickle": {"text": GOOD[0], "pause": 0.05},
    "gateway": {"status": 502, "raw": "<html>Bad Gateway</html>"},
    "busy": {"status": 429, "error": {"message": "Slow down"}},
}
NO_MODEL = {"status": 404, "error": {"message": "model not found"}}


@pytest.fixture(autouse=True)
def quick_judges(monkeypatch):
    class StandIn(ScriptedJudges):
        def insult_score(self, text):
            return len(text)

        def load_for_objectives(self):
            pass

    monkeypatch.setattr(Models, "local_judges", lambda _: StandIn(Prompts(None)))


@pytest.fixture
def no_trials(monkeypatch):
    monkeypatch.setattr(outage, "_FIRST_PAUSE", 300)


@pytest.fixture
def quick_trials(monkeypatch):
    monkeypatch.setattr(outage, "_FIRST_PAUSE", 0.01)


def resolve(narrator):
    return narrator.resolve("Gust", "cast", "A troll is loose.", "Otto")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("fault", FAULTS)
def test_after_one_failure_no_job_at_any_table_asks_the_server(server, no_trials, fault):
    narrator = server.narrator(FAULTS[fault], keep_going=True, timeout=0.3)
    assert resolve(narrator).scripted
    asked, other = len(server.requests), narrator.for_table()
    for each in (other, narrator):
        assert each.choose(Job("screen", {"text": "Hat", "language": "Dutch"}), ["fit", "unfit"]) is None
        assert resolve(each).scripted and each.insult(["a toad"]).scripted
        assert each.judge("hurl bees") and each.vote("You toad.", "You damp sock.") and each.judged_by == "local"
        each.meets("Calm the troll", "Lullaby", "The troll sleeps.")
        assert "not answering" in each.trouble and server.url not in each.trouble
    assert len(server.requests) == asked


def test_the_model_takes_over_when_it_is_back_and_each_outage_is_announced(server, quick_trials):
    narrator = server.narrator(keep_going=True, timeout=1)
    for outages, (fault, text) in enumerate(zip((HANG, NO_MODEL), GOOD, strict=True), 1):
        server.replies = [fault]
        assert resolve(narrator).scripted and narrator.trouble
        asked = len(server.requests)
        wait_for(lambda: len(server.requests) > asked)  # noqa: B023
        assert narrator.trouble
        server.replies = [text]
        wait_for(lambda: len(server.notices) == 2 * outages)  # noqa: B023
        assert not narrator.trouble
        assert (resolve(narrator).author, "answering again" in server.notices[-1]) == ("openai:grand", True)


def test_a_model_that_passes_its_trial_but_fails_the_table_is_left_for_longer(server, monkeypatch):
    pauses, next_trial = [], outage.Outage._next_trial
    monkeypatch.setattr(outage.Outage, "_next_trial", lambda it, pause: pauses.append(pause) or next_trial(it, 0))
    narrator = server.narrator(lambda request: FAULTS["busy"] if "Otto" in str(request) else GOOD[0], keep_going=True)
    for _ in range(3):
        assert resolve(narrator).scripted
        wait_for(lambda: not any(thread.name == "wizardkit-outage" for thread in threading.enumerate()))
    assert sorted(set(pauses)) == [1, 8, 64]


def test_trials_stop_when_nobody_plays_and_start_again_with_the_next_line(server, quick_trials, monkeypatch):
    monkeypatch.setattr(outage, "_IDLE_SECONDS", 0)
    narrator = server.narrator(FAULTS["busy"], keep_going=True)
    resolve(narrator)
    wait_for(lambda: not any(thread.name == "wizardkit-outage" for thread in threading.enumerate()))
    assert len(server.requests) == 3
    monkeypatch.setattr(outage, "_IDLE_SECONDS", 60)
    server.replies = GOOD[:1]
    assert resolve(narrator).scripted
    wait_for(lambda: not narrator.trouble)


def test_a_judge_of_its_own_and_a_lasting_failure_have_their_own_notices(server, no_trials):
    judged = server.narrator(FAULTS["gateway"], model="scripted", judge_model="openai:grand", keep_going=True)
    judged.judge("hurl bees")
    assert "judge's model is not answering" in judged.trouble
    misnamed = server.narrator(NO_MODEL, keep_going=True)
    resolve(misnamed)
    assert "rest of this game" in misnamed.trouble


def test_a_command_is_not_spared_the_wait(server):
    narrator = server.narrator(*[FAULTS["busy"]] * 3, GOOD[0])
    with pytest.raises(ModelError):
        resolve(narrator)
    assert resolve(narrator).text == GOOD[0]


@pytest.mark.parametrize(
    ("game", "seats", "model"),
    [
        ("college", ["llm", "ai"], "grand"),
        ("college", ["llm", "ai"], "smollm2-135m"),
        ("slap", ["llm", "ai", "ai", "ai"], "grand"),
        ("slap", ["ai"] * 4, "smollm2-135m"),
        ("bidding", ["llm", "random"], "grand"),
    ],
)
def test_a_game_sits_through_one_timeout_and_credits_the_model_with_nothing(server, no_trials, game, seats, model):
    server.replies = [HANG]
    narration = {"base_url": server.url, "notify": server.notices.append, "timeout": 0.2}
    with Table.start(new_game(game, len(seats), seed=1), seats, None, f"openai:{model}", narration) as table:
        while table.moves < 40 and (decision := table.next_decision()):
            table.play_ai(decision)
    assert len(server.requests) == 1 and "in time" in server.notices[0]
    assert model not in str(table.events)


def test_the_terminal_repeats_the_notice_at_each_prompt(server, no_trials, command, monkeypatch):
    server.replies = [FAULTS["gateway"]]
    monkeypatch.setattr("wizardkit.narrator.Narrator.prepare", lambda *_, **__: in_background(lambda: None))
    typed = "A squid is in the library.\n\n" + "I freeze the squid\nblue overcast\n" * 2
    options = ("--players", "Ann red", "--model", "openai:grand", "--base-url", server.url)
    _, out, err = command("companion", *options, typed=typed)
    assert (out.count("(scripted)"), err.count("Bad Gateway"), len(server.requests)) == (2, 1, 3), out + err
    assert out.count("not answering") == 3
