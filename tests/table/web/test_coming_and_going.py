import errno
import gc
import json
import os
import weakref

import pytest

from wizardkit.core import WizardkitError
from wizardkit.games import new_game
from wizardkit.table.bidding.face import BiddingFace
from wizardkit.table.saves import SaveWriter, read_save
from wizardkit.table.web.menu import offers

BIDS = [1, 0, 2, 0, 0]


def the_save(home):
    (path,) = (home / "data" / "saves").glob("*.jsonl")
    return path


def moves_in(home, seat):
    return [
        each["move"] for each in read_save(the_save(home)).events if each["type"] == "move" and each["seat"] == seat
    ]


def test_a_double_tap_or_a_stale_move_changes_nothing(web, home):
    ann, bob = web.party("bidding", "Bob")
    ticket = ann.asked()["ticket"]
    ann.do("move", ticket=ticket, move=BIDS)
    assert moves_in(home, 0) == [BIDS]
    assert "moment has passed" in ann.refusal("move", ticket=ticket, move=BIDS)
    bob.play([0] * 5)
    while ann.catch_up()["board"]["turn"] == 1:
        (ann if ann["ask"] else bob).play("pass")
    assert "moment has passed" in ann.refusal("move", ticket=ticket, move=BIDS)
    assert moves_in(home, 0).count(BIDS) == 1


def test_an_illegal_move_gets_the_rules_own_reason_and_can_be_made_again(web):
    ann = web.solo("bidding")
    assert "add up to 99" in ann.refusal("move", ticket=ann.asked()["ticket"], move=[99, 0, 0, 0, 0])
    ann.play(BIDS)
    assert ann.until(lambda: ann["board"]["auction"])["board"]["auction"]["lots"][2]["bids"][0] == 2


def test_seats_moves_and_tickets_outlive_the_server(serve):
    web = serve()
    ann, bob = web.party("bidding", "Bob")
    ann.play(BIDS)
    web.stop()
    web = serve()
    again = web.join(ann.table, bob.token)
    assert (again["hand"], again["ask"], again["status"]["waiting"]) == (bob["hand"], bob["ask"], [1])
    host = web.host(ann.table)
    host.do("phones", on=True)
    assert host["table"]["invitation"]["code"] == ann["table"]["invitation"]["code"]


def test_a_lobby_outlives_the_server_and_can_be_called_off(serve):
    web = serve()
    ann = web.solo("slap", name="Ann", start=False)
    web.invited(ann).do("sit", name="Bob")
    web.stop()
    web = serve()
    assert [(row["names"], row["stage"]) for row in web.request().json["tables"]] == [(["Ann", "Bob"], "waiting")]
    again = web.host(ann.table)
    again.socket.send(json.dumps({"id": 0, "do": "close"}))
    assert "called this game off" in again.until(lambda: again.closed).closed
    assert web.request().json["tables"] == []


def test_the_table_grows_for_friends_and_empty_seats_go_to_the_chosen_level(web, home):
    ann = web.solo("bidding", name="Ann", level="adept", start=False)
    for name in ("Bob", "Cleo"):
        ann.do("sit", name=name)
    assert "already called" in ann.refusal("sit", name=" bob ")
    assert "3 people are seated" in ann.refusal("resize", seats=2)
    ann.do("free", seat=1)
    ann.do("resize", seats=4)
    ann.do("start")
    assert read_save(the_save(home)).seats == ["you", "you", "adept", "adept"]
    assert "already started" in ann.refusal("start")


def test_the_host_hands_an_absent_seat_to_the_ai_and_its_player_takes_it_back(web):
    ann, bob = web.party("bidding", "Bob")
    bob.socket.close()
    ann.until(lambda: not ann["places"][1]["here"])
    ann.do("give-to-ai", seat=1)
    assert "last person" in ann.refusal("give-to-ai", seat=0)
    ann.play(BIDS)
    while ann.asked()["kind"] != "bid":
        ann.play("pass")
    bob = web.join(ann.table, bob.token)
    assert (bob["places"][1]["ai"], bob["ask"], bob["board"]["turn"]) == (True, None, 2)
    assert "not your seat" in ann.refusal("take-back", seat=1)
    bob.do("take-back", seat=1)
    assert not ann.catch_up()["places"][1]["ai"]
    assert bob["me"]["playing"]


