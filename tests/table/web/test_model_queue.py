"""A stand-in model that writes only when the test lets it."""

from itertools import count
from queue import Queue
from threading import Semaphore

import pytest

from wizardkit.games.slap.matching import prompts_in
from wizardkit.narrator import Narrator, models
from wizardkit.narrator.backends import ModelError, Profile, UnavailableError
from wizardkit.narrator.background import in_background
from wizardkit.narrator.judges import screen_text
from wizardkit.narrator.judges.ruling import make_ruling
from wizardkit.table.web.storyteller import Storyteller

ENDINGS = ("A walrus applauds from the gallery.", "Nine teapots hum in sympathy.", "Somebody sells commemorative hats.")


class HeldModel:
    name, profile = "stand-in", Profile(remote=True)

    def __init__(self):
        self.loads, self.begun, self.go, self.failure = 0, Queue(), Semaphore(0), None
        self._lines = count()

    def load(self, *_):
        self.loads += 1
        return self

    def choose(self, request, options):
        return options[0]

    def write(self, request):
        if self.failure:
            raise self.failure
        number = next(self._lines)
        self.begun.put(request.messages[-1]["content"])
        opening = f"Purple smoke number {number} rolls out. "
        yield f"{opening}And"
        self.go.acquire()
        if self.failure:
            raise self.failure
        yield opening + ENDINGS[number % len(ENDINGS)]


@pytest.fixture
def model(monkeypatch):
    held = HeldModel()
    monkeypatch.setattr(models, "open_writer", held.load)
    monkeypatch.setattr(models.Models, "allows", lambda _, text: screen_text(text))
    monkeypatch.setattr(Narrator, "prepare", lambda *_, **__: in_background(lambda: None))
    yield held
    held.failure = ModelError("The test is over.")
    held.go.release(100)


@pytest.fixture
def web(serve, model):
    return serve(Storyteller("stand-in", print, judge_model="scripted"))


def cast_at(web, victim):
    """A table at which the companion has just been asked to resolve a spell."""
    ann = web.solo("companion", options={"players": "Ann red"})
    for move in ({"text": "Trouble in the library."}, {"text": ""}, {"text": f"I freeze the {victim}"}):
        ann.play(move)
    ann.play({"colour": "blue", "symbol": "overcast"})
    return ann


def last_line(client):
    return [entry for entry in client["feed"] if entry["kind"] == "line"][-1]


def test_one_model_serves_the_tables_in_turn_streaming_while_other_moves_go_on(web, model):
    tables = {}
    for waiting, victim in enumerate(("squid", "troll", "goblin"), 1):
        tables[victim] = cast_at(web, victim)
        web.wait_for(lambda: len(web.server.open_tables.storyteller._line) == waiting)  # noqa: B023
    first = tables["squid"]
    first.until(lambda: first["status"]["writing"]["text"] == "Purple smoke number 0 rolls out.")
    tables["troll"].do(
        "overrule", ticket=tables["troll"]["me"]["ticket"], move={"overrule": "spells", "seat": 0, "text": "Gust"}
    )
    other = web.solo("college")
    other.play(other.asked("character")["choices"][0]["move"])
    assert other.asked("spells")

    served = []
    for _ in tables:
        prompt = model.begun.get(timeout=240)
        served += [victim for victim in tables if victim in prompt]
        assert model.begun.empty()
        model.go.release()
        client = tables[served[-1]]
        client.asked("cast")
        assert last_line(client)["text"].startswith("Purple smoke")
        assert last_line(client)["by"] == "(AI)"
    # The overrule changed what the troll's line must allow for, so that line went to the back of the queue.
    assert served == ["squid", "goblin", "troll"]
    assert model.loads == 1


def test_an_idea_is_seen_only_by_whoever_asked_and_keeps_its_mark_only_if_unchanged(web, model):
    ann, bob = web.party("college", "Bob", seats=2)
    for player in (ann, bob):
        player.play(player.asked("character")["choices"][0]["move"])
    for player in (ann, bob):
        player.play([each["move"] for each in player.asked("spells")["choices"][:3]])
    model.go.release(100)
    idea = bob.idea()
    assert (idea["by"], "Purple smoke" in idea["text"]) == ("(AI)", True)
    assert "Purple smoke" not in "".join(ann.catch_up().heard)
    bob.answer("accept")
    assert last_line(bob)["by"] == "(AI)"
    ann.play({"text": ann.idea()["text"] + " And a goose."})
    assert last_line(ann)["by"] == ""


def test_a_failing_model_gives_marked_scripted_lines_and_tells_the_host(web, model):
    model.failure = ModelError("The model has wandered off.")
    ann = cast_at(web, "squid")
    ann.asked("cast")
    assert last_line(ann)["by"] == "(scripted)"
    assert "The model has wandered off." in "".join(ann.heard)


