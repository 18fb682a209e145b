import json

from wizardkit.games.catalog import game_spec, new_setup
from wizardkit.table.saves import read_header, read_save
from wizardkit.table.table import Table
from wizardkit.table.world import World

PHONES = "127.0.0.2"


def followed(web, client, address=PHONES):
    """Where its page goes when the party moves on."""
    client.until(lambda: client.closed)
    return web.join(json.loads(client.heard[-1])["next"], client.token, address=address)


def names(client):
    return [place["name"] for place in client["places"]]


def finish(*players):
    for player in players:
        player.play([0] * 5)
    while not players[0].catch_up()["status"]["over"]:
        for player in (each for each in players if each.catch_up()["ask"]):
            player.play("pass")


def test_play_again_keeps_the_people_the_phones_and_the_setup_and_fetches_a_phone_that_slept(web, home):
    ann, bob, cleo = web.party("bidding", "Bob", "Cleo", seats=4, level="adept", options={"turn_limit": 1})
    ann.do("patience", seconds=30)
    finish(ann, bob, cleo)
    cleo.socket.close()
    table = web.create("bidding", after=ann.table)
    host, phone = followed(web, ann, "127.0.0.1"), followed(web, bob)
    assert (phone.table, phone["table"]["seats"], phone["ask"]["kind"]) == (table, [1], "bid")
    assert followed(web, web.join(ann.table, cleo.token, address=PHONES))["table"]["seats"] == [2]
    assert (host["table"]["invitation"]["code"], host["table"]["patience"]) == (ann["table"]["invitation"]["code"], 30)
    first, second = map(read_header, (home / "data" / "saves").glob("*.jsonl"))
    assert (first.seats, first.options, first.cards) == (second.seats, second.options, second.cards)
    assert web.host(ann.table)["status"]["over"]
    ended = next(row for row in web.request().json["tables"] if row["id"] == ann.table)
    assert (ended["level"], ended["turn"], ended["stage"]) == ("Adept", "Turn 1", "over")
    assert ended["result"].endswith(("won", "shared the win"))


def test_another_game_keeps_those_it_has_no_seat_for_until_one_has(web):
    ann, *_ = web.party("bidding", "Bob", "Cleo")
    duel = web.host(web.create("duel", after=ann.table, level="adept"))
    assert (names(duel), duel["table"]["bench"], duel["table"]["started"]) == (["Ann", "Bob"], ["Cleo"], False)
    duel.do("free", seat=0)
    assert (names(duel), duel["table"]["bench"]) == (["Cleo", "Bob"], ["Ann"])
    companion = web.create("companion", after=duel.table, options={"players": "Zed"})
    slap = web.host(web.create("slap", after=companion, seats=5))
    assert (names(slap), slap["table"]["seats"]) == (["Cleo", "Bob", "Ann", "", ""], [2])
    slap.do("start")
    rows = {row["game"]: row["stage"] for row in web.request().json["tables"]}
    assert rows == {"bidding": "playing", "companion": "playing", "slap": "playing"}


def test_somebody_on_the_bench_stays_when_joining_is_switched_off(web):
    ann, _, cleo = web.party("bidding", "Bob", "Cleo")
    duel = web.host(web.create("duel", after=ann.table))
    duel.do("phones", on=False)
    assert followed(web, cleo, "127.0.0.1").catch_up()["table"]["bench"] == ["Cleo"]


def test_after_the_companion_its_phones_take_seats_in_the_lobby_and_its_television_takes_none(web):
    host = web.solo("companion", options={"players": "Ann, Bob"})
    host.do("phones", on=True)
    host.do("screen", on=True)
    screen = web.host(web.create("bidding", after=host.table), screen=True)
    assert not screen["table"]["started"]
    web.invited(screen).do("sit", name="Bob")
    screen.do("start")
    assert [place["name"] for place in screen["places"] if not place["ai"]] == ["Bob"]