def test_a_freed_seat_goes_to_a_new_phone_and_the_old_one_loses_sight_of_it(web):
    ann, bob = web.party("bidding", "Bob")
    hand = bob["hand"]
    ann.do("free", seat=1)
    assert bob.catch_up()["hand"] is None
    new_phone = web.invited(ann)
    new_phone.do("sit", name="Bob")
    assert (new_phone["hand"], new_phone["ask"]["kind"]) == (hand, "bid")


def test_a_game_goes_from_the_terminal_to_the_web_and_back(web, command, refused, home):
    command("play", "bidding", "--seats", "you,heuristic", "--seed", 1, typed="1 0 2 0 0\nquit\n")
    (row,) = web.request().json["tables"]
    assert (row["game"], row["stage"]) == ("bidding", "playing")
    ann = web.host(row["id"])
    assert [lot["bids"][0] for lot in ann["board"]["auction"]["lots"]] == BIDS
    while ann.asked()["kind"] != "bid":
        ann.play("pass")
    assert "open in another game" in refused("resume")
    ann.socket.send(json.dumps({"id": 0, "do": "close"}))
    ann.until(lambda: ann.closed)
    assert "Turn 2" in command("resume", typed="0 0 0 0 3\nquit\n").out
    assert web.host(row["id"])["board"]["auction"]["lots"][4]["bids"][0] == 3


def test_a_save_that_cannot_be_opened_says_why_to_the_host_alone(serve, home):
    web = serve()
    ann, bob = web.party("college", "Bob")
    web.stop()
    web, lock = serve(), SaveWriter(the_save(home))
    assert "open in another game" in web.host(ann.table).closed
    assert web.join(ann.table, bob.token).closed == "This table cannot be opened. Ask the host."
    lock.close()
    for path in (home / "data" / "tables").glob("*.json"):
        path.write_text("{")
    (home / "data" / "saves" / "notes.jsonl").write_text("not a save")
    assert [row["id"] for row in web.request().json["tables"]] == [ann.table]
    assert web.host(ann.table)["table"]["seats"] == [0, 1]


def test_a_move_that_cannot_be_saved_is_not_acknowledged_or_kept(web, home, monkeypatch):
    ann, bob = web.party("bidding", "Bob")

    def disk_full(*_):
        raise WizardkitError("Cannot write /a/path.") from OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(SaveWriter, "append", disk_full)
        assert bob.refusal("move", ticket=bob.asked()["ticket"], move=BIDS).endswith("as it was last saved.")
    assert ann.catch_up()["status"]["waiting"] == [0, 1]
    bob.play(BIDS)
    assert moves_in(home, 1) == [BIDS]


def test_one_tap_plays_a_hand_and_one_undo_takes_it_all_back(web, command, home):
    ann = web.solo("bidding", level="adept")
    assert "yours to make" in ann.refusal("auto", ticket=ann.asked()["ticket"])
    ann.play(BIDS)
    ann.asked("cast")
    before = ann["hand"], ann["board"], [entry["text"] for entry in ann["feed"]]
    ann.answer("auto")
    ann.asked("bid")
    assert len(moves_in(home, 0)) > 2
    ticket = ann["me"]["ticket"]
    ann.do("undo", ticket=ticket)
    assert (ann["hand"], ann["board"], [entry["text"] for entry in ann["feed"]]) == before
    assert "moment has passed" in ann.refusal("undo", ticket=ticket)
    assert command("replay").code == 0


def test_a_review_is_for_ones_own_seat_once_the_game_is_over(web):
    ann = web.solo("bidding", options={"turn_limit": 1})
    assert "once it is over" in ann.refusal("review", seat=0)
    assert ann.idea()["why"] and [entry for entry in ann["feed"] if entry["kind"] == "talk"]
    ann.play([7, 0, 0, 0, 0])
    ann.until(lambda: ann["status"]["over"] or (ann["ask"] or {}).get("kind") == "cast")
    if ann["ask"]:
        ann.play("pass")
    ann.until(lambda: ann["status"]["over"])
    assert "not your seat" in ann.refusal("review", seat=1)
    ann.do("review", seat=0)
    ann.until(lambda: ann["reviews"]["0"]["ready"])
    assert ann["reviews"]["0"]["review"]["chances"][-1]["chance"] in (0, 0.5, 1)


@pytest.mark.parametrize("game", ["bidding", "duel", "college", "slap"])
def test_every_option_on_the_menu_is_the_games_own_with_its_default(game):
    offer = offers()[game]
    options = new_game(game, offer.usual).setup.options
    assert {each.name: each.default for each in offer.options} == {
        each.name: options[each.name] for each in offer.options
    }


