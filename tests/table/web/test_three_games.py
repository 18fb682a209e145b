"""What the pages of the bidding game, Word Duel and Slap Fight are sent, and what they may send."""

import json

import pytest

from wizardkit.core.paths import data_folder


def story(client):
    return "\n".join(entry["text"] for entry in client.catch_up()["feed"])


def test_a_duel_is_typed_as_in_the_terminal_and_told_with_peoples_own_names(web):
    ann, bob = web.party("duel", "Bo [mess] {x}", options={"judge": "grammar"})
    assert "not in your hand" in ann.refusal("move", ticket=ann.asked()["ticket"], move={"text": "a spiky walrus"})
    ann.play({"text": "I catapult toasters at bo [mess] {x}'s head!"})
    assert "I catapult toasters at Bo [mess] {x}'s head" in story(bob)
    ann.play({"text": "done"})
    for line in ("take the hit", "resign"):
        assert "would end the duel" in bob.refusal("move", ticket=bob.asked()["ticket"], move={"text": line})
    assert bob["ask"]["passing_ends"] == "lose"
    bob.play({"text": "dodge"})
    assert len(bob["hand"]["words"]) == 6
    bob.asked("turn")
    bob.play("resign")
    bob.until(lambda: bob["status"]["over"])
    told = [entry["text"] for entry in bob["feed"] if entry["kind"] == "narration"]
    assert len(told) == 2 and all("Bo [mess] {x}" in line for line in told)
    assert "Hepzibah" not in story(ann) and "Jocasta" not in story(ann)


@pytest.mark.parametrize("name", ["Net", "Pass", "the"])
def test_a_name_never_gets_in_the_way_of_a_typed_move(web, name):
    ann, _ = web.party("duel", name, options={"judge": "grammar"})
    ann.play({"text": "catapult the net"})
    ann.play({"text": "pass"})
    assert [spell["phrase"] for spell in ann["board"]["in_the_air"]] == ["catapult the net"]


def test_somebody_called_you_is_told_of_by_their_wizards_name(web):
    you = web.solo("duel", name="You", options={"judge": "grammar"})
    you.play({"text": "spiky toaster"})
    assert "Hepzibah casts" in [entry.get("who") for entry in you["feed"]]


def test_undo_goes_back_past_a_ruling_and_a_spell_can_be_taken_back_from_the_judges(web):
    ann = web.solo("duel", options={"judge": "people"})
    ann.play({"text": "spiky toaster"})
    assert ann.asked("ruling")["cancel"]
    ann.play("cancel")
    assert len(ann["hand"]["words"]) == 10 and ann.asked()["kind"] == "turn"
    ann.play({"text": "spiky net"})
    ann.play({"ruling": "attack"})
    for kind in ("ruling", "turn"):
        ann.do("undo", ticket=ann["me"]["ticket"])
        assert ann.asked()["kind"] == kind
    assert len(ann["hand"]["words"]) == 10 and "spiky net" not in story(ann)


def test_worth_waits_for_the_end_and_the_review_blames_nobody_for_the_ais_moves(web):
    ann = web.solo("bidding", seats=6, options={"fate_to_win": 20, "worth_at_end": True, "turn_limit": 3})
    assert "25" not in json.dumps(ann.do("rules")["rules"])
    bids = []
    while not ann.until(lambda: ann["ask"] or ann["status"]["over"])["status"]["over"]:
        if ann["ask"]["kind"] == "bid":
            bids.append([(each["fate"], each["worth_to_come"]) for each in ann["board"]["wizards"]])
            ann.play([0] * 5)
        else:
            ann.answer("auto") if ann["ask"]["auto"] else ann.play(ann["ask"]["choices"][-1]["move"])
    assert all(fate < 20 for board in bids for fate, _ in board) and any(worth for board in bids for _, worth in board)
    (save,) = data_folder().rglob("*.jsonl")
    events = [json.loads(line) for line in save.read_text().splitlines()]
    assert [each["fate"] for each in ann["board"]["wizards"]] == next(e for e in events if e["type"] == "end")["scores"]

    ann.do("review", seat=0)
    shares = set()
    ann.until(lambda: shares.add(ann["reviews"]["0"]["done"]) or ann["reviews"]["0"]["ready"])
    review = ann["reviews"]["0"]["review"]
    casts = [event for event in events if event["type"] == "move" and (event["seat"], event["kind"]) == (0, "cast")]
    assert review["delegated"] == len(casts) > 0 and any(0 < share < 1 for share in shares)
    assert review["mistakes"] and all("bid" in each["played"].lower() for each in review["mistakes"])