def test_the_hosts_own_cards_and_choices_are_kept_for_the_same_game_now_or_later(web, home):
    prompts = "\n".join(f"a {colour} {thing}" for colour in ("mauve", "damp") for thing in ("teapot", "newt", "kazoo"))
    cards = web.request(prompts.encode(), path="/api/cards/slap?name=ours.txt").json["id"]
    first = web.create("slap", cards=cards, options={"timer": True})
    other = web.host(web.create("college", after=web.create("slap", after=first)))
    decks = [read_header(path).cards for path in (home / "data" / "saves").glob("slap*.jsonl")]
    assert [json.dumps(deck).count("damp kazoo") > 0 for deck in decks] == [True, True]
    party = other["table"]["party"]
    assert (party["cards"], party["setups"]["slap"]["options"]) == ({"slap": cards}, {"timer": 60})


def test_a_game_from_a_terminal_is_listed_and_played_again_as_it_was_set_up(web, command):
    command("play", "bidding", "--seats", "you,adept,adept", "--rule", "fate_to_win=10", typed="quit\n")
    (row,) = web.request().json["tables"]
    assert (row["level"], row["turn"], row["result"]) == ("Adept", "Turn 1", "")
    web.host(row["id"])
    again = web.host(web.create("bidding", after=row["id"]))
    assert (again["board"]["goal"], again["table"]["level"], len(again["places"])) == (10, "Adept", 3)


def test_a_terminal_game_is_played_again_with_its_cards_lore_and_language(web, home):
    (cards := home / "ours.txt").write_text("\n".join(f"a damp {thing}" for thing in ("teapot", "newt", "kazoo")))
    (saves := home / "data" / "saves").mkdir(parents=True, exist_ok=True)
    game = game_spec("slap").game_class(new_setup("slap", 4, 1, None, cards))
    world = {"lore": ["The moat is soup."], "language": "French"}
    Table.start(game, ["you", "ai", "ai", "ai"], saves / "first.jsonl", "scripted", world).close()
    web.create("slap", after=web.host(web.request().json["tables"][0]["id"]).table)
    again = read_save(path := next(saves.glob("slap*.jsonl")))
    assert (again.header.cards, World.in_save(again.events, path).keywords) == (game.setup.cards, world)


def test_a_table_that_everyone_has_left_shuts_the_network_and_asks_before_opening_it(serve):
    web = serve(idle_seconds=0)
    ann = web.solo("bidding")
    ann.do("phones", on=True)
    ann.socket.close()
    web.wait_for(lambda: not web.server.open_tables.phones._listening)
    table = web.host(ann.table)["table"]
    assert (table["asks_about_phones"], table["invitation"]) == (True, None)


def test_closing_tells_every_phone_and_only_the_host_reopens_the_table_or_the_network(web):
    ann, bob = web.party("bidding", "Bob")
    screen, phones = web.screen(ann), web.server.open_tables.phones
    ann.socket.send(json.dumps({"id": 0, "do": "close"}))
    for client in (ann, bob, screen):
        assert "saved and closed" in client.until(lambda client=client: client.closed).closed
    web.wait_for(lambda: not phones._listening)
    assert "saved and closed" in web.join(ann.table, bob.token).closed
    host = web.host(ann.table)
    assert (host["table"]["asks_about_phones"], phones._listening) == (True, None)
    host.do("phones", on=True)
    assert not host["table"]["asks_about_phones"]
    assert web.join(ann.table, bob.token, address=PHONES)["ask"]


def test_after_a_restart_the_invitation_is_no_good_until_the_host_says_so(serve):
    web = serve()
    ann, _ = web.party("bidding", "Bob")
    invite = ann["table"]["invitation"]["link"].rpartition("=")[2]
    web.stop()
    web = serve()
    host = web.host(ann.table)
    assert (host["table"]["asks_about_phones"], web.server.open_tables.phones._listening) == (True, None)
    assert "not let phones back in" in web.join(ann.table, invite=invite).closed
    host.do("phones", on=True)
    assert not web.join(ann.table, invite=invite, address=PHONES).closed