def test_there_is_no_undo_in_company(web):
    ann, _ = web.party("bidding", "Bob")
    ann.play(BIDS)
    assert not ann["me"]["undo"]
    assert "nothing to undo" in ann.refusal("undo", ticket=ann["me"]["ticket"])


@pytest.mark.parametrize("finished", [True, False])
def test_a_table_that_is_left_is_closed_and_frees_its_save(serve, home, finished):
    web = serve() if finished else serve(idle_seconds=0)
    ann = web.solo("companion", options={"players": "Ann"})
    if finished:
        ann.play({"end": True})
        assert web.request().json["tables"][0]["stage"] == "over"
    ann.socket.close()
    web.wait_for(lambda: not web.server.open_tables.tables)

    def is_free():
        try:
            SaveWriter(the_save(home)).close()
        except WizardkitError:
            return False
        return True

    web.wait_for(is_free)
    assert web.host(ann.table)["status"]["over"] == finished


def test_the_college_waits_after_an_ai_resolution_so_that_it_can_be_retold_once_for_each_tap(web):
    ann = web.solo("college", seats=4)
    while not ann.until(lambda: ann["ask"] or ann["status"]["paused"])["status"]["paused"]:
        moves = [choice["move"] for choice in ann["ask"].get("choices", ())] or [{"text": "A goose arrives."}]
        ann.play(moves[: ann["ask"]["keep"]] if ann["ask"].get("keep") else moves[0])
    line, discs = ann["me"]["line"], [entry for entry in ann["feed"] if entry["kind"] == "disc"]
    ann.do("retell", ticket=line)
    assert "moment has passed" in ann.refusal("retell", ticket=line)
    ann.until(lambda: ann["status"]["paused"])
    assert [entry for entry in ann["feed"] if entry["kind"] == "disc"] == discs
    ann.do("pauses", on=False)
    assert not ann["status"]["paused"]
    assert ann.asked()


@pytest.mark.parametrize("game", ["bidding", "duel", "college", "slap"])
def test_nothing_of_a_closed_table_stays_in_memory(serve, game):
    web = serve(idle_seconds=0)
    ann = web.solo(game)
    ann.asked()
    room = web.server.open_tables.tables[ann.table].room
    remains = [weakref.ref(part) for part in (room, room.match.table, room.match.table.game, *room.browsers)]
    del room
    ann.socket.close()

    def is_gone():
        gc.collect()
        return not any(part() for part in remains)

    web.wait_for(is_gone)


@pytest.mark.parametrize("linger", [0, 3600])
def test_a_finished_table_keeps_its_door_open_for_a_phone_that_reloads_and_then_shuts_it(serve, linger):
    web = serve(linger_seconds=linger, idle_seconds=3600 - linger)
    ann = web.solo("companion", options={"players": "Ann"})
    ann.do("phones", on=True)
    ann.play({"end": True})
    open_tables, table = web.server.open_tables, web.server.open_tables.tables[ann.table]
    ann.socket.close()
    if linger:
        web.wait_for(lambda: not table.room.browsers)
        assert web.join(ann.table, web.key, address="127.0.0.2")["status"]["over"]
        assert open_tables.tables[ann.table] is table
    else:
        web.wait_for(lambda: not open_tables.tables and not open_tables.phones._listening)


def test_a_hint_that_cannot_be_drawn_is_dropped_and_play_goes_on(web, monkeypatch, caplog):
    monkeypatch.setattr(BiddingFace, "idea", lambda *_: 1 / 0)
    ann = web.solo("bidding")
    ann.answer("idea")
    ann.until(lambda: ann["ask"]["idea"].get("failed"))
    assert "no idea to take" in ann.refusal("accept", ticket=ann["ask"]["ticket"])
    ann.play(BIDS)
    assert caplog.text.count("ZeroDivisionError") == 1
    caplog.clear()


def test_a_table_that_cannot_be_drawn_says_so_and_opens_again_from_its_save(web, home, monkeypatch, caplog):
    ann, bob = web.party("bidding", "Bob")
    with monkeypatch.context() as patch:
        patch.setattr(BiddingFace, "board", lambda *_: 1 / 0)
        ann.socket.send(json.dumps({"id": 0, "do": "move", "ticket": ann.asked()["ticket"], "move": BIDS}))
        assert "cannot be shown" in bob.until(lambda: bob.closed).closed
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    assert web.host(ann.table)["status"]["waiting"] == [1]