def test_every_browser_is_told_for_as_long_as_the_model_is_down_and_only_the_host_why(web, model, monkeypatch):
    monkeypatch.setattr("wizardkit.narrator.outage._FIRST_PAUSE", 0.01)
    model.go.release(100)
    ann = web.solo("companion", options={"players": "Ann red"})
    bob, elsewhere = web.invited(ann), web.solo("college")
    for move in ({"text": "Trouble in the library."}, {"text": ""}):
        ann.play(move)
    for victim in ("squid", "troll"):
        model.failure = UnavailableError("http://the-hosts-secret did not answer in time.")
        ann.play({"text": f"I freeze the {victim}"})
        ann.play({"colour": "blue", "symbol": "overcast"})
        ann.asked("cast")
        assert last_line(ann)["by"] == "(scripted)"
        for browser in (ann, bob, elsewhere, web.invited(ann)):
            browser.until(lambda: "not answering" in (browser["status"]["trouble"] or ""))  # noqa: B023
        model.failure = None
        for browser in (ann, bob, elsewhere):
            browser.until(lambda: not browser["status"]["trouble"])  # noqa: B023
    assert "".join(ann.catch_up().heard).count("the-hosts-secret") == 2
    assert "the-hosts-secret" not in "".join(bob.heard)


def test_a_duellist_can_stop_waiting_for_the_ai_and_for_a_draft_of_chosen_prompts(web):
    ann = web.solo("slap", seats=4)
    ann.play(ann.asked()["wizards"][0]["name"])
    while True:
        ann.until(lambda: ann["ask"] or ann["status"]["hurry"])
        if not ann["ask"]:
            ann.do("hurry")
        elif ann["ask"]["kind"] == "insult":
            break
        else:
            ann.play([] if ann["ask"]["kind"] == "items" else ann["board"]["duel"]["seats"][0])
    wish = ann["hand"]["prompts"][-ann["ask"]["needs"] :]
    ann.answer("idea", wish=wish)
    while not ann["ask"]["idea"]["ready"]:
        ann.do("hurry")
    assert ann["ask"]["idea"]["by"] == "(scripted)"
    assert sorted(prompts_in(ann["ask"]["idea"]["text"], ann["hand"]["prompts"])) == sorted(wish)


def test_a_ruling_waits_its_turn_only_if_the_model_must_give_it(serve, model, monkeypatch):
    asked = []

    def judge(narrator, spell, against=None):
        asked.append(spell)
        return make_ruling(False, "trick")

    monkeypatch.setattr(Narrator, "judge", judge)
    web = serve(storyteller := Storyteller("stand-in", print))
    ann = web.solo("duel")
    roles = {word["word"]: word["role"] for word in ann.until(lambda: ann["ask"])["hand"]["words"]}
    verb, thing = (next(word for word in roles if roles[word] == role) for role in ("action", "form"))
    with storyteller.turn():
        ann.play({"cast": [thing, verb]})
        web.wait_for(lambda: len(storyteller._line) == 2 or asked)
        assert not asked
    ann.asked("turn")
    with storyteller.turn():
        ann.play({"cast": [verb, thing]})
        ann.until(lambda: sum(entry["kind"] == "ruling" for entry in ann["feed"]) == 2)
    assert len(asked) == 1


def test_the_hosts_lore_and_language_reach_the_model_beside_the_servers_and_spending_is_shown(serve, model):
    model.profile = Profile(remote=True, paid=True)
    web = serve(Storyteller("stand-in", print, lore=["The squid: is called Derek"], judge_model="scripted"))
    ann = web.solo("companion", options={"players": "Ann red"}, lore="- Library: sinks\nZed: is tall", language="Dutch")
    for move in ({"text": "Trouble in the library."}, {"text": ""}, {"text": "I freeze the squid"}):
        ann.play(move)
    ann.play({"colour": "blue", "symbol": "overcast"})
    prompt = model.begun.get(timeout=60)
    assert "is called Derek" in prompt and "Library: sinks" in prompt and "Dutch" in prompt and "Zed" not in prompt
    model.go.release()
    ann.asked("cast")
    assert ann["status"]["spent"] == "0 of 1,000,000 tokens"


def test_work_ahead_is_dropped_when_the_last_browser_leaves(web, model, monkeypatch):
    rests = []
    monkeypatch.setattr("wizardkit.agents.slap.SlapPlayer.rest", lambda _: rests.append(True))
    ann = web.solo("slap")
    ann.asked("wizard")
    assert not rests
    ann.socket.close()
    web.wait_for(lambda: rests)
    assert web.server.open_tables.tables  # Long before the table itself is closed.
