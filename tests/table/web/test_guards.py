import json
import socket
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

from wizardkit.core import WizardkitError
from wizardkit.table.web import phones
from wizardkit.table.web.limits import Allowance

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.sampled_from(["pass", "end-event", "note"]),
    lambda parts: (
        st.lists(parts, max_size=5)
        | st.dictionaries(st.sampled_from(["text", "overrule", "cast", "dodge", "slap", "seat", "by"]), parts)
    ),
    max_leaves=6,
)


def is_listening(address, port):
    with socket.socket() as probe:
        return probe.connect_ex((address, port)) == 0


def test_only_the_host_lists_or_creates_games(web):
    for key in ("", "Bearer not-the-key-but-long-enough"):
        assert web.request(authorization=key).status == 403
        assert web.request({"game": "college"}, authorization=key).status == 403
    assert web.request().json["tables"] == []


def test_only_the_host_changes_the_table(web):
    ann, bob = web.party("college", "Bob")
    commands = {"start": {}, "close": {}, "resize": {"seats": 4}, "give-to-ai": {"seat": 0}, "free": {"seat": 0}}
    for action, details in (commands | {name: {"on": False} for name in ("phones", "screened", "pauses")}).items():
        assert bob.refusal(action, **details) == "Only the host can do that."
    assert ann.catch_up()["table"]["seats"] == [0]


def test_other_sites_cannot_drive_the_server(web):
    table = web.create("college")
    assert web.request(origin=f"http://127.0.0.1:{web.port}").status == 200
    assert web.request(host=f"localhost:{web.port}").status == 200
    for origin in ("http://other.test", "null", f"http://127.0.0.1:{web.port + 1}"):
        assert web.request({"game": "college"}, origin=origin).status == 403
        with pytest.raises(InvalidStatus):
            web.socket(table, origin=origin)
    for name in ("other.test", "localhost.other.test", "other.test@localhost", "localhost:x", "[", ""):
        assert web.request(path="/", host=name, origin=f"http://{name}").status == 403
    policy = web.request(path="/").getheader("content-security-policy")
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("path", ["/static/../routes.py", "/static/%2e%2e/routes.py", "/docs", "/openapi.json"])
def test_nothing_else_is_served(web, path):
    assert web.request(path=path).status == 404


def test_a_browser_cannot_name_anything_to_load_or_ask_for_a_game_that_cannot_be(web):
    for wanted, reason in [
        ({"game": "../college"}, "Unknown game"),
        ({"game": "bidding", "level": "os:system"}, "Unknown level"),
        ({"game": "bidding", "options": {"cards": "cards.csv"}}, "Unknown option"),
        ({"game": "college", "model": "openai:x"}, "model: Extra inputs"),
        ({"game": "college", "options": {"mode": "companion"}}, "Length cannot be"),
        ({"game": "bidding", "options": {"fate_to_win": 0}, "start": False}, "goes from 1 to 1000"),
        ({"game": "bidding", "seats": 10**9}, "2 to 6 seats"),
        ({"game": "college", "name": "x" * 25}, "at most 24"),
        (b"\xff[", "cannot read"),
    ]:
        reply = web.request(wanted)
        assert (reply.status, reason in reply.json["refused"]) == (400, True), reply.json
    assert web.request().json["tables"] == []
    assert "no such table" in web.host("..").closed


def test_phones_reach_a_table_only_while_the_host_lets_them(web):
    ann = web.solo("college", start=False)
    assert not is_listening("127.0.0.2", web.port)
    watcher = web.invited(ann)
    link = ann["table"]["invitation"]["link"]
    assert link.startswith(f"http://127.0.0.2:{web.port}/#table={ann.table}&invite=")
    assert web.key not in link
    for table, invite in ((ann.table, "wrong"), (ann.table, ""), (web.create("college"), link.rpartition("=")[2])):
        assert "not open to you" in web.join(table, invite=invite).closed
    ann.do("phones", on=False)
    with pytest.raises(ConnectionClosed):
        watcher.until(lambda: False)
    assert "not open to you" in web.join(ann.table, invite=link.rpartition("=")[2]).closed
    assert web.invited(ann)["table"]["title"] == "Wizard Community College"


def test_the_address_for_phones_is_the_home_networks(monkeypatch):
    def has(**adapters):
        found = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in adapters.items()}
        monkeypatch.setattr(phones.psutil, "net_if_addrs", lambda: found)
        monkeypatch.setattr(
            phones.psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "down") for n in found}
        )
        return phones.local_address()

    assert has(lo="127.0.0.1", docker0="172.17.0.1", vboxnet0="192.168.56.1", wlan0="10.0.0.7") == "10.0.0.7"
    assert has(down="192.168.0.2", eth0="10.0.0.7", wlan0="192.168.1.9") == "192.168.1.9"
    with pytest.raises(WizardkitError, match="no local network"):
        has(lo="127.0.0.1")


