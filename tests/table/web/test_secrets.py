import re

import pytest

from wizardkit.games import new_game
from wizardkit.table.table import Table
from wizardkit.table.web.feed import Feed

NO_BIDS = [0] * 5


def test_a_browser_is_sent_no_card_from_another_hand_or_the_deck(web):
    ann, bob = web.party("bidding", "Bob", seats=3)
    game = new_game("bidding", 3, seed=3)
    market = {game.rulebook.ids[number] for number in game.view(0).table.market}
    for seat, client in enumerate((ann, bob)):
        sent = set(re.findall(r'"id":"([^"]+)"', "".join(client.catch_up().heard)))
        assert sent == market | {game.rulebook.ids[number] for number in game.view(seat).hand}


def test_a_sealed_bid_shows_only_as_one_fewer_to_wait_for(web):
    ann, bob = web.party("bidding", "Bob")
    before = len(bob.heard)
    ann.play([7, 0, 0, 0, 0])
    assert bob.read()["state"].keys() == {"status"}
    assert bob["status"]["waiting"] == [1]
    assert "7" not in "".join(bob.heard[before:])


@pytest.mark.slow
@pytest.mark.parametrize(("name", "players"), [("bidding", 3), ("duel", 2), ("college", 3), ("slap", 4)])
def test_the_board_is_the_same_from_every_seat_and_every_question_can_be_put(name, players):
    seats = ["heuristic" if name in ("bidding", "duel") else "ai"] * players
    rules = {"mode": "campaign", "years": 2} if name == "college" else {}
    for seed in range(1 if rules else 3):
        table = Table.start(new_game(name, players, seed=seed, rules=rules), seats, None, "scripted")
        feed, game = Feed(table, lambda seat: ""), table.game
        face, entries = feed.face, feed.read(0)
        while decision := table.next_decision():
            boards = [face.board(game.view(seat), game.pending()) for seat in range(players)]
            hand = face.hand(game.view(0))
            if table.moves % 20 == 0:
                assert hand == Feed(table, lambda seat: "").face.hand(game.view(0))
            assert all(board == boards[0] for board in boards)
            if decision.kind != "narration":
                assert face.ask(game.view(decision.seat), decision)["question"]
            if decision.kind == "interrupt":
                assert (
                    decision.seat not in face.waiting_for(game.view(0), [decision]) or game.view(0).table.spell_negated
                )
            view, events = game.view(decision.seat), table.play_ai(decision)
            if table.host.has_ideas(decision) and events[0]["move"] != {"action": "incantation"}:
                assert "text" in face.idea(view, decision, events[0]["move"])
            read = len(feed)
            feed.add(events)
            entries += [entry for seat in range(players) for entry in feed.read(seat, read)]
        assert all(entry["text"] and entry["kind"] for entry in entries)


def test_a_seat_cannot_be_seen_or_played_with_another_token(web):
    ann, bob = web.party("bidding", "Bob")
    assert "not your seat" in bob.refusal("look", seat=0)
    assert "not your seat" in ann.refusal("look", seat=1)
    assert "moment has passed" in bob.refusal("move", ticket=ann.asked()["ticket"], move=NO_BIDS)
    watcher = web.invited(ann)
    assert (watcher["hand"], watcher["ask"], watcher["table"]["invitation"]) == (None, None, None)
    assert "Take a seat" in watcher.refusal("move", ticket=ann["ask"]["ticket"], move=NO_BIDS)
    assert "no free seat" in watcher.refusal("sit", name="Eve")
    assert ann.catch_up()["status"]["waiting"] == [0, 1]


def test_a_shared_device_is_sent_no_hand_until_its_player_says_so(web):
    device = web.solo("bidding", name="Ann", start=False)
    device.do("sit", name="Bob")
    device.do("start")
    assert (device["hand"], device["ask"], device["me"]["pass_to"]) == (None, None, 0)
    device.do("look", seat=0)
    first = device["hand"]["cards"]
    device.play(NO_BIDS)
    assert (device["hand"], device["me"]["pass_to"]) == (None, 1)
    device.do("look", seat=1)
    assert len(first) == len(device["hand"]["cards"]) == 7
    assert not {card["id"] for card in first} & {card["id"] for card in device["hand"]["cards"]}


def test_an_insult_stays_sealed_until_both_are_in(web):
    players = web.party("slap", "Bob", "Cleo", "Dev", seats=4)
    for player in players:
        player.play(player.asked("wizard")["wizards"][0]["name"])
    duellists = [players[seat].catch_up() for seat in players[-1]["board"]["duel"]["seats"]]
    for player in duellists:
        if player["ask"] and player["ask"]["kind"] == "items":
            player.play([])
    for player, word in zip(duellists, ("Gadzooks", "Zounds"), strict=True):
        assert not [other for other in players if "Gadzooks" in "".join(other.catch_up().heard)]
        player.play({"text": f"{word}! {', '.join(player['hand']['prompts'][: player.asked('insult')['needs']])}"})
    assert all("Gadzooks" in "".join(player.catch_up().heard) for player in players)


def shared_device(web, game, *names, **wanted):
    device = web.solo(game, name="Ann", start=False, **wanted)
    for name in names:
        device.do("sit", name=name)
    device.do("start")
    return device


def test_a_shared_device_turns_a_hand_over_as_soon_as_its_player_has_moved(web):
    device = shared_device(web, "slap", "Bob", "Cleo", "Dev", seats=4)
    for seat in range(4):
        device.do("look", seat=seat)
        device.pick_wizard()
    while not device["board"]["last_duel"]:
        if device["me"]["pass_to"] is not None:
            assert (device["hand"], bool(device["me"]["telling"])) == (None, device["board"]["phase"] == "items")
            device.do("look", seat=device["me"]["pass_to"])
        kind = device["ask"]["kind"]
        device.insult() if kind == "insult" else device.play(
            [] if kind == "items" else device["board"]["duel"]["seats"][0]
        )
        assert kind == "items" or device["hand"] is None


def test_a_shared_device_shows_no_hand_while_somebody_elsewhere_decides(web):
    device = web.solo("bidding", name="Ann", start=False)
    device.do("sit", name="Bob")
    web.invited(device).do("sit", name="Cleo")
    device.do("start")
    for seat in (0, 1):
        device.do("look", seat=seat)
        device.play(NO_BIDS)
    assert (device["hand"], device["me"]["pass_to"], device["status"]["waiting"]) == (None, None, [2])


@pytest.mark.parametrize("leaving", ["free", "give-to-ai"])
def test_giving_up_one_seat_of_a_shared_device_does_not_show_the_other(web, leaving):
    device = shared_device(web, "bidding", "Bob")
    device.do("look", seat=0)
    device.do(leaving, seat=0)
    assert (device["hand"], device["me"]["pass_to"], web.host(device.table)["hand"]) == (None, 1, None)
    device.do("look", seat=1)
    assert device["ask"]["seat"] == 1


def test_both_duellists_are_waited_for_about_items_whatever_they_hold(web):
    players = web.party("slap", "Bob", "Cleo", "Dev", seats=4)
    for player in players:
        player.pick_wizard()
    seats = sorted(players[-1]["board"]["duel"]["seats"])
    assert players[-1]["status"]["waiting"] == seats
    assert [] in [players[seat].asked("items")["items"] for seat in seats]
    for seat in seats:
        players[seat].play([])
    assert all(players[seat].asked("insult")["needs"] for seat in seats)
