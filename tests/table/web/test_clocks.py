"""Nobody stalls the table. The server's clock is stopped, and moved on by hand."""

import json
import threading

from wizardkit.agents.slap import SlapPlayer
from wizardkit.table.host import Host

BIDS = [1, 0, 2, 0, 0]


def gone(leaver, seat, other):
    leaver.socket.close()
    other.until(lambda: not other["places"][seat]["here"])


def first_duel(web, **wanted):
    """Four people, with the two duellists first."""
    players = web.party("slap", "Bob", "Cleo", "Dev", seats=4, **wanted)
    for player in players:
        player.pick_wizard()
    seats = players[-1]["board"]["duel"]["seats"]
    for seat in seats:
        players[seat].asked("items")
        players[seat].play([])
    return [players[seat] for seat in sorted(range(4), key=lambda seat: seat not in seats)]


def insults(client):
    return [entry["text"] for entry in client.catch_up()["feed"] if entry["kind"] == "line"]


def test_the_ai_plays_for_a_phone_that_has_gone_and_gives_the_seat_back_on_its_return(web, wait):
    ann, bob = web.party("bidding", "Bob", level="beginner")
    assert "Only the host" in bob.refusal("patience", seconds=0)
    ann.do("patience", seconds=60)
    gone(bob, 1, ann)
    ann.play(BIDS)
    wait(59)
    assert [(clock["seat"], clock["ends"]) for clock in ann.catch_up()["clocks"]] == [(1, 60)]
    wait(1)
    while ann.asked()["kind"] != "bid":
        ann.play("pass")
    assert "The AI is playing for Bob." in [entry["text"] for entry in ann["feed"]]
    assert (ann["board"]["turn"], ann["me"]["undo"]) == (2, False)
    bob = web.join(ann.table, bob.token)
    assert (bob["places"][1]["ai"], bob["me"]["playing"]) == (False, True)


def test_a_phone_left_on_the_sofa_is_absent_too_and_a_touch_restarts_its_wait(web, wait):
    ann, bob = web.party("bidding", "Bob")
    wait(1000)  # Nobody is waiting for anybody yet.
    ann.play(BIDS)
    wait(119)
    bob.do("here")
    wait(119)
    assert not ann.catch_up()["places"][1]["ai"]
    wait(1)
    assert ann.catch_up()["places"][1]["ai"]
    assert "moment has passed" in bob.refusal("move", ticket="old", move=BIDS)
    assert (bob["places"][1]["ai"], bob["places"][1]["away"]) == (False, False)


def test_a_game_waits_if_the_host_says_so_or_nobody_is_there_to_be_kept_waiting(web, wait):
    ann, bob = web.party("bidding", "Bob")
    screen = web.screen(ann)
    ann.do("patience", seconds=0)
    gone(bob, 1, ann)
    wait(5000)
    ann.do("patience", seconds=15)
    gone(ann, 0, screen)
    wait(5000)
    assert [place["ai"] for place in screen.catch_up()["places"]] == [False, False]


def test_a_freed_seat_that_nobody_takes_goes_to_the_ai(web, wait):
    ann, _ = web.party("bidding", "Bob")
    ann.do("free", seat=1)
    wait(1000)  # Ann has yet to bid herself.
    assert not ann.catch_up()["places"][1]["ai"]
    ann.play(BIDS)
    wait(120)
    assert (ann.catch_up()["places"][1]["ai"], ann["places"][1]["free"]) == (True, True)


def test_friends_keep_their_seats_until_a_continued_table_lets_them_back_in(web, wait):
    ann, _ = web.party("bidding", "Bob")
    ann.play(BIDS)
    ann.socket.send(json.dumps({"id": 0, "do": "close"}))
    ann = web.host(ann.until(lambda: ann.closed).table)
    wait(1000)
    ann.do("phones", on=False)
    wait(1000)
    ann.do("phones", on=True)
    wait(119)
    assert not ann.catch_up()["places"][1]["ai"]
    wait(1)
    assert ann.catch_up()["places"][1]["ai"]


def test_whoever_is_left_is_still_asked_regardless_while_the_ai_stands_in_for_a_rival(web, wait):
    ann, _ = web.party("bidding", "Bob")
    game = web.server.open_tables.tables[ann.table].room.match.table.game
    ann.play(BIDS)
    wait(120)
    assert (ann.catch_up()["places"][1]["ai"], list(game.guarded)) == (True, [0])
    ann.do("free", seat=1)
    assert not game.guarded


def test_the_insult_timer_runs_while_a_phone_sleeps_and_hurls_what_was_typed(web, wait):
    first, second, juror, _ = first_duel(web, options={"timer": True})
    first.answer("typing", move={"text": "Your hat is"})
    first.socket.close()
    idea = second.idea()["text"]
    wait(59)
    assert (insults(juror), {clock["ends"] for clock in juror["clocks"]}) == ([], {60})
    assert "Your hat" not in "".join(juror.heard)
    wait(3)
    assert idea in insults(juror)
    assert [text for text in insults(juror) if text.startswith("Your hat is… er…")]


def test_the_insult_timer_stops_while_the_ai_writes_an_idea(web, wait, monkeypatch):
    first, second, juror, _ = first_duel(web, options={"timer": True})
    second.insult()
    written, speak = threading.Event(), SlapPlayer.speak
    monkeypatch.setattr(SlapPlayer, "speak", lambda *arguments: written.wait() and speak(*arguments))
    wait(20)
    first.answer("idea")
    wait(70)
    written.set()
    first.until(lambda: first["ask"]["idea"]["ready"])
    assert (insults(juror), [clock["ends"] for clock in first["clocks"] if clock["kind"] == "timer"]) == ([], [130])


def test_on_a_shared_device_each_duellist_has_a_minute_from_taking_it(web, wait):
    device = web.solo("slap", name="Ann", seats=4, start=False, options={"timer": True})
    for name in ("Bob", "Cleo", "Dev"):
        device.do("sit", name=name)
    device.do("start")
    for seat in range(4):
        device.do("look", seat=seat)
        device.pick_wizard()
    while device["board"]["phase"] == "items":
        device.do("decline", seat=device["status"]["waiting"][0])
    for start in (100, 262):
        wait(100)
        device.do("look", seat=device["me"]["pass_to"])
        assert [clock["ends"] for clock in device["clocks"] if clock["ends"]] == [start + 60]
        wait(62)
        device.catch_up()
    assert len(insults(device)) == 2


def test_the_ai_moves_when_time_is_up_in_a_plug_in_game(plug_in, serve, monkeypatch):
    plug_in()
    monkeypatch.setattr(Host, "time_limit", lambda *_: 0)
    monkeypatch.setattr("wizardkit.table.web.timers.GRACE_SECONDS", 0)
    ann = serve().solo("toads")
    assert ann.until(lambda: ann["status"]["over"])["places"][0]["ai"] is False