def test_a_line_cannot_be_passed_off_as_a_models(web):
    ann = web.solo("companion", options={"players": "Ann"})
    for forged in ({"text": "A squid.", "by": "a model"}, {"text": {"text": "A squid.", "by": "a model"}}):
        assert "not a move" in ann.refusal("move", ticket=ann.asked()["ticket"], move=forged)
        assert "not a move" in ann.refusal("overrule", ticket=ann["me"]["ticket"], move={"overrule": "detail"} | forged)


def test_the_host_can_have_typed_text_screened(web):
    ann, rude = web.solo("companion", options={"players": "Ann"}), {"text": "What a load of sh" + "it."}
    ann.do("screened", on=True)
    assert "screened" in ann.refusal("move", ticket=ann.asked()["ticket"], move=rude)
    assert "screened" in ann.refusal("overrule", ticket=ann["me"]["ticket"], move={"overrule": "detail"} | rude)
    assert "screened" in ann.refusal("sit", name=rude["text"])
    ann.play({"text": "A squid is in the library."})
    ann.do("screened", on=False)
    ann.play(rude)
    assert ann["ask"]["kind"] == "cast"


def test_a_screened_table_takes_real_names_and_lines_about_them(web):
    ann = web.solo("companion", options={"players": "Ann, Christian"})
    ann.do("screened", on=True)
    assert "no free seat" in ann.refusal("sit", name="Nazrul Islam")
    ann.play({"text": "A squid has taken Christian to the library."})
    assert ann["ask"]["kind"] == "goals"


def test_a_blank_or_look_alike_name_takes_no_seat(web):
    ann, bob = web.party("college", "Bob")
    assert "Type a name" in bob.refusal("sit", name="\u3164\u200b")
    assert "already called Bob" in bob.refusal("sit", name="\u0412\u043eb\u200d")
    assert [place["name"] for place in ann.catch_up()["places"] if place["held"]][1:] == ["Bob"]


def test_an_oversized_message_is_refused_and_the_seat_is_kept(web):
    assert web.request(b" " * 32_769).status == 413
    ann = web.solo("college")
    with pytest.raises(ConnectionClosed):
        ann.say("move", ticket="", move="x" * 32_769)
    assert web.host(ann.table)["ask"] == ann["ask"]


def test_rates_are_limited(serve):
    web = serve(messages_per_second=0, message_burst=2, requests_per_second=0, request_burst=3)
    ann = web.solo("college")
    assert ["too fast" in ann.say("rules").get("refused", "") for _ in range(3)] == [False, False, True]
    assert [web.request().status for _ in range(2)] == [200, 429]


def test_an_allowance_comes_back_with_time_but_never_beyond_its_burst():
    times = iter([0, 0, 0, 0, 0.5, 0.5, 100, 100, 100])
    allowance = Allowance(2, 2, lambda: next(times))
    assert [allowance.spend() for _ in range(8)] == [True, True, False, True, False, True, True, False]


def test_tables_and_browsers_are_limited_and_an_idle_table_makes_room(serve):
    web = serve(tables=2, browsers_per_table=2)
    idle, ann, _ = web.create("college"), web.solo("college"), web.solo("college")
    assert "2 tables are in use" in web.request({"game": "college"}).json["refused"]
    assert "2 tables are in use" in web.host(idle).closed
    assert [web.invited(ann).closed is None for _ in range(2)] == [True, False]
    ann.socket.close()
    assert len(web.request().json["tables"]) == 3


def test_a_socket_that_never_says_who_it_is_is_dropped(serve):
    web = serve(hello_seconds=0.01)
    with pytest.raises(ConnectionClosed):
        web.socket(web.create("college")).recv()


def test_nonsense_gets_one_answer_and_the_table_goes_on(web):
    ann = web.solo("college")
    for text in ("", "[]", b"\xff", '{"id": 1, "do": "eval"}', "[" * 5000, '{"id": 1, "do": "sit", "name": "\\ud800"}'):
        ann.socket.send(text)
        assert "cannot read" in ann.read()["refused"]
    assert ann.do("rules")["rules"][0] == ["h1", "Wizard Community College"]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bidding", "duel", "college", "slap"])
def test_any_move_is_played_or_refused_with_a_reason(web, game):
    players = web.party(game, *["Bob", "Cleo", "Dev"][: 3 if game == "slap" else 1])
    for player in players if game == "slap" else ():
        player.play(player.asked("wizard")["wizards"][0]["name"])

    @settings(max_examples=60, suppress_health_check=list(HealthCheck))
    @given(JSON)
    def try_move(move):
        for player in (player for player in players if player.catch_up()["ask"]):
            for action, ticket in (("move", player["ask"]["ticket"]), ("overrule", player["me"]["ticket"])):
                assert "last saved" not in json.dumps(player.say(action, ticket=ticket, move=move))

    try_move()
