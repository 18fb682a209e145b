"""Web tables whose storyteller and judge is a real model on a real server."""

import threading
from copy import copy

import pytest

from wizardkit.narrator import Narrator
from wizardkit.narrator.backends.server_link import Link
from wizardkit.narrator.background import in_background
from wizardkit.narrator.judges import screen_text
from wizardkit.narrator.models import Models
from wizardkit.table.web.storyteller import Storyteller

pytestmark = pytest.mark.slow

MODEL = "openai:smollm2-135m"
VICTIMS = ("squid", "troll", "goblin", "librarian")


@pytest.fixture
def web(serve, llama, monkeypatch, tmp_path):
    """Without the local judges or the examples in a prompt, which take longer to read than these tests take to run."""
    (tmp_path / "resolve.jinja").write_text("Write a sentence about a wizard who says: {{ spell }}")
    monkeypatch.setattr(Models, "allows", lambda _, text: screen_text(text))
    monkeypatch.setattr(Models, "likeness", lambda *_: [])
    monkeypatch.setattr(Narrator, "prepare", lambda *_, **__: in_background(lambda: None))
    return serve(Storyteller(MODEL, print, base_url=llama.url, style="One sentence.", timeout=200, prompts=tmp_path))


@pytest.fixture
def ann(web):
    ann = web.solo("companion", options={"players": "Ann red"})
    for move in ({"text": "Trouble in the library."}, {"text": ""}):
        ann.play(move)
    return ann


def resolved(ann, victim="squid"):
    ann.play({"text": f"I freeze the {victim}"})
    ann.play({"colour": "blue", "symbol": "overcast"})
    ann.asked("cast")
    return [entry for entry in ann["feed"] if entry["kind"] == "line"][-1]


def is_down(browser):
    return "not answering" in (browser["status"]["trouble"] or "")


def comes_back(ann, *others):
    """With nobody playing. So small a model's line is sometimes thrown away, so it has several tries."""
    for browser in (ann, *others):
        browser.until(lambda: not browser["status"]["trouble"])  # noqa: B023
    return any(resolved(ann, victim)["by"] == "(AI)" for victim in VICTIMS)


def test_a_hang_costs_one_timeout_and_then_a_restart_is_announced_afresh(web, llama, ann, monkeypatch):
    bob, waits, chat = web.invited(ann), [], Link.chat

    def impatient(link, body):
        if threading.current_thread().name != "wizardkit-outage":
            waits.append(body)
            link = copy(link)
            link._timeout = 0.3
        return chat(link, body)

    web.server.open_tables.storyteller.judge().model()  # The server is met while it is well.
    with monkeypatch.context() as patch:
        patch.setattr(Link, "chat", impatient)
        llama.freeze()
        assert [resolved(ann, victim)["by"] for victim in VICTIMS] == ["(scripted)"] * 4
    assert len(waits) == 1 and is_down(ann) and is_down(bob.catch_up())
    assert "did not answer in time" in "".join(ann.heard)
    llama.run()
    assert comes_back(ann, bob)

    llama.kill()
    assert resolved(ann)["by"] == "(scripted)" and is_down(ann) and is_down(bob.catch_up())
    assert "Cannot reach" in "".join(ann.heard)
    llama.run()
    assert comes_back(ann, bob)


def test_a_stream_that_is_cut_leaves_a_whole_scripted_line(llama, ann, monkeypatch):
    heard, chat = [], Link.chat

    def cut(link, body):
        for packet in chat(link, body):
            if body.get("stream") and not heard and packet["choices"][0]["delta"].get("content"):
                heard.append(packet)
                llama.kill()
            yield packet

    monkeypatch.setattr(Link, "chat", cut)
    line = resolved(ann)
    assert heard and line["by"] == "(scripted)" and line["text"].rstrip('”"').endswith((".", "!", "?"))
    assert is_down(ann) and not ann["status"]["writing"] and not ann["status"]["failure"]


def latest_events(web, kind):
    *_, table = web.server.open_tables.tables.values()
    return [event for event in table.room.match.table.events if event["type"] == kind]


def test_a_person_overrules_the_models_ruling(web):
    ann = web.solo("duel", name="Ann")
    ann.asked("turn")
    roles = {word["role"]: word["word"] for word in ann["hand"]["words"]}
    ann.play({"cast": [roles["form"], roles["action"]]})  # In that order, it is beyond the grammar.
    ann.until(lambda: ann["ask"] and any(entry["kind"] == "ruling" for entry in ann["feed"]))
    ruling = latest_events(web, "ruling")[0]
    assert ruling["by"] == MODEL

    verdict = "nonsense" if ruling["sense"] else "trick"
    ann.play("overrule")
    ann.asked("ruling")
    ann.play({"ruling": verdict})
    ours = latest_events(web, "ruling")[-1]
    assert (ours["sense"], ours["by"]) == (not ruling["sense"], "people")
    assert latest_events(web, "overruled")[0]["phrase"] == latest_events(web, "cast")[0]["phrase"]


def test_the_model_calls_a_player_by_their_own_name(web, monkeypatch):
    prompts, chat = [], Link.chat
    monkeypatch.setattr(Link, "chat", lambda link, body: prompts.append(str(body)) or chat(link, body))

    def is_named(name):
        player = web.solo("duel", name=name, options={"judge": "grammar"})
        while not player["status"]["over"]:
            player.play("pass") if player["ask"] else player.read()
        told = latest_events(web, "narration")
        assert latest_events(web, "start")[0]["wizards"][0] not in str([*told, *prompts])
        return any(name in line["text"] and line["by"] == MODEL for line in told)

    assert any(map(is_named, ("Zenobia", "Tadeusz", "Oluwaseun")))
